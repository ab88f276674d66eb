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
    # The text to put before `=` in `--column`.
    key: str
    heading: str
    sheet: str | None
    # The field that the column was read as, or `skip`.
    field: str
    samples: list[str]
    choices: list[FieldChoice]


class SurveyedRow(View, frozen=True):
    # The value for `--only`, which also accepts a range such as `#2-40`.
    key: str
    name: str
    sheet: str | None
    # `other` is a subheading, a footnote or a total. `--only` can still select it.
    kind: Literal["character", "weapon", "other"]
    taken: bool
    sound: bool


class Survey(View, frozen=True):
    # None for a workbook.
    encoding: str | None
    columns: list[SurveyedColumn]
    rows: list[SurveyedRow]
    # After a refusal, these together get the file accepted: the values of `--column`, the keys of
    # the rows to leave out, and whether to add `--update`.
    cure: list[str]
    cure_rows: list[str]
    cure_update: bool


class ImportedEntry(Result, frozen=True, kw_only=True):
    """The answer to importing a bestiary, and the base of the answer to importing a roster."""

    weapons: list[WeaponView]
    # The previous versions of the cards that the import replaced.
    weapons_before: list[WeaponView]
    templates: list[SheetView]
    encounters: list[EncounterView]


class ImportedRoster(ImportedEntry, frozen=True, kw_only=True):
    survey: Survey


class ImportedCampaign(Answer, frozen=True, kw_only=True):
    game: str
    weapons: list[WeaponView]


Imported = ImportedRoster | ImportedEntry | ImportedCampaign
