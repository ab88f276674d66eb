"""The journal entries that imported files become, and how a roster's rows change the state.

Every command loads this module, so it must not import the file readers.
"""

import dataclasses
from collections.abc import Iterable
from typing import Annotated, TypeVar

from msgspec.structs import replace

from shram.core.errors import Refusal
from shram.core.report import Note, note
from shram.core.text import fold, some
from shram.engine import field_types
from shram.engine.attacks import Strike, Weapon
from shram.engine.bestiary import MOST_TEMPLATES, template_of
from shram.engine.decide import WorkingState
from shram.engine.field_types import Repeated
from shram.engine.seating import seat
from shram.engine.state import Anyone, Character, State
from shram.engine.verb import verb
from shram.engine.verbs.fields import Flag, Label
from shram.exchange.roster_form import (
    CharacterRow,
    Roster,
    RosterForm,
    StrikeRow,
    require_form,
    stored_roster,
)

Data = Annotated[object, field_types.Data()]


@verb("files", internal=True)
def import_roster(
    work: WorkingState, file: Label, rows: Data, *, update: Flag = False, bestiary: Flag = False
) -> None:
    apply_roster(work, stored_roster(rows, work.state.game), update=update, bestiary=bestiary)


@verb("files", internal=True)
def import_bestiary(
    work: WorkingState, file: Label, contents: Data, *, update: Flag = False
) -> None:
    from shram.exchange.bestiary_file import apply_bestiary, stored_contents

    apply_bestiary(work, stored_contents(contents, work.state.game), update=update)


T = TypeVar("T")
Pair = tuple[CharacterRow, Anyone | None]


def apply_roster(
    work: WorkingState, roster: Roster[CharacterRow], *, update: bool, bestiary: bool
) -> None:
    state, form = work.state, require_form(work.state.game)
    cards = [*roster.weapons, *cards_from(roster.strikes, state).values()]
    for card in cards:
        if fold(card.name) in state.weapons and not update:
            raise Refusal("name-taken", text=card.name)
        form.put_weapon(work, card)
    pairs, _ = match_rows(roster.characters, state, update=update, bestiary=bestiary)
    made = [character_from(row, old, state, form) for row, old in pairs]
    if bestiary:
        _put_templates(work, made, update=update)
    else:
        _put_characters(work, roster, made)
    updated = sum(old is not None for _, old in pairs)
    added = len(made) - updated
    if bestiary:
        counts = {"imported.added.templates": added, "imported.updated.templates": updated}
    else:
        counts = {"imported.added": added, "imported.updated": updated}
    counts["imported.weapons"] = len(cards)
    work.tell(None, *(note(key, count=n) for key, n in counts.items() if n))


def _put_characters(work: WorkingState, roster: Roster[CharacterRow], made: list[Anyone]) -> None:
    """Add the new characters and update the others.

    A new character's id comes from their row number, so it stays the same in a replay even if other
    rows now add someone or no longer do.
    """
    characters = work.state.characters
    updated = {each.id: each for each in made if each.id}
    characters |= updated
    work.named += updated
    rows = list(zip(roster.characters, made, strict=True))
    if not roster.by_place:
        rows.sort(key=lambda pair: pair[0].id is not None)
    places = {number: each for number, (_, each) in enumerate(rows, 1) if not each.id}
    before = set(characters)
    seat(work, places.values())
    seated = [characters.pop(key) for key in list(characters) if key not in before]
    for number, each in zip(places, seated, strict=True):
        key = f"{work.number}.{number}"
        characters[key] = replace(each, id=key)


def _put_templates(work: WorkingState, made: list[Anyone], *, update: bool) -> None:
    state = work.state
    for each in made:
        old = state.templates.get(key := fold(each.name))
        if old and not update:
            raise Refusal("name-taken", text=each.name)
        # A template's own cards may have left the table.
        kept = {fold(card.name): card for card in old.cards} if old else {}
        with_cards = dataclasses.replace(state, weapons=state.weapons | kept) if kept else state
        new = template_of(each, each.name, with_cards)
        state.templates[key] = replace(new, secret=new.secret or bool(old and old.secret))
    if len(state.templates) > MOST_TEMPLATES:
        raise Refusal("too-large.list", most=MOST_TEMPLATES)


def match_rows(
    rows: Iterable[CharacterRow], state: State, *, update: bool, bestiary: bool
) -> tuple[list[Pair], list[Note]]:
    """Pair each row with the character that it updates: by name, or by id after a rename."""
    rows, found = list(rows), known_names(state, bestiary=bestiary) if update else {}
    olds = [found.get(fold(row.name)) for row in rows]
    claimed = {old.id for old in olds if old}
    olds = [
        old or (None if row.id in claimed else state.characters.get(row.id or ""))
        for row, old in zip(rows, olds, strict=True)
    ]
    form = require_form(state.game)
    rows, notes = form.resolve_rows(list(zip(rows, olds, strict=True)), state, bestiary=bestiary)
    if lacking := [row.weapon for row in rows if row.weapon and not _card_key(row, state)]:
        notes.append(note("unread.weapons", items=some(dict.fromkeys(lacking))))
    return list(zip(rows, olds, strict=True)), notes


def known_names(state: State, *, bestiary: bool) -> dict[str, Anyone]:
    if bestiary:
        return {key: template.character for key, template in state.templates.items()}
    return {fold(each.name): each for each in state.characters.values()}


def character_from(
    row: CharacterRow, old: Anyone | None, state: State, form: RosterForm[CharacterRow]
) -> Anyone:
    """Apply a row to `old`, or make a character with no id. A refusal names the bad `field`."""
    sheet = form.sheet_from(row, old, state)
    base = old or Character("", row.name, sheet, npc=row.monster)
    stated_npc = row.npc if row.side is None else row.side != "party"
    if row.npc not in (None, stated_npc):
        raise Refusal("bad-cell.side", field="side")
    if row.hidden and stated_npc is False:
        raise Refusal("bad-cell.hidden", field="hidden")
    npc = or_default(stated_npc, bool(base.npc or row.hidden or form.is_npc(row, old, state)))
    side = row.side or base.stance
    held = _card_key(row, state) or base.weapon
    new = replace(
        base,
        sheet=sheet,
        npc=npc,
        stance=side if npc and side in ("ally", "neutral") else None,
        hidden=npc and or_default(row.hidden, base.hidden),
        group=row.group or base.group,
        note=row.note or base.note,
        gender=row.gender or base.gender,
        weapon=held,
        carried=tuple(key for key in base.weapons if key != held),
    )
    if old and new != old and state.is_dead(old):
        raise Refusal("bad-cell.dead", field="name", text=old.name)
    return new


def _card_key(row: CharacterRow, state: State) -> str | None:
    return key if row.weapon and (key := fold(row.weapon)) in state.weapons else None


def or_default(value: T | None, otherwise: T) -> T:
    return otherwise if value is None else value


def cards_from(rows: Iterable[StrikeRow], state: State) -> dict[str, Weapon]:
    """Build weapon cards. A row updates or adds one strike, and leaves the card's others."""
    by_card: dict[str, list[StrikeRow]] = {}
    for row in rows:
        by_card.setdefault(fold(row.weapon), []).append(row)
    return {key: card_from(own, state) for key, own in by_card.items()}


def card_from(rows: list[StrikeRow], state: State) -> Weapon:
    card = state.weapons.get(fold(rows[0].weapon)) or Weapon(rows[0].weapon, ())
    if len(rows) > Repeated.MOST:
        raise Refusal("too-large.list", most=Repeated.MOST)
    strikes, quality, grade = list(card.strikes), card.quality, card.grade
    unclaimed = dict(enumerate(strikes))
    # Exact matches are paired first, because a card may have both `blunt` and `blunt+2`.
    places: dict[int, int] = {}
    for exactly in (True, False):
        for number, row in enumerate(rows):
            fitting = (n for n, each in unclaimed.items() if _matches(row, each, exactly=exactly))
            if number not in places and (found := next(fitting, None)) is not None:
                places[number] = found
                del unclaimed[found]
    for number, row in enumerate(rows):
        if row.quality is not None:
            quality = require_form(state.game).bonus(row.quality, state)
            if isinstance(row.quality, str):
                grade = row.quality
            elif quality != card.quality:
                grade = None
        if number in places:
            was = strikes[places[number]]
            contribution = or_default(row.contribution, was.contribution)
            strikes[places[number]] = Strike(row.mechanism, contribution, was.name)
        else:
            strikes.append(Strike(row.mechanism, row.contribution or 0, row.strike))
    if len(strikes) > Repeated.MOST:
        raise Refusal("too-large.list", most=Repeated.MOST)
    return replace(card, strikes=tuple(strikes), quality=quality, grade=grade)


def _matches(row: StrikeRow, strike: Strike, *, exactly: bool) -> bool:
    if row.strike:
        return fold(row.strike) == fold(strike.name or "")
    same = not strike.name and (row.contribution or 0) == strike.contribution
    return row.mechanism == strike.mechanism and (same or not exactly)
