"""Turns, rounds, scenes, rest, and conditions that run out."""

import pytest
from rules.checking import holds, notes


@pytest.fixture
def table(ide4):
    ide4.do("add A", "add B", "add Orc --tier weak --count 2", "add C")
    ide4.do("initiative C 12 B 12 @Orc 5 A 20")
    return ide4


def turn(table, *commands):
    clock = table.do(*commands)["table"]
    return clock["round"], ",".join(clock["turn"])


def conditions(table, *commands):
    table.do(*commands)
    return table.sheet("A")["conditions"]


def test_the_order_of_turns(table):
    assert turn(table, "show") == (1, "A")
    turns = [turn(table, "next turn") for _ in range(4)]
    assert turns == [(1, "B"), (1, "C"), (1, "Orc 1,Orc 2"), (2, "A")]
    assert table.do("show")["table"]["seconds"] == 6


def test_the_dead_and_the_out_are_skipped_but_not_the_dying(table):
    table.do("die B mortal-wound", "damage C 100", "hit Orc1 success")
    assert [turn(table, "next") for _ in range(2)] == [(1, "C"), (1, "Orc 2")]


def test_nobody_loses_a_turn_when_the_one_acting_goes(table):
    assert turn(table, "next", "remove B", "next") == (1, "C")


def test_a_latecomer_does_not_take_the_turn(table):
    assert turn(table, "next", "add D", "initiative D 30") == (1, "B")
    assert turn(table, "next round") == (2, "D")


def test_a_new_scene_clears_only_the_order(table):
    table.do("damage A 5", "bleed A lethal", "next round 3")
    assert table.do("next scene")["table"] == {
        "scene": 2,
        "round": 1,
        "seconds": 18,
        "turn": [],
        "day": 1,
        "evening": 1,
        "evening_title": None,
        "scene_title": None,
    }
    assert table.sheet("A")["bleeding"]["rounds_left"] == 12
    assert table.refused("next turn") == "no-turn-order"


def test_seconds_short_of_a_round_carry_over(ide4):
    assert [turn(ide4, "wait 4s")[0] for _ in range(3)] == [1, 2, 3]


@pytest.mark.parametrize(
    ("words", "seconds"),
    [("30s", 30), ("15м", 900), ("2 часа", 7200), ("3Д", 259200), ("1w", 604800), ("1h30m", 5400)],
)
def test_durations(ide4, words, seconds):
    assert ide4.do(f"wait {words}")["table"]["seconds"] == seconds


@pytest.mark.parametrize(
    "words", ["5", "d", "1, 5h", "1.500s", "0s", "-1d", "3 lightyears", "1000001w"]
)
def test_bad_durations(ide4, words):
    assert ide4.refused(f"wait {words}") in ("bad-duration", "out-of-range")


def test_a_wait_guards_player_characters_and_notes_npcs(table):
    table.do("bleed A,B,Orc1 lethal")
    assert "A, B." in str(table.refusal("wait 90s"))
    answer = table.do("bleed A,B none", "wait 90s")
    assert [(each["code"], each["name"]) for each in answer["notes"]] == [("died", "Orc 1")]


def test_a_condition_lasts_its_rounds_and_is_replaced(table):
    assert conditions(table, "condition A stunned --rounds 2", "next round") == ["stunned"]
    assert notes(table.do("next round")) == ["condition-ended"]
    table.do("condition A prone --rounds 1", "condition A prone")
    assert conditions(table, "wait 1w") == ["prone"]
    assert conditions(table, "condition A prone --remove") == []
    assert table.refused("condition A prone --remove") == "nothing-to-do"


@pytest.mark.parametrize(("until", "turns"), [("C", 1), ("Orc1", 2), ("A", 3), ("B", 4)])
def test_until_someones_next_turn(table, until, turns):
    table.do("next", f"condition A held --until {until}")
    assert [bool(conditions(table, "next")) for _ in range(turns)] == [True] * (turns - 1) + [False]


def test_until_a_turn_that_is_passed_over(table):
    assert conditions(table, "condition A held --until B", "die B mortal-wound", "next") == []
    assert conditions(table, "condition A held --until Orc1", "next round") == []


def test_until_someone_outside_the_order_ends_with_the_round(table):
    assert conditions(table, "add D", "condition A held --until D", "next", "next", "next")
    holds(table.do("next")["characters"][0], name="A", conditions=[])
