"""What a stage does as it begins, and keeping stages in step with the cards that they name."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from shram.core.report import Note, note, prompt
from shram.core.text import fold
from shram.engine.stages import Stage, newly_begun, renamed_stages
from shram.engine.state import Anyone, State, notes_about
from shram.engine.weapon_cards import wield


def begin_stages(before: State, state: State) -> list[Note]:
    """Acts on the stages that a command began: by a hit, bleeding, an effect or an edit."""
    notes = []
    for key, character in list(state.characters.items()):
        old = before.characters.get(key)
        if old is character or not (stages := state.game.stages(character.sheet)):
            continue
        earlier = state.game.stages(old.sheet) if old else ()
        for name, was in renamed_stages(earlier, stages).items():
            _update_stage(state, key, name, begun=True, put_away=was.put_away)
        for stage in newly_begun(earlier, stages):
            notes += notes_about(character, _begin(state, state.characters[key], stage))
    return notes


def _begin(state: State, boss: Anyone, stage: Stage) -> Iterator[Note]:
    if stage.text:
        yield note("stage-text", text=stage.text)
    if state.is_dead(boss):
        return
    card = state.weapons.get(fold(stage.weapon or ""))
    if card and boss.weapon != fold(card.name):
        held = state.weapon_of(boss)
        yield note("stage-weapon", weapon=card.name)
        yield from wield(state, boss.id, card)
        _update_stage(state, boss.id, stage.name, put_away=held.name if held else "")
    elif stage.weapon and not card:
        yield note("stage-lacks.weapon", weapon=stage.weapon)
    if wave := state.encounters.get(fold(stage.calls or "")):
        yield wave_prompt(wave.name, stage.name)
    elif stage.calls:
        yield note("stage-lacks.encounter", encounter=stage.calls)


def wave_prompt(encounter: str, stage: str) -> Note:
    answer = {"verb": "start", "encounter": encounter, "join": True}
    return prompt("reinforcements", answer, name=stage, encounter=encounter)


def _update_stage(state: State, key: str, name: str, **fields: object) -> None:
    state.characters[key] = with_each_stage(
        state.characters[key], state, lambda s: replace(s, **fields) if s.name == name else s
    )


def with_each_stage(character: Anyone, state: State, change: Callable[[Stage], Stage]) -> Anyone:
    stages = state.game.stages(character.sheet)
    if (changed := tuple(map(change, stages))) == stages:
        return character
    return replace(character, sheet=state.game.with_stages(character.sheet, changed))


def without_stage_weapons(character: Anyone, state: State) -> Anyone:
    """For an unhurt copy: takes away the weapons that stages gave, and rearms them as before."""
    for stage in reversed(state.game.stages(character.sheet)):
        if stage.put_away is None or character.weapon != fold(stage.weapon or ""):
            continue
        earlier = fold(stage.put_away) if fold(stage.put_away) in character.carried else None
        carried = tuple(key for key in character.carried if key != earlier)
        character = replace(character, weapon=earlier, carried=carried)
    return character


def follow_weapon(state: State, old: str, new: str | None) -> list[Note]:
    """The card with the key `old` is now named `new`, or has left the table.

    A template has its own copy of the card, and so keeps one that has left.
    """

    def change(stage: Stage) -> Stage:
        if stage.put_away and fold(stage.put_away) == old:
            stage = replace(stage, put_away=new or "")
        return replace(stage, weapon=new) if fold(stage.weapon or "") == old else stage

    notes = [] if new else _loss_notes(state, "weapon", old, templates=False)
    _change_all(state, change, templates=bool(new))
    return notes


def follow_encounter(state: State, old: str, new: str | None) -> list[Note]:
    """The prepared fight with the key `old` is now named `new`, or has been removed."""
    notes = [] if new else _loss_notes(state, "calls", old, templates=True)
    _change_all(
        state, lambda s: replace(s, calls=new) if fold(s.calls or "") == old else s, templates=True
    )
    return notes


def _loss_notes(state: State, field: str, key: str, *, templates: bool) -> list[Note]:
    models = (each.character for each in state.templates.values() if templates)
    lost = {
        (boss.name, stage.name): note(f"stage-loses.{field}", boss=boss.name, stage=stage.name)
        for boss in (*state.characters.values(), *models)
        for stage in state.game.stages(boss.sheet)
        if fold(getattr(stage, field) or "") == key
    }
    return list(lost.values())


def _change_all(state: State, change: Callable[[Stage], Stage], *, templates: bool) -> None:
    for key, character in list(state.characters.items()):
        state.characters[key] = with_each_stage(character, state, change)
    for key, template in list(state.templates.items()) if templates else ():
        model = with_each_stage(template.character, state, change)
        if model is not template.character:
            state.templates[key] = replace(template, character=model)
