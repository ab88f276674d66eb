"""Exact odds beside icepool, in one process: python benchmarks/exact_odds.py

Each of our runs goes from a campaign's state to the whole result (damage, states, expected attacks
and the curve), making its tables anew from the real rules; nothing is kept between runs. icepool is
handed the damage ready made (in D it adds up the pool) and computes only the curve, in the fastest
form that we know.
The last column also reads the line, reads the file and builds the answer with its notes.
"""

import tempfile
from fractions import Fraction
from pathlib import Path
from statistics import geometric_mean
from time import process_time

from icepool import Die

from shram import Campaign
from shram.games.ide4.odds import Ide4Setup
from shram.games.recolonization.odds import TrackSetup
from shram.odds.attacks import odds_of
from shram.odds.duel import duel_of
from shram.service.session import Session

WEIGHTS = (5, 25, 30, 30, 10)
BLUNT, CUTTING = (5, 20, 30), (4, 15, 23)
SPELLS, SECONDS = 7, 0.1


def through_armor(damage):
    raw = Die([0, 0, *damage], times=WEIGHTS)
    return (raw * Die({0: 35, 1: 65})).simplify()


def pool_of_six():
    """Exact up to 8 successes, and no deeper than that needs."""
    die = Die({0: 7, 1: 3})
    for _ in range(7):
        die = Die([0, 1, 1 + die], times=[7, 2, 1])
    return 6 @ die


def curve(health, damage, attacks):
    left = Die([health])
    for _ in range(attacks):
        left = (left - damage).clip(0, None)
        yield left.probability(0)


def race(health, damage):
    """Stops as soon as the result is good to 1e-12."""
    wins = rounds = 0.0
    a_stood = b_stood = 1.0
    for a, b in zip(curve(health, damage, 1000), curve(health, damage, 1000), strict=True):
        rounds += a_stood * b_stood
        wins += a_stood * (b_stood - float(1 - b))
        a_stood, b_stood = float(1 - a), float(1 - b)
        if a_stood * b_stood < 1e-13:
            break
    return [wins, rounds]


def campaign(folder, name, game, *lines):
    path = Path(folder, f"{name}.shram")
    table = Campaign.create(path, game)
    for line in lines:
        table.execute(line)
    session = Session(path)
    state = session.file.state()
    session.close()
    return table, state


def armored(folder, name, hp, strike):
    return campaign(
        folder,
        name,
        "ide4",
        f"add A --max-hp {hp}",
        "armor A --coverage 70 --strength 50",
        f"profile A --outcomes {','.join(map(str, WEIGHTS))} --strike {strike}",
        "add B --like A",
    )


def ours(setup_of, state, attacks, exact):
    setup, (a, b) = setup_of(state), state.characters.values()
    if not attacks:
        duel = duel_of(setup.model, *setup.fighters([a, b]), exact=exact)
        return [duel.wins[0], duel.rounds]
    style = setup.model.style(setup.usual_attack(b), None)
    return odds_of(setup.model, style, a.sheet, attacks, exact=exact).down_within


def cases(folder):
    blunt, cutting = through_armor(BLUNT), through_armor(CUTTING)
    track = ("add A --stamina 3", "profile A --pool 6 --type lethal", "add B --like A")
    yield "A", Ide4Setup, armored(folder, "a", 100, "blunt"), 50, lambda: curve(100, blunt, 50)
    table = armored(folder, "cut", 100, "cutting")
    yield "A, cutting", Ide4Setup, table, 50, lambda: curve(100, cutting, 50)
    yield "B", Ide4Setup, armored(folder, "b", 1000, "blunt"), 500, lambda: curve(1000, blunt, 500)
    yield "C", Ide4Setup, armored(folder, "c", 100, "blunt"), None, lambda: race(100, blunt)
    table = campaign(folder, "d", "recolonization", *track)
    yield "D", TrackSetup, table, 10, lambda: curve(8, pool_of_six(), 10)


def best_times(*runs):
    """Processor time a run, in the best of several spells, taken in turn so that all fare alike."""
    best = [float("inf")] * len(runs)
    for _ in range(SPELLS):
        for n, run in enumerate(runs):
            started, count = process_time(), 0
            while (spent := process_time() - started) < SECONDS:
                run()
                count += 1
            best[n] = min(best[n], spent / count)
    return best


def compare(name, setup_of, made, attacks, theirs):
    table, state = made
    line = f"odds A --by B --attacks {attacks}" if attacks else "duel A B"
    expected, floats = list(theirs()), ours(setup_of, state, attacks, False)
    fractions = ours(setup_of, state, attacks, True)
    error = max(
        abs(float(e) - got) for e, got in zip(expected * 2, floats + fractions, strict=True)
    )
    assert error < 1e-12, error
    assert all(isinstance(each, Fraction) for each in fractions)
    assert not attacks or fractions == expected
    peer, fast, exact, whole = best_times(
        lambda: list(theirs()),
        lambda: ours(setup_of, state, attacks, False),
        lambda: ours(setup_of, state, attacks, True),
        lambda: table.execute(line),
    )
    table.close()
    times = "".join(f"{1000 * t:9.2f} ms {peer / t:5.0f}x" for t in (fast, exact, whole))
    print(f"{name:11}{1000 * peer:8.1f} ms{times}{error:9.0e}")
    return peer / fast, peer / exact, peer / whole


if __name__ == "__main__":
    print(f"{'':11}{'icepool':>11}{'floats':>19}{'fractions':>19}{'whole command':>19}{'error':>9}")
    with tempfile.TemporaryDirectory() as folder:
        ratios = [compare(*case) for case in cases(folder)]
    means = (geometric_mean(column) for column in zip(*ratios, strict=True))
    print(f"{'geometric mean':22}" + "".join(f"{mean:18.0f}x" for mean in means))
