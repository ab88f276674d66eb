"""Values worked out elsewhere: with icepool, with a big-integer chain, or by hand."""

from fractions import Fraction

import pytest
from icepool import Die

WEIGHTS = "5,25,30,30,10"
approx = pytest.approx


def armored(table, *adds):
    table.do(*(f"add {each}" for each in adds), "armor @all --coverage 70 --strength 50")
    table.do(f"profile @all --outcomes {WEIGHTS} --strike blunt")


def test_a_hundred_hit_points(ide4):
    armored(ide4, "Boris")
    answer = ide4.do(f"odds Boris blunt --outcomes {WEIGHTS} --attacks 50")
    curve = answer["down_within"]
    assert len(curve) == 50
    assert curve[:3] == [0, 0, 0]
    assert [curve[9], curve[19]] == approx([0.172512059677, 0.810399639892], abs=1e-12)
    assert answer["damage"] == [
        {"value": value, "chance": chance}
        for value, chance in ((0, 0.545), (5, 0.195), (20, 0.195), (30, 0.065))
    ]
    assert answer["states"] == [
        {"state": "normal", "chance": 0.74},
        {"state": "grazed", "chance": 0.26},
    ]
    assert (answer["unit"], answer["mean_damage"], answer["drop"]) == ("hp", 6.825, 0)
    exact = ide4.do(f"odds Boris blunt --outcomes {WEIGHTS} --attacks 5 --exact")
    assert exact["down_within"][4] == "914837391/160000000000"
    assert float(Fraction(exact["expected_attacks"])) == approx(answer["expected_attacks"])
    long = ide4.do("odds Boris --by Boris --attacks 400")["down_within"]
    assert answer["expected_attacks"] == approx(1 + sum(1 - each for each in long), abs=1e-10)


def test_a_thousand_hit_points(ide4):
    armored(ide4, "Golem --max-hp 1000")
    curve = ide4.do("odds Golem --by Golem --attacks 500")["down_within"]
    assert curve[149] == approx(0.581049141538, abs=1e-12)
    assert curve == sorted(curve)
    assert curve[-1] <= 1


def test_damage_with_no_common_factor(ide4):
    armored(ide4, "Boris")
    damage = Die([0, 0, 4, 15, 23], times=[5, 25, 30, 30, 10]) * Die({0: 35, 1: 65})
    curve = ide4.do("odds Boris cutting --by Boris --attacks 12 --exact")["down_within"]
    assert Fraction(curve[-1]) == (12 @ damage).probability(">=", 100)


@pytest.mark.parametrize("exact", ["", "--exact"])
def test_a_duel_of_equals(ide4, exact):
    armored(ide4, "Boris", "Anna")
    answer = ide4.do(f"duel Boris Anna {exact}")
    wins = {name: float(Fraction(chance)) for name, chance in answer["wins"].items()}
    assert wins == approx({"Boris": 0.526384604161, "Anna": 0.473615395839}, abs=1e-12)
    assert float(Fraction(answer["rounds"])) == approx(12.665910270429, abs=1e-12)
    assert Fraction(answer["draw"]) == 0


def test_a_pool_against_eight_boxes(recolonization):
    recolonization.do("add Boris --stamina 3")
    answer = recolonization.do("odds Boris --pool 6 --type lethal --attacks 10")
    known = [0.000568542193, 0.246180487476, 0.795859888463]
    assert answer["down_within"][:5:2] == approx(known, abs=1e-12)
    assert answer["damage"][0] == {"value": 0, "chance": approx(0.7**6)}
    assert (answer["damage"][-1]["value"], answer["damage"][-1]["or_more"]) == (16, True)
    assert [each["state"] for each in answer["states"]] == ["healthy", "hurt", "dying", "dead"]
    assert answer["mean_damage"] == approx(2)


def test_a_chance_die(recolonization):
    recolonization.do("add Boris --stamina 0 --size 2")
    answer = recolonization.do("odds Boris --pool 0 --type aggravated --exact")
    assert [each["chance"] for each in answer["damage"]] == ["9/10", "9/100", "1/100"]


def test_a_pool_that_never_rolls_again_has_no_tail(recolonization):
    recolonization.do("rule dice.again 11", "add Boris --stamina 3")
    damage = recolonization.do("odds Boris --pool 2 --type lethal --exact")["damage"]
    chances = ["49/100", "21/50", "9/100"]
    assert damage == [{"value": n, "chance": chance} for n, chance in enumerate(chances)]


def test_four_against_four(ide4):
    armored(ide4, "Elf --count 4", "Orc --count 4")
    first = ide4.do("simulate @Elf @Orc --fights 200000", seed=1)["sides"][0]
    assert first["chance"] == approx(0.514, abs=0.004)
    assert first["high"] - first["low"] == approx(2 * 1.96 * 0.5 / 200000**0.5, rel=0.01)
