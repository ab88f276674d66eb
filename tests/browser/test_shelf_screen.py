"""The shelf: campaigns are made, opened, copied, put away and restored with no terminal."""

from pathlib import Path

import pytest
from browsers import GM_PHONE, HOST
from playwright.sync_api import expect
from pockets import both_transports
from screens import card, dialog, faults, go, press, submit, touch, violations
from servers import Server


@pytest.fixture
def shelf(data_folder):
    with Server(None, "--host", HOST, lang="ru") as running:
        yield running


def campaigns(shelf):
    return shelf.get("/screen/shelf", shelf.key).json()["campaigns"]


def choose(gm, title, action):
    press(gm, f"Другие действия: {title}")
    press(dialog(gm), action)


def test_two_groups_share_one_shelf(shelf, window):
    gm = window(shelf, shelf.key, GM_PHONE)
    press(gm.get_by_role("region", name="IDE4"), "Начать кампанию")
    assert faults(gm) + violations(gm) == []
    submit(gm, {"Название": "Северный тракт"}, button="Создать")
    expect(gm.locator("main.page-table")).to_be_visible()
    shelf.do("add Борис", "rule bands.partial 1/2", "template Борис --as Двойник")

    go(gm, "Кампании")
    press(gm.get_by_role("region", name="IDE4"), "Начать кампанию")
    like = "Взять правила, оружие и бестиарий из кампании"
    submit(gm, {"Название": "Юг", like: "Северный тракт"}, button="Создать")
    expect(gm.locator("main.page-table")).to_be_visible()
    expect(card(gm, "Борис")).to_have_count(0)
    assert "shelf" not in gm.url and "#" not in gm.url
    go(gm, "Бестиарий")
    expect(card(gm, "Двойник")).to_be_visible()

    go(gm, "Кампании")
    expect(card(gm, "Юг")).to_contain_text("сейчас открыта")
    choose(gm, "Северный тракт", "Сделать копию")
    submit(gm, button="Сделать копию")
    copy = card(gm, "Северный тракт (копия)")
    expect(copy).to_contain_text("Борис")
    choose(gm, "Северный тракт (копия)", "Убрать в архив")
    expect(copy).to_be_hidden()
    gm.get_by_text("В архиве: 1").click()
    assert faults(gm) + violations(gm) == []
    press(copy, "Вернуть из архива")
    press(copy, "Открыть")
    expect(card(gm, "Борис")).to_be_visible()

    go(gm, "Кампании")
    press(gm.get_by_role("region", name="Реколонизация"), "Учебный бой")
    expect(gm.locator("main.page-table .box").first).to_be_visible()
    assert len(campaigns(shelf)) == 3


def test_a_backup_dropped_on_files_is_offered_for_restoring(shelf, window):
    shelf.post("/screen/shelf/create", shelf.key, game="ide4", title="Север")
    shelf.do("add Борис")
    gm = window(shelf, shelf.key)
    go(gm, "Файлы")
    with gm.expect_download() as saved:
        press(card(gm, "Резервная копия"), "Скачать")
    assert saved.value.suggested_filename.startswith("Север - резервная копия")
    shelf.do("damage Борис 30")
    gm.locator("input[type=file]").set_input_files(saved.value.path())
    expect(dialog(gm)).to_contain_text("Открыть как отдельную кампанию")
    expect(dialog(gm)).to_contain_text("Борис")
    assert faults(gm) + violations(gm) == []
    press(dialog(gm), "Восстановить вместо нынешней")
    expect(dialog(gm)).to_contain_text("нет в этой копии: 1.")
    assert shelf.sheet("Борис")["hp"] == 70
    press(dialog(gm), "Восстановить")
    expect(gm.locator(".toast")).to_contain_text("Кампания восстановлена")
    assert shelf.sheet("Борис")["hp"] == 100

    # Second thoughts: what was replaced has been kept.
    press(gm, "Вернуться к копии…")
    touch(dialog(gm).locator("button.item", has_text="перед"))
    expect(dialog(gm)).to_contain_text("ни одна запись не откладывается")
    press(dialog(gm), "Восстановить")
    expect(gm.get_by_role("dialog")).to_have_count(0)
    assert shelf.sheet("Борис")["hp"] == 70

    go(gm, "Кампании")
    gm.locator("input[type=file]").set_input_files(saved.value.path())
    expect(card(gm, "Борис")).to_contain_text("100")
    assert len(campaigns(shelf)) == 2


def test_twins_are_told_apart_and_a_long_title_can_be_copied(shelf, window):
    title = "Я" * 80
    for _ in range(2):
        shelf.post("/screen/shelf/create", shelf.key, game="ide4", title=title)
    gm = window(shelf, shelf.key)
    for each in campaigns(shelf):
        expect(card(gm, title).filter(has_text=f"Файл {each['name']}")).to_have_count(1)
    for ending in (" (копия)", " (копия 2)"):
        choose(gm, title, "Сделать копию")
        submit(gm, button="Сделать копию")
        expect(card(gm, title[len(ending) :] + ending)).to_be_visible()


def test_a_backup_is_restored_without_the_shelfs_key(shelf, window, ide4):
    ide4.do("add Борис")
    gm = window(shelf)
    gm.locator("input[type=file]").set_input_files(ide4.path)
    expect(card(gm, "Борис")).to_be_visible()


@both_transports
def test_the_first_campaign_is_made_with_its_starter_set(serve, window):
    gm = window(serve())
    press(gm.get_by_role("region", name="IDE4"), "Начать кампанию")
    submit(gm, {"Название": "Север"}, button="Создать")
    expect(gm.locator("main.page-table")).to_be_visible()
    go(gm, "Арсенал")
    expect(card(gm, "Кинжал")).to_be_visible()


def test_a_damaged_campaign_does_not_hide_the_shelf(shelf, window):
    opened = shelf.post("/screen/shelf/create", shelf.key, game="ide4", title="Север").json()
    shelf.do("add Борис")
    # Each start makes a backup.
    shelf.stop(), shelf.start(), shelf.stop()
    with Path(opened["campaign"]["path"]).open("r+b") as file:
        file.write(b"\0" * 4096)
    shelf.start()
    gm = window(shelf, shelf.key, expected=["status of"])
    expect(gm.locator("main")).to_contain_text("Файл кампании не читается")
    press(gm, "Вернуться к копии…")
    touch(dialog(gm).locator("button.item").first)
    press(dialog(gm), "Восстановить")
    press(card(gm, "Север"), "Открыть")
    expect(card(gm, "Борис")).to_be_visible()


def test_a_lost_answer_makes_one_campaign(shelf, window):
    shelf.post("/screen/shelf/create", shelf.key, game="ide4", title="Юг")
    gm = window(shelf, shelf.key, GM_PHONE, expected=["ERR_FAILED"])

    def lose_answer(route):
        sent = route.request.post_data_buffer
        assert shelf.call("POST", "/screen/shelf/create", shelf.key, content=sent).json()["ok"]
        route.abort()

    gm.route("**/shelf/create*", lose_answer)
    press(gm.get_by_role("region", name="IDE4"), "Начать кампанию")
    dialog(gm).get_by_label("Название").fill("Север")
    press(dialog(gm), "Создать")
    expect(dialog(gm).locator(".problem")).to_be_visible()
    gm.unroute("**/shelf/create*")
    press(dialog(gm), "Создать")
    expect(gm.locator("main.page-table")).to_be_visible()
    assert len(campaigns(shelf)) == 2
