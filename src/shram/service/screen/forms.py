"""A form for every verb, made from its declaration."""

from typing import Any

from shram.commands.help import help_on
from shram.commands.vocabulary import Vocabulary
from shram.commands.writing import option_name
from shram.core.records import View
from shram.engine import field_types, who
from shram.engine.entries import Args, Command
from shram.engine.field_types import Scope
from shram.engine.state import State
from shram.engine.verb import Field, Verb
from shram.i18n import Translator, capital

_MOST_CHOICES = 500


class FormField(View, frozen=True):
    key: str
    label: str
    option: str | None
    widget: str
    required: bool
    choices: list[tuple[str, str]]
    signed: bool


class Form(View, frozen=True):
    verb: str
    mode: str
    topic: str
    topic_text: str
    title: str
    summary: str
    fields: list[FormField]


class FilledForm(View, frozen=True):
    """A stored command as the typed JSON that would give it."""

    verb: str
    args: Args


def forms(scope: Scope, vocabulary: Vocabulary, *, for_players: bool) -> list[Form]:
    """Lists the forms in the help's order. The page fills in characters' names itself."""
    game, translator = scope.state.game.name, scope.translator
    verbs = vocabulary.of(game)
    pages = ((verbs[page.verb], page.text) for page in help_on(None, vocabulary, game, translator))
    return [
        Form(
            verb.name,
            verb.mode,
            verb.topic,
            translator.word("topic", verb.topic),
            _label(translator, f"button.{verb.name}", text.name),
            text.summary,
            [
                _field(verb, field, scope)
                for field in verb.fields
                # A player who offers aid is its helper.
                if not (for_players and _label_word(verb, field) == "helper")
            ],
        )
        for verb, text in pages
        if (verb.players if for_players else verb.mode in ("change", "ask", "history"))
    ]


def _label(translator: Translator, key: str, fallback: str) -> str:
    return capital(translator.say(key) if translator.knows(key) else fallback.replace("-", " "))


def _label_word(verb: Verb, field: Field) -> str:
    """`by` is also an attacker, and `cause` also a game's keyword for a way to die."""
    if field.key == "by" and verb.topic == "care":
        return "helper"
    if field.key in ("cause", "cause_text") and not isinstance(field.kind, field_types.Word):
        return "told-cause"
    return field.word


def _field(verb: Verb, field: Field, scope: Scope) -> FormField:
    translator, word = scope.translator, _label_word(verb, field)
    general = _label(translator, f"label.{word}", translator.word("field", field.word))
    choices = {} if isinstance(field.kind, who.Many) else field.kind.choices(scope)
    # With too many choices, as in a large bestiary, the field takes typed text instead.
    typed = len(choices) > _MOST_CHOICES
    return FormField(
        field.key,
        _label(translator, f"label.{verb.name}.{word}", general),
        option_name(field, translator) if field.option else None,
        "text" if typed and field.kind.widget == "choice" else field.kind.widget,
        field.required,
        [] if typed else list(choices.items()),
        getattr(field.kind, "low", 0) < 0,
    )


def filled_form(command: Command, state: State, translator: Translator) -> FilledForm:
    verb: Verb = state.game.verbs[command.verb]
    given = (field for field in verb.fields if command.args.get(field.key) is not None)
    args = {
        field.key: _value(field.kind.under(command.args), command.args[field.key], translator)
        for field in given
    }
    return FilledForm(verb.name, args)


def _value(kind: field_types.Kind, value: Any, translator: Translator) -> Any:
    if isinstance(kind, field_types.Commands):
        return []
    if isinstance(kind, who.Pairs):
        return [[",".join(named["names"]), "" if n is None else n] for named, n in value]
    if isinstance(kind, who.Many):
        return value["names"][0] if isinstance(kind, who.One) else value["names"]
    if isinstance(kind, field_types.Flag | field_types.Number | field_types.Word):
        return value
    words = kind.write(value, translator)
    return words if kind.repeats else " ".join(words)
