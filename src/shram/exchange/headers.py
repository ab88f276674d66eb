"""What a row of headings means."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from typing import Any

from shram.core.errors import NotUnderstood
from shram.core.text import fold, keyword, nearest
from shram.exchange.roster_form import Column, RosterForm
from shram.exchange.spreadsheet import Grid
from shram.i18n import Translator

SKIP = "skip"
Cells = dict[int, str]
# `HP` as it is typed in either layout.
_HP = re.compile("[hн][pр]|хп")
_LONGEST = 60
_FIRST_CELLS = 8


@dataclass
class Header:
    """All by a column's number."""

    headings: Cells
    # What the known columns hold.
    fields: dict[int, str]
    # How to read each field.
    columns: Mapping[str, Column]
    is_weapons: bool = False
    # The game whose table it is, if not the campaign's.
    foreign: str | None = None
    # Those that the GM explained, or had passed over.
    told: dict[int, str] = field(default_factory=dict)
    # The names are under a heading that could as well be a title: `players`, `monsters`.
    crowd: str | None = None
    # The number of its last row.
    row: int = 0

    @property
    def name_field(self) -> str:
        return "weapon" if self.is_weapons else "name"

    @property
    def weight(self) -> int:
        return len(set(self.fields.values())) + list(self.told.values()).count(SKIP)

    def column_of(self, name: str) -> int | None:
        return next((column for column, meant in self.fields.items() if meant == name), None)


@lru_cache(4096)
def _key(text: str) -> str:
    letters = filter(str.isalnum, fold(unicodedata.normalize("NFKC", text[: _LONGEST + 1])))
    return _HP.sub("hp", "".join(letters))


def _meanings(kind: str, identifiers: Iterable[str]) -> dict[str, str]:
    translator = Translator("en")
    return {_key(word): each for each in identifiers for word in translator.spellings(kind, each)}


class Headings:
    """The headings that one import knows: the games' own, and those given by `--column`."""

    def __init__(
        self, game: str, forms: Mapping[str, RosterForm[Any]], given: Iterable[str], lang: str
    ) -> None:
        self.translator = Translator(lang)
        self.game, self.form, self._forms = game, forms[game], forms
        self._characters = {name: _meanings("column", form.columns) for name, form in forms.items()}
        armed = (name for name in (game, *forms) if forms[name].weapon_columns)
        self._armed = next(armed, game)
        self._weapons = _meanings("column", forms[self._armed].weapon_columns)
        self._crowds = _meanings("crowd", ("players", "monsters"))
        self._known = {*self._weapons, *self._crowds}.union(*self._characters.values())
        # By folded heading: the heading as it was typed, and its field.
        self._told = dict(map(self._read_given, given))
        self._used: set[str] = set()

    def with_columns(self, given: Iterable[str]) -> "Headings":
        other = copy(self)
        other._told, other._used = dict(map(self._read_given, given)), set()
        return other

    def _read_given(self, text: str) -> tuple[str, tuple[str, str]]:
        heading, _, meant = text.rpartition("=")
        if not fold(heading):
            raise NotUnderstood("bad-column", text=text)
        fields = dict.fromkeys([*self.form.columns, *self.form.weapon_columns, SKIP])
        if not (found := _meanings("column", fields).get(_key(meant))):
            words = (word for each in fields for word in Translator("en").spellings("column", each))
            choices = [keyword("column", each) for each in fields]
            close = nearest(meant, words)
            raise NotUnderstood("unknown-word", text=meant, choices=choices, nearest=close)
        return fold(heading), (heading.strip(), found)

    def unused(self) -> list[str]:
        return [heading for key, (heading, _) in self._told.items() if key not in self._used]

    def meaning(self, text: str) -> str | None:
        """Enough to tell whether two headings are known, and mean the same."""
        if told := self._told_of(text):
            return fold(text) if told == SKIP else told
        key = _key(text)
        return self._characters[self.game].get(key) or (key if key in self._known else None)

    def is_vital(self, text: str) -> bool:
        """Whether it is a heading for health, even if the GM has had its column passed over."""
        meanings = self._characters[self.game].get(_key(text)), self._told_of(text)
        return any(each in self.form.vital for each in meanings)

    def may_head_names(self, text: str) -> bool:
        return _key(text) in self._crowds or not self.meaning(text)

    def knows_any(self, cells: Cells) -> bool:
        """Of a row's first few cells: this is asked of every row."""
        return any(map(self.meaning, islice(cells.values(), _FIRST_CELLS)))

    def count_in(self, row: Iterable[str]) -> int:
        return sum(bool(self.meaning(cell.strip(' "'))) for cell in row)

    def _told_of(self, text: str) -> str | None:
        # One letter is more likely a column's own than a heading to look for in every row.
        is_sought = self._told and len(text) > 1
        return self._told.get(fold(text), ("", None))[1] if is_sought else None

    def told_in(self, cells: Cells, grid: Grid) -> dict[int, str]:
        """For a row that is known to be the header: a column's letter counts here too."""
        told, present = {}, {fold(text) for text in cells.values()}
        for column in sorted({*cells, *grid.columns}) if self._told else ():
            label = fold(grid.label(column))
            keys = [fold(f"{grid.title}!{label}"), *{label} - present, fold(cells.get(column, ""))]
            for key in reversed([key for key in keys if key in self._told]):
                told[column] = self._told[key][1]
                self._used.add(key)
        return told

    def read(self, cells: Cells, told: dict[int, str] | None = None) -> Header | None:
        """None if the row heads neither names nor weapons."""
        if told is None:
            told = {n: meant for n, text in cells.items() if (meant := self._told_of(text))}
        keys = {n: _key(text) for n, text in cells.items() if n not in told}
        if not told and self._known.isdisjoint(keys.values()):
            return None
        ours = self._of_characters(self.game, cells, keys, told)
        weapons = self._of_weapons(cells, keys, told, ours)
        if weapons and (not ours or self._is_armoury(weapons, ours)):
            return weapons
        if ours and set(ours.fields.values()) & set(self.form.vital):
            return ours
        for game, form in self._forms.items():
            theirs = game != self.game and self._of_characters(game, cells, keys, told)
            is_telling = theirs and set(form.telling) <= set(theirs.fields.values())
            if ours and theirs and is_telling and theirs.weight > ours.weight:
                return theirs
        return ours

    def _of_characters(
        self, game: str, cells: Cells, keys: Cells, told: dict[int, str]
    ) -> Header | None:
        columns = self._forms[game].columns
        fields = _fields(self._characters[game], keys, told, columns)
        header = Header(cells, fields, columns, False, None if game == self.game else game, told)
        if "name" in fields.values():
            return header
        # `Monster` before `Player`, who may be the one at the table; `NPC` only failing both.
        crowds = [(n, self._crowds[key]) for n, key in keys.items() if key in self._crowds]
        crowds.sort(key=lambda each: (each[0] in fields, each[1] == "players"))
        if not crowds or (crowds[0][0] in fields and len(fields) < 2):
            return None
        column, header.crowd = crowds[0]
        header.fields = dict(sorted((fields | {column: "name"}).items()))
        return header

    def _of_weapons(
        self, cells: Cells, keys: Cells, told: dict[int, str], ours: Header | None
    ) -> Header | None:
        columns = self._forms[self._armed].weapon_columns
        fields = _fields(self._weapons, keys, told, columns)
        names = ours and not ours.crowd and ours.column_of("name")
        if names and "weapon" not in fields.values():
            fields = dict(sorted((fields | {names: "weapon"}).items()))
        if not {"weapon", "mechanism"} <= set(fields.values()):
            return None
        foreign = None if self._armed == self.game else self._armed
        return Header(cells, fields, columns, True, foreign, told)

    def _is_armoury(self, weapons: Header, ours: Header) -> bool:
        """A roster may say what damage each one deals, but it has health or weapons to hold."""
        is_roster = {*self.form.vital, "weapon"} & set(ours.fields.values())
        return weapons.weight > ours.weight or not is_roster

    def nearest_field(self, text: str, header: Header) -> str | None:
        """The field that an unknown heading may be a slip for, of those that the header lacks."""
        lacking = _meanings("column", header.columns.keys() - header.fields.values())
        if close := nearest(_key(text), sorted(lacking), 0.75):
            return lacking[close[0]]
        # `HP at start` in a table that has no other health.
        vital = list(self.form.vital)
        is_vital = any(map(self.is_vital, re.split(r"[\W_]+", text)))
        return vital[-1] if is_vital and set(vital).isdisjoint(header.fields.values()) else None


def _fields(
    meanings: Mapping[str, str], keys: Cells, told: dict[int, str], columns: Mapping[str, Column]
) -> dict[int, str]:
    """A field that the GM gave to one column is taken from any other."""
    said = {n: meant for n, meant in told.items() if meant in columns}
    known = {n: meanings[key] for n, key in keys.items() if key in meanings}
    known = {n: meant for n, meant in known.items() if meant not in said.values()}
    return dict(sorted((known | said).items()))
