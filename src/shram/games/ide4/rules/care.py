"""Stabilising, first aid and medical aid."""

from msgspec.structs import replace

from shram.core.errors import Refusal
from shram.core.text import fold, read_named, some
from shram.engine.effect_cards import Affliction
from shram.engine.wounds import is_exactly_on, wound_numbered
from shram.games.ide4.rules.health import settle
from shram.games.ide4.rules.sheet import Sheet, Wound, is_threatened
from shram.games.ide4.rules.values import SUCCESSES, Outcome, Rules
from shram.games.ide4.rules.wounds import (
    cure,
    stop_bleeding,
    swap,
    wounds_on,
)


def stabilize(sheet: Sheet, outcome: Outcome, rules: Rules) -> Sheet:
    if not is_threatened(sheet):
        raise Refusal("no-threat")
    if outcome in SUCCESSES:
        return settle(replace(sheet, bleeding=None, stabilized=True))
    if outcome == "tragedy":
        return replace(sheet, worsened=True)
    if outcome == "partial" and sheet.bleeding and sheet.bleeding.rounds_left:
        longer = sheet.bleeding.rounds_left + rules.care.partial_rounds
        return replace(sheet, bleeding=replace(sheet.bleeding, rounds_left=longer))
    return sheet


def first_aid(sheet: Sheet, outcome: Outcome) -> Sheet:
    return stop_bleeding(sheet) if outcome in SUCCESSES else sheet


def untreated(sheet: Sheet, part: str | None = None) -> list[Wound | Affliction]:
    """Wounds and afflictions, or the wounds on one part."""
    ailments: list[Wound | Affliction] = [w for w in wounds_on(sheet, part) if not w.treated]
    return [*ailments, *(() if part else sheet.afflictions)]


def find_ailment(
    sheet: Sheet, name: str | None, part: str | None, number: int | None = None
) -> Wound | Affliction:
    """The untreated wound or the affliction that is meant."""
    if number:
        wound = wound_numbered(sheet.wounds, number, name, part)
        if wound.treated:
            raise Refusal("nothing-to-do.treated", text=wound.name)
        return wound
    ailments = untreated(sheet, part)
    if not ailments:
        raise Refusal("nothing-to-do.treat")
    if name:
        # A wound that is already treated must not pass for the beginning of another name.
        names = {fold(ailment.name) for ailment in ailments}
        if fold(name) in {fold(wound.name) for wound in sheet.wounds} - names:
            raise Refusal("nothing-to-do.treated", text=name)
        ailments.sort(key=lambda each: isinstance(each, Wound) and not is_exactly_on(each, part))
        return read_named(name, {each.name: each for each in reversed(ailments)}, "not-on-sheet")
    exact = [each for each in ailments if isinstance(each, Wound) and is_exactly_on(each, part)]
    ailments = list(exact) if part and exact else ailments
    if len(ailments) > 1:
        raise Refusal(
            "which-one", choices=some(ailment.name for ailment in ailments), cure={"all": True}
        )
    return ailments[0]


def treat(sheet: Sheet, outcome: Outcome, ailment: Wound | Affliction, rules: Rules) -> Sheet:
    if outcome not in SUCCESSES:
        return sheet
    if isinstance(ailment, Affliction):
        return cure(sheet, ailment, rules)
    treated = swap(sheet.wounds, ailment, replace(ailment, treated=True))
    return stop_bleeding(replace(sheet, wounds=treated))
