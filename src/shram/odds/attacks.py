"""Exact odds for a series of attacks on one target."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import islice
from math import ceil, inf
from operator import truediv
from typing import NamedTuple

import numpy as np

from shram.core.errors import Refusal
from shram.odds.chain import Chain, chain_of, expectations, shares
from shram.odds.model import (
    ARRAY_CALL,
    PYTHON_STEP,
    Amount,
    AttackStyle,
    Chance,
    DamageModel,
    WorkBudget,
    big_int_cost,
    check_length,
)

FEWEST_SHOWN, MOST_SHOWN = 10, 100


class Odds(NamedTuple):
    damage: dict[Amount, Chance]
    mean_damage: Chance
    states: dict[str, Chance]
    drop: Chance
    expected_attacks: Chance | None
    down_within: list[Chance]


def odds_of(
    model: DamageModel,
    style: AttackStyle,
    sheet: object,
    attacks: int | None,
    *,
    exact: bool = False,
) -> Odds:
    """Calculate the odds of `attacks` attacks, by default twice the number expected.

    The attacker is not struck back, and so keeps their present skill.
    """
    defender = model.defender(sheet)
    table, results = model.first_attack(AttackStyle(style.attack, style.skills[:1]), defender)
    ratio: Callable[[int, int], Chance] = Fraction if exact else truediv
    damage: dict[Amount, int] = {}
    states: dict[str, int] = {}
    total = dropping = 0
    lost: Amount = 0
    for value, state, weight in sorted(results):
        if weight:
            damage[value] = damage.get(value, 0) + weight
            states[state] = states.get(state, 0) + weight
            total += weight
            lost += value * weight
            dropping += weight if value >= defender.left else 0
    chain = chain_of(defender, table)
    if attacks:
        _charge_for_curve(chain, attacks, model.budget, exact)
    expected = _expected(chain, model.budget, exact)
    if not attacks:
        attacks = min(max(ceil(2 * (expected or 0)), FEWEST_SHOWN), MOST_SHOWN)
        _charge_for_curve(chain, attacks, model.budget, exact)
    return Odds(
        {value: ratio(weight, total) for value, weight in damage.items()},
        ratio(lost.numerator, lost.denominator * total),
        {state: ratio(weight, total) for state, weight in states.items()},
        ratio(dropping, total),
        expected,
        _down_within(chain, attacks, exact),
    )


def _charge_for_curve(chain: Chain, attacks: int, budget: WorkBudget, exact: bool) -> None:
    attacks = min(attacks, chain.defender.rounds_to_live or attacks)
    if not exact:
        budget.spend(attacks * chain.step_cost)
        return
    bits = attacks * (chain.table.total - 1).bit_length()
    check_length(bits)
    step = big_int_cost(bits * (1 + chain.table.total.bit_length() // 60) // 2)
    budget.spend(attacks * (2 * chain.hit.size * step + bits * bits // 400), exact=True)


def _down_within(chain: Chain, attacks: int, exact: bool) -> list[Chance]:
    """Return the chance that the target is down after each attack and the end of its round."""
    table, rounds_to_live = chain.table, chain.defender.rounds_to_live
    alive = attacks if rounds_to_live is None else min(attacks, rounds_to_live - 1)
    is_down = np.zeros(chain.down + 1, object if exact else float)
    is_down[-1] = 1
    weights = np.array(table.weights[0], object) if exact else shares(table.weights[0], table.total)
    curve = list(islice(expectations(is_down, weights, chain.after_bleeding(chain.hit)), alive))
    if exact:
        curve = [Fraction(count, table.total**n) for n, count in enumerate(curve, 1)]
    return curve + [Fraction(1) if exact else 1.0] * (attacks - alive)


def _expected(chain: Chain, budget: WorkBudget, exact: bool) -> Chance | None:
    """Return the mean number of attacks to drop the target, or None if it may never fall."""
    table, rounds_to_live, down = (chain.table, chain.defender.rounds_to_live, chain.down)
    one: Chance = Fraction(1) if exact else 1.0
    if not down:
        return 0 * one
    if rounds_to_live:
        _charge_for_curve(chain, rounds_to_live, budget, exact)
        return rounds_to_live * one - sum(_down_within(chain, rounds_to_live - 1, exact))
    moves = chain.after_bleeding(chain.hit)
    if exact:
        steps = moves[:, :-1] - np.arange(down)
        bits = down // int(steps[steps > 0].min(initial=down)) * (table.total - 1).bit_length()
        check_length(bits)
        budget.spend(moves.size * (20 * PYTHON_STEP + bits * bits // 1000), exact=True)
    else:
        budget.spend(moves.size * PYTHON_STEP)
    weights = [
        each * one / table.total if exact else each / table.total for each in table.weights[0]
    ]
    expected: list[Chance] = [0] * (down + 1)
    for position, leads in zip(range(down - 1, -1, -1), moves.T[-2::-1].tolist(), strict=True):
        attacks, leaving = one, 0 * one
        for weight, there in zip(weights, leads):  # noqa: B905 (the check would double the time)
            if there != position and weight:
                attacks += weight * expected[there]
                leaving += weight
        expected[position] = attacks / leaving if leaving else inf
    return None if expected[0] == inf else expected[0]


# A download of the balance table runs in the server's thread, so it must take under a second.
_MOST_BALANCE_WORK = 200_000_000
_MOST_CELLS = 5_000_000


def attacks_to_drop(
    health: int, losses: Sequence[Sequence[int]], weights: Sequence[int]
) -> list[float]:
    """Return the mean number of attacks that drop the target, for many attacks at once.

    Each row of `losses` gives one attack's damage for each outcome. All share the `weights`.
    """
    taken = np.minimum(np.array(losses, np.int64), health)
    harmful = np.where(taken > 0, np.array(weights, float), 0.0)
    lands = harmful.sum(1)
    if not lands.any():
        return [inf] * len(losses)
    # Health values closer than the smallest loss are independent, so a run of them is one step.
    run = int(taken[harmful > 0].min())
    cells = health * len(losses)
    cost = 5 * (health // run * ARRAY_CALL + cells * len(weights))
    if cells > _MOST_CELLS or cost > _MOST_BALANCE_WORK:
        raise Refusal("too-large.balance")
    # Count only the attacks that do harm, and scale up by their share at the end.
    shares = harmful / np.where(lands, lands, 1)[:, None]
    results = shares.any(0)
    shares, count = shares.T[results, None], len(losses)
    expected = np.zeros((health + run, count))
    # Flat offsets by outcome, place in the run and attack. Negative ones clip to cell 0, a zero.
    cells_back = (np.arange(run)[:, None] - taken.T[results, None]) * count + np.arange(count)
    for start in range(1, health + 1, run):
        after = expected.take(cells_back + start * count, mode="clip")
        expected[start : start + run] = 1 + (after * shares).sum(0)
    pairs = zip(expected[health].tolist(), lands.tolist(), strict=True)
    return [hits * sum(weights) / share if share else inf for hits, share in pairs]
