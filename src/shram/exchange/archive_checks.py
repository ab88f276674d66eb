"""Going through an archive entry by entry, as it fills a campaign that is dropped if one fails.

Results are not worked out anew, since a later release never rewrites history. But each entry
must start where the last one ended, leave sound records, read as a line of the log, and, if a
correction can still reach it, hold a command that can be played again.
"""

import re
from collections import Counter
from collections.abc import Iterable, MutableMapping
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from msgspec.structs import replace

from shram.core.dice import Dice
from shram.core.errors import Refusal
from shram.core.records import convert, encode
from shram.core.rulebook import RuleBook
from shram.core.text import fold
from shram.engine import field_types
from shram.engine.corrections import REACH
from shram.engine.decide import decide
from shram.engine.entries import Command, Entry, JournalRow
from shram.engine.seating import MOST_CHARACTERS
from shram.engine.state import COLLECTIONS, SINGLES, Changes, State, in_order_added
from shram.engine.who import Many
from shram.exchange.archive import Archive, Line, Present
from shram.exchange.bestiary_file import stored_contents
from shram.exchange.invariants import (
    check_book,
    check_changes,
    check_id,
    check_name,
    check_summary,
    check_weapon,
    must,
)
from shram.exchange.roster_form import check_stored_roster, stored_roster
from shram.i18n import LANGUAGES, Translator
from shram.storage.journal import Journal, add_dismissed
from shram.views.entries import entry_view

_VERBS = {"undo": ["undo"], "redo": ["redo"], "correction": ["undo", "amend"]}
_DISK = ("write-failed", "read-only", "busy")
_IN_UTC = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9:]{8}\+00:00")
_BATCH = 100
# Those in a command that a note quotes.
_NAMES = re.compile(rb'(?<="names":\[)"[^"\\]*"(?:,"[^"\\]*")*(?=\])')


def fill_from(archive: Archive, journal: Journal) -> State:
    """Call it inside a transaction, on a campaign with no entries. Gives the state after."""
    try:
        check_book(archive.first_rules, archive.game)
    except Exception as error:
        raise Refusal("bad-campaign.rules") from error
    first = State.fresh(archive.game, archive.first_rules)
    journal.begin(first)
    reader = _Reader(journal, first, len(archive.history))
    for number, line in enumerate(archive.lines(), 1):
        try:
            must(line.entry.number == number)
            reader.take(line)
        except Exception as error:
            if isinstance(error, Refusal) and error.code in _DISK:
                raise
            raise Refusal("bad-campaign.entry", entry=number) from error
    state = reader.present.ordered()
    if Present.of(state) != archive.state:
        raise Refusal("bad-campaign.state")
    journal.change_state(first.changes_to(state))
    last = len(archive.history)
    add_dismissed(journal.store, [each for each in archive.dismissed if each[0] <= last])
    return state


class _Moment:
    """A state that is changed in place, so that an entry costs what it changes."""

    def __init__(self, state: State) -> None:
        self.state = state.copy()
        self._names = Counter(fold(each.name) for each in state.characters.values())

    def ordered(self) -> State:
        self.state.characters = in_order_added(self.state.characters.values())
        return self.state

    def step(self, entry: Entry) -> None:
        changes, state = entry.changes, self.state
        for name in SINGLES:
            if pair := getattr(changes, name):
                must(getattr(state, name) == pair[0] != pair[1])
                setattr(state, name, pair[1])
        if changes.book:
            must(changes.book[0].stock == state.book.stock)
            check_book(state.book, state.game)
            state.use_book(state.book)
        for name in COLLECTIONS:
            for key, (old, new) in getattr(changes, name).items():
                _change(getattr(state, name), key, old, new)
        self._keep_names_apart(changes)
        check_changes(changes, state, entry.number)

    def _keep_names_apart(self, changes: Changes) -> None:
        taken = []
        for old, new in changes.characters.values():
            if old and not (new and new.name == old.name):
                self._names[fold(old.name)] -= 1
            if new and not (old and old.name == new.name):
                taken.append(fold(new.name))
        if taken:
            self._names.update(taken)
            must(len(self.state.characters) <= MOST_CHARACTERS)
            must(*(self._names[name] == 1 for name in taken))


def _change(records: MutableMapping[str, object], key: str, old: object, new: object) -> None:
    must(records.get(key) == old != new)
    if new is None:
        del records[key]
    else:
        records[key] = new


class _Reader:
    def __init__(self, journal: Journal, first: State, last_entry: int) -> None:
        self.present = _Moment(first)
        self._journal, self._last = journal, last_entry
        # Commands are stored many at a time.
        self._commands: list[Entry] = []
        self._speakers = [Translator(lang) for lang in LANGUAGES]
        self._scope = field_types.Scope(first)
        self._worded: set[bytes] = set()

    def take(self, line: Line) -> None:
        entry, journal = line.entry, self._journal
        if not _IN_UTC.fullmatch(entry.at):
            at = datetime.fromisoformat(entry.at)
            at = at.astimezone(UTC) if at.tzinfo else at.replace(tzinfo=UTC)
            entry = replace(entry, at=at.isoformat(timespec="seconds"))
        must(entry.kind == "correction" or not line.revisions)
        if is_command := entry.kind == "command":
            self._follow(entry, self.present)
            self._commands.append(entry)
        due = not is_command or len(self._commands) == _BATCH or entry.number == self._last
        if due and self._commands:
            journal.add_commands(self._commands)
            self._commands = []
        if entry.kind == "correction":
            self._correct(entry, line.revised)
        elif not is_command:
            self._turn_over(entry)

    def _turn_over(self, entry: Entry) -> None:
        """An undo or a redo."""
        journal, undoes = self._journal, entry.kind == "undo"
        self._follow(entry, self.present)
        page = journal.row((journal.to_undo() if undoes else journal.to_redo()) or 0)
        assert page
        changes = page.written.changes
        must(entry.target == page.written.number)
        must(entry.changes == (changes.backwards() if undoes else changes))
        journal.add_to_history(entry, {})

    def _correct(self, entry: Entry, revised: dict[int, Entry | None]) -> None:
        """The revised entries must lead from the same past to the state that it left."""
        journal = self._journal
        must(entry.target == min(revised) >= entry.number - REACH)
        for number, new in revised.items():
            page = journal.row(number)
            assert page
            is_command = page.written.kind == "command"
            must(page.status == "active", is_command or number != entry.target)
            must(new is None or (is_command and new.kind == "command" and new.number == number))
        since = _in_force(journal.rows_from(min(revised)))
        past = _Moment(self.present.state.after(old.changes.backwards() for old in reversed(since)))
        self._follow(entry, self.present)
        journal.add_to_history(entry, revised)
        for each in _in_force(journal.rows_from(min(revised))):
            self._follow(each, past) if each.number in revised else past.step(each)
        must(past.state.changes_to(self.present.state) == Changes())

    def _follow(self, entry: Entry, moment: _Moment) -> None:
        state = moment.state
        must(entry.scene == state.table.scene, entry.round == state.table.round)
        if entry.kind != "command":
            must(entry.command.verb in _VERBS[entry.kind])
        elif entry.number >= self._last - REACH:
            _check_command(entry.command, moment.ordered(), entry.number)
        moment.step(entry)
        must(1 < datetime.fromisoformat(entry.at).year < 9999)
        for roll in entry.rolls + entry.spare_rolls:
            must(1 <= roll.face <= roll.sides)
        must(entry.changes.characters.keys() <= {move.id for move in entry.moves})
        for move in entry.moves:
            check_id(move.id, entry.number)
            check_name(move.name)
            for health_summary in (move.before, move.after):
                if health_summary:
                    check_summary(health_summary)
        self._check_words(entry, state)

    def _check_words(self, entry: Entry, state: State) -> None:
        """Whether a part can be worded hangs on neither its digits nor the names in it."""
        verb, args = state.game.verbs[entry.command.verb], dict(entry.command.args)
        must(entry.kind != "command" or verb.mode == "change")
        for field, kind, value in verb.given(entry.command.args):
            if isinstance(kind, Many):
                must(kind.holds(value, self._scope))
                args[field.key] = type(value).__name__
        parts: list[object] = [(entry.kind, verb.name, args)]
        parts += [(each.key, each.details, each.origin, each.answers) for each in entry.notes]
        for blow in entry.blows:
            must(blow.steps)
            parts.append(
                [(s.code, s.words, [(t.name, t.origin) for t in s.terms]) for s in blow.steps]
            )
        shapes = {_NAMES.sub(b"?", encode(part)).translate(None, b"0123456789") for part in parts}
        if not shapes <= self._worded:
            for translator in self._speakers:
                entry_view(JournalRow(entry, "active", entry), state.game, translator)
            self._worded |= shapes


def _in_force(pages: Iterable[JournalRow]) -> list[Entry]:
    return [entry for page in pages if (entry := page.in_force)]


def _check_command(command: Command, state: State, number: int) -> None:
    verb, scope = state.game.verbs[command.verb], field_types.Scope(state)
    fields = {field.key: field.kind for field in verb.fields}
    must(verb.mode == "change", *(f.key in command.args for f in verb.fields if f.required))
    for key, value in command.args.items():
        if isinstance(fields[key], field_types.Data):
            {"rows": _check_rows, "values": _check_house, "contents": _check_bestiary}[key](
                value, state
            )
        else:
            must(fields[key].under(command.args).holds(value, scope))
    # Another release may refuse what this entry did, and a correction then says so.
    with suppress(Refusal):
        decide(state, command, Dice(seed=0), number)


def _check_bestiary(contents: Any, state: State) -> None:
    stored_contents(contents, state.game)


def _check_rows(rows: Any, state: State) -> None:
    roster = stored_roster(rows, state.game)
    for card in roster.weapons:
        check_weapon(card, state)
    check_stored_roster(rows, state.game)


def _check_house(values: Any, state: State) -> None:
    check_book(RuleBook(state.book.stock, convert(values, dict[str, Any])), state.game)
