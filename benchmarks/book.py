"""The book of a long campaign against its JSON export: python benchmarks/book.py

Every entry but the turns is a blow or a cure in the players' sight. One in a hundred is a wound.
"""

import tempfile
from contextlib import closing
from pathlib import Path
from time import process_time

from players_log import fill

from shram.exchange.exports import export
from shram.service.session import Session

ENTRIES, ROUNDS, TARGET = 20_000, 3, 3
OPENING = ["add Bo", "add Orc --npc"]
BLOW = {"outcome": "partial", "strike": "blunt"}
EXCHANGE = [
    ("hit", {"who": "Ann", "by": "Orc", **BLOW}),
    ("hit", {"who": "Orc", "by": "Bo", **BLOW}),
    ("heal", {"who": "Ann,Orc", "amount": 50}),
    ("next", {"step": "round"}),
]
SCENE = [
    *EXCHANGE * 24,
    ("wound", {"who": "Ann", "name": "cut"}),
    ("wound", {"who": "Ann", "name": "cut", "close": True}),
    ("write", {"text": "The road goes on.", "public": True}),
    ("next", {"step": "scene"}),
]
FILES = {"JSON": (".json", False), "GM's book": (".html", False), "players' book": (".html", True)}


def cost(journal, suffix, players):
    start = process_time()
    with journal.store.transaction():
        export(journal, suffix, "ru", players=players)
    return process_time() - start


def main():
    with tempfile.TemporaryDirectory() as folder, closing(Session(Path(folder, "c"))) as session:
        fill(session, ENTRIES, OPENING, SCENE, [])
        journal = session.file.journal
        rounds = [[cost(journal, *each) for each in FILES.values()] for _ in range(ROUNDS)]
    best = [min(each) for each in zip(*rounds, strict=True)]
    for name, spent in zip(FILES, best, strict=True):
        print(f"{name:14} {spent:.2f} s, {spent / best[0]:.1f}×")
    print(f"{ENTRIES:,} entries; a book may take {TARGET}× (CPU, best of {ROUNDS})")


if __name__ == "__main__":
    main()
