"""A duel in general: what to expect from each pair of places, worked back from the end."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import lcm
from typing import Any

import numpy as np
from numpy.typing import NDArray

from shram.core.errors import Refusal
from shram.odds.chain import Chain, Places
from shram.odds.model import ARRAY_CALL, Amount, Chance, Work, long_step

MOST_PAIRS = 1_100_000
_MOST_BYTES = 100_000_000
_BLOCK = 200_000
# The four things that are expected of each pair.
_A_WINS, _B_WINS, _ENDLESS, _ROUNDS = range(4)


class Grid:
    """`a` is the way down of the one who strikes first; `a_cuts` are where their skill changes.

    For exact results every value is a whole number: a multiple of one denominator, `one`, found
    beforehand. Fractions would spend nearly all their time on reducing.
    """

    def __init__(
        self,
        a: Chain,
        b: Chain,
        a_cuts: Sequence[Amount],
        b_cuts: Sequence[Amount],
        *,
        exact: bool,
    ) -> None:
        self.a, self.b, self.exact = a, b, exact
        self.pairs = a.down * b.down
        if self.pairs > MOST_PAIRS:
            raise Refusal("too-large.duel")
        self.a_total, self.b_total = (b.harm.total, a.harm.total) if exact else (1, 1)
        self.a_weights, self.a_skill = self._weights(a, a_cuts, b)
        self.b_weights, self.b_skill = self._weights(b, b_cuts, a)
        self.bleeding = bool(a.body.bleeds or b.body.bleeds)
        self.a_bled, self.b_bled = (each.bled(np.arange(each.down + 1)) for each in (a, b))

    def _weights(
        self, own: Chain, cuts: Sequence[Amount], foe: Chain
    ) -> tuple[NDArray[Any], Places]:
        """The attacker's weights by way and skill, and the skill at each of their places."""
        rows: Any = foe.harm.weights
        if not self.exact:
            rows = [[weight / foe.harm.total for weight in row] for row in rows]
        starts = [own.place_of(cut) for cut in cuts]
        skill = np.searchsorted(starts, np.arange(own.down), side="right")
        return np.array(rows, object if self.exact else float).T, skill

    def solve(self, work: Work) -> list[Chance]:
        """The chances that each wins and that it never ends, and the rounds expected."""
        counts = [each.body.lasts for each in (self.a, self.b) if each.body.lasts]
        if counts:
            self._count_down(min(counts), work)
        else:
            self._work_back(work)
        found = self.before_a[0, 0].tolist()
        if self.exact:
            return [Fraction(value, self.one) for value in found]
        return [*(min(chance, 1.0) for chance in found[:_ROUNDS]), found[_ROUNDS]]

    def _pay(self, work: Work, passes: int, calls: int, bits: int) -> None:
        ways = len(self.a.hit) + len(self.b.hit) + 2
        step = 8
        if self.exact:
            step = 2 * long_step(bits * (1 + (self.a_total * self.b_total).bit_length() // 60))
            if 8 * self.pairs * (40 + bits // 7) > _MOST_BYTES:
                raise Refusal("too-large.exact")
        work.spend(passes * (4 * self.pairs * ways * step + calls * ARRAY_CALL), exact=self.exact)

    def _start(self, one: int) -> None:
        """`before_b` is kept multiplied by the total of B's weights."""
        shape, self.one = (self.a.down + 1, self.b.down + 1, 4), one
        self.before_a = np.zeros(shape, object if self.exact else float)
        self.before_b = np.zeros(shape, object if self.exact else float)
        self.before_a[:-1, -1, _A_WINS] = self.before_a[-1, :-1, _B_WINS] = one
        self.before_b[:, -1, _A_WINS] = one * self.b_total

    def _b_strikes(self, i: Places, j: Places) -> NDArray[Any]:
        there = self.a.hit[:, i]
        if self.bleeding:
            # If the blow ends the duel, the round does not end.
            then = self.before_a[
                self.a_bled[there], np.where(there == self.a.down, j, self.b_bled[j])
            ]
        else:
            then = self.before_a[there, j]
        return _weighed(then, self.b_weights[:, self.b_skill[j]])

    def _a_strikes(self, i: Places, j: Places) -> NDArray[Any]:
        values = _weighed(self.before_b[i, self.b.hit[:, j]], self.a_weights[:, self.a_skill[i]])
        values[:, _ROUNDS] += self.one * self.a_total * self.b_total
        return values

    def _divide(self, values: NDArray[Any], by: Any) -> NDArray[Any]:
        result: NDArray[Any] = values // by if self.exact else values / by
        return result

    def _work_back(self, work: Work) -> None:
        """A pair leads only to later diagonals and to itself, so one pass is enough."""
        self._pay(work, 1, 40 * (self.a.down + self.b.down), 0)
        a_moves, a_stays = _parted(self.a_weights, self.b, False)
        b_moves, b_stays = _parted(self.b_weights, self.a, self.bleeding)
        # For each pair, the weight of a round that changes something.
        leaving = a_stays[self.a_skill] * b_moves[self.b_skill].T
        leaving += a_moves[self.a_skill] * self.b_total
        stuck = leaving == 0
        leaving[stuck] = 1
        one = 1
        if self.exact:
            for i, j in self._diagonals():
                one *= lcm(*set(leaving[i, j].tolist()))
                self._pay(Work(), 1, 0, one.bit_length())
            self._pay(work, 1, 0, one.bit_length())
        self._start(one)
        may_stick, endless = stuck.any(), [one * (n == _ENDLESS) for n in range(4)]
        for i, j in self._diagonals():
            # The pair's own values are still 0, so these sums leave out a round without harm.
            self.before_b[i, j] = before_b = self._b_strikes(i, j)
            values = self._divide(self._a_strikes(i, j), leaving[i, j][:, None])
            if may_stick:
                values[stuck[i, j]] = endless
            self.before_a[i, j] = values
            self.before_b[i, j] = before_b + values * b_stays[self.b_skill[j], i][:, None]

    def _diagonals(self) -> Iterator[tuple[Places, Places]]:
        rows, columns = self.a.down, self.b.down
        for total in range(rows + columns - 2, -1, -1):
            i = np.arange(max(0, total - columns + 1), min(rows, total + 1))
            yield i, total - i

    def _count_down(self, rounds: int, work: Work) -> None:
        """Someone bleeds to death after that many rounds, so each round is a pass of its own."""
        total = self.a_total * self.b_total
        self._pay(work, rounds, 30, rounds * (total - 1).bit_length())
        self._start(total**rounds)
        size = _BLOCK // max(len(self.a.hit), len(self.b.hit))
        blocks = [
            np.divmod(np.arange(start, min(start + size, self.pairs)), self.b.down)
            for start in range(0, self.pairs, size)
        ]
        a_dies, b_dies = (each.body.lasts == rounds for each in (self.a, self.b))
        for later_rounds in range(rounds):
            for i, j in blocks:
                self.before_b[i, j] = (
                    self._b_strikes(i, j) if later_rounds else self._last_blow(i, j, a_dies, b_dies)
                )
            for i, j in blocks:
                self.before_a[i, j] = self._divide(self._a_strikes(i, j), total)

    def _last_blow(self, i: Places, j: Places, a_dies: bool, b_dies: bool) -> NDArray[Any]:
        """B's turn in the round at whose end the count runs out."""
        there = self.a.hit[:, i]
        a_falls = a_dies | (self.a_bled[there] == self.a.down)
        b_falls = (there != self.a.down) & (b_dies | (self.b_bled[j] == self.b.down))
        then = np.zeros((*there.shape, 4), self.before_b.dtype)
        then[b_falls & ~a_falls, _A_WINS] = then[a_falls & ~b_falls, _B_WINS] = self.one
        return _weighed(then, self.b_weights[:, self.b_skill[j]])


def _parted(weights: NDArray[Any], foe: Chain, bleeding: bool) -> tuple[NDArray[Any], NDArray[Any]]:
    """By skill and by the foe's place: the weight of changing something, and of not."""
    changes = (foe.hit[:, :-1] != np.arange(foe.down)) | bleeding
    return weights.T @ changes.astype(int), weights.T @ (~changes).astype(int)


def _weighed(values: NDArray[Any], weights: NDArray[Any]) -> NDArray[Any]:
    """Sums over the ways, which come first in both."""
    total: NDArray[Any] = (weights.T[:, None] @ values.swapaxes(0, 1))[:, 0]
    return total
