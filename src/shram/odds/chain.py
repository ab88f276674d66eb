"""A target's way down as numbered places, with a table of where each attack leads."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from shram.core.errors import Refusal
from shram.odds.model import ARRAY_CALL, Amount, Body, Harm, common_unit

Places = NDArray[np.intp]
MOST_PLACES = 200_000


class Chain(NamedTuple):
    """Place 0 is the target as it is, each next is one `unit` lower, and the last is down."""

    body: Body
    harm: Harm
    unit: Amount
    down: int
    # By way of the attack and by place.
    hit: Places

    @property
    def step_work(self) -> int:
        """The work of one attack at every place. A table that outgrows the cache is slower."""
        return ARRAY_CALL + self.hit.size * (2 if self.hit.size < 200_000 else 8)

    def place_of(self, cut: Amount) -> int:
        """The first place at or below the cut."""
        return min(self.down, -((cut - self.body.left) // self.unit))

    def bled(self, places: Places) -> Places:
        """The places after an end of round."""
        if not self.body.bleeds:
            return places
        return np.minimum(places + int(self.body.bleeds // self.unit), self.down)


def chain_of(body: Body, harm: Harm) -> Chain:
    left = body.left
    # Whatever drops the target from any place need not be a multiple of the unit.
    smaller = [loss for way in harm.losses for loss in way if loss < left]
    unit = common_unit([*smaller, body.bleeds]) or left or 1
    down = -(-left // unit)
    if down > MOST_PLACES:
        raise Refusal("too-large.health", most=MOST_PLACES)
    moves = np.array(
        [[loss // unit if loss < left else down for loss in way] for way in harm.losses], np.intp
    )
    places = np.arange(down + 1)
    if body.cuts:
        starts = [-((cut - left) // unit) for cut in body.cuts]
        moves = moves[:, np.searchsorted(starts, places, side="right")]
    return Chain(body, harm, unit, down, np.minimum(places + moves, down))


def shares(weights: Sequence[int], total: int) -> NDArray[np.float64]:
    """Chances that add up to exactly 1 in any order, so that a certainty stays one."""
    whole = 1 << 53
    parts = [(2 * weight * whole + total) // (2 * total) for weight in weights]
    parts[parts.index(max(parts))] += whole - sum(parts)
    return np.array([part / whole for part in parts])


def expectations(values: NDArray[Any], weights: NDArray[Any], moves: Places) -> Iterator[Any]:
    """With a value for each place: what place 0 expects after one move, after two, and so on."""
    mean = weights.dot
    while True:
        values = mean(values.take(moves))
        yield values.item(0)
