"""Tables that only spare reading the whole history. Each row follows from one entry as it stands.

mentions   the entries that tell of a character, undone ones too
standings  each change of a character's name, of what players may know of them, and their leaving
events     what happened to those in sight; `shown` says whether players may know it today
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from shram.engine.entries import JournalRow
from shram.engine.events import happenings
from shram.storage.schema import INDEXES
from shram.storage.store import Store, seal

Row = tuple[str | int | bytes | None, ...]
_BATCH = 500


def standing(column: str, character: str, *, then: bool = False) -> str:
    """SQL for a column of a character's latest standing, or of that before the event."""
    return (
        f"(SELECT s.{column} FROM standings s WHERE s.character = events.{character}"
        f"{' AND s.entry < events.entry' * then} ORDER BY s.entry DESC LIMIT 1)"
    )


ATTACKER_SEEN = (
    f"(attacker IS NOT NULL AND {standing('hidden', 'attacker')} IS 0"
    f" AND {standing('hidden', 'attacker', then=True)} IS 0)"
)
_SHOWN = (
    f"({standing('hidden', 'character')} IS 0 AND (seen_of = 'anyone' OR {ATTACKER_SEEN}"
    f" OR seen_of = 'party' AND {standing('npc', 'character')} IS 0))"
)
_REVIEW = f"UPDATE events SET shown = NOT shown WHERE shown != {_SHOWN}"


class _Rows(NamedTuple):
    mentions: list[Row]
    standings: list[Row]
    # Without `shown`.
    events: list[Row]
    # No table: those of the standings that may show or hide events.
    secrecy: set[Row]


def _rows(pages: Iterable[JournalRow]) -> _Rows:
    rows = _Rows([], [], [], set())
    for page in pages:
        number = page.written.number
        rows.mentions.extend((move.id, number) for move in (page.current or page.written).moves)
        if not (entry := page.in_force):
            continue
        for key, (old, new) in entry.changes.characters.items():
            was, now = old and (old.npc, old.hidden), new and (new.npc, new.hidden)
            if (last := new or old) and (was != now or (old and old.name != last.name)):
                rows.standings.append((key, number, last.name, last.npc, last.hidden, not new))
            if now and was != now:
                rows.secrecy.add((key, number, *now))
        for place, (key, attacker, happening) in enumerate(happenings(entry)):
            if (seen_of := happening.seen_of) != "nobody" or attacker:
                rows.events.append((number, place, key, attacker, seen_of, seal(happening)))
    return rows


def remove(store: Store, pages: Sequence[JournalRow]) -> set[Row]:
    """Call it before the entries change, and after, `add` with what it gives."""
    rows = _rows(pages)
    for table in ("mentions", "standings"):
        store.query_each(f"DELETE FROM {table} WHERE character = ? AND entry = ?", rows.mentions)
    store.query_each("DELETE FROM events WHERE entry = ?", {row[:1] for row in rows.events})
    return rows.secrecy


def add(store: Store, pages: Sequence[JournalRow], removed: Iterable[Row] = ()) -> None:
    rows = _insert(store, pages)
    entries = {row[:1] for row in rows.events}
    # Hiding someone takes back their past too, and revealing them gives it back.
    for key in {row[0] for row in rows.secrecy ^ set(removed)}:
        entries.update(store.query("SELECT entry FROM mentions WHERE character = ?", key))
        entries.update(store.query("SELECT entry FROM events WHERE attacker = ?", key))
    store.query_each(_REVIEW + " AND entry = ?", entries)


def rebuild(store: Store, pages: Iterator[JournalRow]) -> None:
    for table in INDEXES:
        store.query(f"DELETE FROM {table}")
    while batch := list(islice(pages, _BATCH)):
        _insert(store, batch)
    store.query(_REVIEW)


def agree(store: Store, pages: Iterator[JournalRow]) -> bool:
    """Whether the tables hold just what the whole history implies."""
    implied = _rows(pages)
    stored = (
        store.query("SELECT * FROM mentions").fetchall(),
        store.query("SELECT * FROM standings").fetchall(),
        [row[:-1] for row in store.query("SELECT * FROM events")],
    )
    same = all(set(one) == set(other) for one, other in zip(implied[:3], stored, strict=True))
    return same and not store.value(f"SELECT count(*) FROM events WHERE shown IS NOT {_SHOWN}")


def removals(store: Store) -> list[int]:
    """The entries in force that removed someone."""
    return [number for (number,) in store.query("SELECT DISTINCT entry FROM standings WHERE gone")]


def _insert(store: Store, pages: Iterable[JournalRow]) -> _Rows:
    rows = _rows(pages)
    store.query_each("INSERT OR IGNORE INTO mentions VALUES (?, ?)", rows.mentions)
    store.query_each("INSERT INTO standings VALUES (?, ?, ?, ?, ?, ?)", rows.standings)
    store.query_each("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, 0)", rows.events)
    return rows
