"""Shram's servers, on loopback, for tests and benchmarks."""

import json
import os
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import httpx
import uvicorn

from shram.cli.arguments import TERMINAL_VOCABULARY
from shram.server.guard import Names
from shram.server.home import Home
from shram.server.server import application, listen
from shram.service.shelf import Shelf


class Server:
    """The real `shram serve`, in a process of its own."""

    def __init__(self, path, *options, lang="en", port=0):
        self.path, self.options, self.lang = path, options, lang
        self.port = port
        self.start()

    def start(self):
        """After a stop, on the same port."""
        command = [sys.executable, "-m", "shram", "--json", "--lang", self.lang]
        # With no path it serves the data folder.
        command += ["-c", self.path] if self.path else []
        command += ["serve", "--no-browser", "--port", str(self.port), *self.options]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ)
        self.ready = json.loads(self.process.stdout.readline())
        assert self.ready["ok"], self.ready
        self.token = self.ready["gm_token"]
        self.key = (self.ready["shelf_url"] or "").partition("#")[2]
        self.address = self.ready["url"].partition("/#")[0]
        self.port = int(self.address.rpartition(":")[2])
        self.http = httpx.Client(base_url=self.address, trust_env=False, timeout=60)

    def stop(self, kill=False):
        self.process.kill() if kill else self.process.terminate()
        self.process.wait(20)
        self.process.stdout.close()
        self.http.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def call(self, method, path, token=None, headers=None, **options):
        headers = {"Authorization": f"Bearer {token or self.token}"} | (headers or {})
        return self.http.request(method, path, headers=headers, **options)

    def get(self, path, token=None, **query):
        return self.call("GET", path, token, params=query)

    def post(self, path, token=None, **body):
        return self.call("POST", path, token, json=body)

    def do(self, *lines, token=None):
        """Gives the answer to the last line. Each must be done."""
        for line in lines:
            answer = self.post("/api/commands", token, line=line).json()
            assert answer["ok"], (line, answer)
        return answer

    def sheet(self, name):
        return self.do(f'show "{name}"')["characters"][0]

    def link(self, who):
        return self.do(f"link {who}")["token"]

    @contextmanager
    def events(self, token=None, path="/api/events"):
        """Yields an iterator of the events' data, which ends when the stream does."""
        headers = {"Authorization": f"Bearer {token or self.token}"}
        with self.http.stream("GET", path, headers=headers) as response:
            assert response.status_code == 200

            def data():
                heartbeats = 0
                for line in response.iter_lines():
                    heartbeats += line == ": alive"
                    assert heartbeats < 4, "no event came"
                    if line.startswith("data: "):
                        yield json.loads(line[6:])

            yield data()


class InProcessServer(Server):
    """The application that `shram serve` runs, on a thread of this process, which starts sooner.

    It listens on loopback because Starlette's TestClient cannot read a stream that has not ended.
    A test of flags, signals, kills or the data folder needs a Server.
    """

    def __init__(self, path, *, demo=None, lang="en"):
        self.demo = demo
        super().__init__(Path(path), lang=lang)

    def start(self):
        """After a stop, on the same port."""
        listener = listen(self.port, lan=False)
        self.port = listener.getsockname()[1]
        self.address = f"http://127.0.0.1:{self.port}"
        self._shelf = Shelf(
            self.path, self.address, self.lang, self.demo, TERMINAL_VOCABULARY, port=self.port
        )
        self.token = self._shelf.token
        home = Home(self._shelf)
        config = uvicorn.Config(
            application(home, Names([], None)),
            log_config=None,
            access_log=False,
            proxy_headers=False,
            ws="none",
            timeout_keep_alive=30,
        )
        self._uvicorn = _Uvicorn(config, home)
        self._thread = threading.Thread(target=self._uvicorn.run, args=[[listener]], daemon=True)
        self._thread.start()
        self.http = httpx.Client(base_url=self.address, trust_env=False, timeout=60)

    def stop(self):
        self.http.close()
        self._uvicorn.should_exit = True
        self._thread.join(20)
        assert not self._thread.is_alive(), "the server did not stop"
        self._shelf.close()


class _Uvicorn(uvicorn.Server):
    def __init__(self, config, site):
        super().__init__(config)
        self._site = site

    async def shutdown(self, sockets=None):
        self._site.close_streams()
        await super().shutdown(sockets)


def shram(*arguments, lang="en"):
    """One command in a process of its own. Gives its JSON."""
    command = [sys.executable, "-m", "shram", "--json", "--lang", lang, *map(str, arguments)]
    return json.loads(subprocess.run(command, capture_output=True, timeout=300).stdout)


class Host(Server):
    """`path` is its data folder, and `token` the GM's of the table last made."""

    def __init__(self, path, *options, url="https://shram.example", lang="en", port=0, **caps):
        self.url, self.log, self.token = url, path.with_name(f"{path.name}.log"), None
        capped = [word for pair in caps.items() for word in ("--cap", "=".join(map(str, pair)))]
        super().__init__(path, *options, *capped, lang=lang, port=port)

    def start(self):
        command = [sys.executable, "-m", "shram", "--json", "--lang", self.lang, "host"]
        command += ["--data", self.path, "--url", self.url, "--port", str(self.port), *self.options]
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log)
        self.ready = json.loads(self.process.stdout.readline())
        assert self.ready["ok"], self.ready
        self.port = self.ready["port"]
        self.address = f"http://127.0.0.1:{self.port}"
        self.http = httpx.Client(base_url=self.address, trust_env=False, timeout=120)

    def new_table(self, *lines, game="ide4", **body):
        answer = self.http.post("/api/tables", json={"game": game, **body}).json()
        assert answer["ok"], answer
        self.token = answer["gm_token"]
        self.do(*lines, "show")
        return self.token

    def file_of(self, token):
        return self.path / "tables" / token[:16] / "table.shram"

    def owner(self, *options):
        return shram("tables", "--data", self.path, *options)
