"""What rounds and days do: bleeding, afflictions and recovery, in one jump however long."""

from msgspec.structs import replace

from shram.engine.effect_cards import seconds_to_death
from shram.games.ide4.rules.health import die, heal, lose
from shram.games.ide4.rules.sheet import Sheet, is_dying, rounds_left
from shram.games.ide4.rules.values import Rules
from shram.games.ide4.rules.wounds import loss_per_round


def pass_time(sheet: Sheet, seconds: int, into_round: int, rules: Rules, *, heals: bool) -> Sheet:
    """`into_round` is how many seconds of the present round have passed already."""
    if sheet.weak_for:
        sheet = replace(sheet, weak_for=max(0, sheet.weak_for - seconds))
    length = rules.clock.round_seconds
    fatal = None if sheet.death else seconds_to_death(sheet.afflictions)
    seconds = min(seconds, fatal or seconds)
    later = _bleed_or_recover(
        sheet, seconds if heals else 0, (into_round + seconds) // length, rules
    )
    if sheet.death or not any(each.every for each in sheet.afflictions):
        return later
    if later.death:
        # Bleeding came first, and the timers stop there.
        bled_out = (rounds_left(sheet) or 0) * length - into_round
        seconds = min(bled_out, (fatal or bled_out + 1) - 1)
    later = replace(later, afflictions=tuple(each.after(seconds) for each in sheet.afflictions))
    return die(later, "affliction") if seconds == fatal else later


def _bleed_or_recover(sheet: Sheet, seconds: int, rounds: int, rules: Rules) -> Sheet:
    if sheet.bleeding:
        return _bleed_on(sheet, rounds, rules)
    if not can_recover(sheet) or help_needed(sheet, rules):
        return sheet
    days, rested = divmod(sheet.rested + seconds, rules.recovery.day_seconds)
    return heal(replace(sheet, rested=rested), days * daily_rate(sheet, rules), rules)


def _bleed_on(sheet: Sheet, rounds: int, rules: Rules) -> Sheet:
    assert sheet.bleeding
    bleeding, left = sheet.bleeding, sheet.bleeding.rounds_left
    rounds = rounds if left is None else min(rounds, left)
    sheet = lose(sheet, min(max(sheet.hp, 0), rounds * loss_per_round(sheet, rules)), rules)
    if left is None:
        return sheet
    if rounds == left:
        return die(sheet, "bleeding")
    return replace(sheet, bleeding=replace(bleeding, rounds_left=left - rounds))


def can_recover(sheet: Sheet) -> bool:
    return not sheet.death and not sheet.rung and sheet.hp < sheet.max_hp


def daily_rate(sheet: Sheet, rules: Rules) -> int:
    return rules.recovery.per_day if sheet.recovery is None else sheet.recovery


def help_needed(sheet: Sheet, rules: Rules) -> list[str]:
    """Why recovery has not begun."""
    untreated = (wound for wound in sheet.wounds if not wound.treated)
    reasons = {
        "bleeding": sheet.bleeding,
        "wound": any(rules.severities[wound.severity].stops_recovery for wound in untreated),
        "unstabilized": is_dying(sheet) and not sheet.stabilized,
    }
    return [reason for reason, holds in reasons.items() if holds]


def days_until(hp: int, sheet: Sheet, rules: Rules) -> int | None:
    """Days of recovery to that many HP; None if the rate is 0."""
    missing, rate = hp - sheet.hp, daily_rate(sheet, rules)
    if missing <= 0:
        return 0
    return -(-missing // rate) if rate else None


def seconds_to_recover(sheet: Sheet, rules: Rules) -> int:
    """Until full health, or until an affliction cuts that short; 0 if nothing is healing."""
    if not can_recover(sheet) or help_needed(sheet, rules):
        return 0
    days = days_until(sheet.max_hp, sheet, rules)
    if not days:
        return 0
    seconds = max(1, days * rules.recovery.day_seconds - sheet.rested)
    return min(seconds, seconds_to_death(sheet.afflictions) or seconds)
