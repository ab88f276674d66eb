"""Poisons and illnesses, and giving an effect of either kind."""

from typing import Annotated

from msgspec.structs import replace

from shram.core.errors import Refusal
from shram.core.report import Note, note, prompt
from shram.core.text import fold, read_named
from shram.engine import effects, field_types
from shram.engine.attacks import Weapon
from shram.engine.decide import WorkingState
from shram.engine.effect_cards import Affliction, EffectCard
from shram.engine.state import Anyone, Condition
from shram.engine.verb import conflict, missing, verb
from shram.engine.verbs.conditions import usual_rounds
from shram.engine.verbs.fields import Each, Flag, Positive, Time


class AfflictionName(field_types.Text):
    def choices(self, scope: field_types.Scope) -> dict[str, str]:
        return {card.name: card.name for card in scope.state.effects.values() if card.stages}


@verb("harm", players=True)
def afflict(
    work: WorkingState,
    who: Each,
    name: Annotated[str, AfflictionName()],
    *,
    stages: Positive | None = None,
    deadly: Flag = False,
    advance: Flag = False,
    remove: Flag = False,
    every: Time | None = None,
) -> None:
    had = work.state.game.afflictions(who.sheet)
    card = work.state.effects.get(fold(name))
    is_new = all(fold(each.name) != fold(name) for each in had)
    if advance and remove:
        raise conflict("advance", "remove")
    if advance or remove:
        if stages or deadly or every:
            other = "stages" if stages else "deadly" if deadly else "every"
            raise conflict("advance" if advance else "remove", other)
        old = _find(had, name)
        _swap(work, who, old, *([_advanced(old)] if advance else []))
    elif card and card.stages and (is_new or not every):
        course = stages or card.stages, deadly or card.deadly
        _begin(work, who, Affliction(card.name, *course, every=every or card.every))
    elif stages:
        if not is_new:
            raise Refusal("already-afflicted", text=name)
        _begin(work, who, Affliction(name, stages, deadly, every=every))
    elif every and not deadly and had:
        old = _find(had, name)
        # The present stage starts afresh.
        _swap(work, who, old, replace(old, every=every, elapsed=0))
    elif every:
        raise missing("afflict", "stages")
    else:
        raise missing("afflict", "stages", "advance", "remove")


def _find(afflictions: tuple[Affliction, ...], name: str) -> Affliction:
    return read_named(name, {each.name: each for each in afflictions}, "not-on-sheet")


def _advanced(affliction: Affliction) -> Affliction:
    if affliction.stage == affliction.stages:
        raise Refusal("nothing-to-do.advance", text=affliction.name)
    return replace(affliction, stage=affliction.stage + 1, elapsed=0)


def _begin(work: WorkingState, who: Anyone, affliction: Affliction) -> None:
    if affliction.deadly and affliction.stages < 2:
        raise Refusal("too-few-stages")
    game, sheet = work.state.game, work.state.characters[who.id].sheet
    had = game.afflictions(sheet)
    if any(fold(each.name) == fold(affliction.name) for each in had):
        work.tell(who, note("effect-stays", effect=affliction.name))
    else:
        work.put(who, game.with_afflictions(sheet, (*had, affliction), work.rules))


def _swap(work: WorkingState, who: Anyone, old: Affliction, *new: Affliction) -> None:
    game = work.state.game
    had = game.afflictions(who.sheet)
    place = had.index(old)
    now = (*had[:place], *new, *had[place + 1 :])
    work.put(who, game.with_afflictions(who.sheet, now, work.rules))


def inflict_effect(
    work: WorkingState, who: Anyone, named: EffectCard | None, weapon: Weapon | None
) -> None:
    """After a hit that did harm: gives the effect that it names, or offers the weapon's own."""
    state = work.state
    who = state.characters[who.id]
    own = state.effects.get(fold(weapon.inflicts)) if weapon and weapon.inflicts else None
    if state.is_dead(who):
        return
    if named and effects.has_effect(state, who, named):
        work.tell(who, note("effect-stays", effect=named.name))
    elif named and named.stages:
        _begin(work, who, Affliction(named.name, named.stages, named.deadly, every=named.every))
    elif named:
        condition = Condition(named.name, usual_rounds(state, named.name))
        work.update(who, conditions=(*who.conditions, condition))
    if own and own != named and not effects.has_effect(state, who, own):
        work.tell(who, _offer(own))


def _offer(card: EffectCard) -> Note:
    if card.stages:
        return prompt("inflict", {"verb": "afflict", "name": card.name}, name=card.name)
    return prompt("inflict", {"verb": "condition", "condition": card.name}, name=card.name)
