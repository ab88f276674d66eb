"""Checking an archive entry by entry, while it fills a campaign that is dropped if one fails.

Results are not worked out anew, since a later release never rewrites history. But each entry
must pass `verify`, leave sound records, read as a line of the log, and, if a
correction can still reach it, hold a command that can be played again.
"""

import re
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
from shram.engine.state import Changes, State, in_order_added
from shram.engine.who import Many
from shram.exchange.archive import Archive, HistoryItem, Present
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
from shram.storage.audit import HistoryVerifier, apply_changes
from shram.storage.journal import Journal, Revisions, add_dismissed
from shram.storage.portraits import keep_portraits, portraits_in
from shram.views.entries import entry_view

_VERBS = {"undo": ["undo"], "redo": ["redo"], "correction": ["undo", "amend"]}
_DISK_FAILURES = ("write-failed", "read-only", "busy")
# The characters' names in a command that a note quotes.
_NAMES = re.compile(rb'(?<="names":\[)"[^"\\]*"(?:,"[^"\\]*")*(?=\])')


def fill_from(archive: Archive, journal: Journal) -> State:
    """Call it inside a transaction, on a campaign with no entries. Gives the state after."""
    try:
        check_book(archive.first_rules, archive.game)
    except Exception as error:
        raise Refusal("bad-campaign.rules") from error
    first = State.fresh(archive.game, archive.first_rules)
    journal.begin(first)
    importer = _Importer(journal, first, len(archive.history))
    portraits: set[str] = set()
    for number, item in enumerate(archive.items(), 1):
        for entry in filter(None, (item.entry, *item.revised.values())):
            portraits.update(portraits_in(entry.changes))
        try:
            importer.add(number, item)
        except Exception as error:
            if isinstance(error, Refusal) and error.code in _DISK_FAILURES:
                raise
            raise Refusal("bad-campaign.entry", entry=number) from error
    state = importer.state
    state.characters = in_order_added(state.characters.values())
    if Present.of(state) != archive.state:
        raise Refusal("bad-campaign.state")
    if not portraits <= {each.id for each in archive.portraits}:
        raise Refusal("bad-campaign.portrait")
    keep_portraits(journal.store, archive.portraits)
    journal.change_state(first.changes_to(state))
    last = len(archive.history)
    add_dismissed(journal.store, [each for each in archive.dismissed if each[0] <= last])
    return state


class _Importer:
    def __init__(self, journal: Journal, first: State, last_entry: int) -> None:
        self._journal, self._last = journal, last_entry
        self._verifier = HistoryVerifier(first)
        # The verifier changes it in place.
        self.state = self._verifier.state
        self._scope = field_types.Scope(self.state)
        self._translators = [Translator(lang) for lang in LANGUAGES]
        self._shapes_shown: set[bytes] = set()

    def add(self, number: int, item: HistoryItem) -> None:
        at = datetime.fromisoformat(item.entry.at)
        at = at.astimezone(UTC) if at.tzinfo else at.replace(tzinfo=UTC)
        entry = replace(item.entry, at=at.isoformat(timespec="seconds"))
        if entry.kind == "correction":
            self._add_correction(number, entry, item.revised)
            return
        must(not item.revisions)
        self._check_and_verify(number, entry)
        if entry.kind != "command":
            target = self._journal.row(entry.target or 0)
            assert target
            changes = target.written.changes
            must(entry.changes == (changes.backwards() if entry.kind == "undo" else changes))
        self._journal.add_to_history(entry, {})

    def _add_correction(self, number: int, entry: Entry, revised: Revisions) -> None:
        """The revised entries must lead from the same past to the state after the correction."""
        first = min(revised)
        must(entry.target == first >= number - REACH)
        for old_number, new in revised.items():
            row = self._journal.row(old_number)
            assert row
            is_command = row.written.kind == "command"
            must(row.status == "active", is_command or old_number != first)
            must(new is None or (is_command and new.kind == "command" and new.number == old_number))
        past = self.state.after(old.changes.backwards() for old in self._in_force(first)[::-1])
        self._check_and_verify(number, entry)
        self._journal.add_to_history(entry, revised)
        for each in self._in_force(first):
            if each.number in revised:
                self._check_entry(each, past)
            apply_changes(past, each.changes)
            _check_result(each, past)
        must(past.changes_to(self.state) == Changes())

    def _in_force(self, first: int) -> list[Entry]:
        return [entry for row in self._journal.rows_from(first) if (entry := row.in_force)]

    def _check_and_verify(self, number: int, entry: Entry) -> None:
        self._check_entry(entry, self.state)
        self._verifier.add(number, entry)
        _check_result(entry, self.state)

    def _check_entry(self, entry: Entry, before: State) -> None:
        # An entry that opens a scene is dated by the table after it, and any other by that before.
        tables = entry.changes.table or (before.table,)
        must((entry.scene, entry.round) in [(each.scene, each.round) for each in tables])
        verb = before.game.verbs[entry.command.verb]
        must(verb.mode == "change" if entry.kind == "command" else verb.name in _VERBS[entry.kind])
        if entry.kind == "command" and entry.number >= self._last - REACH:
            before.characters = in_order_added(before.characters.values())
            _check_command(entry.command, before, entry.number)
        must(1 < datetime.fromisoformat(entry.at).year < 9999)
        must(*(1 <= roll.face <= roll.sides for roll in entry.rolls + entry.spare_rolls))
        must(*(blow.steps for blow in entry.blows))
        must(entry.changes.characters.keys() <= {move.id for move in entry.moves})
        for move in entry.moves:
            check_id(move.id, entry.number)
            check_name(move.name)
            for health_summary in filter(None, (move.before, move.after)):
                check_summary(health_summary)
        self._check_log_can_show(entry, before)

    def _check_log_can_show(self, entry: Entry, state: State) -> None:
        """Words each shape of command, note and blow once: digits and names cannot break it."""
        args = dict(entry.command.args)
        for field, kind, value in state.game.verbs[entry.command.verb].given(entry.command.args):
            if isinstance(kind, Many):
                must(kind.holds(value, self._scope))
                args[field.key] = type(value).__name__
        parts: list[object] = [(entry.kind, entry.command.verb, args)]
        parts += [(each.key, each.details, each.origin, each.answers) for each in entry.notes]
        for steps in (blow.steps for blow in entry.blows):
            parts.append([(s.code, s.words, [(t.name, t.origin) for t in s.terms]) for s in steps])
        shapes = {_NAMES.sub(b"?", encode(part)).translate(None, b"0123456789") for part in parts}
        if not shapes <= self._shapes_shown:
            for translator in self._translators:
                entry_view(JournalRow(entry, "active", entry), state.game, translator)
            self._shapes_shown |= shapes


def _check_result(entry: Entry, after: State) -> None:
    """Checks the records that an entry has left, and brings `after.rules` up to date."""
    changes = entry.changes
    if changes.book:
        must(changes.book[0].stock == after.book.stock)
        check_book(after.book, after.game)
        after.use_book(after.book)
    pairs = changes.characters.values()
    must(*(old or new for old, new in pairs))
    if any(new and (not old or old.name != new.name) for old, new in pairs):
        names = {fold(each.name) for each in after.characters.values()}
        must(len(names) == len(after.characters) <= MOST_CHARACTERS)
    check_changes(changes, after, entry.number)


def _check_command(command: Command, state: State, number: int) -> None:
    verb, scope = state.game.verbs[command.verb], field_types.Scope(state)
    fields = {field.key: field.kind for field in verb.fields}
    must(*(f.key in command.args for f in verb.fields if f.required))
    for key, value in command.args.items():
        if isinstance(fields[key], field_types.Data):
            _check_file_contents(key, value, state)
        else:
            must(fields[key].under(command.args).holds(value, scope))
    # Another release may refuse what this entry did, and a correction then says so.
    with suppress(Refusal):
        decide(state, command, Dice(seed=0), number)


def _check_file_contents(key: str, value: object, state: State) -> None:
    """Checks what an import command keeps of its file: a bestiary, a roster or house rules."""
    if key == "contents":
        stored_contents(value, state.game)
    elif key == "rows":
        for card in stored_roster(value, state.game).weapons:
            check_weapon(card, state)
        check_stored_roster(value, state.game)
    else:
        check_book(RuleBook(state.book.stock, convert(value, dict[str, Any])), state.game)
