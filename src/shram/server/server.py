"""Opens the listening socket, builds the ASGI application and runs it under Uvicorn."""

import asyncio
import errno
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from starlette.applications import Starlette
from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp

from shram.core.errors import Refusal
from shram.server import openapi, page
from shram.server.accepting import Acceptor, NewProtocol
from shram.server.calls import Site, no_route
from shram.server.guard import Guard, Names


def listen(port: int, *, lan: bool) -> socket.socket:
    if lan and port:
        # Windows gives all addresses to one server while another has that port on loopback.
        listen_at("127.0.0.1", port).close()
    return listen_at("0.0.0.0" if lan else "127.0.0.1", port)


def listen_at(address: str, port: int) -> socket.socket:
    listener = socket.socket()
    if sys.platform == "win32":
        # Otherwise a second server may take this port on loopback while this one is on the LAN.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
    else:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    # Accepted sockets inherit this; without it a small answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    try:
        listener.bind((address, port))
        listener.listen()
    except OSError as error:
        listener.close()
        key = "port-busy" if error.errno == errno.EADDRINUSE else "port-busy.denied"
        raise Refusal(key, port=str(port), other=str(max(port + 1, 8421) % 65536)) from None
    return listener


def application(site: Site, names: Names) -> ASGIApp:
    app = Starlette(
        routes=[*site.routes(), *openapi.ROUTES, *page.ROUTES],
        lifespan=lambda _: site.lifespan(),
        exception_handlers={404: no_route, 405: no_route},
    )
    app.add_middleware(GZipMiddleware, minimum_size=2000, compresslevel=3)
    app.router.redirect_slashes = False
    app.state.lang = site.lang
    return Guard(app, names, site.lang)


def run(
    site: Site,
    listener: socket.socket,
    names: Names,
    *,
    on_ready: Callable[[], None],
    proxy: str | None = None,
    on_accepting: Callable[[NewProtocol], None] = lambda _: None,
) -> None:
    """`proxy` is the one address whose X-Forwarded-For is believed.

    `on_accepting` is given what an Acceptor needs to serve the site on another socket.
    """

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets=[])
            self.acceptor = Acceptor(listener, self.new_protocol)
            on_accepting(self.new_protocol)
            on_ready()

        def new_protocol(self) -> asyncio.Protocol:
            return config.http_protocol_class(  # type: ignore[call-arg]
                config=config, server_state=self.server_state, app_state=self.lifespan.state
            )

        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            site.close_streams()
            await self.acceptor.close()
            await super().shutdown(sockets)

        def handle_exit(self, *_: object, **__: object) -> None:
            # Uvicorn's own would raise the signal again, before the demo's folder is removed.
            self.should_exit = True

    config = uvicorn.Config(
        application(site, names),
        log_config=None,
        log_level="error",
        access_log=False,
        server_header=False,
        proxy_headers=bool(proxy),
        forwarded_allow_ips=proxy,
        ws="none",
        timeout_keep_alive=30,
        timeout_graceful_shutdown=2,
    )
    with suppress(KeyboardInterrupt):
        Server(config).run()
