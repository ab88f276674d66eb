"""Renaming the records of a bestiary file whose names the campaign uses for something else."""

from collections.abc import Callable, Iterable, Mapping, MutableMapping
from itertools import count
from typing import TypeVar

from msgspec.structs import replace

from shram.core.errors import Refusal
from shram.core.text import LONGEST_NAME, fold
from shram.engine.attacks import Weapon
from shram.engine.effect_cards import EffectCard
from shram.engine.stage_changes import with_each_stage
from shram.engine.stages import Stage
from shram.engine.state import Encounter, State, Template
from shram.engine.verbs.conditions import LONGEST_EFFECT_NAME

T = TypeVar("T", bound=Weapon | Template | Encounter | EffectCard)

# One pass settles one link of a chain of bosses who call bosses.
_MOST_PASSES = 20


def kept_cards(templates: Iterable[Template]) -> dict[str, Weapon]:
    return {fold(card.name): card for each in templates for card in each.cards}


def rename_clashes(ours: State, theirs: State) -> list[str]:
    """Change `theirs`, fix its references to what was renamed, and return the new names."""
    # In this order, since a record differs from ours once what it refers to has been renamed.
    effects = _rename_effects(ours, theirs)
    weapons = _rename_weapons(ours, theirs)
    return [*effects, *weapons, *_rename_foes_and_fights(ours, theirs)]


def _rename_effects(ours: State, theirs: State) -> list[str]:
    for key, card in list(theirs.effects.items()):
        own = ours.effects.get(key)
        # A condition of the rules cannot have two cards, so the campaign's stays.
        if own and (
            card.name in ours.rules.conditions or replace(card, is_ours=own.is_ours) == own
        ):
            theirs.effects[key] = own
    names = _rename(
        ours.effects, theirs.effects, lambda e, name: replace(e, name=name), LONGEST_EFFECT_NAME
    )

    def relinked(card: Weapon) -> Weapon:
        return replace(card, inflicts=names.get(fold(card.inflicts or ""), card.inflicts))

    theirs.weapons = {key: relinked(card) for key, card in theirs.weapons.items()}
    theirs.templates = {key: with_cards(each, relinked) for key, each in theirs.templates.items()}
    return list(names.values())


def with_cards(template: Template, change: Callable[[Weapon], Weapon]) -> Template:
    held = template.card and change(template.card)
    return replace(template, card=held, spares=tuple(map(change, template.spares)))


def _rename_weapons(ours: State, theirs: State) -> list[str]:
    for key, card in list(theirs.weapons.items()):
        if (own := ours.weapons.get(key)) and replace(card, grade=own.grade) == own:
            theirs.weapons[key] = own
    cards = _all_cards(theirs)
    names = _rename(_all_cards(ours), cards, lambda card, name: replace(card, name=name))
    for key, name in names.items():
        if theirs.weapons.pop(key, None):
            theirs.weapons[fold(name)] = cards[fold(name)]

    def new_key(key: str) -> str:
        return fold(names.get(key, key))

    def relinked(stage: Stage) -> Stage:
        return replace(stage, weapon=names.get(fold(stage.weapon or ""), stage.weapon))

    for key, template in list(theirs.templates.items()):
        if names.keys() & kept_cards([template]):
            model = with_each_stage(template.character, theirs, relinked)
            held = model.weapon and new_key(model.weapon)
            model = replace(model, weapon=held, carried=tuple(map(new_key, model.carried)))
            rearmed = with_cards(template, lambda card: cards[new_key(fold(card.name))])
            theirs.templates[key] = replace(rearmed, character=model)
    return list(names.values())


def _rename_foes_and_fights(ours: State, theirs: State) -> list[str]:
    """Fights name templates, whose stages name fights. So this repeats until the names settle."""
    fight_names: dict[str, str] = {}
    for _ in range(_MOST_PASSES):
        templates = _with_calls_renamed(fight_names, ours, theirs)
        names = _rename(ours.templates, templates, _template_named)
        fights = {key: _with_foes_renamed(each, names) for key, each in theirs.encounters.items()}
        assumed = fight_names
        fight_names = _rename(ours.encounters, fights, lambda e, name: replace(e, name=name))
        if fight_names == assumed:
            theirs.templates, theirs.encounters = templates, fights
            return [*names.values(), *fight_names.values()]
    raise Refusal("name-taken", text=theirs.encounters[next(iter(fight_names or assumed))].name)


def _with_calls_renamed(
    fight_names: Mapping[str, str], ours: State, theirs: State
) -> dict[str, Template]:
    """Their templates, with stages that call fights by these new names."""

    def relinked(stage: Stage) -> Stage:
        return replace(stage, calls=fight_names.get(fold(stage.calls or ""), stage.calls))

    templates = {}
    for key, template in theirs.templates.items():
        model = with_each_stage(template.character, theirs, relinked)
        known = ours.templates.get(key)
        # Their copies of the cards may differ from ours, but the cards in use are the same.
        if known and known.character == model:
            templates[key] = known
        else:
            templates[key] = replace(template, character=model)
    return templates


def _template_named(template: Template, name: str) -> Template:
    return replace(template, character=replace(template.character, name=name))


def _with_foes_renamed(fight: Encounter, names: Mapping[str, str]) -> Encounter:
    foes = {fold(names.get(foe, foe)): number for foe, number in fight.foes.items()}
    hidden = tuple(fold(names.get(foe, foe)) for foe in fight.hidden_foes)
    return replace(fight, foes=foes, hidden_foes=hidden)


def _all_cards(state: State) -> dict[str, Weapon]:
    """A template keeps its card after the card is removed from the table."""
    return kept_cards(state.templates.values()) | state.weapons


def _rename(
    ours: Mapping[str, T],
    theirs: MutableMapping[str, T],
    named: Callable[[T, str], T],
    longest: int = LONGEST_NAME,
) -> dict[str, str]:
    """Rename clashes and map old keys to new names. An earlier import's copy is reused."""
    names = {}
    for key in [key for key, record in theirs.items() if ours.get(key, record) != record]:
        record = theirs.pop(key)
        old = record.character.name if isinstance(record, Template) else record.name
        for number in count(2):
            name = f"{old[: longest - len(f' ({number})')].rstrip()} ({number})"
            renamed = named(record, name)
            if fold(name) not in theirs and ours.get(fold(name), renamed) == renamed:
                theirs[fold(name)], names[key] = renamed, name
                break
    return names
