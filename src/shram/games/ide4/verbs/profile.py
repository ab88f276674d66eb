"""IDE4's commands for attack profiles, which tell the odds how a character attacks."""

import re
from collections.abc import Iterator, Sequence
from math import lcm
from typing import Annotated

from msgspec.structs import replace

from shram.core.errors import NotUnderstood, Refusal
from shram.core.text import LARGEST, read_ratio
from shram.engine import field_types
from shram.engine.attacks import Profile, Strike, Weapon
from shram.engine.state import State
from shram.engine.verb import conflict, missing, verb
from shram.engine.verbs.fields import Flag
from shram.games.ide4.rules.values import OUTCOMES, Rules
from shram.games.ide4.verbs.fields import Each, Ide4Work, StrikeText, StrikeWord, spell_strike
from shram.games.ide4.verbs.hits import choose_strike, is_unarmed
from shram.i18n import Translator
from shram.odds.verbs import (
    Chances,
    Profiles,
    ProfileView,
    keep_chances,
    keep_profile,
    remove_profile,
)

ANY = "any"
# Our guess, for a question that must have an answer before the GM has given any chances.
USUAL_WEIGHTS = (5, 25, 30, 30, 10)


class OutcomeWeights(field_types.Kind):
    """`5,25,30,30,10`, from tragedy to triumph. Decimals are scaled up to whole numbers."""

    runs_on = True

    def read(self, raw: object, scope: field_types.Scope) -> list[int]:
        if isinstance(raw, list | tuple):
            parts = [field_types.as_text(each).rstrip("% ") for each in raw[: len(OUTCOMES) + 1]]
        elif (text := field_types.as_text(raw)[:1000]).count("%") == len(OUTCOMES):
            # The percent signs separate the numbers, so a comma may be a decimal point.
            parts = [part for each in text.split("%") if (part := each.strip(" ,;/\u00a0"))]
        else:
            parts = re.findall(r"[^\s,;/%]+", text)
        if len(parts) != len(OUTCOMES):
            raise NotUnderstood("bad-outcomes", text=str(raw))
        shares = [read_ratio(part) for part in parts]
        scale = lcm(*(share.denominator for share in shares))
        weights = [int(share * scale) for share in shares]
        if not 0 < max(weights) <= LARGEST:
            raise Refusal("bad-outcomes.size", text=str(raw), most=LARGEST)
        return weights

    def use(self, value: list[int], state: State) -> tuple[int, ...]:
        return tuple(value)

    def write(self, value: list[int], translator: Translator) -> list[str]:
        return [",".join(map(str, value))]

    def schema(self) -> field_types.Schema:
        size = {"minItems": len(OUTCOMES), "maxItems": len(OUTCOMES)}
        return {"type": ["string", "array"], "items": {"type": "number", "minimum": 0}} | size


class FightingState(field_types.Word):
    """A state or a rung in which a character can still attack."""

    def identifiers(self, state: State) -> list[str]:
        assert isinstance(state.rules, Rules)
        every = dict.fromkeys([*state.rules.state_order(), *state.rules.rungs])
        return [each for each in every if each not in ("dying", "out")]


Weights = Annotated[tuple[int, ...], OutcomeWeights()]


def strike_with(text: str, held: Weapon | None, state: State) -> tuple[Strike, Weapon | None]:
    """Choose a strike as `hit --by` does: one of the held weapon's, or an unarmed one."""
    card = None if held and is_unarmed(text, held, state) else held
    strike = choose_strike(text, card, state)
    assert strike
    return strike, card


class Ide4ProfileView(ProfileView, frozen=True):
    outcomes: list[int]
    by_state: dict[str, list[int]]
    strike: str | None

    def lines(self, translator: Translator) -> Iterator[str]:
        def shares(weights: Sequence[int]) -> str:
            percents = (translator.number(round(100 * each / sum(weights), 1)) for each in weights)
            words = (translator.word("outcome", each) for each in OUTCOMES)
            return " · ".join(f"{word} {n}%" for word, n in zip(words, percents, strict=True))

        yield shares(self.outcomes)
        for state, weights in self.by_state.items():
            yield f"{translator.word('state', state)}: {shares(weights)}"
        if self.strike:
            yield translator.say("odds.strike", strike=StrikeWord().write(self.strike, translator))


def profile_view(profile: Profile) -> Ide4ProfileView:
    by_state = {state: list(weights) for state, weights in profile.outcomes.items()}
    return Ide4ProfileView(by_state.pop(ANY), by_state, profile.strike)


@verb("odds", answer=Profiles)
def profile(
    work: Ide4Work,
    who: Each,
    *,
    outcomes: Weights | None = None,
    state: Annotated[str, FightingState("state")] | None = None,
    strike: StrikeText | None = None,
    remove: Flag = False,
) -> None:
    profile = who.profile or Profile()
    weights = dict(profile.outcomes)
    if state and strike:
        raise conflict("state", "strike")
    if remove and outcomes:
        raise conflict("remove", "outcomes")
    if remove and not state:
        remove_profile(work, who)
        return
    if state and not (remove or outcomes):
        raise missing("profile", "outcomes", "remove")
    if remove and state and not weights.pop(state, None):
        raise Refusal("nothing-to-do.profile-state", state=state)
    if outcomes:
        weights[state or ANY] = outcomes
    if (state or strike) and ANY not in weights:
        raise Refusal("no-profile.first")
    if strike and strike != profile.strike:
        chosen, _ = strike_with(strike, work.state.weapon_of(who), work.state)
        profile = replace(profile, strike=spell_strike(chosen))
    kept = replace(profile, outcomes=weights) if weights else None
    keep_profile(work, who, kept, profile_view(kept) if kept else None)


@verb("odds", answer=Chances)
def chances(work: Ide4Work, *, outcomes: Weights | None = None, remove: Flag = False) -> None:
    kept = None if remove else Profile({ANY: outcomes}) if outcomes else work.state.details.chances
    keep_chances(work, kept, profile_view(kept) if kept else None)
