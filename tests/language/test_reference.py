"""The reference pages leave nothing out."""

import re
from pathlib import Path

import pytest

import shram
from shram import ide4, recolonization
from shram.cli.arguments import TERMINAL_VOCABULARY as VOCABULARY
from shram.i18n import Translator, messages

DOCS = Path(__file__).parents[2] / "docs"
COMMANDS = (DOCS / "commands.md").read_text(encoding="utf-8")


def section(title):
    return re.search(rf"\n## {title}\n(.*?)(?=\n## |\Z)", COMMANDS, re.DOTALL)[1]


def test_every_verb_is_listed_with_its_russian_name_and_options():
    rows = re.findall(r"^\| `([a-z-]+)(.*?)` \| `(.*?)` \|", section("Verbs"), re.MULTILINE)
    russian = Translator("ru")
    expected = {(verb.name, russian.word("verb", verb.name)) for verb in VOCABULARY.every()}
    assert {(name, word) for name, _, word in rows} == expected
    listed = {(name, each) for name, usage, _ in rows for each in re.findall(r"--([a-z-]+)", usage)}
    # The odds have a page of their own.
    verbs = (verb for verb in VOCABULARY.every() if verb.topic != "odds")
    assert listed == {(v.name, field.word) for v in verbs for field in v.fields if field.option}


def test_every_error_code_is_listed():
    cells = re.findall(r"^\| (`.*?) \|", section("Error codes"), re.MULTILINE)
    listed = [code for cell in cells for code in re.findall("`(.*?)`", cell)]
    codes = {key.split(".")[1] for key in messages("en") if key.startswith("error.")}
    assert sorted(listed) == sorted(codes)


def test_every_key_of_an_answer_is_listed(ide4, recolonization):
    recolonization.do("add A --stamina 1")
    ide4.do("add A")
    answers = [ide4.do(line) for line in ("hit A success blunt", "show", "log", "verify", "help")]
    answers.append(recolonization.do("check A speed --base 3"))
    sheets = [sheet for answer in answers for sheet in answer["characters"]]
    objects = [
        *answers,
        *sheets,
        *answers[0]["hits"],
        *answers[0]["prompts"],
        *answers[2]["entries"],
    ]
    assert [key for each in objects for key in each if f"`{key}`" not in section("JSON")] == []


@pytest.mark.parametrize("module", [shram, ide4, recolonization], ids=lambda each: each.__name__)
def test_every_public_name_is_listed(module):
    page = (DOCS / "library.md").read_text(encoding="utf-8")
    assert [n for n in module.__all__ if f"`{n}" not in page or not hasattr(module, n)] == []
