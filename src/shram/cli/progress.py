"""A progress bar for long calculations."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.progress import Progress

from shram.cli.paint import console


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
    """Yields a function that takes the work done and the whole. The bar leaves no trace."""
    with Progress(console=console(errors=True), transient=True) as bar:
        task = bar.add_task("", visible=False)
        yield lambda done, whole: bar.update(task, completed=done, total=whole, visible=True)
