"""HTTP helpers for every site: reading the token and the body, and choosing a status."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from shram.core.errors import NotUnderstood, Refusal
from shram.i18n import LANGUAGES
from shram.service.replies import Reply, refuse

_STATUSES = {
    "unauthorized": 401,
    "forbidden": 403,
    "foreign-host": 403,
    "foreign-origin": 403,
    "no-route": 404,
    "too-large.body": 413,
    "too-many": 429,
    "internal": 500,
}

# A handler takes the request and the caller's language.
Handler = Callable[[Request, str], Awaitable[Reply | Response]]


class Site(ABC):
    """What a server serves besides the page: one GM's shelf, or a host's tables."""

    # The language for a request that names none.
    lang: str

    @abstractmethod
    def routes(self) -> list[Route]: ...

    @abstractmethod
    def lifespan(self) -> AbstractAsyncContextManager[None]: ...

    @abstractmethod
    def close_streams(self) -> None:
        """Ends the streams and the calculations, so that the server can stop."""


def response(answer: Reply, *, to_our_page: bool = False) -> Response:
    if answer.download:
        return Response(answer.body, media_type="application/octet-stream")
    # A browser logs each 4xx as an error, and on our page a refused preview is routine.
    key = answer.refusal or ""
    usual = 200 if to_our_page or not key else 409 if answer.understood else 400
    status = _STATUSES.get(key) or _STATUSES.get(key.partition(".")[0], usual)
    challenge = {"WWW-Authenticate": "Bearer"} if status == 401 else None
    return Response(answer.body, status, challenge, "application/json")


def event_stream(events: AsyncIterator[bytes]) -> StreamingResponse:
    # Without this header nginx keeps the events back until its buffer is full.
    headers = {"X-Accel-Buffering": "no"}
    return StreamingResponse(events, headers=headers, media_type="text/event-stream")


def language_of(request: Request) -> str:
    asked = request.query_params.get("lang")
    return asked if asked and asked in LANGUAGES else request.app.state.lang


def token_of(request: Request) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not (token := token.strip()):
        raise Refusal("unauthorized")
    return token


def route(method: str, path: str, handler: Handler) -> Route:
    async def endpoint(request: Request) -> Response:
        lang = language_of(request)
        try:
            answer = await handler(request, lang)
        except Refusal as refusal:
            answer = refuse(refusal, lang)
        if isinstance(answer, Reply):
            return response(answer, to_our_page="shram-page" in request.headers)
        return answer

    return Route(path, endpoint, methods=[method])


async def read_body(request: Request, most: int) -> bytes:
    too_large = Refusal("too-large.body", kilobytes=most // 1024)
    declared = request.headers.get("content-length", "0")
    if len(declared) > 12 or (declared.isdecimal() and int(declared) > most):
        raise too_large
    data = bytearray()
    try:
        async for chunk in request.stream():
            data += chunk
            if len(data) > most:
                raise too_large
    except ClientDisconnect:
        raise NotUnderstood("bad-request") from None
    return bytes(data)


async def no_route(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    body = refuse(Refusal("no-route"), language_of(request)).body
    return Response(body, error.status_code, error.headers, "application/json")
