"""Reading a table's rows, and telling those that are no character or weapon."""

import re
from dataclasses import dataclass, field
from functools import cache

from shram.core.errors import Refusal
from shram.core.text import LONGEST_NAME, fold
from shram.engine.field_types import Scope
from shram.exchange.cells import is_blank, read_cell
from shram.exchange.headers import SKIP, Cells, Header
from shram.exchange.layout import Table, has_numbers
from shram.exchange.roster_form import Column, Values
from shram.exchange.spreadsheet import column_letters
from shram.i18n import Reason, Translator

# `Players:`, `--- Enemies ---`, `[Allies]`, `* as of Friday`, `1) poisoned`.
_MARKED = re.compile(r".*:|(?:[*†‡¹²³#>~_=—–…-]|//|[0-9]\)).*|\[.*\]|\(.*\)")
_SENTENCE = re.compile(r".*: .*|(?:\S+ ){5}.*|(?:\S+ ){2}.*[.!?]")


@dataclass
class Fault:
    column: int | None
    reason: Reason
    # The column to explain, and as what, so that the row passes.
    cure: tuple[int, str] | None


@dataclass(slots=True)
class Line:
    table: Table
    number: int
    values: Values = field(default_factory=dict)
    # The column that each value came from.
    sources: dict[str, int] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)
    # The wording of the note that passes it over.
    aside: str | None = None
    taken: bool = False
    cells: Cells = field(init=False)
    name_cell: str = field(init=False)

    def __post_init__(self) -> None:
        header, self.cells = self.table.header, self.table.grid.rows.get(self.number, {})
        self.name_cell = self.cells.get(header.column_of(header.name_field) or 0, "")

    @property
    def label(self) -> str:
        """Its name, or what stands in place of one."""
        name = self.values.get(self.table.header.name_field)
        return str(name or self.name_cell or next(iter(self.cells.values())))[:LONGEST_NAME]

    @property
    def key(self) -> str:
        return f"{self.table.sheet}#{self.number}"

    def column_of(self, name: str) -> int | None:
        return self.sources.get(name) or self.table.header.column_of(name)

    def fault(self, where: str | int, refusal: Refusal) -> None:
        """`where` is a column's number, or the field that it holds."""
        column = where if isinstance(where, int) else self.column_of(where)
        odd = self.column_of(refusal.details.get("beside", "")) or column
        cure = (odd, refusal.details.get("meant", SKIP)) if odd else None
        self.faults.append(Fault(column, refusal.reason, cure))

    def name_repeated(self) -> Refusal:
        """For a later row that has this one's name."""
        table = self.table
        wording = "twice-sideways" if table.grid.sideways else "twice"
        key = f"name-taken.{wording}.sheet" if table.sheet else f"name-taken.{wording}"
        place = {"row": self.number, "letter": column_letters(self.number), "sheet": table.sheet}
        return Refusal(key, text=self.label, **place)

    def problem(self, fault: Fault) -> Reason:
        table, row, column = self.table, self.number, fault.column
        heading = table.heading(column) if column else None
        if table.grid.sideways:
            row, heading = column or min(self.cells), column_letters(self.number)
        wording = ("" if heading else ".row") + (".sheet" if table.sheet else "")
        place = {"row": row, "column": heading, "sheet": table.sheet}
        return Refusal(f"bad-cell{wording}", reason=fault.reason, **place).reason


class LineReader:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self._meaning = cache(self._read_cell)

    def _read_cell(self, name: str, column: Column, text: str) -> Values | Refusal:
        try:
            return read_cell(name, column, text, self.scope)
        except Refusal as refusal:
            return refusal.with_traceback(None)

    def reads(self, name: str, column: Column, text: str) -> bool:
        return not isinstance(self._meaning(name, column, text), Refusal)

    def fits(self, header: Header, column: int, text: str) -> bool:
        name = header.fields[column]
        return self.reads(name, header.columns[name], text)

    def is_data(self, header: Header, cells: Cells) -> bool:
        """Whether a cell has a value that no heading or remark could be taken for."""
        return any(
            column in cells
            and not header.columns[name].free
            and fold(cells[column]) not in ("npc", "нпс", "нпц")
            and self.fits(header, column, cells[column])
            for column, name in header.fields.items()
        )

    def read(self, table: Table, number: int) -> Line:
        line, header = Line(table, number), table.header
        last = max(line.cells)
        width = table.grid.widths.get(header.row, last) if header.headings else last
        if last > width and last not in header.told:
            line.fault(last, Refusal("bad-cell.extra", text=line.cells[last]))
        else:
            self._fill(line)
        line.aside = self._aside(line)
        return line

    def _fill(self, line: Line) -> None:
        header = line.table.header
        for column, text in line.cells.items():
            name = header.fields.get(column)
            if not name or (is_blank(text) and name != "name"):
                continue
            meant = self._meaning(name, header.columns[name], text)
            if isinstance(meant, Refusal):
                line.fault(column, meant)
                continue
            for key, value in meant.items():
                if line.values.setdefault(key, value) != value:
                    other = line.table.heading(line.sources[key])
                    line.fault(column, Refusal("bad-cell.differs", other=other))
                line.sources.setdefault(key, column)

    def _aside(self, line: Line) -> str | None:
        header, name = line.table.header, line.name_cell
        if _is_total(line) and not self._has_words(line):
            return "totals"
        if not name and not line.faults and not any(line.values.values()):
            # Rows that wait to be filled in have a number of their own, or unticked boxes.
            return "blank" if line.values or has_numbers(line.cells) else "rows"
        if any(not header.columns[header.fields[n]].free for n in line.sources.values()):
            return None
        if line.faults and self.is_data(header, line.cells):
            return None
        is_alone = len(set(line.cells.values())) == 1
        if not name:
            is_remark = is_alone or not (header.is_weapons or has_numbers(line.cells))
            return "rows" if is_remark and not has_numbers(line.cells) else None
        if is_alone and (line.number in line.table.grid.merged or len(line.cells) > 1):
            return "rows"
        if is_alone and header.is_weapons and len(header.headings) > 2:
            return "rows"
        return "rows" if looks_odd(name, alone=is_alone) else None

    def _has_words(self, line: Line) -> bool:
        """A sum under a table has only numbers."""
        words = {n: text for n, text in line.cells.items() if text[0].isalpha()}
        return self.is_data(line.table.header, words)


def looks_odd(name: str, *, alone: bool) -> bool:
    """Whether it reads as a subheading or a footnote."""
    if len(name) > LONGEST_NAME:
        return alone or bool(_MARKED.fullmatch(name))
    if _MARKED.fullmatch(name) and not name.startswith(("#N/A", "#Н/Д")) and name[-1] not in "!?":
        return True
    return alone and (bool(_SENTENCE.fullmatch(name)) or fold(name) in _subheadings())


def begins_like_total(label: str) -> bool:
    return bool(_totals().match(label))


def _is_total(line: Line) -> bool:
    """`Total for the day`, `Total Party` and `Total` before a heading are. `Average Joe` is not."""
    label = line.name_cell or next(iter(line.cells.values()))
    if not (found := _totals().match(label)):
        return False
    rest = label[found.end() :]
    is_name = line.name_cell and ":" not in label and rest[:1].isupper() and rest[1:2].islower()
    summed = {*_subheadings(), *map(fold, line.table.header.headings.values())}
    return not is_name or fold(rest) in summed


@cache
def _totals() -> re.Pattern[str]:
    words = (re.escape(word.casefold()) for word in Translator("en").spellings("row", "total"))
    return re.compile(f"(?:{'|'.join(words)})(?:[: ]|$)", re.IGNORECASE)


@cache
def _subheadings() -> frozenset[str]:
    return frozenset(map(fold, Translator("en").spellings("row", "subheading")))
