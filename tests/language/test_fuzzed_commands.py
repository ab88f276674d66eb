"""Whatever is given, the answer is JSON or a refusal with a message."""

import json
import time
from contextlib import contextmanager
from random import Random

import pytest
from campaign.stories import OPENINGS, for_any_story, opened, random_line, random_lines
from hypothesis import given
from hypothesis import strategies as st

from shram import Refusal
from shram.cli.answers import show_answer
from shram.cli.arguments import TERMINAL_VOCABULARY as VOCABULARY
from shram.commands.completing import complete
from shram.commands.reading import Words
from shram.commands.settings import Settings
from shram.commands.words import from_arguments
from shram.core.records import plain
from shram.engine.field_types import File, Scope
from shram.i18n import Translator, printable

ODD_WORDS = [
    *("", " ", "-", "--", "—", "=", ",", ",,", "@", "@,", "«", "»", '"', '""', "'", "''", "«»"),
    *("0", "-0", "−1", "+1", "1e9", "1/0", "0/1", "1,5", "1000000", "-1000000", "9" * 5000),
    *("٣", "²", "½", "nan", "1_0", "\x00", "\x1b[31m", "\ud800", "\u202e", "\u200b", "\u0301"),
    *("İ", "ß", "{0}", "{", "%s", "[red]", "a" * 81, "reduce:", "reduce:-1", "half:1", ":", "."),
    *("a.b", "=cutting", "a=", "a=b=c", "cutting+", "cutting+99999999", "1000000w", "--rolls"),
    *("--seed", "--help", "-h", "--lang", "--json", "--preview", "-c", "--=", "--remove", "amend"),
]
ODD_VALUES = [None, True, False, 0, -1, 1.5, 10**30, 10**5000, float("nan"), float("inf"), [], {}]
ODD_VALUES += [[[]], [None], [["Ann"]], [["Ann", None]], [[{}, 1]], {"verb": 1}, {"a": []}, b"x"]
ODD_VALUES += [{"verb": "undo"}, {"verb": "heal", "args": {1: 2}}, {"line": "amend 1"}, ("Ann",)]


def safe_verbs(game):
    """Not those that touch files or the network, or calculate at length: they have own tests."""
    return [
        verb
        for verb in VOCABULARY.of(game).values()
        if verb.topic not in ("odds", "files")
        and verb.mode != "terminal"
        and verb.name != "link"
        and not any(isinstance(field.kind, File) for field in verb.fields)
    ]


@contextmanager
def only_refusals():
    try:
        yield
    except Refusal as refusal:
        for lang in ("ru", "en"):
            refusal.translator = Translator(lang)
            text = str(refusal).replace("\n", " ")
            assert text == printable(text)
            assert 0 < len(text) < 5000


def give(table, command):
    with only_refusals():
        given = command() if callable(command) else command
        answer = table.campaign._session.execute(given, Settings("en"))
        json.dumps(plain(answer), allow_nan=False, ensure_ascii=False).encode()
        show_answer(answer, Translator("ru"))


def mangled(game, random):
    verb = random.choice(safe_verbs(game))
    words = random.choice([random_line(game, random).split()] * 3 + [[verb.name]])
    words = random.choice([[]] * 6 + [["amend", str(random.randint(1, 9))]]) + words
    options = [f"--{field.word}" for field in verb.fields]
    for _ in range(random.randint(1, 3)):
        word = random.choice(random.choice([ODD_WORDS, ODD_WORDS, words, options or words]))
        place = random.randint(1, len(words))
        glued = words[place - 1] + word if place > 1 else word
        words[place : place + random.randint(0, 1)] = [random.choice([word, word, glued])]
    return words


@for_any_story
def test_mangled_lines_and_arguments(game, seed):
    random = Random(seed)
    with opened(game) as table:
        for _ in range(60):
            words = mangled(game, random)
            give(table, " ".join(words))
            give(table, lambda words=words: Words(from_arguments(words)))
            line = " ".join(words)[: random.randint(0, 80)]
            assert (
                0
                <= complete(line, Scope(table.campaign._session.file.state()), VOCABULARY)[0]
                <= len(line)
            )
        assert table.do("verify")["ok"]
        give(table, "log --all")


@for_any_story
def test_typed_json(game, seed):
    random = Random(seed)
    with opened(game) as table:
        scope = Scope(table.campaign._session.file.state())
        for line in random_lines(game, random, 10):
            give(table, line)
        for _ in range(200):
            verb, args = random.choice(safe_verbs(game)), {}
            for field in verb.fields:
                fitting = [True] if field.kind.widget == "flag" else [1, 3, "2"]
                fitting = list(field.kind.choices(scope)) or fitting
                if field.required or random.random() < 0.3:
                    args[field.key] = random.choice(
                        random.choice([fitting] * 4 + [ODD_WORDS, ODD_VALUES])
                    )
            key = random.choice(["line", "rolls", "seed", "lang", "args", "verb", "x", 1])
            extra = {key: random.choice(ODD_VALUES)} if random.random() < 0.1 else {}
            give(table, {"verb": verb.name, "args": args} | extra)
        assert table.do("verify")["ok"]
        give(table, "log --all")


@given(st.sampled_from(list(OPENINGS)), st.lists(st.text(), min_size=2, max_size=2))
def test_any_text(game, texts):
    with opened(game) as table:
        for text in texts:
            for start in ("", "add ", "show ", "wait ", "hit Ann ", "initiative ", "rule "):
                give(table, start + text)


@pytest.mark.parametrize(
    "piece",
    ["'", "' ", "«", '"', "a ", "1 ", ", ", "--", "+", " +", "=", "amend 1 ", "@«a» ", "1d"],
)
@pytest.mark.parametrize("start", ["hit Ann success ", "initiative ", "wait ", "amend 1 "])
def test_the_longest_line_does_not_hang(start, piece):
    with opened("ide4") as table:
        line = (start + piece * 20_000)[:19_999]
        # Not a measure of speed: a reader that is quadratic takes minutes over these.
        began = time.process_time()
        give(table, line)
        give(table, lambda: Words(from_arguments(line.split())))
        give(table, {"verb": "hit", "args": {"who": "Ann", "outcome": "success", "strike": line}})
        complete(line, Scope(table.campaign._session.file.state()), VOCABULARY)
        assert time.process_time() - began < 10
        assert table.refused(line + "xx") == "too-long"
