"""Many fights played side by side, a turn at a time. Arrays are by member and by fight."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from shram.odds.fight_tables import Side
from shram.odds.model import ARRAY_CALL

Indexes = NDArray[np.intp]
MOST_ROUNDS = 1000


class Plan(NamedTuple):
    sides: Sequence[Side]
    # Each turn as a side and a member, and how many of them have passed in the first round.
    turns: Sequence[tuple[int, int]]
    passed: int
    weakest: bool


class Tally(NamedTuple):
    fights: int
    # By side: fights won, fights in which anyone went down, and how often each member did.
    wins: Indexes
    losses: Indexes
    down: Indexes
    # How many fights ended in each round. The first is for those that did not end.
    ended: Indexes

    def plus(self, other: "Tally") -> "Tally":
        return Tally(*(ours + theirs for ours, theirs in zip(self, other, strict=True)))  # type: ignore[operator]


class _Ranks:
    """One side in every fight. The first `count` of `standing` are the members still up."""

    def __init__(self, side: Side, fights: int) -> None:
        members = len(side.left)
        self.side = side
        self.left = np.repeat(side.left[:, None], fights, axis=1)
        self.standing = np.repeat(np.arange(members, dtype=np.uint8)[:, None], fights, axis=1)
        self.count = np.full(fights, members, np.uint8)
        self.bleeding = [n for n in range(members) if side.bleeds[n] or side.lasts[n]]

    def keep(self, fights: Indexes) -> None:
        self.left = self.left.take(fights, axis=1)
        self.standing = self.standing.take(fights, axis=1)
        self.count = self.count.take(fights)

    def drop(self, fights: Indexes, slots: Indexes) -> None:
        self.count[fights] = last = self.count.take(fights) - 1
        self.standing[slots, fights] = self.standing[last, fights]

    def slots_of(self, members: Indexes | int, fights: Indexes) -> Indexes:
        # Those who stand come first, so a stale copy further on is never the one found.
        slots: Indexes = (self.standing.take(fights, axis=1) == members).argmax(0)
        return slots


class Batch:
    def __init__(self, plan: Plan, fights: int, random: np.random.Generator) -> None:
        self.plan, self.fights, self.random = plan, fights, random
        self.ranks = [_Ranks(side, fights) for side in plan.sides]
        self.going = np.ones(fights, bool)
        self.work = 0

    def play(self, most_work: float) -> Tally | None:
        """None if it took more work than that."""
        plan, ranks = self.plan, self.ranks
        ended = np.zeros(MOST_ROUNDS + 1, np.intp)
        wins, losses = np.zeros(2, np.intp), np.zeros(2, np.intp)
        down = np.zeros(sum(len(side.left) for side in plan.sides), np.intp)
        going = self.fights
        harmless = not any(any(each.side.swings) or each.bleeding for each in ranks)
        last = 1 if harmless else MOST_ROUNDS
        for number in range(1, last + 1):
            for side, member in plan.turns[plan.passed if number == 1 else 0 :]:
                self._strike(ranks[side], member, ranks[1 - side])
            self._bleed(number)
            if self.work > most_work:
                return None
            was, going = going, int(np.count_nonzero(self.going))
            ended[number] = was - going
            # Fights that are over are carried along until clearing them out pays.
            if going <= 0.8 * len(self.going) or number == last:
                over = np.flatnonzero(~self.going | (number == last))
                fallen = [each.left.take(over, axis=1) <= 0 for each in ranks]
                beaten = [each.all(0) for each in fallen]
                wins += [np.count_nonzero(beaten[1 - n] & ~beaten[n]) for n in (0, 1)]
                losses += [np.count_nonzero(each.any(0)) for each in fallen]
                down += np.concatenate([each.sum(1) for each in fallen])
                if not going:
                    break
                kept = np.flatnonzero(self.going)
                for each in ranks:
                    each.keep(kept)
                self.going = np.ones(going, bool)
        ended[0] = going
        return Tally(self.fights, wins, losses, down, ended)

    def _strike(self, own: _Ranks, member: int, foes: _Ranks) -> None:
        swing, cuts = own.side.swings[member], own.side.skill_cuts[member]
        if swing is None:
            return
        health, width = own.left[member], len(self.going)
        skill, reach = None, swing.reach[0]
        if cuts:
            skill = np.zeros(width, np.intp)
            for cut in cuts:
                skill += health <= cut
            reach = swing.reach.take(skill)
        luck = self.random.random(width)
        fights = ((luck < reach) & (health > 0) & self.going).nonzero()[0]
        count, side = len(fights), foes.side
        self.work += (5 + len(cuts)) * (ARRAY_CALL + width)
        if not count:
            return
        self.work += (30 + 3 * len(side.guard_cuts)) * (ARRAY_CALL + count)

        if self.plan.weakest:
            self.work += 16 * count * len(side.left)
            left = foes.left.take(fights, axis=1)
            slots, targets = None, np.where(left > 0, left * side.unit[:, None], np.inf).argmin(0)
        else:
            slots = (self.random.random(count) * foes.count.take(fights)).astype(np.intp)
            targets = foes.standing.take(slots * width + fights).astype(np.intp)
        cells = targets * width + fights
        left = foes.left.take(cells)

        # Given that it is below the reach, the same number is as good as a new one.
        luck = luck.take(fights)
        luck *= swing.width / (reach if skill is None else reach.take(fights)) * (1 - 2**-50)
        column = luck.astype(np.intp)
        luck -= column
        if side.guards > 1:
            guard = side.first_guard.take(targets)
            for guard_cuts in side.guard_cuts:
                guard += left <= guard_cuts.take(targets)
            column += guard * swing.width
        if skill is not None:
            column += skill.take(fights) * (side.guards * swing.width)
        left -= swing.losses.take(2 * column + (luck >= swing.keeps.take(column)))
        foes.left.reshape(-1)[cells] = left

        fell = (left <= 0).nonzero()[0]
        if len(fell):
            fights = fights.take(fell)
            where = foes.slots_of(targets.take(fell), fights) if slots is None else slots.take(fell)
            foes.drop(fights, where)
            self.going[fights] = foes.count.take(fights) > 0

    def _bleed(self, number: int) -> None:
        """Everyone bleeds at once, so both sides may fall together."""
        for ranks in self.ranks:
            for member in ranks.bleeding:
                self.work += 15 * (ARRAY_CALL + len(self.going))
                health, side = ranks.left[member], ranks.side
                fights = ((health > 0) & self.going).nonzero()[0]
                loss = side.left[member] if side.lasts[member] == number else side.bleeds[member]
                health[fights] = left = health.take(fights) - loss
                fights = fights[left <= 0]
                ranks.drop(fights, ranks.slots_of(member, fights))
        if any(ranks.bleeding for ranks in self.ranks):
            self.going &= (self.ranks[0].count > 0) & (self.ranks[1].count > 0)
