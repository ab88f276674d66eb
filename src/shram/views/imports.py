"""The answers to `import`, including how a table was read, so that the GM can correct that."""

from typing import Literal

from shram.core.records import View
from shram.views.answers import Answer, Result
from shram.views.bestiary import EncounterView
from shram.views.sheets import SheetView
from shram.views.table import WeaponView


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


class ImportedEntry(Result, frozen=True, kw_only=True):
    """What came in beside the characters. A bestiary's file is answered with this alone."""

    weapons: list[WeaponView]
    # Those of the cards that were there, as they were.
    weapons_before: list[WeaponView]
    templates: list[SheetView]
    encounters: list[EncounterView]


class ImportedRoster(ImportedEntry, frozen=True, kw_only=True):
    survey: Survey


class ImportedCampaign(Answer, frozen=True, kw_only=True):
    game: str
    weapons: list[WeaponView]
