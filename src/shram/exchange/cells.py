"""Parsers for the kinds of cell that every game's roster has: numbers, flags and names."""

import re
import unicodedata
from decimal import Decimal
from typing import get_args

from shram.core.errors import Refusal
from shram.core.text import (
    LONGEST_NOTE,
    find_keyword,
    fold,
    plain_minus,
    read_name,
    read_text,
    read_whole,
)
from shram.engine.field_types import NamedNumber, Scope, Word, is_spelled
from shram.exchange.roster_form import Column, Side, Values
from shram.exchange.spreadsheet import DATE, ERROR, UNCALCULATED
from shram.i18n import Translator

_NUMBER = re.compile(r"[+-]?[0-9]{1,20}(?:[.,][0-9]{0,20})?(?:[eE][+-]?[0-9]{1,2})?")
_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_DIGIT_SPACES = re.compile(r"(?<=[0-9]) (?=[0-9]{3}(?![0-9]))|(?<=^[+-]) ")
_TICKS = {"✓": True, "✔": True, "✅": True, "☑": True, "☐": False, "❌": False}
_FULL_DOTS, _EMPTY_DOTS = "●•⬤⚫", "○◦◯⚪"
_READS_BACK = re.compile(r"[^\W\d_][\w ]*")


def is_blank(text: str) -> bool:
    """Return whether the cell holds only a dash, which people type to mean "nothing"."""
    return len(text) == 1 and plain_minus(text) == "-"


def read_cell(field: str, column: Column, text: str, scope: Scope) -> Values:
    if ERROR.fullmatch(text) and text[0] == "'":
        text = text[1:]
    elif ERROR.fullmatch(text):
        wording = {DATE: "date", UNCALCULATED: "formula"}.get(text, "error")
        raise Refusal(f"bad-cell.{wording}", text=text)
    value = column.read(text, scope)
    return value if isinstance(value, dict) else {field: value}


def read_number(text: str, low: int) -> int:
    """Read a whole number however a spreadsheet shows it: `1 200`, `5,0`, `1E3` or `●●○`."""
    if text and not text.strip(_FULL_DOTS + _EMPTY_DOTS + " \ufe0f"):
        return read_whole(sum(map(text.count, _FULL_DOTS)), low)
    # Only full-width characters are normalized: NFKC on the rest would turn 10² into 102.
    plain = "".join(unicodedata.normalize("NFKC", c) if "！" <= c <= "～" else c for c in text)
    plain = _DIGIT_SPACES.sub("", plain_minus(plain).strip())
    if not _NUMBER.fullmatch(plain):
        raise Refusal("not-a-number", text=text)
    if _THOUSANDS.fullmatch(plain):
        raise Refusal("bad-cell.thousands", text=text)
    number = Decimal(plain.replace(",", "."))
    if number != int(number):
        raise Refusal("not-a-number", text=text)
    return read_whole(int(number), low)


def number_column(low: int = 0, *, ambiguous: bool = False) -> Column:
    return Column(lambda text, _: read_number(text, low), ambiguous=ambiguous)


def named_number_column(named: NamedNumber) -> Column:
    """Accept a number or a word for one.

    A word is stored as it is, so that a replay looks it up in the rules as they are by then.
    """

    def read(text: str, scope: Scope) -> str | int:
        return str(named.read(text, scope)) if text[0].isalpha() else read_number(text, named.low)

    return Column(read, ambiguous=True)


def read_flag(text: str, scope: Scope) -> bool:
    word = re.sub(r"(?<=^[01])[.,]0+$", "", text).rstrip("\ufe0f")
    for answer in ("yes", "no"):
        if is_spelled(word, "answer", [answer], scope.translator) and word[0] != "-":
            return answer == "yes"
    if word in _TICKS:
        return _TICKS[word]
    raise Refusal("bad-cell.flag", text=text)


def without_commas(name: str) -> str:
    """Turn `Rat, giant` into `Rat (giant)`, because in a command a comma separates names."""
    if "," not in name:
        return name
    first, *rest = [part for each in name.split(",") if (part := each.strip())] or [name]
    if not rest or "(" in name:
        return " ".join([first, *rest])
    return f"{first} ({' '.join(rest)})"


def keyword_cell(kind: str, identifier: str, translator: Translator) -> str:
    """Translate a keyword, unless its translation (a house rule's `+1`) would import wrongly."""
    word = translator.word(kind, identifier)
    return word if _READS_BACK.fullmatch(word) else identifier


def flag_cell(value: bool, translator: Translator) -> str:
    return translator.word("answer", "yes" if value else "no")


def _npc(text: str, scope: Scope) -> bool:
    if fold(text) in ("pc", "player", "пк", "ип", "игрок"):
        return False
    return fold(text) in ("npc", "нпс", "нпц") or read_flag(text, scope)


def _gender(text: str, scope: Scope) -> str:
    """Players write what they like here, so any other word means that none is assumed."""
    found = find_keyword(text, "gender", ("female", "male"), scope.translator)
    return found[0] if len(found) == 1 else "none"


NAME = Column(lambda text, _: read_name(without_commas(text)), free_text=True)
LABEL = Column(lambda text, _: read_text(text), free_text=True)
FLAG = Column(read_flag, ambiguous=True)
NPC = Column(_npc, ambiguous=True)
# Every game's roster ends with these columns.
LAST_COLUMNS = {
    "group": NAME,
    "hidden": FLAG,
    "gender": Column(_gender, ambiguous=True),
    "side": Column(Word("side", get_args(Side)).read, ambiguous=True),
    "note": Column(lambda text, _: read_text(text, LONGEST_NOTE), free_text=True),
}
