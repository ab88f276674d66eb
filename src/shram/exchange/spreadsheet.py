"""The grid of text that every spreadsheet format is read into, and the limits on its size."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from shram.core.errors import Refusal

MOST_BYTES = 10 * 2**20
MOST_ROWS = 20_000
MOST_COLUMNS = 200
# This many rows of titles and headings are allowed in addition to MOST_ROWS.
HEADER_ROWS = 50
# The grid holds these placeholders for a date and for a formula with no saved result.
DATE = "#DATE!"
UNCALCULATED = "#FORMULA!"

# This matches text that a spreadsheet would take for a formula, a number or a date.
_NEEDS_ESCAPE = re.compile(r"'*(?:[=+\-@].*|[0-9][0-9 .,:/%eE+-]*)")
# This matches a spreadsheet's error value. A leading apostrophe marks it as ordinary text, and is
# kept in the grid so that the two can be told apart.
ERROR = re.compile(r"'*(?:#(?:N/A|Н/Д|[A-ZА-Я/0]+[!?]|#{2,})|Err:[0-9]+)")

# The value of a cell in an exported roster.
Value = str | int | None
# The rows of any table to be written, headings first.
Rows = Sequence[Sequence[str | float | None]]


@dataclass(eq=False)
class CellGrid:
    """A sheet's non-empty cells by row and column, numbered from 1 as in a spreadsheet."""

    rows: dict[int, dict[int, str]] = field(default_factory=dict)
    # The sheet's title, if it comes from a workbook.
    title: str = ""
    # The number of cells in each CSV row. A stray separator shows up as a row that is too wide.
    widths: dict[int, int] = field(default_factory=dict)
    # The numbers of the rows in which a cell is merged across columns.
    merged: set[int] = field(default_factory=set)
    # True if the rows of this grid are the columns of the file.
    transposed: bool = False

    @cached_property
    def columns(self) -> set[int]:
        """Return the columns in use. The result is cached, so fill the grid first."""
        return set().union(*self.rows.values())

    def transpose(self) -> "CellGrid":
        rows: dict[int, dict[int, str]] = {}
        for number, cells in self.rows.items():
            for column, text in cells.items():
                rows.setdefault(column, {})[number] = text
        return CellGrid(dict(sorted(rows.items())), self.title, transposed=True)

    def label(self, column: int) -> str:
        """Return the column's label in the file: its letter, or a row number if transposed."""
        return str(column) if self.transposed else column_letters(column)

    def add(self, number: int, cells: dict[int, str]) -> None:
        if not cells:
            return
        self.rows[number] = cells
        if len(self.rows) > MOST_ROWS + HEADER_ROWS or len(cells) > MOST_COLUMNS:
            raise too_large()


def too_large() -> Refusal:
    return Refusal("too-large.table", rows=MOST_ROWS, columns=MOST_COLUMNS)


def normalize_spaces(text: str) -> str:
    """Collapse runs of whitespace, and remove zero-width spaces."""
    return " ".join(text.replace("\u200b", "").replace("\ufeff", "").split())


def unescape_cell(text: str) -> str:
    return text[1:] if text.startswith("'") and _NEEDS_ESCAPE.fullmatch(text) else text


def escape_cell(text: str) -> str:
    """Prefix an apostrophe to text that a spreadsheet would otherwise not keep as text."""
    return f"'{text}" if _NEEDS_ESCAPE.fullmatch(text) or ERROR.fullmatch(text) else text


def column_letters(number: int) -> str:
    letters = ""
    while number:
        number, place = divmod(number - 1, 26)
        letters = chr(ord("A") + place) + letters
    return letters
