"""The history as players may know it."""

from collections.abc import Iterator

from shram.engine.events import Event, Happening, event_of
from shram.engine.state import Anyone, State
from shram.storage.bodies import specialized
from shram.storage.indexes import ATTACKER_SEEN, standing
from shram.storage.journal import Journal
from shram.storage.store import Store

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


def secret_conditions(store: Store, state: State) -> list[str]:
    """House rules are public, but a condition made up in play is secret until players see it."""
    in_sight = (each for each in state.characters.values() if not each.hidden)
    borne = {condition.name for each in in_sight for condition in each.conditions}
    return [
        name
        for (name,) in store.query("SELECT DISTINCT name FROM made_conditions").fetchall()
        if f"conditions.{name}.names" in state.book.house
        and name not in borne
        and store.value(_EVENT_WITH_CONDITION, name) is None
    ]
