"""Stories, evenings and the journal's search."""

import shutil
from pathlib import Path

import pytest

from shram import Campaign
from shram.i18n import Translator
from shram.service.verbs.story import players_story
from shram.storage.stories import MOST_HEALTH_POINTS

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def duel(ide4):
    ide4.do("weapon Knife --strike stab=piercing", "add Ada", "add Bo", "add Chief --npc")
    ide4.do("equip Chief Knife")
    return ide4


def story(table, name="Ada"):
    return table.do(f"story {name}")["story"]


def as_players_read_it(table, name="Ada"):
    journal = table.campaign._session.file.journal
    with journal.store.transaction():
        return players_story(journal, [name], Translator("en")).story


def origins(table):
    return [(w["name"], w["by"], w["weapon"], w["cause"]) for w in story(table)["wounds"]]


def test_a_scar_remembers_who_left_it_after_a_rename_and_a_removal(duel):
    duel.do("wait 3d", "evening", "hit Ada success --by Chief", "wound Ada puncture --part side")
    duel.do("wound Ada puncture --close --scar seam", "rename Chief Ataman", "remove Ataman")
    [wound] = story(duel)["wounds"]
    assert (wound["scar"], wound["open"]) == ("seam", False)
    assert wound["origin_text"] == "Ataman, knife · day 4, evening 2"
    assert story(duel, "Ataman")["fights"] == 1


def test_a_wound_belongs_to_the_last_harm_in_its_scene(duel):
    duel.do(
        "hit Ada success --by Chief", "damage Ada 5 --cause cliff", "hit Ada failure --by Chief"
    )
    duel.do("wound Ada fracture", "next scene", "wound Ada burn")
    assert origins(duel) == [("fracture", None, None, "cliff"), ("burn", None, None, None)]


def test_a_story_follows_corrections_and_undo(duel):
    hit = duel.do("hit Ada success --by Chief --wound cut")["entry"]
    duel.do(f"amend {hit} hit Ada success blunt --by Bo --wound cut")
    assert origins(duel) == [("cut", "Bo", None, None)]
    duel.do("undo")
    assert origins(duel) == [("cut", "Chief", "Knife", None)]
    duel.do("undo")
    assert (origins(duel), story(duel)["fights"]) == ([], 0)
    duel.do("verify")


@pytest.mark.parametrize(("number", "scarred"), [(1, "fall"), (2, "wolf")])
def test_of_two_wounds_alike_the_one_closed_gets_the_scar(duel, number, scarred):
    for cause in ("fall", "wolf"):
        duel.do(f"damage Ada 1 --cause {cause}", "wound Ada cut")
    duel.do(f"wound Ada cut --close --number {number} --scar seam")
    assert [each["cause"] for each in story(duel)["wounds"] if each["scar"]] == [scarred]


def test_falls_and_rescues_are_counted_and_a_failure_is_no_rescue(duel):
    duel.do("damage Ada 100", "stabilize Ada failure --by Chief", "stabilize Ada success --by Bo")
    assert [story(duel, name)["rescues"] for name in ("Ada", "Bo", "Chief")] == [0, 1, 0]
    assert story(duel)["falls"] == as_players_read_it(duel, "Bo").rescues == 1


def test_recolonization_has_stories(recolonization):
    table = recolonization
    table.do("add Ada --stamina 2", "add Bo --stamina 2", "add Raider --stamina 2 --npc")
    table.do("hit Ada 7 lethal --by Raider", "wound Ada bullet --part shoulder", "diagnose Ada")
    table.do("stabilize Ada 1 --by Bo")
    assert origins(table) == [("bullet", "Raider", None, None)]
    assert (story(table)["falls"], story(table, "Bo")["rescues"]) == (1, 1)


def test_only_the_dead_have_an_epitaph(duel):
    assert duel.refused("epitaph Ada brave") == "not-dead"
    duel.do("hit Ada success --by Chief", "die Ada mortal-wound --cause venom", "epitaph Ada brave")
    told = story(duel)
    assert (told["death"]["by"], told["death"]["cause"], told["epitaph"]) == (
        "Chief",
        "venom",
        "brave",
    )
    duel.do("revive Ada")
    assert (story(duel)["death"], story(duel)["epitaph"]) == (None, None)


def test_players_learn_no_weapon_and_no_attacker_out_of_sight(duel):
    duel.do("hit Ada success --by Chief --wound cut", "hide Chief")
    assert as_players_read_it(duel).wounds[0].by is None
    duel.do("hit Ada partial --by Chief --wound bruise", "reveal Chief")
    told = as_players_read_it(duel).wounds
    assert [(each.by, each.weapon) for each in told] == [("Chief", None), (None, None)]


def test_a_long_line_of_health_keeps_its_lowest_and_last_points(duel):
    with duel.campaign._session.file.store.transaction(write=True):
        duel.do(*["damage Ada 10", "heal Ada 10"] * 40, "damage Ada 93", "heal Ada 93")
        duel.do(*["damage Ada 10", "heal Ada 10"] * 40, "damage Ada 5")
    percents = [each["percent"] for each in story(duel)["health"]]
    assert (min(percents), percents[-1]) == (7, 95) and len(percents) <= MOST_HEALTH_POINTS


def test_the_log_is_read_by_evenings(duel):
    duel.do("evening Ford", "scene Ambush", "damage Ada 1", "evening", "next scene", "damage Ada 2")
    entries = duel.do("log --evening 2")["entries"]
    assert [each["verb"] for each in entries] == ["evening", "scene", "damage"]
    assert {(e["evening_title"], e["scene_title"]) for e in entries} == {("Ford", "Ambush")}
    assert duel.do("show")["table"]["scene_title"] is None
    assert duel.refused("log --evening 4") == "no-such-evening"


@pytest.mark.parametrize(
    ("text", "verbs"),
    [("ПАРОМЩИКА", ["write"]), ("удар ada", ["hit"]), ("перелом", ["wound"]), ("%", [])],
)
def test_a_search_finds_texts_names_and_keywords(duel, text, verbs):
    duel.do('write "Паромщик солгал"', "hit Ada success --by Chief", "wound Bo fracture")
    found = duel.do({"verb": "log", "args": {"search": text}, "lang": "ru"})["entries"]
    assert [each["verb"] for each in found] == verbs


def test_the_recap_of_an_evening_has_public_lines_only(duel):
    duel.do("write old --public", "evening Ford", "write lie", "write dawn --public")
    duel.do("damage Ada 3", "damage Bo 100 --cause cliff")
    told = duel.do("recap --evening")["recap"].partition("The party")[0]
    assert [word in told for word in ("Ford", "dawn", "cliff", "old", "lie")] == [1, 1, 1, 0, 0]


@pytest.mark.parametrize("file", sorted(FIXTURES.glob("format-[12]*ide4*.shram")), ids=str)
def test_a_campaign_of_an_older_format_has_stories(tmp_path, file):
    with Campaign.open(shutil.copy(file, tmp_path)) as campaign:
        sheets = campaign.execute("show")["characters"]
        wounded = [each for each in sheets if each["wounds"]]
        for sheet in wounded:
            told = campaign.execute({"verb": "story", "args": {"who": sheet["name"]}})["story"]
            still_open = [each["name"] for each in told["wounds"] if each["open"]]
            assert still_open == [each["name"] for each in sheet["wounds"]]
    assert wounded


def test_a_default_that_was_typed_is_no_damage(ide4):
    # Made at run time, so that it is not the very object that the default is.
    gender = "NONE".lower()
    ide4.do("add Ada", {"verb": "set", "args": {"who": "Ada", "hp": 9, "gender": gender}})
    ide4.do(f"set Ada --hp 5 --gender {gender}")
    assert ide4.do("verify")["ok"]


def test_the_gm_can_ask_for_the_players_version(duel):
    duel.do("hide Chief", "scene Ford", "hit Ada success --by Chief", "wound Ada cut --part head")
    (whole,), (public,) = story(duel)["wounds"], story(duel, "Ada --players")["wounds"]
    assert (whole["by"], whole["weapon"]) == ("Chief", "Knife")
    assert (public["by"], public["weapon"]) == (None, None)
    assert (public["zone"], public["scene_title"]) == ("head", "Ford")


@pytest.mark.parametrize(
    ("scar", "text"), [("рубец", "Рубец (левая рука)"), ("рубец, левая рука", "Рубец, левая рука")]
)
def test_a_scar_names_its_part_once(duel, scar, text):
    duel.do('wound Ada cut --part "левая рука"', f'wound Ada cut --close --scar "{scar}"')
    assert duel.do("story Ada --lang ru")["story"]["wounds"][0]["text"] == text
