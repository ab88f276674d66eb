"""What a book is told from: the players' log, or for the GM all that happened."""

from collections.abc import Iterator
from typing import NamedTuple

from shram.engine.events import Event, happenings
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
            for happening in happenings(entry, with_secrets=True):
                found.append((entry.number, is_secret, *happening))
    for number, is_secret, key, by, it in found:
        attacker, rescuer = (None, names.get(by)) if it.rescued else (names.get(by), None)
        who = it.scene, it.round, names.get(key, ""), it.before, it.after, attacker, it.outcome
        harm = it.wounds, it.blow, it.gender, it.npc, it.cause, it.scars
        event = Event(*who, *harm, rescuer, it.line, it.defeated, it.illnesses)
        yield BookEvent(number, event, is_secret)
