"""What the odds verbs of all games share: fields, attack profiles and the calculator."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

from msgspec.structs import asdict, replace

from shram.core.errors import Refusal
from shram.core.records import View
from shram.engine import field_types
from shram.engine.attacks import Profile
from shram.engine.decide import Decision, WorkingState
from shram.engine.state import Anyone, Encounter
from shram.engine.verb import conflict
from shram.engine.verbs.bestiary_fields import EncounterName
from shram.i18n import Translator
from shram.odds.inquiry import Inquiry, Setup
from shram.views.answers import Result

if TYPE_CHECKING:
    from shram.odds.calculator import Calculator

USUAL_FIGHTS = 10_000
Attacks = Annotated[int, field_types.Number(1, 10_000)]
Target = Annotated[str, field_types.Word("target", ("random", "weakest"))]
PreparedFight = Annotated[Encounter, EncounterName()]


def calculator(inquiry: Inquiry, setup: Setup) -> "Calculator":
    # This loads NumPy, which is too slow to import for every command.
    from shram.odds.calculator import Calculator

    return Calculator(inquiry, setup)


class ProfileView(View, frozen=True):
    """The base class of a game's view of how a character attacks."""

    def lines(self, translator: Translator) -> Iterable[str]:
        raise NotImplementedError


class OwnProfile(View, frozen=True):
    name: str
    profile: ProfileView | None


class Profiles(Result, frozen=True, kw_only=True):
    profiles: list[OwnProfile]

    @classmethod
    def of(cls, result: Result, decision: Decision) -> Result:
        return cls(**asdict(result), profiles=decision.findings)


class Chances(Result, frozen=True, kw_only=True):
    """The answer to `chances`: the profile for everyone who has none of their own."""

    chances: ProfileView | None

    @classmethod
    def of(cls, result: Result, decision: Decision) -> Result:
        return cls(**asdict(result), chances=decision.findings[0])


def keep_chances(work: WorkingState, profile: Profile | None, shown: ProfileView | None) -> None:
    if "remove" in work.args:
        if others := [key for key in work.args if key != "remove"]:
            raise conflict("remove", others[0])
        if not work.state.details.chances:
            raise Refusal("nothing-to-do.chances")
    work.store_unchanged = False
    work.state.details = replace(work.state.details, chances=profile)
    work.findings.append(shown)


def keep_profile(
    work: WorkingState, who: Anyone, profile: Profile | None, shown: ProfileView | None
) -> None:
    work.store_unchanged = False
    work.update(who, profile=profile)
    work.findings.append(OwnProfile(who.name, shown))


def remove_profile(work: WorkingState, who: Anyone) -> None:
    if others := [key for key in work.args if key not in ("who", "remove")]:
        raise conflict("remove", others[0])
    if not who.profile:
        raise Refusal("nothing-to-do.profile")
    keep_profile(work, who, None, None)
