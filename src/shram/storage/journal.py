"""Entries and the current state, as rows. Reading them runs no rules."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from shram.core.rulebook import GameRules, RuleBook
from shram.engine.attacks import Weapon
from shram.engine.entries import Entry, JournalRow, Status
from shram.engine.game import Game
from shram.engine.state import (
    Anyone,
    Changes,
    Character,
    Details,
    Encounter,
    State,
    Table,
    Template,
    in_order_added,
)
from shram.storage import indexes
from shram.storage.store import Store, seal

# For each entry, the revision made by the latest correction that is still in force.
_PAGES = """
SELECT e.body, e.status, r.correction, r.body FROM entries e
LEFT JOIN revisions r ON r.entry = e.number AND r.correction = (
    SELECT max(v.correction) FROM revisions v JOIN entries c ON c.number = v.correction
    WHERE v.entry = e.number AND c.status = 'active' AND v.correction < ?
)
"""
_NO_LIMIT = 2**62

T = TypeVar("T")
Revisions = Mapping[int, Entry | None]
# Sealed records, by kind and then by key.
_Sealed = Mapping[str, Mapping[str, bytes]]


class Journal:
    """Call every method inside one of the store's transactions."""

    def __init__(self, store: Store, games: Mapping[str, Game]) -> None:
        self.store, self._games = store, games
        # The type of the game's entries, and which opening of the file it was read in.
        self._entry_type: tuple[int, Any] = 0, None
        # The rules last read, after their sealed form: reading them is an eighth of a hit.
        self._rules: tuple[Game, bytes | None, RuleBook, GameRules] | None = None

    @classmethod
    def open(cls, path: Path, games: Mapping[str, Game]) -> "Journal":
        """Brings an older file to the current format."""
        return cls(Store(path, lambda store: cls(store, games).reindex()), games)

    def begin(self, state: State) -> None:
        """Fills a new file. The first rules are kept apart: the history adds up from them."""
        self.store.remember("game", state.game.name)
        for kind in ("first-rules", "rules"):
            self._put("records", kind, {"": state.book})
        self._put("records", "table", {"": state.table})

    def game(self) -> Game:
        name = self.store.setting("game")
        if name is None or name not in self._games:
            raise self.store.damaged()
        return self._games[name]

    def unseal(self, body: bytes, *, often: bool = False) -> Entry:
        if self._entry_type[0] != self.store.openings:
            game: Any = self.game()
            self._entry_type = self.store.openings, Entry[game.Sheet, game.Summary]
        entry: Entry = self.store.unseal(body, self._entry_type[1], often=often)
        return entry

    def first_state(self) -> State:
        return self._fresh(self._sealed("records"), "first-rules")

    def state(self) -> State:
        records = self._sealed("records")
        state = self._fresh(records, "rules")
        sheet: Any = state.game.Sheet
        state.table = self._only(records, "table", Table)
        characters = self._all(records, "character", Character[sheet])
        state.characters = in_order_added(characters.values())
        state.weapons = self._all(records, "weapon", Weapon)
        state.details = self._all(records, "details", Details).get("", Details())
        prepared = self._sealed("prepared")
        state.templates = self._all(prepared, "template", Template[sheet])
        state.encounters = self._all(prepared, "encounter", Encounter)
        return state

    def departed(self) -> dict[str, Anyone]:
        """Those whom an entry in force removed, as they last were."""
        pages = (self.row(number) for number in indexes.removals(self.store))
        removals = (page.in_force for page in pages if page)
        pairs = (pair for entry in removals if entry for pair in entry.changes.characters.values())
        return in_order_added(old for old, new in pairs if old and not new)

    def last_number(self) -> int:
        return self.store.last_entry()

    def to_undo(self) -> int | None:
        number: int | None = self.store.value(
            "SELECT max(number) FROM entries WHERE status = 'active'"
        )
        return number

    def to_redo(self) -> int | None:
        number: int | None = self.store.value(
            "SELECT min(number) FROM entries WHERE status = 'undone'"
        )
        return number

    def row(self, number: int, *, before_correction: int = _NO_LIMIT) -> JournalRow | None:
        rows = self.store.query(_PAGES + "WHERE e.number = ?", before_correction, number).fetchall()
        return self._page(rows[0]) if rows else None

    def rows_from(self, number: int) -> Iterator[JournalRow]:
        """Oldest first."""
        sql = _PAGES + "WHERE e.number >= ? ORDER BY e.number"
        return (self._page(row) for row in self.store.query(sql, _NO_LIMIT, number))

    def rows_back(
        self, before: int | None = None, about: str | None = None
    ) -> Iterator[JournalRow]:
        """Newest first; with `about`, those that mention that character."""
        sql = _PAGES + "WHERE e.number < ? ORDER BY e.number DESC"
        values: list[Any] = [before or _NO_LIMIT]
        if about:
            sql = _PAGES + "JOIN mentions m ON m.entry = e.number "
            sql += "WHERE m.entry < ? AND m.character = ? ORDER BY m.entry DESC"
            values.append(about)
        return (self._page(row) for row in self.store.query(sql, _NO_LIMIT, *values))

    def latest_rows(self, count: int) -> list[JournalRow]:
        """Oldest first. Every redrawing looks for open questions in these."""
        rows = self.store.query(_PAGES + "ORDER BY e.number DESC LIMIT ?", _NO_LIMIT, count)
        return [self._page(row, often=True) for row in rows.fetchall()[::-1]]

    def revisions_by(self, correction: int) -> dict[int, Entry | None]:
        sql = "SELECT entry, body FROM revisions WHERE correction = ? ORDER BY entry"
        rows = self.store.query(sql, correction).fetchall()
        return {number: body and self.unseal(body) for number, body in rows}

    def append(self, entry: Entry, revisions: Revisions | None = None) -> None:
        """Stores the entry and brings the state in line with it."""
        if not entry.at:
            entry = replace(entry, at=datetime.now(UTC).isoformat(timespec="seconds"))
        self.add_to_history(entry, revisions or {})
        self.change_state(entry.changes)

    def add_to_history(self, entry: Entry, revisions: Revisions) -> None:
        """Brings the undo stack and the indexes in line with the entry."""
        if entry.kind == "command":
            self.add_commands([entry])
            return
        store, turned = self.store, entry.kind != "correction"
        affected = self._affected(entry.target or 0) if turned else list(revisions)
        stale = indexes.remove(store, self._pages(affected))
        if turned:
            now = "undone" if entry.kind == "undo" else "active"
            store.query("UPDATE entries SET status = ? WHERE number = ?", now, entry.target)
        store.query_each(
            "INSERT INTO revisions VALUES (?, ?, ?)",
            [(number, entry.number, new and seal(new)) for number, new in revisions.items()],
        )
        added = self._insert([entry], "step" if turned else "active")
        indexes.add(store, [*self._pages(affected), *added], stale)

    def add_commands(self, entries: Sequence[Entry]) -> None:
        indexes.add(self.store, self._insert(entries, "active"))

    def _insert(self, entries: Sequence[Entry], status: Status) -> list[JournalRow]:
        if status == "active":
            self.store.query("UPDATE entries SET status = 'dropped' WHERE status = 'undone'")
        rows = [(entry.number, status, seal(entry)) for entry in entries]
        self.store.query_each("INSERT INTO entries VALUES (?, ?, ?)", rows)
        return [JournalRow(entry, status, entry) for entry in entries]

    def change_state(self, changes: Changes) -> None:
        singles = {"table": changes.table, "rules": changes.book, "details": changes.details}
        for kind, pair in singles.items():
            if pair:
                self._put("records", kind, {"": pair[1]})
        for table, kind, pairs in (
            ("records", "character", changes.characters),
            ("records", "weapon", changes.weapons),
            ("prepared", "template", changes.templates),
            ("prepared", "encounter", changes.encounters),
        ):
            if pairs:
                self._put(table, kind, {key: pair[1] for key, pair in pairs.items()})

    def reindex(self) -> None:
        indexes.rebuild(self.store, self.rows_from(1))

    def _affected(self, number: int) -> list[int]:
        """The entries that read differently once this one is undone or redone."""
        rows = self.store.query("SELECT entry FROM revisions WHERE correction = ?", number)
        return [number, *(revised for (revised,) in rows)]

    def _pages(self, numbers: Iterable[int]) -> list[JournalRow]:
        return [page for number in numbers if (page := self.row(number))]

    def _put(self, table: str, kind: str, records: Mapping[str, object]) -> None:
        """None deletes a record."""
        kept = [(kind, key, seal(record)) for key, record in records.items() if record is not None]
        gone = [(kind, key) for key, record in records.items() if record is None]
        self.store.query_each(f"INSERT OR REPLACE INTO {table} VALUES (?, ?, ?)", kept)
        self.store.query_each(f"DELETE FROM {table} WHERE kind = ? AND key = ?", gone)

    def _sealed(self, table: str) -> _Sealed:
        query = self.store.query
        rows = query(f"SELECT kind, key, body FROM {table} NOT INDEXED").fetchall()
        # Keys have no checksum, but the index has a second copy: no sheet can vanish unnoticed.
        indexed = query(f"SELECT kind, key FROM {table} ORDER BY kind, key").fetchall()
        if {row[:2] for row in rows} != set(indexed):
            raise self.store.damaged()
        sealed: dict[str, dict[str, bytes]] = defaultdict(dict)
        for kind, key, body in rows:
            sealed[kind][key] = body
        return sealed

    def _all(self, records: _Sealed, kind: str, shape: type[T]) -> dict[str, T]:
        return {key: self.store.unseal(body, shape) for key, body in records[kind].items()}

    def _only(self, records: _Sealed, kind: str, shape: type[T]) -> T:
        return self.store.unseal(records[kind].get(""), shape)

    def _fresh(self, records: _Sealed, kind: str) -> State:
        game, sealed = self.game(), records[kind].get("")
        if not self._rules or self._rules[:2] != (game, sealed):
            book = self._only(records, kind, RuleBook)
            try:
                self._rules = game, sealed, book, book.rules(game.Rules)
            except msgspec.ValidationError:
                raise self.store.damaged() from None
        return State(game, *self._rules[2:])

    def _page(
        self, row: tuple[bytes, Status, int | None, Any], *, often: bool = False
    ) -> JournalRow:
        body, status, correction, revised = row
        written = self.unseal(body, often=often)
        if correction is None:
            return JournalRow(written, status, written)
        return JournalRow(written, status, revised and self.unseal(revised), correction)


def every_dismissed(store: Store) -> list[tuple[int, int]]:
    return store.query("SELECT entry, note FROM dismissed ORDER BY entry, note").fetchall()


def add_dismissed(store: Store, questions: list[tuple[int, int]]) -> None:
    store.query_each("INSERT OR IGNORE INTO dismissed VALUES (?, ?)", questions)
