"""The history as players may know it."""

from collections.abc import Iterator

from shram.engine.events import Event, Happening, event_of
from shram.engine.state import Anyone, State
from shram.storage.bodies import specialized
from shram.storage.indexes import ATTACKER_SEEN, standing
from shram.storage.journal import Journal

_SELECT = f"""
SELECT entry, place, body, {standing("name", "character")}, {standing("npc", "character")},
    CASE WHEN {ATTACKER_SEEN} THEN {standing("name", "attacker")} END
FROM events
"""
_EVENTS = f"""{_SELECT} INDEXED BY events_shown WHERE shown
UNION ALL {_SELECT} WHERE seen_of = 'bearer' AND character = ?
ORDER BY entry DESC, place DESC LIMIT -1 OFFSET ?
"""
_EVENT_ABOUT = f"{_SELECT} WHERE shown AND entry = ? AND character = ?"
_EVENT_WITH_CONDITION = """
SELECT 1 FROM events, json_each(events.conditions) WHERE shown AND value = ? LIMIT 1
"""


def events_by_entry(
    journal: Journal, state: State, skip: int = 0, owner: str | None = None
) -> Iterator[tuple[int, Event]]:
    """Yields what was in sight then and still is, under today's names, the newest first.

    Each comes with its entry's number, which no player may be given. With the id of the reader's
    own character, it tells of that character's afflictions too.
    """
    store = journal.store
    kind = specialized(Happening, state.game.Summary)
    for number, _, body, name, npc, attacker in store.query(_EVENTS, owner, skip):
        happening = store.unseal(body, kind)
        yield number, event_of(happening, name or "", npc=bool(npc), attacker=attacker)


def event_about(journal: Journal, state: State, entry: int, character: str) -> Event | None:
    """Gives what players may know of what that entry did to the character."""
    kind = specialized(Happening, state.game.Summary)
    for _, _, body, name, npc, attacker in journal.store.query(_EVENT_ABOUT, entry, character):
        return event_of(journal.store.unseal(body, kind), name, npc=bool(npc), attacker=attacker)
    return None


def former_party(journal: Journal) -> Iterator[Anyone]:
    """Yields the player characters who were removed in sight, as they were then."""
    sql = "SELECT character, entry FROM standings WHERE gone AND NOT npc AND NOT hidden"
    for key, number in journal.store.query(sql).fetchall():
        row = journal.row(number)
        if row and row.current and (last := row.current.changes.characters[key][0]):
            yield last


def conditions_made_in_play(journal: Journal) -> set[str]:
    """Gives those that `condition --new` has added to the rules."""
    return {name for (name,) in journal.store.query("SELECT name FROM made_conditions")}


def was_seen(journal: Journal, state: State, condition: str) -> bool:
    """Tells whether someone in sight has the condition, or the players' log tells of it."""
    present = (each for each in state.characters.values() if not each.hidden)
    if any(held.name == condition for each in present for held in each.conditions):
        return True
    return journal.store.value(_EVENT_WITH_CONDITION, condition) is not None
