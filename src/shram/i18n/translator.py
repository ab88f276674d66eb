"""Turns a message key and its details into a sentence.

A message is a format string. After the colon may stand plural forms (`{n:day|days}`), `time`,
`+` for a signed number, `refusal`, or a kind of keyword (`{state:state}`). A keyword's entry
lists its spellings with `|` between them; the first is the one shown.

Messages assume no gender. `LANG/variants/female.json` and `male.json` hold those that read
otherwise when it is known. A message that speaks of the terminal has `screen.KEY` beside it.
"""

import re
from collections.abc import Mapping, Sequence
from copy import copy
from fractions import Fraction
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any, TypedDict

import msgspec

LANGUAGES = ("ru", "en")

_UNITS = (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1))
# Left uncompiled, like others that few commands need: compiling them would slow every start.
_UNPRINTABLE = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
_CYRILLIC = "[а-яёА-ЯЁ]"
_LONGEST_QUOTE = 500
_FORMATTER = Formatter()
_FOLDERS = [Path(__file__).parent]


def add_catalogue(folder: Path) -> None:
    """More messages, in a folder for each language."""
    _FOLDERS.append(folder)
    messages.cache_clear()
    identifiers.cache_clear()


def catalogue_files(lang: str) -> list[Path]:
    return [path for folder in _FOLDERS for path in sorted((folder / lang).glob("*.json"))]


@cache
def messages(lang: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for path in catalogue_files(lang):
        found |= msgspec.json.decode(path.read_bytes())
    return found


@cache
def variants(lang: str, name: str) -> dict[str, str]:
    """Other wordings of some messages. A language that needs none has no such file."""
    path = _FOLDERS[0] / lang / "variants" / f"{name}.json"
    return msgspec.json.decode(path.read_bytes(), type=dict[str, str]) if path.exists() else {}


@cache
def identifiers(kind: str) -> tuple[str, ...]:
    """Every keyword of that kind that the catalogues know, in any game."""
    return tuple(key[len(kind) + 1 :] for key in messages("en") if key.startswith(f"{kind}."))


def printable(text: str) -> str:
    """The text without anything that could steer a terminal."""
    return text if text.isprintable() else re.sub(_UNPRINTABLE, "\ufffd", text)


def capital(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]


def mid_sentence(text: str) -> str:
    """Without its capital, unless it begins with an abbreviation."""
    return text if text[1:2].isupper() else text[:1].lower() + text[1:]


def plural_form(lang: str, number: int) -> int:
    number = abs(number)
    if lang != "ru":
        return int(number != 1)
    if 11 <= number % 100 <= 14:
        return 2
    return 0 if number % 10 == 1 else 1 if 2 <= number % 10 <= 4 else 2


# What fills a message's blanks, or a command's fields: plain data, as JSON has it.
Details = dict[str, Any]


class Reason(TypedDict):
    """A refusal as plain data, for a note or another refusal to quote."""

    key: str
    who: str | None
    details: Details


class Translator:
    """One language, with the names that a table's house rules give to their own keywords."""

    def __init__(self, lang: str, names: Mapping[str, Sequence[str]] | None = None) -> None:
        self.lang = lang
        self._messages = messages(lang)
        self._names = names or {}
        self._agreeing: Mapping[str, str] = {}
        self._is_for_screen = False

    def for_screen(self) -> "Translator":
        """For a reader who taps, and so knows no flags or commands."""
        other = copy(self)
        other._is_for_screen = True
        return other

    def agreeing(self, gender: str) -> "Translator":
        """For speaking of one character."""
        if not (forms := variants(self.lang, gender)):
            return self
        other = copy(self)
        other._agreeing = forms
        return other

    def agrees(self, key: str) -> bool:
        """Whether the message has a form for this gender, which can follow a name directly."""
        return key in self._agreeing

    def _message(self, key: str) -> str:
        if self._is_for_screen and (wording := self._messages.get(f"screen.{key}")):
            return wording
        return self._agreeing.get(key) or self._messages[key]

    def knows(self, key: str) -> bool:
        return key in self._messages

    def say(self, key: str, /, **details: object) -> str:
        return "".join(
            text + (self.show(details[field], spec or "") if field else "")
            for text, field, spec, _ in _FORMATTER.parse(self._message(key))
        )

    def word(self, kind: str, identifier: str) -> str:
        key = f"{kind}.{identifier}"
        if self._is_for_screen and kind == "field":
            label = self._messages.get(f"label.{identifier}") or self._messages.get(key, identifier)
            return capital(label.partition("|")[0])
        if key in self._messages:
            return self._message(key).partition("|")[0]
        for name in self._names.get(key, ()):
            if bool(re.search(_CYRILLIC, name)) == (self.lang == "ru"):
                return name
        return printable(identifier)

    def spellings(self, kind: str, identifier: str) -> list[str]:
        """All that a user may type for a keyword, in any language."""
        key = f"{kind}.{identifier}"
        stock = (messages(lang).get(key) for lang in LANGUAGES)
        words = (word for entry in stock if entry for word in entry.split("|"))
        return [identifier, *words, *self._names.get(key, ())]

    def number(self, value: int | float | Fraction, *, signed: bool = False) -> str:
        size = -value if value < 0 else value
        if size == int(size):
            text = str(int(size))
        elif isinstance(value, Fraction) and 10**6 % value.denominator:
            text = str(size)
        else:
            text = f"{float(size):.6f}".rstrip("0").rstrip(".")
            text = text.replace(".", self._messages["decimal-point"])
        return ("−" if value < 0 else "+" if signed and value else "") + text

    def time(self, seconds: int) -> str:
        parts = []
        for unit, length in _UNITS:
            count, seconds = divmod(seconds, length)
            if count:
                parts.append(self.say(f"time.{unit}", n=count))
        return " ".join(parts) or self.say("time.second", n=0)

    def rough_time(self, seconds: int) -> str:
        """Days to the nearest day and hours to the nearest minute, as a person would say them."""
        day, hour, minute = (length for _, length in _UNITS[:3])
        step = day if seconds >= 3 * day else hour if seconds >= day else minute
        if seconds < hour or seconds % step == 0:
            return self.time(seconds)
        rounded = (seconds + step // 2) // step * step
        if step == day:
            return self.say("time.about-days", n=rounded // day)
        return (
            self.say("time.about-hours", hours=rounded // hour)
            if step == hour
            else self.say("time.about", time=self.time(rounded))
        )

    def refusal(self, reason: Reason) -> str:
        """The cause and the cure, from `Refusal.reason`."""
        details = reason["details"]
        text = self.say(f"error.{reason['key']}", **details)
        if details.get("nearest"):
            text += " " + self.say("did-you-mean", nearest=details["nearest"])
        return self.about(reason["who"], text)

    def about(self, name: str | None, text: str) -> str:
        """A sentence under a name, which so never needs declining."""
        return f"{printable(name)}: {mid_sentence(text)}" if name else text

    def show(self, value: Any, spec: str) -> str:
        """One value of a message, in the format that stands after its colon."""
        if spec == "refusal":
            return self.refusal(value)
        if isinstance(value, dict):
            return self.word(value["kind"], value["word"])
        if isinstance(value, list | tuple):
            return ", ".join(self.show(item, spec) for item in value)
        if "|" in spec:
            whole = value == int(value)
            form = spec.split("|")[plural_form(self.lang, int(value)) if whole else 1]
            return f"{self.number(value)} {form}"
        if spec == "time":
            return self.rough_time(value)
        if isinstance(value, int | float | Fraction):
            return self.number(value, signed=spec == "+")
        if spec:
            return self.word(spec, value)
        text = printable(str(value))
        return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…"
