"""Reading a roster and suggesting options that fix it. Each is tried on the file first."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, islice
from typing import NamedTuple

from msgspec.structs import replace

from shram.core.report import Note, note
from shram.engine.field_types import Repeated, Scope
from shram.exchange.headers import SKIP
from shram.exchange.layout import DetectedTable
from shram.exchange.roster import RosterReader, Source
from shram.exchange.roster_form import CharacterRow, Options, Roster
from shram.exchange.row_parser import ParsedRow, RowParser
from shram.exchange.survey import column_key
from shram.i18n import Translator
from shram.views.imports import Survey

# Each trial reads the whole table again.
_MOST_TRIALS = 4
# Options are suggested only if a message will not truncate them nor a shell alter them.
_TYPABLE = re.compile(r"[^$`\\]{1,240}")


class Reading(NamedTuple):
    roster: Roster[CharacterRow]
    # Warnings about what was skipped or assumed.
    notes: list[Note]
    survey: Survey


@dataclass
class Fix:
    """Import options to suggest, on top of those that the GM gave."""

    # The field to assign to each column key.
    columns: dict[str, str] = field(default_factory=dict)
    update: bool = False
    # The keys of the rows to leave out, and the `--only` values that select the others.
    left_out: list[str] = field(default_factory=list)
    only: list[str] = field(default_factory=list)

    @property
    def column_values(self) -> list[str]:
        return [f"{key}={meaning}" for key, meaning in self.columns.items()]

    def tried_on(self, reader: RosterReader) -> RosterReader:
        given = reader.options
        columns, only = [*given.columns, *self.column_values], self.only or given.only
        options = replace(given, columns=columns, only=only, update=given.update or self.update)
        headings = reader.source.headings.with_columns(columns)
        return RosterReader(reader.source._replace(headings=headings), reader.parser, options)


def read_roster(source: Source, scope: Scope, options: Options) -> Reading:
    reader = RosterReader(source, RowParser(scope), options)
    if not (refusal := reader.refusal):
        return Reading(reader.roster, [*reader.notes(), *_hints(reader)], reader.survey())
    fix = _find_fix(reader, by_columns=True) or _find_fix(reader, by_columns=False) or Fix()
    refusal.details["advice"] = "".join(
        f" {each}" for each in _advice(fix, reader, scope.translator)
    )
    refusal.details["survey"] = reader.survey(fix.column_values, fix.left_out, update=fix.update)
    if fix == Fix(update=True):
        refusal.details["cure"] = {"update": True}
    raise refusal


def _find_fix(first: RosterReader, *, by_columns: bool) -> Fix | None:
    """Search for options that get the file accepted, losing only the rows that they exclude."""
    fix, reader = Fix(), first
    for _ in range(_MOST_TRIALS):
        columns = reader.guesses | (_column_fixes(reader) if by_columns else {})
        wanted = [row for row in reader.parsed_rows if row.taken]
        valid = [row for row in wanted if not row.errors]
        # If a required column is missing, leaving out rows will not help.
        lacks_column = any(not error.column for row in wanted for error in row.errors)
        if columns.items() - fix.columns.items() or (reader.names_taken and not fix.update):
            fix.columns |= columns
            fix.update |= reader.names_taken
        elif 0 < len(valid) < len(wanted) and not lacks_column:
            fix.left_out += [row.key for row in wanted if row.errors]
            fix.only, wanted = _row_ranges(valid), valid
        else:
            return None
        reader = fix.tried_on(first)
        is_too_long = max(len(reader.options.columns), len(fix.only)) > Repeated.MOST
        if is_too_long or (wanted and _places(wanted) != _places(reader.parsed_rows)):
            return None
        if not reader.refusal:
            return fix
    return None


def _places(parsed_rows: list[ParsedRow]) -> set[tuple[str, bool, bool]]:
    """Identify the selected rows and how each was read, so that two trials can be compared."""
    return {
        (n.key, n.table.grid.transposed, n.table.header.is_weapons) for n in parsed_rows if n.taken
    }


def _column_fixes(reader: RosterReader) -> dict[str, str]:
    fixes: dict[tuple[DetectedTable, int], str] = {}
    error_count = Counter[tuple[DetectedTable, int]]()
    for row in (*reader.headers, *(row for row in reader.parsed_rows if row.taken)):
        for column, meaning in {error.fix for error in row.errors if error.fix}:
            place = row.table, column
            fixes[place] = SKIP if fixes.get(place) == SKIP else meaning
            # An error in the header counts as an error in every row.
            error_count[place] += 1 if row.taken else len(reader.parsed_rows)
    return {
        column_key(*place): fixes[place]
        for place in sorted(fixes, key=lambda place: place[1])
        if fixes[place] != SKIP or _can_skip(reader, *place, error_count[place])
    }


def _can_skip(reader: RosterReader, table: DetectedTable, column: int, error_count: int) -> bool:
    """Return whether skipping the column is better than leaving out the rows with errors."""
    header, form = table.header, reader.form
    needed = ("weapon", "mechanism") if header.is_weapons else ("name", *form.required)
    if column in map(header.column_of, needed):
        return False
    parsed_rows = [row for row in reader.parsed_rows if row.taken and row.table is table]
    if column not in header.fields:
        # If only some rows have a cell past the last heading, their cells have shifted.
        return error_count >= len(parsed_rows)
    valid = sum(column in row.cells for row in parsed_rows) - error_count
    if [n for n, name in header.fields.items() if name in form.health_fields] == [column]:
        return valid <= 0
    return valid < 3 or valid <= error_count


def _row_ranges(parsed_rows: list[ParsedRow]) -> list[str]:
    """Compress the rows into ranges for `--only`, such as `#2-5`."""
    runs = []
    for _, group in groupby(
        enumerate(parsed_rows), lambda n: (n[1].table.sheet, n[1].number - n[0])
    ):
        first, *rest = (row for _, row in group)
        runs.append(f"{first.key}-{rest[-1].number}" if rest else first.key)
    return runs


def _advice(fix: Fix, reader: RosterReader, translator: Translator) -> Iterator[str]:
    columns = [
        f"{key}={translator.word('column', meaning)}" for key, meaning in fix.columns.items()
    ]
    options = [
        f'--{translator.word("field", option)} "{value}"'
        for option, values in (("column", columns), ("only", fix.only))
        for value in values
    ]
    options += [f"--{translator.word('field', 'update')}"] if fix.update else []
    if _TYPABLE.fullmatch(typed := " ".join(options)) and '"' not in "".join(columns + fix.only):
        wording = "import.cure"
        if fix.only:
            wording = "import.cure.other-rows" if reader.options.only else "import.cure.rows"
        if reader.first_row_in_doubt:
            yield translator.say("import.cure.first-row")
        yield translator.say(wording, options=typed, count=len(fix.left_out))
    yield from (translator.say(f"note.{n.key}", **n.details) for n in reader.guessed_encoding())


def _hints(reader: RosterReader) -> Iterator[Note]:
    """Suggest `--column` for each unread column that would then be imported without errors."""
    known = {each.key for each in reader.notes()}
    hinted = Fix()
    for table, column, meaning in islice(reader.possible_fields(), _MOST_TRIALS):
        key = column_key(table, column)
        if key in hinted.columns or meaning in hinted.columns.values():
            continue
        trial = Fix({key: meaning}).tried_on(reader)
        is_read = any(each.key == key and each.field == meaning for each in trial.survey().columns)
        new_warnings = {each.key for each in trial.notes() if each.key.startswith("unread")} - known
        # The override may turn a roster into a weapon table, so compare only the rows' keys.
        rows = [{row.key for row in each.parsed_rows if row.taken} for each in (reader, trial)]
        if not trial.refusal and is_read and not new_warnings and rows[0] == rows[1]:
            hinted.columns[key] = meaning
            yield note("unread.nearest", text=table.heading(column), key=key, field=meaning)
