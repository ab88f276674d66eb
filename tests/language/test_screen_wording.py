"""No flag or command reaches a screen: a message that has one has a screen's wording beside it."""

import re

import pytest

from shram.games import GAMES
from shram.i18n import LANGUAGES, Translator, messages
from shram.views.refusals import refusal_view
from shram.views.sentences import rule_value

TERMINAL_TALK = re.compile(
    r"--|\s-c\b|(?<!\.)shram |[Кк]оманд|[Сс]правка|ИМЯ|ФАЙЛ|терминал|[Вв]ведите:"
    r"|(?<!\{)[Cc]ommand|NAME|FILE|terminal|\{advice\}"
)
# These answer a typed line, a program that calls the API, or whoever starts the server.
NEVER_ON_A_FORM = (
    "error.extra-word",
    "error.missing-argument.value",
    "error.missing-argument.verb",
    "error.not-here",
    "error.repeated-option",
    "error.unknown-command",
    "error.unknown-option",
    "error.wrong-type",
    "error.unconfirmed",
    "error.not-a-host",
    "error.bad-limit",
    "error.port-busy",
    "error.not-started",
    "error.forbidden.propose",
    "error.unknown-format.option",
    "note.campaigns",
)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_refusal_note_or_question_speaks_of_the_terminal_on_a_screen(lang):
    assert all(GAMES[name] for name in GAMES)
    known = messages(lang)
    shown = {
        key: known.get(f"screen.{key}", text)
        for key, text in known.items()
        if key.startswith(("error.", "note.", "prompt.")) and not key.startswith(NEVER_ON_A_FORM)
    }
    assert len(shown) > 300
    assert {key: text for key, text in shown.items() if TERMINAL_TALK.search(text)} == {}


def test_a_screens_wording_stands_beside_a_message_and_needs_only_its_details():
    assert all(GAMES[name] for name in GAMES)
    known = messages("ru")
    for key in (each for each in known if each.startswith(("screen.error.", "screen.note."))):
        given = set(re.findall(r"\{(\w+)", known[key.removeprefix("screen.")]))
        given |= {"rule", "was", "now"} if "rule-changed" in key else set()
        assert set(re.findall(r"\{(\w+)", known[key])) <= given, key


@pytest.mark.parametrize(
    ("line", "plain"),
    [
        ("set Борис", "Пока ничего не указано. Заполните хотя бы одно поле."),
        ("stage Борис Ярость", "Заполните поле «Начинается при HP»."),
        ("hide Борис", "Борис: скрыть можно только NPC. Сначала смените в листе сторону."),
    ],
)
def test_a_refusal_carries_both_wordings(ide4, line, plain):
    ide4.do("add Борис")
    error = refusal_view(ide4.refusal(f"{line} --lang ru"), Translator("ru")).error
    assert error.screen_message == plain != error.message


def test_a_changed_rule_is_told_without_its_key(ide4):
    changed = ide4.do("rule wounds.cut.severity serious --lang ru")["notes"][0]
    assert "wounds.cut.severity" in changed["text"]
    assert changed["screen_text"].startswith("Таблица ранений · порез · тяжесть")
    assert not re.search("[a-z]", changed["screen_text"])


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("['0', '0']", "0, 0"),
        ('{names = ["Ожог, сильный"], severity = "serious"}', "Ожог, сильный, серьёзная"),
        ("[cut, bruise]", "порез, ушиб"),
        ("true", "да"),
        ("0.25", "0,25"),
    ],
)
def test_a_rules_value_is_told_in_words(written, words):
    assert GAMES["ide4"]
    assert rule_value(written, Translator("ru")) == words
