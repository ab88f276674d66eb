"""The roster and the weapon cards as rows, in the form that an import reads."""

from collections.abc import Iterable

from shram.engine.state import Anyone, State
from shram.exchange.cells import flag_cell, keyword_cell
from shram.exchange.roster_form import needed_form
from shram.exchange.spreadsheet import Value
from shram.i18n import Translator

# The further columns are written only if someone has a use for them.
_ALWAYS = 7


def character_rows(state: State, translator: Translator) -> list[list[Value]]:
    form, everyone = needed_form(state.game), state.characters.values()
    sides = any(each.stance for each in everyone)
    rows = [
        _common(each, state, translator, sides=sides) | form.cells_of(each, state, translator)
        for each in everyone
    ]
    return _table(form.columns, rows, translator)


def weapon_rows(state: State, translator: Translator) -> list[list[Value]]:
    rows: list[dict[str, Value]] = [
        {
            "weapon": card.name,
            "strike": strike.name,
            "mechanism": keyword_cell("mechanism", strike.mechanism, translator),
            "contribution": strike.contribution,
            "quality": keyword_cell("quality", card.grade, translator)
            if card.grade
            else card.quality,
        }
        for _, card in sorted(state.weapons.items())
        for strike in card.strikes
    ]
    return _table(needed_form(state.game).weapon_columns, rows, translator)


def _table(
    columns: Iterable[str], rows: list[dict[str, Value]], translator: Translator
) -> list[list[Value]]:
    used = [
        column
        for place, column in enumerate(columns)
        if place < _ALWAYS or any(row.get(column) is not None for row in rows)
    ]
    header: list[Value] = [translator.word("column", column) for column in used]
    return [header, *([row.get(column) for column in used] for row in rows)]


def _common(
    character: Anyone, state: State, translator: Translator, *, sides: bool
) -> dict[str, Value]:
    weapon = state.weapon_of(character)
    return {
        "name": character.name,
        "npc": flag_cell(character.npc, translator),
        "weapon": weapon.name if weapon else None,
        "group": character.group,
        "hidden": flag_cell(True, translator) if character.hidden else None,
        "side": translator.word("side", character.side) if sides else None,
        "note": character.note,
    }
