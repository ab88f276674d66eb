"""Tables that only spare reading the whole history. Each row follows from one entry as it stands.

mentions         the entries that tell of a character, undone ones too
standings        each change of a character's name, of what players may know of them, or removal
events           what happened to those in sight; `shown` says whether players may know it today
made_conditions  the conditions that `condition --new` added to the rules
facts            what an entry says of a character's story, and their health after it in percent
rescues          who stabilised whom
chapters         the entries that begin a day or an evening, or name a scene
words            what a search finds an entry by, undone ones too

To add an index, create its table in `schema`, list it in INDEXES, and yield its rows in `_rows_of`.
"""

from collections.abc import Iterable, Iterator

from shram.core.records import encode
from shram.engine.entries import JournalRow
from shram.engine.events import NOBODY, Happening, happenings, rescues
from shram.engine.game import Game
from shram.engine.story import chapters_of, facts_of, health_after, words_of
from shram.storage.bodies import compress, seal, specialized
from shram.storage.schema import INDEXES
from shram.storage.store import Store

Row = tuple[str | int | bytes | None, ...]
# A row of `standings` without the name: the character, the entry, `npc` and `hidden`.
Visibility = tuple[str, int, bool, bool]


def standing(column: str, character: str, *, before_event: bool = False) -> str:
    """Gives SQL for a column of a character's latest standing, or of that before the event."""
    earlier = "AND s.entry < events.entry" if before_event else ""
    return (
        f"(SELECT s.{column} FROM standings s WHERE s.character = events.{character}"
        f" {earlier} ORDER BY s.entry DESC LIMIT 1)"
    )


ATTACKER_SEEN = (
    f"(attacker IS NOT NULL AND {standing('hidden', 'attacker')} IS 0"
    f" AND {standing('hidden', 'attacker', before_event=True)} IS 0)"
)
_SHOWN = (
    f"(character = '{NOBODY}' OR {standing('hidden', 'character')} IS 0"
    f" AND (seen_of = 'anyone' OR {ATTACKER_SEEN}"
    f" OR seen_of = 'party' AND {standing('npc', 'character')} IS 0))"
)
_UPDATE_SHOWN = f"UPDATE events SET shown = NOT shown WHERE shown != {_SHOWN}"


def _rows_of(row: JournalRow) -> Iterator[tuple[str, Row]]:
    """Yields the index rows that an entry implies, each after its table's name."""
    number = row.written.number
    for move in (row.current or row.written).moves:
        yield "mentions", (move.id, number)
    if row.written.kind == "command" and row.written.command.verb != "next":
        yield "words", (number, words_of(row.current or row.written))
    if not (entry := row.in_force):
        return
    health = {move.id: health_after(move) for move in entry.moves}
    for key, facts in facts_of(entry).items():
        yield "facts", (key, number, entry.scene, int(facts), health.get(key))
    for patient, rescuer in rescues(entry).items():
        yield "rescues", (number, patient, rescuer)
    for kind, ordinal, title in chapters_of(entry):
        yield "chapters", (kind, number, ordinal, title)
    for key, (old, new) in entry.changes.characters.items():
        before, after = (each and (each.name, each.npc, each.hidden) for each in (old, new))
        if before != after and (last := after or before):
            yield "standings", (key, number, *last, new is None)
    for place, (key, attacker, happening) in enumerate(happenings(entry)):
        if happening.seen_of != "nobody" or attacker:
            summaries = (each for each in (happening.before, happening.after) if each)
            conditions = sorted({name for each in summaries for name in each.conditions})
            about = key, attacker, happening.seen_of, encode(conditions).decode()
            yield "events", (number, place, *about, compress(seal(happening)))
    if entry.command.verb == "condition" and entry.changes.book:
        old_book, new_book = entry.changes.book
        for rule in new_book.house.keys() - old_book.house.keys():
            yield "made_conditions", (number, rule.split(".")[1])


def _visibility_changes(rows: Iterable[JournalRow]) -> set[Visibility]:
    """Finds the changes that may show or hide a character's events."""
    return {
        (key, entry.number, new.npc, new.hidden)
        for row in rows
        if (entry := row.in_force)
        for key, (old, new) in entry.changes.characters.items()
        if new and not (old and (old.npc, old.hidden) == (new.npc, new.hidden))
    }


def update(store: Store, old: list[JournalRow], new: list[JournalRow]) -> None:
    """Replaces the index rows of entries as they were with those of the entries as they are."""
    for row in old:
        for table, values in _rows_of(row):
            first, second, *_ = INDEXES[table]
            store.query(f"DELETE FROM {table} WHERE {first} = ? AND {second} = ?", *values[:2])
    _insert(store, new)
    entries = {(row.written.number,) for row in new}
    # Hiding someone takes back their past too, and revealing them gives it back.
    for key in {each[0] for each in _visibility_changes(old) ^ _visibility_changes(new)}:
        entries.update(store.query("SELECT entry FROM mentions WHERE character = ?", key))
        entries.update(store.query("SELECT entry FROM events WHERE attacker = ?", key))
    store.query_each(_UPDATE_SHOWN + " AND entry = ?", entries)


def rebuild(store: Store, rows: Iterable[JournalRow]) -> None:
    for table in INDEXES:
        store.query(f"DELETE FROM {table}")
    _insert(store, rows)
    store.query(_UPDATE_SHOWN)


def agree(store: Store, rows: Iterable[JournalRow], game: Game) -> bool:
    """Tells whether the tables hold just what the whole history implies."""
    kind = specialized(Happening, game.Summary)

    def comparable(table: str, values: Row) -> tuple[str, Row]:
        # Equal events may be stored as different bytes: another build of zlib may have compressed
        # one, or it may spell out a default. Reading and writing both again removes that.
        return table, tuple(
            encode(store.unseal(v, kind)) if isinstance(v, bytes) else v for v in values
        )

    implied = {comparable(*each) for row in rows for each in _rows_of(row)}
    stored = {
        comparable(table, values)
        for table, columns in INDEXES.items()
        for values in store.query(f"SELECT {', '.join(columns)} FROM {table}")
    }
    wrongly_shown = store.value(f"SELECT count(*) FROM events WHERE shown IS NOT {_SHOWN}")
    return implied == stored and not wrongly_shown


def _insert(store: Store, rows: Iterable[JournalRow]) -> None:
    for row in rows:
        for table, values in _rows_of(row):
            columns, blanks = ", ".join(INDEXES[table]), ", ".join("?" * len(values))
            store.query(f"INSERT OR IGNORE INTO {table} ({columns}) VALUES ({blanks})", *values)
