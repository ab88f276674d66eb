"""What the journal keeps of each command."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from shram.core.dice import Roll
from shram.core.records import Record
from shram.core.report import Note, Step
from shram.engine.game import S
from shram.engine.health_summary import HealthSummary
from shram.engine.state import Anyone, Changes, Gender, State

# A game's health summary.
if TYPE_CHECKING:
    import typing_extensions

    G = typing_extensions.TypeVar("G", bound=HealthSummary, default=HealthSummary)
else:
    G = TypeVar("G")

# A command's fields by key, as JSON has them. Each field's type says what its value is.
Args = dict[str, Any]

EntryKind = Literal["command", "undo", "redo", "correction"]
# `undone` can still be redone, `dropped` no longer; a `step` is an undo or a redo itself.
Status = Literal["active", "undone", "dropped", "step"]

# The verbs of the checklist after a fight, which an `edit` makes into one entry.
CHECKLIST_VERBS = frozenset(
    (
        "diagnose",
        "stabilize",
        "first-aid",
        "treat",
        "wake",
        "wear",
        "condition",
        "afflict",
        "wound",
        "end-fight",
    )
)


class Command(Record, frozen=True):
    """A verb with its fields checked, in words that no language changes."""

    verb: str
    args: Args = {}


class Blow(Record, frozen=True):
    """One target's share of a hit."""

    raw: int
    lost: int
    armor: str
    steps: tuple[Step, ...]
    target: str | None = None
    attacker: str | None = None
    weapon: str | None = None


class Move(Record, Generic[G], frozen=True):
    """A character's health before and after, as the rules of that day read it."""

    id: str
    name: str
    before: G | None
    after: G | None
    npc: bool = False
    hidden: bool = False
    gender: Gender = "none"


class Entry(Record, Generic[S, G], frozen=True):
    number: int
    command: Command
    scene: int
    round: int
    kind: EntryKind = "command"
    # The entry that an undo, a redo or a correction is about.
    target: int | None = None
    at: str = ""
    rolls: tuple[Roll, ...] = ()
    # Dice that this version of the entry had no use for; a later correction may.
    spare_rolls: tuple[Roll, ...] = ()
    spare_faces: tuple[int, ...] = ()
    blows: tuple[Blow, ...] = ()
    notes: tuple[Note, ...] = ()
    moves: tuple[Move[G], ...] = ()
    changes: Changes[S] = Changes()


class JournalRow(Record, frozen=True):
    """An entry as it was written, and as the corrections in force have left it."""

    written: Entry
    status: Status
    # None if a correction took it back.
    current: Entry | None
    corrected_by: int | None = None

    @property
    def in_force(self) -> Entry | None:
        """The entry, if it is a command that the present state stands on."""
        return self.current if self.status == "active" and self.written.kind == "command" else None


def health_summary(state: State, character: Anyone) -> HealthSummary:
    conditions = sorted(each.name for each in character.conditions)
    return state.game.health_summary(character.sheet, state.rules, conditions)


def moves_between(before: State, after: State, ids: Iterable[str]) -> tuple[Move, ...]:
    moves = []
    for key in dict.fromkeys(ids):
        old, new = before.characters.get(key), after.characters.get(key)
        known = [character for character in (old, new) if character]
        moves.append(
            Move(
                key,
                known[-1].name,
                health_summary(before, old) if old else None,
                health_summary(after, new) if new else None,
                npc=any(character.npc for character in known),
                hidden=any(character.hidden for character in known),
                gender=known[-1].gender,
            )
        )
    return tuple(moves)
