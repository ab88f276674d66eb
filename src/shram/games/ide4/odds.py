"""IDE4 for the odds: how its characters attack, and what each attack can do.

The damage tables come from running the real rules on every distinct roll of the dice.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from math import prod
from typing import Any, NamedTuple

from msgspec.structs import replace

from shram.core.errors import Refusal
from shram.core.report import Note, note
from shram.engine.attacks import Strike, Weapon
from shram.engine.state import Anyone, State
from shram.engine.verb import missing
from shram.games.ide4.rules import armor as armors
from shram.games.ide4.rules.bosses import is_defeated
from shram.games.ide4.rules.health import lose, steps_taken
from shram.games.ide4.rules.hits import hit
from shram.games.ide4.rules.sheet import (
    Armor,
    Piece,
    Sheet,
    boss_forms,
    counts_as,
    is_down,
    is_helpless,
    limit_hp,
    rounds_left,
    state_of,
)
from shram.games.ide4.rules.time import pass_time
from shram.games.ide4.rules.values import OUTCOMES, UNARMED, Outcome, Rules
from shram.games.ide4.rules.wounds import loss_per_round
from shram.games.ide4.verbs.fields import read_strike, split_strike
from shram.games.ide4.verbs.hits import choose_strike
from shram.games.ide4.verbs.profile import ANY, USUAL_WEIGHTS, strike_with
from shram.odds.model import (
    RULES_CALL,
    Amount,
    Blow,
    Body,
    Faces,
    Harm,
    Style,
    Work,
    harm_of,
    style_of,
)
from shram.odds.setup import Setup, who_for_a_command

MOST_STAGES = 50
_SOME_DAMAGE = Fraction(1)


class Attack(NamedTuple):
    # Weights from tragedy to triumph, by the attacker's state, as in a profile.
    outcomes: tuple[tuple[str, tuple[int, ...]], ...]
    strike: Strike | None
    quality: int | None = None
    # A quick effect in place of the target's armour.
    armor: str | None = None


class _Fall(NamedTuple):
    """Faces that stand for all the armour rolls with the same effect."""

    faces: tuple[int, ...]
    weight: int
    stops: bool


class Ide4Arena:
    def __init__(self, rules: Rules) -> None:
        self.rules, self.work = rules, Work()

    def left(self, sheet: Sheet) -> Amount:
        if is_down(sheet):
            return 0
        if not sheet.rung:
            return sheet.hp
        return len(self.rules.tiers[sheet.tier].rungs) - 1 - steps_taken(sheet, self.rules)

    def body(self, sheet: Sheet) -> Body:
        left, rules = self.left(sheet), self.rules
        ahead = {s.at for s in boss_forms(sheet).stages if s.effect and not s.begun}
        cuts = tuple(sorted((at for at in ahead if 0 < at < left), reverse=True))
        if len(cuts) > MOST_STAGES:
            raise Refusal("too-large.stages", most=MOST_STAGES)
        if not sheet.bleeding:
            return Body(sheet, left, cuts)
        later = pass_time(sheet, rules.clock.round_seconds, 0, rules)
        return Body(sheet, left, cuts, sheet.hp - later.hp, rounds_left(sheet))

    def style(self, attack: Attack, sheet: Sheet | None) -> Style:
        rules, weights = self.rules, dict(attack.outcomes)
        if sheet is None or len(weights) == 1:
            return Style(attack, (weights["any"],))
        left = self.left(sheet)
        if sheet.rung:
            limits = set(range(len(rules.tiers[sheet.tier].rungs)))
        else:
            limits = {limit_hp(state, sheet.max_hp, rules) for state in rules.states}
        self.work.spend(len(limits) * _cost(sheet))

        def skill(at: Amount) -> tuple[int, ...]:
            then = lose(sheet, left - at, rules)
            states = (state_of(then, rules), counts_as(then, rules), "any")
            return next(weights[state] for state in states if state in weights)

        places = [left, *sorted((at for at in limits if 0 < at < left), reverse=True)]
        return style_of(attack, ((at, skill(at)) for at in places))

    def harm(self, style: Style, body: Body) -> Harm:
        return self._try(style, body)[0]

    def first_attack(self, style: Style, body: Body) -> tuple[Harm, list[Blow]]:
        harm, landed = self._try(style, body)
        sheets = {lost: sheet for lost, sheet, _ in landed}
        states = {lost: state_of(sheet, self.rules) for lost, sheet in sheets.items()}
        return harm, [Blow(lost, states[lost], weight) for lost, _, weight in landed]

    def _try(self, style: Style, body: Body) -> tuple[Harm, list[tuple[Amount, Sheet, int]]]:
        attack, sheet, skills = style.attack, body.sheet, style.skills
        self.work.spend(2 * len(OUTCOMES) * (len(body.cuts) + 1) * _cost(sheet))
        staged = [lose(sheet, body.left - cut, self.rules) for cut in body.cuts]
        falls = self._falls(sheet, attack.armor)
        losses, columns, landed = [], [], []
        for outcome, weights in zip(OUTCOMES, zip(*skills, strict=True), strict=True):
            if not any(weights):
                continue
            # A stage's effect takes the place of the dice.
            later = [self._hit(attack, each, outcome, Faces())[0] for each in staged]
            dice = None
            for fall in falls:
                if dice is None or (dice.used and not fall.stops):
                    dice = Faces(*fall.faces)
                    lost, after = self._hit(attack, sheet, outcome, dice)
                elif dice.used:
                    lost, after = 0, sheet
                losses.append((lost, *later))
                columns.append([weight * fall.weight for weight in weights])
                landed.append((lost, after, columns[-1][0]))
        return harm_of(losses, list(zip(*columns, strict=True))), landed

    def _hit(
        self, attack: Attack, sheet: Sheet, outcome: Outcome, dice: Faces
    ) -> tuple[Amount, Sheet]:
        strike = attack.strike
        result = hit(
            sheet,
            outcome,
            strike.mechanism if strike else None,
            contribution=strike.contribution if strike else 0,
            quality=attack.quality,
            armor=attack.armor,
            dice=dice,
            rules=self.rules,
        )
        return result.steps[-1].value if sheet.rung else result.lost, result.sheet

    def _falls(self, sheet: Sheet, effect: str | None) -> list[_Fall]:
        """Each armour die is only compared with its limit, so two faces stand for all."""
        sides, limits = self.rules.armor.die, armors.kit(sheet, self.rules) or ()
        halves = [
            [(face, n) for face, n in ((1, min(limit, sides)), (sides, sides - limit)) if n > 0]
            for limit in limits
        ]
        found: dict[bool, _Fall] = {}
        dice, stops = None, False
        for pairs in product(*halves):
            faces = tuple(face for face, _ in pairs)
            if dice is None or faces[: dice.used] != dice.faces[: dice.used]:
                dice = Faces(*faces)
                _, steps = armors.absorb(sheet, _SOME_DAMAGE, effect, self.rules, dice)
                stops = bool(steps) and not steps[-1].value
            earlier = found[stops].weight if stops in found else 0
            found[stops] = _Fall(faces, earlier + prod(count for _, count in pairs), stops)
        return [found[stops] for stops in sorted(found)]


def _cost(sheet: Sheet) -> int:
    """Each hit goes through all of a boss's stages and all the pieces of armour."""
    return RULES_CALL + 1000 * (len(sheet.boss.stages) + len(sheet.armor.pieces))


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
