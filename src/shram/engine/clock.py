"""Moving the clock, with all that rounds and days do."""

from functools import partial

from msgspec.structs import replace

from shram.core.errors import Refusal
from shram.core.report import note
from shram.core.text import some
from shram.engine import effects, turn_taking, turns
from shram.engine.decide import WorkingState
from shram.engine.effect_time import EffectTimeline
from shram.engine.state import Anyone, Condition, State, Table


def advance(work: WorkingState, seconds: int, *, force: bool) -> None:
    """Without effects it jumps straight to the end, so its cost does not depend on the length."""
    state, game = work.state, work.state.game
    length = state.rules.clock.round_seconds
    into_round = state.table.seconds % length
    rounds = (into_round + seconds) // length
    if rounds:
        work.tell(None, *turn_taking.lock_first_turn(state))
    table, was = state.table, turns.progress(state)
    doomed = []
    for character in list(state.characters.values()):
        before = state.state_of(character)
        if effects.effects_on(state, character):
            EffectTimeline(work, character, partial(_rounds_left, state, was, character)).run(
                seconds
            )
        else:
            later = game.pass_time(character.sheet, seconds, into_round, state.rules, heals=True)
            work.put(character, later)
        now = state.state_of(state.characters[character.id])
        if now != before and now in ("dying", "dead") and not character.npc:
            doomed.append(character.name)
    if doomed and not force:
        raise Refusal("would-die", names=some(doomed), cure={"force": True})
    state.table = replace(table, seconds=table.seconds + seconds, round=table.round + rounds)
    if rounds:
        _end_rounds(work, rounds, was)


def _rounds_left(state: State, table: Table, bearer: Anyone, condition: Condition) -> int | None:
    """How many more ends of round the condition acts at. `_end_rounds` ends it after as many."""
    done = {*table.acted, *table.passed}
    if condition.until:
        awaited = state.characters.get(condition.until)
        if not (awaited and awaited.slot):
            return 1
        return condition.set_in_turn + (awaited.id in {*done, *(table.acting or ())})
    if condition.turns:
        return condition.turns + condition.set_in_turn + (bearer.id in done) - 1
    return condition.rounds


def _end_rounds(work: WorkingState, rounds: int, was: Table) -> None:
    """Every turn that was still to come in those rounds counts as begun and ended."""
    state, done = work.state, {*was.acted, *was.passed}
    begun = {*done, *(was.acting or ())}

    def later(bearer: Anyone, condition: Condition) -> Condition | None:
        if condition.until:
            awaited = state.characters.get(condition.until)
            if not (awaited and awaited.slot):
                return None
            return turn_taking.after_beginnings(condition, rounds - (awaited.id in begun))
        if condition.rounds is None:
            return turn_taking.after_ends(condition, rounds - (bearer.id in done))
        left = condition.rounds - rounds
        return replace(condition, rounds=left) if left > 0 else None

    work.tell(
        None,
        *turn_taking.change_conditions(state, later),
        *turn_taking.open_round(state, work.as_played),
    )
    for character in state.characters.values():
        work.tell(character, *state.game.on_round_end(character.sheet, state.rules))


def next_turn(work: WorkingState) -> None:
    state = work.state
    played = work.as_played
    if not (turns.slots(state) if played else turns.first_slot(state)):
        raise Refusal("no-turn-order")
    work.tell(None, *turn_taking.finish_turn(state, played))
    if played.seconds if played else not state.table.acting:
        advance(work, state.rules.clock.round_seconds, force=True)
    for character in turns.acting(state):
        if not state.game.feels_effects(character.sheet):
            due = (each for each in effects.effects_on(state, character) if each.changes_health)
            work.tell(character, *(note("effect-due", effect=each.card.name) for each in due))


def leave_fight(work: WorkingState) -> None:
    """A new scene, for a verb whose name does not say that the turn order goes."""
    if turns.slots(work.state):
        work.tell(None, note("order-cleared"))
    next_scene(work)


def next_scene(work: WorkingState) -> None:
    """It starts at round 1 with no turn order, and leaves the clock and the sheets alone."""
    state = work.state
    state.table = Table(state.table.scene + 1, seconds=state.table.seconds)
    for character in [each for each in state.characters.values() if each.slot]:
        work.update(character, slot=None)
