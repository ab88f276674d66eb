"""What the verbs for rests and for the end of a fight share."""

from collections.abc import Callable, Sequence
from typing import Any

from shram.core.errors import Refusal
from shram.core.report import note, prompt
from shram.core.text import some
from shram.engine import clock
from shram.engine.state import Anyone
from shram.engine.verbs.fields import AnyPlay

LONG_REST_SECONDS = 3600


def pass_quietly(play: AnyPlay, seconds: int, *, force: bool) -> None:
    """A part of a longer rest: what its last round would ask is stale by the end of the whole."""
    told = len(play.notes)
    clock.advance(play, seconds, force=force)
    play.notes[told:] = [each for each in play.notes[told:] if each.answers is None]


def end_rest(play: AnyPlay, seconds: int) -> None:
    """Says who has not been recovering in that time, and why."""
    for character in play.state.characters.values():
        play.tell(character, *play.state.game.on_rest(character.sheet, play.rules, seconds))
    if seconds >= LONG_REST_SECONDS:
        review(play)


def review(play: AnyPlay) -> None:
    """Asks about every life in danger and every condition with no end, on the bench too."""
    state = play.state
    for character in state.characters.values():
        if state.is_dead(character):
            continue
        play.tell(character, *state.game.threats(character.sheet, state.rules))
        for each in character.conditions:
            if each.is_endless:
                lift = {"verb": "condition", "condition": each.name, "remove": True}
                play.tell(character, prompt("lingering", lift, name=each.name))


def rest_until_whole(
    play: AnyPlay,
    patients: Sequence[Anyone],
    seconds_needed: Callable[[Any, Any], int],
    obstacles: Callable[[Any, Any], list[str]],
    *,
    force: bool,
) -> None:
    """Both functions take a sheet and the rules. `obstacles` names keywords of the kind `need`."""
    rules = play.rules
    seconds = max(seconds_needed(each.sheet, rules) for each in patients)
    if play.as_played:
        seconds = play.as_played.seconds
    if not seconds:
        stuck = {each.name: why for each in patients if (why := obstacles(each.sheet, rules))}
        if not stuck:
            raise Refusal("nothing-to-do.recover")
        reasons = list(dict.fromkeys(reason for why in stuck.values() for reason in why))
        raise Refusal("cannot-recover", names=some(stuck), reasons=reasons)
    clock.advance(play, seconds, force=force)
    play.tell(None, note("rested", seconds=seconds))
    end_rest(play, seconds)
    explained = {each.who for each in play.notes if each.code == "not-recovering"}
    for patient in patients:
        play.named.append(patient.id)
        reasons = obstacles(play.state.characters[patient.id].sheet, rules)
        if reasons and patient.id not in explained:
            play.tell(patient, note("not-recovering", reasons=reasons))
