"""Two who strike in turn until one is down, exactly."""

from itertools import islice
from math import inf
from typing import NamedTuple

import numpy as np

from shram.odds.chain import Chain, chain_of, expectations, shares
from shram.odds.duel_solver import Grid
from shram.odds.model import MOST_WORK, Arena, Chance, Fighter, harm_by

# Below this, the chance that both still stand changes no digit that is given.
_NEGLIGIBLE = 1e-16
_LONGEST_RACE = 20_000


class Duel(NamedTuple):
    wins: tuple[Chance, Chance]
    # Both fall at one end of round, or neither can finish the other.
    draw: Chance
    # None if it may never end.
    rounds: Chance | None


def duel_of(arena: Arena, first: Fighter, second: Fighter, *, exact: bool = False) -> Duel:
    a = chain_of(first.body, harm_by(arena, second, first.body))
    b = chain_of(second.body, harm_by(arena, first, second.body))
    skills = [each.style.cuts if each.style else () for each in (first, second)]
    bleeding = any(each.body.bleeds or each.body.lasts for each in (first, second))
    if not (exact or bleeding or any(skills)) and (raced := _race(a, b)):
        return raced
    a_wins, b_wins, endless, rounds = Grid(a, b, *skills, exact=exact).solve(arena.work)
    draw: Chance = 1 - a_wins - b_wins
    if not exact and not (bleeding and draw > 1e-12):
        draw = endless
    return Duel((a_wins, b_wins), draw, None if endless else rounds)


def _race(a: Chain, b: Chain) -> Duel | None:
    """If wounds change no one's attacks, each goes down at a pace of their own.

    None if the duel is too long to be followed round by round.
    """
    most = min(_LONGEST_RACE, MOST_WORK // 2 // (a.step_work + b.step_work))
    if min(_soonest(a), _soonest(b)) > most:
        return None
    curves = []
    for chain in (a, b):
        stands = np.ones(chain.down + 1)
        stands[-1] = 0
        weights = shares(chain.harm.weights[0], chain.harm.total)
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


def _soonest(chain: Chain) -> float:
    """About how many attacks it takes, at the least; infinity if some armour stops them all."""
    weights, total = chain.harm.weights[0], chain.harm.total
    means = [
        sum(float(loss) * (weight / total) for loss, weight in zip(losses, weights, strict=True))
        for losses in zip(*chain.harm.losses, strict=True)
    ]
    return float(chain.body.left) / max(means) if all(means) else inf
