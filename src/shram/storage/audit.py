"""Checking that a history adds up, for `verify`, for restoring and for importing.

It runs no rules, so it holds for any release's entries.
"""

from shram.core.errors import Refusal
from shram.engine.entries import Entry, Status
from shram.engine.state import COLLECTIONS, SINGLES, Changes, State
from shram.storage import indexes
from shram.storage.journal import Journal
from shram.storage.portraits import portrait, portraits_in


def audit(journal: Journal) -> int:
    """Checks a whole file, inside a transaction. Gives the number of entries, or refuses."""
    store = journal.store
    if not store.is_sound():
        raise store.damaged()
    history, kind = HistoryVerifier(journal.first_state()), journal.entry_type()
    stored: list[Status] = []
    portraits: set[str] = set()
    for number, status, body in store.query("SELECT * FROM entries ORDER BY number"):
        entry = store.unseal(body, kind)
        stored.append(status)
        portraits.update(portraits_in(entry.changes))
        try:
            history.add(number, entry)
        except ValueError:
            raise Refusal("damaged.history", path=str(store.path), entry=len(stored)) from None
    for number, correction, body in store.query("SELECT * FROM revisions"):
        revised = None if body is None else store.unseal(body, kind)
        if correction not in history.corrections or (revised and revised.number != number):
            raise store.damaged()
    if stored != history.statuses or not indexes.agree(store, journal.rows_from(1), journal.game()):
        raise store.damaged()
    if history.state.changes_to(journal.state()) != Changes():
        raise Refusal("damaged.sheets", path=str(store.path))
    try:
        for each in portraits:
            portrait(store, each)
    except Refusal as refusal:
        if refusal.code != "damaged":
            raise
        raise Refusal("damaged.portrait", path=str(store.path)) from None
    return len(stored)


class HistoryVerifier:
    """Works out the state and the undo stack from the entries alone."""

    def __init__(self, first: State) -> None:
        self.state = first.copy()
        self.statuses: list[Status] = []
        self.corrections: set[int] = set()
        self._done: list[int] = []
        self._undone: list[int] = []

    def add(self, number: int, entry: Entry) -> None:
        """Raises ValueError if the entry could not have come next."""
        if not number == entry.number == len(self.statuses) + 1:
            raise ValueError("the entry is out of order")
        if entry.kind == "undo":
            self._move(entry, self._done, self._undone, "undone")
        elif entry.kind == "redo":
            self._move(entry, self._undone, self._done, "active")
        else:
            while self._undone:
                self.statuses[self._undone.pop() - 1] = "dropped"
            self._done.append(number)
            self.statuses.append("active")
        if entry.kind == "correction":
            self.corrections.add(number)
        apply_changes(self.state, entry.changes)

    def _move(self, entry: Entry, source: list[int], goal: list[int], status: Status) -> None:
        if source[-1:] != [entry.target]:
            raise ValueError("the target is not on top of the undo stack")
        goal.append(source.pop())
        self.statuses[goal[-1] - 1] = status
        self.statuses.append("step")


def apply_changes(state: State, changes: Changes) -> None:
    """Changes the state in place. Raises ValueError unless each change starts from it."""
    for name in SINGLES:
        if pair := getattr(changes, name):
            if getattr(state, name) != pair[0]:
                raise ValueError(name)
            setattr(state, name, pair[1])
    for name in COLLECTIONS:
        records = getattr(state, name)
        for key, (old, new) in getattr(changes, name).items():
            if records.pop(key, None) != old:
                raise ValueError(key)
            if new is not None:
                records[key] = new
