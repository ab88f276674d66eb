"""The sheet editor's part for «Реколонизация»."""

from collections.abc import Iterator

from shram.engine.entries import Command
from shram.engine.state import Character, State
from shram.games.common.editor import SheetEditor, Values, command, unfinished, whole
from shram.games.recolonization.rules.sheet import Sheet

_MARKS = {"aggravated": "*", "lethal": "X", "bashing": "/"}
_MOST_MARKS = 2000


class TrackValues(Values, frozen=True, kw_only=True):
    stamina: str = ""
    size: str = "human"
    bashing: str = "0"
    lethal: str = "0"
    aggravated: str = "0"
    pool: str = ""
    type: str = "lethal"
    weapon: str = ""
    rating: str = ""


class TrackEditor(SheetEditor[TrackValues]):
    Values = TrackValues

    def read(self, character: Character[Sheet], state: State) -> TrackValues:
        sheet, profile = character.sheet, character.profile
        weapon = state.weapon_of(character)
        return TrackValues(
            stamina=str(sheet.stamina),
            size=str(sheet.size),
            bashing=str(sheet.track.bashing),
            lethal=str(sheet.track.lethal),
            aggravated=str(sheet.track.aggravated),
            pool=str(profile.pool) if profile else "",
            type=(profile.damage if profile else None) or "lethal",
            weapon=weapon.name if weapon else "",
            rating=str(sheet.rating or ""),
        )

    def for_adding(self, wanted: TrackValues) -> dict[str, str]:
        return {"stamina": wanted.stamina, "size": wanted.size}

    def changes(self, old: TrackValues, new: TrackValues) -> Iterator[Command]:
        changed = {}
        for key in ("stamina", "size"):
            if not (value := getattr(new, key)):
                raise unfinished(key, key)
            if value != getattr(old, key):
                # To `set`, a signed number is a change, but the field holds the new value.
                changed[key] = value if value[0].isalpha() else whole(value, key, 0)
        if any(getattr(old, kind) != getattr(new, kind) for kind in _MARKS):
            counts = (whole(getattr(new, kind) or "0", kind, 0, _MOST_MARKS) for kind in _MARKS)
            marks = (mark * count for mark, count in zip(_MARKS.values(), counts, strict=True))
            changed["track"] = "".join(marks) or "."
        if changed:
            yield command("set", **changed)
        if new.weapon != old.weapon:
            yield command("equip", weapon=new.weapon, remove=not new.weapon)
        if new.rating != old.rating:
            yield command("armor", rating=str(whole(new.rating or "0", "rating", 0)))
        if new.pool and (new.pool, new.type) != (old.pool, old.type):
            yield command("profile", pool=new.pool, type=new.type)
        elif old.pool and not new.pool:
            yield command("profile", remove=True)
