"""The arrays and sampling tables from which a group fight is simulated."""

from collections.abc import Iterable, Sequence
from math import lcm
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from shram.core.errors import Refusal
from shram.odds.model import (
    PYTHON_STEP,
    Amount,
    AttackStyle,
    DamageModel,
    DamageTable,
    Defender,
    Fighter,
)

Wholes = NDArray[np.int32]
Floats = NDArray[np.float64]
# The limit on distinct pairs of an attack and a target.
MOST_MATCHES = 5000
_LARGEST = 2**31 - 1


class AliasTables(NamedTuple):
    """Alias tables (Walker's method) for sampling one attack's damage against one side.

    Most attacks do no harm, so only the share `harm_chance` is looked up at all. There is a table
    of `width` columns for each of the attacker's skills and each armour stage of the side.
    """

    harm_chance: Floats
    width: int
    # Per column: the chance of its primary loss, and the pair of its primary and alias losses.
    keeps: Floats
    losses: Wholes


class SideArrays(NamedTuple):
    """One side's constants. Health is scaled to integers, as a ladder has fractional steps."""

    left: Wholes
    unit: Floats
    bleed_loss: Wholes
    rounds_to_live: list[int | None]
    # Every member has one or more armour stages. These are their total number, each member's first
    # stage, and the health thresholds at which the next ones begin.
    stages: int
    first_stage: NDArray[np.intp]
    stage_thresholds: Wholes
    # Per member: the attack (None if harmless), and the thresholds at which their skill changes.
    samplers: list[AliasTables | None]
    skill_thresholds: list[list[int]]


def build_sides(model: DamageModel, sides: Sequence[Sequence[Fighter]]) -> list[SideArrays]:
    # Identical fighters share their tables.
    defenders = [list(dict.fromkeys(each.defender for each in side)) for side in sides]
    styles = [list(dict.fromkeys(each.style for each in side if each.style)) for side in sides]
    if sum(len(styles[n]) * len(defenders[1 - n]) for n in (0, 1)) > MOST_MATCHES:
        raise Refusal("too-large.odds")
    damage_tables = [
        {
            style: [model.damage_table(style, defender) for defender in defenders[1 - n]]
            for style in styles[n]
        }
        for n in (0, 1)
    ]
    scales = [
        [
            _scale(defender, [each[k] for each in damage_tables[1 - n].values()])
            for k, defender in enumerate(own)
        ]
        for n, own in enumerate(defenders)
    ]
    arrays = []
    for n, side in enumerate(sides):
        samplers = {
            style: _alias_tables(model, each, defenders[1 - n], scales[1 - n])
            for style, each in damage_tables[n].items()
        }
        arrays.append(_side(side, defenders[n], scales[n], samplers))
    return arrays


def _scale(defender: Defender, damage_tables: Iterable[DamageTable]) -> int:
    losses = (
        loss for damage_table in damage_tables for result in damage_table.losses for loss in result
    )
    scale = lcm(defender.left.denominator, *(loss.denominator for loss in losses))
    if defender.left * scale > _LARGEST:
        raise Refusal("too-large.odds")
    return scale


def _side(
    members: Sequence[Fighter],
    defenders: list[Defender],
    scales: list[int],
    samplers: dict[AttackStyle, AliasTables | None],
) -> SideArrays:
    kinds = [defenders.index(each.defender) for each in members]
    scale = [scales[kind] for kind in kinds]
    starts = np.cumsum([0, *(len(defender.thresholds) + 1 for defender in defenders)])

    def whole(amounts: Iterable[Amount]) -> Wholes:
        return np.array([int(a * s) for a, s in zip(amounts, scale, strict=True)], np.int32)

    deepest = max(len(defender.thresholds) for defender in defenders)
    padded = [
        each.defender.thresholds + (0,) * (deepest - len(each.defender.thresholds))
        for each in members
    ]
    return SideArrays(
        whole(each.defender.left for each in members),
        1 / np.array(scale),
        whole(each.defender.bleed_loss for each in members),
        [each.defender.rounds_to_live for each in members],
        int(starts[-1]),
        starts[kinds].astype(np.intp),
        np.array([whole(thresholds) for thresholds in zip(*padded, strict=True)], np.int32),
        [samplers[each.style] if each.style else None for each in members],
        [
            [int(threshold * own) for threshold in each.style.thresholds] if each.style else []
            for each, own in zip(members, scale, strict=True)
        ],
    )


def _alias_tables(
    model: DamageModel,
    damage_tables: list[DamageTable],
    defenders: list[Defender],
    scales: list[int],
) -> AliasTables | None:
    skills = len(damage_tables[0].weights)
    stages = sum(len(defender.thresholds) + 1 for defender in defenders)
    model.budget.spend(
        20 * PYTHON_STEP * skills * stages * max(len(h.losses) + 5 for h in damage_tables)
    )
    harm_chances, tables = [], []
    for skill in range(skills):
        rows = [
            _harmful(damage_table, skill, stage, defender, scale)
            for damage_table, defender, scale in zip(damage_tables, defenders, scales, strict=True)
            for stage in range(len(defender.thresholds) + 1)
        ]
        harm_chance = max(sum(row.values()) for row in rows)
        harm_chances.append(harm_chance)
        for row in rows:
            table = {loss: chance / harm_chance for loss, chance in row.items()}
            rest = 1 - sum(table.values())
            tables.append(table | {0: rest} if rest > 1e-15 else table)
    if not any(harm_chances):
        return None
    width = max(map(len, tables))
    columns = [column for table in tables for column in _alias(table, width)]
    keeps = np.array([keep for keep, _, _ in columns])
    losses = np.array([pair for _, *pair in columns], np.int32)
    return AliasTables(np.array(harm_chances), width, keeps, losses.ravel())


def _harmful(
    damage_table: DamageTable, skill: int, stage: int, defender: Defender, scale: int
) -> dict[int, float]:
    """Return the chance of each loss above 0."""
    chances: dict[int, float] = {}
    for result, weight in zip(damage_table.losses, damage_table.weights[skill], strict=True):
        if result[stage] and (chance := weight / damage_table.total):
            loss = int(min(result[stage], defender.left) * scale)
            chances[loss] = chances.get(loss, 0) + chance
    return chances


def _alias(chances: dict[int, float], width: int) -> list[tuple[float, int, int]]:
    """Build an alias table: equally likely columns, each shared by at most two losses."""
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
