"""A length of time as people write it: `3d`, `1ч30м`, `2 недели`, `сутки`, `две недели`."""

import re

from shram.core.errors import NotUnderstood, Refusal
from shram.core.text import LONGEST_NAME, find_keyword, fold, plain_minus, read_whole
from shram.i18n import Translator, identifiers

UNITS = {"week": 604800, "day": 86400, "hour": 3600, "minute": 60, "second": 1}
_PIECE = r"-?[0-9]+|[^\W\d]+|[^\s.]"
_FRACTION = r"[0-9]\s*[.,]\s*[0-9]"


def read_duration(written: str) -> int:
    """In seconds."""
    translator, unclear = Translator("en"), NotUnderstood("bad-duration", text=written)
    if len(written) > LONGEST_NAME or re.search(_FRACTION, written):
        raise unclear
    numerals = {
        fold(s): int(n) for n in identifiers("numeral") for s in translator.spellings("numeral", n)
    }
    pieces = list(filter(None, map(fold, re.findall(_PIECE, plain_minus(written)))))
    seconds, count = 0, None
    for piece in pieces:
        if count is None and (piece[-1].isdecimal() or piece in numerals):
            count = numerals.get(piece) or read_whole(piece, 0)
            continue
        units = find_keyword(piece, "unit", UNITS, translator)
        # With no number, only a whole word counts: a lone `d` is likelier a slip.
        if len(units) != 1 or (count is None and len(piece) < 3):
            raise unclear
        seconds, count = seconds + (1 if count is None else count) * UNITS[units[0]], None
    if count is not None or not pieces:
        raise unclear
    if not seconds:
        raise Refusal("out-of-range.low", text=written, low=1)
    return seconds
