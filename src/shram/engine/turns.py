"""The turn order as it stands."""

from typing import NamedTuple

from msgspec.structs import replace

from shram.engine.state import Anyone, Slot, State, Table, order_added


def rank(slot: Slot) -> tuple[int, int, tuple[int, int]]:
    return -slot.initiative, slot.place, order_added(slot.leader)


def slots(state: State) -> dict[Slot, list[Anyone]]:
    """Everyone in the turn order, highest first."""
    members: dict[Slot, list[Anyone]] = {}
    for character in state.characters.values():
        if character.slot:
            members.setdefault(character.slot, []).append(character)
    return {slot: members[slot] for slot in sorted(members, key=rank)}


def takes_turns(state: State, character: Anyone) -> bool:
    return state.game.takes_turns(character.sheet, state.rules)


def lacks_a_place(state: State, character: Anyone) -> bool:
    """Whether they could take turns, but are not in the order."""
    return not (character.slot or character.benched) and takes_turns(state, character)


def first_slot(state: State) -> Slot | None:
    """The highest slot in which anyone can act."""
    able = (s for s, members in slots(state).items() if any(takes_turns(state, m) for m in members))
    return next(able, None)


def progress(state: State) -> Table:
    """The table, with `acting` filled in."""
    table = state.table
    if table.acting is not None:
        return table
    now, order = table.turn or first_slot(state), slots(state)
    before = (order[slot] for slot in order if table.turn and rank(slot) < rank(table.turn))
    return replace(
        table,
        acting=tuple(each.id for each in order.get(now, ())) if now else (),
        acted=tuple(each.id for members in before for each in members),
    )


def acting(state: State) -> list[Anyone]:
    """Nobody, if the one whose turn it was has dropped: `next turn` then skips no one."""
    table = progress(state)
    members = (state.characters[key] for key in table.acting or () if key in state.characters)
    return [each for each in members if takes_turns(state, each) or each.id in table.out_but_acting]


def up_next(state: State) -> list[Anyone]:
    """Those to whom `next` would give the turn."""
    busy = {*had_their_turn(state), *(progress(state).acting or ())}
    able = [[each for each in slot if takes_turns(state, each)] for slot in slots(state).values()]
    waiting = ([each for each in slot if each.id not in busy] for slot in able)
    return next(filter(None, (*waiting, *able)), [])


def ids_through_first_turn(state: State) -> tuple[str, ...]:
    """The ids of the highest who act, and of those above them who are passed over."""
    first, order = first_slot(state), slots(state)
    reached = (order[slot] for slot in order if first and rank(slot) <= rank(first))
    return tuple(each.id for members in reached for each in members)


def had_their_turn(state: State) -> set[str]:
    """The ids of those who wait for the next round."""
    table = progress(state)
    return {*table.acted, *table.passed}


class AsPlayed(NamedTuple):
    """How time and the turn stood after an entry as it was played. Its replay keeps to this."""

    # With `turn`, `acting` and `passed` filled in, even if the round's first turn had not begun.
    table: Table
    # Ids: those who were shown as acting, and all who had a place in the order.
    shown: tuple[str, ...]
    in_order: frozenset[str]
    # What the entry itself took.
    seconds: int


def as_played(before: State, after: State) -> AsPlayed:
    table = progress(after)
    if not table.turn:
        skipped = tuple(
            key for key in ids_through_first_turn(after) if key not in (table.acting or ())
        )
        table = replace(table, turn=first_slot(after), passed=skipped)
    return AsPlayed(
        table,
        tuple(each.id for each in acting(after)),
        frozenset(key for key, each in after.characters.items() if each.slot),
        after.table.seconds - before.table.seconds,
    )
