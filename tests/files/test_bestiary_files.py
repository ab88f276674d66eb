"""The bestiary from a spreadsheet, and from one campaign to another."""

import json
from random import Random

import pytest
from files.samples import exported, few, importing, notes
from hypothesis import given
from hypothesis import strategies as st
from tables import Table

from shram import Refusal
from shram.core.dice import Dice
from shram.engine.decide import decide
from shram.engine.state import State
from shram.exchange.bestiary_file import commands_to_copy

ACID = 'rule mechanisms.acid "{base = 9}"'
PREPARED = [
    ACID,
    "rule health.max_hp 80",
    "weapon Spit --strike acid+1",
    "weapon Spare --strike blunt",
    "add Slime --tier boss --max-hp 60 --side neutral",
    "equip Slime Spit",
    "armor Slime --piece crust --coverage 30 --strength 20",
    "weakness Slime cutting --multiplier 2",
    "note Slime Fears salt",
    "template Slime",
    "add Rat --tier weak",
    "template Rat",
    "encounter Cellar --with Rat=3 --hidden",
]


def bestiary(table):
    answer = table.do("bestiary")
    return answer["templates"], answer["encounters"]


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    table = Table(tmp_path_factory.mktemp("source") / "c", "ide4")
    table.do(*PREPARED)
    yield table
    table.campaign.close()


@pytest.fixture(scope="module")
def file(source):
    return exported(source, "foes.json", bestiary=True)


def test_rows_become_templates_and_a_lone_hp_column_their_maxima(ide4):
    rows = "Name;HP;Weapon;Side;Notes\nRat;9;Teeth\nGuide;40;;ally;Knows the ford\n"
    answer = ide4.do(importing(ide4, rows + "Weapon;Mechanism\nTeeth;piercing", bestiary=True))
    assert (answer["characters"], answer["templates"][::-1]) == ([], bestiary(ide4)[0])
    assert "Bestiary" in answer["sentence"]
    ide4.do("spawn Rat", "spawn Guide")
    assert [
        (s["hp"], s["max_hp"], s["side"], s["weapon"], s["note"])
        for s in map(ide4.sheet, ("Rat", "Guide"))
    ] == [
        (9, 9, "foe", "Teeth", None),
        (40, 40, "ally", None, "Knows the ford"),
    ]
    assert ide4.refused(importing(ide4, "Name,HP\nRat,7", bestiary=True)) == "bad-table"
    ide4.do(importing(ide4, "Name,HP\nRat,3/7", bestiary=True, update=True))
    rat = bestiary(ide4)[0][1]
    assert (rat["hp"], rat["max_hp"], rat["weapon"], ide4.sheet("Rat")["hp"]) == (7, 7, "Teeth", 9)


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
@pytest.mark.parametrize(("game", "more"), [("ide4", ""), ("recolonization", " --stamina 2")])
def test_sides_and_notes_come_back_the_same(tmp_path, game, more, suffix):
    first, second = Table(tmp_path / "a", game, "ru"), Table(tmp_path / "b", game, "ru")
    first.do(
        *(f"add {side.title()}{more} --side {side}" for side in ("party", "ally", "foe", "neutral"))
    )
    first.do('note Ally "=1+1; знает брод"')
    second.do(importing(second, exported(first, f"out{suffix}"), f"in{suffix}"))
    assert second.do("show") == first.do("show")
    assert second.refused(importing(second, "Имя;NPC;Сторона\nFoe;нет;враг", update=True))
    second.do(importing(second, "Имя;NPC\nAlly;нет", update=True))
    assert second.sheet("Ally")["side"] == "party"
    first.campaign.close()
    second.campaign.close()


def test_a_bestiary_travels_as_one_entry_and_names_the_rules_that_it_needs(ide4, source, file):
    refusal = ide4.refusal(importing(ide4, file, "foes.json"))
    assert refusal.code == "rules-missing" and "mechanisms.acid.base = 9" in str(refusal)
    assert b'max_hp": 80' in file and b"health." not in file and b"Spare" not in file
    answer = ide4.do(ACID.replace("9", "12"), importing(ide4, file, "foes.json"))
    assert answer["entry"] == 2 and "mechanisms.acid.base = 9" in notes(answer)
    assert bestiary(ide4) == bestiary(source)
    assert [card["name"] for card in ide4.do("show")["weapons"]] == ["Spit"]
    assert ide4.refused("undo 1") == "replay-refused"
    assert "Nothing" in notes(ide4.do(importing(ide4, file, "foes.json"), preview=True))
    ide4.do("undo")
    assert bestiary(ide4) == ([], [])


def test_only_a_fight_brings_its_foes_and_needs_only_their_rules(ide4, file):
    ide4.do(importing(ide4, file, "foes.json", only="cellar"), "start Cellar")
    assert [sheet["name"] for sheet in ide4.do("show")["characters"]] == ["Rat 1", "Rat 2", "Rat 3"]
    assert len(bestiary(ide4)[0]) == 1


def test_what_is_there_is_replaced_only_when_asked(ide4, source, file):
    ide4.do(ACID, "weapon Spit --strike blunt")
    assert "Spit" in notes(ide4.do(importing(ide4, file, "foes.json"), preview=True))
    ide4.do("add Rat --npc", "template Rat")
    assert "Rat (2)" in notes(ide4.do(importing(ide4, file, "foes.json"), preview=True))
    answer = ide4.do(importing(ide4, file, "foes.json", update=True))
    assert answer["weapons_before"] != answer["weapons"] == ide4.do("show")["weapons"]
    assert bestiary(ide4) == bestiary(source)


def test_a_card_template_or_fight_that_differs_is_kept_beside_the_campaigns(ide4, tmp_path):
    other = Table(tmp_path / "other", "ide4")
    for table, bonus, count in ((other, 8, 2), (ide4, 1, 1)):
        table.do(f"weapon Топор --strike cutting+{bonus}", "add Босс --npc", "equip Босс Топор")
        table.do("template Босс", f"encounter Зал --with Босс={count}", "add Цель")
    with other.campaign:
        file = exported(other, "foes.json", bestiary=True)
        expected = other.do("hit Цель success --by Босс")["hits"][0]["lost"]
    before = bestiary(ide4), ide4.do("show")["weapons"]
    answer = ide4.do(importing(ide4, file, "foes.json"))
    assert "Топор (2), Босс (2), Зал (2)" in notes(answer)
    assert [(each["name"], each["weapon"]) for each in answer["templates"]] == [
        ("Босс (2)", "Топор (2)")
    ]
    assert "Nothing" in notes(ide4.do(importing(ide4, file, "foes.json"), preview=True))
    ide4.do("undo")
    assert (bestiary(ide4), ide4.do("show")["weapons"]) == before
    ide4.do("redo", 'start "Зал (2)"')
    assert ide4.do('hit Цель success --by "Босс (2) 2"')["hits"][0]["lost"] == expected
    assert ide4.do("hit Цель success --by Босс")["hits"][0]["lost"] < expected


def test_a_carried_card_keeps_its_bonus_where_its_quality_is_worth_less(ide4, tmp_path):
    other = Table(tmp_path / "other", "ide4")
    with other.campaign:
        other.do("rule qualities.good.bonus 7", "weapon Axe --strike cutting --quality good")
        other.do("add Boss --npc", "equip Boss Axe", "template Boss")
        command = importing(ide4, exported(other, "foes.json", bestiary=True), "foes.json")
    assert [(each["quality"], each["grade"]) for each in ide4.do(command)["weapons"]] == [(7, None)]
    assert "Nothing" in notes(ide4.do(command, preview=True))


def test_the_wrong_file_or_campaign_is_refused(ide4, recolonization, source, file):
    assert recolonization.refused(importing(recolonization, file, "a.json")) == "wrong-game"
    whole = exported(source, "all.json")
    assert ide4.refused(importing(ide4, whole, "a.json", bestiary=True)) == "bad-bestiary"
    assert ide4.refused("export a.json --bestiary") == "nothing-to-do"
    assert source.refused("export a.csv --bestiary") == "unknown-format"


def test_a_campaign_with_an_imported_bestiary_exports_and_imports(ide4, tmp_path, file):
    ide4.do(
        ACID, importing(ide4, file, "foes.json"), importing(ide4, "Name,HP\nBat,3", bestiary=True)
    )
    ide4.do("amend 1 rule mechanisms.acid.base 10", "verify")
    other = Table(tmp_path / "other", "ide4")
    with other.campaign:
        other.do(importing(other, exported(ide4, "all.json"), "all.json"))
        assert (bestiary(other), other.do("log")) == (bestiary(ide4), ide4.do("log"))


def test_a_new_campaign_can_take_anothers_rules_weapons_and_bestiary(source):
    theirs = source.campaign._session.file.state()
    state = State.fresh(theirs.game)
    for number, command in enumerate(commands_to_copy(theirs, "Old"), 1):
        state = decide(state, command, Dice(), number).state
    for part in ("book", "weapons", "templates", "encounters"):
        assert getattr(state, part) == getattr(theirs, part)
    assert not state.characters


def places_in(tree):
    for key in tree if isinstance(tree, dict) else range(len(tree)):
        yield tree, key
        if isinstance(tree[key], dict | list):
            yield from places_in(tree[key])


@few
@given(random=st.integers().map(Random))
def test_a_changed_file_is_refused_or_plays(tmp_path_factory, file, random):
    odd = [None, -1, 0, 10**7, "", "a,b", "\x1b[2J", " x", "1.1", "x" * 600, [], {}, True, "1/0"]
    table = Table(tmp_path_factory.mktemp("t") / "c", "ide4")
    table.do(ACID, importing(table, json.dumps(json.loads(file)), "foes.json"))
    for _ in range(8):
        tree = json.loads(file)
        branch, key = random.choice(list(places_in(tree)))
        branch[key] = random.choice(odd)
        try:
            table.do(importing(table, json.dumps(tree), "foes.json", update=True))
        except Refusal as refusal:
            assert str(refusal)
            continue
        for sheet in bestiary(table)[0]:
            table.do({"verb": "spawn", "args": {"template": sheet["name"]}})
        whole = exported(table, "all.json")
        other = Table(tmp_path_factory.mktemp("t") / "c", "ide4")
        with other.campaign:
            other.do(importing(other, whole, "all.json"))
            assert other.do("show") == table.do("show")
    table.campaign.close()
