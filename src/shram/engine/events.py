"""What players could see of the history."""

from collections import Counter
from collections.abc import Iterator
from typing import Generic, Literal, NamedTuple

from msgspec.structs import asdict, replace

from shram.core.records import Record
from shram.engine.entries import Args, Command, Entry, G
from shram.engine.health_summary import HealthSummary
from shram.engine.state import Anyone, Gender
from shram.engine.who import ids_of
from shram.engine.wounds import wounds_of

# A wound's name, and the part of the body.
WoundSeen = tuple[str, str | None]
# An affliction's name, and what became of it.
Illness = tuple[str, Literal["began", "ended", "killed"]]
# If players saw nobody strike, they notice a change on anyone, only on the party, or on nobody.
# An affliction is on no sheet but its bearer's, so only that player is told of it.
SeenOf = Literal["anyone", "party", "bearer", "nobody"]
BLOWS = ("hit", "damage", "finish")
_AID = ("stabilize", "first-aid")
DEATHS = ("unstabilized", "mortal-wound")
# Stands in for the id of a character, in an event that is about nobody.
NOBODY = ""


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
    cause: str | None = None
    scars: tuple[str, ...] = ()
    # Someone stabilised them, and is named where an attacker would be.
    rescued: bool = False
    # A line that the GM wrote for everyone.
    line: str | None = None
    # The GM ruled that a boss is beaten, whatever its health.
    defeated: bool = False
    # A happening that has these has nothing else.
    illnesses: tuple[Illness, ...] = ()

    @property
    def seen_of(self) -> SeenOf:
        if self.illnesses:
            return "bearer"
        if (
            self.line
            or self.defeated
            or _without_numbers(self.before) != _without_numbers(self.after)
        ):
            return "anyone"
        has_changed = self.wounds or self.scars or self.before != self.after
        return "party" if has_changed and not self.npc else "nobody"


class Event(NamedTuple):
    """A happening with its names. It has no entry number: gaps would reveal secret entries."""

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
    cause: str | None = None
    scars: tuple[str, ...] = ()
    rescuer: str | None = None
    line: str | None = None
    defeated: bool = False
    illnesses: tuple[Illness, ...] = ()


def happenings(
    entry: Entry, *, with_secrets: bool = False
) -> Iterator[tuple[str, str | None, Happening]]:
    """Each with the id of the character, and of the one who struck or rescued them."""
    command, pairs = entry.command, entry.changes.characters
    if command.verb == "write" and (with_secrets or command.args.get("public")):
        written = Happening(entry.scene, entry.round, None, None, line=command.args["text"])
        yield NOBODY, None, written
    if not entry.moves:
        return
    defeated = [each.who for each in entry.notes if each.key == "defeated"]
    rescuers, cause = rescues(entry), cause_in(command)
    attacker = next(iter(ids_in(command, "by")), None) if command.verb == "hit" else None
    struck = set(ids_in(command, "who")) if command.verb in BLOWS else ()
    for move in entry.moves:
        old, new = pairs.get(move.id, (None, None))
        if old and new and old.hidden and not new.hidden:
            # It reads just as a newcomer's arrival, and tells nothing of the time in hiding.
            arrival = Happening(
                entry.scene, entry.round, None, move.after, npc=new.npc, gender=move.gender
            )
            yield move.id, None, arrival
            continue
        if move.hidden and not with_secrets:
            continue
        by = attacker if move.id in struck else None
        outcome = outcome_for(move.id, command.args) if by else None
        wounds, scars = new_wounds(old, new), new_scars(old, new)
        is_defeated = move.id in defeated
        by = by or rescuers.get(move.id)
        if by or wounds or scars or is_defeated or move.before != move.after:
            happening = Happening(
                entry.scene,
                entry.round,
                move.before,
                move.after,
                npc=move.npc,
                outcome=outcome,
                wounds=wounds,
                blow=move.id in struck,
                gender=move.gender,
                cause=cause,
                scars=scars,
                rescued=move.id in rescuers,
                defeated=is_defeated,
            )
            yield move.id, by, happening
        if (with_secrets or not move.npc) and (illnesses := _illnesses(old, new)):
            unchanged = Happening(entry.scene, entry.round, move.after, move.after, move.npc)
            yield move.id, None, replace(unchanged, gender=move.gender, illnesses=illnesses)


def _illnesses(old: Anyone | None, new: Anyone | None) -> tuple[Illness, ...]:
    if not (old and new):
        return ()
    had, has = getattr(old.sheet, "afflictions", ()), getattr(new.sheet, "afflictions", ())
    if had == has:
        return ()
    before, after = ({each.name: each.has_killed for each in held} for held in (had, has))
    found: list[Illness] = [(name, "ended") for name in before if name not in after]
    found += [(name, "began") for name in after if name not in before]
    found += [(name, "killed") for name, killed in after.items() if killed and not before.get(name)]
    return tuple(found)


def whole_event(happening: Happening, name: str, by: str | None) -> Event:
    """With its secrets, for the GM. `by` is the name of the one who struck or rescued them."""
    fields = asdict(happening)
    attacker, rescuer = (None, by) if fields.pop("rescued") else (by, None)
    return Event(name=name, attacker=attacker, rescuer=rescuer, **fields)


def event_of(happening: Happening, name: str, *, npc: bool, attacker: str | None) -> Event:
    """As players saw it. `name` and `npc` are as of today.

    `attacker` is None unless in sight then and now. A blow from hiding reads just as one that
    names nobody: without its outcome.
    """
    event = whole_event(happening, name, attacker)
    event = event._replace(npc=npc, outcome=event.outcome if event.attacker else None)
    if not (npc or happening.npc):
        return event
    return event._replace(
        before=_without_numbers(event.before),
        after=_without_numbers(event.after),
        wounds=event.wounds if event.attacker else (),
        cause=None,
        scars=(),
    )


def commands_in(command: Command) -> list[Command]:
    """Those that an `edit` holds, or else the command itself."""
    if command.verb != "edit":
        return [command]
    inner = command.args.get("commands", ())
    return [Command(each["verb"], each["args"]) for each in inner if "args" in each]


def cause_in(command: Command) -> str | None:
    """In the GM's own words. A game's `die` may take a keyword as `cause`, and these beside it."""
    cause: str | None = command.args.get("cause_text", command.args.get("cause"))
    is_keyword = command.verb == "die" and cause in DEATHS
    return cause if command.verb in ("damage", "heal", "die") and not is_keyword else None


def rescues(entry: Entry) -> dict[str, str]:
    """The id of the one who stabilised them, by the id of each character stabilised by another."""
    found = {}
    for command in commands_in(entry.command):
        for helper in ids_in(command, "by") if command.verb in _AID else ():
            for patient in ids_in(command, "who"):
                old, new = entry.changes.characters.get(patient, (None, None))
                if (
                    old
                    and new
                    and patient != helper
                    and _is_saved(old.sheet, new.sheet, command.verb)
                ):
                    found[patient] = helper
    return found


def _is_saved(old: object, new: object, verb: str) -> bool:
    """Stabilising also stops lethal bleeding, where first aid stops only a lesser one."""

    def has(sheet: object, field: str) -> bool:
        return bool(getattr(sheet, field, None))

    is_stanched = verb == "stabilize" and has(old, "bleeding") and not has(new, "bleeding")
    return is_stanched or (has(new, "stabilized") and not has(old, "stabilized"))


def new_scars(old: Anyone | None, new: Anyone | None) -> tuple[str, ...]:
    had, has = getattr(old and old.sheet, "scars", ()), getattr(new and new.sheet, "scars", ())
    return tuple((Counter(has) - Counter(had)).elements()) if old and had != has else ()


def outcome_for(target: str, args: Args) -> str | None:
    """A hit may give some of its targets an outcome of their own."""
    for who, outcome in reversed(args.get("outcomes", ())):
        if target in ids_of(who):
            return str(outcome)
    return args.get("outcome")


def ids_in(command: Command, field: str) -> list[str]:
    return ids_of(command.args[field]) if field in command.args else []


def new_wounds(old: Anyone | None, new: Anyone | None) -> tuple[WoundSeen, ...]:
    """The wounds that the new sheet has and the old one lacked. A game may have none."""
    had, has = wounds_of(old), wounds_of(new)
    if not old or had == has:
        return ()
    before, after = (Counter((each.name, each.part) for each in wounds) for wounds in (had, has))
    return tuple((after - before).elements())


def _without_numbers(health_summary: HealthSummary | None) -> HealthSummary | None:
    return health_summary and HealthSummary(health_summary.state, health_summary.conditions)
