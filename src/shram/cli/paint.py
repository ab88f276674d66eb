"""Rich, for tables and progress bars. Users' words go in as plain text, never as markup."""

from rich.console import Console
from rich.text import Text

from shram.cli import ink


def console(*, errors: bool = False) -> Console:
    """Rich itself drops colour in a pipe and under NO_COLOR."""
    return Console(stderr=errors, markup=False, emoji=False, highlight=False, soft_wrap=True)


def line(*parts: str | Text | ink.Ink | tuple[str, str]) -> Text:
    return Text.assemble(*(p.__rich__() if isinstance(p, ink.Ink) else p for p in parts))


def with_mark(text: str, style: str = "") -> Text:
    return line(ink.with_mark(text, style))
