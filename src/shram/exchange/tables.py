"""The roster and the weapon cards as rows, in the form that an import reads."""

from collections.abc import Iterable

from shram.engine.state import Anyone, State
from shram.exchange.cells import flag_cell, keyword_cell
from shram.exchange.roster_form import needed_form
from shram.exchange.spreadsheet import Value
from shram.i18n import Speaker

# The further columns are written only if someone has a use for them.
_ALWAYS = 7


def character_rows(state: State, speaker: Speaker) -> list[list[Value]]:
    form, everyone = needed_form(state.game), state.characters.values()
    sides = any(each.stance for each in everyone)
    rows = [
        _common(each, state, speaker, sides=sides) | form.cells_of(each, state, speaker)
        for each in everyone
    ]
    return _table(form.columns, rows, speaker)


def weapon_rows(state: State, speaker: Speaker) -> list[list[Value]]:
    rows: list[dict[str, Value]] = [
        {
            "weapon": card.name,
            "strike": strike.name,
            "mechanism": keyword_cell("mechanism", strike.mechanism, speaker),
            "contribution": strike.contribution,
            "quality": keyword_cell("quality", card.grade, speaker) if card.grade else card.quality,
        }
        for _, card in sorted(state.weapons.items())
        for strike in card.strikes
    ]
    return _table(needed_form(state.game).weapon_columns, rows, speaker)


def _table(
    columns: Iterable[str], rows: list[dict[str, Value]], speaker: Speaker
) -> list[list[Value]]:
    used = [
        column
        for place, column in enumerate(columns)
        if place < _ALWAYS or any(row.get(column) is not None for row in rows)
    ]
    header: list[Value] = [speaker.word("column", column) for column in used]
    return [header, *([row.get(column) for column in used] for row in rows)]


def _common(character: Anyone, state: State, speaker: Speaker, *, sides: bool) -> dict[str, Value]:
    weapon = state.weapon_of(character)
    return {
        "name": character.name,
        "npc": flag_cell(character.npc, speaker),
        "weapon": weapon.name if weapon else None,
        "group": character.group,
        "hidden": flag_cell(True, speaker) if character.hidden else None,
        "side": speaker.word("side", character.side) if sides else None,
        "note": character.note,
    }
