"""Beginning, ending and delaying turns, so that everyone in the order acts once a round.

Each function changes the state that it is given, and gives the notes that this raises.
"""

from collections.abc import Callable, Collection, Iterable

from msgspec.structs import replace

from shram.core.report import Note, note
from shram.engine import turns
from shram.engine.state import Anyone, Condition, State, Table, notes_about


def change_conditions(
    state: State, later: Callable[[Anyone, Condition], Condition | None]
) -> list[Note]:
    """None from `later` ends the condition."""
    notes = []
    for bearer in [each for each in state.characters.values() if each.conditions]:
        outcomes = [(old, later(bearer, old)) for old in bearer.conditions]
        if (left := tuple(new for _, new in outcomes if new)) != bearer.conditions:
            state.characters[bearer.id] = replace(bearer, conditions=left)
        ended = (note("condition-ended", condition=old.name) for old, new in outcomes if not new)
        notes += notes_about(bearer, ended)
    return notes


def after_beginnings(condition: Condition, times: int) -> Condition | None:
    """The condition after the turn that it waits for has begun that many times."""
    if times > condition.set_in_turn:
        return None
    return replace(condition, set_in_turn=False) if times else condition


def after_ends(condition: Condition, times: int) -> Condition | None:
    """The condition after its bearer's turn has ended that many times."""
    if not times or not condition.turns:
        return condition
    left = condition.turns - times + condition.set_in_turn
    return replace(condition, turns=left, set_in_turn=False) if left > 0 else None


def _begin(state: State, ids: Collection[str]) -> list[Note]:
    return change_conditions(state, lambda _, c: after_beginnings(c, int(c.until in ids)))


def _end(state: State, ids: Collection[str]) -> list[Note]:
    return change_conditions(state, lambda bearer, c: after_ends(c, int(bearer.id in ids)))


def _ids(characters: Iterable[Anyone]) -> tuple[str, ...]:
    return tuple(each.id for each in characters)


def open_round(state: State, played: turns.AsPlayed | None = None) -> list[Note]:
    table = state.table
    state.table = Table(table.scene, table.round, table.seconds)
    if played and _differs(state, played):
        return _give_turn(state, played, begun=())
    return _begin(state, set(turns.ids_through_first_turn(state)))


def lock_first_turn(state: State) -> list[Note]:
    """Until someone acts, the round's first turn follows the highest initiative. This pins it."""
    if state.table.turn or not (first := turns.first_slot(state)):
        return []
    table = turns.progress(state)
    skipped = tuple(
        key for key in turns.ids_through_first_turn(state) if key not in set(table.acting or ())
    )
    state.table = replace(table, turn=first, passed=skipped)
    return _end(state, set(skipped))


def finish_turn(state: State, played: turns.AsPlayed | None = None) -> list[Note]:
    """Begins the next one, unless it was the round's last: `acting` is then left empty."""
    notes = lock_first_turn(state)
    table = turns.progress(state)
    acting = table.acting or ()
    state.table = replace(table, acting=(), acted=(*table.acted, *acting), out_but_acting=())
    notes += _end(state, set(acting))
    if not played:
        return notes + _begin_next(state)
    if played.seconds:
        return notes
    return notes + _give_turn(state, played, begun=turns.had_their_turn(state))


def _differs(state: State, played: turns.AsPlayed) -> bool:
    """Whether the turn is now with others than those who had it when the entry was played."""
    if not played.table.turn:
        return False
    still_here = played.in_order & {key for key, each in state.characters.items() if each.slot}
    holding, held = (set(table.acting or ()) for table in (turns.progress(state), played.table))
    not_shown = set(played.shown) - set(_ids(turns.acting(state)))
    return bool(((holding ^ held) | not_shown) & still_here)


def _give_turn(state: State, played: turns.AsPlayed, begun: Collection[str]) -> list[Note]:
    """Puts the round where it stood in play. `begun` are those whose turn has begun already."""
    was, order, ended = played.table, turns.slots(state), turns.had_their_turn(state)

    def with_newcomers(ids: tuple[str, ...]) -> tuple[str, ...]:
        """A correction may have added members to a slot, and they go with the rest of it."""
        shared = (members for members in order.values() if set(_ids(members)) & set(ids))
        new = (each.id for members in shared for each in members if each.id not in played.in_order)
        return (*ids, *new)

    placed = {each.id: slot for slot, members in order.items() for each in members}
    acting = tuple(key for key in with_newcomers(was.acting or ()) if key in placed)
    out = (key for key in acting if not turns.takes_turns(state, state.characters[key]))
    state.table = replace(
        state.table,
        turn=placed[acting[0]] if acting else was.turn,
        acting=acting,
        acted=with_newcomers(was.acted),
        passed=with_newcomers(was.passed),
        out_but_acting=tuple(key for key in out if key in played.shown),
    )
    done = turns.had_their_turn(state)
    return _begin(state, {*done, *acting} - set(begun)) + _end(state, done - ended)


def _begin_next(state: State) -> list[Note]:
    """The highest who has not acted goes next, even from above the turn that has just ended."""
    done, notes = turns.had_their_turn(state), []
    for slot, members in turns.slots(state).items():
        if not (due := [each for each in members if each.id not in done]):
            continue
        notes += _begin(state, ids := set(_ids(due)))
        if any(turns.takes_turns(state, each) for each in due):
            state.table = replace(state.table, turn=slot, acting=_ids(due))
            break
        state.table = replace(state.table, passed=(*state.table.passed, *_ids(due)))
        notes += _end(state, ids)
    return notes


def follow_order(
    before: State, state: State, named: Collection[str], played: turns.AsPlayed | None = None
) -> list[Note]:
    """After any command: takes account of who has joined, left, fallen or got a new number."""
    if (before.table.scene, before.table.round) != (state.table.scene, state.table.round):
        return []
    if not state.table.turn:
        if played and _differs(state, played):
            return _give_turn(state, played, begun=turns.ids_through_first_turn(before))
        return _follow_first_turn(before, state, named)
    notes = _follow_later_turn(before, state, named)
    if played and _differs(state, played):
        begun = {*turns.had_their_turn(state), *(turns.progress(state).acting or ())}
        notes += _give_turn(state, played, begun)
    return notes


def _follow_later_turn(before: State, state: State, named: Collection[str]) -> list[Note]:
    moved = [
        each
        for key, each in state.characters.items()
        if each.slot != (before.characters[key].slot if key in before.characters else None)
    ]
    if not moved and before.characters.keys() <= state.characters.keys():
        return []
    table = turns.progress(before) if state.table.acting is None else state.table
    table = replace(state.table, acting=table.acting, acted=table.acted)
    delaying = _delaying(before, state, table, named)
    placed = {key: each.slot for key, each in state.characters.items() if each.slot}
    staying = [key for key in table.acting or () if key not in delaying]
    acting = tuple(key for key in staying if key in placed)
    left = tuple(key for key in staying if key not in placed)
    turn = placed[acting[0]] if acting else table.turn
    state.table = replace(table, turn=turn, acting=acting, acted=(*table.acted, *left))
    joined = [c for c in moved if c.id not in before.characters or not before.characters[c.id].slot]
    notes = [*_end(state, left), *_admit(state, joined)]
    if delaying and not turns.acting(state):
        notes += finish_turn(state)
    return notes


def _follow_first_turn(before: State, state: State, named: Collection[str]) -> list[Note]:
    was, table = turns.ids_through_first_turn(before), turns.progress(before)
    reached = set(turns.ids_through_first_turn(state))
    if reached == set(was):
        return []
    outranked = set(was) - reached - _delaying(before, state, table, named)
    # Their turn is still to come, whole.
    change_conditions(
        state,
        lambda who, c: replace(c, set_in_turn=False) if c.turns and who.id in outranked else c,
    )
    return _begin(state, reached - set(was))


def _delaying(before: State, state: State, table: Table, named: Collection[str]) -> set[str]:
    """Those acting whom a new number has put behind someone who is still to act."""
    busy = {*table.acted, *table.passed, *(table.acting or ())}
    due = [
        (before.characters[key].slot if key in before.characters else None, each.slot)
        for key, each in state.characters.items()
        if each.slot and key not in busy and turns.takes_turns(state, each)
    ]
    found = set()
    for key in set(table.acting or ()).intersection(named, before.characters, state.characters):
        old, new = before.characters[key].slot, state.characters[key].slot
        if old and new and new != old and new.initiative <= old.initiative:
            mine = turns.rank(old), turns.rank(new)
            if any(
                was and mine[0] < turns.rank(was) and turns.rank(now) < mine[1] for was, now in due
            ):
                found.add(key)
    # Their turn has begun already, and will not begin again when they take it up.
    change_conditions(state, lambda _, c: replace(c, set_in_turn=True) if c.until in found else c)
    return found


def _admit(state: State, newcomers: list[Anyone]) -> list[Note]:
    """Newcomers act with their slot. In a slot of their own above the turn, they wait a round."""
    table, order, done = state.table, turns.slots(state), turns.had_their_turn(state)
    new, now = set(_ids(newcomers)), set(table.acting or ())
    acting, waiting = list[str](), list[str]()
    for slot, members in order.items():
        mates = set(_ids(members)) - new
        fresh = [each.id for each in members if each.id in new and each.id not in done]
        if mates & now:
            acting += fresh
        elif mates <= done if mates else table.turn and turns.rank(slot) < turns.rank(table.turn):
            waiting += fresh
    state.table = replace(
        table, acting=(*(table.acting or ()), *acting), passed=(*table.passed, *waiting)
    )
    return _begin(state, acting)
