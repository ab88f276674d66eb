"""Styled lines of text, with wrapping and ANSI colours.

Rich could do this, but importing it would take a `hit` past its start-up target. It is used only
for colour on Windows, where old consoles do not understand ANSI codes.
"""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from typing import TextIO
from unicodedata import combining, east_asian_width

Span = tuple[str, str]

_ANSI_CODES = {"bold": 1, "dim": 2, "underline": 4, "strike": 9}
_ANSI_CODES |= {"red": 31, "green": 32, "yellow": 33, "magenta": 35, "cyan": 36}
_ANSI_CODES |= {"bright_white": 97, "on black": 40}


class StyledLine:
    """A line of text. Each part is a string, another StyledLine, or a (text, style) pair."""

    def __init__(self, *parts: "str | Span | StyledLine") -> None:
        self.spans: list[Span] = []
        for part in parts:
            if isinstance(part, StyledLine):
                self.spans += part.spans
            else:
                self.spans.append((part, "") if isinstance(part, str) else part)

    def __bool__(self) -> bool:
        return bool(self.plain)

    @property
    def plain(self) -> str:
        return "".join(text for text, _ in self.spans)

    @property
    def width(self) -> int:
        """The width in terminal cells, after any transliteration for the console's encoding."""
        encoding = sys.stdout.encoding or "utf-8"
        shown = self.plain.encode(encoding, sys.stdout.errors or "replace").decode(encoding)
        return sum(0 if combining(c) else 1 + (east_asian_width(c) in "WF") for c in shown)

    def join(self, items: Iterable["str | StyledLine"]) -> "StyledLine":
        return StyledLine(*[part for item in items for part in (self, item)][1:])

    def padded(self, width: int) -> "StyledLine":
        return StyledLine(self, " " * (width - self.width))

    def words(self) -> list["StyledLine"]:
        found = [StyledLine()]
        for text, style in self.spans:
            first, *rest = text.split(" ")
            found[-1].spans.append((first, style))
            found += [StyledLine((word, style)) for word in rest]
        return found


def styled(text: str, style: str = "") -> StyledLine:
    return StyledLine((text, style))


def with_mark(text: str, mark: str, style: str = "") -> StyledLine:
    """Returns a sentence followed by the dimmed mark of its rule's origin."""
    return StyledLine((text, style), (f" {mark}" if mark else "", "dim"))


def window_width() -> int:
    """Returns the terminal's width. A pipe has no limit, so its lines are never wrapped."""
    if (columns := os.environ.get("COLUMNS", "")).isdecimal() and len(columns) < 5:
        return int(columns) or sys.maxsize
    try:
        return os.get_terminal_size(sys.stdout.fileno()).columns or sys.maxsize
    except (OSError, ValueError):
        return sys.maxsize


def flow(
    head: StyledLine, items: Iterable[StyledLine], between: StyledLine, hang: int | None = None
) -> Iterator[StyledLine]:
    """Lays out the items after `head`, wrapping between them. `hang` indents later lines."""
    limit, indent = window_width(), StyledLine(" " * (head.width if hang is None else hang))
    line, is_line_start = head, True
    for item in items:
        if is_line_start:
            overflows = line.width > indent.width and line.width + item.words()[0].width > limit
        else:
            overflows = line.width + between.width + item.width > limit
        if overflows:
            yield line
            line, is_line_start = indent, True
        if is_line_start and line.width + item.width > limit and " " in item.plain:
            *done, line = flow(line, item.words(), StyledLine(" "), indent.width)
            yield from done
        else:
            line = StyledLine(line, item) if is_line_start else StyledLine(line, between, item)
        is_line_start = False
    yield line


def wrapped(
    head: str | StyledLine, text: StyledLine, hang: int | None = None
) -> Iterator[StyledLine]:
    return flow(StyledLine(head), [text], StyledLine(), hang)


def write(line: StyledLine, stream: TextIO | None = None) -> None:
    """Prints a line, in colour unless the stream is a pipe or NO_COLOR is set."""
    stream = stream or sys.stdout
    coloured = stream.isatty() or os.environ.get("FORCE_COLOR")
    if not coloured or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        stream.write(line.plain.rstrip(" ") + "\n")
    elif sys.platform == "win32":
        from rich import console, text

        screen = console.Console(stderr=stream is sys.stderr, soft_wrap=True)
        screen.print(text.Text.assemble(*line.spans))
    else:
        stream.write("".join(_escaped(*span) for span in line.spans) + "\n")


def _escaped(text: str, style: str) -> str:
    codes = ";".join(str(_ANSI_CODES[word]) for word in re.split(r"(?<!\bon) ", style) if word)
    return f"\x1b[{codes}m{text}\x1b[0m" if codes and text else text
