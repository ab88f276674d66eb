"""Simulating many fights at once, turn by turn. Arrays are indexed by member, then fight."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from shram.odds.fight_tables import SideArrays
from shram.odds.model import ARRAY_CALL

Indexes = NDArray[np.intp]
MOST_ROUNDS = 1000


class Plan(NamedTuple):
    sides: Sequence[SideArrays]
    # The turn order as (side, member) pairs, and how many turns of round 1 are already over.
    turns: Sequence[tuple[int, int]]
    passed: int
    weakest: bool


class Tally(NamedTuple):
    fights: int
    # Per side: fights won, and fights in which anyone went down. Per member: times down.
    wins: Indexes
    losses: Indexes
    down: Indexes
    # The number of fights that ended in each round. Index 0 counts those that never ended.
    ended: Indexes

    def plus(self, other: "Tally") -> "Tally":
        return Tally(*(ours + theirs for ours, theirs in zip(self, other, strict=True)))  # type: ignore[operator]


class _SideState:
    """One side's state in every fight. The first `count` rows of `standing` are still up."""

    def __init__(self, side: SideArrays, fights: int) -> None:
        members = len(side.left)
        self.side = side
        self.left = np.repeat(side.left[:, None], fights, axis=1)
        self.standing = np.repeat(np.arange(members, dtype=np.uint8)[:, None], fights, axis=1)
        self.count = np.full(fights, members, np.uint8)
        self.bleeding = [n for n in range(members) if side.bleed_loss[n] or side.rounds_to_live[n]]

    def keep(self, fights: Indexes) -> None:
        self.left = self.left.take(fights, axis=1)
        self.standing = self.standing.take(fights, axis=1)
        self.count = self.count.take(fights)

    def drop(self, fights: Indexes, slots: Indexes) -> None:
        self.count[fights] = last = self.count.take(fights) - 1
        self.standing[slots, fights] = self.standing[last, fights]

    def slots_of(self, members: Indexes | int, fights: Indexes) -> Indexes:
        # Standing members come first, so argmax never finds a stale copy further on.
        slots: Indexes = (self.standing.take(fights, axis=1) == members).argmax(0)
        return slots


class Batch:
    def __init__(self, plan: Plan, fights: int, random: np.random.Generator) -> None:
        self.plan, self.fights, self.random = plan, fights, random
        self.sides = [_SideState(side, fights) for side in plan.sides]
        self.ongoing = np.ones(fights, bool)
        self.cost = 0

    def play(self, most_cost: float) -> Tally | None:
        """Play every fight to its end. Return None if that costs more than the limit."""
        plan, sides = self.plan, self.sides
        ended = np.zeros(MOST_ROUNDS + 1, np.intp)
        wins, losses = np.zeros(2, np.intp), np.zeros(2, np.intp)
        down = np.zeros(sum(len(side.left) for side in plan.sides), np.intp)
        ongoing = self.fights
        harmless = not any(any(each.side.samplers) or each.bleeding for each in sides)
        last = 1 if harmless else MOST_ROUNDS
        for number in range(1, last + 1):
            for side, member in plan.turns[plan.passed if number == 1 else 0 :]:
                self._strike(sides[side], member, sides[1 - side])
            self._bleed(number)
            if self.cost > most_cost:
                return None
            was, ongoing = ongoing, int(np.count_nonzero(self.ongoing))
            ended[number] = was - ongoing
            # Compacting the arrays is costly, so it waits until a fifth of the fights are over.
            if ongoing <= 0.8 * len(self.ongoing) or number == last:
                over = np.flatnonzero(~self.ongoing | (number == last))
                fallen = [each.left.take(over, axis=1) <= 0 for each in sides]
                beaten = [each.all(0) for each in fallen]
                wins += [np.count_nonzero(beaten[1 - n] & ~beaten[n]) for n in (0, 1)]
                losses += [np.count_nonzero(each.any(0)) for each in fallen]
                down += np.concatenate([each.sum(1) for each in fallen])
                if not ongoing:
                    break
                kept = np.flatnonzero(self.ongoing)
                for each in sides:
                    each.keep(kept)
                self.ongoing = np.ones(ongoing, bool)
        ended[0] = ongoing
        return Tally(self.fights, wins, losses, down, ended)

    def _strike(self, own: _SideState, member: int, foes: _SideState) -> None:
        sampler, thresholds = own.side.samplers[member], own.side.skill_thresholds[member]
        if sampler is None:
            return
        health, width = own.left[member], len(self.ongoing)
        skill, harm_chance = None, sampler.harm_chance[0]
        if thresholds:
            skill = np.zeros(width, np.intp)
            for threshold in thresholds:
                skill += health <= threshold
            harm_chance = sampler.harm_chance.take(skill)
        roll = self.random.random(width)
        fights = ((roll < harm_chance) & (health > 0) & self.ongoing).nonzero()[0]
        count, side = len(fights), foes.side
        self.cost += (5 + len(thresholds)) * (ARRAY_CALL + width)
        if not count:
            return
        self.cost += (30 + 3 * len(side.stage_thresholds)) * (ARRAY_CALL + count)

        if self.plan.weakest:
            self.cost += 16 * count * len(side.left)
            left = foes.left.take(fights, axis=1)
            slots, targets = None, np.where(left > 0, left * side.unit[:, None], np.inf).argmin(0)
        else:
            slots = (self.random.random(count) * foes.count.take(fights)).astype(np.intp)
            targets = foes.standing.take(slots * width + fights).astype(np.intp)
        cells = targets * width + fights
        left = foes.left.take(cells)

        # A roll that is below the chance of harm is still uniform, so it is rescaled and reused.
        roll = roll.take(fights)
        chance = harm_chance if skill is None else harm_chance.take(fights)
        roll *= sampler.width / chance * (1 - 2**-50)
        column = roll.astype(np.intp)
        roll -= column
        if side.stages > 1:
            stage = side.first_stage.take(targets)
            for stage_thresholds in side.stage_thresholds:
                stage += left <= stage_thresholds.take(targets)
            column += stage * sampler.width
        if skill is not None:
            column += skill.take(fights) * (side.stages * sampler.width)
        left -= sampler.losses.take(2 * column + (roll >= sampler.keeps.take(column)))
        foes.left.reshape(-1)[cells] = left

        fell = (left <= 0).nonzero()[0]
        if len(fell):
            fights = fights.take(fell)
            where = foes.slots_of(targets.take(fell), fights) if slots is None else slots.take(fell)
            foes.drop(fights, where)
            self.ongoing[fights] = foes.count.take(fights) > 0

    def _bleed(self, number: int) -> None:
        """Apply the round's bleeding to everyone at once, so both sides may fall together."""
        for own in self.sides:
            for member in own.bleeding:
                self.cost += 15 * (ARRAY_CALL + len(self.ongoing))
                health, side = own.left[member], own.side
                fights = ((health > 0) & self.ongoing).nonzero()[0]
                dies = side.rounds_to_live[member] == number
                loss = side.left[member] if dies else side.bleed_loss[member]
                health[fights] = left = health.take(fights) - loss
                fights = fights[left <= 0]
                own.drop(fights, own.slots_of(member, fights))
        if any(own.bleeding for own in self.sides):
            self.ongoing &= (self.sides[0].count > 0) & (self.sides[1].count > 0)
