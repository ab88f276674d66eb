"""The tables in use. A table that nobody is at has no task, no timer and no open file."""

import asyncio
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from shram.server.live import LiveCampaigns
from shram.service.hosting.table import HostedTable, Hosting

# The threads mostly wait for the disk, and each locked file holds one up.
_THREADS = 16
# Polling can be rare, because only the owner's commands write from outside.
_POLL_SECONDS = 5
_LINGER_SECONDS = 5
# A table whose screens would take more than this is redrawn less often.
_SCREEN_BYTES_A_SECOND = 2**20


class OpenTable(LiveCampaigns):
    def __init__(self, table: HostedTable, threads: ThreadPoolExecutor) -> None:
        super().__init__(table, threads, _POLL_SECONDS)
        self.table = table
        self.users = 0
        self.close_timer: asyncio.TimerHandle | None = None
        self.watcher = asyncio.create_task(self.watch())
        self._marked_at = 0.0

    async def redraw(self) -> int:
        self.mark_used()
        sent = await super().redraw()
        await asyncio.sleep(sent / _SCREEN_BYTES_A_SECOND)
        return sent

    def mark_used(self) -> None:
        if time.time() - self._marked_at > 3600:
            self._marked_at = time.time()
            self.table.hosting.folder.mark_used(self.table.id)


class OpenTables:
    def __init__(self, hosting: Hosting) -> None:
        self._hosting = hosting
        self._threads = ThreadPoolExecutor(_THREADS, "table")
        self._open: dict[str, OpenTable] = {}
        self._closing: set[asyncio.Task[None]] = set()

    @contextmanager
    def using(self, table_id: str) -> Iterator[OpenTable]:
        if table_id not in self._open:
            self._open[table_id] = OpenTable(HostedTable(self._hosting, table_id), self._threads)
        table = self._open[table_id]
        if table.close_timer:
            table.close_timer.cancel()
        table.users += 1
        try:
            yield table
        finally:
            table.users -= 1
            if not table.users:
                loop = asyncio.get_running_loop()
                table.close_timer = loop.call_later(_LINGER_SECONDS, self._close_table, table_id)

    def close_streams(self) -> None:
        for table in self._open.values():
            table.close_streams()

    def close(self) -> None:
        for table in self._open.values():
            table.watcher.cancel()
        self._threads.shutdown(cancel_futures=True)

    def _close_table(self, table_id: str) -> None:
        table = self._open.pop(table_id)
        table.watcher.cancel()
        self._closing.add(task := asyncio.create_task(table.run(table.table.close)))
        task.add_done_callback(self._closing.discard)
