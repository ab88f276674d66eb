"""CSV, TSV and pasted cells."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence

from shram.core.errors import Refusal
from shram.exchange.spreadsheet import (
    MOST_COLUMNS,
    ROWS_ABOVE,
    Grid,
    Value,
    guard,
    tidy,
    too_large,
    unguard,
)

_SEPARATORS = "\t;,|"
# By a file's extension. Russian Excel splits on semicolons.
WRITTEN_WITH = {".csv": ";", ".tsv": "\t"}
_MOST_LINES = 2**20
# The fence and the rule that come along with a table copied from a chat.
_DECORATION = re.compile(r"```\w*|:?-{3,}:?")


def read_delimited(text: str, headings_in: Callable[[Iterable[str]], int]) -> Grid:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > _MOST_LINES:
        raise too_large()
    separator = _separator(text, headings_in)
    lines = io.StringIO(_quote_literals(text + "\n", separator))
    grid, number = Grid(), 0
    try:
        rows = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
        for number, row in enumerate(rows, 1):
            cells = {n: unguard(kept) for n, cell in enumerate(row, 1) if (kept := tidy(cell))}
            if not all(map(_DECORATION.fullmatch, cells.values())):
                grid.add(number, cells)
                if separator != "\t":
                    grid.widths[number] = len(row)
    except csv.Error:
        raise Refusal("bad-table.quote", row=number + 1) from None
    return grid


def _separator(text: str, headings_in: Callable[[Iterable[str]], int]) -> str:
    """The one that parts the most known headings in a line, and then the most lines."""
    lines = [line for line in text[: 2**17].split("\n") if line.strip(_SEPARATORS + ' "')]

    def fit(separator: str) -> tuple[int, int]:
        rows = [line.split(separator)[:MOST_COLUMNS] for line in lines[:ROWS_ABOVE]]
        return max(map(headings_in, rows), default=0), sum(len(row) > 1 for row in rows)

    return max(_SEPARATORS, key=fit)


def _quote_literals(text: str, separator: str) -> str:
    """A spreadsheet copies `"Старый" орк` to the clipboard as it stands, which CSV forbids."""
    end = re.escape(separator) + r"\n"
    literal = rf'(?<![^{end}]) *+("[^"{end}]++" *+[^"{end}][^{end}]*+)'

    def quoted(cell: re.Match[str]) -> str:
        return '"' + cell[1].replace('"', '""') + '"'

    text = re.sub(rf'"[ \u00a0]++(?=[{end}])', '"', text)
    return re.sub(literal, quoted, text)


def write_delimited(
    rows: Iterable[Sequence[str | float | None]], suffix: str, number: Callable[[float], str] = str
) -> bytes:
    """With the mark by which Excel knows UTF-8. No text is taken for a formula."""

    def written(cell: str | float | None) -> Value:
        return guard(cell) if cell is None or isinstance(cell, str) else number(cell)

    text = io.StringIO()
    csv.writer(text, delimiter=WRITTEN_WITH[suffix]).writerows(map(written, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")
