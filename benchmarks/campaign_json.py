"""Importing a campaign's JSON beside exporting it: python benchmarks/campaign_json.py [--limit]

The campaign is 20,000 entries of fights, with turns, undoing, corrections and removals. Each
command runs in a process of its own, timed after start-up; memory is that process's whole peak.
With --limit it is played on until its JSON is just under the largest that an import takes, which
needs some minutes. Linux only.
"""

import json
import subprocess
import sys
import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random

from shram import Campaign, Refusal
from shram.exchange.archive import MOST_BYTES

ENTRIES, ROUNDS, TIME_TARGET, MEMORY_TARGET, MOST_MEMORY = 20_000, 3, 10, 6, 1.5e9
PARTY = ("Борис", "Анна", "Глеб", "Вера")
OUTCOMES = ("failure", "partial", "success", "success", "triumph")
MEASURE = """
import json, re, sys, time
from shram import Campaign
import shram.service.archive_import, shram.exchange.exports
start = time.process_time()
with Campaign(sys.argv[1]) as campaign:
    campaign.execute({"verb": sys.argv[2], "args": json.loads(sys.argv[3])})
peak = re.search(r"VmHWM:\\s*([0-9]+)", open("/proc/self/status").read())[1]
print(time.process_time() - start, int(peak) * 1024)
"""


def fights(random):
    """Endless lines. A number stands for the entry that many entries ago, to be corrected."""
    yield from ("weapon Меч --strike рубка=cutting+2", "weapon Дубина --strike blunt")
    for name in PARTY:
        yield f"add {name} --max-hp 400"
        yield from (f"equip {name} Меч", f"armor {name} --coverage 55 --strength 40")
    for fight in count():
        foe = "Орк" + "".join(chr(ord("а") + int(digit)) for digit in str(fight))
        yield from (f"add {foe} --count 4 --max-hp 300", f"equip @{foe} Дубина", "next scene")
        yield f"initiative Борис 15 Анна 12 Глеб 9 Вера 7 @{foe} 10"
        for _ in range(30):
            pair = [random.choice(PARTY), f"{foe}{random.randint(1, 4)}"]
            random.shuffle(pair)
            yield f"hit {pair[0]} {random.choice(OUTCOMES)} --by {pair[1]}"
            yield random.choice(["next"] * 7 + ["undo", f"heal {pair[0]} 5"])
        yield from (6, "heal @party 400", f"remove @{foe}")


def play(path, lines, until):
    with Campaign(path) as campaign, campaign._session.file.store.transaction(write=True):
        last = campaign._session.file.journal.last_number
        while last() < until:
            line = next(lines)
            with suppress(Refusal):
                campaign.execute(f"undo {last() - line}" if isinstance(line, int) else line, seed=1)


def measure(path, verb, **args):
    command = [sys.executable, "-c", MEASURE, path, verb, json.dumps(args)]
    seconds, peak = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout.split()
    return float(seconds), int(peak)


def compare(folder, rounds):
    file, copy, runs = folder / "all.json", folder / "copy.shram", []
    for _ in range(rounds):
        copy.unlink(missing_ok=True)
        exported = measure(folder / "a.shram", "export", file=str(file), force=True)
        runs.append((exported[0], *measure(copy, "import", file=str(file))))
    return file.stat().st_size, *map(min, zip(*runs, strict=True))


def main():
    with tempfile.TemporaryDirectory() as name:
        folder, lines = Path(name), fights(Random(1))
        Campaign.create(folder / "a.shram", "ide4").close()
        play(folder / "a.shram", lines, ENTRIES)
        size, exported, imported, peak = compare(folder, ROUNDS)
        print(f"{ENTRIES:,} entries, {size / 1e6:.0f} MB (CPU time, best of {ROUNDS})")
        print(
            f"export {exported:.2f} s   import {imported:.2f} s   {imported / exported:.1f}×"
            f" (at most {TIME_TARGET}×)   memory {peak / 1e6:.0f} MB, {peak / size:.1f}× the file"
            f" (at most {MEMORY_TARGET}×)"
        )
        if "--limit" in sys.argv:
            play(folder / "a.shram", lines, entries := int(0.97 * ENTRIES * MOST_BYTES / size))
            size, exported, imported, peak = compare(folder, 1)
            print(
                f"{entries:,} entries, {size / MOST_BYTES:.0%} of the limit: import"
                f" {imported:.0f} s, {peak / 1e6:.0f} MB (at most {MOST_MEMORY / 1e6:.0f} MB)"
            )


if __name__ == "__main__":
    main()
