"""One character's story, worked out from the journal. Call it inside a transaction."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from shram.core.text import fold
from shram.engine.entries import Entry
from shram.engine.events import Event, cause_in, commands_in, ids_in, new_scars
from shram.engine.state import Anyone, State
from shram.engine.story import StoryFact
from shram.engine.wounds import AnyWound, wounds_of
from shram.storage.chapters import Chapters, Moment
from shram.storage.indexes import ATTACKER_SEEN
from shram.storage.journal import Journal
from shram.storage.public_log import event_about, events_by_entry

# A longer line of health is thinned to the lowest and highest points of each stretch.
MOST_HEALTH_POINTS = 120
# The events in which players saw who struck, or who helped.
_SEEN_ACT = f"SELECT 1 FROM events WHERE shown AND {ATTACKER_SEEN}"


class Origin(NamedTuple):
    """Who or what did it, as far as the reader may know, and when."""

    by: str | None = None
    weapon: str | None = None
    cause: str | None = None
    moment: Moment | None = None


@dataclass
class PastWound:
    name: str
    part: str | None
    origin: Origin
    is_open: bool = True
    scar: str | None = None


class StoryReader:
    """For players it tells only what their log does: no weapon, and no attacker out of sight."""

    def __init__(self, journal: Journal, state: State, who: Anyone, *, for_players: bool) -> None:
        self._journal, self._store, self._state, self._who = journal, journal.store, state, who
        self._for_players, self._chapters = for_players, Chapters(journal.store)
        # SQL for all the character's facts, and for those that the reader may know.
        self._own = "FROM facts WHERE character = ?"
        self._known = f"{self._own} AND facts & {StoryFact.IN_PARTY}" if for_players else self._own

    def wounds(self) -> list[PastWound]:
        """The oldest first, open and closed."""
        past: list[PastWound] = []
        # In the order of the sheet.
        carried: list[PastWound] = []
        sql = (
            f"SELECT entry, facts {self._own} AND facts & {StoryFact.WOUNDS_CHANGED} ORDER BY entry"
        )
        for number, facts in self._store.query(sql, self._who.id).fetchall():
            entry = self._entry(number)
            is_known = not self._for_players or bool(facts & StoryFact.IN_PARTY)
            old, new = entry.changes.characters[self._who.id]
            had, has = wounds_of(old), wounds_of(new)
            places = _earlier_places(had, has)
            _choose_by_number(carried, places, entry)
            closed = [each for place, each in enumerate(carried) if place not in places]
            _close(closed, entry, self._who.id, new_scars(old, new) if is_known else ())
            earlier, carried = carried, []
            for wound, place in zip(has, places, strict=True):
                if place is not None:
                    carried.append(earlier[place])
                    continue
                origin = self._origin(entry) if old and is_known else Origin()
                carried.append(PastWound(wound.name, wound.part, origin))
                # The log does not tell of wounds that a character came with.
                if is_known and (old or not self._for_players):
                    past.append(carried[-1])
        return [*self._older_scars(past), *past]

    def _older_scars(self, past: list[PastWound]) -> Iterator[PastWound]:
        """Those that came with the sheet, as from a spreadsheet."""
        explained = [each.scar for each in past]
        for scar in () if self._for_players else getattr(self._who.sheet, "scars", ()):
            if scar in explained:
                explained.remove(scar)
            else:
                yield PastWound(scar, None, Origin(), is_open=False, scar=scar)

    def death(self) -> Origin | None:
        sql = f"SELECT max(entry) {self._known} AND facts & {StoryFact.DIED}"
        number = self._store.value(sql, self._who.id)
        if not (number and self._state.is_dead(self._who)):
            return None
        entry = self._entry(number)
        origin = self._origin(entry)
        return origin._replace(cause=cause_in(entry.command) or origin.cause)

    def fights(self) -> int:
        attacked = f"SELECT scene {self._own} AND facts & {StoryFact.ATTACKED}"
        if self._for_players:
            attacked += f" AND EXISTS ({_SEEN_ACT} AND entry = facts.entry)"
        fought = f"SELECT scene {self._known} AND facts & {StoryFact.FOUGHT}"
        return self._count(f"({attacked} UNION {fought})", self._who.id, self._who.id)

    def falls(self) -> int:
        return self._count(f"(SELECT 1 {self._known} AND facts & {StoryFact.FELL})", self._who.id)

    def rescues(self) -> int:
        rows = "rescues WHERE rescuer = ?"
        if self._for_players:
            rows += f" AND EXISTS ({_SEEN_ACT} AND entry = rescues.entry AND character = patient)"
        return self._count(rows, self._who.id)

    def health(self) -> list[tuple[int, Moment]]:
        """In percent, the oldest first. The last point is always the latest."""
        sql = f"SELECT health, entry, scene {self._known} AND health IS NOT NULL ORDER BY entry"
        rows: list[tuple[int, int, int]] = self._store.query(sql, self._who.id).fetchall()
        if len(rows) > MOST_HEALTH_POINTS:
            size = -(-len(rows) // (MOST_HEALTH_POINTS // 2 - 1))
            stretches = (rows[start : start + size] for start in range(0, len(rows), size))
            kept = {point for each in stretches for point in (min(each), max(each))} | {rows[-1]}
            rows = sorted(kept, key=lambda row: row[1])
        return [(health, self._chapters.moment(entry, scene)) for health, entry, scene in rows]

    def _origin(self, entry: Entry) -> Origin:
        """Blames what the entry did on the last hit or plain damage that they took in its scene."""
        moment = self._chapters.moment(entry.number, entry.scene)
        sql = f"SELECT entry, scene {self._known} AND entry <= ? AND facts & {StoryFact.HARMED}"
        found = self._store.query(f"{sql} ORDER BY entry DESC LIMIT 1", self._who.id, entry.number)
        number, scene = found.fetchone() or (None, None)
        if number is None or scene != entry.scene:
            return Origin(moment=moment)
        if self._for_players:
            seen = event_about(self._journal, self._state, number, self._who.id)
            return Origin(seen and seen.attacker, None, seen and seen.cause, moment)
        blow = self._entry(number)
        weapon = next((each.weapon for each in blow.blows), None)
        return Origin(self._attacker(blow), weapon, cause_in(blow.command), moment)

    def _attacker(self, blow: Entry) -> str | None:
        """The attacker's name as it is today, or as it was when they were removed."""
        sql = "SELECT name FROM standings WHERE character = ? ORDER BY entry DESC LIMIT 1"
        names = (self._store.value(sql, key) for key in ids_in(blow.command, "by"))
        return next(names, None)

    def _entry(self, number: int) -> Entry:
        row = self._journal.row(number)
        assert row and row.current
        return row.current

    def _count(self, rows: str, *values: str) -> int:
        count: int = self._store.value(f"SELECT count(*) FROM {rows}", *values)
        return count


def events_among(journal: Journal, state: State, entries: range) -> list[tuple[int, Event]]:
    """What players saw in those entries, the oldest first."""
    sql = "SELECT count(*) FROM events WHERE shown AND entry >= ?"
    events = events_by_entry(journal, state, skip=journal.store.value(sql, entries.stop))
    return list(takewhile(lambda pair: pair[0] in entries, events))[::-1]


def _earlier_places(had: Sequence[AnyWound], has: Sequence[AnyWound]) -> list[int | None]:
    """For each wound on the sheet, its place before the entry, or None if it is new."""
    free, places = dict(enumerate(had)), dict[int, int]()
    # Of two wounds that are just alike the rules close the first, and add a new one last.
    order = range(len(has)) if len(has) >= len(had) else range(len(has) - 1, -1, -1)
    for same in (lambda a, b: a == b, lambda a, b: (a.name, a.part) == (b.name, b.part)):
        for now in (each for each in order if each not in places):
            fitting = [place for place, wound in free.items() if same(wound, has[now])]
            if fitting:
                places[now] = fitting[0 if order.step > 0 else -1]
                del free[places[now]]
    return [places.get(now) for now in range(len(has))]


def _choose_by_number(carried: list[PastWound], places: list[int | None], entry: Entry) -> None:
    """Makes `wound --close --number N` close the Nth wound of the story.

    Equal wounds cannot be told apart on the sheet, so `_earlier_places` takes the first for the
    closed one. Their origins differ, though, so that one is swapped with the one that was named.
    """
    args = entry.command.args
    if entry.command.verb == "wound" and args.get("close") and (number := args.get("number")):
        lost = next(place for place in range(len(carried)) if place not in places)
        carried[lost], carried[number - 1] = carried[number - 1], carried[lost]


def _close(wounds: list[PastWound], entry: Entry, bearer: str, scars: Sequence[str]) -> None:
    closings = [
        each.args
        for each in commands_in(entry.command)
        if each.verb == "wound" and each.args.get("close") and bearer in ids_in(each, "who")
    ]
    # A checklist closes them from the end, and two may have one name.
    closings.sort(key=lambda args: args.get("number", 0))
    for wound in wounds:
        wound.is_open = False
        for args in closings:
            is_named = fold(wound.name).startswith(fold(args["name"]))
            is_there = fold(args.get("part") or wound.part or "") in fold(wound.part or "")
            if len(wounds) == 1 or (is_named and is_there):
                wound.scar = args.get("scar") if args.get("scar") in scars else None
                closings.remove(args)
                break
