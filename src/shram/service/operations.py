"""Operations are the routes that HTTP and the pocket's worker both offer."""

import logging
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Literal, NamedTuple

import msgspec

from shram.commands.reading import Typed
from shram.commands.settings import Settings
from shram.core.errors import NotUnderstood, Refusal
from shram.core.records import View
from shram.core.text import LARGEST_ENTRY, read_whole
from shram.service.access import Viewer
from shram.service.data_folder import DataFolder
from shram.service.invocation import Invocation
from shram.service.replies import Reply, refuse, reply, request_key
from shram.service.served import Campaigns
from shram.service.session import Body, Calculation, Session, must_be_gm
from shram.service.shelf import Shelf
from shram.service.subscriptions import Drawing

MOST_BODY = 64 * 1024


@dataclass
class Call:
    """A request to an operation, whose token has been checked."""

    campaigns: Campaigns
    session: Session
    viewer: Viewer
    lang: str
    params: Mapping[str, str]
    data: bytes

    @property
    def shelf(self) -> Shelf:
        if not isinstance(self.campaigns, Shelf):
            raise Refusal("no-route")
        return self.campaigns

    @property
    def folder(self) -> DataFolder:
        if not self.shelf.folder:
            raise Refusal("forbidden.shelf")
        return self.shelf.folder

    @property
    def settings(self) -> Settings:
        return Settings(self.lang)

    def invocation(self, typed: Typed, *, preview: bool = False) -> Invocation:
        settings = self.settings.changed({"preview": preview or self.flag("preview")})
        return self.session.invocation(typed, settings, remote=True)

    def preview_or_write_once(self, act: Callable[[], View]) -> Reply:
        """Runs `act`. A retry, known by the `request_id` parameter, gets the first reply."""
        key = request_key(self.viewer, self.params.get("request_id"))
        if self.flag("preview"):
            return reply(act())
        return self.session.reply_cache.write_once(key, self.lang, act)

    def body(self) -> Body:
        return json_object(self.data)

    def number(self, name: str, low: int = 1, high: int = LARGEST_ENTRY) -> int | None:
        text = self.params.get(name)
        return None if text is None else read_whole(text, low, high)

    def flag(self, name: str) -> bool:
        return self.params.get(name) == "true"


class Stream(NamedTuple):
    """Tells the transport to open a subscription that sends this view."""

    drawing: Drawing


Outcome = Reply | Calculation | Stream
Function = Callable[[Call], View | Outcome]
Method = Literal["GET", "POST", "DELETE"]


class Operation(NamedTuple):
    """A route and its handler. `{name}` in the path is a parameter."""

    method: Method
    path: str
    function: Function
    gm: bool
    most_bytes: int
    shelf: bool = False
    slow: bool = False


def operation(
    method: Method,
    path: str,
    *,
    gm: bool = False,
    most_bytes: int = MOST_BODY,
    shelf: bool = False,
    slow: bool = False,
) -> Callable[[Function], Operation]:
    """Declares an operation. `gm` requires the GM's token, and `shelf` the shelf's key.

    `slow` marks work that grows with the history, which a host runs in a subprocess.
    """
    slow = slow or most_bytes > MOST_BODY
    return lambda function: Operation(method, path, function, gm, most_bytes, shelf, slow)


def operations_in(*modules: ModuleType) -> list[Operation]:
    found = (each for module in modules for each in vars(module).values())
    return [each for each in found if isinstance(each, Operation)]


def perform(
    campaigns: Campaigns,
    token: str,
    wanted: Operation,
    lang: str,
    params: Mapping[str, str],
    data: bytes | None,
) -> Outcome | None:
    """Checks the token and runs the operation, turning any exception into a Reply.

    With `data` None it only checks access, and returns None if the body may be read.
    """
    viewer = None
    try:
        session, viewer = campaigns.admit(token)
        if wanted.gm:
            must_be_gm(viewer)
        if wanted.shelf and not campaigns.is_key(token):
            raise Refusal("forbidden.shelf")
        if data is None:
            return None
        outcome = wanted.function(Call(campaigns, session, viewer, lang, params, data))
        return reply(outcome) if isinstance(outcome, View) else outcome
    except Exception as fault:
        is_gm = bool(viewer and viewer.role == "gm")
        return answer_to_fault(fault, lang, hosted=campaigns.hosted, is_gm=is_gm)


def calculate(path: Path, command: Body, lang: str, *, hosted: bool = False) -> Reply:
    """Runs a Calculation's job on a session of its own."""
    try:
        with closing(Session(path)) as session:
            return reply(session.execute(command, Settings(lang), remote=True))
    except Refusal as refusal:
        return answer_to_fault(refusal, lang, hosted=hosted, is_gm=True)


def answer_to_fault(fault: Exception, lang: str, *, hosted: bool, is_gm: bool = False) -> Reply:
    """Turns an exception into a Reply. Only the GM of a home server is shown file paths."""
    if isinstance(fault, MemoryError):
        fault = Refusal("too-large.memory")
    if not isinstance(fault, Refusal):
        logging.getLogger("shram").error("fault", exc_info=fault)
        return refuse(Refusal("internal", text=type(fault).__name__), lang)
    path = fault.details.get("path")
    # A relative path on a host is only the name of an uploaded file, and is safe to show.
    if path is not None and (Path(path).is_absolute() if hosted else not is_gm):
        fault = Refusal("trouble.hosted" if hosted else "trouble", reason=fault.code)
    return refuse(fault, lang)


def json_object(data: bytes) -> Body:
    try:
        return msgspec.json.decode(data, type=dict[str, object])
    except (ValueError, msgspec.MsgspecError, RecursionError):
        raise NotUnderstood("bad-request") from None
