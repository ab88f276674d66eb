"""Answers `odds`, `duel`, `simulate` and `danger` for any game. This module loads NumPy."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import zip_longest
from typing import SupportsInt

from msgspec.structs import asdict, replace

from shram.core.errors import Refusal
from shram.core.records import as_number
from shram.core.report import note
from shram.core.text import some
from shram.engine import turns
from shram.engine.bestiary import with_encounter
from shram.engine.effects import effects_on
from shram.engine.state import Anyone, Encounter, State
from shram.odds import views
from shram.odds.attacks import odds_of
from shram.odds.batch import MOST_ROUNDS, Plan
from shram.odds.duel import duel_of
from shram.odds.fight_tables import build_sides
from shram.odds.inquiry import Inquiry, Setup
from shram.odds.model import Chance, check_length
from shram.odds.simulation import Estimate, chance, mean_rounds, simulate
from shram.views.answers import Answer, bare_answer

MOST_FIGHTERS = 200
# The limit on fights times characters for a command that comes over HTTP.
MOST_REMOTE = 2_000_000


class Calculator:
    def __init__(self, inquiry: Inquiry, setup: Setup) -> None:
        self.inquiry, self.setup = inquiry, setup
        self.state, self.model = setup.state, setup.model

    def odds(
        self,
        who: Anyone,
        sheet: object,
        attack: object,
        by: Anyone | None,
        attacks: int | None,
        exact: bool,
    ) -> views.AttackOdds:
        """Answer `odds`. `sheet` is the target's, with any armour that is being tried out."""
        self._must_live(who)
        if by and self.state.is_dead(by):
            raise Refusal("dead.attacker", name=by.name)
        style = self.model.style(attack, by.sheet if by else None)
        odds = odds_of(self.model, style, sheet, attacks, exact=exact)
        defender, add_note = self.model.defender(sheet), self.setup.add_note
        if by and not self.setup.can_act(by):
            add_note(by, note("cannot-act"))
        if not defender.left:
            add_note(who, note("already-down"))
        if defender.bleed_loss or defender.rounds_to_live:
            add_note(None, note("assumed.attack-a-round"))
        unit = self.setup.unit(who)
        damage = [
            views.DamageChance(as_number(Fraction(value)), _number(each))
            for value, each in odds.damage.items()
        ]
        if unit == "points" and "dead" in odds.states:
            damage[-1] = replace(damage[-1], or_more=True)
        expected = odds.expected_attacks
        return views.AttackOdds(
            **asdict(self._answer([who, by] if by and by.id != who.id else [who])),
            unit=unit,
            damage=damage,
            mean_damage=_number(odds.mean_damage),
            states=[views.StateChance(key, _number(p)) for key, p in odds.states.items()],
            drop=_number(odds.drop),
            expected_attacks=None if expected is None else _number(expected),
            down_within=[_number(each) for each in odds.down_within],
        )

    def duel(self, first: Anyone, second: Anyone, exact: bool) -> views.DuelOdds:
        pair = [first, second]
        _must_differ([first], [second])
        for each in pair:
            self._must_live(each)
            if self.setup.is_beaten(each):
                raise Refusal("no-fight", names=[each.name])
        self.setup.add_note(first, note("assumed.strikes-first"))
        a, b = self.setup.fighters(pair)
        duel = duel_of(self.model, a, b, exact=exact)
        return views.DuelOdds(
            **asdict(self._answer(pair)),
            wins={each.name: _number(p) for each, p in zip(pair, duel.wins, strict=True)},
            draw=_number(duel.draw),
            rounds=None if duel.rounds is None else _number(duel.rounds),
        )

    def danger(self, encounter: Encounter | None, fights: int, target: str) -> views.Danger:
        """Simulate the party and its allies against the seated foes, or else the encounter's."""
        setup, name = self.setup, encounter.name if encounter else None
        other_foes = {
            key for key, each in self.state.characters.items() if name and each.side == "foe"
        }
        if name:
            self.state = setup.state = with_encounter(self.state, name)
        present = [each for each in self.state.characters.values() if not each.benched]
        ours = [each for each in present if each.side in ("party", "ally")]
        foes = [each for each in present if each.side == "foe" and each.id not in other_foes]
        if not ours or not foes:
            raise Refusal("no-fight.no-foes" if ours else "no-fight.no-party")
        guessed, unarmed = setup.use_guessed_profile(), []
        for each in (*ours, *foes):
            if setup.can_act(each) and not setup.is_beaten(each):
                if guessed and not each.profile:
                    setup.add_note(None, note("guessed-chances", origin="default"))
                if setup.is_unarmed(each):
                    setup.add_note(each, note("no-weapon"))
                    unarmed.append(each.name)
        for each in self.state.characters.values():
            if each.benched or each.side == "neutral":
                setup.add_note(each, note("assumed.benched" if each.benched else "assumed.neutral"))
            elif each.id in other_foes:
                setup.add_note(each, note("assumed.other-fight"))
        played = self.simulate([ours, foes], fights, target)
        return views.Danger(**asdict(played), encounter=name, unarmed=unarmed)

    def simulate(
        self, named: Sequence[Sequence[Anyone]], fights: int, target: str
    ) -> views.Simulation:
        limited = self.inquiry.limited
        _must_differ(*named)
        add_note, sides = self.setup.add_note, [self._standing(side) for side in named]
        everyone = [each for side in sides for each in side]
        if len(everyone) > MOST_FIGHTERS:
            raise Refusal("too-large.fighters", most=MOST_FIGHTERS)
        if limited and fights > (most := MOST_REMOTE // len(everyone)):
            raise Refusal("too-large.fights", most=most)
        order, passed = _turns(sides, self.state)
        in_order = [each.slot is not None for each in everyone]
        if all(in_order):
            add_note(None, note("assumed.order"))
        else:
            add_note(None, note("assumed.part-order" if any(in_order) else "assumed.alternating"))
        add_note(None, note("assumed.weakest" if target == "weakest" else "assumed.random"))
        fighters = self.setup.fighters(everyone)
        arrays = build_sides(self.model, [fighters[: len(sides[0])], fighters[len(sides[0]) :]])
        plan = Plan(arrays, order, passed, target == "weakest")
        tally = simulate(
            plan, fights, self.inquiry.seed, limited=limited, progress=self.inquiry.progress
        )
        played = tally.fights
        if tally.ended[0]:
            add_note(None, note("assumed.longest", rounds=MOST_ROUNDS))
        if played < fights:
            key = "interrupted.limit" if limited else "interrupted"
            add_note(None, note(key, done=played, asked=fights))

        def share(times: SupportsInt) -> Estimate:
            return chance(int(times), played)

        rounds = mean_rounds(tally)
        numbers = [number for number, side in enumerate(sides) for _ in side]
        return views.Simulation(
            **asdict(self._answer(everyone)),
            fights=played,
            interrupted=played < fights,
            sides=[
                views.SideShare(
                    *share(won), [each.name for each in side], views.Share(*share(lost))
                )
                for side, won, lost in zip(sides, tally.wins, tally.losses, strict=True)
            ],
            draw=views.Share(*share(played - tally.wins.sum())),
            rounds=views.Mean(*rounds) if rounds else None,
            down=[
                views.FighterShare(*share(times), each.name, number)
                for each, number, times in zip(everyone, numbers, tally.down, strict=True)
            ],
        )

    def _standing(self, side: Sequence[Anyone]) -> list[Anyone]:
        standing = []
        for each in side:
            if self.setup.is_beaten(each):
                self.setup.add_note(each, note("assumed.absent"))
            else:
                standing.append(each)
        if not standing:
            raise Refusal("no-fight", names=some(each.name for each in side))
        return standing

    def _must_live(self, character: Anyone) -> None:
        if self.state.is_dead(character):
            refusal = Refusal("dead")
            refusal.who = character.name
            raise refusal

    def _answer(self, characters: Sequence[Anyone]) -> Answer:
        verb, translator = self.inquiry.verb, self.inquiry.translator
        if _effects_matter(self.state, characters):
            self.setup.add_note(None, note("effects-left-out"))
        return bare_answer(verb, self.state, translator, self.setup.notes(), characters)


def _effects_matter(state: State, characters: Sequence[Anyone]) -> bool:
    """Any weapon counts: a boss may take one up, and `odds` may be asked about one nobody holds."""
    is_inflicted = any(card.inflicts for card in state.weapons.values())
    return is_inflicted or any(effects_on(state, each) for each in characters)


def _must_differ(first: Sequence[Anyone], second: Sequence[Anyone]) -> None:
    keys = {each.id for each in first}
    if both := [each.name for each in second if each.id in keys]:
        raise Refusal("no-fight.both-sides", names=some(both))


def _turns(sides: Sequence[Sequence[Anyone]], state: State) -> tuple[list[tuple[int, int]], int]:
    """Return the turn order and how many turns are over. Those not in it alternate by side."""
    seats = {each.id: (n, k) for n, side in enumerate(sides) for k, each in enumerate(side)}
    slots, done = turns.slots(state), turns.had_their_turn(state)
    placed = [(slot, each.id) for slot in slots for each in slots[slot] if each.id in seats]
    rest = zip_longest(*([each.id for each in side if not each.slot] for side in sides))
    keys = [key for _, key in placed] + [key for pair in rest for key in pair if key]
    passed = next((n for n, (_, key) in enumerate(placed) if key not in done), len(placed))
    return [seats[key] for key in keys], passed


def _number(value: Chance) -> views.Number:
    if not isinstance(value, Fraction):
        return value
    check_length(max(value.numerator, value.denominator).bit_length())
    return str(value)
