"""A character's sheet in «Реколонизация», and what follows from it."""

from shram.core.records import Record
from shram.engine.effect_cards import Affliction
from shram.games.recolonization.rules.track import Track
from shram.games.recolonization.rules.values import Rules

_BY_LAST_BOX = {"bashing": "fading", "lethal": "dying", "aggravated": "dead"}


class Course(Record, frozen=True):
    """First aid or hospital care: successes gathered, and seconds until it may be given again."""

    successes: int = 0
    pause: int = 0


class Wound(Record, frozen=True):
    """A description. The game has no rules for it, so it changes no number."""

    name: str
    part: str | None = None
    # The GM's own.
    note: str | None = None


class Sheet(Record, frozen=True, tag_field="game", tag="recolonization"):
    stamina: int
    size: int
    track: Track
    # The GM's own ruling, and a failed Stamina roll: they end in different ways.
    faint: str | None = None
    passed_out: bool = False
    stabilized: bool = False
    diagnosed: bool = False
    # Seconds towards the next box lost while dying, and towards the next box healed.
    bled: int = 0
    healed: int = 0
    hurt_in_scene: int | None = None
    first_aid: Course = Course()
    hospital: Course = Course()
    afflictions: tuple[Affliction, ...] = ()
    # The armour's rating. It is the table's own number, only shown to whoever rolls.
    rating: int = 0
    wounds: tuple[Wound, ...] = ()
    scars: tuple[str, ...] = ()


def state(sheet: Sheet) -> str:
    """`healthy`, `hurt`, `fading`, `dying` or `dead`."""
    if last := sheet.track.last_box:
        return _BY_LAST_BOX[last]
    return "hurt" if sheet.track.filled else "healthy"


def is_unconscious(sheet: Sheet) -> bool:
    return state(sheet) == "dying" or sheet.passed_out or sheet.faint is not None


def needs_stabilizing(sheet: Sheet) -> bool:
    return state(sheet) == "dying" and not sheet.stabilized


def wound_penalty(sheet: Sheet, rules: Rules) -> int:
    free, penalties = sheet.track.boxes - sheet.track.filled, rules.penalties.from_the_end
    return penalties[free] if sheet.track.filled and free < len(penalties) else 0


def modifier(sheet: Sheet, kind: str, rules: Rules) -> int:
    return wound_penalty(sheet, rules) if rules.checks[kind].takes_penalty else 0


def after_penalty(sheet: Sheet, kind: str, base: int, rules: Rules) -> int:
    value = base + modifier(sheet, kind, rules)
    return max(value, rules.penalties.lowest_speed) if kind == "speed" else value
