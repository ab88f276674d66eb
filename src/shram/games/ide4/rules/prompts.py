"""What the GM is told and asked as a sheet changes."""

from collections.abc import Iterator

from shram.core.report import Note, note, prompt
from shram.core.text import fold, keyword, some
from shram.engine.effect_cards import stages_reached
from shram.engine.stages import newly_begun
from shram.games.ide4.rules.armor import has_armor
from shram.games.ide4.rules.bosses import is_defeated
from shram.games.ide4.rules.care import untreated
from shram.games.ide4.rules.sheet import (
    Sheet,
    Wound,
    boss_traits,
    is_dying,
    is_threatened,
    rounds_left,
    state_of,
)
from shram.games.ide4.rules.time import can_recover, help_needed
from shram.games.ide4.rules.values import SUCCESSES, UNARMED, Outcome, Rules
from shram.games.ide4.rules.wounds import is_milder, lacks_a_wound

_STABILIZE = {"verb": "stabilize"}
_FIRST_AID = {"verb": "first-aid"}
_DIE_UNSTABILIZED = {"verb": "die", "cause": "unstabilized"}
_DIE_OF_A_WOUND = {"verb": "die", "cause": "mortal-wound"}
ASK_FOR_A_WOUND = prompt("wound.bleeding", {"verb": "wound"}, origin="default")


def on_change(before: Sheet, after: Sheet, rules: Rules) -> Iterator[Note]:
    was, now = state_of(before, rules), state_of(after, rules)
    if after.death and not before.death:
        yield note("died.cause", cause=after.death)
    elif now != was and now in ("dying", "out") and not before.death:
        yield note(now)
    elif (was, now) == ("normal", "grazed"):
        yield prompt("tempo")
    for stage in newly_begun(before.boss.stages, boss_traits(after).stages):
        yield note("stage-begins", stage=stage.name)
    if is_defeated(after) and not is_defeated(before):
        yield note("defeated")
    if after.death:
        return
    yield from stages_reached(before.afflictions, after.afflictions)
    if before.stabilized and is_dying(after) and not after.stabilized:
        yield note("stabilization-ended", origin="default")
    if before.faint and not after.faint and not is_dying(after):
        yield note("conscious")
    if before.bleeding and not after.bleeding:
        yield note("bleeding-stopped")
    if is_threatened(after) and not is_threatened(before):
        yield prompt("stabilize", _STABILIZE)
    if len(_mortal_wounds(after)) > len(_mortal_wounds(before)):
        yield _ask_about(_mortal_wounds(after)[-1], after)


def threats(sheet: Sheet, rules: Rules) -> Iterator[Note]:
    if sheet.death:
        return
    if _may_die_unstabilized(sheet):
        yield prompt("stabilize.or-die", _STABILIZE, _DIE_UNSTABILIZED)
    elif is_threatened(sheet):
        yield prompt("stabilize", _STABILIZE)
    yield from (_ask_about(wound, sheet) for wound in _mortal_wounds(sheet))


def _may_die_unstabilized(sheet: Sheet) -> bool:
    return is_dying(sheet) and not sheet.stabilized


def _mortal_wounds(sheet: Sheet) -> list[Wound]:
    return [wound for wound in sheet.wounds if wound.severity == "mortal" and not wound.treated]


def _ask_about(mortal: Wound, sheet: Sheet) -> Note:
    treat: dict[str, object] = {"verb": "treat", "name": mortal.name}
    if sum(fold(each.name) == fold(mortal.name) for each in sheet.wounds) > 1:
        treat["number"] = sheet.wounds.index(mortal) + 1
    return prompt("mortal-wound", treat, _DIE_OF_A_WOUND, name=mortal.name)


def on_round_end(sheet: Sheet, rules: Rules) -> Iterator[Note]:
    if sheet.bleeding and (left := rounds_left(sheet)):
        yield prompt("bleeding.count", _FIRST_AID, degree=sheet.bleeding.degree, rounds=left)
    elif sheet.bleeding:
        yield prompt("bleeding", _FIRST_AID, degree=sheet.bleeding.degree)


def on_rest(sheet: Sheet, rules: Rules, seconds: int) -> Iterator[Note]:
    if can_recover(sheet) and (reasons := help_needed(sheet, rules)):
        yield note("not-recovering", reasons=reasons)
    if sheet.death or seconds < rules.recovery.day_seconds:
        return
    for each in sheet.afflictions:
        if not each.every:
            about = {"verb": "afflict", "name": each.name}
            ways: list[dict[str, object]] = [{"remove": True}]
            if each.stage < each.stages:
                ways = [{"advance": True}, {"every": None}, *ways]
            answers = ({**about, **way} for way in ways)
            details = {"name": each.name, "stage": each.stage, "stages": each.stages}
            yield prompt("affliction-review", *answers, origin=None, **details)


def after_fight(sheet: Sheet, rules: Rules) -> Iterator[Note]:
    if sheet.death:
        return
    if not is_threatened(sheet):
        yield from on_round_end(sheet, rules)
    if ailments := untreated(sheet):
        names = some(each.name for each in ailments)
        yield prompt("treat", {"verb": "treat", "all": True}, names=names)
    if sheet.armor.struck:
        yield prompt("wear", {"verb": "wear"})


def on_harm(
    sheet: Sheet, outcome: Outcome, strike: str | None, rules: Rules, *, wound: bool, bleeding: bool
) -> Iterator[Note]:
    """Suggests a `wound` and `bleeding`, where the GM has not named them already."""
    if outcome not in SUCCESSES or strike is None:
        if not bleeding and lacks_a_wound(sheet, rules):
            yield ASK_FOR_A_WOUND
        return
    name = rules.unarmed.mechanism if strike == UNARMED else strike
    mechanism = rules.mechanisms[name]
    if wound and mechanism.wounds:
        answers = ({"verb": "wound", "name": keyword("wound", each)} for each in mechanism.wounds)
        origin = rules.origin(f"mechanisms.{name}.wounds")
        yield prompt("wound", *answers, origin=origin, wounds=list(mechanism.wounds))
    elif wound:
        yield prompt("wound.any", {"verb": "wound"})
    degree = mechanism.triumph_bleeding
    if (
        bleeding
        and outcome == "triumph"
        and degree != "none"
        and not is_milder(degree, sheet, rules)
    ):
        origin = rules.origin(f"mechanisms.{name}.triumph_bleeding")
        yield prompt("bleed", {"verb": "bleed", "degree": degree}, origin=origin, degree=degree)


def on_stabilizing(sheet: Sheet, outcome: Outcome, rules: Rules) -> Iterator[Note]:
    """`sheet` is the patient afterwards."""
    left = rounds_left(sheet)
    if outcome in SUCCESSES:
        yield note("threat-ended")
        return
    die = [_DIE_UNSTABILIZED] if _may_die_unstabilized(sheet) else []
    if outcome == "partial" and left:
        origin = rules.origin("care.partial_rounds")
        yield note("count-gained", origin=origin, rounds=rules.care.partial_rounds)
    elif outcome == "failure":
        yield prompt("death", *die) if die else note("no-effect")
    elif outcome == "tragedy":
        shorter = []
        if sheet.bleeding and left and left > 1:
            shorter = [{"verb": "bleed", "degree": sheet.bleeding.degree, "rounds": None}]
        yield prompt("worsened", *shorter, *(die or [_DIE_OF_A_WOUND]))
    yield prompt("stabilize", _STABILIZE)


def still_open(asked: Note, sheet: Sheet, rules: Rules) -> bool:
    """Whether a prompt raised earlier still has a point, and its answers can still be given."""
    code, answers = asked.code, asked.answers or ()
    if asked.key == ASK_FOR_A_WOUND.key and sheet.wounds:
        return False
    if _DIE_UNSTABILIZED in answers and not _may_die_unstabilized(sheet):
        return False
    if code == "mortal-wound":
        return any(each.answers == answers for each in threats(sheet, rules))
    if code == "affliction-review":
        about = asked.details["name"], asked.details["stage"], asked.details["stages"]
        untimed = (each for each in sheet.afflictions if not each.every)
        return about in ((each.name, each.stage, each.stages) for each in untimed)
    if code == "treat":
        return bool(untreated(sheet))
    if code == "wear":
        return sheet.armor.struck and has_armor(sheet)
    if code in ("stabilize", "death", "worsened"):
        return is_threatened(sheet)
    if code == "bleeding":
        return sheet.bleeding is not None
    if code == "tempo":
        return state_of(sheet, rules) == "grazed"
    return sheet.rung != "out"
