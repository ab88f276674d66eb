"""Four against four beside a plain loop over the d20 library: python benchmarks/simulated_fights.py

Ours is the whole command, from the line to the answer. The loop rolls the outcome and the armour
with d20, and picks its targets with `random`.
"""

import random
import subprocess
import sys
import tempfile
from pathlib import Path
from time import process_time

import d20
import psutil

from shram import Campaign

OUR_FIGHTS, THEIR_FIGHTS, REPEATS = 200_000, 300, 5


def damage():
    face = d20.roll("1d100").total
    raw = 0 if face <= 30 else 5 if face <= 60 else 20 if face <= 90 else 30
    held = raw and d20.roll("1d100").total <= 70 and d20.roll("1d100").total <= 50
    return 0 if held else raw


def first_side_wins():
    health = [[100] * 4, [100] * 4]
    while True:
        for member in range(4):
            for side in (0, 1):
                if health[side][member] > 0:
                    foes = health[1 - side]
                    foes[random.choice([n for n in range(4) if foes[n] > 0])] -= damage()
                    if max(foes) <= 0:
                        return side == 0


def peak_megabytes(path):
    """Of a whole `shram` process that plays a million fights."""
    line = ["-c", str(path), "simulate", "@A", "@B", "--fights", "1000000"]
    child = psutil.Popen([sys.executable, "-m", "shram", *line], stdout=subprocess.DEVNULL)
    peak = 0
    while True:
        try:
            peak = max(peak, child.memory_info().rss)
            assert child.wait(0.005) == 0
            return peak / 1e6
        except psutil.TimeoutExpired:
            continue


def seconds(run):
    started = process_time()
    result = run()
    return process_time() - started, result


def main(path):
    with Campaign.create(path, "ide4") as table:
        table.execute("add A --count 4")
        table.execute("add B --count 4")
        table.execute("armor @all --coverage 70 --strength 50")
        table.execute("profile @all --outcomes 5,25,30,30,10 --strike blunt")
        line = f"simulate @A @B --fights {OUR_FIGHTS}"
        theirs, ours = [], []
        for _ in range(REPEATS):
            theirs.append(seconds(lambda: sum(first_side_wins() for _ in range(THEIR_FIGHTS))))
            ours.append(seconds(lambda: table.execute(line)["sides"][0]["chance"]))
    peer, fast = min(theirs)[0] / THEIR_FIGHTS, min(ours)[0] / OUR_FIGHTS
    their_wins = sum(wins for _, wins in theirs) / (THEIR_FIGHTS * REPEATS)
    our_wins = sum(share for _, share in ours) / REPEATS
    print(f"d20 loop  {1e6 * peer:8.1f} µs a fight, the first side wins {their_wins:.3f}")
    print(f"simulate  {1e6 * fast:8.1f} µs a fight, the first side wins {our_wins:.3f}")
    print(f"ratio     {peer / fast:8.0f}x")
    print(f"a million fights: {peak_megabytes(path):.0f} MB at the peak")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder, "fight.shram"))
