"""Importing a file: telling what kind it is, storing it, and building the answer."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path, PureWindowsPath

import msgspec
from msgspec.structs import asdict, replace

from shram.core.disk import check_size, read_file
from shram.core.errors import Refusal
from shram.core.records import encode
from shram.core.text import LONGEST_NAME, fold, read_text
from shram.engine import field_types
from shram.engine.entries import Command
from shram.engine.state import State
from shram.exchange import archive, spreadsheet
from shram.exchange.advice import read_roster
from shram.exchange.bestiary_file import (
    as_imported,
    import_command,
    is_bestiary,
    portraits_for,
    read_bestiary,
    select_named,
)
from shram.exchange.roster import open_source
from shram.exchange.roster_form import Options
from shram.games import GAMES
from shram.i18n import printable
from shram.service.archive_import import import_campaign
from shram.service.invocation import Invocation
from shram.storage.portraits import keep_portraits
from shram.views.answers import Result
from shram.views.bestiary import encounter_view, template_views
from shram.views.imports import Imported, ImportedEntry, ImportedRoster
from shram.views.notes import note_view
from shram.views.table import weapon_view


def import_file(invocation: Invocation, file: Path, options: Options) -> Imported:
    most = archive.MOST_BYTES if file.suffix.lower() == ".json" else spreadsheet.MOST_BYTES
    return import_bytes(invocation, read_file(file, most), file.name, options)


def import_bytes(invocation: Invocation, data: bytes, filename: str, options: Options) -> Imported:
    """Import a roster or a bestiary as one entry, or a whole campaign into an empty one."""
    with invocation.localized_errors():
        name = PureWindowsPath(printable(filename)).name
        if name.lower().endswith(".toml"):
            raise Refusal("bad-table.rules", path=name)
        if name.lower().endswith(".json") or archive.looks_like_json(data):
            check_size(data, archive.MOST_BYTES, name)
            _refuse_options(column=options.columns, encoding=options.encoding)
            if is_bestiary(data):
                return _import_bestiary(invocation, data, _label(name), options)
            _refuse_options(only=options.only)
            if options.bestiary:
                raise Refusal("bad-bestiary.campaign")
            return import_campaign(invocation, data)
        check_size(data, spreadsheet.MOST_BYTES, name)
        return _import_roster(invocation, data, _label(name), options)


def _refuse_options(**given: object) -> None:
    for option in filter(given.get, given):
        raise Refusal("unknown-format.option", field=option, choices=[".csv", ".tsv", ".xlsx"])


def _label(name: str) -> str:
    """Return the file's name as the log will show it."""
    with suppress(Refusal):
        return read_text(read_text(name, 10_000)[-LONGEST_NAME:])
    return "?"


def _import_roster(
    invocation: Invocation, data: bytes, label: str, options: Options
) -> ImportedRoster:
    # Reading the file is slow, so it is done before the write lock is taken.
    game, lang = invocation.file.state().game, invocation.settings.lang
    source = open_source(data, game, GAMES.values(), options, lang)
    with invocation.transaction():
        before = invocation.state
        roster, remarks, survey = read_roster(source, field_types.Scope(before, lang), options)
        flags = {"update": options.update, "bestiary": options.bestiary}
        args = {"file": label, "rows": msgspec.json.decode(encode(roster))}
        args |= {flag: True for flag in flags if flags[flag]}
        answer = invocation.apply(Command("import-roster", args))
    notes = [*answer.notes, *(note_view(each, game, invocation.translator) for each in remarks)]
    cards = (row.weapon for row in roster.strikes)
    templates = (row.name for row in roster.characters if options.bestiary)
    entry = _imported(replace(answer, notes=notes), before, invocation.state, cards, templates)
    return ImportedRoster(**asdict(entry), survey=survey)


def _import_bestiary(
    invocation: Invocation, data: bytes, label: str, options: Options
) -> ImportedEntry:
    game = invocation.file.state().game
    contents = read_bestiary(data, game, GAMES)
    contents = select_named(contents, options.only, game) if options.only else contents
    portraits = portraits_for(contents, data)
    with invocation.transaction():
        before = invocation.state
        answer = invocation.apply(import_command(contents, label, update=options.update))
        if answer.entry and not invocation.settings.preview:
            keep_portraits(invocation.file.store, portraits)
    state, (theirs, _) = invocation.state, as_imported(contents, before, update=options.update)
    entry = _imported(answer, before, state, theirs.weapons, theirs.templates)
    fights = [encounter_view(each, state) for each in theirs.encounters.values()]
    return replace(entry, encounters=fights)


def _imported(
    answer: Result, before: State, after: State, cards: Iterable[str], templates: Iterable[str]
) -> ImportedEntry:
    keys = dict.fromkeys(map(fold, cards))
    return ImportedEntry(
        **asdict(replace(answer, verb="import")),
        weapons=[weapon_view(after.weapons[key]) for key in keys],
        weapons_before=[weapon_view(before.weapons[key]) for key in keys if key in before.weapons],
        templates=template_views((after.templates[fold(name)] for name in templates), after),
        encounters=[],
    )
