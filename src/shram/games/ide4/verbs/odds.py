"""IDE4's commands for odds, duels and simulated fights."""

from shram.engine.verb import conflict, missing, verb
from shram.engine.verbs.fields import Count, Flag, Many, One, Positive
from shram.engine.verbs.weapons import Card
from shram.games.ide4.odds import Ide4Setup
from shram.games.ide4.verbs.fields import EffectOrWorn, Quality, StrikeText
from shram.games.ide4.verbs.profile import Weights
from shram.odds.inquiry import Inquiry
from shram.odds.verbs import USUAL_FIGHTS, Attacks, PreparedFight, Target, calculator
from shram.odds.views import AttackOdds, Danger, DuelOdds, Simulation


@verb("odds", mode="calculation")
def odds(
    inquiry: Inquiry,
    who: One,
    strike: StrikeText | None = None,
    *,
    by: One | None = None,
    outcomes: Weights | None = None,
    weapon: Card | None = None,
    quality: Quality | None = None,
    armor: EffectOrWorn | None = None,
    coverage: Count | None = None,
    strength: Count | None = None,
    attacks: Attacks | None = None,
    exact: Flag = False,
) -> AttackOdds:
    if not (by or outcomes or inquiry.state.details.chances):
        raise missing("odds", "outcomes", "by")
    if (coverage is None) != (strength is None):
        raise missing("odds", "coverage" if coverage is None else "strength")
    if armor and coverage is not None:
        raise conflict("armor", "coverage")
    setup = Ide4Setup(inquiry.state)
    attack = setup.attack(by, outcomes, strike, weapon, quality, armor)
    kit = None if coverage is None or strength is None else (coverage, strength)
    sheet = setup.sheet_with_armor(who, kit, armor)
    return calculator(inquiry, setup).odds(who, sheet, attack, by, attacks, exact)


@verb("odds", mode="calculation")
def duel(
    inquiry: Inquiry,
    first: One,
    second: One,
    *,
    outcomes: Weights | None = None,
    strike: StrikeText | None = None,
    exact: Flag = False,
) -> DuelOdds:
    return calculator(inquiry, Ide4Setup(inquiry.state, outcomes, strike)).duel(
        first, second, exact
    )


@verb("odds", mode="calculation")
def simulate(
    inquiry: Inquiry,
    first: Many,
    second: Many,
    *,
    fights: Positive = USUAL_FIGHTS,
    target: Target = "random",
    outcomes: Weights | None = None,
    strike: StrikeText | None = None,
) -> Simulation:
    return calculator(inquiry, Ide4Setup(inquiry.state, outcomes, strike)).simulate(
        [first, second], fights, target
    )


@verb("odds", mode="calculation")
def danger(
    inquiry: Inquiry,
    encounter: PreparedFight | None = None,
    *,
    fights: Positive = USUAL_FIGHTS,
    target: Target = "random",
    outcomes: Weights | None = None,
    strike: StrikeText | None = None,
) -> Danger:
    return calculator(inquiry, Ide4Setup(inquiry.state, outcomes, strike)).danger(
        encounter, fights, target
    )
