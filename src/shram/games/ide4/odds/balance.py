"""Each strike of each weapon card against each armour."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from math import inf
from operator import mul
from typing import NamedTuple

from shram.core.errors import Refusal
from shram.engine.attacks import Strike, Weapon
from shram.engine.state import State
from shram.games.ide4.rules.armor import after_effect, chance_to_hold
from shram.games.ide4.rules.hits import raw_by_outcome
from shram.games.ide4.rules.values import Rules
from shram.odds.wearing_down import attacks_to_drop

MOST_ROWS = 5000
# A quick effect, or coverage and strength.
Defence = str | tuple[int, int]


class Figures(NamedTuple):
    weapon: Weapon
    strike: Strike
    armor: Defence
    damage: float
    attacks: float | None


def figures(
    state: State, armors: Sequence[Defence], weights: Sequence[int], hp: int
) -> list[Figures]:
    rules = state.rules
    assert isinstance(rules, Rules)
    strikes = [(card, each) for _, card in sorted(state.weapons.items()) for each in card.strikes]
    if not strikes:
        raise Refusal("nothing-to-do.balance")
    if len(strikes) * len(armors) > MOST_ROWS:
        raise Refusal("too-large.balance")

    # Armour that holds stops the whole hit, so it only thins the attacks out.
    through = {
        armor: float(1 - (Fraction(0) if isinstance(armor, str) else chance_to_hold(*armor, rules)))
        for armor in armors
    }
    cases, losses = list(product(strikes, armors)), []
    for card, strike in strikes:
        raw = tuple(raw_by_outcome(strike.mechanism, strike.contribution, card.quality, rules))
        for armor in armors:
            quick = isinstance(armor, str) and armor
            losses.append(tuple(n and after_effect(n, quick, rules) for n in raw) if quick else raw)
    unlike = list(dict.fromkeys(losses))
    attacks = dict(zip(unlike, attacks_to_drop(hp, unlike, weights), strict=True))
    found = []
    for ((card, strike), armor), row in zip(cases, losses, strict=True):
        share = through[armor]
        mean = sum(map(mul, row, weights)) / sum(weights)
        needed = attacks[row] / share if share and attacks[row] != inf else None
        found.append(Figures(card, strike, armor, mean * share, needed))
    return found
