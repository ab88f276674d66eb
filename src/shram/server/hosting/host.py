"""A host's routes. Each request passes the limits, and then runs at its table or in a worker."""

import asyncio
import gc
import logging
import resource
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from urllib.parse import unquote
from weakref import WeakValueDictionary

from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from shram import __version__
from shram.core.errors import Refusal
from shram.server import openapi, page
from shram.server.calls import Site, event_stream, read_body, route, token_of
from shram.server.hosting import jobs
from shram.server.hosting.limits import ConcurrencyLimit, GuessLimit, TokenBucket, counted_address
from shram.server.hosting.open_tables import OpenTable, OpenTables
from shram.server.workers import Workers
from shram.service import api
from shram.service.access import Viewer, table_of
from shram.service.data_folder import request_hash
from shram.service.hosting.folder import DAY
from shram.service.hosting.operations import (
    create_table,
    host_terms,
    hosted_operations,
    upload_table,
)
from shram.service.hosting.table import Hosting
from shram.service.operations import (
    MOST_BODY,
    Operation,
    Stream,
    answer_to_fault,
    calculate,
    json_object,
    perform,
)
from shram.service.replies import Reply, reply
from shram.service.session import Calculation

_log = logging.getLogger("shram")

_WORKERS = 4
# A refusal past a limit waits this long, or a client that retries at once would fill the processor.
_REFUSAL_DELAY_SECONDS = 0.5
_BODY_SECONDS, _FILE_SECONDS = 20, 300
_FIRST_UPKEEP_SECONDS, _UPKEEP_SECONDS = 60, 3600
# A request costs more at a large table. So each 30 characters there, and each 8 kB of the answer,
# take a token from a further bucket: one for the GM, and one that the players share.
_CHARACTERS_PER_TOKEN, _BYTES_PER_TOKEN = 30, 8 * 1024
_SWITCH_SECONDS = 0.0001
_OBJECTS_BETWEEN_COLLECTIONS = 50_000
_DOWNLOAD_CHUNK = 64 * 1024
_UNGUESSABLE_ID = 20


@dataclass
class Visit:
    """One request to the host."""

    request: Request
    lang: str
    address: str
    # The open table and the concurrency limits that it holds until its answer has been sent.
    held: ExitStack


Handler = Callable[[Visit], Awaitable[Reply | Response]]


class Host(Site):
    def __init__(self, hosting: Hosting, invite: str | None) -> None:
        limits = hosting.limits
        self.hosting, self.lang, self._invite = hosting, hosting.lang, invite
        self._tables = OpenTables(hosting)
        self._workers = Workers(_WORKERS, partial(jobs.set_up_worker, limits.job_megabytes))
        self._job_locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

        self._guesses = GuessLimit(limits.wrong_tries)
        self._address_requests = TokenBucket("too-many.calls", limits.address_requests, 60, 1 / 6)
        self._link_requests = TokenBucket("too-many.calls", limits.requests, 60, 1 / 6)
        self._table_load = TokenBucket("too-many.calls", limits.requests, 60, 1 / 6)
        self._address_tables = TokenBucket("too-many.tables", limits.new_tables, DAY)
        self._all_tables = TokenBucket("too-many.tables-in-all", limits.new_tables_in_all, DAY)
        self._file_rate = TokenBucket("too-many.files", limits.files, 600)
        self._log_lines = TokenBucket("too-many.calls", 1, 600)

        self._link_screens = ConcurrencyLimit("too-many.screens", limits.link_screens)
        self._table_screens = ConcurrencyLimit("too-many.screens-at-table", limits.table_screens)
        self._address_screens = ConcurrencyLimit("too-many.screens-here", limits.address_screens)
        self._all_screens = ConcurrencyLimit("too-many.screens-in-all", limits.screens_in_all)
        self._address_files = ConcurrencyLimit("too-many.files-at-once", 3)
        self._all_files = ConcurrencyLimit("too-many.files-at-once", 12)
        self._address_jobs = ConcurrencyLimit("too-many.calculations", 6)
        self._table_calculations = ConcurrencyLimit("too-many.calculations", 4)

    def routes(self) -> list[Route]:
        handlers: list[tuple[str, str, Handler]] = [
            (each.method, each.path, partial(self._at_table, each))
            for each in hosted_operations(self.hosting.limits)
        ]
        handlers += [
            ("POST", "/api/tables", self._create),
            ("POST", "/api/tables/upload", self._upload),
            ("GET", "/screen/host", self._terms),
        ]
        return [
            *(route(method, path, partial(self._serve, each)) for method, path, each in handlers),
            Route("/health", self._health),
            page.index_route("host/main.js"),
            openapi.HOST_ROUTE,
        ]

    @asynccontextmanager
    async def lifespan(self) -> AsyncIterator[None]:
        # Each screen is a socket, and the usual limit on open files is 1,024.
        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
        # A thread gives up the interpreter at each query. While a large table's thread computes,
        # the others would otherwise wait 5 ms to get it back, dozens of times in one command.
        sys.setswitchinterval(_SWITCH_SECONDS)
        # With Python's usual threshold, a large table's short-lived objects bring on full
        # collections, each of which stops every table for a quarter of a second.
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        upkeep = asyncio.create_task(self._schedule_upkeep())
        _log.info("started, version %s", __version__)
        yield
        upkeep.cancel()
        self._tables.close()
        _log.info("stopped")

    def close_streams(self) -> None:
        self._tables.close_streams()
        self._workers.close()

    async def _serve(self, handler: Handler, request: Request, lang: str) -> Reply | Response:
        address = counted_address(request.client.host if request.client else "")
        with ExitStack() as held:
            try:
                self._address_requests.take(address)
                answer = await handler(Visit(request, lang, address, held))
            except Exception as fault:
                answer = answer_to_fault(fault, lang, hosted=True)
            if not isinstance(answer, Reply):
                return _HeldResponse(answer, held.pop_all())
        key = answer.refusal or ""
        is_notable = key.startswith(("too-many", "trouble", "internal."))
        if is_notable and not self._log_lines.seconds_to_wait((address, key)):
            self._log_lines.charge((address, key))
            _log.warning("%s refused: %s", address, key)
        if key.startswith("too-many"):
            await asyncio.sleep(_REFUSAL_DELAY_SECONDS)
        return answer

    async def _at_table(self, wanted: Operation, visit: Visit) -> Reply | Response:
        token = token_of(visit.request)
        table, viewer = await self._authenticate(visit, token)
        params = {**visit.request.query_params, **visit.request.path_params}
        call = partial(perform, table.table, token, wanted, visit.lang, params)
        if wanted.slow:
            # Check the caller's rights first, so that a stranger's file is never read.
            if refused := await table.run(partial(call, None)):
                assert isinstance(refused, Reply)
                return refused
            self._limit_files(visit)
            self._file_rate.take(table.table.id)
        data = await _read(visit.request, wanted.most_bytes)

        is_gm_command = viewer.role == "gm" and wanted.path == api.command.path
        is_slow = partial(table.table.is_slow_command, token, data)
        if wanted.slow or (is_gm_command and await table.run(is_slow)):
            key = wanted.method, wanted.path
            job = partial(
                jobs.perform_operation, self.hosting, token, key, visit.lang, params, data
            )
            limits = self.hosting.limits
            seconds = limits.file_job_seconds if wanted.slow else limits.job_seconds
            # The table's other requests wait at its lock, not in the threads that all tables share.
            async with self._worker_job(visit, job) as ready, table.lock:
                answer = await self._workers.run(ready, seconds)
            table.notify_changed()
            return _Download(answer.body) if answer.download else answer

        outcome = await table.run(partial(call, data))
        assert outcome
        if isinstance(outcome, Stream):
            self._limit_screens(visit, token, viewer)
            return event_stream(table.stream(token, outcome.drawing, visit.lang))
        if isinstance(outcome, Calculation):
            return await self._calculate(visit, table, outcome)
        if wanted.method != "GET":
            table.notify_changed()
        load_key = table.table.id, viewer.role == "gm"
        self._table_load.charge(load_key, len(outcome.body) // _BYTES_PER_TOKEN)
        return outcome

    async def _authenticate(self, visit: Visit, token: str) -> tuple[OpenTable, Viewer]:
        self._guesses.check_token(token, visit.address)
        try:
            if not self.hosting.folder.holds(table_id := table_of(token)):
                raise Refusal("unauthorized")
            self._link_requests.check(token)
            table = visit.held.enter_context(self._tables.using(table_id))
            viewer, characters = await table.run(partial(table.table.viewer_and_size, token))
        except Refusal as refusal:
            if refusal.code != "unauthorized":
                raise
            self._guesses.record_wrong(token, visit.address)
            raise Refusal("unauthorized.hosted") from None
        self._guesses.record_right(token)
        self._link_requests.take(token)
        self._table_load.take((table_id, viewer.role == "gm"), characters // _CHARACTERS_PER_TOKEN)
        table.mark_used()
        return table, viewer

    async def _calculate(self, visit: Visit, table: OpenTable, calculation: Calculation) -> Reply:
        job = partial(calculate, *calculation.job, hosted=True)
        visit.held.enter_context(self._table_calculations.hold(table.table.id))
        async with self._worker_job(visit, job) as ready:
            answer = await self._workers.calculate(ready, self.hosting.limits.job_seconds)
        return await table.run(partial(calculation.finish, answer))

    @asynccontextmanager
    async def _worker_job(
        self, visit: Visit, job: Callable[[], Reply]
    ) -> AsyncIterator[Callable[[], Reply]]:
        """Waits for the address's earlier jobs, and gives this one a scratch folder.

        An address gets one worker at a time, so that even on two cores it leaves one free.
        """
        visit.held.enter_context(self._address_jobs.hold(visit.address))
        async with self._job_locks.setdefault(visit.address, asyncio.Lock()):
            scratch = visit.held.enter_context(self.hosting.folder.scratch())
            yield partial(jobs.run_job, job, visit.lang, scratch)

    def _limit_screens(self, visit: Visit, token: str, viewer: Viewer) -> None:
        visit.held.enter_context(self._link_screens.hold(token))
        visit.held.enter_context(self._address_screens.hold(visit.address))
        visit.held.enter_context(self._all_screens.hold())
        # The GM is not counted here, so that players cannot crowd the GM out.
        if viewer.role != "gm":
            visit.held.enter_context(self._table_screens.hold(table_of(token)))

    def _limit_files(self, visit: Visit) -> None:
        visit.held.enter_context(self._address_files.hold(visit.address))
        visit.held.enter_context(self._all_files.hold())
        self._file_rate.take(visit.address)

    @contextmanager
    def _limit_new_tables(self, visit: Visit) -> Iterator[Callable[[], object]]:
        """Counts a table in advance, and refunds it unless the yielded function is called."""
        with ExitStack() as refunds:
            for bucket, key in ((self._address_tables, visit.address), (self._all_tables, None)):
                bucket.take(key)
                refunds.callback(bucket.charge, key, -1)
            yield refunds.pop_all

    async def _create(self, visit: Visit) -> Reply:
        body = json_object(data := await _read(visit.request, 4096))
        self._guesses.check_invite(body.get("invite"), self._invite, visit.address)
        with self._limit_new_tables(visit) as confirm:
            digest = _request_hash(visit, body.get("request_id"), data)
            answer = await asyncio.to_thread(create_table, self.hosting, body, visit.lang, digest)
            confirm()
        return answer

    async def _upload(self, visit: Visit) -> Reply:
        query, limits = visit.request.query_params, self.hosting.limits
        invite = unquote(visit.request.headers.get("shram-invite", ""))
        self._guesses.check_invite(invite, self._invite, visit.address)
        with self._limit_new_tables(visit) as confirm:
            self._limit_files(visit)
            data = await _read(visit.request, limits.most_bytes)
            digest = await asyncio.to_thread(_request_hash, visit, query.get("request_id"), data)
            job = partial(
                upload_table, self.hosting, data, query.get("name", ""), visit.lang, digest
            )
            async with self._worker_job(visit, job) as ready:
                answer = await self._workers.run(ready, limits.file_job_seconds)
            if not answer.refusal:
                confirm()
        return answer

    async def _terms(self, visit: Visit) -> Reply:
        return reply(host_terms(self.hosting, visit.lang, needs_invite=bool(self._invite)))

    async def _health(self, _: Request) -> Response:
        ok = self.hosting.folder.has_room()
        return JSONResponse({"ok": ok, "version": __version__}, 200 if ok else 503)

    async def _schedule_upkeep(self) -> None:
        await asyncio.sleep(_FIRST_UPKEEP_SECONDS)
        folder, job = self.hosting.folder, partial(jobs.daily_upkeep, self.hosting)
        while True:
            try:
                if folder.upkeep_is_due():
                    with folder.scratch() as scratch:
                        await self._workers.run(partial(jobs.run_job, job, self.lang, scratch), DAY)
            except (Refusal, OSError):
                _log.exception("the daily round failed")
            await asyncio.sleep(_UPKEEP_SECONDS)


class _HeldResponse(Response):
    """Keeps what a request holds until its answer has been sent, or its reader has left."""

    def __init__(self, inner: Response, held: ExitStack) -> None:
        self._inner, self._held = inner, held

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        seconds = _FILE_SECONDS if isinstance(self._inner, _Download) else None
        with self._held, suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._inner(scope, receive, send)


class _Download(StreamingResponse):
    """Sends a file in chunks, so that a slow reader keeps only one copy of it in memory."""

    def __init__(self, data: bytes) -> None:
        starts = range(0, len(data), _DOWNLOAD_CHUNK)
        chunks = (data[start : start + _DOWNLOAD_CHUNK] for start in starts)
        # Without `identity` it would be compressed on the thread that serves every table.
        headers = {"Content-Length": str(len(data)), "Content-Encoding": "identity"}
        super().__init__(chunks, headers=headers, media_type="application/octet-stream")


def _request_hash(visit: Visit, request_id: object, data: bytes) -> str | None:
    """A repeated request is given the GM's link, so a short id counts at one address only."""
    is_long = isinstance(request_id, str) and len(request_id) >= _UNGUESSABLE_ID
    return request_hash(request_id, data, b"" if is_long else visit.address.encode())


async def _read(request: Request, most: int) -> bytes:
    try:
        async with asyncio.timeout(_FILE_SECONDS if most > MOST_BODY else _BODY_SECONDS):
            return await read_body(request, most)
    except TimeoutError:
        raise Refusal("bad-request.slow") from None
