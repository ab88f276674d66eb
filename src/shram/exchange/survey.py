"""Keys for a table's columns and rows, used by `--column`, `--only` and the import screen."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from shram.core.errors import Refusal
from shram.core.text import fold, nearest, some
from shram.exchange.headers import SKIP, HeadingMatcher
from shram.exchange.layout import DetectedTable
from shram.exchange.row_parser import ParsedRow
from shram.i18n import Translator
from shram.views.imports import FieldChoice, SurveyedColumn, SurveyedRow

_SAMPLES = 3
_MOST_SURVEYED = 400
# Every shell leaves these characters alone between double quotes.
_QUOTABLE = re.compile(r"[\w .,:()/%№#+?*-]{1,60}")
_RANGE = re.compile(r"(.*)#([0-9]{1,7})(?:-([0-9]{1,7}))?")


def column_key(table: DetectedTable, column: int) -> str:
    """Return the column's heading, or its letter if the heading is ambiguous or hard to type."""
    headings = [fold(text) for text in table.header.headings.values()]
    heading, label = table.header.headings.get(column, ""), table.grid.label(column)
    if _QUOTABLE.fullmatch(heading) and headings.count(fold(heading)) == 1:
        return heading
    return f"{table.grid.title}!{label}" if table.sheet or fold(label) in headings else label


def columns_of(table: DetectedTable) -> list[int]:
    return sorted({*table.header.headings}.union(*(table.grid.rows[n] for n in table.rows)))


def surveyed_columns(
    tables: Iterable[DetectedTable], headings: HeadingMatcher, translator: Translator
) -> list[SurveyedColumn]:
    """Describe each column for the screen. A header repeated on one sheet is listed once."""
    form, found = headings.form, dict[tuple[str, str], SurveyedColumn]()
    fields = dict.fromkeys([SKIP, *form.columns, *form.weapon_columns])
    choices = [FieldChoice(each, translator.word("column", each)) for each in fields]
    for table in tables:
        for column in columns_of(table):
            key = column_key(table, column)
            if (table.sheet, key) in found or len(found) >= _MOST_SURVEYED:
                continue
            texts = filter(None, (table.grid.rows[n].get(column) for n in table.rows))
            samples = list(dict.fromkeys(text[:80] for text in islice(texts, 50)))[:_SAMPLES]
            field = table.header.fields.get(column, SKIP)
            found[table.sheet, key] = SurveyedColumn(
                key,
                table.heading(column),
                table.sheet or None,
                field if field in fields else SKIP,
                samples,
                choices,
            )
    return list(found.values())


def surveyed_rows(parsed_rows: Iterable[ParsedRow]) -> list[SurveyedRow]:
    return [
        SurveyedRow(
            row.key,
            row.label,
            row.table.sheet or None,
            "other"
            if row.skip_reason
            else "weapon"
            if row.table.header.is_weapons
            else "character",
            row.taken,
            not (row.taken and row.errors),
        )
        for row in parsed_rows
        if row.skip_reason != "blank"
    ]


def select_rows(parsed_rows: Sequence[ParsedRow], only: Iterable[str]) -> Iterator[ParsedRow]:
    """Yield the rows that `--only` names. Names match whole: `Rat 1` does not select `Rat 10`."""
    named: dict[str, list[ParsedRow]] = {}
    for row in parsed_rows:
        for key in {fold(row.label), fold(row.name_cell), fold(row.key)}:
            named.setdefault(key, []).append(row)
    for text in only:
        is_one = fold(text) in named or _rows_in_range(text, parsed_rows)
        for name in [text] if is_one else filter(fold, text.split(",")):
            if not (found := named.get(fold(name)) or _rows_in_range(name.strip(), parsed_rows)):
                labels = dict.fromkeys(row.label for row in parsed_rows if not row.skip_reason)
                close = nearest(name, labels)
                raise Refusal("unknown-row", text=name.strip(), choices=some(labels), nearest=close)
            yield from found


def _rows_in_range(text: str, parsed_rows: Sequence[ParsedRow]) -> list[ParsedRow]:
    if not (run := _RANGE.fullmatch(text)):
        return []
    numbers, sheet = range(int(run[2]), int(run[3] or run[2]) + 1), fold(run[1])
    found = (row for row in parsed_rows if row.number in numbers and row.skip_reason != "blank")
    return [row for row in found if fold(row.table.sheet) == sheet]
