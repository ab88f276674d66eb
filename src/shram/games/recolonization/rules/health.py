"""Changes to a sheet's track, with all that each one starts or ends."""

from msgspec.structs import replace

from shram.core.errors import Refusal
from shram.engine.effect_cards import Affliction
from shram.games.recolonization.rules import track as tracks
from shram.games.recolonization.rules.sheet import Course, Sheet, state
from shram.games.recolonization.rules.track import Track
from shram.games.recolonization.rules.values import DAMAGES, Damage, Rules, load_rules


def new_sheet(stamina: int, size: int | str = "human", *, rules: Rules | None = None) -> Sheet:
    """An unhurt character with Size + Stamina boxes."""
    if isinstance(size, str):
        sizes = (rules or load_rules()).sizes
        if size not in sizes:
            raise Refusal("unknown-word", text=size, choices=list(sizes))
        size = sizes[size].size
    for value, low in ((stamina, 0), (size, 1)):
        if value < low:
            raise Refusal("out-of-range.low", text=str(value), low=low)
    return Sheet(stamina, size, Track(size + stamina))


def with_track(sheet: Sheet, track: Track) -> Sheet:
    healed = sheet.healed if track.rightmost == sheet.track.rightmost else 0
    sheet = replace(sheet, track=track, healed=healed)
    if state(sheet) != "dying":
        sheet = replace(sheet, stabilized=False, bled=0)
    if not track.last_box:
        sheet = replace(sheet, passed_out=False)
    if state(sheet) == "dead":
        sheet = replace(sheet, passed_out=False, faint=None, first_aid=Course(), hospital=Course())
    if not track.filled:
        sheet = replace(_lose_successes(sheet), diagnosed=False, hurt_in_scene=None)
    return sheet


def _lose_successes(sheet: Sheet) -> Sheet:
    first_aid, hospital = Course(pause=sheet.first_aid.pause), Course(pause=sheet.hospital.pause)
    return replace(sheet, first_aid=first_aid, hospital=hospital)


def hit(sheet: Sheet, points: int, kind: Damage, *, scene: int = 1) -> Sheet:
    """The sheet after new damage, dealt in that scene."""
    _check(points, kind)
    sheet = replace(_lose_successes(sheet), stabilized=False, hurt_in_scene=scene)
    return with_track(sheet, tracks.mark(sheet.track, points, kind))


def heal(sheet: Sheet, points: int, kind: Damage | None = None) -> Sheet:
    """The sheet with its rightmost boxes cleared, or those of one type."""
    _check(points, kind or "bashing")
    return with_track(sheet, tracks.clear(sheet.track, points, kind))


def _check(points: int, kind: str) -> None:
    if kind not in DAMAGES:
        raise Refusal("unknown-word", text=kind, choices=DAMAGES)
    if points < 1:
        raise Refusal("out-of-range.low", text=str(points), low=1)


def resize(sheet: Sheet, stamina: int, size: int, track: Track | None = None) -> Sheet:
    """`track` is the GM's own drawing, in place of the one that the rules would give."""
    resized = replace(sheet, stamina=stamina, size=size)
    return with_track(resized, track or tracks.resize(sheet.track, size + stamina))


def stay_awake(sheet: Sheet, successes: int) -> Sheet:
    if state(sheet) != "fading":
        raise Refusal("not-fading")
    if sheet.passed_out:
        raise Refusal("nothing-to-do.passed-out")
    return replace(sheet, passed_out=not successes)


def wake(sheet: Sheet) -> Sheet:
    if state(sheet) == "dying" and not sheet.faint:
        raise Refusal("cannot-wake")
    if not sheet.faint and not sheet.passed_out:
        raise Refusal("nothing-to-do.wake")
    return replace(sheet, faint=None, passed_out=False)


def die(sheet: Sheet) -> Sheet:
    """The GM's ruling, drawn as the track draws any death."""
    return with_track(sheet, Track(sheet.track.boxes, aggravated=sheet.track.boxes))


def with_afflictions(sheet: Sheet, afflictions: tuple[Affliction, ...], rules: Rules) -> Sheet:
    sheet = replace(sheet, afflictions=afflictions)
    return die(sheet) if any(each.has_killed for each in afflictions) else sheet


def revive(sheet: Sheet) -> Sheet:
    boxes = sheet.track.boxes
    sheet = replace(sheet, afflictions=tuple(a for a in sheet.afflictions if not a.has_killed))
    return replace(with_track(sheet, Track(boxes, lethal=boxes)), stabilized=True)
