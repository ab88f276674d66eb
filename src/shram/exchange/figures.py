"""A table of figures as a spreadsheet. Unlike a roster it has fractions, and is not read back."""

from collections.abc import Sequence
from typing import Any, cast

from shram.core.errors import Refusal
from shram.exchange.delimited import WRITTEN_WITH, write_delimited
from shram.i18n import Translator


def write_figures(
    title: str, rows: Sequence[Sequence[str | float | None]], suffix: str, translator: Translator
) -> bytes:
    """`suffix` is an extension, with or without its dot."""
    suffix = "." + suffix.lower().removeprefix(".")
    if suffix == ".xlsx":
        from shram.exchange.workbook import write_workbook

        return write_workbook({title: cast(Any, rows)})
    if suffix not in WRITTEN_WITH:
        raise Refusal("unknown-format", choices=[*WRITTEN_WITH, ".xlsx"])
    return write_delimited(rows, suffix, translator.number)
