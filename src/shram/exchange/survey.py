"""Naming a table's columns and rows, for `--column`, `--only` and a screen."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from shram.core.errors import Refusal
from shram.core.text import fold, nearest, some
from shram.exchange.headers import SKIP, Headings
from shram.exchange.layout import Table
from shram.exchange.row_parser import Line
from shram.i18n import Translator
from shram.views.imports import FieldChoice, SurveyedColumn, SurveyedRow

_SAMPLES = 3
_MOST_SURVEYED = 400
# What any shell leaves alone between double quotes.
_QUOTABLE = re.compile(r"[\w .,:()/%№#+?*-]{1,60}")
_RUN = re.compile(r"(.*)#([0-9]{1,7})(?:-([0-9]{1,7}))?")


def column_key(table: Table, column: int) -> str:
    """Its heading, or its letter where that would not single it out."""
    headings = [fold(text) for text in table.header.headings.values()]
    heading, label = table.header.headings.get(column, ""), table.grid.label(column)
    if _QUOTABLE.fullmatch(heading) and headings.count(fold(heading)) == 1:
        return heading
    return f"{table.grid.title}!{label}" if table.sheet or fold(label) in headings else label


def columns_of(table: Table) -> list[int]:
    return sorted({*table.header.headings}.union(*(table.grid.rows[n] for n in table.rows)))


def surveyed_columns(
    tables: Iterable[Table], headings: Headings, translator: Translator
) -> list[SurveyedColumn]:
    """A header that is repeated is given once."""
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


def surveyed_rows(lines: Iterable[Line]) -> list[SurveyedRow]:
    return [
        SurveyedRow(
            line.key,
            line.label,
            line.table.sheet or None,
            "other" if line.aside else "weapon" if line.table.header.is_weapons else "character",
            line.taken,
            not (line.taken and line.faults),
        )
        for line in lines
        if line.aside != "blank"
    ]


def chosen(lines: Sequence[Line], only: Iterable[str]) -> Iterator[Line]:
    """Those that `--only` names. A name is never completed: `Rat 1` must not take `Rat 10`."""
    named: dict[str, list[Line]] = {}
    for line in lines:
        for key in {fold(line.label), fold(line.name_cell), fold(line.key)}:
            named.setdefault(key, []).append(line)
    for text in only:
        is_one = fold(text) in named or _run_of(text, lines)
        for name in [text] if is_one else filter(fold, text.split(",")):
            if not (found := named.get(fold(name)) or _run_of(name.strip(), lines)):
                labels = dict.fromkeys(line.label for line in lines if not line.aside)
                close = nearest(name, labels)
                raise Refusal("unknown-row", text=name.strip(), choices=some(labels), nearest=close)
            yield from found


def _run_of(text: str, lines: Sequence[Line]) -> list[Line]:
    if not (run := _RUN.fullmatch(text)):
        return []
    numbers, sheet = range(int(run[2]), int(run[3] or run[2]) + 1), fold(run[1])
    found = (line for line in lines if line.number in numbers and line.aside != "blank")
    return [line for line in found if fold(line.table.sheet) == sheet]
