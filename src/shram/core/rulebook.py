"""A game's values, each with its origin, and a table's own values on top."""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, TypeVar

import msgspec

from shram.core.records import Record, convert
from shram.core.text import LARGEST

Origin = Literal["book", "derived", "parent", "default", "suggested", "house"]
Whole = Annotated[int, msgspec.Meta(ge=-LARGEST, le=LARGEST)]
Count = Annotated[int, msgspec.Meta(ge=0, le=LARGEST)]
Positive = Annotated[int, msgspec.Meta(ge=1, le=LARGEST)]
Seconds = Annotated[int, msgspec.Meta(ge=1, le=1000 * LARGEST)]
# Rules by dotted key, such as `bands.partial`, as TOML or JSON has them.
Values = dict[str, Any]


class Named(Record, frozen=True, kw_only=True):
    """A row of a table that house rules can add to. `names` are the words for it."""

    names: tuple[str, ...] = ()


class ConditionRule(Named, frozen=True):
    rounds: Count = 0


class ClockRule(Record, frozen=True):
    round_seconds: Positive


class GameRules(Record, frozen=True, kw_only=True):
    """What the table needs from the rules of any game."""

    # The table that holds each kind of keyword.
    KEYWORDS: ClassVar[dict[str, str]] = {"condition": "conditions"}
    # The kind of keyword that names the rows of each table which takes no new ones.
    FIXED_ROWS: ClassVar[dict[str, str]] = {}
    # For each `table.field` that holds keywords: their kind, and those that have no row.
    CHOICES: ClassVar[dict[str, tuple[str, ...]]] = {}
    # For each table that takes new rows, one that is valid beside the stock rules and the others.
    SAMPLE_ROWS: ClassVar[dict[str, dict[str, object]]] = {"conditions": {"rounds": 2}}

    # Values of our own that an older campaign's copy of the rules lacks. Each field has a default.
    LATER_DEFAULTS: ClassVar[tuple[str, ...]] = ()
    # What we suggest for the book's tables that we lack. Nothing here acts until the GM asks.
    SUGGESTIONS: ClassVar[dict[str, int]] = {}

    clock: ClockRule
    conditions: dict[str, ConditionRule]
    origins: dict[str, Origin]

    @classmethod
    def row_kinds(cls) -> dict[str, str]:
        """For each table that has rows, the kind of keyword that names them."""
        return cls.FIXED_ROWS | {table: kind for kind, table in cls.KEYWORDS.items()}

    def origin(self, key: str) -> Origin:
        """A value that the stock file lacks belongs to a row that a table added."""
        return self.origins.get(key, "default" if key in self.LATER_DEFAULTS else "house")

    def keywords(self, kind: str) -> dict[str, Named]:
        table: dict[str, Named] = getattr(self, self.KEYWORDS[kind])
        return table

    def names(self) -> dict[str, tuple[str, ...]]:
        return {
            f"{kind}.{identifier}": row.names
            for kind in self.KEYWORDS
            for identifier, row in self.keywords(kind).items()
            if row.names
        }


R = TypeVar("R", bound=GameRules)


class Stock(Record, frozen=True):
    value: Any
    origin: Origin


class RuleBook(Record, frozen=True):
    """Values are keyed by dotted paths, such as `bands.partial`."""

    stock: dict[str, Stock]
    house: Values = {}
    # Our suggestions that the GM has taken: empty if they declined, and None until they choose.
    suggested: dict[str, int] | None = None

    def values(self) -> Values:
        return self.without_house() | self.house

    def without_house(self) -> Values:
        return {key: stock.value for key, stock in self.stock.items()} | (self.suggested or {})

    def origins(self) -> dict[str, Origin]:
        house: dict[str, Origin] = dict.fromkeys(self.house, "house")
        suggested: dict[str, Origin] = dict.fromkeys(self.suggested or (), "suggested")
        return {key: stock.origin for key, stock in self.stock.items()} | suggested | house

    def rules(self, kind: type[R]) -> R:
        return convert(nest(self.values()) | {"origins": self.origins()}, kind)


def nest(values: Values) -> Values:
    tree: Values = {}
    for key, value in values.items():
        *tables, last = key.split(".")
        branch = tree
        for table in tables:
            branch = branch.setdefault(table, {})
        branch[last] = value
    return tree


def read_stock(path: Path) -> RuleBook:
    def leaves(table: Values, prefix: str) -> Iterator[tuple[str, Stock]]:
        for key, value in table.items():
            if "origin" in value:
                yield prefix + key, convert(value, Stock)
            else:
                yield from leaves(value, f"{prefix}{key}.")

    return RuleBook(dict(leaves(tomllib.loads(path.read_text(encoding="utf-8")), "")))
