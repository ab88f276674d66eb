"""An IDE4 character's sheet, and what follows from it."""

from fractions import Fraction
from math import inf

from shram.core.records import Record
from shram.engine.effect_cards import Affliction
from shram.engine.stages import Stage
from shram.games.ide4.rules.values import Rules, Wear


class Wound(Record, frozen=True):
    name: str
    severity: str
    part: str | None = None
    note: str | None = None
    treated: bool = False


class Bleeding(Record, frozen=True):
    degree: str
    rounds_left: int | None = None
    # The GM's own number; without one the rules in force decide.
    per_round: int | None = None


class Piece(Record, frozen=True):
    coverage: int
    strength: int
    name: str | None = None


class Armor(Record, frozen=True):
    pieces: tuple[Piece, ...] = ()
    quick: str | None = None
    wear: Wear | None = None
    # Took a hit since wear was last rolled.
    struck: bool = False


class Weakness(Record, frozen=True):
    mechanism: str
    multiplier: Fraction = Fraction(1)
    ignores_armor: bool = False


class Defeat(Record, frozen=True):
    text: str
    met: bool = False


class Boss(Record, frozen=True):
    # Highest limit first.
    stages: tuple[Stage, ...] = ()
    weaknesses: tuple[Weakness, ...] = ()
    defeats: tuple[Defeat, ...] = ()


class Sheet(Record, frozen=True, tag_field="game", tag="ide4"):
    """On a ladder `rung` and `part_step` count, and `hp` is unused."""

    hp: int
    max_hp: int
    tier: str = "full"
    rung: str | None = None
    part_step: Fraction = Fraction(0)
    armor: Armor = Armor()
    wounds: tuple[Wound, ...] = ()
    scars: tuple[str, ...] = ()
    bleeding: Bleeding | None = None
    afflictions: tuple[Affliction, ...] = ()
    faint: str | None = None
    stabilized: bool = False
    worsened: bool = False
    death: str | None = None
    recovery: int | None = None
    # Seconds of recovery towards the next whole day.
    rested: int = 0
    boss: Boss = Boss()
    # Seconds for which checks still hint at weakness after an illness.
    weak_for: int = 0


def limit_hp(state: str, max_hp: int, rules: Rules) -> int:
    """The most HP that count as this state."""
    limit = rules.states[state].limit
    return limit if rules.health.absolute_limits else limit * max_hp // 100


def state_of(sheet: Sheet, rules: Rules) -> str:
    if sheet.death:
        return "dead"
    if sheet.rung:
        return sheet.rung
    if sheet.hp <= 0:
        return "dying"
    worst, lowest = "normal", inf
    for state, rule in rules.states.items():
        if rule.limit < lowest and sheet.hp <= limit_hp(state, sheet.max_hp, rules):
            worst, lowest = state, rule.limit
    return worst


def counts_as(sheet: Sheet, rules: Rules) -> str:
    """The state whose modifiers apply: a rung borrows one."""
    state = state_of(sheet, rules)
    return rules.rungs[state].state if sheet.rung and not sheet.death else state


def is_down(sheet: Sheet) -> bool:
    return bool(sheet.death) or (sheet.rung == "out" if sheet.rung else sheet.hp <= 0)


def is_dying(sheet: Sheet) -> bool:
    return not sheet.death and not sheet.rung and sheet.hp <= 0


def is_helpless(sheet: Sheet) -> bool:
    return not sheet.death and (is_down(sheet) or sheet.faint is not None)


def rounds_left(sheet: Sheet) -> int | None:
    return sheet.bleeding.rounds_left if sheet.bleeding else None


def is_threatened(sheet: Sheet) -> bool:
    return (is_dying(sheet) and not sheet.stabilized) or rounds_left(sheet) is not None


def boss_traits(sheet: Sheet) -> Boss:
    """The forms stay on the sheet through a change of tier, but only a boss uses them."""
    return sheet.boss if sheet.tier == "boss" else Boss()


def conditions_of(sheet: Sheet, rules: Rules) -> list[str]:
    """The conditions that follow from the sheet."""
    state, states = counts_as(sheet, rules), rules.states
    hurt = states[state].limit <= states["wounded"].limit if state in states else state != "normal"
    present = {
        "wounded": hurt or sheet.wounds,
        "bleeding": sheet.bleeding,
        "dying": is_dying(sheet),
    }
    return [condition for condition, holds in present.items() if holds]
