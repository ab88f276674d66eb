"""Bleeding out and healing, in one jump however long the time."""

from msgspec.structs import replace

from shram.engine.effect_cards import seconds_to_death
from shram.games.recolonization.rules import track as tracks
from shram.games.recolonization.rules.health import with_afflictions, with_track
from shram.games.recolonization.rules.sheet import Course, Sheet, needs_stabilizing, state
from shram.games.recolonization.rules.values import Rules


def pass_time(sheet: Sheet, seconds: int, into_round: int, rules: Rules, *, heals: bool) -> Sheet:
    if state(sheet) == "dead":
        return sheet
    if not any(each.every for each in sheet.afflictions):
        return _bleed_or_heal(sheet, seconds, rules, heals=heals)
    # Whichever kills first stops the timers.
    limits = seconds_to_death(sheet.afflictions), seconds_left(sheet, rules)
    seconds = min([seconds, *filter(None, limits)])
    later = tuple(each.after(seconds) for each in sheet.afflictions)
    return with_afflictions(_bleed_or_heal(sheet, seconds, rules, heals=heals), later, rules)


def _bleed_or_heal(sheet: Sheet, seconds: int, rules: Rules, *, heals: bool) -> Sheet:
    first_aid, hospital = (
        Course(course.successes, max(0, course.pause - seconds))
        for course in (sheet.first_aid, sheet.hospital)
    )
    sheet = replace(sheet, first_aid=first_aid, hospital=hospital)
    if needs_stabilizing(sheet):
        return _bleed_out(sheet, seconds, rules) if rules.dying.bleeds_out else sheet
    while heals and (kind := sheet.track.rightmost):
        each = rules.healing_seconds[kind]
        boxes = min(sheet.track.count(kind), (sheet.healed + seconds) // each)
        seconds += sheet.healed - boxes * each
        sheet = with_track(sheet, tracks.add(sheet.track, -boxes, kind))
        if sheet.track.count(kind):
            return replace(sheet, healed=seconds)
    return sheet


def _bleed_out(sheet: Sheet, seconds: int, rules: Rules) -> Sheet:
    boxes, bled = divmod(sheet.bled + seconds, rules.dying.seconds)
    track = tracks.turn(sheet.track, min(boxes, sheet.track.lethal), "lethal", "aggravated")
    return with_track(replace(sheet, bled=bled), track)


def seconds_left(sheet: Sheet, rules: Rules) -> int | None:
    if not needs_stabilizing(sheet) or not rules.dying.bleeds_out:
        return None
    return max(1, sheet.track.lethal * rules.dying.seconds - sheet.bled)


def healing_times(sheet: Sheet, rules: Rules) -> tuple[int, int] | None:
    """Seconds until the next box clears and until the last; None if nothing is healing."""
    kind = sheet.track.rightmost
    if not kind or state(sheet) == "dead" or needs_stabilizing(sheet):
        return None
    whole = sum(sheet.track.count(each) * time for each, time in rules.healing_seconds.items())
    return max(1, rules.healing_seconds[kind] - sheet.healed), max(1, whole - sheet.healed)
