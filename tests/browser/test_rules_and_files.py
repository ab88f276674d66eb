"""The rule book with its editor, and files in and out."""

import io
import json
import re

import pytest
from browsers import GM_PHONE
from openpyxl import Workbook
from playwright.sync_api import expect
from pockets import both_transports
from screens import card, dialog, faults, go, pick, press, submit, touch, violations

TERMINAL = re.compile(r"--\w|\w\.\w+\.\w|\[|piercing|none|usual")
BULLET = '{names = ["Пуля 7,62"], base = 30}'


def upload(gm, name, text):
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    gm.locator("input[type=file]").set_input_files(file)


def test_a_step_leads_to_its_rule_with_the_numbers_in_force(ide4, serve, window):
    ide4.do("add Борис", "rule bands.partial 2/5")
    gm = window(serve(ide4))
    pick(gm, "Борис")
    press(gm, "колющая")
    press(gm, "Средне")
    gm.locator(".steps a").first.click()
    text = gm.get_by_role("region", name="Правила")
    expect(text.get_by_role("heading")).to_have_text("Удар и урон")
    expect(text).to_contain_text("Средне: × 2/5‡")
    expect(text.get_by_text("Допущение Shram")).to_have_count(1)
    gm.get_by_role("searchbox").fill("легкое")
    expect(text.locator("mark").first).to_have_text(re.compile("[Лл]ёгкое"))
    assert faults(gm) + violations(gm) == []
    gm.get_by_role("searchbox").fill("(+")
    expect(text.locator("mark, .hint").first).to_be_visible()


def test_house_rules_are_edited_in_words(ide4, serve, window):
    gm = window(serve(ide4), size=GM_PHONE, expected=["status of 4"])
    go(gm, "Правила")
    expect(gm.get_by_role("heading", name="Шпаргалка")).to_be_visible()
    press(gm, "Изменить правила")
    gm.get_by_label("Раздел", exact=True).select_option(label="Удар и урон")
    partial = gm.locator("button.value", has_text="Средне")
    touch(partial)
    value = dialog(gm).get_by_label("Средне")
    expect(value).to_have_value("1/4")
    value.fill("-1")
    expect(value).to_have_attribute("aria-invalid", "true")
    assert not TERMINAL.search(dialog(gm).inner_text())
    value.fill("0,28")
    expect(dialog(gm).locator("del")).to_have_text("1/4")
    assert faults(gm) + violations(gm) == []
    submit(gm)
    assert ide4.do("calc partial piercing")["hits"][0]["raw"] == 7

    press(gm.get_by_role("region", name="Механизмы вреда"), "Добавить своё")
    dialog(gm).get_by_label("База").fill("30")
    dialog(gm).get_by_label("Название").fill("Колющая")
    expect(dialog(gm).get_by_role("alert")).to_contain_text("уже занято")
    expect(dialog(gm).get_by_label("Название")).to_have_attribute("aria-invalid", "true")
    fields = {"Название": "Живой огонь", "Кровотечение при Триумфе": "лёгкое"}
    submit(gm, fields, button="Добавить")
    assert ide4.do("calc success живой")["hits"][0]["raw"] == 30
    expect(gm.get_by_role("group", name="Живой огонь")).to_be_visible()
    assert not TERMINAL.search(gm.locator("main").inner_text())
    assert faults(gm) + violations(gm) == []

    gm.get_by_label("Раздел", exact=True).select_option(label="Домашние правила")
    upload(gm, "свои.toml", "bands.triumph = 2")
    changes = dialog(gm).locator(".was-now")
    expect(changes).to_have_count(3)
    expect(changes.filter(has_text="Живой огонь")).to_contain_text("будет удалено")
    expect(dialog(gm).get_by_text("правило будет снято")).to_have_count(1)
    press(dialog(gm), "Отмена")
    touch(partial)
    submit(gm, chips=["Вернуть исходное: 1/4"])
    press(gm, "Удалить")
    submit(gm, button="Удалить")
    expect(gm.locator("main")).to_contain_text("Домашних правил пока нет")


@both_transports
def test_import_by_columns_and_rows_and_the_two_chronicles(ide4, serve, window):
    ide4.do("add Борис", "add Призрак --npc --hidden")
    gm = window(serve(ide4), size=GM_PHONE, expected=["status of 4"])
    go(gm, "Файлы")
    upload(gm, "отряд.csv", "Имя;Живучесть\nБорис;120\nАнна;много\nГлеб;90\nЛишний;10")
    gm.get_by_label("Живучесть", exact=True).select_option("max_hp")
    expect(gm.get_by_role("alert")).to_contain_text("много")
    assert not TERMINAL.search(gm.get_by_role("alert").inner_text())
    expect(gm.get_by_role("button", name="Загрузить", exact=True)).to_be_disabled()
    expect(gm.get_by_role("alert")).to_be_in_viewport()
    press(gm, "Обновить то, что уже есть. Пропустить строки с ошибками: 1")
    gm.get_by_label("Лишний", exact=True).uncheck()
    changes = gm.locator(".was-now")
    expect(changes).to_have_count(2)
    expect(changes.first.locator("del")).to_contain_text("100 HP")
    expect(changes.first.locator("ins")).to_contain_text("120 HP")
    assert faults(gm) + violations(gm) == []
    assert ide4.sheet("Борис")["max_hp"] == 100
    press(gm, "Загрузить")
    expect(gm.locator("main")).to_contain_text("Загружено")
    seated = {each["name"]: each["max_hp"] for each in ide4.do("show @party")["characters"]}
    assert seated == {"Борис": 120, "Глеб": 90}

    names, texts = [], []
    for whose in ("Хроника мастера", "Хроника для игроков"):
        with gm.expect_download() as saved:
            press(card(gm, whose), "Скачать")
        names.append(saved.value.suggested_filename)
        texts.append(saved.value.path().read_text(encoding="utf-8"))
    assert names[0] != names[1] and texts[0].split("\n")[0] != texts[1].split("\n")[0]
    assert ["Призрак" in text for text in texts] == [True, False]


def test_each_reader_has_a_book(ide4, serve, window):
    ide4.do("add Анна", "write Засада", "write Рассвет --public")
    gm = window(serve(ide4))
    go(gm, "Файлы")
    for whose, has_secrets in (("Книга мастера", True), ("Книга для игроков", False)):
        with gm.expect_download() as saved:
            press(card(gm, whose), "Скачать")
        assert saved.value.suggested_filename.endswith(".html")
        book = saved.value.path().read_text(encoding="utf-8")
        assert "Рассвет" in book and ("Засада" in book) == has_secrets


def test_a_bestiary_goes_out_and_comes_back(ide4, serve, window):
    ide4.do("add Волк --npc", "template Волк", "encounter Стая --with Волк=3")
    gm = window(serve(ide4))
    go(gm, "Файлы")
    expect(gm.locator(".drop")).to_be_visible()
    go(gm, "Бестиарий")
    with gm.expect_download() as saved:
        press(gm, "Сохранить в файл")
    ide4.do("template Волк --remove --force")
    expect(card(gm, "Стая")).to_have_count(0)
    upload(gm, saved.value.suggested_filename, saved.value.path().read_text(encoding="utf-8"))
    expect(gm.locator(".was-now", has_text="Стая")).to_contain_text("×3")
    press(gm, "Загрузить")
    press(gm, "Открыть бестиарий")
    expect(card(gm, "Стая")).to_be_visible()

    ide4.do("template Волк --as Лис")
    press(gm, "Другие действия: Лис")
    with gm.expect_download() as saved:
        press(dialog(gm), "Сохранить в файл")
    alone = json.loads(saved.value.path().read_bytes())
    assert [each["character"]["name"] for each in alone["templates"]] == ["Лис"]
    assert not alone.get("encounters")


def test_retyped_cells_keep_their_columns_and_show_all_that_they_overwrite(ide4, serve, window):
    ide4.do("add Борис", "note Борис старая")
    gm = window(serve(ide4), expected=["status of 4"])
    go(gm, "Файлы")
    cells = gm.get_by_label("Или вставьте ячейки")
    cells.fill("Имя\tЖивучесть\tЗаметка\tСторона\nБорис\t100\tновая\tсоюзник")
    gm.get_by_label("Живучесть", exact=True).select_option("max_hp")
    gm.get_by_label("Обновить то, что уже есть").check()
    expect(gm.locator(".was-now del")).to_have_text(re.compile("отряд.*старая"))
    expect(gm.locator(".was-now ins")).to_have_text(re.compile("союзник.*новая"))
    cells.fill(cells.input_value().replace("100", "130"))
    expect(gm.locator(".was-now ins")).to_contain_text("130 HP")


def test_a_name_with_a_comma_stays_one_name(ide4, serve, window):
    ide4.do({"verb": "rule", "args": {"key": "mechanisms.bullet", "value": BULLET}})
    gm = window(serve(ide4))
    go(gm, "Правила")
    press(gm, "Изменить правила")
    gm.get_by_role("searchbox").fill("Пуля")
    touch(gm.locator("button.value", has_text="Пуля 7,62"))
    expect(dialog(gm).get_by_role("textbox")).to_have_value("Пуля 7,62")
    expect(dialog(gm).get_by_role("button", name="Применить")).to_be_disabled()
    dialog(gm).get_by_role("textbox").fill("Пуля 5,45")
    submit(gm)
    expect(gm.get_by_role("group", name="Пуля 5,45")).to_be_visible()


def test_a_new_table_is_told_once_which_tables_we_lack(ide4, serve, window):
    ide4.do("add Борис")
    gm = window(serve(ide4), size=GM_PHONE)
    notice = gm.get_by_role("region", name="У нас нет двух таблиц из книги")
    expect(notice).to_be_visible()
    assert faults(gm) + violations(gm) == []
    ide4.do("initiative Борис 5")
    expect(notice).to_be_hidden()
    ide4.do("undo")
    press(gm, "Играть без них")
    expect(notice).to_be_hidden()
    ide4.do("undo")
    press(gm, "Внести свои")
    press(gm, "Взять числа Shram")
    heavy = gm.get_by_role("group", name="Кровотечение · Сильное")
    expect(heavy).to_contain_text("предложение Shram2")
    go(gm, "Стол")
    expect(card(gm, "Борис")).to_be_visible()
    expect(notice).to_be_hidden()


def test_one_workbook_gives_the_party_and_the_bestiary(ide4, serve, window):
    book, contents = Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, name in (("Отряд", "Борис"), ("Чудища", "Упырь")):
        sheet = book.create_sheet(title)
        sheet.append(["Имя", "Макс HP"])
        sheet.append([name, 80])
    book.save(contents)
    gm = window(serve(ide4), size=GM_PHONE)
    go(gm, "Файлы")
    file = {"name": "игра.xlsx", "mimeType": "application/zip", "buffer": contents.getvalue()}
    gm.locator("input[type=file]").set_input_files(file)
    expect(gm.locator(".importing .warning")).to_contain_text("попадут в одно место")
    assert faults(gm) == []
    gm.get_by_label("Лист «Чудища»").uncheck()
    expect(gm.locator(".importing .warning")).to_have_count(0)
    press(gm, "Загрузить")
    press(gm, "Остальное — в бестиарий")
    press(gm, "Загрузить")
    press(gm, "Открыть бестиарий")
    expect(gm.locator("article.listing-row > b")).to_have_text(["Упырь"])
    assert [each["name"] for each in ide4.do("show")["characters"]] == ["Борис"]


@pytest.mark.parametrize("game", ["ide4", "recolonization"])
@pytest.mark.parametrize("lang", ["ru", "en"])
def test_the_sample_spreadsheet_loads_whole_with_its_result_in_view(
    game, lang, request, serve, window
):
    table = request.getfixturevalue(game)
    gm = window(serve(table))
    go(gm, "Файлы")
    if lang == "en":
        press(gm, "EN: English")
    with gm.expect_download() as sample:
        press(gm, {"ru": "Скачать образец", "en": "Download a sample"}[lang])
    upload(gm, "sample.csv", sample.value.path().read_text("utf-8"))
    expect(gm.locator(".was-now")).to_have_count(2)
    columns = gm.locator(".importing .fields select")
    assert columns.count() >= 5
    assert not {"", "skip"} & {each.input_value() for each in columns.all()}
    apply = gm.locator(".importing footer .primary")
    expect(apply).to_be_in_viewport()
    expect(gm.locator(".was-now").first).to_be_in_viewport(ratio=1)
    touch(apply)
    expect(gm.locator(".was-now")).to_have_count(0)
    assert len(table.do("show @party")["characters"]) == 2
