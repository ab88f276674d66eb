"""Styled text. Users' words go in as plain text and are never read as markup."""

import re

from rich.console import Console
from rich.text import Text

_MARK = re.compile(r" \[[^\[\]]*\]$")


def console(*, errors: bool = False) -> Console:
    """Rich itself drops colour in a pipe and under NO_COLOR."""
    return Console(stderr=errors, markup=False, emoji=False, highlight=False, soft_wrap=True)


def line(*parts: str | Text | tuple[str, str]) -> Text:
    return Text.assemble(*parts)


def with_mark(text: str, style: str = "") -> Text:
    """A sentence, with the mark of its origin dimmed."""
    mark = _MARK.search(text)
    return line((text[: mark.start()], style), (mark[0], "dim")) if mark else Text(text, style)
