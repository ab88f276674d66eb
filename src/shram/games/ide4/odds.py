"""IDE4 for the odds: how its characters attack, and what each attack can do.

The damage tables come from running the real rules on every distinct roll of the dice.
"""

from fractions import Fraction
from itertools import product
from math import prod
from typing import NamedTuple

from msgspec.structs import replace

from shram.core.errors import Refusal
from shram.core.report import note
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
    boss_traits,
    counts_as,
    is_down,
    is_helpless,
    limit_hp,
    rounds_left,
    state_of,
)
from shram.games.ide4.rules.time import pass_time
from shram.games.ide4.rules.values import OUTCOMES, UNARMED, Outcome, Rules
from shram.games.ide4.rules.wounds import is_loss_suggested, loss_per_round
from shram.games.ide4.verbs.fields import read_strike, split_strike
from shram.games.ide4.verbs.hits import choose_strike
from shram.games.ide4.verbs.profile import ANY, USUAL_WEIGHTS, strike_with
from shram.odds.inquiry import Setup
from shram.odds.model import (
    RULES_CALL,
    Amount,
    AttackResult,
    AttackStyle,
    DamageTable,
    Defender,
    FixedDice,
    WorkBudget,
    merge_results,
    style_of,
)

MOST_STAGES = 50
_SOME_DAMAGE = Fraction(1)


class Attack(NamedTuple):
    # The weights from tragedy to triumph for each state of the attacker, as in a profile.
    outcomes: tuple[tuple[str, tuple[int, ...]], ...]
    strike: Strike | None
    quality: int | None = None
    # A quick effect in place of the target's armour.
    armor: str | None = None


class _ArmorRoll(NamedTuple):
    """One roll of the armour dice that represents all the rolls with the same effect."""

    faces: tuple[int, ...]
    weight: int
    stops: bool


class Ide4DamageModel:
    def __init__(self, rules: Rules) -> None:
        self.rules, self.budget = rules, WorkBudget()

    def left(self, sheet: Sheet) -> Amount:
        if is_down(sheet):
            return 0
        if not sheet.rung:
            return sheet.hp
        return len(self.rules.tiers[sheet.tier].rungs) - 1 - steps_taken(sheet, self.rules)

    def defender(self, sheet: Sheet) -> Defender:
        left, rules = self.left(sheet), self.rules
        ahead = {s.at for s in boss_traits(sheet).stages if s.effect and not s.begun}
        thresholds = tuple(sorted((at for at in ahead if 0 < at < left), reverse=True))
        if len(thresholds) > MOST_STAGES:
            raise Refusal("too-large.stages", most=MOST_STAGES)
        if not sheet.bleeding:
            return Defender(sheet, left, thresholds)
        later = pass_time(sheet, rules.clock.round_seconds, 0, rules, heals=True)
        return Defender(sheet, left, thresholds, sheet.hp - later.hp, rounds_left(sheet))

    def style(self, attack: Attack, sheet: Sheet | None) -> AttackStyle:
        rules, weights = self.rules, dict(attack.outcomes)
        if sheet is None or len(weights) == 1:
            return AttackStyle(attack, (weights["any"],))
        left = self.left(sheet)
        if sheet.rung:
            limits = set(range(len(rules.tiers[sheet.tier].rungs)))
        else:
            limits = {limit_hp(state, sheet.max_hp, rules) for state in rules.states}
        self.budget.spend(len(limits) * _cost(sheet))

        def skill(at: Amount) -> tuple[int, ...]:
            then = lose(sheet, left - at, rules)
            states = (state_of(then, rules), counts_as(then, rules), "any")
            return next(weights[state] for state in states if state in weights)

        positions = [left, *sorted((at for at in limits if 0 < at < left), reverse=True)]
        return style_of(attack, ((at, skill(at)) for at in positions))

    def damage_table(self, style: AttackStyle, defender: Defender) -> DamageTable:
        return self._try_outcomes(style, defender)[0]

    def first_attack(
        self, style: AttackStyle, defender: Defender
    ) -> tuple[DamageTable, list[AttackResult]]:
        damage_table, landed = self._try_outcomes(style, defender)
        sheets = {lost: sheet for lost, sheet, _ in landed}
        states = {lost: state_of(sheet, self.rules) for lost, sheet in sheets.items()}
        return damage_table, [
            AttackResult(lost, states[lost], weight) for lost, _, weight in landed
        ]

    def _try_outcomes(
        self, style: AttackStyle, defender: Defender
    ) -> tuple[DamageTable, list[tuple[Amount, Sheet, int]]]:
        attack, sheet, skills = style.attack, defender.sheet, style.skills
        self.budget.spend(2 * len(OUTCOMES) * (len(defender.thresholds) + 1) * _cost(sheet))
        staged = [
            lose(sheet, defender.left - threshold, self.rules) for threshold in defender.thresholds
        ]
        rolls = self._armor_rolls(sheet, attack.armor)
        losses, columns, landed = [], [], []
        for outcome, weights in zip(OUTCOMES, zip(*skills, strict=True), strict=True):
            if not any(weights):
                continue
            # A boss stage's armour effect replaces the armour roll, so no dice are needed.
            later = [self._hit(attack, each, outcome, FixedDice())[0] for each in staged]
            dice = None
            for roll in rolls:
                if dice is None or (dice.used and not roll.stops):
                    dice = FixedDice(*roll.faces)
                    lost, after = self._hit(attack, sheet, outcome, dice)
                elif dice.used:
                    lost, after = 0, sheet
                losses.append((lost, *later))
                columns.append([weight * roll.weight for weight in weights])
                landed.append((lost, after, columns[-1][0]))
        return merge_results(losses, list(zip(*columns, strict=True))), landed

    def _hit(
        self, attack: Attack, sheet: Sheet, outcome: Outcome, dice: FixedDice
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

    def _armor_rolls(self, sheet: Sheet, effect: str | None) -> list[_ArmorRoll]:
        """List the distinct rolls. A die is only compared with a limit, so two faces cover it."""
        sides, limits = self.rules.armor.die, armors.kit(sheet, self.rules) or ()
        halves = [
            [(face, n) for face, n in ((1, min(limit, sides)), (sides, sides - limit)) if n > 0]
            for limit in limits
        ]
        found: dict[bool, _ArmorRoll] = {}
        dice, stops = None, False
        for pairs in product(*halves):
            faces = tuple(face for face, _ in pairs)
            if dice is None or faces[: dice.used] != dice.faces[: dice.used]:
                dice = FixedDice(*faces)
                _, steps = armors.absorb(sheet, _SOME_DAMAGE, effect, self.rules, dice)
                stops = bool(steps) and not steps[-1].value
            earlier = found[stops].weight if stops in found else 0
            found[stops] = _ArmorRoll(faces, earlier + prod(count for _, count in pairs), stops)
        return [found[stops] for stops in sorted(found)]


def _cost(sheet: Sheet) -> int:
    """Return the cost of a hit, which goes through every boss stage and piece of armour."""
    return RULES_CALL + 1000 * (len(sheet.boss.stages) + len(sheet.armor.pieces))


Weights = tuple[int, ...]


class Ide4Setup(Setup):
    no_profile_key = "no-profile.ide4"
    limitations_key = "left-out.ide4"

    def __init__(
        self, state: State, outcomes: Weights | None = None, strike: str | None = None
    ) -> None:
        """`outcomes` is for those who have no profile, and `strike` for those with no weapon."""
        super().__init__(state)
        assert isinstance(state.rules, Rules)
        self.rules, self.model = state.rules, Ide4DamageModel(state.rules)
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
        """Build the attack. Each option that is given overrides the attacker's own."""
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
        return self._noted_attack(by, weights, chosen, card, quality)._replace(armor=armor)

    def usual_attack(self, character: Anyone) -> Attack | None:
        if character.profile:
            weights = character.profile.outcomes
        elif self._outcomes:
            weights = {ANY: self._outcomes}
        else:
            return None
        strike, card = self._usual_strike(character, None)
        return self._noted_attack(character, weights, strike, card, None)

    def use_guessed_profile(self) -> bool:
        lacking, self._outcomes = not self._outcomes, self._outcomes or USUAL_WEIGHTS
        return lacking

    def is_unarmed(self, character: Anyone) -> bool:
        chosen = character.profile and character.profile.strike
        return not (chosen or self._strike or self.state.weapon_of(character))

    def _usual_strike(self, who: Anyone, given: Weapon | None) -> tuple[Strike, Weapon | None]:
        """Choose the weapon's strike that is most like the profile's, or else its first."""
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

    def _noted_attack(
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
            self.add_note(by, note(key, state=state, weights=list(each)))
        if strike and (card or quality or strike != Strike(UNARMED)):
            shown = quality or 0
            if quality is None and strike.mechanism == UNARMED:
                shown = self.rules.unarmed.quality
            assumed = note(
                "assumed.weapon" if card else "assumed.strike",
                weapon=card and card.name,
                quality=shown,
                mechanism=strike.mechanism,
                contribution=strike.contribution,
            )
            self.add_note(by, assumed)
        elif strike:
            self.add_note(by, note("assumed.unarmed"))
        return Attack(tuple(weights.items()), strike, quality)

    def sheet_with_armor(
        self, who: Anyone, kit: tuple[int, int] | None, effect: str | None
    ) -> Sheet:
        """Return the target's sheet, with `kit` replacing their armour if it is given."""
        sheet: Sheet = replace(who.sheet, armor=Armor((Piece(*kit),))) if kit else who.sheet
        self._note_defences(who, sheet, None if effect == armors.WORN else effect)
        return sheet

    def note_defences(self, character: Anyone) -> None:
        self._note_defences(character, character.sheet, None)

    def _note_defences(self, who: Anyone, sheet: Sheet, chosen: str | None) -> None:
        kit, effect = armors.kit(sheet, self.rules), chosen or armors.stage_effect(sheet)
        if kit and not effect:
            mark = "suggested" if any(armors.suggested_marks(sheet, self.rules)) else None
            self.add_note(who, note("assumed.armor", origin=mark, coverage=kit[0], strength=kit[1]))
        elif effect := effect or sheet.armor.quick:
            name, colon, number = effect.partition(":")
            self.add_note(who, note("assumed.effect", effect=name, number=colon + number))
        if not chosen and self.model.defender(sheet).thresholds:
            self.add_note(who, note("assumed.stages"))
        if loss := loss_per_round(sheet, self.rules):
            mark = "suggested" if is_loss_suggested(sheet, self.rules) else None
            self.add_note(who, note("assumed.bleeding", origin=mark, hp=loss))
        if rounds := rounds_left(sheet):
            self.add_note(who, note("assumed.bleeding-out", rounds=rounds))

    def unit(self, character: Anyone) -> str:
        return "steps" if character.sheet.rung else "hp"

    def can_act(self, character: Anyone) -> bool:
        return not is_helpless(character.sheet)

    def is_beaten(self, character: Anyone) -> bool:
        return is_down(character.sheet) or is_defeated(character.sheet)
