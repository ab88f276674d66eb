"""A fight reduced to numbers that suit any game, and the limit on a calculation's work.

Health is the single amount `left` until a fighter is down: HP, steps of a ladder or free boxes. It
only falls. A boss's armour and an attacker's skill change at `thresholds`, listed highest first:
the Nth change applies once `left` is at or below the Nth threshold.
"""

from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from math import gcd, lcm
from typing import Any, NamedTuple, Protocol

from shram.core.dice import Dice
from shram.core.errors import Refusal

Amount = int | Fraction
Chance = float | Fraction


# Work is counted, never timed, so that the same question always gets the same answer. A unit is
# about one operation on one element of an array.
MOST_WORK = 3_000_000_000
PYTHON_STEP = 150
ARRAY_CALL = 1500
RULES_CALL = 50_000
# Python will not write a number of more than 4,300 digits.
MOST_DIGITS = 4000
MOST_BITS = MOST_DIGITS * 332 // 100


class WorkBudget:
    def __init__(self) -> None:
        self.left = MOST_WORK

    def spend(self, units: int, *, exact: bool = False) -> None:
        """Charge for work before doing it, so that too large a question is refused at once."""
        if units > self.left:
            raise Refusal("too-large.exact" if exact else "too-large.odds")
        self.left -= units


def big_int_cost(bits: int) -> int:
    """Return the cost of one operation on an integer of that many bits."""
    return 60 + bits // 12


def check_length(bits: int) -> None:
    if bits > MOST_BITS:
        raise Refusal("too-large.exact")


class Defender(NamedTuple):
    sheet: Any
    left: Amount
    thresholds: tuple[Amount, ...] = ()
    # The health lost at the end of each round, and the rounds left before bleeding to death.
    bleed_loss: int = 0
    rounds_to_live: int | None = None


class AttackStyle(NamedTuple):
    """An attack with its skills (outcome weights or dice pools): now, then at each threshold."""

    attack: Any
    skills: tuple[Hashable, ...]
    thresholds: tuple[Amount, ...] = ()


class Fighter(NamedTuple):
    defender: Defender
    # None for one who cannot act.
    style: AttackStyle | None


class DamageTable(NamedTuple):
    """The possible results of one attack on one target."""

    # For each result, the health lost now and after each of the target's thresholds.
    losses: list[tuple[Amount, ...]]
    # For each of the attacker's skills, the weight of each result. Each row sums to `total`.
    weights: list[list[int]]
    total: int


class AttackResult(NamedTuple):
    """One possible result of the first attack, as the GM would see it."""

    damage: Amount
    state: str
    weight: int


class DamageModel(Protocol):
    """The interface that a game implements for the odds, by running its real rules."""

    budget: WorkBudget

    def defender(self, sheet: Any) -> Defender: ...
    def style(self, attack: Any, sheet: Any | None) -> AttackStyle: ...
    def damage_table(self, style: AttackStyle, defender: Defender) -> DamageTable: ...
    def first_attack(
        self, style: AttackStyle, defender: Defender
    ) -> tuple[DamageTable, list[AttackResult]]: ...


class FixedDice(Dice):
    """Dice that show the given faces in order, and 1 after those."""

    def __init__(self, *faces: int) -> None:
        # The parent's __init__ is not called: seeding its generator takes longer than a hit.
        self.faces, self.used = faces, 0

    def roll(self, sides: int, purpose: str) -> int:
        self.used += 1
        return self.faces[self.used - 1] if self.used <= len(self.faces) else 1


def merge_results(
    losses: Sequence[tuple[Amount, ...]], rows: Sequence[Sequence[int]]
) -> DamageTable:
    """Merge equal results, drop impossible ones, and scale every row to the same total."""
    joined = []
    for row in rows:
        weights = dict.fromkeys(losses, 0)
        for loss, weight in zip(losses, row, strict=True):
            weights[loss] += weight
        common = gcd(*weights.values())
        joined.append({loss: weight // common for loss, weight in weights.items() if weight})
    results = list(dict.fromkeys(loss for each in joined for loss in each))
    totals = [sum(each.values()) for each in joined]
    total = lcm(*totals)
    scaled = [
        [each.get(result, 0) * (total // own) for result in results]
        for each, own in zip(joined, totals, strict=True)
    ]
    return DamageTable(results, scaled, total)


def damage_table_for(model: DamageModel, attacker: Fighter, defender: Defender) -> DamageTable:
    if attacker.style:
        return model.damage_table(attacker.style, defender)
    return DamageTable([(0,) * (len(defender.thresholds) + 1)], [[1]], 1)


def style_of(attack: object, skills: Iterable[tuple[Amount, Hashable]]) -> AttackStyle:
    """Find the thresholds in pairs of health and skill, listed from the present health down."""
    changes: list[tuple[Amount, Hashable]] = []
    for left, skill in skills:
        if not changes or changes[-1][1] != skill:
            changes.append((left, skill))
    thresholds, kept = zip(*changes, strict=True)
    return AttackStyle(attack, kept, thresholds[1:])


def common_unit(amounts: Iterable[Amount]) -> Amount:
    """Return the greatest common divisor of the amounts, or 0 if all are 0."""
    listed = list(amounts)
    above = gcd(*(each.numerator for each in listed))
    below = lcm(*(each.denominator for each in listed))
    return above if below == 1 else Fraction(above, below)
