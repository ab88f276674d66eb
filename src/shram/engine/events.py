"""What players could see of the history."""

from collections import Counter
from collections.abc import Iterator
from typing import Generic, Literal, NamedTuple

from shram.core.records import Record
from shram.engine.entries import Args, Command, Entry, G
from shram.engine.health_summary import HealthSummary
from shram.engine.state import Anyone, Gender

# A wound's name, and the part of the body.
WoundSeen = tuple[str, str | None]
# If players saw nobody strike, they notice a change on anyone, only on the party, or on nobody.
SeenOf = Literal["anyone", "party", "nobody"]
_BLOWS = ("hit", "damage", "finish")


class Happening(Record, Generic[G], frozen=True):
    """What an entry did to one character who was in sight. Some of it may yet be a secret."""

    scene: int
    round: int
    before: G | None
    after: G | None
    npc: bool = False
    outcome: str | None = None
    wounds: tuple[WoundSeen, ...] = ()
    blow: bool = False
    gender: Gender = "none"

    @property
    def seen_of(self) -> SeenOf:
        if _outwardly(self.before) != _outwardly(self.after):
            return "anyone"
        return "party" if not self.npc and (self.wounds or self.before != self.after) else "nobody"


class Event(NamedTuple):
    """What players saw. It has no entry number, since gaps in those would reveal secret entries."""

    scene: int
    round: int
    name: str
    before: HealthSummary | None
    after: HealthSummary | None
    attacker: str | None
    outcome: str | None
    wounds: tuple[WoundSeen, ...]
    # It came of a hit, and not of time or care.
    blow: bool
    gender: Gender
    npc: bool


def happenings(entry: Entry) -> Iterator[tuple[str, str | None, Happening]]:
    """Each with the id of the character, and of the one who struck them."""
    command, pairs = entry.command, entry.changes.characters
    attacker = next(iter(ids_in(command, "by")), None) if command.verb == "hit" else None
    struck = set(ids_in(command, "who")) if command.verb in _BLOWS else ()
    for move in entry.moves:
        if move.hidden:
            continue
        by = attacker if move.id in struck else None
        outcome = outcome_for(move.id, command.args) if by else None
        wounds = new_wounds(*pairs[move.id]) if move.id in pairs else ()
        if by or wounds or move.before != move.after:
            seen = move.before, move.after, move.npc, outcome, wounds, move.id in struck
            yield move.id, by, Happening(entry.scene, entry.round, *seen, move.gender)


def event_of(happening: Happening, name: str, *, npc: bool, attacker: str | None) -> Event:
    """`name` and `npc` are as of today. `attacker` is None unless in sight then and now.

    A blow from hiding reads just as one that names nobody: without its outcome.
    """
    before, after, wounds = happening.before, happening.after, happening.wounds
    if npc or happening.npc:
        before, after, wounds = _outwardly(before), _outwardly(after), wounds if attacker else ()
    outcome = happening.outcome if attacker else None
    moment = happening.scene, happening.round
    blow, gender = happening.blow, happening.gender
    return Event(*moment, name, before, after, attacker, outcome, wounds, blow, gender, npc)


def outcome_for(target: str, args: Args) -> str | None:
    """A hit may give some of its targets an outcome of their own."""
    for who, outcome in reversed(args.get("outcomes", ())):
        if any(target in ([part] if isinstance(part, str) else part) for part in who["parts"]):
            return str(outcome)
    return args.get("outcome")


def ids_in(command: Command, field: str) -> list[str]:
    parts = command.args[field]["parts"] if field in command.args else ()
    return [key for part in parts for key in ([part] if isinstance(part, str) else part)]


def new_wounds(old: Anyone | None, new: Anyone | None) -> tuple[WoundSeen, ...]:
    """The wounds that the new sheet has and the old one lacked. A game may have none."""
    had, has = (getattr(each and each.sheet, "wounds", ()) for each in (old, new))
    if not old or had == has:
        return ()
    before, after = (Counter((each.name, each.part) for each in wounds) for wounds in (had, has))
    return tuple((after - before).elements())


def _outwardly(health_summary: HealthSummary | None) -> HealthSummary | None:
    return health_summary and HealthSummary(health_summary.state, health_summary.conditions)
