"""Keeps the open screens of a shelf, or of one hosted table, up to date."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Executor
from contextlib import suppress
from functools import partial
from typing import TypeVar

from shram.core.errors import Refusal
from shram.service.served import Campaigns
from shram.service.subscriptions import Drawing, Subscriber, refresh, report_fault

T = TypeVar("T")

MOST_SCREENS = 50
_HEARTBEAT_SECONDS = 5
# WebKit may hold a chunk back from `fetch` until the next arrives, so a small one follows each.
_NUDGE_SECONDS = 0.03


class LiveCampaigns:
    """Runs work on the campaigns one job at a time, and streams changes to their screens."""

    def __init__(self, campaigns: Campaigns, threads: Executor, poll_seconds: float) -> None:
        self.campaigns, self._threads, self._poll_seconds = campaigns, threads, poll_seconds
        # Held by whatever is using the campaigns.
        self.lock = asyncio.Lock()
        # A screen holds only its latest view, so a slow phone piles nothing up.
        self.screens: dict[Subscriber, asyncio.Event] = {}
        self._changed = asyncio.Event()
        self._closing = False

    async def run(self, job: Callable[[], T]) -> T:
        """Runs the job on a thread. The lock is held until it ends, even if the caller leaves."""
        await self.lock.acquire()
        done = asyncio.get_running_loop().run_in_executor(self._threads, job)
        done.add_done_callback(lambda _: self.lock.release())
        return await asyncio.shield(done)

    def notify_changed(self) -> None:
        """Has the screens redrawn now, without waiting for the next poll."""
        self._changed.set()

    def close_streams(self) -> None:
        self._closing = True
        for has_update in self.screens.values():
            has_update.set()

    def stream(self, token: str, drawing: Drawing, lang: str) -> AsyncIterator[bytes]:
        """Gives server-sent events: the whole view now, and again whenever it differs."""
        if sum(screen.token == token for screen in self.screens) >= MOST_SCREENS:
            raise Refusal("too-many.screens", most=MOST_SCREENS)
        return self._events(Subscriber(token, drawing, lang))

    async def _events(self, screen: Subscriber) -> AsyncIterator[bytes]:
        has_update = self.screens[screen] = asyncio.Event()
        self.notify_changed()
        just_sent = False
        try:
            while not self._closing:
                try:
                    async with asyncio.timeout(_NUDGE_SECONDS if just_sent else _HEARTBEAT_SECONDS):
                        await has_update.wait()
                except TimeoutError:
                    yield b":\n\n" if just_sent else b": alive\n\n"
                    just_sent = False
                    continue
                has_update.clear()
                if self._closing or not (update := screen.update) or update.name == "ended":
                    return
                yield b"event: %s\ndata: %s\n\n" % (update.name.encode(), update.data)
                just_sent = True
        finally:
            del self.screens[screen]

    async def watch(self) -> None:
        """Redraws after each change, and polls, since a terminal writes to the file directly."""
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(self._poll_seconds if self.screens else None):
                    await self._changed.wait()
            self._changed.clear()
            if self.screens:
                await self.redraw()

    async def redraw(self) -> int:
        """Wakes each screen whose view has changed. Gives the number of bytes that they get."""
        screens = list(self.screens)
        try:
            changed = await self.run(partial(refresh, self.campaigns, screens))
        except Exception as fault:  # The watch must go on, or the screens would freeze for good.
            changed = screens
            for screen in screens:
                report_fault(screen, fault, hosted=self.campaigns.hosted)
        for screen in changed:
            if has_update := self.screens.get(screen):
                has_update.set()
        return sum(len(screen.update.data) for screen in changed if screen.update)
