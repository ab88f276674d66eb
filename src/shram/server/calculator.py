"""Odds are worked out in other processes, so that they never stall the table."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

from shram.core.errors import Refusal
from shram.service.replies import Reply
from shram.service.session import Calculation, calculate

MOST_WAITING = 8


class Calculator:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._waiting = 0
        self._closed = False

    async def answer(self, calculation: Calculation) -> Reply:
        if self._waiting >= MOST_WAITING:
            raise Refusal("too-many.calculations")
        self._waiting += 1
        try:
            # A worker may have died while idle, or under another's job: new ones get one more try.
            for _ in range(2):
                # Two, so that a hit's preview need not wait behind a long simulation.
                pool = self._pool = self._pool or ProcessPoolExecutor(
                    2, multiprocessing.get_context("spawn"), _begin
                )
                try:
                    return await asyncio.wrap_future(pool.submit(calculate, *calculation.job))
                except BrokenExecutor:
                    if self._closed:
                        break
                    self._pool = None if self._pool is pool else self._pool
            raise Refusal("internal.odds")
        finally:
            self._waiting -= 1

    def close(self) -> None:
        self._closed = True
        for child in multiprocessing.active_children():
            child.terminate()
        if self._pool:
            self._pool.shutdown(cancel_futures=True)


def _begin() -> None:
    def leave_with_the_server() -> None:
        if server := multiprocessing.parent_process():
            server.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        # A long calculation must not slow the GM's next tap.
        os.nice(19)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    threading.Thread(target=leave_with_the_server, daemon=True).start()
