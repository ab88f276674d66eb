"""A story and a search in a long campaign and a short one: python benchmarks/story.py

One hero is hit and healed all the way through, and what is looked for lies at the very start.
"""

import tempfile
from contextlib import ExitStack, closing
from pathlib import Path
from time import process_time

from players_log import fill

from shram.commands.settings import Settings
from shram.service.session import Session

SHORT, LONG, ROUNDS, TARGET_SECONDS = 1000, 100_000, 10, 0.5
OPENING = [
    "add Bo",
    "add Orc --npc",
    'write "The ferryman lied"',
    "hit Bo success cutting --by Orc --wound cut",
    "hit Ann success cutting --by Orc --wound cut",
    "wound Ann cut --close --scar seam",
]
FIGHT = [
    ("hit", {"who": "Ann", "outcome": "partial", "strike": "blunt", "by": "Orc"}),
    ("heal", {"who": "Ann", "amount": 50}),
]
LINES = ["story Ann", "story Bo", "log --search ferryman", "log --search hit"]


def cost(session, line):
    start = process_time()
    session.execute(line, Settings("en"))
    return process_time() - start


def main():
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        sessions = []
        for size in (SHORT, LONG):
            sessions.append(stack.enter_context(closing(Session(Path(folder, str(size))))))
            fill(sessions[-1], size, OPENING, FIGHT, [])
        for line in LINES:
            short, long = (min(cost(each, line) for _ in range(ROUNDS)) for each in sessions)
            print(
                f"{line:24} {LONG:,} entries {long * 1000:.1f} ms, {SHORT:,} {short * 1000:.1f} ms:"
                f" {long / short:.1f}× (at most 3× or {TARGET_SECONDS} s; CPU, best of {ROUNDS})"
            )


if __name__ == "__main__":
    main()
