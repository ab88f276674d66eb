"""Immutable values, and their stored form."""

from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, TypeVar, cast

import msgspec

T = TypeVar("T")


# Being immutable, these are in no cycle, so the garbage collector need not walk them.
class Record(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """Defaults are left out when stored, so a field's default is part of the file format."""


class View(msgspec.Struct, frozen=True, gc=False):
    """A part of an answer. Every field is given, unless it is UNSET."""


class Sentence:
    """`lead: body mark` in JSON. The terminal lays the parts out one by one."""

    __slots__ = ("body", "lead", "mark")

    def __init__(self, lead: str | None, body: str, mark: str = "") -> None:
        self.lead, self.body, self.mark = lead, body, mark

    def __str__(self) -> str:
        text = f"{self.lead}: {self.body}" if self.lead else self.body
        return f"{text} {self.mark}" if self.mark else text


def _as_text(value: object) -> str:
    if isinstance(value, Fraction | Sentence):
        return str(value)
    raise NotImplementedError(type(value))


# A campaign has few distinct fractions, and parsing them anew is most of reading an entry.
_fraction = lru_cache(4096)(Fraction)


def read_fraction(_: type, value: Any) -> Fraction:
    # Fraction("1e999999999") would take hours.
    if isinstance(value, str) and ("e" in value.lower() or len(value) > 60):
        raise ValueError(value)
    try:
        return _fraction(value)
    except (ZeroDivisionError, OverflowError) as error:
        raise ValueError(value) from error


encode = msgspec.json.Encoder(enc_hook=_as_text).encode


def plain(view: object) -> Any:
    """As the dicts and lists that its JSON would be read into."""
    return msgspec.to_builtins(view, enc_hook=_as_text)


@cache
def _decoder(kind: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind, dec_hook=read_fraction)


def decode(data: bytes, kind: type[T]) -> T:
    return cast(T, _decoder(cast(Any, kind)).decode(data))


def convert(data: object, kind: type[T]) -> T:
    return msgspec.convert(data, kind, dec_hook=read_fraction)


def as_number(value: Fraction) -> int | float:
    """For JSON only: nothing is computed from it."""
    return int(value) if value.denominator == 1 else float(value)
