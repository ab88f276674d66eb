"""Writes to consoles and pipes, which on Windows are often not UTF-8."""

import codecs
import io
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from shram.core.records import encode

# ASCII for our own signs. anyascii would draw the full and empty cells of a gauge alike.
_SIGNS = dict(zip("▰▱■□●◐○█░×«»→", [*'#.#.*o.#.x""', "->"], strict=True))


def _unencodable_text(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return error.object[error.start : error.end], error.end


def _transliterate(error: UnicodeError) -> tuple[str, int]:
    from anyascii import anyascii

    text, end = _unencodable_text(error)
    return "".join(_SIGNS.get(sign) or anyascii(sign) or "?" for sign in text), end


def _json_escape(error: UnicodeError) -> tuple[str, int]:
    text, end = _unencodable_text(error)
    return "\\u" + text.encode("utf-16-be").hex(" ", 2).replace(" ", "\\u"), end


codecs.register_error("shram-spell", _transliterate)
codecs.register_error("shram-json", _json_escape)


def prepare_streams() -> None:
    """Makes stdout and stderr transliterate what their encoding cannot hold."""
    # A stream that was closed before the start is None.
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="shram-spell")


def print_json(answer: object) -> None:
    """Prints one line of JSON, escaped to ASCII unless the console is UTF-8."""
    line = encode(answer).decode()
    if (sys.stdout.encoding or "utf-8").lower() != "utf-8":
        line = line.encode("ascii", "shram-json").decode()
    print(line, flush=True)


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
    """Yields a callback `(done, total)` that draws a temporary progress bar.

    Rich is imported at the first call, so a short calculation does not wait for it.
    """
    with ExitStack() as stack:

        @cache
        def started() -> Callable[[int, int], None]:
            from rich import console, progress

            bar = progress.Progress(
                progress.BarColumn(),
                progress.TaskProgressColumn(),
                progress.TimeRemainingColumn(),
                "Ctrl-C",
                console=console.Console(stderr=True),
                transient=True,
            )
            task = bar.add_task("")
            stack.enter_context(bar)
            return lambda done, whole: bar.update(task, completed=done, total=whole)

        yield lambda done, whole: started()(done, whole)
