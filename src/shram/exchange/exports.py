"""Exporting a campaign, a roster or a table of figures in the format of a file's extension."""

from collections.abc import Callable, Iterable

from shram.core.errors import Refusal
from shram.engine.state import Anyone, State
from shram.exchange.archive import write_archive
from shram.exchange.bestiary_file import write_bestiary
from shram.exchange.book import book
from shram.exchange.cells import flag_cell, keyword_cell
from shram.exchange.chronicle import chronicle
from shram.exchange.delimited import SEPARATOR_BY_SUFFIX, write_delimited
from shram.exchange.house import house_template
from shram.exchange.roster_form import require_form
from shram.exchange.spreadsheet import Rows, Value
from shram.i18n import Translator
from shram.storage.chapters import Chapters
from shram.storage.journal import Journal

SPREADSHEETS = (*SEPARATOR_BY_SUFFIX, ".xlsx")
SUFFIXES = (*SPREADSHEETS, ".md", ".html", ".json", ".toml")


def export(
    journal: Journal,
    suffix: str,
    lang: str,
    *,
    players: bool = False,
    scene: int | None = None,
    weapons: bool = False,
    bestiary: bool = False,
    evening: int | None = None,
) -> bytes:
    """Return the file's bytes. Call this inside a transaction. `suffix` needs no dot."""
    if (suffix := _with_dot(suffix)) not in SUFFIXES:
        raise Refusal("unknown-format", choices=SUFFIXES)
    # An option is never ignored: `--players` on a roster would hand out the GM's secrets.
    for option, given, suffixes in (
        ("players", players, [".md", ".html"]),
        ("evening", evening, [".md", ".html"]),
        ("scene", scene, [".md"]),
        ("weapons", weapons, SPREADSHEETS),
        ("bestiary", bestiary, [".json"]),
    ):
        if given and suffix not in suffixes:
            raise Refusal("unknown-format.option", field=option, choices=suffixes)
    state = journal.state()
    if weapons and not require_form(state.game).weapon_columns:
        raise Refusal("wrong-game.weapons", game=state.game.name)
    if scene and scene > state.table.scene:
        raise Refusal("out-of-range", text=str(scene), low=1, high=state.table.scene)
    if evening:
        # It refuses an evening that has not been played.
        Chapters(journal.store).entries_of(evening)

    translator = Translator(lang, state.rules.names())
    if suffix == ".json":
        return write_bestiary(state, journal.store) if bestiary else write_archive(journal)
    if suffix == ".md":
        return chronicle(
            journal, state, translator, players=players, scene=scene, evening=evening
        ).encode()
    if suffix == ".html":
        return book(journal, state, translator, players=players, evening=evening).encode()
    if suffix == ".toml":
        return house_template(state, translator).encode()
    sheets: dict[str, Rows] = {}
    if not weapons:
        sheets[translator.word("sheet", "characters")] = character_rows(state, translator)
    if weapons or (state.weapons and suffix == ".xlsx"):
        sheets[translator.word("sheet", "weapons")] = weapon_rows(state, translator)
    return _write_spreadsheet(sheets, suffix)


def write_figures(title: str, rows: Rows, suffix: str, translator: Translator) -> bytes:
    """Write a table of calculated numbers, which may be fractional and is never imported."""
    if (suffix := _with_dot(suffix)) not in SPREADSHEETS:
        raise Refusal("unknown-format", choices=list(SPREADSHEETS))
    return _write_spreadsheet({title: rows}, suffix, translator.number)


def _with_dot(suffix: str) -> str:
    return "." + suffix.lower().removeprefix(".")


def _write_spreadsheet(
    sheets: dict[str, Rows], suffix: str, format_number: Callable[[float], str] = str
) -> bytes:
    if suffix == ".xlsx":
        from shram.exchange.workbook import write_workbook

        return write_workbook(sheets)
    return write_delimited(sheets.popitem()[1], suffix, format_number)


# The first few columns are always exported; the rest only if some row has a value there.
_ALWAYS_EXPORTED = 7


def character_rows(state: State, translator: Translator) -> list[list[Value]]:
    form, everyone = require_form(state.game), state.characters.values()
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
    return _table(require_form(state.game).weapon_columns, rows, translator)


def _table(
    columns: Iterable[str], rows: list[dict[str, Value]], translator: Translator
) -> list[list[Value]]:
    used = [
        column
        for place, column in enumerate(columns)
        if place < _ALWAYS_EXPORTED or any(row.get(column) is not None for row in rows)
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
        "gender": translator.word("gender", character.gender)
        if character.gender != "none"
        else None,
        "note": character.note,
    }
