"""Simulating a fight many times in batches, and the confidence intervals of the results."""

from collections.abc import Callable
from math import inf, sqrt
from time import monotonic
from typing import NamedTuple

import numpy as np

from shram.core.errors import Refusal
from shram.odds.batch import Batch, Plan, Tally
from shram.odds.model import MOST_WORK

_FIRST_BATCH = 500
# A batch must fit the processor's cache, and be short enough for the progress bar to move.
_LARGEST_BATCH = 32_000
_MOST_CELLS = 1_000_000
_WORK_OF_A_BATCH = MOST_WORK // 8
_LONG_SECONDS = 0.5
# Intervals are at 95%.
_Z = 1.959963984540054


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def simulate(
    plan: Plan,
    fights: int,
    seed: int | None,
    *,
    limited: bool = False,
    progress: Callable[[int, int], None] | None = None,
) -> Tally:
    """Play the fights. Stop early on Ctrl-C, or at the work limit if `limited` is set."""
    random = np.random.Generator(np.random.SFC64(None if seed is None else seed % 2**65))
    largest = min(_LARGEST_BATCH, _MOST_CELLS // len(plan.turns))
    tally, size, allowed = None, _FIRST_BATCH, MOST_WORK if limited else inf
    started = monotonic()
    try:
        while (done := tally.fights if tally else 0) < fights:
            if progress and monotonic() - started > _LONG_SECONDS:
                progress(done, fights)
            batch = Batch(plan, min(size, fights - done), random)
            played = batch.play(allowed)
            if played is None:
                break
            tally = tally.plus(played) if tally else played
            allowed -= batch.cost
            size = min(largest, max(size, size * _WORK_OF_A_BATCH // max(batch.cost, 1)))
    except KeyboardInterrupt:
        if tally is None:
            raise
    if tally is None:
        raise Refusal("too-large.fight")
    return tally


def chance(times: int, fights: int) -> Estimate:
    """Estimate a chance with Wilson's interval, which stays accurate near 0 and 1."""
    share, spread = times / fights, _Z * _Z / fights
    middle = (share + spread / 2) / (1 + spread)
    margin = sqrt(spread * share * (1 - share) + spread * spread / 4) / (1 + spread)
    return Estimate(
        share, middle - margin if times else 0.0, middle + margin if times < fights else 1.0
    )


def mean_rounds(tally: Tally) -> Estimate | None:
    """Estimate the mean length of the fights that ended. Return None if none did."""
    counts = tally.ended[1:]
    ended, rounds = int(counts.sum()), np.arange(1, len(counts) + 1)
    if not ended:
        return None
    mean = float(counts @ rounds) / ended
    margin = _Z * sqrt(float(counts @ (rounds - mean) ** 2) / max(ended - 1, 1) / ended)
    return Estimate(mean, max(1.0, mean - margin), mean + margin)
