"""Losing and regaining hit points or steps on a ladder; death and the way back."""

from fractions import Fraction

from msgspec.structs import replace

from shram.core.errors import Refusal
from shram.games.ide4.rules.loading import load_rules
from shram.games.ide4.rules.sheet import (
    Sheet,
    boss_traits,
    counts_as,
    is_dying,
    is_helpless,
    is_threatened,
)
from shram.games.ide4.rules.values import SUCCESSES, Outcome, Rules


def new_sheet(
    *,
    max_hp: int | None = None,
    hp: int | None = None,
    tier: str = "full",
    rules: Rules | None = None,
) -> Sheet:
    """An unhurt character, unless `hp` says otherwise."""
    rules = rules or load_rules()
    if tier not in rules.tiers:
        raise Refusal("unknown-word", text=tier, choices=list(rules.tiers))
    most = rules.health.max_hp if max_hp is None else max_hp
    if most < 1:
        raise Refusal("out-of-range.low", text=str(most), low=1)
    rungs = rules.tiers[tier].rungs
    sheet = Sheet(most, most, tier, rungs[0] if rungs else None)
    return sheet if hp is None else set_hp(sheet, hp, rules)


def settle(sheet: Sheet) -> Sheet:
    """Ends what no longer holds and begins the stages that HP have reached."""
    if sheet.stabilized and not is_dying(sheet):
        sheet = replace(sheet, stabilized=False)
    if sheet.worsened and not is_threatened(sheet):
        sheet = replace(sheet, worsened=False)
    if sheet.rested and (sheet.rung or sheet.hp >= sheet.max_hp):
        sheet = replace(sheet, rested=0)
    if stages := boss_traits(sheet).stages:
        begun = tuple(replace(s, begun=s.begun or sheet.hp <= s.at) for s in stages)
        sheet = replace(sheet, boss=replace(sheet.boss, stages=begun))
    return sheet


def lose(sheet: Sheet, amount: int | Fraction, rules: Rules) -> Sheet:
    if not amount:
        return sheet
    if sheet.rung:
        return _move(sheet, Fraction(amount), rules)
    hp = sheet.hp - int(amount)
    if rules.health.floor_at_zero:
        hp = max(hp, min(sheet.hp, 0))
    return settle(replace(sheet, hp=hp, stabilized=False))


def heal(sheet: Sheet, amount: int, rules: Rules) -> Sheet:
    if sheet.rung:
        return _move(sheet, Fraction(-amount), rules)
    return settle(replace(sheet, hp=min(sheet.max_hp, sheet.hp + amount)))


def steps_taken(sheet: Sheet, rules: Rules) -> Fraction:
    return rules.tiers[sheet.tier].rungs.index(sheet.rung) + sheet.part_step


def _move(sheet: Sheet, steps: Fraction, rules: Rules) -> Sheet:
    rungs = rules.tiers[sheet.tier].rungs
    place = min(max(steps_taken(sheet, rules) + steps, Fraction(0)), Fraction(len(rungs) - 1))
    return replace(sheet, rung=rungs[int(place)], part_step=place % 1)


def set_hp(sheet: Sheet, hp: int, rules: Rules) -> Sheet:
    if sheet.rung:
        raise Refusal("on-a-ladder")
    if hp > sheet.max_hp:
        raise Refusal("above-maximum", hp=hp, most=sheet.max_hp)
    if hp < 0 and rules.health.floor_at_zero:
        raise Refusal("out-of-range", text=str(hp), low=0, high=sheet.max_hp)
    return settle(replace(sheet, hp=hp, stabilized=sheet.stabilized and hp >= sheet.hp))


def set_max_hp(sheet: Sheet, max_hp: int) -> Sheet:
    hp = sheet.hp if sheet.hp <= 0 else max(1, sheet.hp + max_hp - sheet.max_hp)
    return settle(replace(sheet, hp=hp, max_hp=max_hp))


def set_tier(sheet: Sheet, tier: str, rules: Rules) -> Sheet:
    if tier == sheet.tier:
        return sheet
    rungs = rules.tiers[tier].rungs
    if rungs:
        order = rules.state_order()
        now = order.index(counts_as(sheet, rules))
        no_worse = [rung for rung in rungs if order.index(rules.rungs[rung].state) <= now]
        rung = sheet.rung if sheet.rung in rungs else (no_worse or [rungs[0]])[-1]
        part = sheet.part_step if rung == sheet.rung else Fraction(0)
        return settle(replace(sheet, tier=tier, rung=rung, part_step=part, hp=sheet.max_hp))
    hp = sheet.max_hp * rules.rungs[sheet.rung].percent // 100 if sheet.rung else sheet.hp
    return settle(replace(sheet, tier=tier, rung=None, part_step=Fraction(0), hp=hp))


def die(sheet: Sheet, cause: str) -> Sheet:
    if cause == "unstabilized" and (not is_dying(sheet) or sheet.stabilized):
        raise Refusal("not-dying.die")
    return settle(replace(sheet, death=cause, bleeding=None, faint=None, rested=0))


def finish(sheet: Sheet, outcome: Outcome | None, *, held_by_effect: bool = False) -> Sheet:
    if not (held_by_effect or is_helpless(sheet)):
        raise Refusal("not-helpless")
    return die(sheet, "mortal-wound") if outcome is None or outcome in SUCCESSES else sheet


def revive(sheet: Sheet) -> Sheet:
    survivable = tuple(a for a in sheet.afflictions if not a.has_killed)
    sheet = replace(sheet, death=None, afflictions=survivable)
    if sheet.rung:
        return replace(sheet, rung="out", part_step=Fraction(0))
    return settle(replace(sheet, hp=0, stabilized=True))
