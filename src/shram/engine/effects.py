"""Which effects are on a character now, and what they change besides health."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from shram.core.report import Note, note
from shram.core.text import fold
from shram.engine.effect_cards import EVERY_CHECK, Affliction, EffectCard, EffectLine
from shram.engine.state import Anyone, Condition, State


class Effect(NamedTuple):
    """A condition or an affliction that has a card, with the line that holds now."""

    card: EffectCard
    line: EffectLine
    source: Condition | Affliction

    @property
    def key(self) -> str:
        return fold(self.card.name)

    @property
    def stage(self) -> int:
        return self.source.stage if isinstance(self.source, Affliction) else 0

    @property
    def changes_health(self) -> bool:
        return bool(self.line.damage or self.line.heal)


def card_of(state: State, source: Condition | Affliction) -> EffectCard | None:
    """A card with stages is for an affliction alone, and one without for a condition."""
    card = state.effects.get(fold(source.name))
    return card if card and bool(card.stages) == isinstance(source, Affliction) else None


def sources_on(state: State, character: Anyone) -> tuple[Condition | Affliction, ...]:
    return (*character.conditions, *state.game.afflictions(character.sheet))


def has_effect(state: State, character: Anyone, card: EffectCard) -> bool:
    return any(card_of(state, each) == card for each in sources_on(state, character))


def effects_on(state: State, character: Anyone) -> list[Effect]:
    if not state.effects or state.is_dead(character):
        return []
    found = []
    for source in sources_on(state, character):
        if card := card_of(state, source):
            stage = source.stage if isinstance(source, Affliction) else 0
            found.append(Effect(card, card.line_at(stage) or EffectLine(), source))
    return found


def modifiers(state: State, character: Anyone, kind: str) -> Iterator[tuple[Effect, int]]:
    for effect in effects_on(state, character):
        given = effect.line.modifiers
        if value := given.get(kind, 0) + given.get(EVERY_CHECK, 0):
            yield effect, value


def modifier(state: State, character: Anyone, kind: str) -> int:
    return sum(value for _, value in modifiers(state, character, kind))


def modifier_notes(state: State, character: Anyone, kind: str) -> Iterator[Note]:
    """Each effect is a reason of its own in a check."""
    for effect, value in modifiers(state, character, kind):
        origin = origin_of(effect.card)
        yield note("modifier.effect", origin=origin, effect=effect.card.name, modifier=value)


def origin_of(card: EffectCard) -> str:
    return "default" if card.is_ours else "house"


def is_helpless(state: State, character: Anyone) -> bool:
    return any(effect.line.helpless for effect in effects_on(state, character))


def is_recovery_stopped(state: State, character: Anyone) -> bool:
    return any(effect.line.stops_recovery for effect in effects_on(state, character))


def timed_stages(state: State, character: Anyone) -> dict[str, int]:
    """The stage of each effect that has an interval of its own, by the effect's key."""
    return {each.key: each.stage for each in effects_on(state, character) if each.line.each}


def drop_stale_clocks(state: State) -> None:
    """After any command: an effect that has ended or changed its stage is counted afresh."""
    for character in [each for each in state.characters.values() if each.effect_clocks]:
        stages, clocks = timed_stages(state, character), character.effect_clocks
        running = tuple(clock for clock in clocks if stages.get(clock.key) == clock.stage)
        state.characters[character.id] = replace(character, effect_clocks=running)
