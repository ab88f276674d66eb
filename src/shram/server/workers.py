"""A pool of processes for slow work, so that it never stalls a table."""

import asyncio
import multiprocessing
import os
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor

from pebble import ProcessExpired, ProcessPool

from shram.core.errors import Refusal
from shram.service.replies import Reply

# A worker is replaced after this many jobs, which frees the memory that a large one took.
_JOBS_PER_WORKER = 200


class Workers:
    """The processes start with the first job, and each begins by calling `set_up`."""

    def __init__(self, count: int, set_up: Callable[[], None] | None = None) -> None:
        self._count, self._set_up = count, set_up
        self._pool: ProcessPool | None = None
        self._pending: set[asyncio.Future[Reply]] = set()
        self._closed = False

    async def run(self, job: Callable[[], Reply], seconds: int | None = None) -> Reply:
        """Runs a picklable job once. It is not repeated, since it may have written already."""
        if self._closed:
            raise Refusal("too-many.restart")
        pool = self._working_pool()
        future = asyncio.wrap_future(pool.schedule(job, timeout=seconds))
        self._pending.add(future)
        future.add_done_callback(self._pending.discard)
        while not (await asyncio.wait([future], timeout=1))[0]:
            # Pebble never answers a job that was given to it just as its pool broke.
            if not pool.active:
                raise Refusal("internal.worker")
        try:
            return future.result()
        except asyncio.CancelledError:
            raise Refusal("too-many.restart") from None
        except TimeoutError:
            raise Refusal("too-large.job", seconds=seconds) from None
        except (ProcessExpired, BrokenExecutor):
            raise Refusal("internal.worker") from None

    async def calculate(self, job: Callable[[], Reply], seconds: int | None = None) -> Reply:
        """Runs a job that only reads, and so can be tried again if its worker dies."""
        for _ in range(2):
            try:
                return await self.run(job, seconds)
            except Refusal as refusal:
                if refusal.key != "internal.worker":
                    raise
        raise Refusal("internal.odds")

    def close(self) -> None:
        self._closed = True
        for future in self._pending:
            future.cancel()
        self._stop_pool()

    def _working_pool(self) -> ProcessPool:
        # Pebble gives up on a whole pool when one of its idle workers is killed.
        if not self._pool or not self._pool.active:
            self._stop_pool()
            spawn = multiprocessing.get_context("spawn")
            self._pool = ProcessPool(self._count, _JOBS_PER_WORKER, _start, [self._set_up], spawn)
        return self._pool

    def _stop_pool(self) -> None:
        if pool := self._pool:
            self._pool = None
            pool.stop()  # type: ignore[no-untyped-call]
            threading.Thread(target=pool.join).start()


def _start(set_up: Callable[[], None] | None) -> None:
    def exit_with_the_server() -> None:
        if server := multiprocessing.parent_process():
            server.join()
            os._exit(0)

    threading.Thread(target=exit_with_the_server, daemon=True).start()
    # NumPy would otherwise start a thread for each core in every worker.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if set_up:
        set_up()
