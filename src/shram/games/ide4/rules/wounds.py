"""Wounds, bleeding and afflictions."""

import re
from typing import TypeVar

from msgspec.structs import replace

from shram.core.errors import Refusal
from shram.core.text import fold, read_named
from shram.engine.effect_cards import Affliction
from shram.games.ide4.rules.health import die, settle
from shram.games.ide4.rules.sheet import Bleeding, Sheet, Wound
from shram.games.ide4.rules.values import Rules
from shram.i18n import LANGUAGES, messages

T = TypeVar("T")


def swap(items: tuple[T, ...], old: T, *new: T) -> tuple[T, ...]:
    """Replaces or drops the first of equal items: two wounds can be alike in everything."""
    place = items.index(old)
    return (*items[:place], *new, *items[place + 1 :])


def add_wound(sheet: Sheet, wound: Wound) -> Sheet:
    return replace(sheet, wounds=(*sheet.wounds, wound))


def wounds_on(sheet: Sheet, part: str | None) -> list[Wound]:
    """The wounds on that body part, or all of them."""
    return [wound for wound in sheet.wounds if not part or _is_on(wound, part)]


def _is_on(wound: Wound, part: str) -> bool:
    """The leg takes in the left leg, but the right leg does not."""
    named, hurt = (set(map(fold, text.split())) for text in (part, wound.part or ""))
    return is_exactly_on(wound, part) or (bool(hurt) and (named <= hurt or hurt <= named))


def is_exactly_on(wound: Wound, part: str | None) -> bool:
    """With no `part`, whether the wound has none either."""
    return fold(wound.part or "") == fold(part or "")


def wound_numbered(sheet: Sheet, number: int, name: str | None, part: str | None) -> Wound:
    """By its place on the sheet. A name or a part that is given too must fit it."""
    if number > len(sheet.wounds):
        raise Refusal("not-on-sheet.number", number=number, count=len(sheet.wounds))
    wound = sheet.wounds[number - 1]
    if not fold(wound.name).startswith(fold(name or "")) or (part and not _is_on(wound, part)):
        described = ", ".join(filter(None, (wound.name, wound.part)))
        raise Refusal("not-on-sheet.other-wound", number=number, name=described)
    return wound


def close_wound(
    sheet: Sheet, name: str, part: str | None, scar: str | None, number: int | None = None
) -> Sheet:
    if number:
        wound = wound_numbered(sheet, number, name, part)
    else:
        # Of wounds that share a name and a part, a treated one closes first, and then the oldest.
        ordered = sorted(
            wounds_on(sheet, part),
            key=lambda each: (not is_exactly_on(each, part), not each.treated),
        )
        wound = read_named(name, {each.name: each for each in reversed(ordered)}, "not-on-sheet")
    scars = (*sheet.scars, scar) if scar else sheet.scars
    return replace(sheet, wounds=swap(sheet.wounds, wound), scars=scars)


def is_loss_suggested(sheet: Sheet, rules: Rules) -> bool:
    if not sheet.bleeding or sheet.bleeding.per_round is not None:
        return False
    origin = rules.origin(f"bleeding.{sheet.bleeding.degree}.per_round")
    return origin == "suggested" and loss_per_round(sheet, rules) > 0


def loss_per_round(sheet: Sheet, rules: Rules) -> int:
    if not sheet.bleeding or sheet.rung:
        return 0
    own = sheet.bleeding.per_round
    return rules.bleeding[sheet.bleeding.degree].per_round if own is None else own


def is_milder(degree: str, sheet: Sheet, rules: Rules) -> bool:
    old = sheet.bleeding
    return old is not None and rules.bleeding[degree].rank < rules.bleeding[old.degree].rank


def lacks_a_wound(sheet: Sheet, rules: Rules) -> bool:
    """Whether heavy or worse bleeding has no wound on the sheet to come from."""
    if not sheet.bleeding or sheet.wounds:
        return False
    return rules.bleeding[sheet.bleeding.degree].rank >= rules.bleeding["heavy"].rank


def bleed(
    sheet: Sheet, degree: str, rules: Rules, rounds: int | None = None, per_round: int | None = None
) -> Sheet:
    rule, old = rules.bleeding[degree], sheet.bleeding
    if rounds is not None and not rule.rounds:
        raise Refusal("no-count", degree=degree)
    if old and is_milder(degree, sheet, rules):
        if per_round is None or per_round <= loss_per_round(sheet, rules):
            return sheet
        return replace(sheet, bleeding=replace(old, per_round=per_round))
    counts = [count for count in (old.rounds_left if old else None, rule.rounds) if count]
    if old and old.degree == degree and old.rounds_left:
        counts = [old.rounds_left]
    if per_round is None and old:
        per_round = old.per_round
    bleeding = Bleeding(degree, rounds or min(counts, default=None), per_round)
    stabilized = sheet.stabilized and bleeding.rounds_left is None
    return replace(sheet, bleeding=bleeding, stabilized=stabilized)


def stop_bleeding(sheet: Sheet) -> Sheet:
    return settle(replace(sheet, bleeding=None))


def with_afflictions(sheet: Sheet, afflictions: tuple[Affliction, ...], rules: Rules) -> Sheet:
    if len(afflictions) < len(sheet.afflictions):
        sheet = replace(sheet, weak_for=rules.recovery.weakness_days * rules.recovery.day_seconds)
    sheet = replace(sheet, afflictions=afflictions)
    return die(sheet, "affliction") if any(each.has_killed for each in afflictions) else sheet


def cure(sheet: Sheet, affliction: Affliction, rules: Rules) -> Sheet:
    return with_afflictions(sheet, swap(sheet.afflictions, affliction), rules)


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
