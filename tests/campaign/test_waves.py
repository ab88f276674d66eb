"""Waves that join a running fight, and what a boss's stage does as it begins."""

import pytest
from tables import Table
from viewers import players_bytes, screen

STAGE = "stage Hag call --at 50 --text Bubbles --weapon Claws --calls Rising"


def prepare(table, stage=STAGE):
    table.do("add Ada", "add Ghoul --tier weak", "template Ghoul", "template Ghoul --as Rat")
    table.do("remove Ghoul", "encounter Rising --with Ghoul=2 --with Rat")
    table.do("weapon Claws --strike rend=cutting+5", "weapon Staff --strike smash=blunt")
    table.do("add Hag --tier boss", "equip Hag Staff", stage, "initiative Ada 15 Hag 10")
    return table


@pytest.fixture
def table(ide4):
    return prepare(ide4)


def calls(table):
    asked = (each for each in screen(table)["prompts"] if each["code"] == "reinforcements")
    return [each["answers"][0]["form"]["args"]["encounter"] for each in asked]


def codes(answer):
    return [each["code"] for each in (*answer["notes"], *answer["prompts"])]


def arms(table, name="Hag"):
    sheet = table.sheet(name)
    return sheet["weapon"], sheet["carried"]


def turn(table, command="next"):
    return table.do(command)["table"]["turn"]


def test_a_wave_has_a_slot_of_its_own_and_takes_nobodys_turn(table):
    table.do("spawn Ghoul --count 2 --initiative 3")
    now = table.do("start Rising --join --initiative 20")["table"]
    assert (now["scene"], now["round"], now["turn"]) == (1, 1, ["Ada"])
    wave = ["Ghoul 3", "Ghoul 4", "Rat"]
    assert [turn(table) for _ in range(3)] == [["Hag"], ["Ghoul 1", "Ghoul 2"], wave]


def test_asking_for_a_waves_initiative_leaves_its_namesakes_alone(table):
    table.do("spawn Ghoul --count 2 --initiative 3")
    asked = table.do("start Rising --join")["prompts"][0]["answers"][0]
    assert "Ghoul 3" in str(asked) and "@" not in str(asked)


def test_a_hurt_newcomers_initiative_has_its_penalty(table):
    table.do("add Bo --hp 5 --initiative 12", "add Cy --hp 5", "initiative Cy 12")
    assert table.sheet("Bo")["initiative"] == table.sheet("Cy")["initiative"] is not None


def test_single_foes_start_hidden(table):
    table.do("encounter Rising --hide Rat")
    rename = {"verb": "rename", "args": {"who": "Rat", "name": "Mole"}}
    table.do({"verb": "edit", "args": {"template": "Rat", "commands": [rename]}}, "start Rising")
    assert [table.sheet(name)["hidden"] for name in ("Ghoul 1", "Mole")] == [False, True]
    assert table.refused("encounter Den --with Ghoul --hide Mole") == "not-in-encounter"
    table.do("template Mole --remove --force")
    assert table.do("bestiary")["encounters"][0]["hidden_foes"] == []


@pytest.mark.parametrize(
    "causes",
    [
        ["damage Hag 50"],
        ["set Hag --hp 40"],
        ["rules --suggested", "damage Hag 49", "bleed Hag heavy", "next round"],
        ["damage Hag 49", "hit Hag success blunt"],
        ["effect fire --damage 30", "condition Hag fire", "next round 2 --force"],
    ],
)
def test_a_stage_acts_whatever_begins_it(table, causes):
    assert {"stage-text", "stage-weapon", "reinforcements"} <= set(codes(table.do(*causes)))
    assert (arms(table), calls(table)) == (("Claws", ["Staff"]), ["Rising"])
    table.do("undo")
    assert (arms(table), calls(table)) == (("Staff", []), [])


def test_the_call_follows_a_rename_and_is_closed_by_its_own_wave(table):
    table.do("damage Hag 50", "encounter Den --with Rat", "start Den --join", "next round")
    table.do("encounter Rising --as Tide", "rename Hag Crone")
    assert calls(table) == ["Tide"]
    table.do("start Tide --join")
    assert calls(table) == []
    table.do("undo")
    assert calls(table) == ["Tide"]
    table.do("next scene")
    assert calls(table) == []


def test_a_correction_takes_the_stage_back(table):
    entry = table.do("damage Hag 50")["entry"]
    table.do("next", f"amend {entry} damage Hag 5")
    assert (arms(table), calls(table)) == (("Staff", []), [])


def test_editing_a_begun_stage_does_not_begin_it_again(table):
    table.do("damage Hag 50", "start Rising --join", "equip Hag Staff", "heal Hag 30")
    fields = {"who": "Hag", "at": 50, "weapon": "Claws", "calls": "Rising"}
    rename = [
        {"verb": "stage", "args": {"who": "Hag", "name": "call", "remove": True}},
        {"verb": "stage", "args": fields | {"name": "cry"}},
    ]
    edits = [STAGE.replace("call ", "CALL "), {"verb": "edit", "args": {"commands": rename}}]
    for command in (*edits, "damage Hag 31"):
        assert not {"stage-begins", "reinforcements"} & set(codes(table.do(command)))
    assert (table.sheet("Hag")["stage"], arms(table)[0]) == ("cry", "Staff")


def test_copies_of_a_staged_boss_begin_with_the_first_weapon(table):
    table.do("damage Hag 50", "template Hag", "add Twin --like Hag", "remove Hag")
    assert arms(table, "Twin") == ("Staff", [])
    assert "stage-loses" in codes(table.do("weapon Claws --remove"))
    assert table.sheet("Twin")["stages"][0]["weapon"] is None
    table.do("spawn Hag", "rename-weapon Claws Talons", "remove Hag", "spawn Hag")
    assert arms(table) == ("Staff", [])
    table.do("damage Hag 50")
    assert arms(table) == ("Talons", ["Staff"])


def test_a_template_keeps_carried_weapons_up_to_date(table):
    table.do("equip Ada Claws", "equip Ada Staff", "template Ada --as Scout")
    table.do("weapon Claws --strike rend=cutting+1", "weapon Claws --remove", "spawn Scout")
    assert arms(table, "Scout") == ("Staff", ["Claws"])
    assert table.do("hit Ada success --by Scout --weapon Claws")["hits"][0]["raw"] == 16


def test_removing_the_wave_takes_it_out_of_the_stage(table):
    assert "stage-loses" in codes(table.do("template Hag", "encounter Rising --remove"))
    assert "reinforcements" not in codes(table.do("spawn Hag", "damage Hag,Hag2 50"))
    assert table.refused("stage Hag cry --at 9 --calls Rising") == "unknown-encounter"


def test_players_learn_nothing_of_a_stages_text_or_wave(table, tmp_path):
    plain = prepare(Table(tmp_path / "plain.shram", "ide4"), "stage Hag call --at 50")
    table.do("damage Hag 50", "start Rising --join --hidden --initiative 12")
    plain.do("damage Hag 50")
    assert players_bytes(table) == players_bytes(plain)
    plain.campaign.close()
