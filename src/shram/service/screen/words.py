"""The page's translated strings. They hold no campaign data, so they need no token."""

from shram.i18n import Translator, messages
from shram.views.answers import Done

# The kinds of keyword that the page is given as identifiers.
_KEYWORDS = (
    "game",
    "origin",
    "outcome",
    "damage",
    "state",
    "die",
    "group",
    "mechanism",
    "severity",
    "about-tier",
)


class PageWords(Done, frozen=True, kw_only=True):
    lang: str
    words: dict[str, str]


def page_words(lang: str) -> PageWords:
    translator, words = Translator(lang), {}
    for key, text in messages(lang).items():
        family, _, rest = key.partition(".")
        if family == "page":
            words[rest] = text
        elif family in _KEYWORDS:
            words[key] = translator.word(family, rest)
    return PageWords(lang=lang, words=words)
