"""IDE4's tables of harm, made by trying each outcome and each fall of the dice on `hit`."""

from fractions import Fraction
from itertools import product
from math import prod
from typing import NamedTuple

from shram.core.errors import Refusal
from shram.engine.attacks import Strike
from shram.games.ide4.rules import armor as armors
from shram.games.ide4.rules.health import lose, steps_taken
from shram.games.ide4.rules.hits import hit
from shram.games.ide4.rules.sheet import (
    Sheet,
    boss_forms,
    counts_as,
    is_down,
    limit_hp,
    rounds_left,
    state_of,
)
from shram.games.ide4.rules.time import pass_time
from shram.games.ide4.rules.values import OUTCOMES, Outcome, Rules
from shram.odds.budget import RULES_CALL, Work
from shram.odds.model import Amount, Blow, Body, Faces, Harm, Style, harm_of, style_of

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
