"""Russian as a game master says it: agreement, the book's names, and rounded times."""

import re

import pytest
from tables import Table

from shram.core.durations import read_duration
from shram.i18n import Translator, messages
from shram.i18n.translator import variants
from shram.service.access import Viewer


def said(table, line):
    return table.do(f"{line} --lang ru")["sentence"]


def players_log(table):
    page = table.campaign._session.players_log(Viewer("spectator"), "ru", 1000, 0)
    return [each.sentence for each in page.entries]


@pytest.mark.parametrize(
    ("gender", "hurt", "prone", "dead"),
    [
        ("female", "Саша: урон 50, ранена", "Саша: сбита с ног", "Саша погибла"),
        ("male", "Саша: урон 50, ранен", "Саша: сбит с ног", "Саша погиб"),
        (
            "none",
            "Саша: урон 50, состояние «Ранен»",
            "Саша: состояние «Сбит с ног»",
            "Саша: смерть",
        ),
    ],
)
def test_sentences_agree_with_the_gender_and_assume_none(ide4, gender, hurt, prone, dead):
    ide4.do(f"add Саша --gender {gender}")
    assert said(ide4, "damage Саша 50") == hurt
    assert said(ide4, "condition Саша prone") == prone
    ide4.do("bleed Саша heavy", "damage Саша 50")
    assert said(ide4, "die Саша unstabilized") == f"{dead} от ран"
    assert players_log(ide4)[-1] == dead


def test_changes_and_the_recap_agree(ide4):
    ide4.do("add Ольга", "задать Ольга --пол ж", "add Мать --npc --gender female")
    [change] = ide4.do("damage Ольга 50 --lang ru")["changes"]
    assert (change["before_text"], change["after_text"]) == ("В норме", "Ранена")
    assert "Ольга: 50/100 HP, ранена" in ide4.do("recap --lang ru")["recap"]
    ide4.do("damage Мать 50", "damage Мать 50", "remove Мать")
    assert players_log(ide4)[-3:] == ["Мать ранена", "Мать при смерти", "Мать побеждена"]


@pytest.mark.parametrize(("game", "options"), [("ide4", ""), ("recolonization", "--stamina 2")])
def test_gender_is_kept_by_copies_and_templates_and_undone(tmp_path, game, options):
    table = Table(tmp_path / "a.shram", game, "en")
    with table.campaign:
        table.do(f"add Witch {options} --gender female", "add Twin --like Witch")
        table.do("add Brother --like Witch --gender male", "template Witch --as Hag", "spawn Hag")
        table.do("set Twin --gender none")
        genders = [each["gender"] for each in table.do("show")["characters"]]
        assert genders == ["female", "none", "male", "female"]
        table.do("undo")
        assert table.sheet("Twin")["gender"] == "female"


def test_only_boxes_that_have_healed_are_said_to(tmp_path):
    table = Table(tmp_path / "a.shram", "recolonization", "en")
    with table.campaign:
        table.do("add Вера --stamina 2", "hit Вера 5 lethal", "heal Вера 2")
        assert players_log(table)[-1] == "Вера: зажило 2 летальных"
        table.do("hit Вера 4 bashing", "hit Вера 1 bashing")
        assert players_log(table)[-1] == "Вера: ударные −1, летальные +1"


@pytest.mark.parametrize("gender", ["female", "male"])
def test_an_agreeing_form_needs_no_detail_that_its_message_lacks(gender):
    stock, forms = messages("ru"), variants("ru", gender)
    assert len(forms) > 30
    for key, text in forms.items():
        plain = stock[key.partition(".")[0] if key not in stock else key]
        assert set(re.findall(r"\{\w+", text)) <= set(re.findall(r"\{\w+", plain)), key


@pytest.mark.parametrize(
    ("seconds", "words"),
    [
        (13 * 86400 - 3, "около 13 дней"),
        (21 * 86400 + 18, "около 21 дня"),
        (86400 + 3700, "около 25 ч"),
        (2 * 3600 - 3, "около 2 ч"),
        (2 * 86400, "2 дня"),
        (3599, "59 мин 59 с"),
    ],
)
def test_long_times_are_rounded(seconds, words):
    assert Translator("ru").rough_time(seconds) == words


def test_a_rest_shows_the_day_and_no_round(ide4):
    ide4.do("add Борис", "initiative Борис 5")
    assert ide4.do("wait 409d")["table"]["day"] == 410
    assert said(ide4, "next") == "Следующий ход"


@pytest.mark.parametrize(
    ("text", "hours"), [("1,5 ч", 1.5), ("1.5d", 36), ("3 дня", 72), ("0,25 дня 2ч", 8)]
)
def test_a_length_of_time_may_have_a_fraction(text, hours):
    assert read_duration(text) == hours * 3600


def test_gender_travels_in_a_spreadsheet_and_an_odd_one_is_no_error(ide4, tmp_path):
    ide4.do("add Ольга --gender female", "add Саша", f"export '{tmp_path / 'party.csv'}'")
    (tmp_path / "more.csv").write_text("Имя;HP;Пол\nГлеб;50;М\nРобот;50;андроид\n", "utf-8")
    ide4.do("remove @all", *(f"import '{tmp_path / each}'" for each in ("party.csv", "more.csv")))
    genders = [each["gender"] for each in ide4.do("show")["characters"]]
    assert genders == ["female", "none", "male", "none"]
