"""The pocket edition's site, on loopback, for tests and benchmarks."""

import base64
import subprocess
import sys
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from shram import Refusal

ROOT = Path(__file__).parents[1]
SUBPATH = "/games/shram/"
# Python takes a while to start on a busy machine.
STARTING = 90_000

both_transports = pytest.mark.parametrize("serve", ["server", "pocket"], indirect=True)

_TRANSPORT = '(await import(new URL("static/transport/index.js", location.href))).transport'
_CALL = f"async ([operation, given]) => ({_TRANSPORT}).call(operation, given)"
_DOWNLOAD = f"""async ([operation, given]) => {{
    const {{ blob }} = await ({_TRANSPORT}).download(operation, given);
    const reader = new FileReader();
    await new Promise(done => Object.assign(reader, {{ onload: done }}).readAsDataURL(blob));
    return reader.result.split(",")[1];
}}"""
_STORE = """async ([name, data]) => {
    const engine = new URL("static/pocket/engine/", location.href);
    const { Database } = await import(`${engine}database.js`);
    const { changedBlocks } = await import(`${engine}blocks.js`);
    const contents = new Uint8Array(await (await fetch(`data:;base64,${data}`)).arrayBuffer());
    const listed = { id: name, path: `/campaigns/${name}`, size: contents.length, modified: 1e12 };
    const blocks = changedBlocks({ contents, usedBytes: contents.length }, null);
    const database = new Database(`shram ${new URL("./", location.href).pathname}`);
    await database.claim();
    await database.write([{ listed, blocks, cutAt: null }], []);
}"""


def build_site(folder):
    subprocess.run([sys.executable, ROOT / "tools/site.py", folder], check=True, stdout=2)
    return folder


class _Files(SimpleHTTPRequestHandler):
    """As plain as a host can be: no compression, and no type but HTML's, CSS's and scripts'."""

    def send_error(self, *given):
        if self.path != "/favicon.ico":
            return super().send_error(*given)
        self.send_response(204)
        return self.end_headers()

    def end_headers(self):
        if self.server.cached:
            self.send_header("Cache-Control", "max-age=3600")
        super().end_headers()

    def guess_type(self, path):
        if self.server.cached:
            return super().guess_type(path)
        known = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}
        return (known | {".svg": "image/svg+xml"}).get(Path(path).suffix, "text/plain")

    def translate_path(self, path):
        self.server.asked.append(name := path.partition("?")[0].removeprefix(SUBPATH))
        self.directory = self.server.folder
        served = path.startswith(SUBPATH) and not name.endswith(self.server.withheld)
        return super().translate_path(f"/{name}" if served else "/missing")

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, *_):
        """A browser that is closed drops its connections."""


class Host:
    """Serves a folder under a sub-path. `asked` lists the files asked for.

    With `cached` it knows every type, and lets the browser keep what it sends.
    """

    def __init__(self, folder, *, cached=False):
        self._server = _Server(("127.0.0.1", 0), _Files)
        self.asked = self._server.asked = []
        self._server.cached = cached
        self.put(folder)
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}{SUBPATH}"
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def put(self, folder, *, without=()):
        """`without` are the endings of files that it pretends not to have."""
        self._server.folder, self._server.withheld = str(folder), tuple(without)

    def stop(self):
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


def call(page, operation, **given):
    return page.evaluate(_CALL, [operation, given])


def download(page, operation, **given):
    return base64.b64decode(page.evaluate(_DOWNLOAD, [operation, given]))


def store(page, url, path, name="campaign.shram"):
    """Puts a file in the browser's storage, as an earlier visit would have left it."""
    page.goto(f"{url}licences.txt")
    page.evaluate(_STORE, [name, base64.b64encode(path.read_bytes()).decode()])


def wait_for_table(page):
    page.wait_for_selector("main", timeout=STARTING)
    return page


def wait_until_saved(page):
    """Until the whole site is in the browser, and is served from there."""
    page.wait_for_function("navigator.serviceWorker.controller", timeout=STARTING)


class Pocket:
    """Stands in for a Server that has one window. A Table given to it goes on inside the page."""

    def __init__(self, site, table=None, lang="ru"):
        self.host, self.table, self.lang = Host(site), table, lang
        self.page = None

    def open(self, page):
        self.page = page
        if self.table:
            self.table.campaign.close()
            store(page, self.host.url, self.table.path)
            self.table.campaign = self
        page.goto(f"{self.host.url}?lang={self.lang}")
        return wait_for_table(page)

    def stop(self):
        self.host.stop()

    def ask(self, command, lang=None, **settings):
        json = {"line": command} if isinstance(command, str) else command
        return call(self.page, "command", json=json | settings, params={"lang": lang or self.lang})

    def do(self, *lines):
        """Gives the answer to the last line. Each must be done."""
        for line in lines:
            answer = self.ask(line)
            assert answer["ok"], (line, answer)
        return answer

    def sheet(self, name):
        return self.do(f'show "{name}"')["characters"][0]

    def execute(self, command, **settings):
        """As a Campaign's."""
        answer = self.ask(command, "en", **settings)
        if not answer["ok"]:
            raise _Refused(answer["error"])
        return answer

    def close(self):
        """As a Campaign's."""


class _Refused(Refusal):
    def __init__(self, error):
        super().__init__(error["code"])
        self.message = error["message"]

    def __str__(self):
        return self.message
