"""A shelf served with no terminal: the page lets phones join, and closes the table."""

import asyncio
import signal
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from shram.core.errors import NotUnderstood, Refusal
from shram.server.accepting import Acceptor, NewProtocol
from shram.server.calls import route
from shram.server.home import Home
from shram.server.page import index_route
from shram.server.server import listen_at
from shram.service import addresses
from shram.service.addresses import Preferences
from shram.service.operations import Call, operation
from shram.service.replies import Reply
from shram.service.shelf import Shelf
from shram.views.answers import Done

_NETWORK_POLL_SECONDS = 3


@operation("POST", "/screen/shelf/phones", shelf=True)
def _let_phones_join(call: Call) -> Done:
    shelf, wanted = call.shelf, call.body().get("join")
    if not isinstance(wanted, bool):
        raise NotUnderstood("bad-request")
    shelf.lan = (shelf.lan or addresses.Lan()) if wanted else None
    return Done()


@operation("POST", "/screen/shelf/close", shelf=True)
def _close(call: Call) -> Done:
    return Done()


class Desktop(Home):
    """It is run on loopback, so that Windows asks about its firewall only when phones are wanted.

    Each LAN address then gets a socket of its own: Windows may refuse to move a port that has
    connections from one address to all.
    """

    def __init__(self, shelf: Shelf, preferences: Preferences) -> None:
        super().__init__(shelf)
        self._preferences = preferences
        self._new_protocol: NewProtocol | None = None
        self._acceptors: dict[str, Acceptor] = {}
        self._network_lock = asyncio.Lock()
        shelf.lan = addresses.Lan(picked=preferences.picked) if preferences.phones else None

    def accept_with(self, new_protocol: NewProtocol) -> None:
        self._new_protocol = new_protocol
        self._watching = asyncio.create_task(self._watch_networks())

    def routes(self) -> list[Route]:
        return [
            index_route("desktop/main.js"),
            route(_let_phones_join.method, _let_phones_join.path, self._phones),
            route(_close.method, _close.path, self._close),
            *super().routes(),
        ]

    @asynccontextmanager
    async def lifespan(self) -> AsyncIterator[None]:
        async with super().lifespan():
            yield
            self._watching.cancel()
            self._save_preferences()
            for acceptor in self._acceptors.values():
                await acceptor.close()

    async def _phones(self, request: Request, lang: str) -> Reply | Response:
        answer = await self._answer(_let_phones_join, request, lang)
        await self._update_listeners()
        return answer

    async def _close(self, request: Request, lang: str) -> Reply | Response:
        answer = await self._answer(_close, request, lang)
        if isinstance(answer, Reply) and not answer.refusal:
            # The server finishes the answers that it has begun, this one too.
            signal.raise_signal(signal.SIGTERM)
        return answer

    async def _watch_networks(self) -> None:
        while True:
            # Adapters cannot always be listed while one is coming up.
            with suppress(OSError):
                await self._update_listeners()
            await asyncio.sleep(_NETWORK_POLL_SECONDS)

    async def _update_listeners(self) -> None:
        assert self._new_protocol
        async with self._network_lock:
            lan, port = self.shelf.lan, self._preferences.port
            wanted = await asyncio.to_thread(addresses.lan_addresses) if lan else []
            for address in self._acceptors.keys() - wanted:
                await (acceptor := self._acceptors.pop(address)).close()
                acceptor.drop_connections()
            for address in wanted - self._acceptors.keys():
                # An address that cannot be bound is tried again at the next poll.
                with suppress(Refusal):
                    listener = listen_at(address, port)
                    self._acceptors[address] = Acceptor(listener, self._new_protocol)
            urls = [f"http://{address}:{port}" for address in wanted or ["127.0.0.1"]]
            url = lan.picked if lan and lan.picked and lan.picked in urls else urls[0]
            if url != self.shelf.address.url:
                await self._live.run(partial(self.shelf.move_to, url))
            self._save_preferences()

    def _save_preferences(self) -> None:
        lan = self.shelf.lan
        now = Preferences(self._preferences.port, bool(lan), lan.picked if lan else None)
        if now != self._preferences:
            self._preferences = now
            now.write(self.shelf.path.parent)
