"""Ladders and bosses."""

import pytest
from rules.checking import after, holds, notes, prompts


@pytest.mark.parametrize(
    ("tier", "rungs", "npc"),
    [
        ("quick", ["wounded", "severe", "out", "out"], False),
        ("ordinary", ["wounded", "out", "out", "out"], True),
        ("weak", ["out"] * 4, True),
    ],
)
def test_ladders(ide4, tier, rungs, npc):
    holds(after(ide4, f"add A --tier {tier}"), state="whole", hp=None, max_hp=None, npc=npc)
    assert [after(ide4, "hit A success")["state"] for _ in rungs] == rungs
    holds(ide4.sheet("A"), helpless=True, death=None)
    assert after(ide4, "heal A 9")["state"] == "whole"


@pytest.mark.parametrize(
    ("words", "steps"),
    [
        ("failure blunt", 0),
        ("partial", 0.5),
        ("triumph blunt", 2),
        ("triumph --armor half", 1),
        ("partial blunt --armor half", 0.25),
        ("triumph --armor block", 0),
        ("success blunt --armor reduce:19", 1),
        ("success blunt --armor reduce:20", 0),
        ("partial cutting-14 --armor half", 0),
        ("success blunt-20", 0),
        ("failure blunt --armor block --steps 2", 2),
        ("triumph --steps 0", 0),
    ],
)
def test_moves(ide4, words, steps):
    answer = ide4.do("add A --tier quick", f"hit A {words}")
    assert answer["characters"][0]["ladder"]["steps"] == steps
    assert (answer["hits"][0]["lost"], answer["hits"][0]["steps"][-1]["value"]) == (0, steps)


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("--rolls 71", [("ladder", 1), ("gap", 1)]),
        ("--rolls 1,1", [("ladder", 1), ("covered", 1), ("held", 0)]),
        ("--armor half", [("ladder", 1), ("ladder-armor", 0.5)]),
        ("--armor reduce:5", [("raw", 20), ("quick", 15), ("ladder", 1)]),
        ("--steps 2", [("gm-steps", 2)]),
    ],
)
def test_a_ladder_shows_damage_only_where_it_decides(ide4, words, told):
    ide4.do("add A --tier quick", "armor A --coverage 70 --strength 50")
    hit = ide4.do(f"hit A success blunt {words}")["hits"][0]
    assert ([(step["code"], step["value"]) for step in hit["steps"]], hit["raw"]) == (told, 20)


def test_half_halves_plain_steps_too(ide4):
    assert after(ide4, "add A --tier quick", "damage A 3 --armor half")["ladder"]["steps"] == 1.5


def test_parts_of_a_step_add_up(ide4):
    ide4.do("add A --tier weak")
    assert [after(ide4, "hit A partial")["state"] for _ in range(2)] == ["whole", "out"]


def test_no_wound_is_suggested_for_an_npc_who_is_out(ide4):
    ide4.do("add A --tier weak", "add B --tier quick")
    assert prompts(ide4.do("hit A triumph cutting")) == []
    assert prompts(ide4.do("hit B triumph cutting", "hit B success cutting")) == ["wound"]


def test_a_rung_gives_modifiers_but_no_recovery_or_loss(ide4):
    assert ide4.do("add A --tier quick", "damage A 2", "check A physical")["modifier"] == 2
    ide4.do("wait 52w", "bleed A heavy --per-round 5", "next round 9")
    assert ide4.sheet("A")["state"] == "severe"
    assert ide4.refused("set A --hp 5") == "on-a-ladder"
    assert ide4.refused("hit A success --armor reduce:5") == "no-strike"
    assert after(ide4, "die A mortal-wound", "revive A")["state"] == "out"


@pytest.mark.parametrize(("steps", "hp"), [(0, 99), (1, 59), (2, 39), (3, 0)])
def test_leaving_a_ladder(ide4, steps, hp):
    ide4.do("add A --tier quick --max-hp 99", f"hit A success --steps {steps}")
    assert after(ide4, "set A --tier full")["hp"] == hp


@pytest.mark.parametrize(
    ("hp", "rungs"),
    [
        (61, ["whole", "whole", "whole"]),
        (60, ["wounded", "wounded", "whole"]),
        (1, ["severe", "wounded", "whole"]),
        (0, ["out", "out", "out"]),
    ],
)
def test_joining_a_ladder(ide4, hp, rungs):
    ide4.do(f"add A --hp {hp}")
    tiers = ("quick", "ordinary", "weak")
    assert [after(ide4, f"set A --tier {tier}", preview=True)["state"] for tier in tiers] == rungs


def test_stages(ide4):
    ide4.do("add A --tier boss", "armor A --coverage 100 --strength 100")
    ide4.do("stage A last --at 20", "stage A cracked --at 60 --armor half", "stage A angry --at 80")
    assert after(ide4, "damage A 19")["stage"] is None
    answer = ide4.do("damage A 21")
    assert notes(answer) == ["stage-begins"] * 2
    holds(answer["characters"][0]["armor"], quick="half", coverage=100)
    assert after(ide4, "heal A 100")["stage"] == "cracked"
    assert notes(ide4.do("damage A 50")) == []
    answer = ide4.do("damage A 30", "hit A partial blunt")
    assert (answer["hits"][0]["armor"], answer["characters"][0]["stage"]) == ("half", "last")


def test_weaknesses(ide4):
    ide4.do("add A --tier boss", "armor A --quick block")
    ide4.do("weakness A cutting --multiplier 4/3", "weakness A blunt --ignores-armor")
    # 15 × 1/4 × 4/3 is exactly 5; rounding the 3.75 first would give 6.
    holds(ide4.do("hit A partial cutting")["hits"][0], raw=5, lost=0)
    holds(ide4.do("hit A success blunt --armor half")["hits"][0], lost=20, armor="none")
    assert ide4.do("hit A success unarmed")["hits"][0]["lost"] == 10


def test_a_social_defeat_at_any_hp(ide4):
    assert not after(ide4, "add A --tier boss", "defeat A «say his name»")["defeated"]
    holds(after(ide4, "defeat A say --met"), defeated=True, hp=100)


@pytest.mark.parametrize(
    "words", ["stage A x --at 5", "weakness A blunt --multiplier 2", "defeat A x"]
)
def test_only_a_boss_has_forms(ide4, words):
    ide4.do("add A")
    assert ide4.refused(words) == "not-a-boss"


def test_a_copy_is_unhurt_and_keeps_the_forms(ide4):
    ide4.do("add A --tier boss --max-hp 200", "armor A --quick half", "stage A rage --at 200")
    ide4.do("weapon Axe --strike cutting", "equip A Axe", "set A --recovery 9", "defeat A x")
    ide4.do("hit A success blunt --wound cut", "wear A --rolls 1", "defeat A x --met")
    copy = after(ide4, "add B --like A")
    holds(copy, hp=200, npc=True, tier="boss", weapon="Axe", wounds=[], defeated=False)
    holds(copy["armor"], quick="half", wear=None)
    assert (copy["recovery"]["per_day"], len(copy["stages"]), len(copy["defeats"])) == (1, 1, 1)
    assert after(ide4, "add C --like A --max-hp 300")["stage"] is None
