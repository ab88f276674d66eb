"""Reading words and numbers as people type them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from fractions import Fraction
from functools import lru_cache
from typing import TypeVar

from shram.core.errors import NotUnderstood, Refusal
from shram.core.released_words import oldest
from shram.i18n import LANGUAGES, Translator, printable

T = TypeVar("T")

LARGEST = 1_000_000
LARGEST_ENTRY = 10**12
LONGEST_NAME = 80
LONGEST_NOTE = 500
MOST_LISTED = 12

_MINUS = str.maketrans("−–—‒‐‑", "------")
_SAME = str.maketrans("ё’ʼ`", "е'''", "\u00ad\u200b\u2060\ufeff")
_LATIN_KEYS = "qwertyuiop[]asdfghjkl;'zxcvbnm,."
_RUSSIAN_KEYS = "йцукенгшщзхъфывапролджэячсмитьбю"
_WHOLE = re.compile(r"[+-]?[0-9]+")
_RATIO = r"[+-]?[0-9]{1,12}([.,][0-9]{1,12}|/0{0,9}[1-9][0-9]{0,12})?"


def plain_minus(text: str) -> str:
    return text.translate(_MINUS)


def fold(text: str) -> str:
    """The form in which names are compared: no case, spaces or `ё`."""
    return "".join(unicodedata.normalize("NFC", text).casefold().translate(_SAME).split())


@lru_cache(4096)
def fold_keyword(text: str) -> str:
    return plain_minus(fold(text)).replace("-", "").replace("_", "")


def nearest(text: str, choices: Iterable[str], cutoff: float = 0.6) -> list[str]:
    by_fold = {fold(choice): choice for choice in choices}
    key = fold(text)[:LONGEST_NAME]
    # A word typed in the wrong keyboard layout.
    swapped = key.translate(str.maketrans(_LATIN_KEYS + _RUSSIAN_KEYS, _RUSSIAN_KEYS + _LATIN_KEYS))
    close = get_close_matches(key, by_fold, 1, cutoff) or get_close_matches(
        swapped, by_fold, 1, 0.8
    )
    return [by_fold[match] for match in close]


def numbers_in(text: str) -> list[str]:
    """Folding would make `Rat 1 2` the same as `Rat 12`."""
    return re.findall(r"\d+", text)


def _begins(spelling: str, key: str) -> bool:
    """A number is never completed: `rat1` does not begin `rat10`."""
    return (
        bool(key)
        and spelling.startswith(key)
        and not (key[-1] + (spelling[len(key) :] or " ")[0]).isdecimal()
    )


def matches(key: str, choices: Iterable[tuple[str, T]]) -> list[T]:
    """The choices spelled exactly `key`, or else those that begin with it."""
    begun = [(spelling, value) for spelling, value in choices if _begins(spelling, key)]
    exact = [value for spelling, value in begun if spelling == key]
    return list(dict.fromkeys(exact or [value for _, value in begun]))


def keyword(kind: str, identifier: str) -> dict[str, str]:
    """Stands in a message's details for a word that is shown in the reader's language."""
    return {"kind": kind, "word": identifier}


def find_keyword(
    text: str, kind: str, identifiers: Iterable[str], translator: Translator
) -> list[str]:
    identifiers = list(identifiers)
    if text in identifiers:
        return [text]
    spelled = ((fold_keyword(s), i) for i in identifiers for s in translator.spellings(kind, i))
    return oldest(kind, matches(fold_keyword(text), spelled))


def ambiguous(text: str, kind: str, found: Iterable[str], translator: Translator) -> NotUnderstood:
    """The refusal of a word that fits several keywords. It lists the spellings that fit."""

    def fitting(identifier: str) -> str | dict[str, str]:
        shown = (Translator(lang).word(kind, identifier) for lang in LANGUAGES)
        begun = [
            s for s in translator.spellings(kind, identifier) if fold_keyword(s).startswith(key)
        ]
        return keyword(kind, identifier) if set(begun) & {identifier, *shown} else begun[0]

    key = fold_keyword(text)
    return NotUnderstood("ambiguous-word", text=text, choices=[fitting(each) for each in found])


def read_keyword(text: str, kind: str, identifiers: Iterable[str], translator: Translator) -> str:
    identifiers = list(identifiers)
    found = find_keyword(text, kind, identifiers, translator)
    if len(found) == 1:
        return found[0]
    if found:
        raise ambiguous(text, kind, found, translator)
    shown = [keyword(kind, identifier) for identifier in identifiers]
    spellings = (s for identifier in identifiers for s in translator.spellings(kind, identifier))
    raise NotUnderstood("unknown-word", text=text, choices=shown, nearest=nearest(text, spellings))


def read_named(text: str, things: Mapping[str, T], code: str) -> T:
    """One of the things that a user has named, by its name or a unique beginning."""
    found = matches(fold(text), ((fold(name), name) for name in things))
    if len(found) == 1:
        return things[found[0]]
    if found:
        raise Refusal("ambiguous-name", text=text, choices=some(found))
    raise Refusal(code, text=text, choices=some(things), nearest=nearest(text, things))


def some(names: Iterable[str]) -> list[str]:
    """As many of the names as a message has room for."""
    listed = list(names)
    return [*listed[:MOST_LISTED], "…"] if len(listed) > MOST_LISTED else listed or ["—"]


def read_whole(raw: object, low: int = -LARGEST, high: int = LARGEST) -> int:
    text = plain_minus(str(raw)).strip()
    if not _WHOLE.fullmatch(text):
        raise NotUnderstood("not-a-number", text=str(raw))
    if len(text) > 20 or not low <= int(text) <= high:
        raise Refusal("out-of-range", text=str(raw), low=low, high=high)
    return int(text)


def read_ratio(raw: object, high: int = LARGEST) -> Fraction:
    """`2`, `1.5`, `1,5` or `3/2`, exactly."""
    text = plain_minus(str(raw)).strip()
    if not re.fullmatch(_RATIO, text):
        raise NotUnderstood("not-a-number.ratio", text=str(raw))
    value = Fraction(text.replace(",", "."))
    if not 0 <= value <= high:
        raise Refusal("out-of-range", text=str(raw), low=0, high=high)
    return value


def read_text(raw: str, longest: int = LONGEST_NAME) -> str:
    text = " ".join(unicodedata.normalize("NFC", raw).split())
    if len(text) > longest:
        raise Refusal("too-long", text=text[:20] + "…", longest=longest)
    if not fold(text):
        raise Refusal("bad-text.empty")
    if printable(text) != text:
        raise Refusal("bad-text", text=text)
    return text


def read_name(raw: str) -> str:
    """A character's name, which must not look like a list or a group."""
    name = read_text(raw)
    if "," in name or fold(name).startswith("@"):
        raise Refusal("bad-name", text=name)
    return name
