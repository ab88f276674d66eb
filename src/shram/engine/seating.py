"""Bringing characters to the table: their ids, numbers, sides and places in the turn order."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from shram.core.errors import Refusal
from shram.core.report import note
from shram.core.text import fold, read_name
from shram.engine.decide import WorkingState
from shram.engine.numbering import numbered
from shram.engine.stage_changes import without_stage_weapons
from shram.engine.state import Anyone, Character, Gender, Slot, State, order_added
from shram.engine.verb import conflict

MOST_CHARACTERS = 50_000
MOST_COPIES = 1000
SIDES = ("party", "ally", "foe", "neutral")


def seat(work: WorkingState, newcomers: Iterable[Anyone]) -> list[str]:
    """Adds the characters, and gives their new ids. New members of a group join its slot."""
    everyone, ids = work.state.characters, []
    taken = {fold(character.name) for character in everyone.values()}
    seated = (order_added(key) for key in everyone if key)
    first = max((place for entry, place in seated if entry == work.number), default=0) + 1
    slots = _slots_of_groups(work.state)
    for place, character in enumerate(newcomers, first):
        if fold(character.name) in taken:
            raise Refusal("name-taken", text=character.name).in_field("name")
        taken.add(fold(character.name))
        if len(taken) > MOST_CHARACTERS:
            raise Refusal("too-large.characters", most=MOST_CHARACTERS)
        key, slot = f"{work.number}.{place}", slots.get(fold(character.group or ""))
        everyone[key] = replace(character, id=key, slot=None if character.benched else slot)
        ids.append(key)
    return ids


def give_initiative(work: WorkingState, ids: Iterable[str], rolled: int | None) -> None:
    """Puts newcomers into one slot of their own. Without a roll, they stay as they were seated."""
    if rolled is None:
        return
    leaders: dict[int, str] = {}
    for character in [work.state.characters[key] for key in ids]:
        penalty = work.state.game.initiative_penalty(character.sheet, work.rules)
        if penalty:
            work.tell(character, note("initiative-penalty", rolled=rolled, value=rolled + penalty))
        leader = leaders.setdefault(penalty, character.id)
        work.update(character, slot=Slot(rolled + penalty, leader))


def _slots_of_groups(state: State) -> dict[str, Slot]:
    """For each group, the slot that most of its members have."""
    placed = Counter(
        (fold(c.group), c.slot) for c in state.characters.values() if c.group and c.slot
    )
    return {group: slot for (group, slot), _ in reversed(placed.most_common())}


def copies(model: Anyone, count: int, state: State, *, lowest: int = 1) -> Iterator[Anyone]:
    """Copies of the model as a group, numbered on from the highest number in use."""
    first = max(lowest, max(numbered(model.name, state), default=0) + 1)
    names = (read_name(f"{model.name} {number}") for number in range(first, first + count))
    return (replace(model, name=name, group=model.name) for name in names)


def on_side(character: Anyone, side: str) -> Anyone:
    npc, stance = side != "party", side if side in ("ally", "neutral") else None
    return replace(character, npc=npc, stance=stance, hidden=character.hidden and npc)


def enlist(
    work: WorkingState,
    name: str,
    sheet: object,
    *,
    like: Anyone | None,
    count: int | None,
    npc: bool,
    hidden: bool,
    side: str | None = None,
    gender: Gender | None = None,
    initiative: int | None = None,
) -> None:
    """`npc` may follow from the sheet, so a `side` overrules it."""
    if side == "party" and (
        clash := next((k for k in ("npc", "hidden") if work.args.get(k)), None)
    ):
        raise conflict("side", clash)
    model = Character("", name, sheet, npc or hidden or bool(count), hidden=hidden)
    if like:
        like = without_stage_weapons(like, work.state)
        model = replace(model, npc=model.npc or like.npc, weapon=like.weapon, profile=like.profile)
        model = replace(model, hidden=hidden or like.hidden, stance=like.stance, gender=like.gender)
        model = replace(model, carried=like.carried, portrait=like.portrait)
    model = replace(model, gender=gender) if gender else model
    model = on_side(model, side) if side else model
    ids = seat(work, copies(model, count, work.state) if count else [model])
    give_initiative(work, ids, initiative)


def choose_side(
    work: WorkingState, who: Anyone, *, npc: bool, player: bool, side: str | None
) -> None:
    if npc and player:
        raise conflict("npc", "player")
    if side and (player if side != "party" else work.args.get("npc")):
        raise conflict("side", "player" if player else "npc")
    now = work.state.characters[who.id]
    if side := side or ("party" if player else "foe" if npc and not now.npc else None):
        work.state.characters[who.id] = on_side(now, side)
