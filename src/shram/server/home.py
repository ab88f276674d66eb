"""One GM's server. One thread does all work on the campaigns."""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from shram.core.errors import Refusal
from shram.server.calls import Site, event_stream, read_body, route, token_of
from shram.server.live import LiveCampaigns
from shram.server.workers import Workers
from shram.service.all_operations import OPERATIONS
from shram.service.operations import Operation, Stream, calculate, perform
from shram.service.replies import Reply
from shram.service.session import Calculation
from shram.service.shelf import Shelf

_POLL_SECONDS = 0.02
_MOST_CALCULATIONS = 8
_MOST_DEVICES_COUNTED = 100


class Home(Site):
    def __init__(self, shelf: Shelf) -> None:
        self.shelf, self.lang = shelf, shelf.lang
        # There are two, so that a hit's preview need not wait behind a long simulation.
        self._workers, self._calculations = Workers(2), asyncio.Semaphore(_MOST_CALCULATIONS)
        self._thread = ThreadPoolExecutor(1, "campaign")
        self._live = LiveCampaigns(shelf, self._thread, _POLL_SECONDS)

    def routes(self) -> list[Route]:
        return [route(each.method, each.path, partial(self._answer, each)) for each in OPERATIONS]

    @asynccontextmanager
    async def lifespan(self) -> AsyncIterator[None]:
        watching = asyncio.create_task(self._live.watch())
        yield
        watching.cancel()
        self._workers.close()
        self._thread.shutdown(cancel_futures=True)

    def close_streams(self) -> None:
        self._live.close_streams()
        self._workers.close()

    async def _answer(self, operation: Operation, request: Request, lang: str) -> Reply | Response:
        self._count_device(request)
        live, token = self._live, token_of(request)
        params = {**request.query_params, **request.path_params}
        call = partial(perform, self.shelf, token, operation, lang, params)
        # Check the caller's rights first, so that a stranger's body is never read.
        outcome = await live.run(partial(call, None))
        if outcome is None:
            outcome = await live.run(partial(call, await read_body(request, operation.most_bytes)))
            live.notify_changed()
        if isinstance(outcome, Stream):
            return event_stream(live.stream(token, outcome.drawing, lang))
        if isinstance(outcome, Calculation):
            if self._calculations.locked():
                raise Refusal("too-many.calculations")
            async with self._calculations:
                answer = await self._workers.calculate(partial(calculate, *outcome.job))
            return await live.run(partial(outcome.finish, answer))
        assert outcome
        return outcome

    def _count_device(self, request: Request) -> None:
        lan, client, server = self.shelf.lan, request.client, request.scope.get("server")
        is_other = client and server and client.host != server[0]
        if lan and client and is_other and len(lan.devices) < _MOST_DEVICES_COUNTED:
            lan.devices.add(client.host)
