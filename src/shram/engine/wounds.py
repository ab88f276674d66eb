"""Finding a wound on a sheet and on the body's outline, in any game."""

import re
from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

from shram.core.errors import Refusal
from shram.core.text import fold, read_named
from shram.engine.state import Anyone
from shram.i18n import LANGUAGES, messages


class AnyWound(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def part(self) -> str | None: ...


W = TypeVar("W", bound=AnyWound)


def wounds_of(character: Anyone | None) -> Sequence[AnyWound]:
    """Empty for nobody, and in a game that has no wounds."""
    return getattr(character and character.sheet, "wounds", ())


def is_on(wound: AnyWound, part: str) -> bool:
    """The leg takes in the left leg, but the right leg does not."""
    named, hurt = (set(map(fold, text.split())) for text in (part, wound.part or ""))
    return is_exactly_on(wound, part) or (bool(hurt) and (named <= hurt or hurt <= named))


def is_exactly_on(wound: AnyWound, part: str | None) -> bool:
    """With no `part`, whether the wound has none either."""
    return fold(wound.part or "") == fold(part or "")


def wound_numbered(wounds: Sequence[W], number: int, name: str | None, part: str | None) -> W:
    """By its place on the sheet. A name or a part that is given too must fit it."""
    if number > len(wounds):
        raise Refusal("not-on-sheet.number", number=number, count=len(wounds))
    wound = wounds[number - 1]
    if not fold(wound.name).startswith(fold(name or "")) or (part and not is_on(wound, part)):
        described = ", ".join(filter(None, (wound.name, wound.part)))
        raise Refusal("not-on-sheet.other-wound", number=number, name=described)
    return wound


def wound_named(wounds: Iterable[W], name: str, part: str | None) -> W:
    """Of several that fit, the first that is exactly on that part, or else the first."""
    fitting = (each for each in wounds if not part or is_on(each, part))
    ordered = sorted(fitting, key=lambda each: not is_exactly_on(each, part))
    return read_named(name, {each.name: each for each in reversed(ordered)}, "not-on-sheet")


# A digit is on an arm unless a leg is named.
_ZONES = ("head", "arm", "leg", "digit", "back", "belly", "chest")


def zone_of(part: str | None) -> str | None:
    """None for a part that is not recognised. A limb has a side only if one is named."""
    words = re.findall(r"\w+", (part or "").casefold().replace("ё", "е"))

    def mentions(key: str) -> bool:
        stems = (stem for lang in LANGUAGES for stem in messages(lang)[f"zone.{key}"].split("|"))
        return any(word.startswith(stem) for stem in stems for word in words)

    zone = next(filter(mentions, _ZONES), None)
    zone = "arm" if zone == "digit" else zone
    sides = list(filter(mentions, ("left", "right")))
    return f"{sides[0]}-{zone}" if zone in ("arm", "leg") and len(sides) == 1 else zone
