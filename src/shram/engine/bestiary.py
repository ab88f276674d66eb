"""Templates and prepared fights, and bringing them to the table."""

from typing import Annotated

from msgspec.structs import replace

from shram.core.dice import Dice
from shram.core.errors import Refusal
from shram.core.report import note
from shram.core.text import LARGEST_ENTRY, fold, read_named
from shram.engine import clock, field_types, seating
from shram.engine.attacks import Weapon
from shram.engine.decide import WorkingState
from shram.engine.effect_cards import EffectCard
from shram.engine.numbering import numbered
from shram.engine.stage_changes import without_stage_weapons
from shram.engine.stages import weapon_keys
from shram.engine.state import Anyone, Character, Encounter, State, Template
from shram.i18n import LANGUAGES

MOST_TEMPLATES = 20_000
# No entry has this number, so characters added only for a calculation get ids that nobody has.
_NO_ENTRY = LARGEST_ENTRY


def find_template(text: str, state: State) -> Template:
    by_name = {each.character.name: each for each in state.templates.values()}
    return read_named(text, by_name, "unknown-template")


def find_encounter(text: str, state: State) -> Encounter:
    return read_named(text, {e.name: e for e in state.encounters.values()}, "unknown-encounter")


def template_of(character: Anyone, name: str, state: State) -> Template:
    character = without_stage_weapons(character, state)
    kept = Character(
        "",
        name,
        state.game.unhurt(character.sheet, state.rules),
        npc=True,
        weapon=character.weapon,
        profile=character.profile,
        stance=character.stance,
        note=character.note,
        gender=character.gender,
        carried=character.carried,
        portrait=character.portrait,
    )
    of_stages = weapon_keys(state.game.stages(kept.sheet))
    keys = (key for key in dict.fromkeys((*kept.carried, *of_stages)) if key != kept.weapon)
    spares = tuple(state.weapons[key] for key in keys if key in state.weapons)
    return Template(kept, state.weapon_of(kept), secret=character.hidden, spares=spares)


def keep_template(work: WorkingState, kept: Template) -> None:
    templates, name = work.state.templates, kept.character.name
    replaced = fold(name) in templates
    if not replaced and len(templates) >= MOST_TEMPLATES:
        raise Refusal("too-large.list", most=MOST_TEMPLATES)
    templates[fold(name)] = kept
    work.tell(None, note("template.replaced" if replaced else "template", template=name))


def seat_template(
    work: WorkingState, template: Template, count: int | None, side: str | None, *, hidden: bool
) -> list[str]:
    """Gives the newcomers' ids. A card of the same name at the table stays: others may hold it."""
    state, model = work.state, replace(template.character, hidden=hidden)
    model = seating.on_side(model, side) if side else model
    _add_weapon_cards(template, state)
    if template.secret and not hidden:
        work.tell(None, note("seated-in-sight", template=model.name))
    taken = any(fold(each.name) == fold(model.name) for each in state.characters.values())
    if count or taken or numbered(model.name, state):
        return seating.seat(work, seating.copies(model, count or 1, state, lowest=1 + taken))
    return seating.seat(work, [model])


def _add_weapon_cards(template: Template, state: State) -> None:
    for card in template.cards:
        state.weapons.setdefault(fold(card.name), card)


def start_encounter(
    work: WorkingState, encounter: Encounter, initiative: int | None = None
) -> None:
    clock.leave_fight(work)
    work.opens_scene = True
    _seat_encounter(work, encounter, initiative)


def join_fight(work: WorkingState, encounter: Encounter, initiative: int | None) -> None:
    """Adds a wave to the fight. Whoever has the turn keeps it, however high the wave rolls."""
    work.take_action()
    _seat_encounter(work, encounter, initiative)


def _seat_encounter(work: WorkingState, encounter: Encounter, initiative: int | None) -> None:
    ids = []
    for key, count in encounter.foes.items():
        several = count if count > 1 else None
        hidden = encounter.hidden or key in encounter.hidden_foes
        ids += seat_template(work, work.state.templates[key], several, None, hidden=hidden)
    # They do not share the slot of namesakes who are fighting already.
    for key in ids:
        work.update(work.state.characters[key], slot=None)
    seating.give_initiative(work, ids, initiative)


def with_encounter(state: State, name: str) -> State:
    """The state as `start` would leave it with that prepared fight."""
    work: WorkingState = WorkingState(state, Dice(), _NO_ENTRY)
    start_encounter(work, find_encounter(name, state))
    return work.state


def state_for_template(template: Template | None, state: State, key: str = "0.1") -> State:
    """A state that holds nobody else, for showing or editing the template as a character."""
    alone = State(state.game, state.book, state.rules, weapons=dict(state.weapons))
    alone.effects = dict(state.effects)
    # A stage may call one of these.
    alone.encounters = state.encounters
    if template:
        alone.characters[key] = replace(template.character, id=key)
        _add_weapon_cards(template, alone)
    return alone


# The names are stored as text, so the language is a part of the command.
Language = Annotated[str, field_types.Word("lang", LANGUAGES)]


def add_starter_set(
    work: WorkingState, cards: list[Weapon], templates: list[Template], effects: list[EffectCard]
) -> None:
    state = work.state
    weapons = {k: each for each in cards if (k := fold(each.name)) not in state.weapons}
    foes = {fold(each.character.name): each for each in templates}
    foes = {key: each for key, each in foes.items() if key not in state.templates}
    new_effects = {k: each for each in effects if (k := fold(each.name)) not in state.effects}
    if not (weapons or foes or new_effects):
        raise Refusal("nothing-to-do.starter")
    state.weapons.update(weapons)
    state.templates.update(foes)
    state.effects.update(new_effects)
    if new_effects:
        work.tell(None, note("starter.effects", names=[e.name for e in new_effects.values()]))
    if weapons:
        work.tell(None, note("starter.weapons", names=[each.name for each in weapons.values()]))
    if foes:
        work.tell(None, note("starter.foes", names=[e.character.name for e in foes.values()]))
