"""Typed values from JSON that anyone may have written, or any editor saved again."""

import re
import unicodedata
from functools import lru_cache
from typing import TypeVar

import msgspec

from shram.core.disk import USUAL_ENCODINGS, decode_text, guess_encoding
from shram.core.errors import Refusal
from shram.core.records import convert
from shram.i18n import printable

T = TypeVar("T")

_LARGEST = 10**17
_LONGEST = 2000
_DEEPEST = 24
# `й` and `ё` as macOS may save them. Not all of NFC: a weapon's key is a folded name, which
# in a few alphabets is decomposed by right.
_DECOMPOSED = re.compile("[иИ]\u0306|[еЕ]\u0308")


def read_parts(data: bytes) -> dict[str, msgspec.Raw]:
    """Splits an object into its undecoded members."""
    encoding = guess_encoding(data, USUAL_ENCODINGS)
    # A campaign may have hundreds of megabytes, and decoding it would take three times that.
    text = data if encoding == "utf-8" else decode_text(data, encoding)
    try:
        return msgspec.json.decode(text, type=dict[str, msgspec.Raw])
    except msgspec.ValidationError:
        raise Refusal("bad-campaign") from None
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise Refusal("bad-campaign.syntax", text=str(error)) from None


def read_value(raw: msgspec.Raw | bytes, kind: type[T], place: str) -> T:
    """Refuses text that could steer a terminal, and numbers that no game reaches."""
    try:
        return convert(_cleaned(msgspec.json.decode(raw), place, 0), kind)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise Refusal("bad-campaign.value", text=f"{place}: {error}") from None


@lru_cache(4096)
def _cleaned_text(text: str) -> str | None:
    """Gives None for text that is too long, or could steer a terminal."""
    if len(text) > _LONGEST:
        return None
    text = _DECOMPOSED.sub(lambda letter: unicodedata.normalize("NFC", letter[0]), text)
    return text if printable(text) == text else None


def _cleaned(value: object, key: str, depth: int) -> object:
    """Undoes what editors do to a file. A refusal names `key`, the nearest key above the value."""
    if isinstance(value, str):
        if (text := _cleaned_text(value)) is not None:
            return text
    elif isinstance(value, (int, float)):
        if abs(value) <= _LARGEST:
            # Some editors write 12 as 12.0.
            return int(value) if isinstance(value, float) and value.is_integer() else value
    elif value is None:
        return None
    elif isinstance(value, dict) and depth <= _DEEPEST:
        members = {_cleaned_text(k): _cleaned(v, k, depth + 1) for k, v in value.items()}
        if None not in members:
            return members
    elif isinstance(value, list) and depth <= _DEEPEST:
        return [_cleaned(each, key, depth + 1) for each in value]
    raise Refusal("bad-campaign.value", text=key)
