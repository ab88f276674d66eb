"""The wound, card, template or turn that the GM means is the one that is changed."""

import pytest
from viewers import screen


def codes(told):
    return [each["code"] for each in told]


@pytest.mark.parametrize("line", ["damage Ada 5", "heal Ada 5", "first-aid Ada success"])
def test_harm_or_help_starts_the_first_turn(ide4, line):
    ide4.do("add Bo", "add Ada --hp 50", "initiative Bo 15 Ada 5", line)
    assert ide4.do("initiative Ada 20")["table"]["turn"] == ["Bo"]


def test_newcomers_outside_a_running_order_are_asked_about_until_placed(ide4):
    assert ide4.do("add Bo")["prompts"] == []
    [question] = ide4.do("initiative Bo 15", "add Rat --count 3")["prompts"]
    assert [(a["text"], a["complete"]) for a in question["answers"]] == [
        ("initiative @Rat N", False)
    ]
    ide4.do("initiative Bo 12")
    assert codes(screen(ide4)["prompts"]) == ["needs-initiative"]
    assert ide4.do("initiative @Rat 3", "add Rat --count 1")["prompts"] == []
    assert screen(ide4)["prompts"] == []


def test_start_opens_its_scene_and_says_that_it_clears_an_order(ide4):
    ide4.do("add Rat --npc", "template Rat", "encounter Cellar --with Rat=2")
    assert codes(ide4.do("start Cellar")["notes"]) == []
    assert codes(ide4.do("initiative Rat 5", "start Cellar")["notes"]) == ["order-cleared"]
    assert ide4.do("log --limit 1")["entries"][0]["scene"] == 3


@pytest.mark.parametrize(
    ("line", "treated"),
    [
        ("treat Ada success cut", [False, True, False]),
        ("treat Ada success cut --part head", [True, False, False]),
        ("treat Ada success --part leg", [False, False, True]),
        ("treat Ada success --number 3", [False, False, True]),
        ("first-aid Ada success --wound cut", [False, True, False]),
        ("first-aid Ada failure --wound cut", [False, False, False]),
    ],
)
def test_which_wound_is_treated(ide4, line, treated):
    ide4.do("add Ada", "wound Ada cut --part head", "wound Ada cut")
    ide4.do('wound Ada cut --part "left leg"', line)
    assert [each["treated"] for each in ide4.sheet("Ada")["wounds"]] == treated


def test_which_wound_is_closed(ide4):
    ide4.do("add Ada", "wound Ada cut --part head", "wound Ada cut", "wound Ada burn --part arm")
    assert ide4.refused("wound Ada cut --close --number 3") == "not-on-sheet"
    assert ide4.refused("wound Ada cut --close --number 4") == "not-on-sheet"
    ide4.do("wound Ada cut --close", "wound Ada burn --close --number 2")
    assert [each["part"] for each in ide4.sheet("Ada")["wounds"]] == ["head"]


@pytest.mark.parametrize(("part", "modifier"), [("нога", 1), ("Левая нога", 1), ("правая нога", 0)])
def test_a_leg_takes_in_the_left_leg(ide4, part, modifier):
    ide4.do("add Ada --hp 55", "wound Ada перелом --part «левая нога»")
    assert ide4.do(f"check Ada physical --part «{part}»")["modifier"] == modifier


@pytest.mark.parametrize("ending", ["afflict Ada flu --remove", "treat Ada success flu"])
def test_weakness_is_hinted_at_for_a_week_after_an_illness(ide4, ending):
    ide4.do("add Ada", "afflict Ada flu --stages 2", ending, "wait 6d")
    assert "hint" in codes(ide4.do("check Ada physical")["notes"])
    assert "hint" not in codes(ide4.do("wait 1d", "check Ada physical")["notes"])


def test_one_number_for_hp_and_for_steps_is_pointed_out(ide4):
    ide4.do("add Ada", "add Orc --tier quick")
    assert codes(ide4.do("damage Ada,Orc 20 --steps 2")["notes"]) == []
    assert (ide4.sheet("Ada")["hp"], ide4.sheet("Orc")["state"]) == (80, "severe")
    ide4.do("heal Ada,Orc 10 --steps 1")
    assert (ide4.sheet("Ada")["hp"], ide4.sheet("Orc")["state"]) == (90, "wounded")
    for verb in ("damage", "heal"):
        assert codes(ide4.do(f"{verb} Ada,Orc 1")["notes"]) == ["steps-too"]


def test_a_named_quality_follows_its_rule_and_a_number_does_not(ide4):
    ide4.do("weapon Axe --strike cutting --quality good", "weapon Mace --strike blunt --quality 3")
    ide4.do("add Orc --npc", "equip Orc Axe", "template Orc", "remove Orc")
    ide4.do("rule qualities.good.bonus 5")
    assert [each["quality"] for each in ide4.do("show")["weapons"]] == [5, 3]
    ide4.do("weapon Axe --remove", "rule qualities.good.bonus 6", "spawn Orc")
    assert ide4.do("show")["weapons"][0]["quality"] == 6


def test_a_changed_card_reaches_the_templates_that_hold_it(ide4):
    ide4.do("weapon Pike --strike piercing+2", "add Guard --npc", "equip Guard Pike")
    ide4.do("template Guard", "remove Guard", "weapon Pike --strike piercing+8")
    ide4.do("weapon Pike --remove", "add Ila", "spawn Guard")
    assert ide4.do("hit Ila success --by Guard")["hits"][0]["lost"] == 33


def test_a_renamed_member_is_a_template_of_its_own(ide4):
    ide4.do("add Wolf --count 2", "template wolf1", "rename wolf2 Alpha", "template Alpha")
    assert [each["name"] for each in ide4.do("bestiary")["templates"]] == ["Alpha", "Wolf"]


def test_seating_a_hidden_npcs_template_in_sight_is_pointed_out(ide4):
    ide4.do("add Spy --hidden", "template Spy", "remove Spy")
    assert codes(ide4.do("spawn Spy --hidden")["notes"]) == []
    assert "seated-in-sight" in codes(ide4.do("spawn Spy")["notes"])


def test_a_prepared_fight_counts_allies_apart(ide4):
    ide4.do("add Rat --npc", "add Guard --side ally", "template Rat", "template Guard")
    notes = ide4.do("encounter Ford --with Rat=3 --with Guard=2")["notes"]
    assert ["3 foes" in notes[0]["text"], notes[1]["text"][-2:]] == [True, "2."]


def test_a_maximum_too_low_for_the_harm_taken_is_pointed_out(ide4, recolonization):
    assert codes(ide4.do("add Ada --hp 40", "set Ada --max-hp 70")["notes"]) == []
    assert codes(ide4.do("set Ada --max-hp 10")["notes"]) == ["kept-at-one"]
    recolonization.do("add Vera --stamina 4", "hit Vera 8 bashing")
    assert "boxes-lost" in codes(recolonization.do("set Vera --stamina 1")["notes"])
