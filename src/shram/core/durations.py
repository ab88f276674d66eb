"""A length of time as people write it: `3d`, `1ч30м`, `1,5 дня`, `сутки`, `две недели`."""

import re
from fractions import Fraction

from shram.core.errors import NotUnderstood, Refusal
from shram.core.text import LONGEST_NAME, find_keyword, fold, plain_minus, read_whole
from shram.i18n import Translator, identifiers

UNITS = {"week": 604800, "day": 86400, "hour": 3600, "minute": 60, "second": 1}
_PIECE = r"-?[0-9]+(?:[.,][0-9]+)?|[^\W\d]+|[^\s.]"
# `1, 5 days` may be one number or two.
_SPLIT_FRACTION = r"[0-9](\s+[.,]\s*|[.,]\s+)[0-9]|(?<![\w.])[.,][0-9]"


def read_duration(written: str, round_seconds: int | None = None) -> int:
    """In seconds. It may be given in rounds if their length is known."""
    lengths = UNITS | ({"round": round_seconds} if round_seconds else {})
    translator, unclear = Translator("en"), NotUnderstood("bad-duration", text=written)
    if len(written) > LONGEST_NAME or re.search(_SPLIT_FRACTION, written):
        raise unclear
    numerals = {
        fold(s): int(n) for n in identifiers("numeral") for s in translator.spellings("numeral", n)
    }
    found = re.findall(_PIECE, plain_minus(written))
    pieces = list(filter(None, (each if each[-1].isdecimal() else fold(each) for each in found)))
    seconds = 0
    count: int | Fraction | None = None
    for piece in pieces:
        if count is None and (piece[-1].isdecimal() or piece in numerals):
            count = numerals.get(piece) or _read_count(piece)
            continue
        units = find_keyword(piece, "unit", lengths, translator)
        # With no number, only a whole word counts: a lone `d` is likelier a slip.
        if len(units) != 1 or (count is None and len(piece) < 3):
            raise unclear
        seconds, count = seconds + round((1 if count is None else count) * lengths[units[0]]), None
    if count is not None or not pieces:
        raise unclear
    if not seconds:
        raise Refusal("out-of-range.low", text=written, low=1)
    return seconds


def _read_count(written: str) -> int | Fraction:
    whole, _, decimals = written.replace(",", ".").partition(".")
    if not decimals:
        return read_whole(whole, 0)
    # `1,500 s` is as likely a thousand and a half.
    if len(decimals) > 2 or whole.startswith("-"):
        raise NotUnderstood("bad-duration", text=written)
    return read_whole(whole, 0) + Fraction(int(decimals), 10 ** len(decimals))
