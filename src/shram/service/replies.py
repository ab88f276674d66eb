"""Encoded replies for a transport, and the cache that makes retried requests idempotent."""

from collections.abc import Callable
from typing import NamedTuple

from shram.core.errors import NotUnderstood, Refusal
from shram.core.records import View, encode
from shram.i18n import Translator
from shram.service.access import Viewer
from shram.service.campaign_file import CampaignFile
from shram.storage import requests
from shram.views.refusals import refusal_view


class Reply(NamedTuple):
    body: bytes
    # The refusal's message key, or None for a success.
    refusal: str | None = None
    understood: bool = True
    # Whether the body is a file to save instead of JSON.
    download: bool = False


def reply(view: View) -> Reply:
    return Reply(encode(view))


def refuse(refusal: Refusal, lang: str) -> Reply:
    body = encode(refusal_view(refusal, Translator(lang)))
    return Reply(body, refusal.key, not isinstance(refusal, NotUnderstood))


LONGEST_ID = 200
_KEPT_IN_MEMORY = 200
_LARGEST_IN_MEMORY = 100_000


def request_key(viewer: Viewer, request_id: object) -> str | None:
    if request_id is None:
        return None
    if not (isinstance(request_id, str) and 0 < len(request_id) <= LONGEST_ID):
        raise NotUnderstood("bad-request.id", most=LONGEST_ID)
    return f"{viewer.owner} {request_id}"


class ReplyCache:
    """Gives a repeated `request_id` its first reply, without applying anything again.

    Replies to changes are stored in the campaign's file, and all others in memory.
    """

    def __init__(self, file: CampaignFile) -> None:
        self._file = file
        self._recent: dict[str, Reply] = {}

    def earlier(self, key: str | None) -> Reply | None:
        if not key or key in self._recent:
            return self._recent.get(key or "")
        body = requests.answer_to(self._file.store, key) if self._file.path.exists() else None
        return None if body is None else Reply(body)

    def write_once(self, key: str | None, lang: str, act: Callable[[], View]) -> Reply:
        """Runs `act` and stores its reply in one transaction, so a crash keeps both or neither."""
        store = self._file.store
        try:
            with store.transaction(write=True):
                if earlier := self.earlier(key):
                    return earlier
                answer = reply(act())
                if key:
                    requests.keep(store, key, answer.body)
        except Refusal as refusal:
            return self.refused(key, lang, refusal)
        return answer

    def refused(self, key: str | None, lang: str, refusal: Refusal) -> Reply:
        # A full disk, a busy file or a rate limit may pass, so a retry must really run.
        if "path" in refusal.details or refusal.code == "too-many":
            raise refusal
        return self.remember(key, refuse(refusal, lang))

    def remember(self, key: str | None, answer: Reply) -> Reply:
        if key and len(answer.body) <= _LARGEST_IN_MEMORY:
            self._recent[key] = answer
            if len(self._recent) > _KEPT_IN_MEMORY:
                del self._recent[next(iter(self._recent))]
        return answer
