"""Checking a whole file. It runs no rules, so it holds for any release's entries."""

from shram.core.errors import Refusal
from shram.engine.entries import Entry, Status
from shram.engine.state import COLLECTIONS, SINGLES, Changes, State
from shram.storage import indexes
from shram.storage.journal import Journal

# By the part of the state, and the key within it.
Records = dict[tuple[str, str], object]


def audit(journal: Journal) -> int:
    """Gives the number of entries, or refuses. Call it inside a transaction."""
    store = journal.store
    if not store.is_sound():
        raise store.damaged()
    records = _records(journal.first_state())
    statuses = _Statuses()
    stored: list[Status] = []
    for number, status, body in store.query("SELECT * FROM entries ORDER BY number"):
        entry = journal.unseal(body)
        stored.append(status)
        follows = number == entry.number == len(stored)
        if not (follows and statuses.add(entry) and _apply(records, entry.changes)):
            raise Refusal("damaged.history", path=str(store.path), entry=len(stored))
    for number, correction, body in store.query("SELECT * FROM revisions"):
        revised = None if body is None else journal.unseal(body)
        if correction not in statuses.corrections or (revised and revised.number != number):
            raise store.damaged()
    if stored != statuses.all or not indexes.agree(store, journal.rows_from(1)):
        raise store.damaged()
    if records != _records(journal.state()):
        raise Refusal("damaged.sheets", path=str(store.path))
    return len(stored)


class _Statuses:
    """The undo stack, as the entries themselves imply it."""

    def __init__(self) -> None:
        self.all: list[Status] = []
        self.corrections: set[int] = set()
        self._done: list[int] = []
        self._undone: list[int] = []

    def add(self, entry: Entry) -> bool:
        """False if the entry could not have come next."""
        if entry.kind == "undo":
            return self._step(entry, self._done, self._undone, "undone")
        if entry.kind == "redo":
            return self._step(entry, self._undone, self._done, "active")
        while self._undone:
            self.all[self._undone.pop() - 1] = "dropped"
        if entry.kind == "correction":
            self.corrections.add(entry.number)
        self._done.append(entry.number)
        self.all.append("active")
        return True

    def _step(self, entry: Entry, source: list[int], goal: list[int], status: Status) -> bool:
        if source[-1:] != [entry.target]:
            return False
        goal.append(source.pop())
        self.all[goal[-1] - 1] = status
        self.all.append("step")
        return True


def _records(state: State) -> Records:
    records: Records = {(name, ""): getattr(state, name) for name in SINGLES}
    for name in COLLECTIONS:
        records |= {(name, key): each for key, each in getattr(state, name).items()}
    return records


def _apply(records: Records, changes: Changes) -> bool:
    """False unless each change starts from what the earlier ones left."""
    pairs = {(name, ""): getattr(changes, name) for name in SINGLES}
    for name in COLLECTIONS:
        pairs |= {(name, key): pair for key, pair in getattr(changes, name).items()}
    for key, pair in pairs.items():
        if pair and records.pop(key, None) != pair[0]:
            return False
        if pair and pair[1] is not None:
            records[key] = pair[1]
    return True
