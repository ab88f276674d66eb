"""What could come next in a half-typed command, for the prompt and the command bar."""

import re
from collections.abc import Iterable

from shram.commands.help import verb_message
from shram.commands.reading import Words, find_option, fit, read_request
from shram.commands.settings import take_settings
from shram.commands.vocabulary import Vocabulary
from shram.commands.words import quote, split_line
from shram.commands.writing import option_name
from shram.core.errors import Refusal
from shram.core.text import fold, fold_keyword
from shram.engine.field_types import Flag, Inner, Scope, Word
from shram.engine.verb import Field
from shram.engine.who import Pairs
from shram.i18n import mid_sentence

MOST_OFFERS = 60
# The word being typed: after the last space or comma, or inside a quote that is still open.
_LAST = re.compile(r"«[^»]*$|[^\s,]*$")


def complete(text: str, scope: Scope, vocabulary: Vocabulary) -> tuple[int, list[tuple[str, str]]]:
    """Where the last word starts, and each word that could stand there, with a hint."""
    match = _LAST.search(text[-200:])
    assert match
    start = text.rindex('"') if text.count('"') % 2 else len(text) - len(match[0])
    typed, head = text[start:].lstrip('«"'), text[:start]
    try:
        words = take_settings(split_line(head), {})
        if words and words[-1].text.endswith(","):
            words.pop()
        offers = list(_offers(Words(words), typed, scope, vocabulary))
    except Refusal:
        return start, []
    key = fold_keyword(typed)
    fitting = [offer for offer in offers if fold_keyword(offer[0].strip('«"')).startswith(key)]
    return start, fitting[:MOST_OFFERS]


def _offers(
    words: Words, typed: str, scope: Scope, vocabulary: Vocabulary, *, inner: bool = False
) -> Iterable[tuple[str, str]]:
    translator, game = scope.translator, scope.state.game.name
    if not words:
        verbs = vocabulary.of(game).values()
        latin = typed.isascii() and typed and translator.lang == "ru"
        for verb in verbs:
            summary = verb_message("help", verb, translator).partition("\n")[0]
            yield verb.name if latin else translator.word("verb", verb.name), summary
        return
    verb, given = read_request(words, vocabulary, game)
    assert isinstance(given, Words)
    if given and any(isinstance(field.kind, Inner) for field in verb.fields):
        yield from () if inner else _offers(Words(given[1:]), typed, scope, vocabulary, inner=True)
        return
    if given and (option := given[-1].option) and option[1] is None:
        field = find_option(verb, option[0], translator)
        if not isinstance(field.kind, Flag):
            yield from _values(field, scope)
            return
    slots = [field for field in verb.fields if not field.option]
    if not (slots and isinstance(slots[0].kind, Pairs)):
        filled = fit(verb, given, scope)
        slots = [field for field in slots if field.key not in filled]
    if slots and slots[0].kind.widget == "verb" and not _is_option(typed):
        hint = translator.word("field", slots[0].word)
        yield from ((translator.word("verb", name), hint) for name in vocabulary.of(game))
    elif slots and not _is_option(typed):
        yield from _values(slots[0], scope)
    elif not typed or _is_option(typed):
        yield from ((option_name(field, translator), "") for field in verb.fields if field.option)


def _is_option(typed: str) -> bool:
    return fold(typed)[:1] in tuple("-−–—")


def _values(field: Field, scope: Scope) -> Iterable[tuple[str, str]]:
    hint = scope.translator.word("field", field.word)
    words = dict.fromkeys(field.kind.choices(scope).values())
    if isinstance(field.kind, Word):
        words = dict.fromkeys(map(mid_sentence, words))
    return ((quote(word, scope.translator.lang), hint) for word in words)
