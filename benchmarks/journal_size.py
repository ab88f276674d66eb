"""How much of the file an entry takes: python benchmarks/journal_size.py [ENTRIES]

Six armoured heroes fight five orcs, fight after fight, and half the entries are `next`. The figure
is the whole file's size, indexes included. It exits with 1 if a target is missed.
"""

import sys
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from shram import Campaign, Refusal

ENTRIES, MOST_PER_ENTRY = 5000, 500
WOUNDS, HITS, MOST_PER_HIT = 200, 50, 4000
HEROES = ("Борис", "Анна", "Глеб", "Вера", "Святослав", "Ярослава")
OUTCOMES = ("failure", "partial", "success", "success", "triumph")
INJURIES = ("порез", "ушиб", "перелом", "ожог", "укус", "колотая", "вывих", "рваная")
PARTS = ("голова", "грудь", "живот", "рука", "нога", "спина", "плечо")


def wound(random):
    return f"--wound {random.choice(INJURIES)} --part {random.choice(PARTS)}"


def fights(random):
    """Endless command lines."""
    yield from ("weapon Меч --strike рубка=cutting+2", "weapon Дубина --strike blunt")
    for name in HEROES:
        yield from (f"add {name} --max-hp 200", f"equip {name} Меч")
        yield f"armor {name} --coverage {random.randint(40, 80)} --strength 60 --piece кольчуга"
        yield f"armor {name} --coverage 10 --strength 80 --piece шлем"
    for fight in count():
        orc = "Орк" + "".join(chr(ord("а") + int(digit)) for digit in str(fight))
        yield from (f"add {orc} --count 5 --max-hp 150", f"equip @{orc} Дубина", "next scene")
        order = " ".join(f"{name} {random.randint(1, 20)}" for name in (*HEROES, f"@{orc}"))
        yield f"initiative {order}"
        for _ in range(40):
            pair = [random.choice(HEROES), f"{orc}{random.randint(1, 5)}"]
            target, attacker = random.sample(pair, 2)
            hit = f"hit {target} {random.choice(OUTCOMES)} --by {attacker}"
            yield f"{hit} {wound(random)}" if random.random() < 0.1 else hit
            yield "next"
        yield from (f"remove @{orc}", "heal @party 200", "repair @party", "wait 30d --force")


def play(path, lines, entries):
    """Gives the file's size once it has that many entries. The dice are seeded."""
    with Campaign(path) as campaign:
        file = campaign._session.file
        file.backs_up = False
        with file.store.transaction(write=True):
            while file.journal.last_number() < entries:
                with suppress(Refusal):
                    campaign.execute(next(lines), seed=1)
    return path.stat().st_size


def bytes_per_entry(path, entries):
    Campaign.create(path, "ide4").close()
    return play(path, fights(Random(1)), entries) / entries


def bytes_per_hit_on_many_wounds(path):
    Campaign.create(path, "ide4").close()
    random = Random(1)
    wounding = [f"hit Борис partial blunt {wound(random)}" for _ in range(WOUNDS)]
    lines = iter(["add Борис --max-hp 90000", *wounding, *["hit Борис partial blunt"] * HITS])
    before = play(path, lines, 1 + WOUNDS)
    return (play(path, lines, 1 + WOUNDS + HITS) - before) / HITS


def main():
    entries = int(sys.argv[1]) if sys.argv[1:] else ENTRIES
    with TemporaryDirectory() as folder:
        entry = bytes_per_entry(Path(folder, "fights.shram"), entries)
        hit = bytes_per_hit_on_many_wounds(Path(folder, "wounds.shram"))
    print(f"{entries:,} entries: {entry:.0f} bytes each (at most {MOST_PER_ENTRY})")
    print(f"A hit on a sheet with {WOUNDS} wounds: {hit:.0f} bytes (at most {MOST_PER_HIT})")
    sys.exit(entry > MOST_PER_ENTRY or hit > MOST_PER_HIT)


if __name__ == "__main__":
    main()
