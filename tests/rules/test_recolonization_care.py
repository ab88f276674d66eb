"""Fainting, dying, healing and treatment."""

import pytest
from rules.checking import after, holds, notes, prompts


@pytest.fixture
def table(recolonization):
    recolonization.do("add A --stamina 2")
    return recolonization


def now(table, *commands):
    table.do(*commands)
    return table.sheet("A")


def track(table, *commands):
    return now(table, *commands)["track"].rstrip(".")


def test_fading_asks_each_round_until_a_roll_fails(table):
    assert table.refused("consciousness A 1") == "not-fading"
    assert prompts(table.do("hit A 7 bashing")) == ["consciousness"]
    answer = table.do("consciousness A 1", "next round")
    assert (prompts(answer), answer["table"]["seconds"]) == (["consciousness"], 3)
    assert after(table, "consciousness A 0")["unconscious"]
    assert prompts(table.do("next round")) == []
    assert not after(table, "heal A 1")["unconscious"]


def test_waking(table):
    assert not after(table, "hit A 7 bashing", "consciousness A 0", "wake A")["unconscious"]
    assert now(table, "faint A poison", "wait 1d")["unconscious"]
    assert after(table, "hit A 7 lethal", "wake A")["unconscious"]
    assert table.refused("wake A") == "cannot-wake"
    assert not after(table, "heal A 1")["unconscious"]


def test_the_dying_lose_a_box_each_full_minute(table):
    holds(after(table, "wait 30s", "hit A 7 lethal"), unconscious=True, seconds_left=420)
    assert track(table, "wait 59s") == "XXXXXXX"
    assert track(table, "wait 1s") == "*XXXXXX"
    assert now(table, "wait 359s")["seconds_left"] == 1
    assert table.refused("wait 1s") == "would-die"
    holds(after(table, "next round"), state="dead", seconds_left=None, unconscious=False)
    holds(after(table, "revive A"), track="XXXXXXX", stabilized=True, seconds_left=None)


def test_new_damage_and_the_running_minute(table):
    assert now(table, "hit A 7 lethal", "wait 40s", "hit A 1 bashing")["seconds_left"] == 320
    assert now(table, "diagnose A", "stabilize A 0")["seconds_left"] == 320
    holds(now(table, "stabilize A 1", "wait 1h"), stabilized=True, seconds_left=None)
    assert now(table, "set A --track **XXXXX")["stabilized"]
    holds(now(table, "hit A 1 lethal"), stabilized=False, seconds_left=240)


def test_boxes_heal_from_the_right_and_time_carries_over(table):
    assert track(table, "set A --track *X//", "wait 14m59s") == "*X//"
    assert track(table, "wait 1s") == "*X/"
    assert track(table, "wait 2d14m59s") == "*X"
    assert track(table, "wait 7d") == "*"
    assert track(table, "wait 1s") == ""


def test_progress_is_kept_only_for_the_same_kind(table):
    assert track(table, "wait 1w", "hit A 1 bashing", "wait 14m") == "/"
    assert track(table, "hit A 1 lethal", "hit A 1 bashing", "wait 1m") == "X/"
    assert track(table, "wait 1d15m", "hit A 1 bashing", "wait 15m", "wait 47h") == "X"


def test_the_dying_heal_once_stabilised(table):
    assert notes(table.do("hit A 7 lethal", "wait 10s")) == ["not-recovering"]
    sheet = now(table, "diagnose A", "first-aid A 1", "wait 2d")
    holds(sheet, track="XXXXXX.", state="hurt", stabilized=False, unconscious=False)


def test_diagnosis_comes_first_and_holds_until_the_track_is_empty(table):
    table.do("hit A 1 bashing", "hit A 1 lethal")
    assert [table.refused(f"{verb} A 1") for verb in ("first-aid", "treat")] == [
        "not-diagnosed"
    ] * 2
    again = table.do("diagnose A", "diagnose A")
    assert (again["entry"], notes(again)) == (None, ["already-diagnosed"])
    assert after(table, "hit A 1 lethal")["diagnosed"]
    assert not after(table, "heal A 3", "hit A 1 lethal")["diagnosed"]


def test_first_aid_in_the_scene_of_the_wound_or_the_next(table):
    table.do("hit A 5 bashing", "diagnose A", "next scene", "first-aid A 0", "next scene")
    assert table.refused("first-aid A 1") == "too-late"
    table.do("set A --track ////")
    assert table.refused("first-aid A 1") == "too-late"
    assert track(table, "first-aid A 4 --force") == "///"
    assert track(table, "wait 1d", "hit A 1 bashing", "diagnose A", "first-aid A 1") == ""


def test_first_aid_gathers_successes_and_works_once_a_day(table):
    assert track(table, "set A --track XX/", "diagnose A", "first-aid A 2") == "XX/"
    assert track(table, "hit A 1 bashing", "first-aid A 3") == "XX//"
    answer = table.do("first-aid A 9")
    assert (answer["characters"][0]["track"], answer["table"]["seconds"]) == ("XX/....", 0)
    assert "takes" in notes(answer)
    table.do("wait 23h59m", "hit A 1 bashing")
    refusal = table.refusal("first-aid A 9")
    assert (refusal.code, "1 min" in str(refusal)) == ("too-soon", True)
    assert track(table, "treat A 5") == "X//"
    assert track(table, "wait 1m", "first-aid A 2") == "X//"


def test_aid_with_nothing_to_act_on(table):
    table.do("hit A 1 lethal", "diagnose A")
    assert table.refused("first-aid A 5") == "nothing-to-do"
    assert table.refused("stabilize A 5") == "no-threat"
    table.do("set A --track /")
    assert table.refused("treat A 5") == "nothing-to-do"
    table.do("hit A 7 lethal")
    assert table.refused("treat A 5") == "not-stabilized"


def test_hospital_care_eases_the_worst_wound(table):
    assert track(table, "set A --track **X", "diagnose A", "treat A 9") == "**X"
    assert track(table, "treat A 9") == "*XX"
    assert table.refused("treat A 10") == "too-soon"
    assert track(table, "wait 1d", "treat A 9", "hit A 1 lethal", "treat A 9") == "*XXX"
    assert track(table, "treat A 1") == "XXXX"


@pytest.mark.parametrize(("rested", "seconds"), [("1h", 900), ("47h55m", 300)])
def test_an_eased_box_heals_at_the_sooner_time(table, rested, seconds):
    sheet = now(table, "hit A 1 lethal", "diagnose A", f"wait {rested}", "treat A 5")
    assert (sheet["track"], sheet["healing"]["seconds_to_next"]) == ("/......", seconds)
    assert track(table, f"wait {seconds - 1}s") == "/"
    assert track(table, "wait 1s") == ""
