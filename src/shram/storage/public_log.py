"""The history as players may know it."""

from collections.abc import Iterator
from typing import Any

from shram.core.records import encode
from shram.engine.events import Event, Happening, event_of
from shram.engine.state import State
from shram.storage.indexes import ATTACKER_SEEN, standing
from shram.storage.journal import Journal

_EVENTS = f"""
SELECT entry, body, {standing("name", "character")}, {standing("npc", "character")},
    CASE WHEN {ATTACKER_SEEN} THEN {standing("name", "attacker")} END
FROM events INDEXED BY events_shown WHERE shown ORDER BY entry DESC, place DESC LIMIT -1 OFFSET ?
"""
# These two search the stored JSON only to spare decoding it all. What they find is then checked.
_EVENTS_WITH_TEXT = "SELECT body FROM events WHERE shown AND instr(body, ?)"
_ENTRIES_WITH_TEXT = """
SELECT number FROM entries WHERE instr(body, ?1)
UNION SELECT entry FROM revisions WHERE instr(body, ?1)
"""


def public_log(journal: Journal, state: State, skip: int = 0) -> Iterator[Event]:
    """Newest first: what was in sight then and still is, under today's names."""
    return (event for _, event in events_by_entry(journal, state, skip))


def events_by_entry(journal: Journal, state: State, skip: int = 0) -> Iterator[tuple[int, Event]]:
    """The same, each with its entry's number, which no player may be given."""
    store = journal.store
    health_summary: Any = state.game.Summary
    kind = Happening[health_summary]
    for number, body, name, npc, attacker in store.query(_EVENTS, skip):
        yield number, event_of(store.unseal(body, kind), name, npc=npc, attacker=attacker)


def conditions_made_in_play(journal: Journal) -> set[str]:
    """Those that `condition --new` has added to the rules. It searches the whole history."""
    made: set[str] = set()
    for (number,) in journal.store.query(_ENTRIES_WITH_TEXT, b'"condition-added"').fetchall():
        entry = page.in_force if (page := journal.row(number)) else None
        if entry and entry.command.verb == "condition" and entry.changes.book:
            before, after = entry.changes.book
            made.update(key.split(".")[1] for key in after.house.keys() - before.house.keys())
    return made


def was_seen(journal: Journal, state: State, condition: str) -> bool:
    """Whether someone in sight has the condition, or the players' log tells of it."""
    present = (each for each in state.characters.values() if not each.hidden)
    if any(held.name == condition for each in present for held in each.conditions):
        return True
    health_summary: Any = state.game.Summary
    for (body,) in journal.store.query(_EVENTS_WITH_TEXT, encode(condition)):
        happening = journal.store.unseal(body, Happening[health_summary])
        if any(g and condition in g.conditions for g in (happening.before, happening.after)):
            return True
    return False
