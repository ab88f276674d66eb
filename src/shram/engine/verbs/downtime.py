"""What the verbs for rests and for the end of a fight share."""

from collections.abc import Callable, Sequence

from shram.core.errors import Refusal
from shram.core.report import note, prompt
from shram.core.text import some
from shram.engine import clock, effects
from shram.engine.decide import WorkingState
from shram.engine.game import R, S
from shram.engine.state import Character

LONG_REST_SECONDS = 3600


def advance_without_prompts(work: WorkingState, seconds: int, *, force: bool) -> None:
    """For one part of a longer rest. Its prompts would be stale by the time that the rest ends."""
    notes_before = len(work.notes)
    clock.advance(work, seconds, force=force)
    work.notes[notes_before:] = [each for each in work.notes[notes_before:] if each.answers is None]


def end_rest(work: WorkingState, seconds: int) -> None:
    """Says who has not been recovering in that time, and why."""
    for character in work.state.characters.values():
        work.tell(character, *work.state.game.on_rest(character.sheet, work.rules, seconds))
        if effects.is_recovery_stopped(work.state, character):
            work.tell(character, note("not-recovering", reasons=["effect"]))
    if seconds >= LONG_REST_SECONDS:
        ask_about_lasting_harm(work)


def ask_about_lasting_harm(work: WorkingState) -> None:
    """Asks about every life in danger and every condition with no end, on the bench too."""
    state = work.state
    for character in state.characters.values():
        if state.is_dead(character):
            continue
        work.tell(character, *state.game.threats(character.sheet, state.rules))
        for each in character.conditions:
            if each.is_endless:
                lift = {"verb": "condition", "condition": each.name, "remove": True}
                work.tell(character, prompt("lingering", lift, name=each.name))


def rest_until_recovered(
    work: WorkingState[R],
    patients: Sequence[Character[S]],
    seconds_needed: Callable[[S, R], int],
    obstacles: Callable[[S, R], list[str]],
    *,
    force: bool,
) -> None:
    """Both functions take a sheet and the rules. `obstacles` names keywords of the kind `need`."""
    rules = work.rules
    held_back = {each.id for each in patients if effects.is_recovery_stopped(work.state, each)}
    seconds = max(
        0 if each.id in held_back else seconds_needed(each.sheet, rules) for each in patients
    )
    if work.as_played:
        seconds = work.as_played.seconds
    if not seconds:
        stuck = {each.name: why for each in patients if (why := obstacles(each.sheet, rules))}
        stuck |= {each.name: ["effect"] for each in patients if each.id in held_back}
        if not stuck:
            raise Refusal("nothing-to-do.recover")
        reasons = list(dict.fromkeys(reason for why in stuck.values() for reason in why))
        raise Refusal("cannot-recover", names=some(stuck), reasons=reasons)
    clock.advance(work, seconds, force=force)
    work.tell(None, note("rested", seconds=seconds))
    end_rest(work, seconds)
    explained = {each.who for each in work.notes if each.code == "not-recovering"}
    for patient in patients:
        work.named.append(patient.id)
        rested = work.state.characters[patient.id]
        reasons = obstacles(rested.sheet, rules)
        if reasons and patient.id not in explained and not work.state.is_dead(rested):
            work.tell(patient, note("not-recovering", reasons=reasons))
