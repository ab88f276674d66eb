"""A campaign in the form that a file's extension asks for."""

from shram.core.errors import Refusal
from shram.engine.state import State
from shram.exchange.delimited import WRITTEN_WITH, write_delimited
from shram.exchange.roster_form import needed_form
from shram.exchange.tables import character_rows, weapon_rows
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
        from shram.exchange.template import house_template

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
