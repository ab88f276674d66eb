"""The commands of «Реколонизация» for attack profiles, odds, duels and simulated fights."""

from collections.abc import Iterator

from shram.engine.attacks import Profile
from shram.engine.verb import missing, verb
from shram.engine.verbs.fields import Flag, Many, One, Positive
from shram.games.recolonization.odds import TrackSetup
from shram.games.recolonization.verbs.fields import DamageType, Each, PoolSize, TrackWork
from shram.i18n import Translator
from shram.odds.inquiry import Inquiry
from shram.odds.verbs import (
    USUAL_FIGHTS,
    Attacks,
    Chances,
    PreparedFight,
    Profiles,
    ProfileView,
    Target,
    calculator,
    keep_chances,
    keep_profile,
    remove_profile,
)
from shram.odds.views import AttackOdds, Danger, DuelOdds, Simulation


class TrackProfileView(ProfileView, frozen=True):
    pool: int
    type: str

    def lines(self, translator: Translator) -> Iterator[str]:
        yield translator.say("note.assumed.pool", pool=self.pool, type=self.type)


@verb("odds", answer=Profiles)
def profile(
    work: TrackWork,
    who: Each,
    *,
    pool: PoolSize | None = None,
    type_: DamageType | None = None,
    remove: Flag = False,
) -> None:
    if remove:
        remove_profile(work, who)
        return
    keep_profile(work, who, *_changed(work.verb, who.profile, pool, type_))


@verb("odds", answer=Chances)
def chances(
    work: TrackWork,
    *,
    pool: PoolSize | None = None,
    type_: DamageType | None = None,
    remove: Flag = False,
) -> None:
    if remove:
        keep_chances(work, None, None)
    else:
        keep_chances(work, *_changed(work.verb, work.state.details.chances, pool, type_))


def _changed(
    verb_name: str, old: Profile | None, pool: int | None, type_: str | None
) -> tuple[Profile | None, TrackProfileView | None]:
    old = old or Profile()
    size, damage = old.pool if pool is None else pool, type_ or old.damage
    if size is not None and damage:
        return Profile(pool=size, damage=damage), TrackProfileView(size, damage)
    if size is not None or damage:
        raise missing(verb_name, "pool" if damage else "type")
    return None, None


@verb("odds", mode="calculation")
def odds(
    inquiry: Inquiry,
    who: One,
    *,
    by: One | None = None,
    pool: PoolSize | None = None,
    type_: DamageType | None = None,
    attacks: Attacks | None = None,
    exact: Flag = False,
) -> AttackOdds:
    if not by and pool is None and not inquiry.state.details.chances:
        raise missing("odds", "pool", "by")
    setup = TrackSetup(inquiry.state)
    attack = setup.attack(by, pool, type_)
    return calculator(inquiry, setup).odds(who, who.sheet, attack, by, attacks, exact)


@verb("odds", mode="calculation")
def duel(
    inquiry: Inquiry,
    first: One,
    second: One,
    *,
    pool: PoolSize | None = None,
    type_: DamageType | None = None,
    exact: Flag = False,
) -> DuelOdds:
    return calculator(inquiry, _setup(inquiry, pool, type_)).duel(first, second, exact)


@verb("odds", mode="calculation")
def simulate(
    inquiry: Inquiry,
    first: Many,
    second: Many,
    *,
    fights: Positive = USUAL_FIGHTS,
    target: Target = "random",
    pool: PoolSize | None = None,
    type_: DamageType | None = None,
) -> Simulation:
    return calculator(inquiry, _setup(inquiry, pool, type_)).simulate(
        [first, second], fights, target
    )


@verb("odds", mode="calculation")
def danger(
    inquiry: Inquiry,
    encounter: PreparedFight | None = None,
    *,
    fights: Positive = USUAL_FIGHTS,
    target: Target = "random",
    pool: PoolSize | None = None,
    type_: DamageType | None = None,
) -> Danger:
    return calculator(inquiry, _setup(inquiry, pool, type_)).danger(encounter, fights, target)


def _setup(inquiry: Inquiry, pool: int | None, type_: DamageType | None) -> TrackSetup:
    if (pool is None) != (type_ is None):
        raise missing(inquiry.verb, "pool" if type_ else "type")
    return TrackSetup(inquiry.state, pool, type_)
