"""What the verbs keep true of every record, demanded of records that came from outside.

A check raises if it fails; which exception does not matter. A game adds its own in `check_sheet`
and `check_profile`.
"""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from shram.core.house import with_house
from shram.core.rulebook import RuleBook, nest
from shram.core.text import LARGEST, LONGEST_NOTE, fold, read_name, read_text
from shram.engine.attacks import Weapon
from shram.engine.effect_cards import EffectCard
from shram.engine.effects import timed_stages
from shram.engine.field_types import Amount, Scope
from shram.engine.game import Game
from shram.engine.health_summary import Bar, Boxes, HealthSummary, Ladder
from shram.engine.seating import MOST_CHARACTERS
from shram.engine.stages import weapon_keys
from shram.engine.state import (
    COLLECTIONS,
    Anyone,
    Changes,
    Encounter,
    State,
    Table,
    Template,
    order_added,
)
from shram.engine.verbs.conditions import LONGEST_EFFECT_NAME
from shram.engine.verbs.effects import MOST_EFFECTS, MOST_STAGES, check_card
from shram.engine.verbs.house import check_rules_used

T = TypeVar("T")

_ID = re.compile(r"[1-9][0-9]{0,11}\.[1-9][0-9]{0,5}")


def must(*conditions: object) -> None:
    if not all(conditions):
        raise ValueError


def check_id(key: str, last_entry: int) -> None:
    must(_ID.fullmatch(key) and order_added(key)[0] <= last_entry)


@lru_cache(1024)
def check_name(name: str) -> None:
    must(read_name(name) == name)


def check_book(book: RuleBook, game: Game) -> None:
    """Checks the stock and house rules as a house-rule file is. Newer rules may be missing."""
    ours, kind, check = game.stock_book(), game.Rules, game.check_rules
    stock = RuleBook(book.stock).values()
    must(
        stock.keys() <= ours.stock.keys(), with_house(ours, nest(stock), kind, check).house == stock
    )
    must(with_house(book, nest(book.house), kind, check).house == book.house)
    must((book.suggested or {}).keys() <= kind.SUGGESTIONS.keys())


def check_changes(changes: Changes, state: State, number: int) -> None:
    """Checks the records that entry `number` changed. `state` is the state after it."""
    if changes.table:
        _check_table(state.table, number)
    if changes.details:
        title, chances = state.details.title, state.details.chances
        must(title is None or read_text(title) == title)
        if chances:
            state.game.check_profile(chances)
    for key, card in _among(state.effects, changes.effects).items():
        _check_effect(key, card, state)
    # Anyone, and any weapon, may stand on an effect card that was there before.
    if changes.book or any(old for old, _ in changes.effects.values()):
        _check_records(state, state, number)
    elif any(getattr(changes, name) for name in COLLECTIONS):
        # Check the changed records, and those that may refer to them.
        characters = state.characters if changes.weapons else changes.characters
        encounters = state.encounters if changes.templates else changes.encounters
        touched = State(
            state.game,
            state.book,
            state.rules,
            characters=_among(state.characters, characters),
            weapons=_among(state.weapons, changes.weapons),
            effects=state.effects,
            templates=_among(state.templates, changes.templates),
            encounters=_among(state.encounters, encounters),
        )
        _check_records(touched, state, number)


def _among(records: Mapping[str, T], keys: Iterable[str]) -> dict[str, T]:
    return {key: records[key] for key in keys if key in records}


def _check_records(touched: State, state: State, number: int) -> None:
    for key, character in touched.characters.items():
        check_id(key, number)
        must(key == character.id, *(each in state.weapons for each in character.weapons))
        if character.slot:
            check_id(character.slot.leader, number)
        _check_character(character, state)
    for key, card in touched.weapons.items():
        must(key == fold(card.name))
        check_weapon(card, state)
    for key, template in touched.templates.items():
        _check_template(key, template, state)
    for key, encounter in touched.encounters.items():
        _check_encounter(key, encounter, state)
    check_rules_used(touched)


def _check_effect(key: str, card: EffectCard, state: State) -> None:
    """Whether the rules have its kinds of check is left to `check_rules_used`."""
    must(key == fold(card.name), read_text(card.name, LONGEST_EFFECT_NAME) == card.name)
    must(len(state.effects) <= MOST_EFFECTS, card.stages is None or 1 <= card.stages <= MOST_STAGES)
    must(card.stages or card.every is None, _is_interval(card.every))
    stages = [line.stage for line in card.lines]
    must(stages == sorted(set(stages)), min(stages, default=0) >= 0)
    check_card(card, state)
    types = state.game.damage_types
    for line in card.lines:
        amounts = [each for each in (line.damage, line.heal) if each is not None]
        must(*(Amount().read(each, Scope(state)) == each for each in amounts))
        must(amounts or (line.each is None and line.damage_type is None))
        if line.damage_type is not None or (types and line.damage):
            must(line.damage_type in types)
        must(_is_interval(line.each), *(abs(n) <= LARGEST for n in line.modifiers.values()))
        must(line.text is None or read_text(line.text, LONGEST_NOTE) == line.text)


def _is_interval(seconds: int | None) -> bool:
    return seconds is None or 0 < seconds < 2**63


def _check_effects_on(character: Anyone, state: State) -> None:
    for each in state.game.afflictions(character.sheet):
        must(1 <= each.stage <= each.stages, _is_interval(each.every))
        must(each.elapsed == 0 if each.every is None else 0 <= each.elapsed < each.every)
    if clocks := character.effect_clocks:
        timed = timed_stages(state, character)
        must(len({clock.key for clock in clocks}) == len(clocks))
        for clock in clocks:
            must(timed.get(clock.key) == clock.stage, _is_interval(clock.gone or None))


def check_weapon(card: Weapon, state: State) -> None:
    must(card.inflicts is None or fold(card.inflicts) in state.effects)
    must(read_text(card.name) == card.name, max(abs(card.quality), abs(card.bonus)) <= LARGEST)
    if types := state.game.damage_types:
        must(card.damage in types, not (card.strikes or card.quality or card.grade))
    else:
        must(card.strikes, card.damage is None, not card.bonus)
    for strike in card.strikes:
        must(abs(strike.contribution) <= LARGEST, strike.name is None or read_text(strike.name))
        for rule, known in state.game.strikes_used(strike.mechanism, state.rules):
            # A card names the rule itself, without the bonus that a typed strike may have.
            must(known, rule.endswith(f".{strike.mechanism}"))


def _check_table(table: Table, number: int) -> None:
    must(table.scene >= 1, table.round >= 1, table.seconds >= 0)
    if table.turn:
        check_id(table.turn.leader, number)
    for key in (*(table.acting or ()), *table.acted, *table.passed):
        check_id(key, number)


def _check_character(character: Anyone, state: State) -> None:
    check_name(character.name)
    must(character.npc or not (character.hidden or character.stance))
    if character.group is not None:
        check_name(character.group)
    must(character.note is None or character.note.strip())
    for each in character.conditions:
        must(each.rounds is None or each.rounds > 0, each.turns is None or each.turns >= 0)
    must(len(set(character.weapons)) == len(character.weapons))
    _check_effects_on(character, state)
    for stage in state.game.stages(character.sheet):
        must(stage.text is None or read_text(stage.text, LONGEST_NOTE) == stage.text)
        must(*(read_text(name) == name for name in (stage.weapon, stage.calls) if name is not None))
        must(stage.begun or stage.put_away is None)
    state.game.check_sheet(character.sheet, state.rules)
    if character.profile:
        state.game.check_profile(character.profile)


def _check_template(key: str, template: Template, state: State) -> None:
    model, card = template.character, template.card
    must(key == fold(model.name), not model.id, not model.slot)
    must(model.weapon == (card and fold(card.name)))
    _check_character(model, state)
    of_stages = weapon_keys(state.game.stages(model.sheet))
    must({*model.carried, *of_stages} <= {fold(each.name) for each in template.cards})
    for each in template.cards:
        check_weapon(each, state)


def _check_encounter(key: str, encounter: Encounter, state: State) -> None:
    must(key == fold(encounter.name), read_text(encounter.name) == encounter.name)
    must(set(encounter.hidden_foes) <= encounter.foes.keys())
    for template, count in encounter.foes.items():
        must(template in state.templates, 0 < count <= MOST_CHARACTERS)


def check_summary(health_summary: HealthSummary) -> None:
    """Checks that the log can draw this health."""
    match health_summary.gauge():
        case Bar(_, most):
            must(1 <= most <= LARGEST)
        case Ladder(steps_left, steps):
            must(0 < steps < 50, 0 <= steps_left <= steps)
        case Boxes() as boxes:
            must(0 < boxes.total >= boxes.filled, *(mark.boxes >= 0 for mark in boxes.marks))
