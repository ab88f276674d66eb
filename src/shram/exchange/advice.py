"""Reading a roster with cures and hints, each of which is first tried on the file."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby, islice
from typing import NamedTuple

from shram.core.report import Note, note
from shram.engine.field_types import Repeated, Scope
from shram.exchange.headers import SKIP
from shram.exchange.layout import Table
from shram.exchange.roster import Options, Reader, Source
from shram.exchange.roster_form import Roster, Row
from shram.exchange.row_parser import Line, LineReader
from shram.exchange.survey import column_key
from shram.i18n import Translator
from shram.views.imports import Survey

# Each trial reads the whole table again.
_MOST_TRIALS = 4
# A message would cut longer options short, and a shell would alter these signs.
_TYPABLE = re.compile(r"[^$`\\]{1,240}")


class Reading(NamedTuple):
    # One that the state will take.
    roster: Roster[Row]
    # On what was passed over or assumed.
    notes: list[Note]
    survey: Survey


@dataclass
class Cure:
    # What each column holds, by its key.
    columns: dict[str, str] = field(default_factory=dict)
    update: bool = False
    # The keys of the rows to leave out, and the values of `--only` that take the rest.
    left_out: list[str] = field(default_factory=list)
    only: list[str] = field(default_factory=list)

    @property
    def column_values(self) -> list[str]:
        return [f"{key}={meant}" for key, meant in self.columns.items()]

    def tried_on(self, reader: Reader) -> Reader:
        given = reader.options
        columns, only = [*given.columns, *self.column_values], self.only or given.only
        options = replace(given, columns=columns, only=only, update=given.update or self.update)
        headings = reader.source.headings.with_columns(columns)
        return Reader(reader.source._replace(headings=headings), reader.cells, options)


def read_roster(source: Source, scope: Scope, options: Options) -> Reading:
    reader = Reader(source, LineReader(scope), options)
    if not (refusal := reader.refusal):
        return Reading(reader.roster, [*reader.notes(), *_hints(reader)], reader.survey())
    cure = _find_cure(reader, by_columns=True) or _find_cure(reader, by_columns=False) or Cure()
    refusal.details["advice"] = "".join(
        f" {each}" for each in _advice(cure, reader, scope.translator)
    )
    refusal.details["survey"] = reader.survey(cure.column_values, cure.left_out, update=cure.update)
    if cure == Cure(update=True):
        refusal.details["cure"] = {"update": True}
    raise refusal


def _find_cure(first: Reader, *, by_columns: bool) -> Cure | None:
    """Options with which the file is accepted, and gives every row that they do not leave out."""
    cure, reader = Cure(), first
    for _ in range(_MOST_TRIALS):
        columns = reader.guesses | (_column_cures(reader) if by_columns else {})
        wanted = [line for line in reader.lines if line.taken]
        sound = [line for line in wanted if not line.faults]
        # Rows are not to blame for a column that the table lacks.
        lacks_column = any(not fault.column for line in wanted for fault in line.faults)
        if columns.items() - cure.columns.items() or (reader.names_taken and not cure.update):
            cure.columns |= columns
            cure.update |= reader.names_taken
        elif 0 < len(sound) < len(wanted) and not lacks_column:
            cure.left_out += [line.key for line in wanted if line.faults]
            cure.only, wanted = _runs(sound), sound
        else:
            return None
        reader = cure.tried_on(first)
        is_too_long = max(len(reader.options.columns), len(cure.only)) > Repeated.MOST
        if is_too_long or (wanted and _places(wanted) != _places(reader.lines)):
            return None
        if not reader.refusal:
            return cure
    return None


def _places(lines: list[Line]) -> set[tuple[str, bool, bool]]:
    """Which rows are taken, and as what."""
    return {(n.key, n.table.grid.sideways, n.table.header.is_weapons) for n in lines if n.taken}


def _column_cures(reader: Reader) -> dict[str, str]:
    cures: dict[tuple[Table, int], str] = {}
    faulty = Counter[tuple[Table, int]]()
    for line in (*reader.headers, *(line for line in reader.lines if line.taken)):
        for column, meant in {fault.cure for fault in line.faults if fault.cure}:
            place = line.table, column
            cures[place] = SKIP if cures.get(place) == SKIP else meant
            # A heading's own fault is one of every row.
            faulty[place] += 1 if line.taken else len(reader.lines)
    return {
        column_key(*place): cures[place]
        for place in sorted(cures, key=lambda place: place[1])
        if cures[place] != SKIP or _can_skip(reader, *place, faulty[place])
    }


def _can_skip(reader: Reader, table: Table, column: int, faulty: int) -> bool:
    """Otherwise it is the rows at fault that are left out, and the others keep their values."""
    header, form = table.header, reader.form
    needed = ("weapon", "mechanism") if header.is_weapons else ("name", *form.required)
    if column in map(header.column_of, needed):
        return False
    lines = [line for line in reader.lines if line.taken and line.table is table]
    if column not in header.fields:
        # A cell past the last heading, in some rows only, means that their cells have shifted.
        return faulty >= len(lines)
    sound = sum(column in line.cells for line in lines) - faulty
    if [n for n, name in header.fields.items() if name in form.vital] == [column]:
        return sound <= 0
    return sound < 3 or sound <= faulty


def _runs(lines: list[Line]) -> list[str]:
    """The rows as `--only` takes them: `#2-5`."""
    runs = []
    for _, group in groupby(enumerate(lines), lambda n: (n[1].table.sheet, n[1].number - n[0])):
        first, *rest = (line for _, line in group)
        runs.append(f"{first.key}-{rest[-1].number}" if rest else first.key)
    return runs


def _advice(cure: Cure, reader: Reader, translator: Translator) -> Iterator[str]:
    columns = [f"{key}={translator.word('column', meant)}" for key, meant in cure.columns.items()]
    options = [
        f'--{translator.word("field", option)} "{value}"'
        for option, values in (("column", columns), ("only", cure.only))
        for value in values
    ]
    options += [f"--{translator.word('field', 'update')}"] if cure.update else []
    if _TYPABLE.fullmatch(typed := " ".join(options)) and '"' not in "".join(columns + cure.only):
        wording = "import.cure"
        if cure.only:
            wording = "import.cure.other-rows" if reader.options.only else "import.cure.rows"
        if reader.first_row_in_doubt:
            yield translator.say("import.cure.first-row")
        yield translator.say(wording, options=typed, count=len(cure.left_out))
    yield from (translator.say(f"note.{n.key}", **n.details) for n in reader.guessed_encoding())


def _hints(reader: Reader) -> Iterator[Note]:
    """For columns that were passed over, and would be read whole if the GM named their field."""
    known = {each.key for each in reader.notes()}
    hinted = Cure()
    for table, column, meant in islice(reader.possible_fields(), _MOST_TRIALS):
        key = column_key(table, column)
        if key in hinted.columns or meant in hinted.columns.values():
            continue
        trial = Cure({key: meant}).tried_on(reader)
        is_read = any(each.key == key and each.field == meant for each in trial.survey().columns)
        doubts = {each.key for each in trial.notes() if each.key.startswith("unread")} - known
        # A list of weapons may have been taken for characters, so only the rows must be the same.
        rows = [{line.key for line in each.lines if line.taken} for each in (reader, trial)]
        if not trial.refusal and is_read and not doubts and rows[0] == rows[1]:
            hinted.columns[key] = meant
            yield note("unread.nearest", text=table.heading(column), key=key, field=meant)
