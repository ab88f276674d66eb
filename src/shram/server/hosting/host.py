"""A host's routes: each call is counted, and then done at its table or by a worker."""

import asyncio
import gc
import logging
import resource
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from contextlib import ExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import TypeVar
from urllib.parse import unquote

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from shram import __version__
from shram.core.errors import Refusal
from shram.server import openapi
from shram.server.calls import Site, event_stream, read_body, route, token_of
from shram.server.hosting import first_page, jobs
from shram.server.hosting.admission import Admission
from shram.server.hosting.allowances import Allowance, Allowances, Places, counted_address
from shram.server.hosting.open_tables import BYTES_A_SECOND, OpenTable, OpenTables
from shram.server.hosting.responses import Download, Holding
from shram.server.hosting.workers import MOST_AT_ONCE, Workers
from shram.service import api
from shram.service.access import table_of
from shram.service.data_folder import request_mark
from shram.service.hosting.folder import DAY
from shram.service.hosting.operations import host_terms, hosted_operations
from shram.service.hosting.table import Hosting
from shram.service.operations import (
    MOST_BODY,
    Operation,
    Outcome,
    Stream,
    answer_to_fault,
    json_object,
    perform,
)
from shram.service.replies import Reply, reply
from shram.service.session import Calculation
from shram.service.vocabulary import VOCABULARY

T = TypeVar("T")

_log = logging.getLogger("shram")

# A refusal past a limit waits this long, or a client that retries at once would fill the processor.
_BRAKE_SECONDS = 0.1
_BODY_SECONDS, _UPLOAD_SECONDS = 20, 300
_FIRST_UPKEEP_SECONDS, _UPKEEP_SECONDS = 60, 3600
# A job may overdraw its allowance, so it is not begun on the last of it.
_LEAST_JOB_SECONDS = 0.5
_UNGUESSABLE_ID = 20
_MOST_FILES = {"address": 3, "all": 12}
# What these keep is in the main process's memory.
_NEVER_APART = {("GET", "/api/events"), ("GET", "/screen/events"), ("POST", "/api/proposals")}
_MOST_JOBS = {"table": 4, "address": MOST_AT_ONCE // 2}


@dataclass
class Visit:
    """One request."""

    request: Request
    lang: str
    address: str
    # What it holds until its answer has been sent.
    held: ExitStack


Handler = Callable[[Visit], Awaitable[Reply | Response]]


class Host(Site):
    def __init__(self, hosting: Hosting, invite: str | None) -> None:
        self.hosting, self.lang, self._limits = hosting, hosting.lang, hosting.limits
        self._allowed, self._places = Allowances(hosting.limits), Places()
        self._admission = Admission(hosting.folder, self._allowed.wrong_tries, invite)
        self._workers = Workers(hosting)
        self._tables = OpenTables(hosting, self._workers, self._allowed.quick_seconds)
        self._log_lines = Allowance("calls", 1, 600)

    def routes(self) -> list[Route]:
        own: list[tuple[str, str, Handler]] = [
            ("POST", "/api/tables", self._create),
            ("POST", "/api/tables/upload", self._bring),
            ("GET", "/screen/host", self._terms),
        ]
        at_tables: list[tuple[str, str, Handler]] = [
            (each.method, each.path, partial(self._at_table, each))
            for each in hosted_operations(self._limits)
        ]
        counted = (
            route(method, path, partial(self._counted, handler))
            for method, path, handler in [*at_tables, *own]
        )
        return [*counted, Route("/health", self._health), first_page.ROUTE, openapi.HOST_ROUTE]

    @asynccontextmanager
    async def life(self) -> AsyncIterator[None]:
        # Each screen is a socket, and the usual limit is 1,024.
        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
        # A thread gives the interpreter up at each query, and would wait 5 ms to get it back.
        sys.setswitchinterval(0.0002)
        # Verbs are loaded as they are needed, which threads must not do at once.
        VOCABULARY.every()
        # With 1,000 screens a full collection stops every table for 0.3 s, and finds little.
        gc.set_threshold(700, 10, 1000)
        upkeep = asyncio.create_task(self._keep_up())
        _log.info("started, version %s", __version__)
        yield
        upkeep.cancel()
        self._tables.close()
        _log.info("stopped")

    def hang_up(self) -> None:
        self._tables.hang_up()
        self._workers.close()

    async def _counted(self, handler: Handler, request: Request, lang: str) -> Reply | Response:
        address = counted_address(request.client.host if request.client else "")
        with ExitStack() as held:
            try:
                self._allowed.address_requests.take(address)
                answer = await handler(Visit(request, lang, address, held))
            except Exception as fault:
                answer = answer_to_fault(fault, lang, hosted=True)
            if not isinstance(answer, Reply):
                return Holding(answer, held.pop_all())
        key = answer.refusal or ""
        if key.startswith(("too-many", "trouble")) and not self._log_lines.wait((address, key), 1):
            self._log_lines.charge((address, key), 1)
            _log.warning("%s refused: %s", address, key)
        if key.startswith("too-many"):
            await asyncio.sleep(_BRAKE_SECONDS)
        return answer

    async def _at_table(self, wanted: Operation, visit: Visit) -> Reply | Response:
        token = token_of(visit.request)
        self._admission.check_token(token, table_id := table_of(token), visit.address)
        self._allowed.requests.take(hash(token))
        table = visit.held.enter_context(self._tables.using(table_id))
        is_gm = (await self._admission.viewer(token, table, visit.address)).role == "gm"
        table.mark_used()
        params = {**visit.request.query_params, **visit.request.path_params}
        call = partial(perform, table.table, token, wanted, visit.lang, params)
        account = "gm" if is_gm else "players"
        if wanted.slow:
            # A stranger's file is never read.
            if refused := await table.work(partial(call, None)):
                assert isinstance(refused, Reply)
                return refused
            self._hold_file(visit, table_id)
        data = await _read(visit.request, wanted.most_bytes)

        known_as = wanted.method, wanted.path
        job = partial(jobs.perform_apart, self.hosting, token, known_as, visit.lang, params, data)
        is_slow = partial(table.table.is_slow, token, data)
        may_be_slow = is_gm and wanted.path == api.command.path
        outcome: Outcome | None = None
        if wanted.slow or (may_be_slow and await table.work_for(account, is_slow)):
            # A campaign can always be taken home: copying its file is counted as a file alone.
            counted = None if known_as == ("GET", "/screen/backup") else "slow"
            outcome = await self._apart(visit, job, counted, table_id, table.turn)
        elif table.is_heavy and known_as not in _NEVER_APART:
            outcome = await table.work_apart(account, job, visit.lang)
        outcome = outcome or await table.work_for(account, partial(call, data))
        assert outcome
        if wanted.method != "GET":
            table.stir()
        if isinstance(outcome, Stream):
            self._hold_screen(visit, token, is_gm=is_gm)
            return event_stream(table.stream(token, outcome.drawing, visit.lang))
        if isinstance(outcome, Calculation):
            return await self._calculated(visit, table, outcome)
        return Download(outcome.body, _UPLOAD_SECONDS) if outcome.download else outcome

    async def _calculated(self, visit: Visit, table: OpenTable, calculation: Calculation) -> Reply:
        _, command, lang = calculation.job
        job = partial(jobs.calculate, self.hosting, table.table.id, command, lang)
        answer = await self._apart(visit, job, "odds", table.table.id)
        return await table.work(partial(calculation.finish, answer))

    async def _apart(
        self,
        visit: Visit,
        job: Callable[[], T],
        account: str | None,
        table_id: str | None = None,
        turn: asyncio.Lock | None = None,
    ) -> T | Reply:
        """With `turn`, the table's other work waits, and not in a thread that all tables share."""
        holders = {"address": visit.address} | ({"table": table_id} if table_id else {})
        keys: list[Hashable] = [(holder, account) for holder in holders.values() if account]
        with ExitStack() as held:
            for kind, holder in holders.items():
                held.enter_context(
                    self._places.hold((holder, "jobs"), _MOST_JOBS[kind], "calculations")
                )
            async with turn or asyncio.Lock():
                for key in keys:
                    self._allowed.slow_seconds.check(key, _LEAST_JOB_SECONDS)
                answer, seconds = await self._workers.run(job, visit.lang)
                for key in keys:
                    self._allowed.slow_seconds.charge(key, seconds)
        return answer

    def _hold_screen(self, visit: Visit, token: str, *, is_gm: bool) -> None:
        """The players cannot take the GM's place."""
        limits = self._limits
        places = [
            (token, limits.link_screens, "screens"),
            (visit.address, limits.address_screens, "screens-here"),
            (None, limits.screens_in_all, "screens-in-all"),
            *([] if is_gm else [(table_of(token), limits.table_screens, "screens-at-table")]),
        ]
        for holder, most, refusal in places:
            visit.held.enter_context(self._places.hold((holder, "screens"), most, refusal))

    def _hold_file(self, visit: Visit, table_id: str | None = None) -> None:
        for holder, most in ((visit.address, _MOST_FILES["address"]), (None, _MOST_FILES["all"])):
            visit.held.enter_context(self._places.hold((holder, "files"), most, "files-at-once"))
        for holder in filter(None, (table_id, visit.address)):
            self._allowed.files.take(holder)

    async def _create(self, visit: Visit) -> Reply:
        body = json_object(data := await _read(visit.request, 4096))
        self._admission.check_invite(body.get("invite"), visit.address)

        async def create() -> Reply:
            mark = _mark(visit, body.get("request_id"), data)
            job = partial(jobs.create, self.hosting, body, visit.lang, mark)
            return await asyncio.wrap_future(self._tables.threads.submit(job))

        return await self._adding(visit, create)

    async def _bring(self, visit: Visit) -> Reply:
        request = visit.request
        self._admission.check_invite(
            unquote(request.headers.get("shram-invite", "")), visit.address
        )

        async def bring() -> Reply:
            self._hold_file(visit)
            data = await _read(request, self._limits.most_bytes)
            name = request.query_params.get("name", "")
            mark = await asyncio.to_thread(
                _mark, visit, request.query_params.get("request_id"), data
            )
            return await self._apart(
                visit, partial(jobs.bring, self.hosting, data, name, visit.lang, mark), "slow"
            )

        return await self._adding(visit, bring)

    async def _adding(self, visit: Visit, add: Callable[[], Awaitable[Reply]]) -> Reply:
        """A table is counted before it is made, and given back if it is refused."""
        counts = [(self._allowed.new_tables, visit.address), (self._allowed.new_tables_in_all, "")]
        with ExitStack() as refunds:
            for allowance, key in counts:
                allowance.take(key)
                refunds.callback(allowance.charge, key, -1)
            if not (answer := await add()).refusal:
                refunds.pop_all()
        return answer

    async def _terms(self, visit: Visit) -> Reply:
        needs_invite = bool(self._admission.invite)
        return reply(host_terms(self.hosting, visit.lang, needs_invite=needs_invite))

    async def _health(self, _: Request) -> Response:
        well = self.hosting.folder.has_room()
        return JSONResponse({"ok": well, "version": __version__}, 200 if well else 503)

    async def _keep_up(self) -> None:
        await asyncio.sleep(_FIRST_UPKEEP_SECONDS)
        unhurried = self._limits._replace(job_seconds=DAY // 10)
        while True:
            try:
                if self.hosting.folder.upkeep_is_due():
                    await self._workers.run(
                        partial(jobs.upkeep, self.hosting), self.lang, unhurried
                    )
            except (Refusal, OSError):
                _log.exception("the daily round could not start")
            await asyncio.sleep(_UPKEEP_SECONDS)


def _mark(visit: Visit, request_id: object, data: bytes) -> str | None:
    """A repeated request is given the GM's link, so a short id counts at one address only."""
    is_long = isinstance(request_id, str) and len(request_id) >= _UNGUESSABLE_ID
    return request_mark(request_id, data, b"" if is_long else visit.address.encode())


async def _read(request: Request, most: int) -> bytes:
    try:
        async with asyncio.timeout(_UPLOAD_SECONDS if most > MOST_BODY else _BODY_SECONDS):
            return await read_body(request, most, BYTES_A_SECOND)
    except TimeoutError:
        raise Refusal("bad-request.slow") from None
