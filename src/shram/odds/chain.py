"""A target's falling health as a Markov chain, with a table of where each attack leads."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from shram.core.errors import Refusal
from shram.odds.model import ARRAY_CALL, Amount, DamageTable, Defender, common_unit

Positions = NDArray[np.intp]
# Floats, or Python's unbounded integers when the result must be exact.
Numbers = NDArray[Any]
MOST_POSITIONS = 200_000


class Chain(NamedTuple):
    """Position 0 is the present health, each next is one `unit` lower, and `down` is the last."""

    defender: Defender
    table: DamageTable
    unit: Amount
    down: int
    # The position after an attack, indexed by the attack's result and the position before it.
    hit: Positions

    @property
    def step_cost(self) -> int:
        """Return the cost of one attack at every position. Tables beyond the cache cost more."""
        return ARRAY_CALL + self.hit.size * (2 if self.hit.size < 200_000 else 8)

    def position_of(self, threshold: Amount) -> int:
        """Return the first position whose health is at or below the threshold."""
        return min(self.down, -((threshold - self.defender.left) // self.unit))

    def after_bleeding(self, positions: Positions) -> Positions:
        """Return the positions after the bleeding at the end of a round."""
        if not self.defender.bleed_loss:
            return positions
        return np.minimum(positions + int(self.defender.bleed_loss // self.unit), self.down)


def chain_of(defender: Defender, table: DamageTable) -> Chain:
    left = defender.left
    # A loss that drops the target from full health need not be a multiple of the unit.
    smaller = [loss for result in table.losses for loss in result if loss < left]
    unit = common_unit([*smaller, defender.bleed_loss]) or left or 1
    down = -(-left // unit)
    if down > MOST_POSITIONS:
        raise Refusal("too-large.health", most=MOST_POSITIONS)
    moves = np.array(
        [[loss // unit if loss < left else down for loss in result] for result in table.losses],
        np.intp,
    )
    positions = np.arange(down + 1)
    if defender.thresholds:
        starts = [-((threshold - left) // unit) for threshold in defender.thresholds]
        moves = moves[:, np.searchsorted(starts, positions, side="right")]
    return Chain(defender, table, unit, down, np.minimum(positions + moves, down))


def shares(weights: Sequence[int], total: int) -> NDArray[np.float64]:
    """Convert weights to floats that sum to exactly 1 in any order, so certainty stays 1."""
    whole = 1 << 53
    parts = [(2 * weight * whole + total) // (2 * total) for weight in weights]
    parts[parts.index(max(parts))] += whole - sum(parts)
    return np.array([part / whole for part in parts])


def expectations(values: Numbers, weights: Numbers, moves: Positions) -> Iterator[Any]:
    """Given a value for each position, yield its expectation from position 0 after each move."""
    mean = weights.dot
    while True:
        values = mean(values.take(moves))
        yield values.item(0)
