"""The campaign's general chances, and the fight's danger."""

import pytest

from shram.cli.charts import interval
from shram.i18n import Translator

SURE = "--outcomes 0,0,0,1,0"


def told(answer, code):
    return [each["name"] for each in answer["notes"] if each["code"] == code]


def test_general_chances_stand_in_for_a_missing_profile(ide4):
    ide4.do("add A", "add B")
    assert ide4.refused("duel A B") == "no-profile"
    assert ide4.do(f"chances {SURE}")["chances"]["outcomes"] == [0, 0, 0, 1, 0]
    assert ide4.do("duel A B")["wins"] == {"A": 1, "B": 0}
    assert ide4.do("odds A piercing")["expected_attacks"] == 4
    assert ide4.do("odds A --by B")["expected_attacks"] == 10
    assert ide4.do("odds A --by B --outcomes 0,0,0,0,1")["expected_attacks"] == 7
    assert ide4.do("profile A --outcomes 1,0,0,0,0", "duel A B")["wins"] == {"A": 0, "B": 1}


def test_general_chances_are_an_entry(ide4):
    ide4.do(f"chances {SURE}", "chances --remove")
    assert ide4.refused("chances --remove") == "nothing-to-do"
    assert ide4.refused(f"chances --remove {SURE}") == "conflicting-options"
    answer = ide4.do("undo", "chances")
    assert (answer["entry"], answer["chances"]["outcomes"]) == (None, [0, 0, 0, 1, 0])


def test_a_tracks_general_chances(recolonization):
    table = recolonization
    table.do("add A --stamina 2", "add B --stamina 2")
    assert table.refused("chances --pool 4") == "missing-argument"
    table.do("chances --pool 4 --type bashing", "chances --pool 7")
    given = table.do("odds A --pool 7 --type bashing")["down_within"]
    assert table.do("odds A")["down_within"] == table.do("odds A --by B")["down_within"] == given


def test_the_danger_says_who_has_no_weapon_and_what_was_guessed(ide4):
    ide4.do("add A", "weapon Axe --strike cutting", "equip A Axe")
    assert ide4.refused("danger") == "no-fight"
    ide4.do("add Rat --count 2 --hidden", "add Bear --npc", f"profile Bear {SURE} --strike blunt")
    answer = ide4.do("danger --fights 50")
    assert [side["names"] for side in answer["sides"]] == [["A"], ["Rat 1", "Rat 2", "Bear"]]
    assert (answer["unarmed"], told(answer, "no-weapon")) == (["Rat 1", "Rat 2"], ["Rat 1, Rat 2"])
    assert told(answer, "guessed-chances") == [None]
    answer = ide4.do(f"chances {SURE}", "danger --fights 50 --strike cutting")
    assert (answer["unarmed"], told(answer, "guessed-chances")) == ([], [])


@pytest.mark.parametrize(
    ("low", "high", "text"),
    [
        (0, 0.0004, "меньше 0,1%"),
        (0.0002, 0.012, "до 1,2%"),
        (0.25, 0.3, "25,0% – 30,0%"),
        (0.98, 1, "от 98,0%"),
        (0.9996, 1, "больше 99,9%"),
    ],
)
def test_an_interval_reads_as_words_near_its_ends(low, high, text):
    assert interval(low, high, Translator("ru")) == text


def test_allies_fight_with_the_party_and_the_rest_stay_out(ide4):
    ide4.do("add A", "add B", "bench B", "add Guide --side ally", "add Monk --side neutral")
    answer = ide4.do("add Rat --npc", f"danger {SURE} --fights 20")
    assert [side["names"] for side in answer["sides"]] == [["A", "Guide"], ["Rat"]]
    assert answer["sides"][0]["chance"] == 1
    assert {"B", "Monk"} <= set(told(answer, "assumed"))


@pytest.mark.parametrize(
    ("game", "hero", "foe"),
    [("ide4", "A", "Bandit"), ("recolonization", "A --stamina 3", "Looter")],
)
def test_a_prepared_fight_weighs_what_it_will_when_started(request, game, hero, foe):
    table = request.getfixturevalue(game)
    table.do("starter en", f"add {hero}", "initiative A 5", f"encounter Old ford --with {foe}=2")
    before, weighed = table.do("show"), table.do("danger old --fights 300", seed=1)
    assert (weighed["encounter"], table.do("show")) == ("Old ford", before)
    started = table.do("start Old ford", "danger --fights 300", seed=1)
    assert weighed["sides"][1]["names"] == [f"{foe} 1", f"{foe} 2"]
    assert weighed["sides"] == started["sides"]
    assert set(weighed["unarmed"]) <= {"A"}
    again = table.do("danger old --fights 300", seed=1)
    assert [side["chance"] for side in again["sides"]] == [
        side["chance"] for side in weighed["sides"]
    ]
    assert len(again["sides"][1]["names"]) == 2
    table.do("add Guide --like A --side ally", "template Guide", "remove Guide")
    table.do(f"encounter Escort --with {foe} --with Guide")
    assert table.do("danger Escort --fights 300")["sides"][0]["names"] == ["A", "Guide"]
    assert table.refused("danger Bridge") == "unknown-encounter"
