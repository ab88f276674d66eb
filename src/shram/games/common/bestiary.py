"""Preparing, starting and ending fights."""

from typing import Annotated, Any

from msgspec.structs import replace

from shram.core.errors import Refusal
from shram.core.report import note
from shram.core.text import fold, read_whole, some
from shram.engine import bestiary, clock, field_types, seating, stage_changes, turns
from shram.engine.decide import WorkingState
from shram.engine.numbering import split_number
from shram.engine.seating import MOST_COPIES
from shram.engine.state import Anyone, Encounter, State, Template
from shram.engine.verb import conflict, missing, verb
from shram.engine.verbs.bestiary_fields import EncounterName, Foes, Model, TemplateName
from shram.engine.verbs.downtime import ask_about_lasting_harm
from shram.engine.verbs.fields import Copies, Flag, Label, Name, Side, Whole
from shram.views.bestiary import Bestiary


@verb("bestiary", name="bestiary", mode="ask", answer=Bestiary)
def search(work: WorkingState, text: Label | None = None) -> None:
    """It changes nothing: its answer, `Bestiary`, does the search."""


@verb("bestiary", answer=Bestiary)
def template(
    work: WorkingState,
    who: Annotated[Any, Model()],
    *,
    as_: Name | None = None,
    remove: Flag = False,
    force: Flag = False,
) -> None:
    if remove and as_:
        raise conflict("remove", "as")
    if remove:
        _remove_template(work, who.character.name, force=force)
    else:
        name = as_ or _usual_name(who)
        bestiary.keep_template(work, bestiary.template_of(who, name, work.state))


def _usual_name(character: Anyone) -> str:
    """The group's, for a member who still bears it with a number."""
    stem, _ = split_number(character.name)
    is_namesake = character.group and fold(stem) == fold(character.group)
    return stem if is_namesake else character.name


def _remove_template(work: WorkingState, name: str, *, force: bool) -> None:
    state, key = work.state, fold(name)
    using = {each: fight for each, fight in state.encounters.items() if key in fight.foes}
    if using and not force:
        names = some(fight.name for fight in using.values())
        raise Refusal("template-in-use", template=name, encounters=names, cure={"force": True})
    del state.templates[key]
    work.tell(None, note("template.removed", template=name))
    for each, fight in using.items():
        if foes := {other: count for other, count in fight.foes.items() if other != key}:
            hiding = tuple(other for other in fight.hidden_foes if other != key)
            state.encounters[each] = replace(fight, foes=foes, hidden_foes=hiding)
        else:
            del state.encounters[each]
        work.tell(
            None, note("encounter.thinned" if foes else "encounter.removed", encounter=fight.name)
        )
        if not foes:
            work.tell(None, *stage_changes.follow_encounter(state, each, None))


@verb("bestiary")
def spawn(
    work: WorkingState,
    template: Annotated[Template, TemplateName()],
    *,
    count: Copies | None = None,
    side: Side | None = None,
    hidden: Flag = False,
    initiative: Whole | None = None,
) -> None:
    if hidden and side == "party":
        raise conflict("side", "hidden")
    ids = bestiary.seat_template(work, template, count, side, hidden=hidden)
    seating.give_initiative(work, ids, initiative)


@verb("bestiary", answer=Bestiary)
def encounter(
    work: WorkingState,
    name: Label,
    *,
    with_: Annotated[list[tuple[Template, int]], field_types.Repeated(Foes())] | None = None,
    hidden: Flag = False,
    remove: Flag = False,
    as_: Label | None = None,
    hide: Annotated[list[Template], field_types.Repeated(TemplateName())] | None = None,
) -> None:
    state = work.state
    if remove and (with_ or hidden or hide):
        raise conflict("remove", "with" if with_ else "hidden" if hidden else "hide")
    if hidden and hide:
        raise conflict("hidden", "hide")
    if remove and as_:
        raise conflict("remove", "as")
    if remove:
        found = bestiary.find_encounter(name, state)
        del state.encounters[fold(found.name)]
        work.spell_out(name=found.name)
        work.tell(None, note("encounter.removed", encounter=found.name))
        work.tell(None, *stage_changes.follow_encounter(state, fold(found.name), None))
        return
    if as_:
        _rename_encounter(work, name, as_, hidden=hidden)
        name = as_
    if with_:
        _put_encounter(work, name, with_, hidden=hidden)
    elif not (as_ or hide):
        raise missing("encounter", "with")
    if hide:
        _hide_foes(work, bestiary.find_encounter(name, state), hide)


def _hide_foes(work: WorkingState, fight: Encounter, templates: list[Template]) -> None:
    names = {fold(each.character.name): each.character.name for each in templates}
    for key, name in names.items():
        if key not in fight.foes:
            raise Refusal("not-in-encounter", template=name, encounter=fight.name)
    hiding = tuple(key for key in fight.foes if key in names)
    work.state.encounters[fold(fight.name)] = replace(fight, hidden=False, hidden_foes=hiding)
    work.tell(None, note("encounter.hiding", names=some(names.values())))


def _put_encounter(
    work: WorkingState, name: str, members: list[tuple[Template, int]], *, hidden: bool
) -> None:
    state = work.state
    foes: dict[str, int] = {}
    for each, count in members:
        key = fold(each.character.name)
        foes[key] = read_whole(foes.get(key, 0) + count, 1, MOST_COPIES)
    wording = "encounter.replaced" if fold(name) in state.encounters else "encounter"
    state.encounters[fold(name)] = Encounter(name, foes, hidden)
    sides = {key: state.templates[key].character.side for key in foes}
    hostile = sum(count for key, count in foes.items() if sides[key] == "foe")
    work.tell(None, note(wording, encounter=name, count=hostile))
    if others := sum(foes.values()) - hostile:
        work.tell(None, note("encounter.others", count=others))


def _rename_encounter(work: WorkingState, old: str, new: str, *, hidden: bool) -> None:
    fights, found = work.state.encounters, bestiary.find_encounter(old, work.state)
    if fights.get(fold(new), found) is not found:
        raise Refusal("name-taken", text=new)
    del fights[fold(found.name)]
    fights[fold(new)] = replace(found, name=new, hidden=found.hidden or hidden)
    work.spell_out(name=found.name)
    stage_changes.follow_encounter(work.state, fold(found.name), new)
    work.tell(None, note("encounter.renamed", old=found.name, encounter=new))


@verb("bestiary")
def start(
    work: WorkingState,
    encounter: Annotated[Encounter, EncounterName()],
    *,
    join: Flag = False,
    initiative: Whole | None = None,
    hidden: Flag = False,
) -> None:
    begin = bestiary.join_fight if join else bestiary.start_encounter
    begin(work, replace(encounter, hidden=encounter.hidden or hidden), initiative)


@verb("bestiary")
def end_fight(work: WorkingState, *, all_: Flag = False) -> None:
    state = work.state
    for character in list(state.characters.values()):
        if (
            character.side == "foe"
            and not character.benched
            and (all_ or _is_beaten(character, state))
        ):
            del state.characters[character.id]
    clock.leave_fight(work)
    ask_about_lasting_harm(work)
    present = [each for each in state.characters.values() if not each.benched]
    if staying := [each.name for each in present if each.side == "foe"]:
        work.tell(None, note("foes-stay", names=some(staying)))
    for character in present:
        if character.side != "foe" and not state.is_dead(character):
            work.tell(character, *state.game.after_fight(character.sheet, state.rules))


def _is_beaten(character: Anyone, state: State) -> bool:
    return not turns.takes_turns(state, character) or state.state_of(character) == "dying"
