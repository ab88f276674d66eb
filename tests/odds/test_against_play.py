"""The odds beside what the real commands do."""

from collections import Counter
from fractions import Fraction
from functools import cache
from random import Random
from statistics import mean, stdev

import pytest
from effort import LONG
from odds.playing import Referee, close_enough

FIGHTS = 3000 if LONG else 250
approx = pytest.approx

HOUSE_RULES = (
    'bands.partial "1/2"',
    'bands.failure "1/5"',
    "mechanisms.cutting.base 10",
    'effects.half.share "2/3"',
    "effects.half.less 5",
    "health.floor_at_zero true",
    "health.absolute_limits true",
    'steps.partial "1/3"',
    'steps.triumph "3/2"',
    "bleeding.heavy.per_round 5",
    "armor.cap 2",
    "unarmed.quality 5",
)


def someone(name, random):
    """Commands that make a character with a little of everything."""
    tier = random.choice(["full", "full", "boss", "boss", "quick", "ordinary", "weak"])
    yield f"add {name} --tier {tier} --max-hp {random.choice([30, 40, 45])}"
    if random.random() < 0.6:
        yield f"armor {name} --coverage {random.randint(0, 4)} --strength {random.randint(0, 3)}"
    if random.random() < 0.3:
        yield f"armor {name} --quick {random.choice(['half', 'reduce:5'])}"
    if tier == "boss":
        effects = ["half", "none", "reduce:10", "reduce:5", "block"]
        for at in random.sample([25, 20, 12, 5], random.randint(1, 2)):
            yield f"stage {name} at{at} --at {at} --armor {random.choice(effects)}"
        if random.random() < 0.5:
            yield f"weakness {name} blunt {random.choice(['--multiplier 2', '--ignores-armor'])}"
        if random.random() < 0.3:
            yield from (f"damage {name} 15", f"heal {name} 10")
    if random.random() < 0.4:
        degrees = ["heavy", "light --per-round 5", "lethal --rounds 3", "lethal --per-round 10"]
        yield f"bleed {name} {random.choice(degrees)}"

    def weights():
        return ",".join(str(random.randint(n == 3, 3)) for n in range(5))

    yield f"profile {name} --outcomes {weights()}"
    for state in random.sample(["normal", "wounded", "severe", "critical"], random.randint(0, 2)):
        yield f"profile {name} --outcomes {weights()} --state {state}"
    yield random.choice(
        [f"equip {name} Sword", f"profile {name} --strike blunt", f"profile {name}"]
    )


@pytest.fixture(params=range(200 if LONG else 10))
def pair(request, ide4):
    random = Random(request.param)
    # A small die, so that every pair of faces can be tried.
    rules = ["armor.die 3", *random.sample(HOUSE_RULES, random.choice([0, 2, 4]))]
    ide4.do(*(f"rule {each}" for each in rules), "weapon Sword --strike cutting+2 --quality 3")
    ide4.do(*someone("A", random), *someone("B", random))
    return Referee(ide4)


def check_odds(ide4, referee, attacks):
    attacker, target = referee.character("A"), referee.character("B")
    answer = ide4.do("odds B --by A --attacks 6 --exact")
    damage, states = Counter(), Counter()
    for (then, lost), chance in attacks(attacker, target).items():
        damage[lost] += chance
        states[referee.view(then)["state"]] += chance
    assert {each["state"]: Fraction(each["chance"]) for each in answer["states"]} == states
    if answer["unit"] == "hp":
        assert {each["value"]: Fraction(each["chance"]) for each in answer["damage"]} == damage
    standing, curve = {target: Fraction(1)}, []
    for _ in range(6):
        later = Counter()
        for now, before in standing.items():
            for (then, _), chance in attacks(attacker, now).items():
                later[referee.round_ends(then)] += before * chance
        standing = {each: chance for each, chance in later.items() if referee.left(each)}
        curve.append(1 - sum(standing.values()))
    assert [Fraction(each) for each in answer["down_within"]] == curve
    floats = ide4.do("odds B --by A --attacks 3000")
    assert floats["down_within"][:6] == approx(curve, abs=1e-14)
    if floats["down_within"][-1] < 1 - 1e-9:
        assert floats["expected_attacks"] is answer["expected_attacks"] is None
    else:
        expected = 1 + sum(1 - each for each in floats["down_within"])
        assert floats["expected_attacks"] == approx(expected, rel=1e-9)
        assert float(Fraction(answer["expected_attacks"])) == approx(expected, rel=1e-9)


def played_out(referee, attacks):
    """Follows every way that the duel can go, round by round, until nothing is left or moves."""
    going = {(referee.character("A"), referee.character("B")): 1.0}
    wins, rounds, left, ends = Counter(), 0, cache(referee.left), cache(referee.round_ends)

    @cache
    def blows(attacker, target):
        found = Counter()
        for (then, _), chance in attacks(attacker, target).items():
            found[then] += float(chance)
        return found.items()

    def sort_out(pairs):
        kept = Counter()
        for a, b, chance in pairs:
            if left(a) and left(b):
                kept[a, b] += chance
            else:
                wins["A" if left(a) else "B" if left(b) else None] += chance
        return {pair: chance for pair, chance in kept.items() if chance > 1e-14}

    for _ in range(1500):
        rounds += sum(going.values())
        going = sort_out((a, t, p * q) for (a, b), p in going.items() for t, q in blows(a, b))
        going = sort_out((t, b, p * q) for (a, b), p in going.items() for t, q in blows(b, a))
        going = sort_out((ends(a), ends(b), p) for (a, b), p in going.items())
    return wins, None if going else rounds


def test_every_way_that_it_can_go(ide4, pair):
    attacks = cache(pair.every_attack)
    check_odds(ide4, pair, attacks)
    wins, rounds = played_out(pair, attacks)
    draw = max(0, 1 - wins["A"] - wins["B"])
    for answer in (ide4.do("duel A B"), ide4.do("duel A B --exact")):
        got = [float(Fraction(each)) for each in (*answer["wins"].values(), answer["draw"])]
        assert got == approx([wins["A"], wins["B"], draw], abs=1e-9)
        length = answer["rounds"] and float(Fraction(answer["rounds"]))
        assert length == (rounds and approx(rounds, rel=1e-8))
    simulated = ide4.do("simulate A B --fights 5000", seed=1)
    shares = [each["chance"] for each in (*simulated["sides"], simulated["draw"])]
    for share, chance in zip(shares, got, strict=True):
        assert close_enough(share * 5000, 5000, chance)
    if rounds:
        margin = simulated["rounds"]["high"] - simulated["rounds"]["mean"]
        assert simulated["rounds"]["mean"] == approx(rounds, abs=2 * margin + 0.002)


TRACK_RULES = [
    (),
    ("dice.success 7", "dice.again 9", "penalties.from_the_end [-5,-3,-1,-1]"),
    ("dice.sides 6", "checks.action.takes_penalty false"),
]


def survivors(table, rules):
    if "dice.sides 6" in rules:
        table.do("rule dice.success 5", "rule dice.chance_success 6")
    for each in rules:
        table.do(f"rule {each}")
    table.do("add A --stamina 2", "add B --stamina 1 --size child", "hit A 2 bashing")
    table.do("profile A --pool 3 --type lethal", "profile B --pool 4 --type bashing")


def agree(results, wins, rounds):
    for side in (0, 1):
        assert close_enough(sum(won == side for won, _, _ in results), len(results), wins[side])
    lengths = [length for _, length, _ in results]
    assert mean(lengths) == approx(rounds, abs=4 * stdev(lengths) / len(lengths) ** 0.5)


@pytest.mark.parametrize("rules", TRACK_RULES)
def test_pools_rolled_for_real(recolonization, rules):
    survivors(recolonization, rules)
    referee, random = Referee(recolonization), Random(1)
    duel = recolonization.do("duel A B")
    agree(referee.fights(FIGHTS, ["A", "B"], "AB"), list(duel["wins"].values()), duel["rounds"])
    exact = recolonization.do("duel A B --exact")
    assert float(Fraction(exact["wins"]["A"])) == approx(duel["wins"]["A"], abs=1e-12)
    simulated = recolonization.do("simulate A B --fights 100000", seed=1)["sides"][0]
    assert close_enough(simulated["chance"] * 100000, 100000, duel["wins"]["A"])

    recolonization.do("hit B 4 lethal", "hit A 3 lethal")
    referee, odds = Referee(recolonization), recolonization.do("odds A --by B")
    a, b = referee.character("A"), referee.character("B")
    hit = [referee.attack(b, a, random) for _ in range(3 * FIGHTS)]
    states = Counter(referee.view(each)["state"] for each in hit)
    assert states.keys() <= {each["state"] for each in odds["states"]}
    for each in odds["states"]:
        assert close_enough(states[each["state"]], len(hit), each["chance"])
    twice = [referee.attack(b, each, random) if referee.left(each) else each for each in hit]
    assert close_enough(sum(not referee.left(e) for e in twice), len(hit), odds["down_within"][1])


@pytest.mark.parametrize("kind", ["bashing", "lethal", "aggravated"])
@pytest.mark.parametrize("track", [".", "/", "*X/", "XX//", "*XXX", "***"])
def test_each_number_of_points_gives_the_state_that_a_hit_does(recolonization, kind, track):
    recolonization.do("add A --stamina 0 --size 4", f"set A --track {track}")
    answer, states = recolonization.do(f"odds A --pool 2 --type {kind} --exact"), Counter()
    for each in answer["damage"]:
        line = f"hit A {each['value']} {kind}" if each["value"] else "show A"
        state = recolonization.do(line, preview=True)["characters"][0]["state"]
        assert (state == "dead") == ("or_more" in each)
        states[state] += Fraction(each["chance"])
    assert {each["state"]: Fraction(each["chance"]) for each in answer["states"]} == states
    assert sum(states.values()) == 1


def check_group(table, sides, order, weakest, passed=0):
    line = f"simulate {','.join(sides[0])} {','.join(sides[1])} --fights 50000"
    answer = table.do(line + " --target weakest" * weakest, seed=1)
    results = Referee(table).fights(FIGHTS, sides, order, weakest=weakest, passed=passed)
    agree(results, [side["chance"] for side in answer["sides"]], answer["rounds"]["mean"])
    for each in answer["down"]:
        assert close_enough(sum(each["name"] in r[2] for r in results), FIGHTS, each["chance"])
    for side, names in zip(answer["sides"], sides, strict=True):
        times = sum(bool(down & set(names)) for _, _, down in results)
        assert close_enough(times, FIGHTS, side["any_down"]["chance"])


@pytest.mark.parametrize("weakest", [False, True])
@pytest.mark.parametrize("rules", [(), HOUSE_RULES[:5] + HOUSE_RULES[7:10]])
@pytest.mark.slow
def test_a_mixed_fight_in_ide4(ide4, rules, weakest):
    ide4.do(
        *(f"rule {each}" for each in rules),
        "add A --max-hp 60",
        "add B --max-hp 50 --hp 35",
        "add C --tier quick",
        "add X --tier boss --max-hp 60",
        "add Y --tier ordinary",
        "add Z --tier weak",
        "weapon Sword --strike cutting+2 --strike piercing --quality 3",
        "equip A,B Sword",
        "armor A,X,Y --coverage 70 --strength 50",
        "armor C --quick half",
        "stage X Rage --at 30 --armor reduce:5",
        "weakness X piercing --multiplier 1.5",
        "bleed A heavy --per-round 3",
        "bleed C lethal --rounds 4",
        "profile @all --outcomes 5,25,30,30,10",
        "profile B --strike piercing",
        "profile X,Z --strike blunt",
        "profile A,Y --outcomes 1,1,1,0,0 --state wounded",
    )
    check_group(ide4, ["ABC", "XYZ"], "AXBYCZ", weakest)


@pytest.mark.parametrize(("rules", "weakest"), [(TRACK_RULES[0], False), (TRACK_RULES[1], True)])
def test_a_fight_on_tracks_from_the_current_turn(recolonization, rules, weakest):
    survivors(recolonization, rules)
    recolonization.do("add C --like A", "add D --like B", "add E --like B", "faint E pain")
    recolonization.do("initiative B 20 D 15 C 10", "next turn")
    check_group(recolonization, ["AC", "BDE"], "BDCAE", weakest, passed=1)
