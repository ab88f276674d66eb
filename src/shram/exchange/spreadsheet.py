"""Rows of text cells, whichever program saved them."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from shram.core.errors import Refusal

MOST_BYTES = 10 * 2**20
MOST_ROWS = 20_000
MOST_COLUMNS = 200
# Titles and headers come on top of the rows that a user would count.
ROWS_ABOVE = 50
# These stand in the text of a cell that holds no usable value.
DATE = "#DATE!"
UNCALCULATED = "#FORMULA!"

# A spreadsheet would take it for a formula, a number or a date.
_NOT_PLAIN = re.compile(r"'*(?:[=+\-@].*|[0-9][0-9 .,:/%eE+-]*)")
# A spreadsheet's error. With an apostrophe in front it is somebody's text, and the apostrophe
# stays in the grid to say so.
ERROR = re.compile(r"'*(?:#(?:N/A|Н/Д|[A-ZА-Я/0]+[!?]|#{2,})|Err:[0-9]+)")

# What a cell to be written holds.
Value = str | int | None


@dataclass(eq=False)
class Grid:
    """Only the rows and cells that hold something, numbered from 1 as a spreadsheet shows them."""

    rows: dict[int, dict[int, str]] = field(default_factory=dict)
    # Of a workbook's sheet.
    title: str = ""
    # For typed text, in which a stray separator shifts the cells: how many each row has.
    widths: dict[int, int] = field(default_factory=dict)
    # The rows with a cell that is merged across.
    merged: set[int] = field(default_factory=set)
    # Its rows are the columns of the file.
    sideways: bool = False

    @cached_property
    def columns(self) -> set[int]:
        """Ask it only once the grid is filled."""
        return set().union(*self.rows.values())

    def turned(self) -> "Grid":
        rows: dict[int, dict[int, str]] = {}
        for number, cells in self.rows.items():
            for column, text in cells.items():
                rows.setdefault(column, {})[number] = text
        return Grid(dict(sorted(rows.items())), self.title, sideways=True)

    def label(self, column: int) -> str:
        """What a spreadsheet writes at its edge."""
        return str(column) if self.sideways else column_letters(column)

    def add(self, number: int, cells: dict[int, str]) -> None:
        if not cells:
            return
        self.rows[number] = cells
        if len(self.rows) > MOST_ROWS + ROWS_ABOVE or len(cells) > MOST_COLUMNS:
            raise too_large()


def too_large() -> Refusal:
    return Refusal("too-large.table", rows=MOST_ROWS, columns=MOST_COLUMNS)


def tidy(text: str) -> str:
    """Without stray, non-breaking and invisible spaces."""
    return " ".join(text.replace("\u200b", "").replace("\ufeff", "").split())


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and _NOT_PLAIN.fullmatch(text) else text


def guard(value: Value) -> Value:
    is_odd = isinstance(value, str) and (_NOT_PLAIN.fullmatch(value) or ERROR.fullmatch(value))
    return f"'{value}" if is_odd else value


def column_letters(number: int) -> str:
    letters = ""
    while number:
        number, place = divmod(number - 1, 26)
        letters = chr(ord("A") + place) + letters
    return letters
