"""Matching a row of headings to the fields of a roster or of a weapon table."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice

from shram.core.errors import NotUnderstood
from shram.core.text import fold, keyword, nearest
from shram.exchange.roster_form import CharacterRow, Column, RosterForm
from shram.exchange.spreadsheet import CellGrid
from shram.i18n import Translator

SKIP = "skip"
Cells = dict[int, str]
# This matches `HP` typed with Latin letters, Cyrillic letters or a mixture.
_HP = re.compile("[hн][pр]|хп")
_LONGEST = 60
_FIRST_CELLS = 8


@dataclass
class Header:
    """A table's header row. Its dictionaries are keyed by column number, except `columns`."""

    headings: Cells
    # The field that each recognised column holds.
    fields: dict[int, str]
    # The parser of each field.
    columns: Mapping[str, Column]
    is_weapons: bool = False
    # The game that the table is meant for, if that is not the campaign's game.
    other_game: str | None = None
    # The fields assigned with `--column`, and SKIP for the columns to ignore.
    overrides: dict[int, str] = field(default_factory=dict)
    # `players` or `monsters`, if the names are under such a heading. It may be only a title.
    group_heading: str | None = None
    # The row number of the header, or of its lower half if it takes two rows.
    row: int = 0

    @property
    def name_field(self) -> str:
        return "weapon" if self.is_weapons else "name"

    @property
    def score(self) -> int:
        return len(set(self.fields.values())) + list(self.overrides.values()).count(SKIP)

    def column_of(self, name: str) -> int | None:
        return next((column for column, meaning in self.fields.items() if meaning == name), None)


@lru_cache(4096)
def _key(text: str) -> str:
    letters = filter(str.isalnum, fold(unicodedata.normalize("NFKC", text[: _LONGEST + 1])))
    return _HP.sub("hp", "".join(letters))


def _meanings(kind: str, identifiers: Iterable[str]) -> dict[str, str]:
    translator = Translator("en")
    return {_key(word): each for each in identifiers for word in translator.spellings(kind, each)}


class HeadingMatcher:
    """Recognises the headings of every game, and those that the GM defined with `--column`."""

    def __init__(
        self,
        game: str,
        forms: Mapping[str, RosterForm[CharacterRow]],
        given: Iterable[str],
        lang: str,
    ) -> None:
        self.translator = Translator(lang)
        self.game, self.form, self._forms = game, forms[game], forms
        self._characters = {name: _meanings("column", form.columns) for name, form in forms.items()}
        with_weapons = (name for name in (game, *forms) if forms[name].weapon_columns)
        self._weapons_game = next(with_weapons, game)
        self._weapons = _meanings("column", forms[self._weapons_game].weapon_columns)
        self._group_headings = _meanings("crowd", ("players", "monsters"))
        self._known = {*self._weapons, *self._group_headings}.union(*self._characters.values())
        # This maps a folded heading to the heading as typed and its field.
        self._overrides = dict(map(self._parse_override, given))
        self._used: set[str] = set()

    def with_columns(self, given: Iterable[str]) -> "HeadingMatcher":
        other = copy(self)
        other._overrides, other._used = dict(map(self._parse_override, given)), set()
        return other

    def _parse_override(self, text: str) -> tuple[str, tuple[str, str]]:
        heading, _, meaning = text.rpartition("=")
        if not fold(heading):
            raise NotUnderstood("bad-column", text=text)
        fields = dict.fromkeys([*self.form.columns, *self.form.weapon_columns, SKIP])
        if not (found := _meanings("column", fields).get(_key(meaning))):
            words = (word for each in fields for word in Translator("en").spellings("column", each))
            choices = [keyword("column", each) for each in fields]
            close = nearest(meaning, words)
            raise NotUnderstood("unknown-word", text=meaning, choices=choices, nearest=close)
        return fold(heading), (heading.strip(), found)

    def unused(self) -> list[str]:
        return [heading for key, (heading, _) in self._overrides.items() if key not in self._used]

    def meaning(self, text: str) -> str | None:
        """Return a key that is equal for synonymous headings, or None for an unknown one."""
        if overrides := self._override_for(text):
            return fold(text) if overrides == SKIP else overrides
        key = _key(text)
        return self._characters[self.game].get(key) or (key if key in self._known else None)

    def means_health(self, text: str) -> bool:
        """Return whether the heading means health, even if the GM chose to skip its column."""
        meanings = self._characters[self.game].get(_key(text)), self._override_for(text)
        return any(each in self.form.health_fields for each in meanings)

    def may_head_names(self, text: str) -> bool:
        return _key(text) in self._group_headings or not self.meaning(text)

    def knows_any(self, cells: Cells) -> bool:
        """Return whether the row has a known heading. For speed, only its start is checked."""
        return any(map(self.meaning, islice(cells.values(), _FIRST_CELLS)))

    def count_in(self, row: Iterable[str]) -> int:
        return sum(bool(self.meaning(cell.strip(' "'))) for cell in row)

    def _override_for(self, text: str) -> str | None:
        # A single letter is probably a column's label, so it is not matched against cells here.
        is_sought = self._overrides and len(text) > 1
        return self._overrides.get(fold(text), ("", None))[1] if is_sought else None

    def overrides_in(self, cells: Cells, grid: CellGrid) -> dict[int, str]:
        """Return the `--column` overrides for a header row, matched by heading or by letter."""
        overrides, present = {}, {fold(text) for text in cells.values()}
        for column in sorted({*cells, *grid.columns}) if self._overrides else ():
            label = fold(grid.label(column))
            keys = [fold(f"{grid.title}!{label}"), *{label} - present, fold(cells.get(column, ""))]
            for key in reversed([key for key in keys if key in self._overrides]):
                overrides[column] = self._overrides[key][1]
                self._used.add(key)
        return overrides

    def read(self, cells: Cells, overrides: dict[int, str] | None = None) -> Header | None:
        """Read the row as a header. Return None if it has no column of names or of weapons."""
        if overrides is None:
            overrides = {
                n: meaning for n, text in cells.items() if (meaning := self._override_for(text))
            }
        keys = {n: _key(text) for n, text in cells.items() if n not in overrides}
        if not overrides and self._known.isdisjoint(keys.values()):
            return None
        ours = self._of_characters(self.game, cells, keys, overrides)
        weapons = self._of_weapons(cells, keys, overrides, ours)
        if weapons and (not ours or self._is_weapon_table(weapons, ours)):
            return weapons
        if ours and set(ours.fields.values()) & set(self.form.health_fields):
            return ours
        for game, form in self._forms.items():
            theirs = game != self.game and self._of_characters(game, cells, keys, overrides)
            is_telling = theirs and set(form.signature_fields) <= set(theirs.fields.values())
            if ours and theirs and is_telling and theirs.score > ours.score:
                return theirs
        return ours

    def _of_characters(
        self, game: str, cells: Cells, keys: Cells, overrides: dict[int, str]
    ) -> Header | None:
        columns = self._forms[game].columns
        fields = _fields(self._characters[game], keys, overrides, columns)
        header = Header(
            cells, fields, columns, False, None if game == self.game else game, overrides
        )
        if "name" in fields.values():
            return header
        # Prefer `Monster` to `Player`, which may name the real person. `NPC` is the last resort.
        candidates = [
            (n, self._group_headings[key]) for n, key in keys.items() if key in self._group_headings
        ]
        candidates.sort(key=lambda each: (each[0] in fields, each[1] == "players"))
        if not candidates or (candidates[0][0] in fields and len(fields) < 2):
            return None
        column, header.group_heading = candidates[0]
        header.fields = dict(sorted((fields | {column: "name"}).items()))
        return header

    def _of_weapons(
        self, cells: Cells, keys: Cells, overrides: dict[int, str], ours: Header | None
    ) -> Header | None:
        columns = self._forms[self._weapons_game].weapon_columns
        fields = _fields(self._weapons, keys, overrides, columns)
        names = ours and not ours.group_heading and ours.column_of("name")
        if names and "weapon" not in fields.values():
            fields = dict(sorted((fields | {names: "weapon"}).items()))
        if not {"weapon", "mechanism"} <= set(fields.values()):
            return None
        other_game = None if self._weapons_game == self.game else self._weapons_game
        return Header(cells, fields, columns, True, other_game, overrides)

    def _is_weapon_table(self, weapons: Header, ours: Header) -> bool:
        """Tell a weapon table from a roster that also has a column for each fighter's damage."""
        is_roster = {*self.form.health_fields, "weapon"} & set(ours.fields.values())
        return weapons.score > ours.score or not is_roster

    def nearest_field(self, text: str, header: Header) -> str | None:
        """Return the missing field that an unknown heading is probably a misspelling of."""
        lacking = _meanings("column", header.columns.keys() - header.fields.values())
        if close := nearest(_key(text), sorted(lacking), 0.75):
            return lacking[close[0]]
        # A heading such as `HP at start` counts if the table has no other health column.
        health_fields = list(self.form.health_fields)
        means_health = any(map(self.means_health, re.split(r"[\W_]+", text)))
        return (
            health_fields[-1]
            if means_health and set(health_fields).isdisjoint(header.fields.values())
            else None
        )


def _fields(
    meanings: Mapping[str, str],
    keys: Cells,
    overrides: dict[int, str],
    columns: Mapping[str, Column],
) -> dict[int, str]:
    """Assign a field to each column. An override takes its field away from other columns."""
    assigned = {n: meaning for n, meaning in overrides.items() if meaning in columns}
    known = {n: meanings[key] for n, key in keys.items() if key in meanings}
    known = {n: meaning for n, meaning in known.items() if meaning not in assigned.values()}
    return dict(sorted((known | assigned).items()))
