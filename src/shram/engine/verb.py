"""The one place where verbs are known. A function's signature is the verb's declaration."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from inspect import Parameter, signature
from types import FunctionType, ModuleType
from typing import Any, Literal, NamedTuple, TypeVar, get_args

from shram.core.errors import NotUnderstood, Refusal
from shram.core.text import keyword, nearest
from shram.engine.entries import Args, Command
from shram.engine.field_types import Flag, Kind, Scope, as_text
from shram.engine.state import State

F = TypeVar("F", bound=Callable[..., object])

# What the function takes first, and what becomes of its work:
# change: a WorkingState, stored as an entry; ask: a WorkingState, nothing stored;
# history: a History, in one transaction; service: an Invocation, and it returns the answer itself;
# calculation: an Inquiry, likewise, and it may take long, so a server runs it elsewhere;
# terminal: a Terminal, and it returns the exit status.
Mode = Literal["change", "ask", "history", "service", "calculation", "terminal"]


class Field(NamedTuple):
    name: str
    kind: Kind
    option: bool
    required: bool

    @property
    def word(self) -> str:
        return self.name.rstrip("_").replace("_", "-")

    @property
    def key(self) -> str:
        return self.name.rstrip("_")


@dataclass(eq=False, repr=False)
class Verb:
    name: str
    function: Callable[..., Any]
    topic: str
    mode: Mode
    # The view that it answers with, if the verb's `findings` are to be shown.
    answer: Any
    # Whether the dead take it, a player may propose it, and it works without a campaign.
    dead: bool
    players: bool
    standalone: bool
    # Only from the terminal; never typed at all.
    local: bool
    internal: bool
    # Given only as JSON; added to this game after a shorter word for another verb was released.
    json_only: bool
    newer: bool
    # None if every game has it.
    game: str | None = None

    @property
    def has_words(self) -> bool:
        return not (self.internal or self.json_only)

    @cached_property
    def fields(self) -> tuple[Field, ...]:
        parameters = list(signature(self.function).parameters.values())[1:]
        return tuple(
            Field(
                each.name,
                _kind_of(each.annotation),
                each.kind is Parameter.KEYWORD_ONLY,
                each.default is Parameter.empty,
            )
            for each in parameters
        )

    def read(self, raw: Mapping[str, object], scope: Scope) -> Command:
        """Checks the fields, whether they came as words or as JSON."""
        keys = [field.key for field in self.fields]
        for key in raw:
            if key not in keys:
                details = {"text": key, "verb": self.name, "nearest": nearest(as_text(key), keys)}
                raise NotUnderstood("unknown-option", **details)
        args = {}
        for field in self.fields:
            value = raw.get(field.key)
            unset_flag = value is False and isinstance(field.kind, Flag)
            if value is not None and value != [] and not unset_flag:
                with _blaming(field):
                    args[field.key] = field.kind.under(raw).read(value, scope)
            elif field.required:
                raise missing(self.name, field.word)
        return Command(self.name, args)

    def arguments(self, command: Command, state: State) -> Args:
        found = {}
        for field, kind, value in self.given(command.args):
            with _blaming(field):
                found[field.name] = kind.use(value, state)
        return found

    def given(self, args: Args) -> Iterator[tuple[Field, Kind, Any]]:
        """Each field that has a value, with the type that it has in this command."""
        return ((f, f.kind.under(args), args[f.key]) for f in self.fields if f.key in args)


@contextmanager
def _blaming(field: Field) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        refusal.field = refusal.field or field.key
        raise


def missing(verb_name: str, *fields: str) -> NotUnderstood:
    """None of these fields was given, and one is needed."""
    key = "missing-argument.any" if len(fields) > 1 else "missing-argument"
    refusal = NotUnderstood(key, verb=verb_name, fields=[keyword("field", each) for each in fields])
    return refusal.in_field(fields[0].replace("-", "_"))


def conflict(first: str, second: str) -> NotUnderstood:
    return NotUnderstood("conflicting-options", first=first, second=second)


def _kind_of(annotation: object) -> Kind:
    """The Kind in `Annotated[T, kind]` or `Annotated[T, kind] | None`."""
    for candidate in (annotation, *get_args(annotation)):
        for note in getattr(candidate, "__metadata__", ()):
            if isinstance(note, Kind):
                return note
    raise TypeError(f"{annotation} has no Kind")


def verb(
    topic: str,
    *,
    name: str | None = None,
    mode: Mode = "change",
    answer: type | None = None,
    dead: bool = False,
    players: bool = False,
    standalone: bool = False,
    local: bool = False,
    internal: bool = False,
    json_only: bool = False,
    newer: bool = False,
) -> Callable[[F], F]:
    """Marks a function for `verbs_in`. Keyword-only parameters are the verb's options."""

    def declare(function: F) -> F:
        word = name or function.__name__.rstrip("_").replace("_", "-")
        flags = dead, players, standalone, local, internal, json_only, newer
        made = Verb(word, function, topic, mode, answer, *flags)
        vars(function).setdefault("verbs", []).append(made)
        return function

    return declare


def verbs_in(*modules: ModuleType, game: str | None = None, newer: bool = False) -> dict[str, Verb]:
    """Those that the modules declare, by name. `game` is left out if every game has them."""
    return {
        each.name: replace(each, game=game, newer=each.newer or newer)
        for module in modules
        for function in vars(module).values()
        if isinstance(function, FunctionType) and function.__module__ == module.__name__
        for each in vars(function).get("verbs", ())
    }
