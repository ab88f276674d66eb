"""The shape of the rule file of «Реколонизация»."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, ClassVar, Literal, get_args

import msgspec

from shram.core.errors import Refusal
from shram.core.house import with_house
from shram.core.records import Record
from shram.core.rulebook import (
    Count,
    GameRules,
    Named,
    Positive,
    RuleBook,
    Seconds,
    Whole,
    read_stock,
)
from shram.core.text import LARGEST

Damage = Literal["bashing", "lethal", "aggravated"]
# Mildest first.
DAMAGES: tuple[Damage, ...] = get_args(Damage)
Pause = Annotated[int, msgspec.Meta(ge=0, le=1000 * LARGEST)]


class SizeRule(Named, frozen=True):
    size: Positive


class PenaltyRule(Record, frozen=True):
    from_the_end: tuple[Annotated[int, msgspec.Meta(ge=-LARGEST, le=0)], ...]
    lowest_speed: Whole


class CheckRule(Named, frozen=True):
    takes_penalty: bool = False


class DyingRule(Record, frozen=True):
    bleeds_out: bool
    seconds: Seconds


class FirstAidRule(Record, frozen=True):
    scenes: Count
    stabilizing_successes: Positive
    removes: Positive
    roll_seconds: Seconds
    pause_seconds: Pause


class HospitalRule(Record, frozen=True):
    aggravated_successes: Positive
    lethal_successes: Positive
    roll_seconds: Seconds
    pause_seconds: Pause
    # A format 1 campaign's copy of the rules lacks it.
    rolls_per_day: Annotated[int, msgspec.Meta(ge=1, le=100)] = 8


class DiceRule(Record, frozen=True):
    sides: Annotated[int, msgspec.Meta(ge=2, le=100)]
    success: Positive
    again: Positive
    chance_success: Positive
    dramatic_failure: Count
    exceptional: Positive


class Rules(GameRules, frozen=True, kw_only=True):
    KEYWORDS: ClassVar[dict[str, str]] = {
        "condition": "conditions",
        "size": "sizes",
        "check": "checks",
    }
    LATER_DEFAULTS: ClassVar[tuple[str, ...]] = ("hospital.rolls_per_day",)
    FIXED_ROWS: ClassVar[dict[str, str]] = {"healing_seconds": "damage"}
    SAMPLE_ROWS: ClassVar[dict[str, dict[str, object]]] = GameRules.SAMPLE_ROWS | {
        "sizes": {"size": 7},
        "checks": {"takes_penalty": True},
    }

    sizes: dict[str, SizeRule]
    penalties: PenaltyRule
    checks: dict[str, CheckRule]
    dying: DyingRule
    healing_seconds: dict[Damage, Seconds]
    first_aid: FirstAidRule
    hospital: HospitalRule
    dice: DiceRule


def check(rules: Rules) -> None:
    """Refuses values that cannot stand together."""
    dice = rules.dice
    for key in ("success", "chance_success"):
        if getattr(dice, key) > dice.sides:
            raise Refusal("bad-rules.at-most", key=f"dice.{key}", most=dice.sides)
    if dice.dramatic_failure >= dice.chance_success:
        most = dice.chance_success - 1
        raise Refusal("bad-rules.at-most", key="dice.dramatic_failure", most=most)
    # If most faces rolled again, a pool would hardly ever end.
    least = max(dice.success, (dice.sides + 1) // 2 + 1)
    if dice.again < least:
        raise Refusal("bad-rules.at-least", key="dice.again", least=least)


@cache
def stock_book() -> RuleBook:
    return read_stock(Path(__file__).with_name("rules.toml"))


@cache
def _stock_rules() -> Rules:
    return stock_book().rules(Rules)


def load_rules(house: Mapping[str, object] | None = None) -> Rules:
    """The game's rules, with a table's own values (shaped like a house-rule file) on top."""
    if not house:
        return _stock_rules()
    return with_house(stock_book(), house, Rules, check).rules(Rules)
