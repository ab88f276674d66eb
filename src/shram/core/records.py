"""Immutable values, and their stored form."""

from fractions import Fraction
from functools import cache
from typing import Any, TypeVar, cast

import msgspec

T = TypeVar("T")


class Record(msgspec.Struct, frozen=True, omit_defaults=True):
    """Defaults are left out when stored, so a field's default is part of the file format."""


def _write_fraction(value: object) -> str:
    if isinstance(value, Fraction):
        return str(value)
    raise NotImplementedError(type(value))


def _read_fraction(_: type, value: Any) -> Fraction:
    # Fraction("1e999999999") would take hours.
    if isinstance(value, str) and ("e" in value.lower() or len(value) > 60):
        raise ValueError(value)
    try:
        return Fraction(value)
    except (ZeroDivisionError, OverflowError) as error:
        raise ValueError(value) from error


encode = msgspec.json.Encoder(enc_hook=_write_fraction).encode


@cache
def _decoder(kind: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind, dec_hook=_read_fraction)


def decode(data: bytes, kind: type[T]) -> T:
    return cast(T, _decoder(cast(Any, kind)).decode(data))


def convert(plain: Any, kind: type[T]) -> T:
    return msgspec.convert(plain, kind, dec_hook=_read_fraction)


def as_number(value: Fraction) -> int | float:
    """For JSON only: nothing is computed from it."""
    return int(value) if value.denominator == 1 else float(value)
