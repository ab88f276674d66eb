"""How an import read a table: what a screen needs to let the GM overrule it."""

from typing import Literal

from shram.core.records import View


class FieldChoice(View, frozen=True):
    field: str
    text: str


class SurveyedColumn(View, frozen=True):
    # What stands before `=` in `--column`.
    key: str
    heading: str
    sheet: str | None
    # `skip` if it was passed over.
    field: str
    samples: list[str]
    choices: list[FieldChoice]


class SurveyedRow(View, frozen=True):
    # For `--only`, which also takes a run of them: `#2-40`.
    key: str
    name: str
    sheet: str | None
    # `other` is a subheading, a footnote or a sum. `--only` can take it all the same.
    kind: Literal["character", "weapon", "other"]
    taken: bool
    sound: bool


class Survey(View, frozen=True):
    # None for a workbook.
    encoding: str | None
    columns: list[SurveyedColumn]
    rows: list[SurveyedRow]
    # Of a refusal, what together gets the file accepted: values of `--column`, the keys of the rows
    # to leave out, and whether to update.
    cure: list[str]
    cure_rows: list[str]
    cure_update: bool
