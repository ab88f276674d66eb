"""A progress bar for long calculations."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
    """Yields a function that takes the work done and the whole. The bar leaves no trace.

    Nothing is loaded or drawn until the first call, so a short command pays nothing.
    """
    with ExitStack() as stack:

        @cache
        def started() -> Callable[[int, int], None]:
            from rich.console import Console
            from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

            columns = (BarColumn(), TaskProgressColumn(), TimeRemainingColumn(), "Ctrl-C")
            bar = Progress(*columns, console=Console(stderr=True), transient=True)
            task = bar.add_task("")
            stack.enter_context(bar)
            return lambda done, whole: bar.update(task, completed=done, total=whole)

        yield lambda done, whole: started()(done, whole)
