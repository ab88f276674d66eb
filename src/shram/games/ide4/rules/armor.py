"""Armour: quick effects, coverage and strength, and wear."""

from fractions import Fraction

from msgspec.structs import replace

from shram.core.dice import Dice
from shram.core.errors import Refusal
from shram.core.report import Step, Term
from shram.core.rulebook import Origin
from shram.core.text import fold
from shram.games.ide4.rules.sheet import Armor, Piece, Sheet, boss_traits
from shram.games.ide4.rules.values import Rules, Wear

WORN = "worn"


def split_effect(effect: str, rules: Rules) -> tuple[str, int]:
    """`reduce:5` as its name and its number."""
    name, colon, number = effect.partition(":")
    if name not in rules.effects or (name == "reduce") != (bool(colon) and number.isdecimal()):
        choices = ["reduce:N" if each == "reduce" else each for each in rules.effects]
        raise Refusal("unknown-word", text=effect, choices=choices)
    return name, int(number) if name == "reduce" else 0


def kit(sheet: Sheet, rules: Rules) -> tuple[int, int] | None:
    """Coverage and strength in force, or None without any pieces."""
    armor = sheet.armor
    if not armor.pieces:
        return None
    coverage = min(rules.armor.cap, sum(piece.coverage for piece in armor.pieces))
    strength = min(rules.armor.cap, sum(piece.strength for piece in armor.pieces))
    if armor.wear:
        coverage = max(0, coverage - rules.wear[armor.wear].coverage_loss)
        strength = max(0, strength - rules.wear[armor.wear].strength_loss)
    return coverage, strength


def suggested_marks(sheet: Sheet, rules: Rules) -> list[Origin | None]:
    """For coverage and for strength: `suggested` if wear lowers it by a number of ours."""
    wear = sheet.armor.wear if sheet.armor.pieces else None
    keys = (f"wear.{wear}.coverage_loss", f"wear.{wear}.strength_loss")
    return ["suggested" if wear and rules.origin(key) == "suggested" else None for key in keys]


def stage_effect(sheet: Sheet) -> str | None:
    effects = [stage.effect for stage in boss_traits(sheet).stages if stage.begun and stage.effect]
    return effects[-1] if effects else None


def has_armor(sheet: Sheet) -> bool:
    return bool(sheet.armor.pieces or sheet.armor.quick or stage_effect(sheet))


def absorb(
    sheet: Sheet, raw: Fraction, effect: str | None, rules: Rules, dice: Dice
) -> tuple[str, list[Step]]:
    """The armour's result and its steps. `effect` is the GM's choice for this hit."""
    if effect and effect != WORN:
        return _quick(raw, effect, "chosen", rules)
    if staged := stage_effect(sheet):
        return _quick(raw, staged, "stage", rules)
    if numbers := kit(sheet, rules):
        return _roll(raw, *numbers, suggested_marks(sheet, rules), rules, dice)
    if sheet.armor.quick:
        return _quick(raw, sheet.armor.quick, "usual", rules)
    return "none", []


def after_effect(raw: int, effect: str, rules: Rules) -> int:
    name, number = split_effect(effect, rules)
    rule = rules.effects[name]
    return max(0, raw * rule.share.numerator // rule.share.denominator - rule.less - number)


def chance_to_hold(coverage: int, strength: int, rules: Rules) -> Fraction:
    """That both dice fall within one piece's numbers."""
    most = min(rules.armor.cap, rules.armor.die)
    return Fraction(min(coverage, most) * min(strength, most), rules.armor.die**2)


def _quick(raw: Fraction, effect: str, source: str, rules: Rules) -> tuple[str, list[Step]]:
    name, number = split_effect(effect, rules)
    rule = rules.effects[name]
    less = Fraction(rule.less + number)
    left = Fraction(after_effect(int(raw), effect, rules))
    terms = (
        Term("raw", raw),
        Term("share", rule.share, rules.origin(f"effects.{name}.share")),
        Term("less", less, rules.origin(f"effects.{name}.less") if rule.less else None),
    )
    return name, [Step("quick", left, terms, {"effect": name, "source": source})]


def _roll(
    raw: Fraction,
    coverage: int,
    strength: int,
    marks: list[Origin | None],
    rules: Rules,
    dice: Dice,
) -> tuple[str, list[Step]]:
    def step(code: str, value: Fraction, face: int, limit: int) -> Step:
        mark = marks[0] if code in ("gap", "covered") else marks[1]
        terms = Term("face", Fraction(face)), Term("limit", Fraction(limit), mark)
        return Step(code, value, terms)

    face = dice.roll(rules.armor.die, "coverage")
    if face > coverage:
        return "gap", [step("gap", raw, face, coverage)]
    covered = step("covered", raw, face, coverage)
    face = dice.roll(rules.armor.die, "strength")
    if face <= strength:
        return "held", [covered, step("held", Fraction(0), face, strength)]
    return "pierced", [covered, step("pierced", raw, face, strength)]


def mark_struck(sheet: Sheet, result: str) -> Sheet:
    if result in ("none", "gap") or not has_armor(sheet):
        return sheet
    return replace(sheet, armor=replace(sheet.armor, struck=True))


def _without(pieces: tuple[Piece, ...], name: str | None) -> tuple[Piece, ...]:
    return tuple(piece for piece in pieces if fold(piece.name or "") != fold(name or ""))


def put_on(sheet: Sheet, piece: Piece) -> Sheet:
    pieces = (*_without(sheet.armor.pieces, piece.name), piece)
    return replace(sheet, armor=replace(sheet.armor, pieces=pieces))


def set_quick(sheet: Sheet, effect: str) -> Sheet:
    return replace(sheet, armor=replace(sheet.armor, quick=effect))


def take_off(sheet: Sheet, piece: str | None = None) -> Sheet:
    """One named piece, or everything."""
    armor = sheet.armor
    if not armor.pieces and not armor.quick:
        raise Refusal("nothing-to-do.armor")
    return without_piece(sheet, piece) if piece else replace(sheet, armor=Armor())


def without_piece(sheet: Sheet, name: str | None) -> Sheet:
    """None stands for the piece that has no name."""
    return _with_what_is_left(
        sheet, replace(sheet.armor, pieces=_without(sheet.armor.pieces, name))
    )


def without_quick(sheet: Sheet) -> Sheet:
    return _with_what_is_left(sheet, replace(sheet.armor, quick=None))


def _with_what_is_left(sheet: Sheet, left: Armor) -> Sheet:
    """Wear goes with the last of the armour."""
    return replace(sheet, armor=left if left.pieces or left.quick else Armor())


def roll_wear(sheet: Sheet, rules: Rules, dice: Dice) -> tuple[Sheet, int, Wear | None]:
    if not sheet.armor.struck:
        raise Refusal("armor-not-hit")
    face = dice.roll(rules.armor.wear_die, "wear")
    degrees: tuple[Wear, ...] = ("heavy", "light")
    rolled = next((degree for degree in degrees if face <= rules.wear[degree].up_to), None)
    worst = next((degree for degree in degrees if degree in (rolled, sheet.armor.wear)), None)
    return replace(sheet, armor=replace(sheet.armor, wear=worst, struck=False)), face, rolled


def repair(sheet: Sheet) -> Sheet:
    if not sheet.armor.wear:
        raise Refusal("nothing-to-do.repair")
    return replace(sheet, armor=replace(sheet.armor, wear=None))
