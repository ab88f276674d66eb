"""One attack after another on one target, exactly."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import islice
from math import ceil, inf
from operator import truediv
from typing import Any, NamedTuple

import numpy as np

from shram.core.errors import Refusal
from shram.odds.chain import Chain, chain_of, expectations, shares
from shram.odds.model import (
    ARRAY_CALL,
    PYTHON_STEP,
    Amount,
    Arena,
    Chance,
    Style,
    Work,
    check_length,
    long_step,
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
    arena: Arena, style: Style, sheet: Any, attacks: int | None, *, exact: bool = False
) -> Odds:
    """The attacker stays as they are. Without `attacks`, twice as many as are expected."""
    body = arena.body(sheet)
    harm, blows = arena.first_attack(Style(style.attack, style.skills[:1]), body)
    ratio: Any = Fraction if exact else truediv
    damage: dict[Amount, int] = {}
    states: dict[str, int] = {}
    total = dropping = 0
    lost: Amount = 0
    for value, state, weight in sorted(blows):
        if weight:
            damage[value] = damage.get(value, 0) + weight
            states[state] = states.get(state, 0) + weight
            total += weight
            lost += value * weight
            dropping += weight if value >= body.left else 0
    chain = chain_of(body, harm)
    if attacks:
        _pay_for_curve(chain, attacks, arena.work, exact)
    expected = _expected(chain, arena.work, exact)
    if not attacks:
        attacks = min(max(ceil(2 * (expected or 0)), FEWEST_SHOWN), MOST_SHOWN)
        _pay_for_curve(chain, attacks, arena.work, exact)
    return Odds(
        {value: ratio(weight, total) for value, weight in damage.items()},
        ratio(lost.numerator, lost.denominator * total),
        {state: ratio(weight, total) for state, weight in states.items()},
        ratio(dropping, total),
        expected,
        _down_within(chain, attacks, exact),
    )


def _pay_for_curve(chain: Chain, attacks: int, work: Work, exact: bool) -> None:
    attacks = min(attacks, chain.body.lasts or attacks)
    if not exact:
        work.spend(attacks * chain.step_work)
        return
    bits = attacks * (chain.harm.total - 1).bit_length()
    check_length(bits)
    step = long_step(bits * (1 + chain.harm.total.bit_length() // 60) // 2)
    work.spend(attacks * (2 * chain.hit.size * step + bits * bits // 400), exact=True)


def _down_within(chain: Chain, attacks: int, exact: bool) -> list[Chance]:
    """After each attack, with the end of its round."""
    harm, lasts = chain.harm, chain.body.lasts
    alive = attacks if lasts is None else min(attacks, lasts - 1)
    is_down = np.zeros(chain.down + 1, object if exact else float)
    is_down[-1] = 1
    weights = np.array(harm.weights[0], object) if exact else shares(harm.weights[0], harm.total)
    curve = list(islice(expectations(is_down, weights, chain.bled(chain.hit)), alive))
    if exact:
        curve = [Fraction(count, harm.total**n) for n, count in enumerate(curve, 1)]
    return curve + [Fraction(1) if exact else 1.0] * (attacks - alive)


def _expected(chain: Chain, work: Work, exact: bool) -> Chance | None:
    """None if the target may never go down."""
    harm, lasts, down = chain.harm, chain.body.lasts, chain.down
    one: Any = Fraction(1) if exact else 1.0
    if not down:
        return 0 * one  # type: ignore[no-any-return]
    if lasts:
        _pay_for_curve(chain, lasts, work, exact)
        return lasts * one - sum(_down_within(chain, lasts - 1, exact))  # type: ignore[no-any-return]
    moves = chain.bled(chain.hit)
    if exact:
        steps = moves[:, :-1] - np.arange(down)
        bits = down // int(steps[steps > 0].min(initial=down)) * (harm.total - 1).bit_length()
        check_length(bits)
        work.spend(moves.size * (20 * PYTHON_STEP + bits * bits // 1000), exact=True)
    else:
        work.spend(moves.size * PYTHON_STEP)
    weights: list[Any] = [
        each * one / harm.total if exact else each / harm.total for each in harm.weights[0]
    ]
    expected: list[Any] = [0] * (down + 1)
    for place, leads in zip(range(down - 1, -1, -1), moves.T[-2::-1].tolist(), strict=True):
        attacks, leaving = one, 0
        for weight, there in zip(weights, leads):  # noqa: B905 (the check would double the time)
            if there != place and weight:
                attacks += weight * expected[there]
                leaving += weight
        expected[place] = attacks / leaving if leaving else inf
    return None if expected[0] == inf else expected[0]


# It runs in the server's own thread for a download, so it is kept to a fraction of a second.
MOST_WORK = 200_000_000
_MOST_CELLS = 5_000_000


def attacks_to_drop(
    health: int, losses: Sequence[Sequence[int]], weights: Sequence[int]
) -> list[float]:
    """Each row of `losses` is one attack: what each of its ways takes. All share the `weights`."""
    taken = np.minimum(np.array(losses, np.int64), health)
    harmful = np.where(taken > 0, np.array(weights, float), 0.0)
    lands = harmful.sum(1)
    if not lands.any():
        return [inf] * len(losses)
    # No attack leads from one place to another within a run this long, so a run is one step.
    run = int(taken[harmful > 0].min())
    cells = health * len(losses)
    if cells > _MOST_CELLS or 5 * (health // run * ARRAY_CALL + cells * len(weights)) > MOST_WORK:
        raise Refusal("too-large.balance")
    # Counted in harmful attacks, which are then a fixed share of all.
    shares = harmful / np.where(lands, lands, 1)[:, None]
    ways = shares.any(0)
    shares, count = shares.T[ways, None], len(losses)
    expected = np.zeros((health + run, count))
    # By way, place in the run and attack. Whatever falls below the table is its first cell, a 0.
    cells_back = (np.arange(run)[:, None] - taken.T[ways, None]) * count + np.arange(count)
    for start in range(1, health + 1, run):
        after = expected.take(cells_back + start * count, mode="clip")
        expected[start : start + run] = 1 + (after * shares).sum(0)
    pairs = zip(expected[health].tolist(), lands.tolist(), strict=True)
    return [hits * sum(weights) / share if share else inf for hits, share in pairs]
