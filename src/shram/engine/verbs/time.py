"""Turns, rounds, scenes and rest."""

from typing import Annotated, Any

from shram.core.errors import NotUnderstood, Refusal
from shram.core.report import note
from shram.engine import clock, effects, field_types, turns, who
from shram.engine.decide import WorkingState, for_each
from shram.engine.state import Anyone, Slot
from shram.engine.verb import conflict, verb
from shram.engine.verbs.downtime import LONG_REST_SECONDS, ask_about_lasting_harm, end_rest
from shram.engine.verbs.fields import Flag, One, Positive


@verb("time")
def initiative(
    work: WorkingState,
    order: Annotated[Any, who.Pairs()],
    *,
    before: One | None = None,
    remove: Flag = False,
) -> None:
    if before and remove:
        raise conflict("before", "remove")
    if remove:
        for_each(work, order, lambda character: _take_out(work, character), dead=True)
    elif before:
        _put_before(work, order, before)
    else:
        for named, rolled in order:
            _place(work, named, rolled)


def _take_out(work: WorkingState, character: Anyone) -> None:
    if not character.slot:
        raise Refusal("nothing-to-do.order")
    work.update(character, slot=None)


def _give_slot(work: WorkingState, character: Anyone, slot: Slot) -> None:
    if character.benched:
        raise Refusal("benched")
    work.update(character, slot=slot)


def _place(work: WorkingState, named: who.Named, rolled: int) -> None:
    groups = (part for part in named["parts"] if isinstance(part, list))
    group_of = {key: part[0] for part in groups for key in part}
    leaders: dict[tuple[str, int], str] = {}

    def place(character: Anyone) -> None:
        penalty = work.state.game.initiative_penalty(character.sheet, work.rules)
        if "initiative" in work.state.game.check_kinds(work.rules):
            penalty += effects.modifier(work.state, character, "initiative")
        if penalty:
            work.tell(character, note("initiative-penalty", rolled=rolled, value=rolled + penalty))
        leader = leaders.setdefault(
            (group_of.get(character.id, character.id), penalty), character.id
        )
        _give_slot(work, character, Slot(rolled + penalty, leader))

    for_each(work, named, place)


def _put_before(work: WorkingState, named: who.Named, other: Anyone) -> None:
    """They take the other's number, and all who have that number are ranked anew."""
    moving = [character.id for character, _ in who.targets(named, work.state)]
    if not other.slot or other.id in moving:
        raise Refusal("no-turn-order.other", name=other.name)
    for_each(work, named, lambda each: _give_slot(work, each, Slot(0, each.id)))
    moving = [key for key in moving if key in work.named]
    tied: list[list[Anyone]] = []
    for slot, members in turns.slots(work.state).items():
        if slot == other.slot:
            tied.append([work.state.characters[key] for key in moving])
        staying = [each for each in members if each.id not in moving]
        if staying and slot.initiative == other.slot.initiative:
            tied.append(staying)
    for place, members in enumerate(tied, -len(tied)):
        for member in members:
            work.update(member, slot=Slot(other.slot.initiative, members[0].id, place))


@verb("time")
def next_(
    work: WorkingState,
    step: Annotated[str, field_types.Word("step", ("turn", "round", "scene"))] = "turn",
    count: Positive | None = None,
    *,
    force: Flag = False,
) -> None:
    state = work.state
    work.spell_out(step=step)
    if count and step != "round":
        raise NotUnderstood("extra-word", text=str(count), verb="next")
    if step == "turn":
        clock.next_turn(work)
    elif step == "round":
        rounds = count or 1
        seconds = rounds * state.rules.clock.round_seconds
        clock.advance(work, seconds, force=force or rounds == 1)
        if seconds >= LONG_REST_SECONDS:
            ask_about_lasting_harm(work)
    else:
        clock.next_scene(work)


@verb("time")
def wait(
    work: WorkingState, time: Annotated[int, field_types.Duration()], *, force: Flag = False
) -> None:
    clock.advance(work, time, force=force)
    end_rest(work, time)
