"""The kinds of value that a command's fields take.

Words from a terminal and typed JSON pass through the same `read`, which gives the value that
the journal stores. `use` turns that into what the verb's function receives.
"""

import os.path
import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar, cast

from shram.core import text as typed
from shram.core.dice import Dice
from shram.core.durations import UNITS, read_duration
from shram.core.errors import NotUnderstood, Refusal
from shram.core.text import LARGEST, LONGEST_NAME, fold, fold_keyword
from shram.engine.entries import Args
from shram.engine.state import Anyone, State
from shram.i18n import Translator, mid_sentence, printable

# A JSON Schema.
Schema = dict[str, Any]
# Code that handles every kind of field leaves V out; `typing` has no such defaults before 3.13.
if TYPE_CHECKING:
    import typing_extensions

    V = typing_extensions.TypeVar("V", default=Any)
else:
    V = TypeVar("V")


class Scope:
    """What words can refer to: the characters, weapons and rules of one state."""

    def __init__(self, state: State, lang: str = "en") -> None:
        self.state = state
        self.translator = Translator(lang, state.rules.names())

    @cached_property
    def by_name(self) -> dict[str, Anyone]:
        return {fold(character.name): character for character in self.state.characters.values()}

    @cached_property
    def groups(self) -> dict[str, str]:
        return {fold(c.group): c.group for c in self.state.characters.values() if c.group}


def wrong_type(raw: object) -> NotUnderstood:
    try:
        return NotUnderstood("wrong-type", text=str(raw))
    except (ValueError, RecursionError):
        # Python will not write out a number of thousands of digits, or a list nested that deep.
        return NotUnderstood("wrong-type", text="…")


def as_text(raw: object) -> str:
    is_huge = isinstance(raw, int) and abs(raw) > 10**100
    if is_huge or isinstance(raw, bool) or not isinstance(raw, str | int | float):
        raise wrong_type(raw)
    return str(raw)


class Kind(Generic[V]):
    """A type of field. V is its value as the journal stores it."""

    # The control that a form shows for it.
    widget = "text"
    # Whether it may run over several words without quotes.
    runs_on = False
    repeats = False

    def under(self, args: Mapping[str, object]) -> "Kind":
        """The type that the field has beside the command's other fields."""
        return self

    def read(self, raw: object, scope: Scope) -> V:
        raise NotImplementedError

    def holds(self, value: object, scope: Scope) -> bool:
        """Whether `read` could have given this value, which came from outside. It may raise."""
        again = self.read(value, scope)
        return bool(again == value and type(again) is type(value))

    def use(self, value: V, state: State) -> object:
        return value

    def with_current_names(self, value: V, scope: Scope, lost: list[str] | None) -> V:
        """The value with today's names for any characters in it."""
        return value

    def write(self, value: V, translator: Translator) -> list[str]:
        """The words that would be read as this value."""
        return [
            translator.word(value["kind"], value["word"]) if isinstance(value, dict) else str(value)
        ]

    def choices(self, scope: Scope) -> dict[str, str]:
        """Values to offer, each with the word to show for it."""
        return {}

    def knows(self, text: str, scope: Scope) -> bool:
        """Whether the text, spaces and all, is exactly one value."""
        return fold(text) in map(fold, self.choices(scope).values())

    def schema(self) -> Schema:
        return {"type": "string"}


class Term(Kind[str]):
    """A short text that takes one word of a line unless it is quoted."""

    def read(self, raw: object, scope: Scope) -> str:
        return typed.read_text(as_text(raw))


class Text(Kind[str]):
    def __init__(self, longest: int = LONGEST_NAME, *, hints: str | None = None) -> None:
        self.longest, self.hints, self.runs_on = longest, hints, True

    def read(self, raw: object, scope: Scope) -> str:
        return typed.read_text(as_text(raw), self.longest)

    def choices(self, scope: Scope) -> dict[str, str]:
        if self.hints in scope.state.rules.KEYWORDS:
            words = [
                scope.translator.word(self.hints, k) for k in scope.state.rules.keywords(self.hints)
            ]
        else:
            words = scope.translator.say(f"hints.{self.hints}").split("|") if self.hints else []
        return {word: word for word in words}


class Name(Kind[str]):
    """A name for a character."""

    def read(self, raw: object, scope: Scope) -> str:
        return typed.read_name(as_text(raw))


class Flag(Kind[bool]):
    widget = "flag"

    @staticmethod
    def check(raw: object) -> bool:
        if not isinstance(raw, bool):
            raise wrong_type(raw)
        return raw

    def read(self, raw: object, scope: Scope) -> bool:
        return self.check(raw)

    def write(self, value: bool, translator: Translator) -> list[str]:
        return []

    def schema(self) -> Schema:
        return {"type": "boolean"}


class Number(Kind[int | str]):
    """A whole number. Subclasses also store the words or the dice that stand for one."""

    widget = "number"

    def __init__(self, low: int = -LARGEST, high: int = LARGEST) -> None:
        self.low, self.high = low, high

    def read(self, raw: object, scope: Scope) -> int | str:
        return typed.read_whole(as_text(raw), self.low, self.high)

    def schema(self) -> Schema:
        return {"type": "integer", "minimum": self.low, "maximum": self.high}


class NamedNumber(Number):
    """A number, or a row of the rules that stands for one: `giant` for Size 6."""

    widget = "text"

    def __init__(self, kind: str, attribute: str, low: int = -LARGEST) -> None:
        super().__init__(low)
        self.attribute, self.word = attribute, Word(kind, ruled=True)

    def read(self, raw: object, scope: Scope) -> int | str:
        """A row is stored by name, so that a replay meets the rules as corrected."""
        is_word = as_text(raw).strip()[:1].isalpha()
        return self.word.read(raw, scope) if is_word else super().read(raw, scope)

    def use(self, value: int | str, state: State) -> int:
        if isinstance(value, int):
            return value
        row = state.rules.keywords(self.word.kind)[self.word.use(value, state)]
        return int(getattr(row, self.attribute))

    def write(self, value: int | str, translator: Translator) -> list[str]:
        return [str(value)] if isinstance(value, int) else self.word.write(value, translator)

    def choices(self, scope: Scope) -> dict[str, str]:
        return self.word.choices(scope)

    def schema(self) -> Schema:
        return {"type": ["integer", "string"]}


class Adjustment(NamedTuple):
    number: int
    # Whether it is a change, and not the new value.
    signed: bool
    low: int

    def of(self, old: int) -> int:
        return typed.read_whole(old * self.signed + self.number, self.low)


class Adjustable(Kind[int | str]):
    """A new value, or with a sign, a change of the old one: `+10`."""

    def __init__(self, plain: Number) -> None:
        self.plain, self.widget, self.low = plain, plain.widget, -LARGEST

    def read(self, raw: object, scope: Scope) -> int | str:
        if typed.plain_minus(as_text(raw)).strip().startswith(("+", "-")):
            return f"{typed.read_whole(as_text(raw)):+}"
        return self.plain.read(raw, scope)

    def use(self, value: int | str, state: State) -> Adjustment:
        if isinstance(value, str) and value.startswith(("+", "-")):
            return Adjustment(int(value), True, self.plain.low)
        return Adjustment(cast(int, self.plain.use(value, state)), False, self.plain.low)

    def write(self, value: int | str, translator: Translator) -> list[str]:
        is_change = str(value).startswith(("+", "-"))
        return [str(value)] if is_change else self.plain.write(value, translator)

    def choices(self, scope: Scope) -> dict[str, str]:
        return self.plain.choices(scope)

    def schema(self) -> Schema:
        return {"type": ["integer", "string"]}


class DiceAmount(NamedTuple):
    # Each term as its sign and count, and its sides; 0 sides for a plain number.
    terms: tuple[tuple[int, int], ...]

    def roll(self, dice: Dice, purpose: str = "amount") -> int:
        total = 0
        for count, sides in self.terms:
            rolled = (
                sum(dice.roll(sides, purpose) for _ in range(abs(count))) if sides else abs(count)
            )
            total += rolled if count > 0 else -rolled
        return total


class Amount(Number):
    """A number, or dice such as `2d6+3`. The verb's function receives what they came to."""

    MOST_DICE = 100
    _TERM = r"(?:([0-9]{0,7})[dкд]([0-9]{1,7})|([0-9]{1,7}))"
    _DICE = rf"(?=.*[dкд]){_TERM}(?:[+-]{_TERM}){{0,9}}"

    def __init__(self) -> None:
        super().__init__(1)

    def read(self, raw: object, scope: Scope) -> int | str:
        if not self.knows(as_text(raw), scope):
            return super().read(raw, scope)
        text = re.sub("[кд]", "d", typed.plain_minus(fold(as_text(raw))))
        self.use(text, scope.state)
        return text

    def use(self, value: int | str, state: State) -> int | DiceAmount:
        if isinstance(value, int):
            return value
        terms = []
        for sign, count, sides, number in re.findall(f"([+-]?){self._TERM}", value):
            size = (
                typed.read_whole(number)
                if number
                else typed.read_whole(count or 1, 1, self.MOST_DICE)
            )
            terms.append(
                (-size if sign == "-" else size, typed.read_whole(sides, 2, 1000) if sides else 0)
            )
        return DiceAmount(tuple(terms))

    def write(self, value: int | str, translator: Translator) -> list[str]:
        return [str(value).replace("d", translator.say("dice-letter"))]

    def knows(self, text: str, scope: Scope) -> bool:
        fused = re.search(r"[0-9]\s+[0-9dкд]", text)
        return not fused and bool(re.fullmatch(self._DICE, typed.plain_minus(fold(text[:200]))))

    def schema(self) -> Schema:
        return super().schema() | {"type": ["integer", "string"]}


class Ratio(Kind[str]):
    def read(self, raw: object, scope: Scope) -> str:
        value = typed.read_ratio(as_text(raw), 1000)
        return str(value)

    def use(self, value: str, state: State) -> Fraction:
        return Fraction(value)

    def schema(self) -> Schema:
        return {"type": ["number", "string"]}


class Word(Kind[str]):
    """A keyword: one of `fixed`, or with `ruled`, a row of the rules in force too."""

    widget = "choice"

    def __init__(self, kind: str, fixed: Sequence[str] = (), *, ruled: bool = False) -> None:
        self.kind, self.fixed, self.ruled = kind, fixed, ruled

    def identifiers(self, state: State) -> list[str]:
        return [*(state.rules.keywords(self.kind) if self.ruled else ()), *self.fixed]

    def read(self, raw: object, scope: Scope) -> str:
        return typed.read_keyword(
            as_text(raw), self.kind, self.identifiers(scope.state), scope.translator
        )

    def use(self, value: str, state: State) -> str:
        # A replay can meet other rules than the command was read under.
        if value not in self.identifiers(state):
            raise Refusal("unknown-word", text=value, choices=self.identifiers(state))
        return value

    def write(self, value: str, translator: Translator) -> list[str]:
        return [mid_sentence(translator.word(self.kind, value))]

    def choices(self, scope: Scope) -> dict[str, str]:
        return {key: scope.translator.word(self.kind, key) for key in self.identifiers(scope.state)}

    def knows(self, text: str, scope: Scope) -> bool:
        return is_spelled(text, self.kind, self.identifiers(scope.state), scope.translator)

    def schema(self) -> Schema:
        return {"type": "string", "examples": list(self.fixed)} if self.fixed else super().schema()


def is_spelled(text: str, kind: str, identifiers: Iterable[str], translator: Translator) -> bool:
    spellings = (word for key in identifiers for word in translator.spellings(kind, key))
    return fold_keyword(text) in map(fold_keyword, spellings)


class Repeated(Kind[list[V]]):
    """An option that may be given more than once."""

    widget = "list"
    repeats = True
    MOST = 50

    def __init__(self, item: Kind[V]) -> None:
        self.item = item

    def read(self, raw: object, scope: Scope) -> list[V]:
        items = raw if isinstance(raw, list) else [raw]
        if len(items) > self.MOST:
            raise Refusal("too-large.list", most=self.MOST)
        return [self.item.read(item, scope) for item in items]

    def holds(self, value: object, scope: Scope) -> bool:
        if not isinstance(value, list) or len(value) > self.MOST:
            return False
        return all(self.item.holds(item, scope) for item in value)

    def use(self, value: list[V], state: State) -> list[object]:
        return [self.item.use(item, state) for item in value]

    def with_current_names(self, value: list[V], scope: Scope, lost: list[str] | None) -> list[V]:
        return [self.item.with_current_names(item, scope, lost) for item in value]

    def write(self, value: list[V], translator: Translator) -> list[str]:
        return [word for item in value for word in self.item.write(item, translator)]

    def choices(self, scope: Scope) -> dict[str, str]:
        return self.item.choices(scope)

    def schema(self) -> Schema:
        return {"type": "array", "items": self.item.schema(), "maxItems": self.MOST}


class Duration(Kind[int]):
    """Stored as seconds."""

    runs_on = True

    def read(self, raw: object, scope: Scope) -> int:
        return read_duration(as_text(raw), scope.state.rules.clock.round_seconds)

    def holds(self, value: object, scope: Scope) -> bool:
        return type(value) is int and value > 0

    def write(self, value: int, translator: Translator) -> list[str]:
        unit = next(unit for unit, length in UNITS.items() if value % length == 0)
        return [f"{value // UNITS[unit]}{translator.word('unit', unit)}"]

    def choices(self, scope: Scope) -> dict[str, str]:
        words = (self.write(each, scope.translator)[0] for each in (900, 28800, 86400, 604800))
        return {word: word for word in words}


class File(Kind[str]):
    """A path on this machine. No command that comes over HTTP may have one."""

    widget = "file"

    def read(self, raw: object, scope: Scope) -> str:
        text = as_text(raw)
        if not text or "\0" in text:
            raise Refusal("no-file", path=printable(text))
        return text

    def use(self, value: str, state: State) -> Path:
        return Path(os.path.expanduser(value))  # noqa: PTH111 (pathlib's raises on `~nobody`)


class Data(Kind[object]):
    """Plain data that another command has already checked. It cannot be typed."""

    def read(self, raw: object, scope: Scope) -> object:
        raise wrong_type(raw)

    def write(self, value: object, translator: Translator) -> list[str]:
        return []


class Inner(Kind[object]):
    """A whole command inside another. It is read later, against the state that it applies to."""

    widget = "command"

    def read(self, raw: object, scope: Scope) -> object:
        return raw

    def schema(self) -> Schema:
        return {"type": ["string", "object"]}


class Commands(Kind[list[Args]]):
    """Typed commands, each read when its turn comes and then stored with `args` for `raw`."""

    widget = "commands"
    MOST = 100

    def read(self, raw: object, scope: Scope) -> list[Args]:
        if not isinstance(raw, list) or len(raw) > self.MOST:
            raise (
                Refusal("too-large.list", most=self.MOST)
                if isinstance(raw, list)
                else wrong_type(raw)
            )
        for each in raw:
            shaped = isinstance(each, dict) and each.keys() == {"verb", "args"}
            if not (shaped and isinstance(each["verb"], str) and isinstance(each["args"], dict)):
                raise NotUnderstood("wrong-type.command")
        return [{"verb": each["verb"], "raw": each["args"]} for each in raw]

    def holds(self, value: object, scope: Scope) -> bool:
        return (
            isinstance(value, list)
            and len(value) <= self.MOST
            and all(
                kind.holds(stored, scope) and not isinstance(kind, Commands | Data)
                for each in value
                for _, kind, stored in scope.state.game.verbs[each["verb"]].given(each["args"])
            )
        )

    def schema(self) -> Schema:
        return {"type": "array", "items": {"type": "object"}, "maxItems": self.MOST}
