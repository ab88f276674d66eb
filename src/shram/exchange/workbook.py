"""Excel workbooks."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, time, timedelta
from decimal import Decimal
from functools import cache
from typing import Any

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles import Font
from openpyxl.utils import range_boundaries
from openpyxl.utils.escape import unescape

from shram.core.errors import Refusal
from shram.exchange.spreadsheet import (
    DATE,
    ERROR,
    MOST_ROWS,
    ROWS_ABOVE,
    UNCALCULATED,
    Grid,
    Value,
    column_letters,
    tidy,
    too_large,
    unguard,
)

MOST_UNPACKED = 32 * 2**20
MOST_SHEETS = 50
# Styles and the like are read whole, and slowly.
_LARGEST_OTHER_PART = 4 * 2**20
_MOST_PARTS = 2000
_MOST_TAGS = 2_500_000
# The reader gives the empty cells before a filled one too.
_MOST_CELLS = 12_000_000
_NOT_XML = re.compile("[\ufffe\uffff]")
_LIKE_AN_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >]")
# The streaming reader hides these, and the other makes an object of every cell that they cover.
_MERGED = re.compile(rb"""[<:]mergeCell\s+ref=["']([A-Z]{1,3}[0-9]{1,7}:[A-Z]{1,3}[0-9]{1,7})""")
# Strict Open XML is the same format under other namespaces.
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")


class _Budget:
    def __init__(self) -> None:
        self.left = _MOST_CELLS

    def spend(self, cells: int) -> None:
        self.left -= cells
        if self.left < 0:
            raise too_large()


def read_workbook(data: bytes) -> list[Grid]:
    """The sheets that are not hidden."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return list(_grids(_unpack(data)))
    except Refusal:
        raise
    except Exception:
        # A broken workbook can fail in the zip, the XML or any of openpyxl's own checks.
        raise Refusal("bad-table.workbook") from None


def _grids(file: io.BytesIO) -> Iterator[Grid]:
    reader = ExcelReader(file, read_only=True, data_only=True, keep_links=False)
    reader.read()
    parts = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
    as_typed = cache(lambda: openpyxl.load_workbook(file, read_only=True, keep_links=False))
    rows, budget = 0, _Budget()
    for sheet in reader.wb.worksheets:
        if sheet.sheet_state != "visible":
            continue
        xml, grid = reader.archive.read(parts[sheet.title]), Grid(title=tidy(sheet.title))
        # A formula whose result is empty text is saved as `str`.
        unsaved = set()
        for number, cells in _rows(sheet, budget):
            texts = ((cell.column, _text(cell)) for cell in cells if cell.value is not None)
            grid.add(number, {column: text for column, text in texts if text})
            unsaved |= {
                (number, c.column) for c in cells if c.value is None and c.data_type != "str"
            }
        if unsaved and _FORMULA.search(xml):
            _mark_formulas(grid, unsaved, _rows(as_typed()[sheet.title], _Budget()))
        _spread(grid, (range_boundaries(area.decode()) for area in _MERGED.findall(xml)))
        if (rows := rows + max(0, len(grid.rows) - ROWS_ABOVE)) > MOST_ROWS:
            raise too_large()
        yield grid


def _unpack(data: bytes) -> io.BytesIO:
    """The same archive uncompressed, so that no part can be larger than it claims to be."""
    unpacked, tags = io.BytesIO(), 0
    refusal = Refusal("too-large.workbook", megabytes=MOST_UNPACKED // 2**20, sheets=MOST_SHEETS)
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(unpacked, "w") as plain:
        parts = packed.infolist()
        if "[Content_Types].xml" not in packed.namelist():
            raise Refusal("bad-table.format")
        if len(parts) > _MOST_PARTS or sum(part.file_size for part in parts) > MOST_UNPACKED:
            raise refusal
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise Refusal("bad-table.workbook")
            with packed.open(part) as file:
                body = file.read(part.file_size)
            if (tags := tags + body.count(b"<")) > _MOST_TAGS:
                raise refusal
            name = part.filename.lower()
            if name.endswith(("styles.xml", "workbook.xml", ".rels", "types].xml")) and (
                len(body) > _LARGEST_OTHER_PART
                or len(re.findall(rb"[<:]sheet ", body)) > MOST_SHEETS
            ):
                raise refusal
            if len(re.findall(rb"</(?:v|is)></c>(?:<c [^<>]*/>)*+</row>", body)) > (
                MOST_ROWS + ROWS_ABOVE
            ):
                raise too_large()
            plain.writestr(
                part.filename, _STRICT.sub(rb"http://schemas.openxmlformats.org/\1/2006/", body)
            )
    return unpacked


def _rows(sheet: Any, budget: _Budget) -> Iterator[tuple[int, list[Any]]]:
    """The cells that the file has, whatever size it claims for the sheet."""
    sheet.reset_dimensions()
    for number, row in enumerate(sheet.iter_rows(), 1):
        budget.spend(len(row) + 3)
        if row:
            yield number, [cell for cell in row if cell is not EMPTY_CELL]


def _mark_formulas(
    grid: Grid, unsaved: set[tuple[int, int]], rows: Iterable[tuple[int, list[Any]]]
) -> None:
    for number, cells in rows:
        for cell in cells:
            if cell.data_type == "f" and (number, cell.column) in unsaved:
                marked = grid.rows.get(number, {}) | {cell.column: UNCALCULATED}
                grid.add(number, dict(sorted(marked.items())))
    grid.rows = dict(sorted(grid.rows.items()))


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, date | time | timedelta):
        return DATE
    if isinstance(value, bool) or not isinstance(value, int | float):
        # A CSV export that was saved again as a workbook still has its apostrophes.
        text = tidy(unescape(str(value)))
        if cell.number_format == "@" and cell.data_type != "e" and ERROR.fullmatch(text):
            return f"'{text}"
        return text if text[:1] != "'" or cell.number_format == "@" else unguard(text)
    # A spreadsheet shows 15 digits; those after them are the noise of its arithmetic.
    number = Decimal(f"{value:.15g}")
    if "%" in re.sub(r'"[^"]*"|\\.', "", cell.number_format or ""):
        return f"{(number * 100).normalize():f}%"
    return f"{number:f}"


def _spread(grid: Grid, merged: Iterable[tuple[Any, ...]]) -> None:
    """A cell merged downwards speaks for each row that it covers."""
    budget = 10 * MOST_ROWS
    last = max(grid.rows, default=0)
    for left, top, right, bottom in merged:
        if not (text := grid.rows.get(top, {}).get(left)):
            continue
        if right > left:
            grid.merged.add(top)
        below = range(top + 1, min(bottom, last) + 1)
        if (budget := budget - len(below)) < 0:
            raise too_large()
        for number in below:
            if number in grid.rows:
                grid.rows[number] = dict(sorted((grid.rows[number] | {left: text}).items()))


def write_workbook(sheets: Mapping[str, Sequence[Sequence[Value]]]) -> bytes:
    book = openpyxl.Workbook(write_only=True)
    for title, (header, *rows) in sheets.items():
        sheet = book.create_sheet(title)
        sheet.freeze_panes = "A2"
        for number, column in enumerate(zip(header, *rows, strict=True), 1):
            longest = max(len(str(value or "")) for value in column)
            sheet.column_dimensions[column_letters(number)].width = min(longest + 3, 40)
        sheet.append(list(_cells(sheet, header, Font(bold=True))))
        for row in rows:
            sheet.append(list(_cells(sheet, row, None)))
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def _cells(sheet: Any, row: Sequence[Value], font: Font | None) -> Iterator[Any]:
    for value in row:
        if not isinstance(value, str):
            yield value
            continue
        cell = WriteOnlyCell(sheet, _LIKE_AN_ESCAPE.sub("_x005F_", _NOT_XML.sub("\ufffd", value)))
        # Text stays text, even after someone edits the cell.
        cell.data_type, cell.number_format = "s", "@"
        if font:
            cell.font = font
        yield cell
