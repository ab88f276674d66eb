"""Parsing a table's rows, and spotting those to skip: totals, subheadings and footnotes."""

import re
from dataclasses import dataclass, field
from functools import cache

from shram.core.errors import Refusal
from shram.core.text import LONGEST_NAME, fold
from shram.engine.field_types import Scope
from shram.exchange.cells import is_blank, read_cell
from shram.exchange.headers import SKIP, Cells, Header
from shram.exchange.layout import DetectedTable, has_numbers
from shram.exchange.roster_form import Column, Values
from shram.exchange.spreadsheet import column_letters
from shram.i18n import Reason, Translator

# This matches remarks: `Players:`, `--- Enemies ---`, `[Allies]`, `* as of Friday`.
_REMARK = re.compile(r".*:|(?:[*†‡¹²³#>~_=—–…-]|//|[0-9]\)).*|\[.*\]|\(.*\)")
_SENTENCE = re.compile(r".*: .*|(?:\S+ ){5}.*|(?:\S+ ){2}.*[.!?]")


@dataclass
class CellError:
    column: int | None
    reason: Reason
    # The `--column` override that would remove the error: a column and its field.
    fix: tuple[int, str] | None


@dataclass
class ParsedRow:
    """One row of a spreadsheet, with the values and the errors found in it."""

    table: DetectedTable
    number: int
    values: Values = field(default_factory=dict)
    # The column that each value came from.
    sources: dict[str, int] = field(default_factory=dict)
    errors: list[CellError] = field(default_factory=list)
    # Why the row is not imported: `totals`, `rows` (a subheading or remark) or `blank`.
    skip_reason: str | None = None
    taken: bool = False
    cells: Cells = field(init=False)
    name_cell: str = field(init=False)

    def __post_init__(self) -> None:
        header, self.cells = self.table.header, self.table.grid.rows.get(self.number, {})
        self.name_cell = self.cells.get(header.column_of(header.name_field) or 0, "")

    @property
    def label(self) -> str:
        """Return the row's name, or its first cell if it has no name."""
        name = self.values.get(self.table.header.name_field)
        return str(name or self.name_cell or next(iter(self.cells.values())))[:LONGEST_NAME]

    @property
    def key(self) -> str:
        return f"{self.table.sheet}#{self.number}"

    def column_of(self, name: str) -> int | None:
        return self.sources.get(name) or self.table.header.column_of(name)

    def add_error(self, where: str | int, refusal: Refusal) -> None:
        """Record an error. `where` is a column's number or the name of its field."""
        column = where if isinstance(where, int) else self.column_of(where)
        odd = self.column_of(refusal.details.get("beside", "")) or column
        fix = (odd, refusal.details.get("meant", SKIP)) if odd else None
        self.errors.append(CellError(column, refusal.reason, fix))

    def name_repeated(self) -> Refusal:
        """Return the error for a later row that repeats this row's name."""
        table = self.table
        if table.grid.transposed:
            key = "name-taken.twice-sideways.sheet" if table.sheet else "name-taken.twice-sideways"
        else:
            key = "name-taken.twice.sheet" if table.sheet else "name-taken.twice"
        place = {"row": self.number, "letter": column_letters(self.number), "sheet": table.sheet}
        return Refusal(key, text=self.label, **place)

    def problem(self, error: CellError) -> Reason:
        """Return the error's message with its position in the file."""
        table, row, column = self.table, self.number, error.column
        heading = table.heading(column) if column else None
        if table.grid.transposed:
            row, heading = column or min(self.cells), column_letters(self.number)
        if heading:
            key = "bad-cell.sheet" if table.sheet else "bad-cell"
        else:
            key = "bad-cell.row.sheet" if table.sheet else "bad-cell.row"
        return Refusal(key, reason=error.reason, row=row, column=heading, sheet=table.sheet).reason


class RowParser:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        # The search for a fix reads the same cells several times.
        self._parse_cell = cache(self._read_cell)

    def _read_cell(self, name: str, column: Column, text: str) -> Values | Refusal:
        try:
            return read_cell(name, column, text, self.scope)
        except Refusal as refusal:
            return refusal

    def reads(self, name: str, column: Column, text: str) -> bool:
        return not isinstance(self._parse_cell(name, column, text), Refusal)

    def fits(self, header: Header, column: int, text: str) -> bool:
        name = header.fields[column]
        return self.reads(name, header.columns[name], text)

    def is_data(self, header: Header, cells: Cells) -> bool:
        """Return whether the row has a value that cannot be a heading or a remark."""
        return any(
            column in cells
            and not header.columns[name].free_text
            and fold(cells[column]) not in ("npc", "нпс", "нпц")
            and self.fits(header, column, cells[column])
            for column, name in header.fields.items()
        )

    def read(self, table: DetectedTable, number: int) -> ParsedRow:
        parsed, header = ParsedRow(table, number), table.header
        last = max(parsed.cells)
        width = table.grid.widths.get(header.row, last) if header.headings else last
        if last > width and last not in header.overrides:
            parsed.add_error(last, Refusal("bad-cell.extra", text=parsed.cells[last]))
        else:
            self._fill(parsed)
        parsed.skip_reason = self._skip_reason(parsed)
        return parsed

    def _fill(self, parsed: ParsedRow) -> None:
        header = parsed.table.header
        for column, text in parsed.cells.items():
            name = header.fields.get(column)
            if not name or (is_blank(text) and name != "name"):
                continue
            meaning = self._parse_cell(name, header.columns[name], text)
            if isinstance(meaning, Refusal):
                parsed.add_error(column, meaning)
                continue
            for key, value in meaning.items():
                if parsed.values.setdefault(key, value) != value:
                    other = parsed.table.heading(parsed.sources[key])
                    parsed.add_error(column, Refusal("bad-cell.differs", other=other))
                parsed.sources.setdefault(key, column)

    def _skip_reason(self, parsed: ParsedRow) -> str | None:
        header, name = parsed.table.header, parsed.name_cell
        if _is_total(parsed) and not self._has_words(parsed):
            return "totals"
        if not name and not parsed.errors and not any(parsed.values.values()):
            # A form's unused rows often have a serial number or unticked boxes.
            return "blank" if parsed.values or has_numbers(parsed.cells) else "rows"
        if any(not header.columns[header.fields[n]].free_text for n in parsed.sources.values()):
            return None
        if parsed.errors and self.is_data(header, parsed.cells):
            return None
        is_alone = len(set(parsed.cells.values())) == 1
        if not name:
            is_remark = is_alone or not (header.is_weapons or has_numbers(parsed.cells))
            return "rows" if is_remark and not has_numbers(parsed.cells) else None
        if is_alone and (parsed.number in parsed.table.grid.merged or len(parsed.cells) > 1):
            return "rows"
        if is_alone and header.is_weapons and len(header.headings) > 2:
            return "rows"
        return "rows" if looks_like_remark(name, alone=is_alone) else None

    def _has_words(self, parsed: ParsedRow) -> bool:
        """Return whether a non-numeric field is filled in, which never happens in totals."""
        words = {n: text for n, text in parsed.cells.items() if text[0].isalpha()}
        return self.is_data(parsed.table.header, words)


def looks_like_remark(name: str, *, alone: bool) -> bool:
    """Return whether a name looks like a subheading or a footnote."""
    if len(name) > LONGEST_NAME:
        return alone or bool(_REMARK.fullmatch(name))
    if _REMARK.fullmatch(name) and not name.startswith(("#N/A", "#Н/Д")) and name[-1] not in "!?":
        return True
    return alone and (bool(_SENTENCE.fullmatch(name)) or fold(name) in _subheadings())


def begins_like_total(label: str) -> bool:
    return bool(_totals().match(label))


def _is_total(parsed: ParsedRow) -> bool:
    """Recognise totals: `Total for the day`, `Total Party`, `Total HP`, but not `Average Joe`."""
    label = parsed.name_cell or next(iter(parsed.cells.values()))
    if not (found := _totals().match(label)):
        return False
    rest = label[found.end() :]
    is_name = parsed.name_cell and ":" not in label and rest[:1].isupper() and rest[1:2].islower()
    summed = {*_subheadings(), *map(fold, parsed.table.header.headings.values())}
    return not is_name or fold(rest) in summed


@cache
def _totals() -> re.Pattern[str]:
    words = (re.escape(word.casefold()) for word in Translator("en").spellings("row", "total"))
    return re.compile(f"(?:{'|'.join(words)})(?:[: ]|$)", re.IGNORECASE)


@cache
def _subheadings() -> frozenset[str]:
    return frozenset(map(fold, Translator("en").spellings("row", "subheading")))
