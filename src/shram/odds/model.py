"""A fight as numbers, the same for both games.

Health is one amount `left` until down: HP, steps of a ladder or free boxes. It only falls. What
changes on the way (a boss's armour, an attacker's skill) changes at `cuts`, highest first: the
Nth change holds once `left` is at or below the Nth cut.
"""

from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from math import gcd, lcm
from typing import Any, NamedTuple, Protocol

from shram.core.dice import Dice
from shram.core.errors import Refusal

Amount = int | Fraction
Chance = float | Fraction


# A unit is about one operation on one number of an array.
MOST_WORK = 3_000_000_000
PYTHON_STEP = 150
ARRAY_CALL = 1500
RULES_CALL = 50_000
# Python will not write a number of more than 4,300 digits.
MOST_DIGITS = 4000
MOST_BITS = MOST_DIGITS * 332 // 100


class Work:
    def __init__(self) -> None:
        self.left = MOST_WORK

    def spend(self, units: int, *, exact: bool = False) -> None:
        """Called before the work is done, so that a refusal comes at once."""
        if units > self.left:
            raise Refusal("too-large.exact" if exact else "too-large.odds")
        self.left -= units


def long_step(bits: int) -> int:
    """The work of one operation on a whole number of that length."""
    return 60 + bits // 12


def check_length(bits: int) -> None:
    if bits > MOST_BITS:
        raise Refusal("too-large.exact")


class Body(NamedTuple):
    sheet: Any
    left: Amount
    cuts: tuple[Amount, ...] = ()
    # Lost at each end of round, and the ends of round until death.
    bleeds: int = 0
    lasts: int | None = None


class Style(NamedTuple):
    """How someone attacks: a skill (weights or a pool) for now, and one more for each cut."""

    attack: Any
    skills: tuple[Hashable, ...]
    cuts: tuple[Amount, ...] = ()


class Fighter(NamedTuple):
    body: Body
    # None for one who cannot act.
    style: Style | None


class Harm(NamedTuple):
    """The ways that one attack on one target can go."""

    # For each way, the loss now and after each of the target's cuts.
    losses: list[tuple[Amount, ...]]
    # For each of the attacker's skills, the weight of each way. Each row adds up to `total`.
    weights: list[list[int]]
    total: int


class Blow(NamedTuple):
    """One way for the first attack to go, as the GM would see it."""

    damage: Amount
    state: str
    weight: int


class Arena(Protocol):
    """What odds ask of a game. The answers come from its real rules."""

    work: Work

    def body(self, sheet: Any) -> Body: ...
    def style(self, attack: Any, sheet: Any | None) -> Style: ...
    def harm(self, style: Style, body: Body) -> Harm: ...
    def first_attack(self, style: Style, body: Body) -> tuple[Harm, list[Blow]]: ...


class Faces(Dice):
    """Dice that show the given faces, and then ones."""

    def __init__(self, *faces: int) -> None:
        # Not the parent's: seeding its generator takes longer than a hit.
        self.faces, self.used = faces, 0

    def roll(self, sides: int, purpose: str) -> int:
        self.used += 1
        return self.faces[self.used - 1] if self.used <= len(self.faces) else 1


def harm_of(losses: Sequence[tuple[Amount, ...]], rows: Sequence[Sequence[int]]) -> Harm:
    """Joins equal ways, drops those that never come, and brings the rows to one total."""
    joined = []
    for row in rows:
        weights = dict.fromkeys(losses, 0)
        for loss, weight in zip(losses, row, strict=True):
            weights[loss] += weight
        common = gcd(*weights.values())
        joined.append({loss: weight // common for loss, weight in weights.items() if weight})
    ways = list(dict.fromkeys(loss for each in joined for loss in each))
    totals = [sum(each.values()) for each in joined]
    total = lcm(*totals)
    scaled = [
        [each.get(way, 0) * (total // own) for way in ways]
        for each, own in zip(joined, totals, strict=True)
    ]
    return Harm(ways, scaled, total)


def harm_by(arena: Arena, attacker: Fighter, body: Body) -> Harm:
    if attacker.style:
        return arena.harm(attacker.style, body)
    return Harm([(0,) * (len(body.cuts) + 1)], [[1]], 1)


def style_of(attack: Any, skills: Iterable[tuple[Amount, Hashable]]) -> Style:
    """`skills` are pairs of `left` and the skill there, from the present one down."""
    changes: list[tuple[Amount, Hashable]] = []
    for left, skill in skills:
        if not changes or changes[-1][1] != skill:
            changes.append((left, skill))
    cuts, kept = zip(*changes, strict=True)
    return Style(attack, kept, cuts[1:])


def common_unit(amounts: Iterable[Amount]) -> Amount:
    """The largest amount of which all are multiples; 0 if all are 0."""
    listed = list(amounts)
    above = gcd(*(each.numerator for each in listed))
    below = lcm(*(each.denominator for each in listed))
    return above if below == 1 else Fraction(above, below)
