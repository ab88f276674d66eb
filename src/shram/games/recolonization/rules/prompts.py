"""What the GM is told and asked as a sheet changes."""

from collections.abc import Iterator

from shram.core.report import Note, note, prompt
from shram.engine.effect_cards import stages_reached
from shram.games.recolonization.rules.care import needs_hospital
from shram.games.recolonization.rules.sheet import Sheet, is_unconscious, needs_stabilizing, state
from shram.games.recolonization.rules.values import Rules


def on_change(before: Sheet, after: Sheet, rules: Rules) -> Iterator[Note]:
    was, now = state(before), state(after)
    if now == "dead":
        if was != "dead":
            yield note("died", origin="parent")
        return
    yield from stages_reached(before.afflictions, after.afflictions)
    if now == "dying" and was not in ("dying", "dead"):
        yield note("dying", origin="parent")
    if before.stabilized and needs_stabilizing(after):
        yield note("stabilization-ended", origin="default")
    if is_unconscious(before) and not is_unconscious(after):
        yield note("conscious")
    if needs_stabilizing(after) and (
        not needs_stabilizing(before) or after.diagnosed != before.diagnosed
    ):
        yield _call_for_help(after)
    if now == "fading" and was != "fading":
        yield from on_round_end(after, rules)


def _call_for_help(sheet: Sheet) -> Note:
    if sheet.diagnosed:
        return prompt("stabilize.track", {"verb": "stabilize", "successes": None})
    return prompt("diagnose", {"verb": "diagnose"})


def threats(sheet: Sheet, rules: Rules) -> Iterator[Note]:
    if needs_stabilizing(sheet):
        key = "stabilize.track-or-die" if sheet.diagnosed else "stabilize.diagnose-or-die"
        yield prompt(key, *_call_for_help(sheet).answers or (), {"verb": "die"})


def on_round_end(sheet: Sheet, rules: Rules) -> Iterator[Note]:
    if _must_roll_to_stay_awake(sheet):
        rolled = {"verb": "consciousness", "pool": sheet.stamina}
        typed = {"verb": "consciousness", "successes": None}
        yield prompt("consciousness", rolled, typed, origin="parent")


def on_rest(sheet: Sheet, rules: Rules, seconds: int) -> Iterator[Note]:
    if needs_stabilizing(sheet):
        yield note("not-recovering", reasons=["unstabilized"])


def after_fight(sheet: Sheet, rules: Rules) -> Iterator[Note]:
    if state(sheet) == "dead" or needs_stabilizing(sheet):
        return
    if _first_aid_would_help(sheet):
        if sheet.diagnosed:
            yield prompt("aid", {"verb": "first-aid", "successes": None})
        else:
            yield prompt("aid.diagnose", {"verb": "diagnose"})
    if needs_hospital(sheet):
        yield note("needs-hospital")


def _must_roll_to_stay_awake(sheet: Sheet) -> bool:
    return state(sheet) == "fading" and not is_unconscious(sheet)


def _first_aid_would_help(sheet: Sheet) -> bool:
    return bool(sheet.track.bashing) and not sheet.first_aid.pause


def still_open(asked: Note, sheet: Sheet, rules: Rules) -> bool:
    """Whether a prompt raised earlier still has a point."""
    if asked.code == "aid":
        is_diagnosed_since = asked.key == "aid.diagnose" and sheet.diagnosed
        return _first_aid_would_help(sheet) and not is_diagnosed_since
    if asked.code == "consciousness":
        return _must_roll_to_stay_awake(sheet)
    return needs_stabilizing(sheet)
