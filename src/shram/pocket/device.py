"""The operations, for a page that reaches them through a worker and not over HTTP.

All that crosses to JavaScript is text, bytes, numbers and tuples of them.
"""

from itertools import count
from pathlib import Path
from typing import NamedTuple, Protocol

import msgspec

from shram.core.errors import Refusal
from shram.pocket.shelf import OneScreenShelf
from shram.service.all_operations import OPERATIONS
from shram.service.operations import MOST_BODY, calculate, perform
from shram.service.replies import Reply, refuse
from shram.service.screen.cards import screen_view
from shram.service.session import Calculation
from shram.service.subscriptions import Subscriber, refresh

_ROUTES = {f"{each.method} {each.path[1:]}": each for each in OPERATIONS}


class JsBuffer(Protocol):
    def to_bytes(self) -> bytes: ...


class WorkerReply(NamedTuple):
    """`kind` is `json`, `file`, or `job`: a calculation on the file at `path`, to be finished."""

    kind: str
    body: bytes | str
    path: str = ""
    number: int = 0


class Device:
    """What the table's worker calls. A `viewer` is `gm` or `spectator`.

    When the browser refuses to store a change, the call is made again with the reason as `trouble`.
    """

    def __init__(self, folder: str, lang: str) -> None:
        self._folder, self._lang = Path(folder), lang
        self._opened: OneScreenShelf | None = None
        self._screen: Subscriber | None = None
        self._jobs: dict[int, Calculation] = {}
        self._numbers = count(1)

    @property
    def _shelf(self) -> OneScreenShelf:
        """Opening the shelf may write, so it waits for the first request, which is stored."""
        self._opened = self._opened or OneScreenShelf(self._folder, self._lang)
        return self._opened

    def release(self) -> None:
        """Closes the files, before the worker reverts them to what is stored."""
        if self._opened:
            self._opened.release()

    def most_bytes(self, route: str) -> int:
        return _ROUTES[route].most_bytes if route in _ROUTES else MOST_BODY

    def call(
        self, route: str, viewer: str, lang: str, params: str, data: JsBuffer, trouble: str
    ) -> WorkerReply:
        """Performs an operation. `params` is a JSON object of strings."""
        body, most = data.to_bytes(), self.most_bytes(route)
        if route not in _ROUTES:
            return self.refuse("no-route", lang)
        if len(body) > most:
            return _answer(refuse(Refusal("too-large.body", kilobytes=most // 1024), lang))
        given = msgspec.json.decode(params)
        outcome = perform(self._shelf, viewer, _ROUTES[route], lang, given, body)
        if isinstance(outcome, Calculation):
            self._jobs[number := next(self._numbers)] = outcome
            path, *job = outcome.job
            return WorkerReply("job", msgspec.json.encode(job).decode(), str(path), number)
        if not isinstance(outcome, Reply):
            return self.refuse("no-route", lang)
        if trouble and outcome.refusal == "write-failed":
            return self.refuse(trouble, lang)
        return _answer(outcome)

    def finish(self, number: int, result: str, lang: str) -> WorkerReply:
        """`result` is what `run_calculation` gave, or else the key of a refusal."""
        calculation = self._jobs.pop(number)
        if not result.startswith("["):
            return self.refuse(result, lang)
        return _answer(calculation.finish(msgspec.json.decode(result, type=Reply)))

    def view(self, viewer: str, lang: str, anew: bool, trouble: str) -> tuple[str, bytes]:
        """Gives the name and data of the screen's update. The name is empty if nothing is new."""
        campaign = self._shelf.on_screen()
        if not (trouble or campaign.session.demo):
            campaign.session.file.back_up_if_due()
        if anew or not (self._screen and self._screen.seen and self._screen.seen[0] is campaign):
            self._screen = Subscriber(viewer, screen_view, lang)
        if not refresh(self._shelf, [self._screen]) or not self._screen.update:
            return "", b""
        name, data = self._screen.update
        if name == "trouble" and trouble:
            data = refuse(Refusal(trouble), lang).body
        return name, data

    def refuse(self, key: str, lang: str) -> WorkerReply:
        return _answer(refuse(Refusal(key), lang))


def _answer(reply: Reply) -> WorkerReply:
    return WorkerReply("file" if reply.download else "json", reply.body)


def run_calculation(copy: str, job: str) -> str:
    """Runs a job in a calculator's worker, on its copy of the campaign."""
    return msgspec.json.encode(calculate(Path(copy), *msgspec.json.decode(job))).decode()
