"""Weapon cards, for a game that has them."""

from shram.core.records import Record


class Strike(Record, frozen=True):
    mechanism: str
    contribution: int = 0
    name: str | None = None


class Weapon(Record, frozen=True):
    name: str
    strikes: tuple[Strike, ...]
    quality: int = 0
    # The row of the rules that `quality` follows, if it was given by name.
    grade: str | None = None
