"""«Реколонизация» for the odds: how its characters attack, and what each attack can do.

The damage tables come from running the real rules on every distinct roll of the dice.
"""

from collections.abc import Sequence
from typing import NamedTuple, cast

from msgspec.structs import replace

from shram.core.errors import Refusal
from shram.core.report import Note, note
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
from shram.odds.model import (
    RULES_CALL,
    Blow,
    Body,
    Faces,
    Harm,
    Style,
    Work,
    harm_of,
    long_step,
    style_of,
)
from shram.odds.setup import Setup, who_for_a_command

MOST_BOXES = 200


class Attack(NamedTuple):
    pool: int
    damage: Damage


class _Die(NamedTuple):
    """How many faces fail, succeed, and succeed and roll again."""

    fails: int
    succeeds: int
    again: int


class TrackArena:
    def __init__(self, rules: Rules) -> None:
        self.rules, self.work = rules, Work()
        self._dice: dict[bool, _Die] = {}

    def body(self, sheet: Sheet) -> Body:
        if sheet.track.boxes > MOST_BOXES:
            raise Refusal("too-large.boxes", most=MOST_BOXES)
        return Body(sheet, sheet.track.boxes - sheet.track.filled)

    def style(self, attack: Attack, sheet: Sheet | None) -> Style:
        if sheet is None:
            return Style(attack, (attack.pool,))
        left = sheet.track.boxes - sheet.track.filled
        penalized = min(left - 1, len(self.rules.penalties.from_the_end))
        self.work.spend(penalized * RULES_CALL // 4)

        def pool(at: int) -> int:
            then = _after(sheet, left - at, "bashing")
            return after_penalty(then, "action", attack.pool, self.rules)

        return style_of(attack, ((at, pool(at)) for at in (left, *range(penalized, 0, -1))))

    def harm(self, style: Style, body: Body) -> Harm:
        most = int(body.left)
        rows = [self._successes(cast(int, pool), most) for pool in style.skills]
        return harm_of([(points,) for points in range(most + 1)], rows)

    def first_attack(self, style: Style, body: Body) -> tuple[Harm, list[Blow]]:
        """The last blow stands for that many points or more: enough to kill."""
        states = _states(body.sheet, style.attack.damage)
        row = self._successes(cast(int, style.skills[0]), len(states) - 1)
        left = int(body.left)
        harm = harm_of([(n,) for n in range(left + 1)], [[*row[:left], sum(row[left:])]])
        return harm, list(map(Blow, range(len(row)), states, row))

    def _successes(self, pool: int, most: int) -> list[int]:
        """The weights of 0, 1, … successes. The last is for `most` or more."""
        fails, succeeds, again = self._die(chance=pool <= 0)
        sides, count = fails + succeeds + again, max(pool, 1)
        total: int = sides ** (count + most)
        self.work.spend(4 * (count + 2) * most * long_step(total.bit_length()))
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
            rolls = [roll_pool(size, Faces(face), self.rules) for face in faces]
            again = sum(len(each.faces) > 1 for each in rolls)
            fails = sum(not each.successes for each in rolls)
            self._dice[chance] = _Die(fails, len(faces) - fails - again, again)
        return self._dice[chance]


def _after(sheet: Sheet, points: int, kind: Damage) -> Sheet:
    """Of all that a hit changes, only the track counts in a fight."""
    return replace(sheet, track=mark(sheet.track, points, kind)) if points else sheet


def _states(sheet: Sheet, kind: Damage) -> list[str]:
    """The state after 0, 1, … points, up to death. No state comes twice, so few are tried."""
    boxes, free = sheet.track.boxes, sheet.track.boxes - sheet.track.filled

    def after(points: int) -> str:
        return state(_after(sheet, points, kind))

    def between(low: int, first: str, high: int, last: str) -> list[str]:
        """For the points above `low`, up to `high`."""
        if first == last or high - low <= 1:
            return [last] * (high - low)
        middle = after(half := (low + high) // 2)
        return between(low, first, half, middle) + between(half, middle, high, last)

    states = [after(0)]
    # Any marks would do. These are where the state is likeliest to change.
    for points in (1, *(free + n * boxes + side for n in range(len(DAMAGES)) for side in (-1, 0))):
        if points >= len(states) and states[-1] != "dead":
            states += between(len(states) - 1, states[-1], points, after(points))
    return states[: states.index("dead") + 1]


# Our guess, for a question that must have an answer before the GM has given any chances.
_USUAL_ATTACK = Profile(pool=6, damage="lethal")


class TrackSetup(Setup):
    def __init__(self, state: State, pool: int | None = None, damage: Damage | None = None) -> None:
        """`pool` and `damage`, or else the campaign's, stand in for a missing profile."""
        super().__init__(state)
        assert isinstance(state.rules, Rules)
        self.rules, self.arena = state.rules, TrackArena(state.rules)
        self._stand_in = (
            state.details.chances if pool is None else Profile(pool=pool, damage=damage)
        )

    def attack(self, by: Anyone | None, pool: int | None, damage: str | None) -> Attack:
        """What is given takes the place of the attacker's own."""
        own = (by.profile if by else None) or self._stand_in or Profile()
        pool, damage = own.pool if pool is None else pool, damage or own.damage
        if pool is None:
            assert by
            raise self.no_profile([by])
        if damage is None:
            raise missing("odds", "type")
        self.tell(by, note("assumed.pool", pool=pool, type=damage))
        if by and (penalty := modifier(by.sheet, "action", self.rules)):
            self.tell(by, note("assumed.penalty", modifier=penalty))
        self.tell(None, note("assumed.successes"))
        return Attack(pool, cast(Damage, damage))

    def usual_attack(self, character: Anyone) -> Attack | None:
        profile = character.profile or self._stand_in
        if not profile:
            return None
        if self.rules.checks["action"].takes_penalty:
            self.tell(None, note("assumed.penalties"))
        return self.attack(character, profile.pool, profile.damage)

    def guess_at_chances(self) -> bool:
        lacking, self._stand_in = not self._stand_in, self._stand_in or _USUAL_ATTACK
        return lacking

    def no_profile(self, characters: Sequence[Anyone]) -> Refusal:
        return Refusal("no-profile.recolonization", **who_for_a_command(characters, self.state))

    def unit(self, sheet: object) -> str:
        return "points"

    def can_act(self, character: Anyone) -> bool:
        return not is_unconscious(character.sheet)

    def is_beaten(self, character: Anyone) -> bool:
        return character.sheet.track.last_box is not None

    def left_out(self) -> Note:
        return note("left-out.recolonization")
