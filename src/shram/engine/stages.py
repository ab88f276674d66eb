"""A boss's stages as data. The game says when one begins; `stage_changes` does what follows."""

from collections.abc import Sequence

from shram.core.records import Record
from shram.core.text import fold


class Stage(Record, frozen=True):
    name: str
    at: int
    # The armour effect that replaces the boss's own.
    effect: str | None = None
    begun: bool = False
    # What the GM is reminded of as it begins. Players never see it.
    text: str | None = None
    # The names of the weapon card that the boss takes up, and of the prepared fight that it calls.
    weapon: str | None = None
    calls: str | None = None
    # Once it has begun: the name of the weapon that it replaced, or "" for bare hands.
    put_away: str | None = None


def weapon_keys(stages: Sequence[Stage]) -> list[str]:
    return [fold(each.weapon) for each in stages if each.weapon]


def newly_begun(before: Sequence[Stage], after: Sequence[Stage]) -> list[Stage]:
    """A begun stage that has only got another name is not among them."""
    begun = {fold(each.name) for each in before if each.begun}
    renamed = renamed_stages(before, after)
    return [s for s in after if s.begun and fold(s.name) not in begun and s.name not in renamed]


def renamed_stages(before: Sequence[Stage], after: Sequence[Stage]) -> dict[str, Stage]:
    """Begun stages by their new names. An editor renames one by removing it and adding another."""
    old_names, new_names = ({fold(each.name) for each in stages} for stages in (before, after))
    gone = [each for each in before if each.begun and fold(each.name) not in new_names]
    thresholds = {each.at for each in gone}
    added = (s for s in after if fold(s.name) not in old_names and (s.begun or s.at in thresholds))
    return {new.name: old for new, old in zip(added, gone, strict=False)}
