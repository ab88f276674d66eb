"""Exact odds for two fighters who strike in turn until one is down."""

from itertools import islice
from math import inf
from typing import NamedTuple

import numpy as np

from shram.odds.chain import Chain, chain_of, expectations, shares
from shram.odds.duel_solver import DuelSolver
from shram.odds.model import MOST_WORK, Chance, DamageModel, Fighter, damage_table_for

# Once the chance that both still stand is below this, it changes no reported digit.
_NEGLIGIBLE = 1e-16
_MOST_ROUNDS = 20_000


class Duel(NamedTuple):
    wins: tuple[Chance, Chance]
    # The chance that both bleed out in the same round, or that neither can finish the other.
    draw: Chance
    # The mean number of rounds, or None if the duel may never end.
    rounds: Chance | None


def duel_of(model: DamageModel, first: Fighter, second: Fighter, *, exact: bool = False) -> Duel:
    a = chain_of(first.defender, damage_table_for(model, second, first.defender))
    b = chain_of(second.defender, damage_table_for(model, first, second.defender))
    skills = [each.style.thresholds if each.style else () for each in (first, second)]
    bleeding = any(
        each.defender.bleed_loss or each.defender.rounds_to_live for each in (first, second)
    )
    if not (exact or bleeding or any(skills)) and (solved := _solve_independent(a, b)):
        return solved
    a_wins, b_wins, endless, rounds = DuelSolver(a, b, *skills, exact=exact).solve(model.budget)
    draw: Chance = 1 - a_wins - b_wins
    if not exact and not (bleeding and draw > 1e-12):
        draw = endless
    return Duel((a_wins, b_wins), draw, None if endless else rounds)


def _solve_independent(a: Chain, b: Chain) -> Duel | None:
    """Solve a duel in which wounds change no attacks, as two independent chains.

    This is much faster than the general solver. Return None if the duel is too long for it.
    """
    most = min(_MOST_ROUNDS, MOST_WORK // 2 // (a.step_cost + b.step_cost))
    if min(_fewest_attacks(a), _fewest_attacks(b)) > most:
        return None
    curves = []
    for chain in (a, b):
        stands = np.ones(chain.down + 1)
        stands[-1] = 0
        weights = shares(chain.table.weights[0], chain.table.total)
        curves.append(expectations(stands, weights, chain.hit))
    a_wins = b_wins = rounds = 0.0
    a_stood = b_stood = 1.0
    for a_stands, b_stands in islice(zip(*curves, strict=True), most):
        rounds += a_stood * b_stood
        a_wins += a_stood * (b_stood - b_stands)
        b_wins += b_stands * (a_stood - a_stands)
        a_stood, b_stood = a_stands, b_stands
        if a_stood * b_stood < _NEGLIGIBLE:
            return Duel((a_wins / (a_wins + b_wins), b_wins / (a_wins + b_wins)), 0.0, rounds)
    return None


def _fewest_attacks(chain: Chain) -> float:
    """Estimate the fewest attacks that drop the target: infinity if some armour stops all."""
    weights, total = chain.table.weights[0], chain.table.total
    means = [
        sum(float(loss) * (weight / total) for loss, weight in zip(losses, weights, strict=True))
        for losses in zip(*chain.table.losses, strict=True)
    ]
    return float(chain.defender.left) / max(means) if all(means) else inf
