"""Exporting a campaign, a roster or a table of figures in the format of a file's extension."""

from collections.abc import Iterable, Sequence
from typing import Any, cast

from shram.core.errors import Refusal
from shram.engine.state import Anyone, State
from shram.exchange.cells import flag_cell, keyword_cell
from shram.exchange.delimited import WRITTEN_WITH, write_delimited
from shram.exchange.roster_form import needed_form
from shram.exchange.spreadsheet import Value
from shram.i18n import Translator
from shram.storage.journal import Journal

_TABLES = (*WRITTEN_WITH, ".xlsx")
SUFFIXES = (*_TABLES, ".md", ".json", ".toml")


def export(
    journal: Journal,
    suffix: str,
    lang: str,
    *,
    players: bool,
    scene: int | None,
    weapons: bool,
    bestiary: bool = False,
) -> bytes:
    """Call it inside a transaction."""
    state = journal.state()
    _check(state, suffix, players=players, scene=scene, weapons=weapons, bestiary=bestiary)
    if bestiary:
        from shram.exchange.bestiary_file import write_bestiary

        return write_bestiary(state)
    translator = Translator(lang, state.rules.names())
    if suffix == ".md":
        from shram.exchange.chronicle import chronicle

        return chronicle(journal, state, translator, players=players, scene=scene).encode()
    if suffix == ".json":
        from shram.exchange.archive import write_archive

        return write_archive(journal)
    if suffix == ".toml":
        from shram.exchange.house import house_template

        return house_template(state, translator).encode()
    sheets = {} if weapons else {"characters": character_rows(state, translator)}
    if weapons or (state.weapons and suffix == ".xlsx"):
        sheets["weapons"] = weapon_rows(state, translator)
    if suffix == ".xlsx":
        from shram.exchange.workbook import write_workbook

        return write_workbook({translator.word("sheet", key): rows for key, rows in sheets.items()})
    return write_delimited(sheets.popitem()[1], suffix)


def _check(
    state: State, suffix: str, *, players: bool, scene: int | None, weapons: bool, bestiary: bool
) -> None:
    """An option is never ignored: `--players` on a roster would hand out its secrets."""
    if suffix not in SUFFIXES:
        raise Refusal("unknown-format", choices=SUFFIXES)
    options = (
        ("players", players, [".md"]),
        ("scene", scene, [".md"]),
        ("weapons", weapons, _TABLES),
        ("bestiary", bestiary, [".json"]),
    )
    for option, given, suffixes in options:
        if given and suffix not in suffixes:
            raise Refusal("unknown-format.option", field=option, choices=suffixes)
    if weapons and not needed_form(state.game).weapon_columns:
        raise Refusal("wrong-game.weapons", game=state.game.name)
    if scene and scene > state.table.scene:
        raise Refusal("out-of-range", text=str(scene), low=1, high=state.table.scene)


def write_figures(
    title: str, rows: Sequence[Sequence[str | float | None]], suffix: str, translator: Translator
) -> bytes:
    """`suffix` is an extension, with or without its dot."""
    suffix = "." + suffix.lower().removeprefix(".")
    if suffix == ".xlsx":
        from shram.exchange.workbook import write_workbook

        return write_workbook({title: cast(Any, rows)})
    if suffix not in WRITTEN_WITH:
        raise Refusal("unknown-format", choices=[*WRITTEN_WITH, ".xlsx"])
    return write_delimited(rows, suffix, translator.number)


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
