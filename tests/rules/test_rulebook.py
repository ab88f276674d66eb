"""The rule book."""

import re
from collections import Counter
from string import Formatter

import pytest
from servers import Server

from shram.core.rulebook import nest
from shram.engine.state import State
from shram.engine.verbs.house import put_in_force
from shram.games import GAMES
from shram.i18n import LANGUAGES, Translator, identifiers
from shram.views.rulebook import rulebook_view, written_sections

each_game = pytest.mark.parametrize("game", GAMES)


def book(game, lang="en", house=None):
    state = State.fresh(GAMES[game])
    if house:
        put_in_force(state, house)
    return state, rulebook_view(state, GAMES.folder(game), Translator(lang, state.rules.names()))


def paragraphs(view, key):
    return next(each.paragraphs for each in view.sections if each.key == key)


@each_game
def test_both_languages_use_the_same_values(game):
    def keys(text):
        return {field for _, field, _, _ in Formatter().parse(text) if field}

    written = [each for s in written_sections(GAMES.folder(game)) for each in s.paragraphs]
    assert [each.en for each in written if keys(each.ru) != keys(each.en)] == []


@each_game
@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_rule_has_one_section_and_every_link_leads_somewhere(game, lang):
    rows = {table: {"own": row} for table, row in GAMES[game].Rules.SAMPLE_ROWS.items()}
    state, view = book(game, lang, rows)
    listed = Counter(key for section in view.sections for key in section.rules)
    assert listed == Counter(list(state.book.values()))
    every = [each for section in view.sections for each in section.paragraphs]
    assert {each.section for each in every} - {None} <= {each.key for each in view.sections}
    assert [each.kind for each in view.sections[:2]] == ["crib", "checklist"]
    assert {part.key.split(".")[0] for each in every for part in each.parts if part.key} >= (
        rows.keys() - {"severities", "checks"}
    )
    if lang == "ru":
        foreign = {word for each in every for word in re.findall("[a-z]{3,}", each.text)}
        assert foreign <= {"hram", "own"}


def test_every_step_of_an_explanation_has_its_section():
    assert {code for game in GAMES for code in book(game)[1].steps} == set(identifiers("explain"))


@each_game
def test_every_value_carries_its_own_origin(game):
    state, view = book(game)
    parts = [p for s in view.sections for each in s.paragraphs for p in each.parts if p.key]
    assert len(parts) > 20
    assert [p.origin for p in parts] == [state.book.stock[p.key].origin for p in parts]


def test_the_crib_sheet_and_the_checklist_are_as_long_as_the_books():
    view = book("ide4")[1]
    steps = [
        [p for p in paragraphs(view, key) if p.style == "step"] for key in ("crib", "checklist")
    ]
    assert list(map(len, steps)) == [13, 8]


def test_house_rules_change_the_numbers_and_the_statements():
    house = nest({"bands.partial": "1/2", "health.floor_at_zero": True})
    house["mechanisms"] = {"fire": {"base": 30, "names": ["огонь"]}}
    view = book("ide4", "ru", house)[1]
    band = paragraphs(view, "crib")[5]
    assert "Средне — 1/2" in band.text
    assert [part.origin for part in band.parts if part.key] == ["house", "derived", "derived"]
    assert "Огонь: 30." in [each.text for each in paragraphs(view, "hit")]
    told = {each.text: each.origin for each in paragraphs(view, "health")}
    assert told["HP не опускаются ниже нуля."] == "house"
    assert "HP могут опуститься ниже нуля." not in told


def test_the_screen_gets_the_book_and_the_balance_and_players_do_not(tmp_path):
    with Server(tmp_path / "unused.shram", "--demo", "ide4") as server:
        answer = server.get("/screen/rulebook", lang="ru").json()
        assert (answer["sections"][0]["title"], answer["steps"]["held"]) == ("Шпаргалка", "armor")
        saved = server.get("/screen/balance", suffix="csv", armor="70/50,block", hp=40)
        assert "Attacks for 40 HP" in saved.text and ";block;0;" in saved.text
        token = server.link("Boris")
        for path in ("/screen/rulebook", "/screen/balance"):
            assert server.get(path, token).status_code == 403
