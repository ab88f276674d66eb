"""Finding the tables on a sheet: their header rows, and whether they are transposed."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice, pairwise

from shram.engine.field_types import is_spelled
from shram.exchange.cells import is_blank
from shram.exchange.headers import Cells, Header, HeadingMatcher
from shram.exchange.spreadsheet import HEADER_ROWS, MOST_COLUMNS, CellGrid

_NUMERIC = re.compile(r"[+−–-]?[0-9][0-9 .,/%]*")
_NAME_HEADING = re.compile(r"(?:\b|_|nick|sur)names?\b|\b(?:имя|название|кличка|прозвище)\b")


@dataclass(eq=False)
class DetectedTable:
    grid: CellGrid
    header: Header
    # The sheet's title, or an empty string if the file has only one sheet.
    sheet: str
    # The numbers of the data rows, and of any rows above the header that contain numbers.
    rows: list[int] = field(default_factory=list)
    above: list[int] = field(default_factory=list)

    def heading(self, column: int) -> str:
        return self.header.headings.get(column, self.grid.label(column))[:80]

    def texts(self, column: int) -> set[str]:
        """Return the distinct non-blank values in a column."""
        cells = (self.grid.rows[number].get(column, "-") for number in self.rows)
        return {text for text in cells if not is_blank(text)}


def has_numbers(cells: Cells) -> bool:
    return any(map(_NUMERIC.fullmatch, cells.values()))


def is_name_heading(text: str) -> bool:
    return len(text.split()) < 4 and bool(_NAME_HEADING.search(text.casefold()))


def _shows_headings(grid: CellGrid, number: int) -> bool:
    """Return whether a row has a heading like `Name`, or a word with a number below it."""
    cells, below = grid.rows[number], next((c for n, c in grid.rows.items() if n > number), {})
    words = [n for n, text in cells.items() if text[0].isalpha() and text.upper() != "NA"]
    return any(is_name_heading(cells[n]) or _NUMERIC.fullmatch(below.get(n, "")) for n in words)


def find_tables(
    grid: CellGrid, sheet: str, headings: HeadingMatcher, is_data: Callable[[Header, Cells], bool]
) -> Iterator[DetectedTable]:
    """Yield the grid's tables. If no header is recognised, yield one table with no fields."""
    header = _first_header(grid, headings)
    if len(grid.rows) <= MOST_COLUMNS and (not header or header.score < 2):
        flipped = grid.transpose()
        found = _first_header(flipped, headings)
        if found and found.score > 1 and len(flipped.rows) > 1 and _starts_a_table(found, headings):
            grid, header = flipped, found
    header = header or _likely_header(grid, headings)
    table = DetectedTable(grid, _with_overrides(header, grid, headings), sheet)
    above = [n for n, cells in grid.rows.items() if n < header.row and has_numbers(cells)]
    # In a transposed table, characters may come before the headings as well as after them.
    (table.rows if grid.transposed else table.above).extend(above)
    for number, cells in grid.rows.items():
        if number <= table.header.row:
            continue
        is_row = has_numbers(cells) or not headings.knows_any(cells) or is_data(table.header, cells)
        again = None if is_row else _header_at(grid, number, headings)
        if again and _starts_a_table(again, headings):
            yield table
            table = DetectedTable(grid, _with_overrides(again, grid, headings), sheet)
        else:
            table.rows.append(number)
    yield table


def _starts_a_table(header: Header, headings: HeadingMatcher) -> bool:
    if header.group_heading:
        return not set(header.fields.values()).isdisjoint(headings.form.health_fields)
    return len(header.headings) > 1


def _with_overrides(header: Header, grid: CellGrid, headings: HeadingMatcher) -> Header:
    overrides = headings.overrides_in(header.headings, grid)
    read = headings.read(header.headings, overrides)
    if not read or (read.group_heading and not header.group_heading):
        read = Header(header.headings, {}, headings.form.columns, overrides=overrides)
    read.row = header.row
    return read


def _first_header(grid: CellGrid, headings: HeadingMatcher) -> Header | None:
    """Find the first row with two known headings, or else the first above a list of names."""
    numbers = list(islice(grid.rows, HEADER_ROWS))
    found, is_below_headings = [], False
    for number in numbers:
        header, cells = _header_at(grid, number, headings), grid.rows[number]
        # Below a row of headings, `Monster` is a character's type and not a heading.
        is_a_value = header and header.group_heading and is_below_headings
        if header and (not is_a_value or _starts_a_table(header, headings)):
            if header.score > 1:
                return header
            found.append(header)
        is_below_headings |= bool(header and not header.group_heading) or (
            len(cells) > 2 and not all(map(headings.may_head_names, cells.values()))
        )
    plain = next((header for header in found if not header.group_heading), None)
    return plain or _with_empty_corner(grid, numbers, headings) or _lone_group_heading(grid, found)


def _with_empty_corner(
    grid: CellGrid, numbers: list[int], headings: HeadingMatcher
) -> Header | None:
    """Find a header whose first cell, the one above the names, was left empty."""
    for number, below in pairwise(numbers):
        cells, corner = grid.rows[number], min(grid.rows[below])
        if corner < min(cells) and any(map(headings.means_health, cells.values())):
            header = headings.read({corner: headings.translator.word("column", "name"), **cells})
            if header:
                header.row = number
            return header
    return None


def _lone_group_heading(grid: CellGrid, found: list[Header]) -> Header | None:
    """Accept a lone heading such as `Players` only in the first row that is not a title."""
    widest = max(map(len, islice(grid.rows.values(), HEADER_ROWS)), default=0)
    first = next((n for n, cells in grid.rows.items() if len(cells) >= min(widest, 2)), 0)
    return next((header for header in found if header.row == first), None)


def _likely_header(grid: CellGrid, headings: HeadingMatcher) -> Header:
    """Guess the header: it is the first row after any titles, unless that looks like data."""
    rows = list(islice(grid.rows.items(), HEADER_ROWS))
    number, cells = next((row for row in rows if len(row[1]) > 1), rows[0])
    if has_numbers(cells):
        is_header = any(map(is_name_heading, cells.values()))
    else:
        is_known = not all(map(headings.may_head_names, cells.values()))
        is_header = is_known or _shows_headings(grid, number)
    if is_header:
        return Header(cells, {}, {}, row=number)
    return Header({}, {}, {}, row=number - 1)


def _header_at(grid: CellGrid, number: int, headings: HeadingMatcher) -> Header | None:
    upper, lower = grid.rows[number], grid.rows.get(number + 1)
    header, last = headings.read(upper), number
    if lower and not has_numbers(lower) and (both := _two_rows(upper, lower, header, headings)):
        header, last = both, number + 1
    if header and header.group_heading:
        # `Beast` beside numbers is a value, and `NPC` above yes or no is a flag, not a name column.
        first = grid.rows.get(last + 1, {}).get(header.column_of("name") or 0, "")
        is_value = has_numbers(upper) and not _shows_headings(grid, number)
        if is_value or is_spelled(first, "answer", ("yes", "no"), headings.translator):
            return None
    if header:
        header.row = last
    return header


def _two_rows(
    upper: Cells, lower: Cells, alone: Header | None, headings: HeadingMatcher
) -> Header | None:
    """Read two rows as one header, if together they match more fields than either alone."""
    if has_numbers(upper) or not (both := headings.read(_joined(upper, lower, headings))):
        return None
    names = both.column_of(both.name_field) or 0
    if names in lower and not headings.meaning(lower[names]):
        return None
    # `beast` below `Type` is the first row's value.
    if (
        both.group_heading
        and names in upper
        and both.headings[names] == lower.get(names) != upper[names]
    ):
        return None
    below = headings.read(lower)
    if below and both.score <= below.score:
        return None
    is_more = not alone or (both.score >= alone.score and both.fields != alone.fields)
    return both if is_more or (alone and both.score > alone.score) else None


def _joined(upper: Cells, lower: Cells, headings: HeadingMatcher) -> Cells:
    """Join a two-row header: `HP` above `now` and `max` gives `HP now` and `HP max`."""
    joined, halves, top = {}, {}, ""
    for column in sorted({*upper, *lower}):
        top = upper.get(column) or (top if column - 1 in lower else "")
        below = lower.get(column, "")
        forms = [top] if top == below else [f"{top} {below}".strip(), f"{below} {top}".strip()]
        joined[column] = next(filter(headings.meaning, forms), forms[0])
        if not headings.meaning(joined[column]):
            halves[column] = (below, upper.get(column, ""))
    for column, texts in halves.items():
        taken = {None, *map(headings.meaning, joined.values())}
        fitting = (text for text in texts if headings.meaning(text) not in taken)
        joined[column] = next(fitting, joined[column])
    return joined
