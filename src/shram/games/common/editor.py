"""The sheet editor's values, and the commands that bring a character to them."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Generic, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from shram.core.errors import Refusal
from shram.core.text import LARGEST, read_whole
from shram.engine.entries import Args, Command
from shram.engine.numbering import numbered
from shram.engine.seating import MOST_COPIES
from shram.engine.state import Anyone, State


class Values(Struct, frozen=True, kw_only=True):
    """What the editor's fields hold. Numbers are text, as typed; the defaults are a newcomer's."""

    name: str = ""
    side: str = "party"
    gender: str = "none"
    hidden: bool = False
    benched: bool = False
    note: str = ""
    # Only a newcomer has these two.
    count: str = ""
    initiative: str = ""


V = TypeVar("V", bound=Values)


class SheetEditor(ABC, Generic[V]):
    """A game's part of the editor."""

    Values: type[V]

    @abstractmethod
    def read(self, character: Anyone, state: State) -> V:
        """The game's own fields."""

    @abstractmethod
    def for_adding(self, wanted: V) -> dict[str, str]:
        """The fields that `add` takes. They have the same names there."""

    @abstractmethod
    def changes(self, old: V, new: V) -> Iterator[Command]:
        """The commands for the game's own fields, without their `who`."""


class HasEditor(Generic[V]):
    """A base of any game that has a page."""

    editor: SheetEditor[V]


def unfinished(what: str, field: str) -> Refusal:
    return Refusal(f"unfinished.{what}").in_field(field)


def whole(text: str, field: str, low: int, high: int = LARGEST) -> int:
    try:
        return read_whole(text, low, high)
    except Refusal as refusal:
        refusal.field = field
        raise


def command(verb: str, **args: object) -> Command:
    """Blank fields and unset flags are left out."""
    return Command(verb, {k: v for k, v in args.items() if v != "" and v is not False})


def values_of(editor: SheetEditor[V], character: Anyone, state: State) -> V:
    return replace(
        editor.read(character, state),
        name=character.name,
        side=character.side,
        gender=character.gender,
        hidden=character.hidden,
        benched=character.benched,
        note=character.note or "",
    )


def to_change(editor: SheetEditor[V], current: V, opened: V, typed: V) -> list[Args]:
    """Only the fields edited since it `opened` count, so a hit that landed meanwhile stands."""
    edited = {key: value for key, value in asdict(typed).items() if value != getattr(opened, key)}
    wanted = replace(current, **edited)
    if not wanted.name:
        raise unfinished("name", "name")
    commands = list(_changes(editor, current, wanted))
    if wanted.name != current.name:
        commands.append(command("rename", name=wanted.name))
    return [_aimed(each, current.name) for each in commands]


def to_add(editor: SheetEditor[V], wanted: V, state: State) -> list[Args]:
    if not wanted.name:
        raise unfinished("name", "name")
    is_npc = wanted.side != "party"
    count = whole(wanted.count, "count", 1, MOST_COPIES) if is_npc and wanted.count else 1
    shared = {"name": wanted.name, "side": wanted.side, "hidden": is_npc and wanted.hidden}
    shared |= editor.for_adding(wanted)
    if wanted.gender != "none":
        shared["gender"] = wanted.gender
    add = command("add", **shared, count=count > 1 and count)
    who = _names_of_copies(wanted.name, count, state) if count > 1 else wanted.name
    added = replace(editor.Values(), **shared)
    commands = [{"verb": add.verb, "args": add.args}]
    commands += [_aimed(each, who) for each in _changes(editor, added, wanted)]
    if wanted.initiative:
        order = [[who, whole(wanted.initiative, "initiative", -LARGEST)]]
        commands.append({"verb": "initiative", "args": {"order": order}})
    return commands


def _names_of_copies(name: str, count: int, state: State) -> str | list[str]:
    """The whole group, unless some of its members were at the table already."""
    last = max(numbered(name, state), default=0)
    return [f"{name} {last + n + 1}" for n in range(count)] if last else f"@{name}"


def _aimed(change: Command, who: str | list[str]) -> Args:
    return {"verb": change.verb, "args": {"who": who, **change.args}}


def _changes(editor: SheetEditor[V], old: V, new: V) -> Iterator[Command]:
    own = list(editor.changes(old, new))
    yield from own
    # Some tiers make an NPC, so the side is set after the tier.
    if new.side != old.side or any("tier" in each.args for each in own):
        yield command("set", side=new.side)
    if new.gender != old.gender:
        yield command("set", gender=new.gender)
    if new.side != "party" and new.hidden != old.hidden:
        yield command("hide" if new.hidden else "reveal")
    if new.note != old.note:
        yield command("note", text=new.note, remove=not new.note)
    if new.benched != old.benched:
        yield command("bench", **{"return": old.benched})
