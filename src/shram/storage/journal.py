"""Entries and the current state, as rows. Reading them runs no rules."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from shram.core.rulebook import GameRules, RuleBook
from shram.engine.attacks import Weapon
from shram.engine.effect_cards import EffectCard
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
from shram.storage.bodies import compress, seal, specialized
from shram.storage.store import Store

# For each entry, the revision made by the latest correction that is still in force.
_ROWS = """
SELECT e.body, e.status, r.correction, r.body FROM entries e
LEFT JOIN revisions r ON r.entry = e.number AND r.correction = (
    SELECT max(v.correction) FROM revisions v JOIN entries c ON c.number = v.correction
    WHERE v.entry = e.number AND c.status = 'active' AND v.correction < ?
)
"""
_NO_LIMIT = 2**62

T = TypeVar("T")
Revisions = Mapping[int, Entry | None]
# The bodies of records, by kind and then by key.
_Bodies = Mapping[str, Mapping[str, bytes]]


class Journal:
    """A campaign's history and state. Call every method inside one of the store's transactions."""

    def __init__(self, store: Store, games: Mapping[str, Game]) -> None:
        self.store, self._games = store, games
        # The rules last read, after the game and the body that they were read from.
        self._rules: tuple[Game, bytes | None, RuleBook, GameRules] | None = None
        # The templates and encounters last read, after the store's `outside_version` then.
        # There may be thousands, and few commands change them.
        self._prepared: tuple[object, dict[str, Template], dict[str, Encounter]] | None = None

    @classmethod
    def open(cls, path: Path, games: Mapping[str, Game]) -> "Journal":
        """Brings an older file to the current format."""
        return cls(Store(path, lambda store: cls(store, games).reindex()), games)

    def begin(self, state: State) -> None:
        """Fills a new file. The first rules are kept too, since the history starts from them."""
        self.store.set_setting("game", state.game.name)
        for kind in ("first-rules", "rules"):
            self._put("records", kind, {"": state.book})
        self._put("records", "table", {"": state.table})

    def game(self) -> Game:
        name = self.store.setting("game")
        if name is None or name not in self._games:
            raise self.store.damaged()
        return self._games[name]

    def entry_type(self) -> type[Entry]:
        game = self.game()
        return specialized(Entry, game.Sheet, game.Summary)

    def first_state(self) -> State:
        return self._empty_state(self._bodies("records"), "first-rules")

    def state(self) -> State:
        records = self._bodies("records")
        state = self._empty_state(records, "rules")
        sheet = state.game.Sheet
        state.table = self.store.unseal(records["table"].get(""), Table)
        characters = self._unseal_all(records["character"], specialized(Character, sheet))
        state.characters = in_order_added(characters.values())
        state.weapons = self._unseal_all(records["weapon"], Weapon)
        state.effects = self._unseal_all(records["effect"], EffectCard)
        state.details = self._unseal_all(records["details"], Details).get("", Details())
        version = self.store.outside_version()
        if not self._prepared or self._prepared[0] != version:
            prepared = self._bodies("prepared")
            templates = self._unseal_all(prepared["template"], specialized(Template, sheet))
            self._prepared = version, templates, self._unseal_all(prepared["encounter"], Encounter)
        state.templates, state.encounters = self._prepared[1].copy(), self._prepared[2].copy()
        return state

    def departed(self) -> dict[str, Anyone]:
        """Gives the characters whom an entry in force removed, as they last were."""
        rows = self._select("WHERE e.number IN (SELECT entry FROM standings WHERE gone)")
        removals = (entry for row in rows if (entry := row.in_force))
        pairs = (pair for entry in removals for pair in entry.changes.characters.values())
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
        rows = list(self._select("WHERE e.number = ?", number, before=before_correction))
        return rows[0] if rows else None

    def rows_from(self, number: int) -> Iterator[JournalRow]:
        """Yields the oldest first."""
        return self._select("WHERE e.number >= ? ORDER BY e.number", number)

    def rows_back(
        self, before: int | None = None, about: str | None = None
    ) -> Iterator[JournalRow]:
        """Yields the newest first; with `about`, only those that mention that character."""
        if not about:
            return self._select("WHERE e.number < ? ORDER BY e.number DESC", before or _NO_LIMIT)
        mentioning = (
            "JOIN mentions m ON m.entry = e.number"
            " WHERE m.entry < ? AND m.character = ? ORDER BY m.entry DESC"
        )
        return self._select(mentioning, before or _NO_LIMIT, about)

    def rows_with_words(self, wanted: list[list[str]], before: int | None) -> Iterator[JournalRow]:
        """Yields, newest first, the entries that have one folded word from each of the lists."""
        tests = (" OR ".join(["instr(w.words, ?)"] * len(words)) for words in wanted)
        sql = (
            "JOIN words w ON w.entry = e.number WHERE w.entry < ?"
            f"{''.join(f' AND ({test})' for test in tests)} ORDER BY w.entry DESC"
        )
        return self._select(sql, before or _NO_LIMIT, *(w for words in wanted for w in words))

    def latest_rows(self, count: int) -> list[JournalRow]:
        """Gives the oldest first."""
        return list(self._select("ORDER BY e.number DESC LIMIT ?", count))[::-1]

    def revisions_by(self, correction: int) -> dict[int, Entry | None]:
        sql = "SELECT entry, body FROM revisions WHERE correction = ? ORDER BY entry"
        rows, kind = self.store.query(sql, correction).fetchall(), self.entry_type()
        return {number: body and self.store.unseal(body, kind) for number, body in rows}

    def append(self, entry: Entry, revisions: Revisions | None = None) -> None:
        """Stores the entry and brings the state in line with it."""
        if not entry.at:
            entry = replace(entry, at=datetime.now(UTC).isoformat(timespec="seconds"))
        self.add_to_history(entry, revisions or {})
        self.change_state(entry.changes)

    def add_to_history(self, entry: Entry, revisions: Revisions) -> None:
        """Brings the undo stack and the indexes in line with the entry."""
        store, is_step = self.store, entry.kind in ("undo", "redo")
        affected = self._affected(entry.target or 0) if is_step else list(revisions)
        old_rows = self._rows(affected)
        if is_step:
            now = "undone" if entry.kind == "undo" else "active"
            store.query("UPDATE entries SET status = ? WHERE number = ?", now, entry.target)
        else:
            store.query("UPDATE entries SET status = 'dropped' WHERE status = 'undone'")
        for number, revised in revisions.items():
            body = revised and compress(seal(revised))
            store.query("INSERT INTO revisions VALUES (?, ?, ?)", number, entry.number, body)
        status: Status = "step" if is_step else "active"
        body = compress(seal(entry))
        store.query("INSERT INTO entries VALUES (?, ?, ?)", entry.number, status, body)
        indexes.update(store, old_rows, [*self._rows(affected), JournalRow(entry, status, entry)])

    def change_state(self, changes: Changes) -> None:
        singles = {"table": changes.table, "rules": changes.book, "details": changes.details}
        for kind, pair in singles.items():
            if pair:
                self._put("records", kind, {"": pair[1]})
        for table, kind, pairs in (
            ("records", "character", changes.characters),
            ("records", "weapon", changes.weapons),
            ("records", "effect", changes.effects),
            ("prepared", "template", changes.templates),
            ("prepared", "encounter", changes.encounters),
        ):
            if pairs:
                self._put(table, kind, {key: pair[1] for key, pair in pairs.items()})
        if changes.templates or changes.encounters:
            self._prepared = None

    def reindex(self) -> None:
        indexes.rebuild(self.store, self.rows_from(1))

    def _affected(self, number: int) -> list[int]:
        """Lists the entries that read differently once this one is undone or redone."""
        rows = self.store.query("SELECT entry FROM revisions WHERE correction = ?", number)
        return [number, *(revised for (revised,) in rows)]

    def _rows(self, numbers: Iterable[int]) -> list[JournalRow]:
        return [row for number in numbers if (row := self.row(number))]

    def _put(self, table: str, kind: str, records: Mapping[str, object]) -> None:
        """Stores the records by key. A value of None deletes one."""
        kept = [(kind, key, seal(record)) for key, record in records.items() if record is not None]
        gone = [(kind, key) for key, record in records.items() if record is None]
        self.store.query_each(f"INSERT OR REPLACE INTO {table} VALUES (?, ?, ?)", kept)
        self.store.query_each(f"DELETE FROM {table} WHERE kind = ? AND key = ?", gone)

    def _bodies(self, table: str) -> _Bodies:
        query = self.store.query
        rows = query(f"SELECT kind, key, body FROM {table} NOT INDEXED").fetchall()
        # Keys have no checksum, but the index has a second copy: no sheet can vanish unnoticed.
        indexed = query(f"SELECT kind, key FROM {table} ORDER BY kind, key").fetchall()
        if {row[:2] for row in rows} != set(indexed):
            raise self.store.damaged()
        found: dict[str, dict[str, bytes]] = defaultdict(dict)
        for kind, key, body in rows:
            found[kind][key] = body
        return found

    def _unseal_all(self, bodies: Mapping[str, bytes], kind: type[T]) -> dict[str, T]:
        return {key: self.store.unseal(body, kind) for key, body in bodies.items()}

    def _empty_state(self, records: _Bodies, rules_kind: str) -> State:
        game, body = self.game(), records[rules_kind].get("")
        if not self._rules or self._rules[:2] != (game, body):
            book = self.store.unseal(body, RuleBook)
            try:
                self._rules = game, body, book, book.rules(game.Rules)
            except msgspec.ValidationError:
                raise self.store.damaged() from None
        return State(game, *self._rules[2:])

    def _select(self, sql: str, *values: object, before: int = _NO_LIMIT) -> Iterator[JournalRow]:
        """Yields the rows that `sql` picks, with the corrections numbered below `before`."""
        store, kind = self.store, self.entry_type()
        for body, status, correction, revised in store.query(_ROWS + sql, before, *values):
            written = store.unseal(body, kind)
            current = written if correction is None else revised and store.unseal(revised, kind)
            yield JournalRow(written, status, current, correction)


def every_dismissed(store: Store) -> list[tuple[int, int]]:
    """Lists the questions that the GM dismissed, each as an entry and a place within it."""
    return store.query("SELECT entry, note FROM dismissed ORDER BY entry, note").fetchall()


def add_dismissed(store: Store, questions: list[tuple[int, int]]) -> None:
    store.query_each("INSERT OR IGNORE INTO dismissed VALUES (?, ?)", questions)
