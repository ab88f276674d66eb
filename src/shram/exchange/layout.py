"""Finding the tables on a sheet: where each begins, and which way it runs."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice, pairwise

from shram.engine.field_types import is_spelled
from shram.exchange.cells import is_blank
from shram.exchange.headers import Cells, Header, Headings
from shram.exchange.spreadsheet import MOST_COLUMNS, ROWS_ABOVE, Grid

_NUMERIC = re.compile(r"[+−–-]?[0-9][0-9 .,/%]*")
_NAME_HEADING = re.compile(r"(?:\b|_|nick|sur)names?\b|\b(?:имя|название|кличка|прозвище)\b")


@dataclass(eq=False)
class Table:
    grid: Grid
    header: Header
    # Empty unless the workbook has several.
    sheet: str
    # The numbers of the rows below the header, and of any with numbers above it.
    rows: list[int] = field(default_factory=list)
    above: list[int] = field(default_factory=list)

    def heading(self, column: int) -> str:
        return self.header.headings.get(column, self.grid.label(column))[:80]

    def texts(self, column: int) -> set[str]:
        """The different values in a column."""
        cells = (self.grid.rows[number].get(column, "-") for number in self.rows)
        return {text for text in cells if not is_blank(text)}


def has_numbers(cells: Cells) -> bool:
    return any(map(_NUMERIC.fullmatch, cells.values()))


def is_name_heading(text: str) -> bool:
    return len(text.split()) < 4 and bool(_NAME_HEADING.search(text.casefold()))


def _shows_headings(grid: Grid, number: int) -> bool:
    """Whether a row heads names in so many words, or has a word above a column of numbers."""
    cells, below = grid.rows[number], next((c for n, c in grid.rows.items() if n > number), {})
    words = [n for n, text in cells.items() if text[0].isalpha() and text.upper() != "NA"]
    return any(is_name_heading(cells[n]) or _NUMERIC.fullmatch(below.get(n, "")) for n in words)


def find_tables(
    grid: Grid, sheet: str, headings: Headings, is_data: Callable[[Header, Cells], bool]
) -> Iterator[Table]:
    """With no known header, one table that has no fields."""
    header = _first_header(grid, headings)
    if len(grid.rows) <= MOST_COLUMNS and (not header or header.weight < 2):
        turned = _first_header(other := grid.turned(), headings)
        if (
            turned
            and turned.weight > 1
            and len(other.rows) > 1
            and _starts_a_table(turned, headings)
        ):
            grid, header = other, turned
    header = header or _likely_header(grid, headings)
    table = Table(grid, _explained(header, grid, headings), sheet)
    above = [n for n, cells in grid.rows.items() if n < header.row and has_numbers(cells)]
    # Sideways, the headings may stand between the characters.
    (table.rows if grid.sideways else table.above).extend(above)
    for number, cells in grid.rows.items():
        if number <= table.header.row:
            continue
        is_row = has_numbers(cells) or not headings.knows_any(cells) or is_data(table.header, cells)
        again = None if is_row else _header_at(grid, number, headings)
        if again and _starts_a_table(again, headings):
            yield table
            table = Table(grid, _explained(again, grid, headings), sheet)
        else:
            table.rows.append(number)
    yield table


def _starts_a_table(header: Header, headings: Headings) -> bool:
    if header.crowd:
        return not set(header.fields.values()).isdisjoint(headings.form.vital)
    return len(header.headings) > 1


def _explained(header: Header, grid: Grid, headings: Headings) -> Header:
    told = headings.told_in(header.headings, grid)
    read = headings.read(header.headings, told)
    if not read or (read.crowd and not header.crowd):
        read = Header(header.headings, {}, headings.form.columns, told=told)
    read.row = header.row
    return read


def _first_header(grid: Grid, headings: Headings) -> Header | None:
    """The first row that names two known columns, or else the first that heads a list of names."""
    numbers = list(islice(grid.rows, ROWS_ABOVE))
    found, is_below_headings = [], False
    for number in numbers:
        header, cells = _header_at(grid, number, headings), grid.rows[number]
        # Below a row of headings, `Monster` is somebody's kind.
        is_a_value = header and header.crowd and is_below_headings
        if header and (not is_a_value or _starts_a_table(header, headings)):
            if header.weight > 1:
                return header
            found.append(header)
        is_below_headings |= bool(header and not header.crowd) or (
            len(cells) > 2 and not all(map(headings.may_head_names, cells.values()))
        )
    plain = next((header for header in found if not header.crowd), None)
    return plain or _with_empty_corner(grid, numbers, headings) or _crowd_alone(grid, found)


def _with_empty_corner(grid: Grid, numbers: list[int], headings: Headings) -> Header | None:
    """People leave the cell above the names empty."""
    for number, below in pairwise(numbers):
        cells, corner = grid.rows[number], min(grid.rows[below])
        if corner < min(cells) and any(map(headings.is_vital, cells.values())):
            header = headings.read({corner: headings.translator.word("column", "name"), **cells})
            if header:
                header.row = number
            return header
    return None


def _crowd_alone(grid: Grid, found: list[Header]) -> Header | None:
    """`Players` above wider rows is a title, and among the first rows' cells a value."""
    widest = max(map(len, islice(grid.rows.values(), ROWS_ABOVE)), default=0)
    first = next((n for n, cells in grid.rows.items() if len(cells) >= min(widest, 2)), 0)
    return next((header for header in found if header.row == first), None)


def _likely_header(grid: Grid, headings: Headings) -> Header:
    """The first row that is no title. Unless something marks it as headings, it is data."""
    rows = list(islice(grid.rows.items(), ROWS_ABOVE))
    number, cells = next((row for row in rows if len(row[1]) > 1), rows[0])
    if has_numbers(cells):
        is_header = any(map(is_name_heading, cells.values()))
    else:
        is_known = not all(map(headings.may_head_names, cells.values()))
        is_header = is_known or _shows_headings(grid, number)
    if is_header:
        return Header(cells, {}, {}, row=number)
    return Header({}, {}, {}, row=number - 1)


def _header_at(grid: Grid, number: int, headings: Headings) -> Header | None:
    upper, lower = grid.rows[number], grid.rows.get(number + 1)
    header, last = headings.read(upper), number
    if lower and not has_numbers(lower) and (both := _two_rows(upper, lower, header, headings)):
        header, last = both, number + 1
    if header and header.crowd:
        # Beside numbers `beast` is a value, and over yes and no `NPC` heads no names.
        first = grid.rows.get(last + 1, {}).get(header.column_of("name") or 0, "")
        is_value = has_numbers(upper) and not _shows_headings(grid, number)
        if is_value or is_spelled(first, "answer", ("yes", "no"), headings.translator):
            return None
    if header:
        header.row = last
    return header


def _two_rows(
    upper: Cells, lower: Cells, alone: Header | None, headings: Headings
) -> Header | None:
    """Their header, if it says more than either does."""
    if has_numbers(upper) or not (both := headings.read(_joined(upper, lower, headings))):
        return None
    names = both.column_of(both.name_field) or 0
    if names in lower and not headings.meaning(lower[names]):
        return None
    # `beast` below `Type` is the first row's value.
    if both.crowd and names in upper and both.headings[names] == lower.get(names) != upper[names]:
        return None
    below = headings.read(lower)
    if below and both.weight <= below.weight:
        return None
    is_more = not alone or (both.weight >= alone.weight and both.fields != alone.fields)
    return both if is_more or (alone and both.weight > alone.weight) else None


def _joined(upper: Cells, lower: Cells, headings: Headings) -> Cells:
    """`HP` over `now` and `max` gives `HP now` and `HP max`."""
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
