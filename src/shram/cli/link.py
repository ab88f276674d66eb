"""A link with its QR code."""

import sys
from collections.abc import Iterator
from itertools import zip_longest

import segno

from shram.cli.styled_text import Line, styled, wrapped
from shram.i18n import Translator
from shram.service.verbs.link import Link

# The light modules are drawn, so that without colour the code still reads on a dark console.
_HALVES = "█▄▀ "


def render(answer: Link, translator: Translator) -> Iterator[Line]:
    if answer.url:
        yield from link_with_code(answer.url)
    yield from (line for note in answer.notes for line in wrapped("", styled(str(note.text))))


def link_with_code(url: str) -> Iterator[Line]:
    """A console that lacks the half blocks gets the link alone."""
    yield styled(url, "cyan")
    if b"?" in _HALVES.encode(sys.stdout.encoding, "replace"):
        return
    rows = list(segno.make_qr(url, error="l").matrix_iter(border=2))
    for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue=[0] * len(rows)):
        cells = (_HALVES[bool(up) + 2 * bool(down)] for up, down in zip(upper, lower, strict=True))
        yield styled("".join(cells), "bright_white on black")
