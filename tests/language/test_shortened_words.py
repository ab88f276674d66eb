"""A shortened word that worked in any release means the same in every later one."""

import json
from pathlib import Path

import pytest

from shram.cli.arguments import TERMINAL_VOCABULARY as VOCABULARY
from shram.commands.reading import find_option
from shram.commands.settings import SETTINGS, take_settings
from shram.commands.words import Word
from shram.core.errors import Refusal
from shram.core.text import find_keyword, fold_keyword
from shram.i18n import Translator

each_game = pytest.mark.parametrize("game", ["ide4", "recolonization"])
TRANSLATOR = Translator("en")


def read_release(name):
    return json.loads(Path(__file__).with_name(name).read_text("utf-8"))


@pytest.fixture(params=["first_words.json", "second_words.json"])
def release(request):
    return read_release(request.param)


def shortenings(release, kind, identifiers):
    """Each beginning that fitted one of these alone, with its meaning."""
    whole, begun = {}, {}
    for identifier in identifiers:
        for word in map(fold_keyword, release["spellings"][f"{kind}.{identifier}"].split("|")):
            whole.setdefault(word, set()).add(identifier)
            for length in range(1, len(word)):
                begun.setdefault(word[:length], set()).add(identifier)
    return {text: min(meant) for text, meant in (begun | whole).items() if len(meant) == 1}


def changed(meanings, read):
    def now(text):
        try:
            return read(text)
        except Refusal as refusal:
            return refusal.code

    return {text: (meant, now(text)) for text, meant in meanings.items() if now(text) != meant}


@each_game
def test_verbs(release, game):
    ours = {*release["verbs"][game], "calc"}
    others = {name for verbs in release["verbs"].values() for name in verbs} - ours
    taken = {
        fold_keyword(s) for name in others for s in release["spellings"][f"verb.{name}"].split("|")
    }
    meanings = {
        text: meant
        for text, meant in shortenings(release, "verb", ours).items()
        if text not in taken
    }
    assert len(meanings) > 400
    assert changed(meanings, lambda text: VOCABULARY.pick(text, game).name) == {}


@each_game
def test_options(release, game):
    # The settings are all of the first release, and so go before any later option.
    first = read_release("first_words.json")
    fields = [key.removeprefix("field.") for key in first["spellings"] if key.startswith("field.")]
    settings = {
        t: meant for t, meant in shortenings(first, "field", fields).items() if meant in SETTINGS
    }
    for name, options in release["verbs"][game].items():

        def read(text, verb=VOCABULARY.of(game)[name]):  # noqa: B008
            take_settings([Word(f"--{text}"), Word("1")], found := {})
            return min(found) if found else find_option(verb, text, TRANSLATOR).word

        meanings = (
            shortenings(release, "field", options.split())
            | settings
            | {"c": "campaign", "h": "help"}
        )
        assert changed(meanings, read) == {}, name


@each_game
def test_keywords(release, game):
    for kind, *identifiers in map(str.split, release["keywords"][game]):

        def read(text, kind=kind, identifiers=identifiers):
            return " ".join(find_keyword(text, kind, identifiers, TRANSLATOR))

        assert changed(shortenings(release, kind, identifiers), read) == {}, kind
