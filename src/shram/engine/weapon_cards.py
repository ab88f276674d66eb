"""Taking a weapon in hand, and keeping a card's copies in step with it and with the rules."""

from msgspec.structs import replace

from shram.core.report import Note, note
from shram.core.text import fold
from shram.engine.attacks import Weapon
from shram.engine.state import State


def wield(state: State, key: str, card: Weapon | None) -> list[Note]:
    """Puts the weapon in that character's hands, or none. They go on carrying the earlier one."""
    state.characters[key] = state.characters[key].holding(fold(card.name) if card else None)
    return drop_unusable_strike(state, key, card) if card else []


def drop_unusable_strike(state: State, key: str, card: Weapon) -> list[Note]:
    """Drops the strike that the character's profile names, if the weapon has none like it."""
    who = state.characters[key]
    if not (who.profile and who.profile.strike) or state.game.can_strike(card, who.profile.strike):
        return []
    state.characters[key] = replace(who, profile=replace(who.profile, strike=None))
    return [note("profile-strike-dropped", weapon=card.name)]


def sync_copies(before: State, state: State) -> None:
    """After any command. A template holds a copy of its card, so that it can travel alone."""
    if before.book is state.book and before.weapons == state.weapons:
        return
    for key, card in state.weapons.items():
        state.weapons[key] = _with_current_quality(card, state)
    for key, template in list(state.templates.items()):
        if template.spares:
            spares = tuple(_current(each, before, state) for each in template.spares)
            state.templates[key] = template = replace(template, spares=spares)
        if template.card:
            state.templates[key] = replace(template, card=_current(template.card, before, state))


def _current(copy: Weapon, before: State, state: State) -> Weapon:
    key = fold(copy.name)
    is_changed = key in state.weapons and state.weapons[key] != before.weapons.get(key)
    return _with_current_quality(state.weapons[key] if is_changed else copy, state)


def _with_current_quality(card: Weapon, state: State) -> Weapon:
    """A card whose named quality has left the rules keeps its number."""
    if not card.grade:
        return card
    bonus = state.game.quality_bonus(card.grade, state.rules)
    return replace(card, grade=None) if bonus is None else replace(card, quality=bonus)
