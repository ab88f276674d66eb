"""The page, its styles and scripts, and its words. They hold no data, and need no token."""

import mimetypes

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from shram.server.calls import language_of, response
from shram.server.icons import PAGE_FOLDER, icon_sprite
from shram.service.replies import reply
from shram.service.screen.words import page_words

# Windows takes its types from a registry that often has .js wrong.
for _suffix, _type in {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".html": "text/html",
}.items():
    mimetypes.add_type(_type, _suffix)


class _PageFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        answer = await super().get_response(path, scope)
        answer.headers["Cache-Control"] = "no-cache"
        return answer


def index_route(script: str) -> Route:
    """Serves the page with the script that starts it, which differs between editions."""

    async def index(_: Request) -> Response:
        html = (PAGE_FOLDER / "index.html").read_text("utf-8")
        html = html.replace('src="static/main.js"', f'src="static/{script}"')
        return HTMLResponse(html, headers={"Cache-Control": "no-cache"})

    return Route("/", index)


async def _icons(_: Request) -> Response:
    return Response(icon_sprite(), 200, {"Cache-Control": "no-cache"}, "image/svg+xml")


async def _words(request: Request) -> Response:
    return response(reply(page_words(language_of(request))))


ROUTES = [
    index_route("main.js"),
    Route("/static/icons.svg", _icons),
    Mount("/static", _PageFiles(directory=PAGE_FOLDER)),
    Route("/screen/words", _words),
]
