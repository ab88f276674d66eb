"""Every word and sentence that a user sees, in Russian and English."""

from shram.i18n.translator import (
    LANGUAGES,
    Reason,
    Translator,
    add_catalogue,
    capital,
    identifiers,
    messages,
    mid_sentence,
    printable,
)

__all__ = [
    "LANGUAGES",
    "Reason",
    "Translator",
    "add_catalogue",
    "capital",
    "identifiers",
    "messages",
    "mid_sentence",
    "printable",
]
