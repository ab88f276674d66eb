"""Turns away other sites' pages and foreign host names, and sets the page's security policy."""

import re
import socket
from typing import NamedTuple

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from shram.core.errors import Refusal
from shram.server.calls import response
from shram.service.replies import refuse

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


_HOST = re.compile(r"(\[[0-9a-f:.]+\]|[^:]*)(:[0-9]*)?")


class Names(NamedTuple):
    """The host names that a server accepts, besides loopback."""

    hosts: list[str]
    # Its public address. A proxy may put another name in `Host`, but leaves `Origin` alone.
    url: str | None
    lan: bool = False


class Guard:
    def __init__(self, app: ASGIApp, names: Names, lang: str) -> None:
        self.app, self.lang, self.url = app, lang, names.url
        computer = socket.gethostname()
        own = [computer, f"{computer}.local"] if names.lan else []
        own += [_name_in(names.url.partition("://")[2]) or ""] if names.url else []
        self.hosts = {name.lower() for name in ("localhost", "127.0.0.1", *names.hosts, *own)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        code = self._refusal_key(scope)
        app = response(refuse(Refusal(code), self.lang)) if code else self.app
        await app(scope, receive, send_guarded)

    def _refusal_key(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        # The address that the request came in on is ours, whatever network we are on by now.
        arrived_at = (scope.get("server") or [None])[0]
        if not (name := _name_in(host)) or (name not in self.hosts and name != arrived_at):
            return "foreign-host"
        ours = f"http://{host}", f"https://{host}", self.url
        if headers.get("origin", ours[0]) not in ours:
            return "foreign-origin"
        # A link in a chat may open the page; nothing else may come from another site.
        opens_page = scope["path"] == "/" and headers.get("sec-fetch-mode") == "navigate"
        if headers.get("sec-fetch-site") in ("cross-site", "same-site") and not opens_page:
            return "foreign-origin"
        return None


def _name_in(host: str) -> str | None:
    found = _HOST.fullmatch(host)
    return found[1] if found else None
