"""Every word and sentence that a user sees, in Russian and English."""

from shram.catalogue.speaker import LANGUAGES, Speaker, messages, printable

__all__ = ["LANGUAGES", "Speaker", "messages", "printable"]
