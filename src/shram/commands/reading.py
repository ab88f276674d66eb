"""From words or typed JSON to a verb and its fields."""

from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from shram.commands.settings import SETTINGS, take_settings
from shram.commands.vocabulary import Vocabulary
from shram.commands.words import Word, split_line
from shram.commands.writing import option_name
from shram.core.errors import NotUnderstood
from shram.core.text import find_keyword, nearest, read_keyword
from shram.engine.entries import Args, Command
from shram.engine.field_types import Flag, Inner, Kind, Scope, as_text, is_spelled, wrong_type
from shram.engine.verb import Field, Verb
from shram.engine.who import MOST_NAMES, Many, Pairs
from shram.i18n import Translator, identifiers

_MOST_JOINED = 24
_TYPED_KEYS = ("verb", "args", "line", "lang", "seed", "preview", "rolls")


class Words(tuple[Word, ...]):
    """A command that has been split already."""


class Typed(NamedTuple):
    """A command that came as JSON."""

    verb: str
    args: Mapping[str, object]


class Request(NamedTuple):
    """A command whose fields have not been read yet, since reading them needs a state."""

    verb: Verb
    fields: Words | Mapping[str, object]

    def command(self, scope: Scope) -> Command:
        raw = fit(self.verb, self.fields, scope) if isinstance(self.fields, Words) else self.fields
        return self.verb.read(raw, scope)


def split_off_settings(given: object, found: dict[str, object]) -> Words | Typed:
    """Gives the command without its settings, which go into `found`."""
    if isinstance(given, str):
        given = Words(split_line(given))
    if isinstance(given, Words):
        return Words(take_settings(given, found))
    if isinstance(given, Typed):
        return given
    if not isinstance(given, Mapping):
        raise wrong_type(given)
    for key in given:
        if key not in _TYPED_KEYS:
            close = nearest(as_text(key), _TYPED_KEYS)
            raise NotUnderstood("unknown-option.json", text=str(key), nearest=close)
    found |= {key: given[key] for key in SETTINGS if given.get(key) is not None}
    line, verb, args = given.get("line"), given.get("verb"), given.get("args", {})
    if isinstance(line, str) and verb is None and not args:
        return split_off_settings(line, found)
    if line is not None or not isinstance(verb, str) or not isinstance(args, Mapping):
        raise NotUnderstood("wrong-type.command")
    if isinstance(args.get("command"), str):
        args = {**args, "command": split_off_settings(args["command"], found)}
    return Typed(verb, args)


def read_request(given: Words | Typed, vocabulary: Vocabulary, game: str | None) -> Request:
    if isinstance(given, Typed):
        return Request(vocabulary.pick_typed(given.verb, game), given.args)
    if not given:
        raise NotUnderstood("missing-argument.verb")
    pair = " ".join(word.text for word in given[:2])
    is_pair = len(given) > 1 and given[1].text.isalpha()
    if is_pair and is_spelled(pair, "verb", identifiers("verb"), Translator("en")):
        return Request(vocabulary.pick(pair, game), Words(given[2:]))
    return Request(vocabulary.pick(given[0].text, game), Words(given[1:]))


def fit(verb: Verb, words: Sequence[Word], scope: Scope) -> Args:
    """Assigns the words of a line to the verb's fields."""
    slots = [field for field in verb.fields if not field.option]
    raw: Args = {}
    at = 0
    while at < len(words):
        if slots and isinstance(slots[0].kind, Inner):
            return raw | {slots[0].key: Words(words[at:])}
        if option := words[at].option:
            at += 1 + _take_option(verb, option, words[at + 1 :], slots, raw, scope)
            continue
        # An option that cannot be left out needs no name: `new GAME`.
        slots = slots or [each for each in verb.fields if each.required and each.key not in raw]
        if not slots:
            raise _extra_word(verb, words[at].text, scope)
        field = slots.pop(0)
        if isinstance(field.kind, Pairs) and any(word.option for word in words):
            raw[field.key], taken = (
                " ".join(w.text for w in _run(words[at:])),
                len(_run(words[at:])),
            )
        elif isinstance(field.kind, Pairs):
            raw[field.key], taken = _pairs(_run(words[at:]), scope)
        else:
            raw[field.key], taken = _value(field.kind, words[at:], slots, scope)
        at += taken
    return raw


def _extra_word(verb: Verb, text: str, scope: Scope) -> NotUnderstood:
    """Refuses a word that no field takes, and suggests the option if it is a value of one."""
    fitting = (each for each in verb.fields if each.option and each.kind.knows(text, scope))
    meant = [f"{option_name(each, scope.translator)} {text}" for each in fitting]
    return NotUnderstood("extra-word", text=text, verb=verb.name, nearest=meant[:1])


def find_option(verb: Verb, name: str, translator: Translator) -> Field:
    options = {field.word: field for field in verb.fields if field.option}
    if not find_keyword(name, "field", options, translator):
        known = (
            word for key in (*options, *SETTINGS) for word in translator.spellings("field", key)
        )
        close = [f"--{word}" for word in nearest(name, known)]
        raise NotUnderstood("unknown-option", text=f"--{name}", verb=verb.name, nearest=close)
    return options[read_keyword(name, "field", options, translator)]


def _take_option(
    verb: Verb,
    option: tuple[str, str | None],
    following: Sequence[Word],
    slots: list[Field],
    raw: Args,
    scope: Scope,
) -> int:
    """Puts the option's value into `raw`, and says how many more words it took."""
    field, taken = find_option(verb, option[0], scope.translator), 0
    value: str | bool | None = option[1]
    if isinstance(field.kind, Flag):
        if value is not None:
            raise NotUnderstood("extra-word.flag", text=value, field=field.word)
        value = True
    elif value is None:
        if not _run(following):
            raise NotUnderstood("missing-argument.value", field=field.word)
        value, taken = _value(field.kind, following, slots, scope)
    if field.kind.repeats:
        raw.setdefault(field.key, []).append(value)
    elif raw.setdefault(field.key, value) != value:
        raise NotUnderstood("repeated-option", field=field.word)
    return taken


def _run(words: Sequence[Word]) -> list[Word]:
    return list(takewhile(lambda word: not word.option, words))


def _value(kind: Kind, words: Sequence[Word], slots: list[Field], scope: Scope) -> tuple[str, int]:
    """A value may span words without quotes, if that cannot change what the others mean."""
    run = _run(words)
    bare = [word.text for word in takewhile(lambda word: not word.quoted, run)]
    if len(bare) < 2:
        return run[0].text, 1
    if kind.runs_on and not slots:
        return " ".join(bare), len(bare)
    spare = len(run) - sum(field.required for field in slots)
    for taken in range(min(spare, len(bare), _MOST_JOINED), 1, -1):
        if kind.knows(text := " ".join(bare[:taken]), scope):
            fits_alone = len(run) <= 1 + len(slots) and kind.knows(bare[0], scope)
            if not (fits_alone and any(character.isdigit() for character in bare[1])):
                return text, taken
    # A name whose number would pass for the amount that was forgotten: `damage Rat 3`.
    if isinstance(kind, Many) and not kind.knows(bare[0], scope):
        for taken in range(max(spare + 1, 2), min(len(bare), _MOST_JOINED) + 1):
            if kind.knows(text := " ".join(bare[:taken]), scope):
                return text, taken
    return bare[0], 1


def _pairs(run: list[Word], scope: Scope) -> tuple[list[list[str]], int]:
    """`Борис 15 Орк 1 12`: each number is the last word before the next name."""
    pairs: list[list[str]] = []
    at = 0

    def is_number(place: int) -> bool:
        return place < len(run) and not run[place].quoted and _is_number(run[place].text)

    # One pair too many is enough for a refusal.
    while at < len(run) and len(pairs) <= MOST_NAMES:
        end = next((place for place in range(at + 1, len(run)) if is_number(place)), None)
        if end is None:
            raise NotUnderstood("missing-argument.pair")
        name, with_number = (" ".join(w.text for w in run[at:to]) for to in (end, end + 1))
        forgotten = Many().knows(with_number, scope) and not Many().knows(name, scope)
        for longer in range(min(len(run) - 1, at + _MOST_JOINED), end, -1):
            if is_number(longer) and Many().knows(" ".join(w.text for w in run[at:longer]), scope):
                end, forgotten = longer, False
                break
        if forgotten and not run[end - 1].quoted:
            raise NotUnderstood("missing-argument.pair")
        pairs.append([" ".join(word.text for word in run[at:end]), run[end].text])
        at = end + 1
    return pairs, len(run)


def _is_number(text: str) -> bool:
    return text.lstrip("+-−–—").isdecimal()
