"""Reading and writing CSV, TSV and cells pasted from the clipboard."""

import csv
import io
import re
from collections.abc import Callable, Iterable

from shram.core.errors import Refusal
from shram.exchange.spreadsheet import (
    HEADER_ROWS,
    MOST_COLUMNS,
    CellGrid,
    Rows,
    escape_cell,
    normalize_spaces,
    too_large,
    unescape_cell,
)

_SEPARATORS = "\t;,|"
# The separator to write for each extension. Russian Excel expects semicolons in CSV.
SEPARATOR_BY_SUFFIX = {".csv": ";", ".tsv": "\t"}
_MOST_LINES = 2**20
# A table copied from a chat comes with a Markdown code fence and a line of dashes.
_DECORATION = re.compile(r"```\w*|:?-{3,}:?")


def read_delimited(text: str, headings_in: Callable[[Iterable[str]], int]) -> CellGrid:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > _MOST_LINES:
        raise too_large()
    separator = _separator(text, headings_in)
    lines = io.StringIO(_quote_literals(text + "\n", separator))
    grid, number = CellGrid(), 0
    try:
        rows = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
        for number, row in enumerate(rows, 1):
            cells = {
                n: unescape_cell(kept)
                for n, cell in enumerate(row, 1)
                if (kept := normalize_spaces(cell))
            }
            if not all(map(_DECORATION.fullmatch, cells.values())):
                grid.add(number, cells)
                if separator != "\t":
                    grid.widths[number] = len(row)
    except csv.Error:
        raise Refusal("bad-table.quote", row=number + 1) from None
    return grid


def _separator(text: str, headings_in: Callable[[Iterable[str]], int]) -> str:
    """Pick the separator that yields the most known headings, or else splits the most lines."""
    lines = [line for line in text[: 2**17].split("\n") if line.strip(_SEPARATORS + ' "')]

    def fit(separator: str) -> tuple[int, int]:
        rows = [line.split(separator)[:MOST_COLUMNS] for line in lines[:HEADER_ROWS]]
        return max(map(headings_in, rows), default=0), sum(len(row) > 1 for row in rows)

    return max(_SEPARATORS, key=fit)


def _quote_literals(text: str, separator: str) -> str:
    """Quote cells such as `"Старый" орк`, which spreadsheets copy unescaped, breaking CSV."""
    end = re.escape(separator) + r"\n"
    literal = rf'(?<![^{end}]) *+("[^"{end}]++" *+[^"{end}][^{end}]*+)'

    def quoted(cell: re.Match[str]) -> str:
        return '"' + cell[1].replace('"', '""') + '"'

    text = re.sub(rf'"[ \u00a0]++(?=[{end}])', '"', text)
    return re.sub(literal, quoted, text)


def write_delimited(rows: Rows, suffix: str, number: Callable[[float], str] = str) -> bytes:
    """Write UTF-8 with the BOM that Excel needs, escaping text that looks like a formula."""

    def written(cell: str | float | None) -> str | None:
        if cell is None:
            return None
        return escape_cell(cell) if isinstance(cell, str) else number(cell)

    text = io.StringIO()
    csv.writer(text, delimiter=SEPARATOR_BY_SUFFIX[suffix]).writerows(
        map(written, row) for row in rows
    )
    return text.getvalue().encode("utf-8-sig")
