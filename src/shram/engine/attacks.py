"""What characters attack with, and how well."""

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
    # The name of the effect card that a harmful hit offers to give.
    inflicts: str | None = None
    # In a game with types of damage a card has no strikes, but a type and a bonus to the roll.
    damage: str | None = None
    bonus: int = 0


class Profile(Record, frozen=True):
    """How a character attacks, for odds: the rules themselves have no attack roll."""

    # Weights from tragedy to triumph, by the attacker's state; `any` is for the other states.
    outcomes: dict[str, tuple[int, ...]] = {}
    strike: str | None = None
    pool: int | None = None
    damage: str | None = None
