"""A character as the GM and as players see them, with the particulars as short phrases."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, Self

from msgspec import UNSET, UnsetType
from msgspec.structs import asdict

from shram.core.records import View
from shram.engine.attacks import Profile
from shram.engine.entries import health_summary
from shram.engine.game import Game
from shram.engine.health_summary import Gauge
from shram.engine.state import Anyone, Condition, Gender, State
from shram.i18n import Translator, mid_sentence
from shram.views.effects import AfflictionView, EffectView, effect_views, line_phrase

# alarm: a life is at stake; harm: it hampers; plain: always shown; detail: only on a full sheet.
Level = Literal["alarm", "harm", "plain", "detail"]
_MILD_STATES = ("normal", "grazed", "whole")
_ORDER = ("alarm", "harm", "plain", "detail")


class Tag(View, frozen=True):
    level: Level
    code: str
    text: str
    # For a row, which has little room.
    brief: str


class Fact(NamedTuple):
    """A tag before it is worded: the message `tag.KEY`, and the view that holds its details."""

    level: Level
    key: str
    details: dict[str, object]


def fact(level: Level, key: str, about: View | None = None, /, **details: object) -> Fact:
    return Fact(level, key, (asdict(about) if about else {}) | details)


class PublicSheet(View, frozen=True):
    """What players see of an NPC. A game's subclass lists what they see of each other."""

    name: str
    npc: bool
    state: str
    conditions: list[str]
    gender: Gender
    portrait: str | None

    def state_word(self, translator: Translator) -> str:
        return translator.agreeing(self.gender).word("state", self.state)

    def gauge(self) -> Gauge | None:
        return None

    def facts(self, translator: Translator) -> Iterator[Fact]:
        state = translator.word("state", self.state)
        for condition in self.conditions:
            if condition == "wounded":
                # Its name is also a state's. In a worse state it follows from that state alone.
                if self.state in _MILD_STATES:
                    yield fact("harm", "condition.has-wounds")
            elif translator.word("condition", condition) != state:
                yield fact("harm", "condition.public", condition=condition)

    def tags(self, translator: Translator) -> list[Tag]:
        """The most urgent comes first."""
        translator = translator.agreeing(self.gender)
        found = (
            Tag(self._level(each), each.key.partition(".")[0], *_phrases(each, translator))
            for each in self.facts(translator)
        )
        return sorted(found, key=lambda tag: _ORDER.index(tag.level))

    def with_wound_zones(self) -> Self:
        """Adds to each wound its place on the body's outline, which only the page needs."""
        return self

    def _level(self, each: Fact) -> Level:
        return each.level


def _phrases(each: Fact, translator: Translator) -> tuple[str, str]:
    """In full, and in brief if the message `brief.KEY` exists."""
    full = f"tag.{each.key}"
    brief = f"brief.{each.key}" if translator.knows(f"brief.{each.key}") else full
    text, short = (translator.say(key, **each.details) for key in (full, brief))
    if each.key.startswith("condition") and each.key != "condition.public":
        return mid_sentence(text), mid_sentence(short)
    return text, short


class Timer(View, frozen=True):
    condition: str
    rounds: int | None
    until: str | None
    turns: int | UnsetType = UNSET


class AttackProfile(View, frozen=True):
    """As it is stored: each game uses its own part."""

    outcomes: dict[str, list[int]]
    strike: str | None
    pool: int | None
    type: str | None


class SheetView(PublicSheet, frozen=True):
    """The whole sheet. A game's subclass adds its own part, in `of`."""

    faint: str | None
    timers: list[Timer]
    initiative: int | None
    group: str | None
    hidden: bool
    weapon: str | None
    side: str
    benched: bool
    note: str | None
    profile: AttackProfile | None
    effects: list[EffectView]
    carried: list[str]

    @classmethod
    def of(cls, common: "SheetView", state: State, character: Anyone) -> "SheetView":
        return common

    def for_its_player(self) -> Self:
        """Without what the GM alone may read of the game's own part."""
        return self

    def facts(self, translator: Translator) -> Iterator[Fact]:
        if self.faint:
            yield fact("harm", "unconscious.cause", self)
        for timer in self.timers:
            if timer.until:
                yield fact("harm", "condition.until", timer)
            elif timer.rounds:
                yield fact("harm", "condition.rounds", timer)
            else:
                yield fact("harm", "condition.turns" if timer.turns else "condition", timer)
        for effect in self.effects:
            does = line_phrase(effect, translator)
            yield fact("detail", "effect", effect=effect.name, does=does)
        if self.carried:
            yield fact("detail", "carried", self)
        if self.hidden:
            yield fact("plain", "hidden")
        if self.side in ("ally", "neutral"):
            yield fact("plain", "side", self)
        if self.benched:
            yield fact("plain", "benched")
        if self.note:
            yield fact("detail", "note", self)

    def _level(self, each: Fact) -> Level:
        return each.level if self.state != "dead" or each.key.startswith("death") else "detail"


class SheetViews:
    """A base class of every game. The engine lies below the views, so `Game` cannot name them."""

    SheetView: type[SheetView]
    # What players see of each other.
    PartySheet: type[PublicSheet]


def sheet_views_of(game: Game) -> SheetViews:
    assert isinstance(game, SheetViews)
    return game


def sheet_view(state: State, character: Anyone) -> SheetView:
    seen, weapon = health_summary(state, character), state.weapon_of(character)
    common = SheetView(
        character.name,
        character.npc,
        seen.state,
        seen.conditions,
        character.gender,
        character.portrait,
        faint=state.game.faint_cause(character.sheet),
        timers=[_timer(state, condition) for condition in character.conditions],
        initiative=character.slot.initiative if character.slot else None,
        group=character.group,
        hidden=character.hidden,
        weapon=weapon.name if weapon else None,
        side=character.side,
        benched=character.benched,
        note=character.note,
        profile=_profile(character.profile) if character.profile else None,
        effects=effect_views(state, character),
        carried=[state.weapons[key].name for key in character.carried if key in state.weapons],
    )
    return sheet_views_of(state.game).SheetView.of(common, state, character)


def _profile(profile: Profile) -> AttackProfile:
    outcomes = {state: list(weights) for state, weights in profile.outcomes.items()}
    return AttackProfile(outcomes, profile.strike, profile.pool, profile.damage)


def _timer(state: State, condition: Condition) -> Timer:
    awaited = state.characters.get(condition.until or "")
    # With no one to wait for, it ends with the round.
    rounds = 1 if condition.until and not awaited else condition.rounds
    return Timer(
        condition.name, rounds, awaited.name if awaited else None, condition.turns or UNSET
    )


def affliction_facts(afflictions: list[AfflictionView], *, is_dead: bool) -> Iterator[Fact]:
    for affliction in afflictions:
        if affliction.deadly:
            yield fact("alarm", "affliction.deadly", affliction)
        else:
            yield fact("harm", "affliction", affliction)
        if is_dead:
            continue
        if affliction.seconds_to_death:
            yield fact("alarm", "affliction.count", affliction)
        if affliction.seconds_to_next:
            yield fact("detail", "affliction.next", affliction)
