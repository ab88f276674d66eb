"""Wounds, bleeding and afflictions."""

from typing import TypeVar

from msgspec.structs import replace

from shram.core.errors import Refusal
from shram.engine.effect_cards import Affliction
from shram.engine.wounds import is_on, wound_named, wound_numbered
from shram.games.ide4.rules.health import die, settle
from shram.games.ide4.rules.sheet import Bleeding, Sheet, Wound
from shram.games.ide4.rules.values import Rules

T = TypeVar("T")


def swap(items: tuple[T, ...], old: T, *new: T) -> tuple[T, ...]:
    """Replaces or drops the first of equal items: two wounds can be alike in everything."""
    place = items.index(old)
    return (*items[:place], *new, *items[place + 1 :])


def add_wound(sheet: Sheet, wound: Wound) -> Sheet:
    return replace(sheet, wounds=(*sheet.wounds, wound))


def wounds_on(sheet: Sheet, part: str | None) -> list[Wound]:
    """The wounds on that body part, or all of them."""
    return [wound for wound in sheet.wounds if not part or is_on(wound, part)]


def close_wound(
    sheet: Sheet, name: str, part: str | None, scar: str | None, number: int | None = None
) -> Sheet:
    if number:
        wound = wound_numbered(sheet.wounds, number, name, part)
    else:
        # Of wounds that share a name and a part, a treated one closes first.
        wound = wound_named(sorted(sheet.wounds, key=lambda each: not each.treated), name, part)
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
