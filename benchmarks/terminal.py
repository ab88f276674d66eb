"""The terminal's speed and memory: whole processes, as ratios within one run.

    python benchmarks/terminal.py [--entries 100000] [--runs 21]

Run it with the Python that Shram is installed in. It needs `os.wait4`, so not Windows.
"""

import argparse
import compileall
import os
import platform
import shutil
import subprocess
import sys
import time
from contextlib import closing
from importlib.util import find_spec
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

SHRAM = Path(sys.executable).with_name("shram")
HIT = "hit Boris success piercing"
PARTY = ("add Boris", "add Anna", "armor @party --coverage 70 --strength 50", "add Orc --count 6")
FIGHT = (HIT, "heal Boris 25", "hit Orc1 partial cutting", "heal Orc1 4", "next round")


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    memory: float


def build(path: Path, game: str, lines: list[str]) -> Path:
    """In a process of its own: a child's peak memory is never below its parent's."""
    subprocess.run([SHRAM, "-c", path, "new", "--game", game], check=True, capture_output=True)
    script = "\n".join(lines)
    subprocess.run([sys.executable, __file__, "--fill", path], input=script, text=True, check=True)
    return path


def fill(path: Path) -> None:
    """Real commands, in one transaction so that 100,000 of them do not wait for the disk."""
    from shram.commands.settings import Settings
    from shram.service.session import Session

    with closing(Session(path)) as session, session.file.store.transaction(write=True):
        for line in sys.stdin:
            session.execute(line, Settings(seed=1))


def shram(path: Path, line: str) -> list[str | Path]:
    return [SHRAM, "-c", path, *line.split()]


def cost(command: list[str | Path]) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if process.returncode:
        raise SystemExit(f"failed: {command}")
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss)


def compare(title, target, base, other, runs, *, reset=lambda: None, memory=False) -> bool:
    """Runs the two in turn, so that a busy machine slows both alike."""
    pairs = []
    for _ in range(runs):
        reset()
        pairs.append((cost(base), cost(other)))
    ratio = Cost(*(median(b[n] / a[n] for a, b in pairs) for n in range(3)))
    first, second = (1000 * median(each.seconds for each in side) for side in zip(*pairs))  # noqa: B905
    met = ratio.seconds <= target and (not memory or ratio.memory <= target)
    print(
        f"{title:46} {second:4.0f} / {first:4.0f} ms = {ratio.seconds:5.2f}x"
        f"  CPU {ratio.cpu_seconds:5.2f}x"
        + (f"  memory {ratio.memory:.2f}x" if memory else "")
        + f"  target {target}x: {'met' if met else 'MISSED'}",
        flush=True,
    )
    return met


def long_rest(folder: Path, game: str, lines: list[str], runs: int, *effects: str) -> bool:
    who, target = ("under effects", 3) if effects else ("hurt", 2)
    hurt = build(folder / f"{game} {who}.shram", game, [*lines, *effects])
    day, years = folder / "day.shram", folder / "years.shram"

    def reset() -> None:
        shutil.copy(hurt, day)
        shutil.copy(hurt, years)

    title = f"wait 520w / 1d, 200 {who}, {game}"
    rests = shram(day, "wait 1d"), shram(years, "wait 520w")
    return compare(title, target, *rests, runs, reset=reset)


def long_rests(folder: Path, runs: int) -> list[bool]:
    """Nobody dies of these effects, so they act for all ten years."""
    orcs = ["add Orc --count 200", "damage @all 70"]
    guards = ["add Guard --stamina 3 --count 200", "hit @all 3 aggravated", "hit @all 3 lethal"]
    given = ("effect fever --stages 3 --every 2d", "effect fever --stage 2 --modifier all=1")
    given += ("afflict @all fever", "condition @all curse", "condition @all balm")
    in_hp = ("effect curse --damage 2 --each 1d", "effect balm --heal 3 --each 6h")
    in_boxes = (
        "effect curse --damage 1 --type bashing --each 1d",
        "effect balm --heal 1 --each 6h",
    )
    return [
        long_rest(folder, "ide4", orcs, runs),
        long_rest(folder, "recolonization", guards, runs),
        long_rest(folder, "ide4", orcs, runs, *in_hp, *given),
        long_rest(folder, "recolonization", guards, runs, *in_boxes, *given),
    ]


def measure(folder: Path, entries: int, runs: int) -> list[bool]:
    short, long = (
        build(folder / f"{n}.shram", "ide4", [*PARTY, *islice(cycle(FIGHT), n - len(PARTY))])
        for n in (100, entries)
    )
    bare: list[str | Path] = [sys.executable, "-c", "pass"]
    met = [compare("hit / python -c pass", 10, bare, shram(short, HIT), runs)]
    for line in (HIT, "show", "undo"):
        title = f"{line.split()[0]}, {entries:,} entries / 100"
        met.append(compare(title, 1.3, shram(short, line), shram(long, line), runs, memory=True))
    kept = [f"template Orc1 --as Foe{n}" for n in range(2000)]
    kept += [f"encounter Fight{n} --with Foe{n}=3 --with Foe{n + 200}" for n in range(200)]
    stocked = build(folder / "stocked.shram", "ide4", [*PARTY, *kept])
    title = "hit, 2,000 templates and 200 fights / none"
    met.append(compare(title, 1.2, shram(short, HIT), shram(stocked, HIT), runs, memory=True))
    return met + long_rests(folder, runs)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--entries", type=int, default=100_000)
    parser.add_argument("--runs", type=int, default=21)
    parser.add_argument("--fill", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.fill:
        fill(options.fill)
        return 0
    # An install compiles the package; a checkout under PYTHONDONTWRITEBYTECODE never would.
    compileall.compile_dir(Path(find_spec("shram").origin).parent, quiet=1)
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    with TemporaryDirectory() as folder:
        return int(not all(measure(Path(folder), options.entries, options.runs)))


if __name__ == "__main__":
    sys.exit(main())
