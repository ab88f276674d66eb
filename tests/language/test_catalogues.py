"""Both languages say everything."""

import json
import re
from collections import Counter
from string import Formatter

import pytest
from babel import Locale
from language.sources import uses
from tables import Table

from shram.cli.arguments import TERMINAL_VOCABULARY as VOCABULARY
from shram.commands.help import verb_message
from shram.commands.reading import read_request, split_off_settings
from shram.commands.settings import SETTINGS
from shram.core.text import fold_keyword
from shram.engine.field_types import Inner, Scope, Word
from shram.engine.state import State
from shram.games import GAMES
from shram.i18n import LANGUAGES, Translator, messages
from shram.i18n.translator import catalogue_files, plural_form

each_language = pytest.mark.parametrize("lang", LANGUAGES)
each_game = pytest.mark.parametrize("game", GAMES)


def placeholders(message):
    return [(name, spec) for _, name, spec, _ in Formatter().parse(message) if name]


def test_both_languages_have_the_same_keys():
    assert messages("ru").keys() ^ messages("en").keys() == set()


def test_both_languages_have_the_same_placeholders():
    def names(lang):
        return {key: {name for name, _ in placeholders(m)} for key, m in messages(lang).items()}

    assert names("ru") == names("en")


@each_language
def test_no_key_stands_twice(lang):
    keys = Counter(
        key
        for path in catalogue_files(lang)
        for key, _ in json.loads(path.read_bytes(), object_pairs_hook=list)
    )
    assert [key for key, count in keys.items() if count > 1] == []


@each_language
def test_every_format_is_one_that_the_speaker_knows(lang):
    kinds = {key.partition(".")[0] for key in messages(lang)} | {"", "+", "time", "refusal"}
    forms = {"ru": 3, "en": 2}[lang]
    wrong = [
        (key, spec)
        for key, message in messages(lang).items()
        for _, spec in placeholders(message)
        if (spec.count("|") + 1 != forms if "|" in spec else spec not in kinds)
    ]
    assert wrong == []


def test_sentences_are_in_their_own_language():
    sentences = [key for key in messages("en") if key.startswith(("error.", "note.", "prompt."))]
    words = {key: re.sub(r"\{.*?\}", "", messages("ru")[key]) for key in sentences}
    assert [key for key, text in words.items() if re.search("[a-z]{4} [a-z]{2} [a-z]", text)] == []
    assert [key for key in sentences if re.search("[а-я]+ [а-я]+", messages("en")[key])] == []


def test_every_key_in_the_source_exists_and_gets_its_details():
    wrong, found = [], list(uses())
    for use in found:
        fitting = [m for key, m in messages("en").items() if re.fullmatch(use.pattern, key)]
        if not fitting:
            wrong.append(use)
        elif use.details is not None and ".*" not in use.pattern:
            wrong += [
                (use, name) for name, _ in placeholders(fitting[0]) if name not in use.details
            ]
    assert len(found) > 200
    assert wrong == []


@each_language
def test_plural_forms_agree_with_cldr(lang):
    names = {"ru": ["one", "few", "many"], "en": ["one", "other"]}[lang]
    for number in range(-130, 1130):
        assert names[plural_form(lang, number)] == Locale(lang).plural_form(number)


def test_numbers_and_times_in_words():
    ru, en = Translator("ru"), Translator("en")
    assert [ru.time(days * 86400) for days in (1, 2, 11, 21)] == [
        "1 день",
        "2 дня",
        "11 дней",
        "21 день",
    ]
    assert (ru.number(-2.5), en.number(2.5, signed=True)) == ("−2,5", "+2.5")
    assert ru.say("explain.gm-steps", value=0.5).endswith("0,5 ступени")


@each_language
def test_every_verb_and_field_has_its_words(lang):
    translator, needed = Translator(lang), {f"field.{name}" for name in SETTINGS}
    for verb in VOCABULARY.every():
        needed |= {f"verb.{verb.name}", f"topic.{verb.topic}"}
        needed |= {f"field.{field.word}" for field in verb.fields}
        assert verb_message("help", verb, translator)
    assert needed - messages(lang).keys() == set()


@each_game
def test_every_keyword_has_its_words_and_reads_as_itself(game):
    scope = Scope(State.fresh(GAMES[game]))
    fields = (field for verb in VOCABULARY.of(game).values() for field in verb.fields)
    for kind in (f.kind for f in fields if isinstance(f.kind, Word) and f.kind.widget == "choice"):
        for identifier in kind.identifiers(scope.state):
            assert f"{kind.kind}.{identifier}" in messages("ru")
            for word in scope.translator.spellings(kind.kind, identifier):
                assert kind.read(word, scope) == identifier


def test_no_spelling_has_two_meanings():
    def clashes(kind, names):
        spelled = Counter(
            word
            for n in names
            for word in set(map(fold_keyword, Translator("ru").spellings(kind, n)))
        )
        return [word for word, count in spelled.items() if count > 1]

    assert clashes("verb", VOCABULARY.of(None)) == []
    for verb in VOCABULARY.every():
        options = [field.word for field in verb.fields if field.option]
        assert clashes("field", [*options, *SETTINGS]) == [], verb.name


@each_language
@each_game
def test_every_help_example_reads(tmp_path, lang, game):
    cast = {"ru": "Борис Анна Голем Орк Меч", "en": "Boris Anna Golem Orc Sword"}[lang].split()
    table, stamina = Table(tmp_path / "a.shram", game, lang), " --stamina 2" * (game != "ide4")
    with table.campaign:
        table.do(
            *(f"add {name}{stamina}" for name in cast[:3]), f"add {cast[3]} --count 3{stamina}"
        )
        if game == "ide4":
            table.do(f"weapon {cast[4]} --strike cutting")
        table.do(
            f"template {cast[2]}",
            f"encounter {'Брод' if lang == 'ru' else 'Ford'} --with {cast[2]}",
        )
        scope = Scope(table.campaign._session.file.state(), lang)
    for verb in VOCABULARY.of(game).values():
        for example in verb_message("example", verb, scope.translator).split("\n"):
            request = read_request(split_off_settings(example, {}), VOCABULARY, game)
            assert request.command(scope).verb == verb.name, example
            if any(isinstance(field.kind, Inner) for field in verb.fields):
                assert read_request(
                    request.command(scope).args["command"], VOCABULARY, game
                ).command(scope)
