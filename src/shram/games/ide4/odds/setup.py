"""How IDE4's characters attack and what they wear."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from shram.core.errors import Refusal
from shram.core.report import Note, note
from shram.engine.attacks import Strike, Weapon
from shram.engine.state import Anyone, State
from shram.engine.verb import missing
from shram.games.ide4.odds.arena import Attack, Ide4Arena
from shram.games.ide4.rules import armor as armors
from shram.games.ide4.rules.bosses import is_defeated
from shram.games.ide4.rules.sheet import Armor, Piece, Sheet, is_down, is_helpless, rounds_left
from shram.games.ide4.rules.values import UNARMED, Rules
from shram.games.ide4.rules.wounds import loss_per_round
from shram.games.ide4.verbs.fields import read_strike, split_strike
from shram.games.ide4.verbs.hits import choose_strike
from shram.games.ide4.verbs.profile import ANY, USUAL_WEIGHTS, strike_with
from shram.odds.setup import Setup, who_for_a_command

Weights = tuple[int, ...]


class Ide4Setup(Setup):
    def __init__(
        self, state: State, outcomes: Weights | None = None, strike: str | None = None
    ) -> None:
        """`outcomes`, or else the campaign's, stand in for a profile, and `strike` for a weapon."""
        super().__init__(state)
        assert isinstance(state.rules, Rules)
        self.rules, self.arena = state.rules, Ide4Arena(state.rules)
        general = state.details.chances
        self._outcomes = outcomes or (general.outcomes[ANY] if general else None)
        self._strike = read_strike(strike, state) if strike else None

    def attack(
        self,
        by: Anyone | None,
        outcomes: Weights | None,
        strike: str | None,
        weapon: Weapon | None,
        quality: int | None,
        armor: str | None,
    ) -> Attack:
        """What is given takes the place of the attacker's own."""
        weights = {ANY: outcomes} if outcomes else by and by.profile and by.profile.outcomes
        if not weights and self._outcomes:
            weights = {ANY: self._outcomes}
        if not weights:
            raise self.no_profile([by]) if by else missing("odds", "outcomes", "by")
        chosen: Strike | None
        if strike and not weapon:
            chosen, card = strike_with(strike, self.state.weapon_of(by), self.state)
        elif by and not strike:
            chosen, card = self._usual_strike(by, weapon)
        else:
            chosen, card = choose_strike(strike, weapon, self.state), weapon
        return self._told_attack(by, weights, chosen, card, quality)._replace(armor=armor)

    def usual_attack(self, character: Anyone) -> Attack | None:
        if character.profile:
            weights = character.profile.outcomes
        elif self._outcomes:
            weights = {ANY: self._outcomes}
        else:
            return None
        strike, card = self._usual_strike(character, None)
        return self._told_attack(character, weights, strike, card, None)

    def guess_at_chances(self) -> bool:
        lacking, self._outcomes = not self._outcomes, self._outcomes or USUAL_WEIGHTS
        return lacking

    def is_unarmed(self, character: Anyone) -> bool:
        chosen = character.profile and character.profile.strike
        return not (chosen or self._strike or self.state.weapon_of(character))

    def _usual_strike(self, who: Anyone, given: Weapon | None) -> tuple[Strike, Weapon | None]:
        """The profile's strike. A weapon that has nothing like it gives its first."""
        spelled = who.profile.strike if who.profile else None
        liked = Strike(*split_strike(spelled)) if spelled else None
        card = given or self.state.weapon_of(who)
        if liked and (not card or (liked.mechanism == UNARMED and not given)):
            return liked, None
        if card:
            alike = [each for each in card.strikes if liked and each.mechanism == liked.mechanism]
            same = [each for each in alike if liked and each.contribution == liked.contribution]
            return (same or alike or card.strikes)[0], card
        return self._strike or Strike(UNARMED), None

    def _told_attack(
        self,
        by: Anyone | None,
        weights: dict[str, Weights],
        strike: Strike | None,
        card: Weapon | None,
        quality: int | None,
    ) -> Attack:
        quality = card.quality if card and quality is None else quality
        for state, each in weights.items():
            key = "assumed.outcomes" if state == ANY else "assumed.outcomes-in"
            self.tell(by, note(key, state=state, weights=list(each)))
        if strike and (card or quality or strike != Strike(UNARMED)):
            words: dict[str, Any] = {
                "mechanism": strike.mechanism,
                "contribution": strike.contribution,
            }
            key = "assumed.weapon" if card else "assumed.strike"
            if quality is None and strike.mechanism == UNARMED:
                shown = self.rules.unarmed.quality
            else:
                shown = quality or 0
            self.tell(by, note(key, weapon=card and card.name, quality=shown, **words))
        elif strike:
            self.tell(by, note("assumed.unarmed"))
        return Attack(tuple(weights.items()), strike, quality)

    def dressed(self, who: Anyone, kit: tuple[int, int] | None, effect: str | None) -> Sheet:
        """The target's sheet, with other armour in place of their own if that is asked."""
        sheet: Sheet = replace(who.sheet, armor=Armor((Piece(*kit),))) if kit else who.sheet
        self._tell_of(who, sheet, None if effect == armors.WORN else effect)
        return sheet

    def tell_of_target(self, character: Anyone) -> None:
        self._tell_of(character, character.sheet, None)

    def _tell_of(self, who: Anyone, sheet: Sheet, chosen: str | None) -> None:
        kit, effect = armors.kit(sheet, self.rules), chosen or armors.stage_effect(sheet)
        if kit and not effect:
            self.tell(who, note("assumed.armor", coverage=kit[0], strength=kit[1]))
        elif effect := effect or sheet.armor.quick:
            name, colon, number = effect.partition(":")
            self.tell(who, note("assumed.effect", effect=name, number=colon + number))
        if not chosen and self.arena.body(sheet).cuts:
            self.tell(who, note("assumed.stages"))
        if loss := loss_per_round(sheet, self.rules):
            self.tell(who, note("assumed.bleeding", hp=loss))
        if rounds := rounds_left(sheet):
            self.tell(who, note("assumed.bleeding-out", rounds=rounds))

    def no_profile(self, characters: Sequence[Anyone]) -> Refusal:
        return Refusal("no-profile.ide4", **who_for_a_command(characters, self.state))

    def unit(self, sheet: Sheet) -> str:
        return "steps" if sheet.rung else "hp"

    def can_act(self, character: Anyone) -> bool:
        return not is_helpless(character.sheet)

    def is_beaten(self, character: Anyone) -> bool:
        return is_down(character.sheet) or is_defeated(character.sheet)

    def left_out(self) -> Note:
        return note("left-out.ide4")
