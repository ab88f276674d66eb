"""The general duel solver: dynamic programming over each pair of the fighters' positions."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import lcm

import numpy as np

from shram.core.errors import Refusal
from shram.odds.chain import Chain, Numbers, Positions
from shram.odds.model import ARRAY_CALL, Amount, Chance, WorkBudget, big_int_cost

MOST_PAIRS = 1_100_000
_MOST_BYTES = 100_000_000
_BLOCK = 200_000
# These index the four expected values that are kept for each pair.
_A_WINS, _B_WINS, _ENDLESS, _ROUNDS = range(4)


class DuelSolver:
    """Solves a duel between the chains `a`, who strikes first, and `b`.

    For exact results every value is an integer over one common denominator, `one`, which is found
    beforehand. Fractions would spend nearly all their time on reducing.
    """

    def __init__(
        self,
        a: Chain,
        b: Chain,
        a_thresholds: Sequence[Amount],
        b_thresholds: Sequence[Amount],
        *,
        exact: bool,
    ) -> None:
        self.a, self.b, self.exact = a, b, exact
        self.pairs = a.down * b.down
        if self.pairs > MOST_PAIRS:
            raise Refusal("too-large.duel")
        self.a_total, self.b_total = (b.table.total, a.table.total) if exact else (1, 1)
        self.a_weights, self.a_skill = self._weights(a, a_thresholds, b)
        self.b_weights, self.b_skill = self._weights(b, b_thresholds, a)
        self.bleeding = bool(a.defender.bleed_loss or b.defender.bleed_loss)
        self.a_bled, self.b_bled = (
            each.after_bleeding(np.arange(each.down + 1)) for each in (a, b)
        )

    def _weights(
        self, own: Chain, thresholds: Sequence[Amount], foe: Chain
    ) -> tuple[Numbers, Positions]:
        """Return the attacker's weights by result and skill, and their skill at each position."""
        total = foe.table.total
        rows = [[each if self.exact else each / total for each in row] for row in foe.table.weights]
        starts = [own.position_of(threshold) for threshold in thresholds]
        skill = np.searchsorted(starts, np.arange(own.down), side="right")
        return np.array(rows, object if self.exact else float).T, skill

    def solve(self, budget: WorkBudget) -> list[Chance]:
        """Return the chances that A wins, B wins and it never ends, and the mean rounds."""
        counts = [
            each.defender.rounds_to_live
            for each in (self.a, self.b)
            if each.defender.rounds_to_live
        ]
        if counts:
            self._count_down(min(counts), budget)
        else:
            self._work_back(budget)
        found = self.before_a[0, 0].tolist()
        if self.exact:
            return [Fraction(value, self.one) for value in found]
        return [*(min(chance, 1.0) for chance in found[:_ROUNDS]), found[_ROUNDS]]

    def _charge(self, budget: WorkBudget, passes: int, calls: int, bits: int) -> None:
        results = len(self.a.hit) + len(self.b.hit) + 2
        step = 8
        if self.exact:
            step = 2 * big_int_cost(bits * (1 + (self.a_total * self.b_total).bit_length() // 60))
            if 8 * self.pairs * (40 + bits // 7) > _MOST_BYTES:
                raise Refusal("too-large.exact")
        budget.spend(
            passes * (4 * self.pairs * results * step + calls * ARRAY_CALL), exact=self.exact
        )

    def _start(self, one: int) -> None:
        """Allocate the tables of values before each one's turn. B's is scaled by `b_total`."""
        shape, self.one = (self.a.down + 1, self.b.down + 1, 4), one
        self.before_a = np.zeros(shape, object if self.exact else float)
        self.before_b = np.zeros(shape, object if self.exact else float)
        self.before_a[:-1, -1, _A_WINS] = self.before_a[-1, :-1, _B_WINS] = one
        self.before_b[:, -1, _A_WINS] = one * self.b_total

    def _b_strikes(self, i: Positions, j: Positions) -> Numbers:
        there = self.a.hit[:, i]
        if self.bleeding:
            # If this attack ends the duel, the round never ends and nobody bleeds.
            then = self.before_a[
                self.a_bled[there], np.where(there == self.a.down, j, self.b_bled[j])
            ]
        else:
            then = self.before_a[there, j]
        return _weighted_sum(then, self.b_weights[:, self.b_skill[j]])

    def _a_strikes(self, i: Positions, j: Positions) -> Numbers:
        values = _weighted_sum(
            self.before_b[i, self.b.hit[:, j]], self.a_weights[:, self.a_skill[i]]
        )
        values[:, _ROUNDS] += self.one * self.a_total * self.b_total
        return values

    def _divide(self, values: Numbers, by: Numbers | int) -> Numbers:
        quotient: Numbers = values // by if self.exact else values / by
        return quotient

    def _work_back(self, budget: WorkBudget) -> None:
        """Fill the tables from the end. A pair leads only to itself and to later diagonals."""
        self._charge(budget, 1, 40 * (self.a.down + self.b.down), 0)
        a_moves, a_stays = _split_weights(self.a_weights, self.b, False)
        b_moves, b_stays = _split_weights(self.b_weights, self.a, self.bleeding)
        # For each pair, the weight of a round that changes something.
        leaving = a_stays[self.a_skill] * b_moves[self.b_skill].T
        leaving += a_moves[self.a_skill] * self.b_total
        stuck = leaving == 0
        leaving[stuck] = 1
        one = 1
        if self.exact:
            for i, j in self._diagonals():
                one *= lcm(*set(leaving[i, j].tolist()))
                self._charge(WorkBudget(), 1, 0, one.bit_length())
            self._charge(budget, 1, 0, one.bit_length())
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

    def _diagonals(self) -> Iterator[tuple[Positions, Positions]]:
        rows, columns = self.a.down, self.b.down
        for total in range(rows + columns - 2, -1, -1):
            i = np.arange(max(0, total - columns + 1), min(rows, total + 1))
            yield i, total - i

    def _count_down(self, rounds: int, budget: WorkBudget) -> None:
        """Solve a duel in which someone bleeds to death after `rounds`, with a pass per round."""
        total = self.a_total * self.b_total
        self._charge(budget, rounds, 30, rounds * (total - 1).bit_length())
        self._start(total**rounds)
        size = _BLOCK // max(len(self.a.hit), len(self.b.hit))
        blocks = [
            np.divmod(np.arange(start, min(start + size, self.pairs)), self.b.down)
            for start in range(0, self.pairs, size)
        ]
        a_dies, b_dies = (each.defender.rounds_to_live == rounds for each in (self.a, self.b))
        for later_rounds in range(rounds):
            for i, j in blocks:
                self.before_b[i, j] = (
                    self._b_strikes(i, j) if later_rounds else self._last_turn(i, j, a_dies, b_dies)
                )
            for i, j in blocks:
                self.before_a[i, j] = self._divide(self._a_strikes(i, j), total)

    def _last_turn(self, i: Positions, j: Positions, a_dies: bool, b_dies: bool) -> Numbers:
        """Return the values for B's turn in the round at whose end someone bleeds to death."""
        there = self.a.hit[:, i]
        a_falls = a_dies | (self.a_bled[there] == self.a.down)
        b_falls = (there != self.a.down) & (b_dies | (self.b_bled[j] == self.b.down))
        then = np.zeros((*there.shape, 4), self.before_b.dtype)
        then[b_falls & ~a_falls, _A_WINS] = then[a_falls & ~b_falls, _B_WINS] = self.one
        return _weighted_sum(then, self.b_weights[:, self.b_skill[j]])


def _split_weights(weights: Numbers, foe: Chain, bleeding: bool) -> tuple[Numbers, Numbers]:
    """Return the weights of changing something and of not, by skill and the foe's position."""
    changes = (foe.hit[:, :-1] != np.arange(foe.down)) | bleeding
    return weights.T @ changes.astype(int), weights.T @ (~changes).astype(int)


def _weighted_sum(values: Numbers, weights: Numbers) -> Numbers:
    """Return the weighted sum over an attack's results, which are the first axis of both."""
    total: Numbers = (weights.T[:, None] @ values.swapaxes(0, 1))[:, 0]
    return total
