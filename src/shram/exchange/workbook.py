"""Reading and writing Excel workbooks (.xlsx), with limits against zip bombs."""

import io
import posixpath
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from datetime import date, time, timedelta
from decimal import Decimal
from functools import cache
from typing import Any

import openpyxl
from defusedxml.ElementTree import fromstring  # type: ignore[import-untyped]
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.read_only import EMPTY_CELL, ReadOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import coordinate_to_tuple
from openpyxl.utils.escape import unescape

from shram.core.errors import Refusal
from shram.exchange.spreadsheet import (
    DATE,
    ERROR,
    HEADER_ROWS,
    MOST_ROWS,
    UNCALCULATED,
    CellGrid,
    Rows,
    column_letters,
    normalize_spaces,
    too_large,
    unescape_cell,
)

MOST_UNPACKED = 32 * 2**20
MOST_SHEETS = 50
# openpyxl loads styles and other metadata whole, and slowly, so they have a lower limit.
_LARGEST_OTHER_PART = 4 * 2**20
_MOST_PARTS = 2000
_MOST_TAGS = 2_500_000
# This counts the empty cells that openpyxl yields before each filled one.
_MOST_CELLS = 12_000_000
_NOT_XML = re.compile("[\ufffe\uffff]")
_LIKE_AN_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >]")
# Merged ranges are found in the XML: openpyxl's read-only mode omits them, and its normal mode
# creates an object for every cell that they cover.
_MERGED = re.compile(rb"""[<:]mergeCell\s+ref=["']([A-Z]{1,3}[0-9]{1,7}:[A-Z]{1,3}[0-9]{1,7})""")
_LINK_ID = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
# Strict Open XML is the same format under other namespaces.
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")


class _CellBudget:
    def __init__(self) -> None:
        self.left = _MOST_CELLS

    def spend(self, cells: int) -> None:
        self.left -= cells
        if self.left < 0:
            raise too_large()


def read_workbook(data: bytes) -> list[CellGrid]:
    """Return a grid for each visible sheet."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return list(_grids(_unpack(data)))
    except Refusal:
        raise
    except Exception:
        # A broken workbook can fail in the zip, the XML or any of openpyxl's own checks.
        raise Refusal("bad-table.workbook") from None


def _grids(file: io.BytesIO) -> Iterator[CellGrid]:
    book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
    with_formulas = cache(lambda: openpyxl.load_workbook(file, read_only=True, keep_links=False))
    archive = zipfile.ZipFile(file)
    paths = _sheet_paths(archive)
    rows, budget = 0, _CellBudget()
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            continue
        xml, grid = archive.read(paths[sheet.title]), CellGrid(title=normalize_spaces(sheet.title))
        # Cells with no value may be formulas that were never calculated. A formula whose result
        # is empty text is not among them: it is saved with the type `str`.
        unsaved = set()
        for number, cells in _rows(sheet, budget):
            texts = ((cell.column, _text(cell)) for cell in cells if cell.value is not None)
            grid.add(number, {column: text for column, text in texts if text})
            unsaved |= {
                (number, c.column) for c in cells if c.value is None and c.data_type != "str"
            }
        if unsaved and _FORMULA.search(xml):
            _mark_formulas(grid, unsaved, _rows(with_formulas()[sheet.title], _CellBudget()))
        _fill_merged_cells(grid, _MERGED.findall(xml))
        if (rows := rows + max(0, len(grid.rows) - HEADER_ROWS)) > MOST_ROWS:
            raise too_large()
        yield grid


def _sheet_paths(archive: zipfile.ZipFile) -> dict[str, str]:
    """Return the path of each sheet's XML in the archive, by the sheet's title."""
    workbook = next(path for _, kind, path in _links(archive, "") if kind == "officeDocument")
    paths = {key: path for key, _, path in _links(archive, workbook)}
    sheets = fromstring(archive.read(workbook)).iterfind("{*}sheets/{*}sheet")
    return {each.attrib["name"]: paths[key] for each in sheets if (key := each.get(_LINK_ID))}


def _links(archive: zipfile.ZipFile, part: str) -> Iterator[tuple[str, str, str]]:
    """Yield the id, kind and target path of each Open XML relationship of a part."""
    folder, name = posixpath.split(part)
    for link in fromstring(archive.read(posixpath.join(folder, "_rels", f"{name}.rels"))):
        path = posixpath.normpath(posixpath.join("/", folder, link.attrib["Target"]))
        yield link.attrib["Id"], posixpath.basename(link.attrib["Type"]), path.lstrip("/")


def _unpack(data: bytes) -> io.BytesIO:
    """Check the size limits and repack uncompressed, so no part can exceed its declared size."""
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
                MOST_ROWS + HEADER_ROWS
            ):
                raise too_large()
            plain.writestr(
                part.filename, _STRICT.sub(rb"http://schemas.openxmlformats.org/\1/2006/", body)
            )
    return unpacked


def _rows(sheet: Any, budget: _CellBudget) -> Iterator[tuple[int, list[ReadOnlyCell]]]:
    """Yield the cells that are in the file, ignoring the sheet's declared dimensions."""
    sheet.reset_dimensions()
    for number, row in enumerate(sheet.iter_rows(), 1):
        budget.spend(len(row) + 3)
        if row:
            yield number, [cell for cell in row if cell is not EMPTY_CELL]


def _mark_formulas(
    grid: CellGrid, unsaved: set[tuple[int, int]], rows: Iterable[tuple[int, list[ReadOnlyCell]]]
) -> None:
    for number, cells in rows:
        for cell in cells:
            if cell.data_type == "f" and (number, cell.column) in unsaved:
                marked = grid.rows.get(number, {}) | {cell.column: UNCALCULATED}
                grid.add(number, dict(sorted(marked.items())))
    grid.rows = dict(sorted(grid.rows.items()))


def _text(cell: ReadOnlyCell) -> str:
    value = cell.value
    if isinstance(value, date | time | timedelta):
        return DATE
    if isinstance(value, bool) or not isinstance(value, int | float):
        # A CSV export that was saved again as a workbook still has its apostrophes.
        text = normalize_spaces(unescape(str(value)))
        if cell.number_format == "@" and cell.data_type != "e" and ERROR.fullmatch(text):
            return f"'{text}"
        return text if text[:1] != "'" or cell.number_format == "@" else unescape_cell(text)
    # A spreadsheet shows 15 significant digits; further ones are floating-point noise.
    number = Decimal(f"{value:.15g}")
    if "%" in re.sub(r'"[^"]*"|\\.', "", cell.number_format or ""):
        return f"{(number * 100).normalize():f}%"
    return f"{number:f}"


def _fill_merged_cells(grid: CellGrid, merged_ranges: Iterable[bytes]) -> None:
    """Copy the text of a vertically merged cell into each row that it covers."""
    budget = 10 * MOST_ROWS
    last = max(grid.rows, default=0)
    for area in merged_ranges:
        (top, left), (bottom, right) = map(coordinate_to_tuple, area.decode().split(":"))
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


def write_workbook(sheets: Mapping[str, Rows]) -> bytes:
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


def _cells(sheet: Any, row: Iterable[str | float | None], font: Font | None) -> Iterator[object]:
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
