"""A link with its QR code."""

from collections.abc import Iterator
from itertools import zip_longest

import segno
from rich.text import Text

from shram.catalogue import Speaker
from shram.language.answers import Answer


def render(answer: Answer, speaker: Speaker) -> Iterator[Text]:
    if answer["url"]:
        yield from link_with_code(answer["url"])
    yield from (Text(note["text"]) for note in answer["notes"])


def link_with_code(url: str) -> Iterator[Text]:
    yield Text(url, "cyan")
    rows = list(segno.make_qr(url, error="l").matrix_iter(border=2))
    # The light modules are drawn, so that without colour it still reads on a dark console.
    for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue=[0] * len(rows)):
        cells = ("█▄▀ "[bool(up) + 2 * bool(down)] for up, down in zip(upper, lower, strict=True))
        yield Text("".join(cells), "bright_white on black")
