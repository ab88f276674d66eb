"""A group fight laid out as arrays, ready to be played many times at once."""

from collections.abc import Iterable, Sequence
from math import lcm
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from shram.core.errors import Refusal
from shram.odds.model import PYTHON_STEP, Amount, Arena, Body, Fighter, Harm, Style

Wholes = NDArray[np.int32]
Floats = NDArray[np.float64]
# Pairs of an attack and a target, each unlike the others.
MOST_MATCHES = 5000
_LARGEST = 2**31 - 1


class Swing(NamedTuple):
    """One style of attack against one side, as alias tables (Walker's method).

    Most attacks do no harm, so only a share of them, `reach`, is looked up at all. There is a
    table for each skill and each of the side's guards, and each has `width` columns.
    """

    reach: Floats
    width: int
    # For each column, the chance of its own loss; then its own loss and the other, in pairs.
    keeps: Floats
    losses: Wholes


class Side(NamedTuple):
    """Health is in whole units, each member's own: a ladder has parts of a step."""

    left: Wholes
    unit: Floats
    bleeds: Wholes
    lasts: list[int | None]
    # A guard is a member's armour at one stage. By member: the first, and the cuts to the next.
    guards: int
    first_guard: NDArray[np.intp]
    guard_cuts: Wholes
    # By member: the attack, None if it can do no harm, and the cuts to their next skill.
    swings: list[Swing | None]
    skill_cuts: list[list[int]]


def lay_out(arena: Arena, sides: Sequence[Sequence[Fighter]]) -> list[Side]:
    # Those who are alike share their tables.
    bodies = [list(dict.fromkeys(each.body for each in side)) for side in sides]
    styles = [list(dict.fromkeys(each.style for each in side if each.style)) for side in sides]
    if sum(len(styles[n]) * len(bodies[1 - n]) for n in (0, 1)) > MOST_MATCHES:
        raise Refusal("too-large.odds")
    harms = [
        {style: [arena.harm(style, body) for body in bodies[1 - n]] for style in styles[n]}
        for n in (0, 1)
    ]
    scales = [
        [_scale(body, [each[k] for each in harms[1 - n].values()]) for k, body in enumerate(own)]
        for n, own in enumerate(bodies)
    ]
    laid = []
    for n, side in enumerate(sides):
        swings = {
            style: _swing(arena, each, bodies[1 - n], scales[1 - n])
            for style, each in harms[n].items()
        }
        laid.append(_side(side, bodies[n], scales[n], swings))
    return laid


def _scale(body: Body, harms: Iterable[Harm]) -> int:
    losses = (loss for harm in harms for way in harm.losses for loss in way)
    scale = lcm(body.left.denominator, *(loss.denominator for loss in losses))
    if body.left * scale > _LARGEST:
        raise Refusal("too-large.odds")
    return scale


def _side(
    members: Sequence[Fighter],
    bodies: list[Body],
    scales: list[int],
    swings: dict[Style, Swing | None],
) -> Side:
    kinds = [bodies.index(each.body) for each in members]
    scale = [scales[kind] for kind in kinds]
    starts = np.cumsum([0, *(len(body.cuts) + 1 for body in bodies)])

    def whole(amounts: Iterable[Amount]) -> Wholes:
        return np.array([int(a * s) for a, s in zip(amounts, scale, strict=True)], np.int32)

    deepest = max(len(body.cuts) for body in bodies)
    padded = [each.body.cuts + (0,) * (deepest - len(each.body.cuts)) for each in members]
    return Side(
        whole(each.body.left for each in members),
        1 / np.array(scale),
        whole(each.body.bleeds for each in members),
        [each.body.lasts for each in members],
        int(starts[-1]),
        starts[kinds].astype(np.intp),
        np.array([whole(cuts) for cuts in zip(*padded, strict=True)], np.int32),
        [swings[each.style] if each.style else None for each in members],
        [
            [int(cut * own) for cut in each.style.cuts] if each.style else []
            for each, own in zip(members, scale, strict=True)
        ],
    )


def _swing(arena: Arena, harms: list[Harm], bodies: list[Body], scales: list[int]) -> Swing | None:
    skills, guards = len(harms[0].weights), sum(len(body.cuts) + 1 for body in bodies)
    arena.work.spend(20 * PYTHON_STEP * skills * guards * max(len(h.losses) + 5 for h in harms))
    reaches, tables = [], []
    for skill in range(skills):
        rows = [
            _harmful(harm, skill, guard, body, scale)
            for harm, body, scale in zip(harms, bodies, scales, strict=True)
            for guard in range(len(body.cuts) + 1)
        ]
        reach = max(sum(row.values()) for row in rows)
        reaches.append(reach)
        for row in rows:
            table = {loss: chance / reach for loss, chance in row.items()}
            rest = 1 - sum(table.values())
            tables.append(table | {0: rest} if rest > 1e-15 else table)
    if not any(reaches):
        return None
    width = max(map(len, tables))
    columns = [column for table in tables for column in _alias(table, width)]
    keeps = np.array([keep for keep, _, _ in columns])
    losses = np.array([pair for _, *pair in columns], np.int32)
    return Swing(np.array(reaches), width, keeps, losses.ravel())


def _harmful(harm: Harm, skill: int, guard: int, body: Body, scale: int) -> dict[int, float]:
    """The chance of each loss above 0."""
    chances: dict[int, float] = {}
    for way, weight in zip(harm.losses, harm.weights[skill], strict=True):
        if way[guard] and (chance := weight / harm.total):
            loss = int(min(way[guard], body.left) * scale)
            chances[loss] = chances.get(loss, 0) + chance
    return chances


def _alias(chances: dict[int, float], width: int) -> list[tuple[float, int, int]]:
    """Columns of equal chance, each shared by at most two losses."""
    heights = [(chance * width, loss) for loss, chance in chances.items()]
    heights += [(0.0, 0)] * (width - len(heights))
    low = [each for each in heights if each[0] < 1]
    high = [each for each in heights if each[0] >= 1]
    columns = []
    while low and high:
        (keep, own), (height, other) = low.pop(), high.pop()
        columns.append((keep, own, other))
        height -= 1 - keep
        (low if height < 1 else high).append((height, other))
    return columns + [(1.0, loss, loss) for _, loss in low + high]
