"""A hit, step by step. The explanation is the calculation: its last step is the harm done."""

import math
from fractions import Fraction

from msgspec.structs import replace

from shram.core.dice import Dice
from shram.core.errors import Refusal
from shram.core.records import Record
from shram.core.report import Step, Term
from shram.games.ide4.rules import armor as armors
from shram.games.ide4.rules.health import lose, new_sheet
from shram.games.ide4.rules.loading import load_rules
from shram.games.ide4.rules.sheet import Sheet, Weakness, boss_traits
from shram.games.ide4.rules.values import OUTCOMES, UNARMED, Outcome, Rules


class Hit(Record, frozen=True):
    """`lost` is in HP, and 0 on a ladder. `sheet` is the target afterwards."""

    raw: int
    lost: int
    armor: str
    steps: tuple[Step, ...]
    sheet: Sheet
    harmed: bool


def hit(
    sheet: Sheet | None,
    outcome: Outcome,
    mechanism: str | None,
    *,
    contribution: int = 0,
    quality: int | None = None,
    armor: str | None = None,
    steps: Fraction | int | None = None,
    dice: Dice | None = None,
    rules: Rules | None = None,
) -> Hit:
    """Resolves one hit on `sheet`, or on an unhurt character if that is None.

    `armor` is a quick effect that replaces the sheet's armour, and `steps` the GM's own move on
    a ladder. A miss, or a hit on a ladder, needs no `mechanism`.
    """
    rules = rules or load_rules()
    sheet = sheet or new_sheet(rules=rules)
    if sheet.death:
        raise Refusal("dead")
    if outcome not in OUTCOMES:
        raise Refusal("unknown-word", text=outcome, choices=OUTCOMES)
    if mechanism not in (None, UNARMED, *rules.mechanisms):
        raise Refusal("unknown-word", text=mechanism, choices=[*rules.mechanisms, UNARMED])
    if steps is not None and not sheet.rung:
        raise Refusal("not-on-a-ladder")
    if steps is not None and steps < 0:
        raise Refusal("out-of-range.low", text=str(steps), low=0)
    if mechanism is None and not sheet.rung and rules.bands[outcome]:
        raise Refusal("no-strike")

    weakness = _weakness(sheet, mechanism, rules)
    told = []
    if mechanism:
        told.append(raw_damage(outcome, mechanism, contribution, quality, weakness, rules))
    raw = told[0].value if told else Fraction(0)
    if steps is not None:
        return _land(sheet, raw, "none", [Step("gm-steps", Fraction(steps))], rules)
    if not (raw if mechanism else rules.steps[outcome] and sheet.rung):
        told = told or [Step("miss", raw, words={"outcome": outcome})]
        return _land(sheet, raw, "none", told, rules)

    if weakness and weakness.ignores_armor:
        result, met = "none", [Step("ignores-armor", raw)]
    else:
        result, met = armors.absorb(sheet, raw, armor, rules, dice or Dice())
    told = _on_a_ladder(outcome, result, told, met, rules) if sheet.rung else told + met
    return _land(sheet, raw, result, told, rules)


def damage(sheet: Sheet, amount: int, armor: str | None, rules: Rules, dice: Dice) -> Hit:
    """Harm from outside the formula. It meets armour only if `armor` asks for that."""
    raw = Fraction(amount)
    result, met = armors.absorb(sheet, raw, armor, rules, dice) if armor else ("none", [])
    if sheet.rung and not _subtracts(met):
        met = [_in_steps(step, raw, rules) for step in met]
    return _land(sheet, raw, result, [Step("plain", raw), *met], rules)


def _weakness(sheet: Sheet, mechanism: str | None, rules: Rules) -> Weakness | None:
    mechanism = rules.unarmed.mechanism if mechanism == UNARMED else mechanism
    return next((w for w in boss_traits(sheet).weaknesses if w.mechanism == mechanism), None)


def raw_damage(
    outcome: Outcome,
    strike: str,
    contribution: int,
    quality: int | None,
    weakness: Weakness | None,
    rules: Rules,
) -> Step:
    """The damage formula: what a strike deals before it meets armour."""
    mechanism = strike
    added = Term("contribution", Fraction(contribution))
    bonus = Term("quality", Fraction(quality or 0))
    if strike == UNARMED:
        fist = rules.unarmed
        mechanism = fist.mechanism
        origin = rules.origin("unarmed.contribution")
        added = Term("contribution", added.value + fist.contribution, origin)
        if quality is None:
            bonus = Term("quality", Fraction(fist.quality), rules.origin("unarmed.quality"))
    base_origin = rules.origin(f"mechanisms.{mechanism}.base")
    base = Term("base", Fraction(rules.mechanisms[mechanism].base), base_origin)
    factors = [Term("band", rules.bands[outcome], rules.origin(f"bands.{outcome}"))]
    if weakness and weakness.multiplier != 1:
        factors.append(Term("weakness", weakness.multiplier))
    total = max(Fraction(0), base.value + added.value + bonus.value)
    exact = math.prod((factor.value for factor in factors), start=total)
    terms = (base, added, bonus, *factors, Term("exact", exact))
    return Step("raw", Fraction(math.ceil(exact)), terms, {"outcome": outcome, "mechanism": strike})


def _on_a_ladder(
    outcome: Outcome, result: str, strike: list[Step], met: list[Step], rules: Rules
) -> list[Step]:
    """The steps of a move. Damage is among them only if its amount decides the move."""
    move = Term("move", rules.steps[outcome], rules.origin(f"steps.{outcome}"))
    share = rules.effects[result].share if result in rules.effects else Fraction(result != "held")
    reduced = _subtracts(met)
    if reduced and not strike:
        raise Refusal("no-strike")
    if reduced or (strike and met and share and not met[-1].value):
        left = Term("share", share if met[-1].value else Fraction(0))
        last = Step("ladder", move.value * left.value, (move, left), {"outcome": outcome})
        return [*strike, *met, last]
    first = Step("ladder", move.value, (move,), {"outcome": outcome})
    return [first, *(_in_steps(step, move.value, rules) for step in met)]


def _in_steps(step: Step, move: Fraction, rules: Rules) -> Step:
    """An armour's step, about a move on a ladder in place of damage."""
    if step.code != "quick":
        return replace(step, value=Fraction(0) if step.code == "held" else move)
    effect = step.words["effect"]
    share = Term("share", rules.effects[effect].share, rules.origin(f"effects.{effect}.share"))
    return Step("ladder-armor", move * share.value, (Term("move", move), share), step.words)


def _subtracts(met: list[Step]) -> bool:
    return any(term.name == "less" and term.value for step in met for term in step.terms)


def _land(sheet: Sheet, raw: Fraction, result: str, steps: list[Step], rules: Rules) -> Hit:
    harm = steps[-1].value
    after = lose(armors.mark_struck(sheet, result), harm, rules)
    lost = 0 if sheet.rung else sheet.hp - after.hp
    if not sheet.rung and lost != harm:
        origin = rules.origin("health.floor_at_zero")
        steps = [*steps, Step("floor", Fraction(lost), (Term("floor", Fraction(0), origin),))]
    return Hit(int(raw), lost, result, tuple(steps), after, harm > 0)
