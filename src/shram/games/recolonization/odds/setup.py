"""How the characters of «Реколонизация» attack."""

from collections.abc import Sequence
from typing import cast

from shram.core.errors import Refusal
from shram.core.report import Note, note
from shram.engine.attacks import Profile
from shram.engine.state import Anyone, State
from shram.engine.verb import missing
from shram.games.recolonization.odds.arena import Attack, TrackArena
from shram.games.recolonization.rules.sheet import is_unconscious, modifier
from shram.games.recolonization.rules.values import Damage, Rules
from shram.odds.setup import Setup, who_for_a_command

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
