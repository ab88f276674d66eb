"""The three questions, from characters to the JSON answer."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import zip_longest
from typing import Any

from msgspec.structs import asdict, replace

from shram.core.errors import Refusal
from shram.core.records import as_number
from shram.core.report import note
from shram.core.text import some
from shram.engine import turns
from shram.engine.bestiary import with_encounter
from shram.engine.state import Anyone, Encounter, State
from shram.odds import views
from shram.odds.attacks import odds_of
from shram.odds.batch import MOST_ROUNDS, Plan
from shram.odds.duel import duel_of
from shram.odds.fight_tables import lay_out
from shram.odds.inquiry import Inquiry
from shram.odds.model import Chance, check_length
from shram.odds.setup import Setup
from shram.odds.simulation import Estimate, chance, mean_rounds, simulate
from shram.odds.views import Danger
from shram.views.answers import Answer, bare_answer

MOST_FIGHTERS = 200
# Fights times characters, for a command that comes over HTTP.
MOST_REMOTE = 2_000_000


class Questions:
    def __init__(self, inquiry: Inquiry, setup: Setup) -> None:
        self.inquiry, self.setup = inquiry, setup
        self.state, self.arena = setup.state, setup.arena

    def odds(
        self,
        who: Anyone,
        sheet: Any,
        attack: Any,
        by: Anyone | None,
        attacks: int | None,
        exact: bool,
    ) -> views.AttackOdds:
        """`sheet` is the target's, with whatever armour is being tried."""
        self._must_live(who)
        if by and self.state.is_dead(by):
            raise Refusal("dead.attacker", name=by.name)
        style = self.arena.style(attack, by.sheet if by else None)
        odds = odds_of(self.arena, style, sheet, attacks, exact=exact)
        body, tell = self.arena.body(sheet), self.setup.tell
        if by and not self.setup.can_act(by):
            tell(by, note("cannot-act"))
        if not body.left:
            tell(who, note("already-down"))
        if body.bleeds or body.lasts:
            tell(None, note("assumed.attack-a-round"))
        unit = self.setup.unit(sheet)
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
        self.setup.tell(first, note("assumed.strikes-first"))
        a, b = self.setup.fighters(pair)
        duel = duel_of(self.arena, a, b, exact=exact)
        return views.DuelOdds(
            **asdict(self._answer(pair)),
            wins={each.name: _number(p) for each, p in zip(pair, duel.wins, strict=True)},
            draw=_number(duel.draw),
            rounds=None if duel.rounds is None else _number(duel.rounds),
        )

    def simulate(
        self,
        named: Sequence[Sequence[Anyone]],
        fights: int,
        target: str,
    ) -> views.Simulation:
        limited = self.inquiry.limited
        _must_differ(*named)
        tell, sides = self.setup.tell, [self._standing(side) for side in named]
        everyone = [each for side in sides for each in side]
        if len(everyone) > MOST_FIGHTERS:
            raise Refusal("too-large.fighters", most=MOST_FIGHTERS)
        if limited and fights > (most := MOST_REMOTE // len(everyone)):
            raise Refusal("too-large.fights", most=most)
        order, passed = _turns(sides, self.state)
        in_order = [each.slot is not None for each in everyone]
        wording = "order" if all(in_order) else "part-order" if any(in_order) else "alternating"
        tell(None, note(f"assumed.{wording}"))
        tell(None, note(f"assumed.{target}"))
        fighters = self.setup.fighters(everyone)
        laid = lay_out(self.arena, [fighters[: len(sides[0])], fighters[len(sides[0]) :]])
        plan = Plan(laid, order, passed, target == "weakest")
        tally = simulate(
            plan, fights, self.inquiry.seed, limited=limited, progress=self.inquiry.progress
        )
        played = tally.fights
        if tally.ended[0]:
            tell(None, note("assumed.longest", rounds=MOST_ROUNDS))
        if played < fights:
            key = "interrupted.limit" if limited else "interrupted"
            tell(None, note(key, done=played, asked=fights))

        def share(times: Any) -> Estimate:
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
                self.setup.tell(each, note("assumed.absent"))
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
        return bare_answer(verb, self.state, translator, self.setup.notes(), characters)


def _must_differ(first: Sequence[Anyone], second: Sequence[Anyone]) -> None:
    keys = {each.id for each in first}
    if both := [each.name for each in second if each.id in keys]:
        raise Refusal("no-fight.both-sides", names=some(both))


def _turns(sides: Sequence[Sequence[Anyone]], state: State) -> tuple[list[tuple[int, int]], int]:
    """The table's order, then the rest from each side by turns; and how many turns have passed."""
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


def weigh(
    inquiry: Inquiry,
    setup_for: Callable[[State], Setup],
    encounter: Encounter | None,
    fights: int,
    target: str,
) -> Danger:
    """With an `encounter`, as the table would stand once that fight had started."""
    name = encounter.name if encounter else None
    state = with_encounter(inquiry.state, name) if name else inquiry.state
    setup = setup_for(state)
    present = [each for each in state.characters.values() if not each.benched]
    ours = [each for each in present if each.side in ("party", "ally")]
    foes = [each for each in present if each.side == "foe"]
    if not ours or not foes:
        raise Refusal("no-fight.no-foes" if ours else "no-fight.no-party")
    guessed, unarmed = setup.guess_at_chances(), []
    for each in (*ours, *foes):
        if setup.can_act(each) and not setup.is_beaten(each):
            if guessed and not each.profile:
                setup.tell(None, note("guessed-chances", origin="default"))
            if setup.is_unarmed(each):
                setup.tell(each, note("no-weapon"))
                unarmed.append(each.name)
    for each in state.characters.values():
        if each.benched or each.side == "neutral":
            setup.tell(each, note("assumed.benched" if each.benched else "assumed.neutral"))
    played = Questions(inquiry, setup).simulate([ours, foes], fights, target)
    return Danger(**asdict(played), encounter=name, unarmed=unarmed)
