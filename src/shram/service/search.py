"""Turning what the GM typed into the words that the journal's index may hold."""

import re

from shram.core.text import fold
from shram.i18n import Translator, messages

_MOST_WORDS, _MOST_KEYWORDS = 8, 20
# The journal keeps these by their identifiers, which a reader knows in translation.
_KINDS = ("verb", "wound", "part", "condition", "outcome", "mechanism", "bleeding", "damage")
# «Паромщика» should find «паромщик», so a long enough Russian word loses its ending.
_ENDING = re.compile("(?<=[а-я]{3})(?:[аяыи]ми|[ое]го|[ое]му|[аяоеыи][мхв]|[аеиоуыюяйь]{1,2})$")


def wanted_words(text: str, translator: Translator) -> list[list[str]]:
    """For each word of the search, its stem and the identifiers that it may stand for."""
    keys = (key.split(".") for key in messages(translator.lang))
    spelled = {
        (key[1], fold(translator.word(*key))) for key in keys if len(key) == 2 and key[0] in _KINDS
    }
    stems = (_ENDING.sub("", fold(word)) for word in text.split()[:_MOST_WORDS])
    return [
        [stem, *sorted(key for key, word in spelled if word.startswith(stem))[:_MOST_KEYWORDS]]
        for stem in stems
    ]
