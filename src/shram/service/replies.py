"""What a session gives a transport: bytes, and whether they are a refusal."""

from typing import NamedTuple

from shram.core.errors import NotUnderstood, Refusal
from shram.core.records import View, encode
from shram.i18n import Translator
from shram.views.refusals import refusal_view


class Reply(NamedTuple):
    body: bytes
    # The refusal's key, if it is one.
    refusal: str | None = None
    understood: bool = True
    # A file to be saved, in place of JSON.
    download: bool = False


def reply(view: View) -> Reply:
    return Reply(encode(view))


def refuse(refusal: Refusal, lang: str) -> Reply:
    body = encode(refusal_view(refusal, Translator(lang)))
    return Reply(body, refusal.key, not isinstance(refusal, NotUnderstood))
