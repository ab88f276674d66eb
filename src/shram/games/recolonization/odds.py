"""«Реколонизация» for the odds: how its characters attack, and what each attack can do.

The damage tables come from running the real rules on every distinct roll of the dice.
"""

from typing import NamedTuple, cast

from msgspec.structs import replace

from shram.core.errors import Refusal
from shram.core.report import note
from shram.engine.attacks import Profile
from shram.engine.state import Anyone, State
from shram.engine.verb import missing
from shram.games.recolonization.rules.pools import roll_pool
from shram.games.recolonization.rules.sheet import (
    Sheet,
    after_penalty,
    is_unconscious,
    modifier,
    state,
)
from shram.games.recolonization.rules.track import mark
from shram.games.recolonization.rules.values import DAMAGES, Damage, Rules
from shram.odds.inquiry import Setup
from shram.odds.model import (
    RULES_CALL,
    AttackResult,
    AttackStyle,
    DamageTable,
    Defender,
    FixedDice,
    WorkBudget,
    big_int_cost,
    merge_results,
    style_of,
)

MOST_BOXES = 200


class Attack(NamedTuple):
    pool: int
    damage: Damage


class _Die(NamedTuple):
    """The numbers of a die's faces that fail, that succeed, and that succeed and roll again."""

    fails: int
    succeeds: int
    again: int


class TrackDamageModel:
    def __init__(self, rules: Rules) -> None:
        self.rules, self.budget = rules, WorkBudget()
        self._dice: dict[bool, _Die] = {}

    def defender(self, sheet: Sheet) -> Defender:
        if sheet.track.boxes > MOST_BOXES:
            raise Refusal("too-large.boxes", most=MOST_BOXES)
        return Defender(sheet, sheet.track.boxes - sheet.track.filled)

    def style(self, attack: Attack, sheet: Sheet | None) -> AttackStyle:
        if sheet is None:
            return AttackStyle(attack, (attack.pool,))
        left = sheet.track.boxes - sheet.track.filled
        penalized = min(left - 1, len(self.rules.penalties.from_the_end))
        self.budget.spend(penalized * RULES_CALL // 4)

        def pool(at: int) -> int:
            then = _after(sheet, left - at, "bashing")
            return after_penalty(then, "action", attack.pool, self.rules)

        return style_of(attack, ((at, pool(at)) for at in (left, *range(penalized, 0, -1))))

    def damage_table(self, style: AttackStyle, defender: Defender) -> DamageTable:
        most = int(defender.left)
        rows = [self._successes(cast(int, pool), most) for pool in style.skills]
        return merge_results([(points,) for points in range(most + 1)], rows)

    def first_attack(
        self, style: AttackStyle, defender: Defender
    ) -> tuple[DamageTable, list[AttackResult]]:
        """List the first attack's results. The last means that many points or more, and kills."""
        states = _states(defender.sheet, style.attack.damage)
        row = self._successes(cast(int, style.skills[0]), len(states) - 1)
        left = int(defender.left)
        damage_table = merge_results(
            [(n,) for n in range(left + 1)], [[*row[:left], sum(row[left:])]]
        )
        return damage_table, list(map(AttackResult, range(len(row)), states, row))

    def _successes(self, pool: int, most: int) -> list[int]:
        """Return the weights of 0, 1, … successes. The last is for `most` or more."""
        fails, succeeds, again = self._die(chance=pool <= 0)
        sides, count = fails + succeeds + again, max(pool, 1)
        total: int = sides ** (count + most)
        self.budget.spend(4 * (count + 2) * most * big_int_cost(total.bit_length()))
        row = [total] + [0] * (most - 1) if most else []
        for _ in range(count):
            # One more die: it fails, or succeeds, or succeeds and starts afresh.
            before = now = 0
            for points, weight in enumerate(row):
                row[points] = now = (fails * weight + succeeds * before + again * now) // sides
                before = weight
        return [*row, total - sum(row)]

    def _die(self, *, chance: bool) -> _Die:
        if chance not in self._dice:
            size, faces = int(not chance), range(1, self.rules.dice.sides + 1)
            rolls = [roll_pool(size, FixedDice(face), self.rules) for face in faces]
            again = sum(len(each.faces) > 1 for each in rolls)
            fails = sum(not each.successes for each in rolls)
            self._dice[chance] = _Die(fails, len(faces) - fails - again, again)
        return self._dice[chance]


def _after(sheet: Sheet, points: int, kind: Damage) -> Sheet:
    """Mark damage on the track. Nothing else that a hit changes matters to the odds."""
    return replace(sheet, track=mark(sheet.track, points, kind)) if points else sheet


def _states(sheet: Sheet, kind: Damage) -> list[str]:
    """Return the state after 0, 1, … points, up to death. States never recur, so it bisects."""
    boxes, free = sheet.track.boxes, sheet.track.boxes - sheet.track.filled

    def after(points: int) -> str:
        return state(_after(sheet, points, kind))

    def between(low: int, first: str, high: int, last: str) -> list[str]:
        """Return the states for the points above `low`, up to and including `high`."""
        if first == last or high - low <= 1:
            return [last] * (high - low)
        middle = after(half := (low + high) // 2)
        return between(low, first, half, middle) + between(half, middle, high, last)

    states = [after(0)]
    # The result does not depend on these points. They are where the state most often changes.
    for points in (1, *(free + n * boxes + side for n in range(len(DAMAGES)) for side in (-1, 0))):
        if points >= len(states) and states[-1] != "dead":
            states += between(len(states) - 1, states[-1], points, after(points))
    return states[: states.index("dead") + 1]


# Our guess, for a question that must have an answer before the GM has given any chances.
_USUAL_ATTACK = Profile(pool=6, damage="lethal")


class TrackSetup(Setup):
    no_profile_key = "no-profile.recolonization"
    limitations_key = "left-out.recolonization"

    def __init__(self, state: State, pool: int | None = None, damage: Damage | None = None) -> None:
        """`pool` and `damage` override the campaign's default for those who have no profile."""
        super().__init__(state)
        assert isinstance(state.rules, Rules)
        self.rules, self.model = state.rules, TrackDamageModel(state.rules)
        self._default_profile = (
            state.details.chances if pool is None else Profile(pool=pool, damage=damage)
        )

    def attack(self, by: Anyone | None, pool: int | None, damage: str | None) -> Attack:
        """Build the attack. Each option that is given overrides the attacker's own."""
        own = (by.profile if by else None) or self._default_profile or Profile()
        pool, damage = own.pool if pool is None else pool, damage or own.damage
        if pool is None:
            assert by
            raise self.no_profile([by])
        if damage is None:
            raise missing("odds", "type")
        self.add_note(by, note("assumed.pool", pool=pool, type=damage))
        if by and (penalty := modifier(by.sheet, "action", self.rules)):
            self.add_note(by, note("assumed.penalty", modifier=penalty))
        self.add_note(None, note("assumed.successes"))
        return Attack(pool, cast(Damage, damage))

    def usual_attack(self, character: Anyone) -> Attack | None:
        profile = character.profile or self._default_profile
        if not profile:
            return None
        if self.rules.checks["action"].takes_penalty:
            self.add_note(None, note("assumed.penalties"))
        return self.attack(character, profile.pool, profile.damage)

    def use_guessed_profile(self) -> bool:
        lacking, self._default_profile = (
            not self._default_profile,
            self._default_profile or _USUAL_ATTACK,
        )
        return lacking

    def unit(self, character: Anyone) -> str:
        return "points"

    def can_act(self, character: Anyone) -> bool:
        return not is_unconscious(character.sheet)

    def is_beaten(self, character: Anyone) -> bool:
        return character.sheet.track.last_box is not None
