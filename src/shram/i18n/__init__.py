"""Every word and sentence that a user sees, in Russian and English."""

from shram.i18n.translator import (
    LANGUAGES,
    Details,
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
    "Details",
    "Reason",
    "Translator",
    "add_catalogue",
    "capital",
    "identifiers",
    "messages",
    "mid_sentence",
    "printable",
]
