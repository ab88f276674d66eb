"""All that players may know. Each view is built from a list of what may be seen."""

from collections.abc import Collection, Container

from msgspec.structs import replace

from shram.core.rulebook import RuleBook
from shram.core.text import fold
from shram.engine import turns
from shram.engine.effects import card_of
from shram.engine.numbering import split_number
from shram.engine.state import Anyone, Details, State, Table


def in_sight(state: State, secret_conditions: Collection[str] = ()) -> State:
    """The table without the hidden and all that is the GM's own: what a player's words can mean."""
    shown = {key for key, each in state.characters.items() if not each.hidden}
    seen = {key: _as_seen(each, shown) for key, each in state.characters.items() if key in shown}
    now = state.table
    table = Table(now.scene, now.round, now.seconds, acting=_turn_in_sight(state, seen))
    visible = State(state.game, state.book, state.rules, table, seen)
    visible.details = Details(
        evening=state.details.evening,
        evening_title=state.details.evening_title,
        named_scene=state.details.named_scene,
    )
    # The party's conditions are public, and so their cards' names are too.
    borne = (c for each in seen.values() if not each.npc for c in each.conditions)
    visible.effects = {fold(c.name): card for c in borne if (card := card_of(state, c))}
    if secret_conditions:
        visible.use_book(_without_conditions(state.book, secret_conditions))
    return visible


def _as_seen(character: Anyone, shown: Container[str]) -> Anyone:
    conditions = tuple(
        each if each.until in shown else replace(each, until=None) for each in character.conditions
    )
    # Players know of a group only what its member's name says: "Cultist 1", but not "Anna".
    stem, number = split_number(character.name)
    is_named = number is not None and fold(stem) == fold(character.group or "")
    group = character.group if is_named else None
    return replace(
        character, conditions=conditions, group=group, stance=None, note=None, profile=None
    )


def _without_conditions(book: RuleBook, conditions: Collection[str]) -> RuleBook:
    rows = tuple(f"conditions.{each}." for each in conditions)
    house = {key: value for key, value in book.house.items() if not key.startswith(rows)}
    return RuleBook(book.stock, house, book.suggested)


def _turn_in_sight(state: State, seen: dict[str, Anyone]) -> tuple[str, ...]:
    """While someone hidden acts, the turn seems to stay with whoever had it this round.

    If nobody in sight has had it, it seems to be the first one's: a round that began with nobody's
    turn would betray whoever is hidden.
    """
    table = turns.progress(state)
    if shown := tuple(key for key in table.acting or () if key in seen):
        return shown
    if acted := [seen[key] for key in table.acted if key in seen]:
        return tuple(each.id for each in acted if each.slot and each.slot == acted[-1].slot)
    for members in turns.slots(state).values() if table.acting else ():
        waiting = [each for each in members if each.id in seen and each.id not in table.passed]
        if any(turns.takes_turns(state, each) for each in waiting):
            return tuple(each.id for each in waiting)
    return ()
