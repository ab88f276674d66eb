"""What a GM sees."""

import json
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
FIGHT = (
    *("new ide4", "add Борис", "add Орк --tier ordinary --count 2", "add Вожак --tier boss"),
    *("armor Борис --coverage 70 --strength 50", "stage Вожак ярость --at 50 --armor none"),
    *("initiative Борис 15 враги 9", "wound Борис порез --part бок --bleeding lethal"),
)


def test_a_hit_at_a_glance(shram):
    assert shram("new ide4", "add Борис", "удар бор усп кол --броня пол").out == (
        "Борис  100 → 88 HP  ▰▰▰▰▰▰▰▰▰▱  В норме\n"
        "  Успех · колющая    (25 + 0 + 0) × 1 = 25\n"
        "  Броня · половина   25 ÷ 2 → 12\n"
        "  ? Записать рану? Подходит: колотая рана. [допущение Shram]\n"
        "      рана Борис «колотая рана»\n"
        "запись №2\n"
    )


def test_the_table_breaks_lines_between_tags(shram, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    assert shram(*FIGHT, "show").out == (
        "Сцена 1 · раунд 1 · 0 с · Ход: Борис\n"
        "▸ 15  Борис  ▰▰▰▰▰▰▰▰▰▰ 100/100  В норме  ! до смерти 15 раундов\n"
        "                                          смертельное кровотечение\n"
        "                                          порез, бок (серьёзная травма)\n"
        "                                          броня 70/50\n"
        "   9  Орк 1  ●●                  Цел\n"
        "   9  Орк 2  ●●                  Цел\n"
        "   9  Вожак  ▰▰▰▰▰▰▰▰▰▰ 100/100  В норме\n"
    )


@pytest.mark.parametrize("columns", [40, 60])
def test_a_narrow_window_loses_no_word(shram, monkeypatch, columns):
    shram(*FIGHT)
    for command in ("show", "show Борис", "help", "hit бор усп реж --rolls 1,99 --preview"):
        monkeypatch.delenv("COLUMNS", raising=False)
        wide = shram(command).out
        monkeypatch.setenv("COLUMNS", str(columns))
        narrow = shram(command).out
        assert max(map(len, narrow.splitlines())) <= columns
        assert narrow.replace("·", "").split() == wide.replace("·", "").split()


def test_nothing_is_said_twice(shram):
    assert "ярость" not in shram(*FIGHT, "hit Вожак success blunt").out
    assert shram("damage Вожак 100").out.lower().count("нужна стабилизация") == 1
    assert shram("next round").out.count("14 раундов") == 1


def test_a_round_number_that_only_counts_a_rest_is_left_out(shram):
    assert shram("new ide4", "wait 2w").out.startswith("Сцена 1 · День 15\n")
    assert "201601" not in shram("add A", "log").out
    assert shram("next scene").out.startswith("Сцена 2 · раунд 1 · ")


def test_the_log_shows_lines_dice_and_what_was_undone(shram):
    log = shram(*FIGHT, "hit бор TRIUMPH blunt --rolls 99", "heal бор 1", "undo", "log бор").out
    assert "   8  удар Борис триумф ударная\n" in log
    assert "Броски: d100=99" in log
    assert "   9  исцелить Борис 1  [отменено]\n" in log


def test_help_leads_with_the_main_verbs(shram):
    lines = shram("--lang en help").out.splitlines()
    firsts = [lines[n + 2].split()[0] for n, line in enumerate(lines[:-4]) if not line]
    assert firsts[:3] == ["show", "add", "hit"]
    assert "shram удар орк1 усп реж" in shram("hit --help").out


def test_names_are_never_markup(shram):
    assert "[red]x:smile:" in shram("new ide4", "add [red]x:smile:", "show").out


@pytest.mark.parametrize("example", sorted(EXAMPLES.glob("*.txt")), ids=lambda path: path.name)
@pytest.mark.parametrize("lang", ["ru", "en"])
def test_an_example_plays_through(shram, path, example, lang):
    outcome = shram(["run", example, "--scratch", "--lang", lang])
    assert (outcome.status, outcome.err, path.exists()) == (0, "", False)
    assert all(line == line.rstrip() for line in outcome.out.splitlines())


@pytest.mark.parametrize(
    ("name", "key", "values"),
    [
        ("ide4", "hp", [94, 94]),
        ("ide4-english", "hp", [94, 94]),
        ("recolonization", "track", ["XXX....", ".........."]),
    ],
)
def test_how_each_evening_ends(shram, name, key, values):
    last = shram(["--json", "run", EXAMPLES / f"{name}.txt"]).out.splitlines()[-1]
    assert [sheet[key] for sheet in json.loads(last)["characters"]] == values
    assert shram("verify").status == 0
