"""What a book is told from: the players' log, or for the GM all that happened."""

from collections.abc import Iterator
from typing import NamedTuple

from shram.engine.events import Event, happenings, whole_event
from shram.engine.state import State
from shram.storage.journal import Journal
from shram.storage.public_log import events_by_entry


class BookEvent(NamedTuple):
    entry: int
    event: Event
    # Only the GM's book has these.
    is_secret_line: bool = False


def players_events(journal: Journal, state: State) -> list[BookEvent]:
    """The oldest first."""
    return [BookEvent(*each) for each in events_by_entry(journal, state)][::-1]


def gm_events(journal: Journal) -> Iterator[BookEvent]:
    """The oldest first, under the names that characters have today or had when removed."""
    names: dict[str | None, str] = {}
    found = []
    for row in journal.rows_from(1):
        if entry := row.in_force:
            for move in entry.moves:
                names[move.id] = move.name
            is_secret = entry.command.verb == "write" and not entry.command.args.get("public")
            for each in happenings(entry, with_secrets=True):
                found.append((entry.number, is_secret, *each))
    for number, is_secret, who, by, happening in found:
        event = whole_event(happening, names.get(who, ""), names.get(by))
        yield BookEvent(number, event, is_secret)
