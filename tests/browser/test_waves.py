"""A boss fight in two waves, prepared and played on a phone."""

from browsers import GM_PHONE
from playwright.sync_api import expect
from screens import card, dialog, faults, go, pick, press, submit, touch, violations

TEXT = "Топь вскипает, из воды тянутся руки"


def test_a_boss_fight_in_two_waves(ide4, serve, window):
    ide4.do("add Ратибор", "add Упырь --tier weak", "template Упырь")
    ide4.do("template Упырь --as Пиявка", "remove Упырь", "weapon Когти --strike cutting+5")
    ide4.do("encounter Топь --with Упырь=2 --with Пиявка", "encounter Стая --with Упырь=3")
    ide4.do("add Карга --tier boss", "initiative Ратибор 15 Карга 10", "damage Карга 45")
    server = serve(ide4)
    gm = window(server, size=GM_PHONE)

    press(gm, "Лист и действия: Карга")
    press(dialog(gm), "Изменить лист")
    press(dialog(gm), "+ Стадия")
    stage = gm.get_by_role("group", name="Стадия 1")
    stage.get_by_role("textbox").nth(0).fill("Зов топи")
    stage.get_by_role("textbox").nth(1).fill("50")
    stage.get_by_label("Берёт оружие").select_option("Когти")
    stage.get_by_label("Зовёт подкрепление").select_option("Топь")
    stage.get_by_label("Что происходит").fill(TEXT)
    assert faults(gm) + violations(gm) == []
    submit(gm, button="Сохранить")
    press(dialog(gm), "Закрыть")

    go(gm, "Бестиарий")
    press(gm, "Другие действия: Топь")
    press(dialog(gm), "Изменить")
    dialog(gm).get_by_label("В засаде: Пиявка").check()
    assert faults(gm) == []
    submit(gm, button="Сохранить")
    expect(card(gm, "Топь")).to_contain_text("Пиявка (в засаде)")

    go(gm, "Стол")
    pick(gm, "Карга")
    press(gm, "Успех")
    press(gm, "Применить")
    expect(gm.locator(".stage-news")).to_contain_text(TEXT)
    assert faults(gm) + violations(gm) == []
    expect(gm.get_by_role("button", name="Ввести в бой")).to_be_in_viewport(ratio=1)
    press(gm, "Ввести в бой")
    submit(gm, {"Инициатива подкрепления": "12"}, button="Ввести в бой")
    expect(gm.get_by_role("button", name="Ввести в бой")).to_have_count(0)
    assert server.sheet("Карга")["weapon"] == "Когти"
    assert [server.sheet(name)["hidden"] for name in ("Упырь 1", "Пиявка")] == [False, True]

    go(gm, "Бестиарий")
    press(card(gm, "Стая"), "Начать")
    assert faults(gm) == []
    submit(gm, {"Инициатива подкрепления": "5"}, button="Ввести в этот бой")
    expect(card(gm, "Карга")).to_be_visible()
    press(gm, "Следующий ход")
    expect(gm.locator(".actor h2")).to_contain_text("Упырь 1, Упырь 2, Пиявка")
    rolled = [server.sheet(name)["initiative"] for name in ("Ратибор", "Упырь 2", "Упырь 3")]
    assert rolled == [15, 12, 5]


def test_a_weapons_poison_waits_for_the_gm_and_fire_is_told_once(ide4, serve, window):
    ide4.do("add Ратибор", "add Карга --npc", "initiative Ратибор 15 Карга 10")
    ide4.do("effect горение --damage 3", "effect яд --stages 2 --modifier physical=1")
    ide4.do("weapon Клыки --strike piercing --inflicts яд", "condition Ратибор горение")
    ide4.do("hit Ратибор success --by Карга --weapon Клыки")
    gm = window(serve(ide4), size=GM_PHONE)
    touch(gm.locator(".toolbar .flag"))
    press(dialog(gm), "Наложить")
    expect(card(gm, "Ратибор").locator(".is-affliction")).to_have_count(1)
    gm.reload()
    told = ["Горение: −3 HP за раунд", "яд: +1 к физическим проверкам", "+1 физ."]
    expect(gm.locator(".actor .tag")).to_have_text(told, ignore_case=True)


def test_the_shared_screen_names_the_scene(ide4, serve, window):
    ide4.do("add Ратибор", "title Топи", "scene Брод")
    server = serve(ide4)
    screen = window(server, server.link("--spectator"))
    expect(screen.locator(".tv h1")).to_have_text("Брод")
    server.do("initiative Ратибор 15")
    expect(screen.locator(".tv h1")).to_have_text("Раунд 1")
    expect(screen.locator(".tv > header > span")).to_contain_text("Брод · Топи")


def test_a_new_fight_with_no_foes_asks_for_them_first(ide4, serve, window):
    ide4.do("add Ратибор", "wait 1d")
    gm = window(serve(ide4), size=GM_PHONE)
    press(gm, "Новый бой")
    expect(dialog(gm).get_by_role("button", name="Новый противник")).to_be_visible()


def test_an_ambush_is_revealed_with_one_tap_on_its_turn(ide4, serve, window):
    ide4.do("add Борис", "add Волк --npc --hidden --count 2", "add Ведьма --npc --hidden")
    ide4.do("initiative @Волк 9 Борис 5 Ведьма 1")
    server = serve(ide4)
    gm, phone = window(server, size=GM_PHONE), window(server, server.link("Борис"), GM_PHONE)
    acting = gm.get_by_role("region", name="Чей ход")
    expect(acting.get_by_role("button", name="Раскрыть")).to_be_in_viewport(ratio=1)
    assert faults(gm) == []
    press(acting, "Раскрыть")
    toast = gm.locator(".toast").bounding_box()
    assert toast["y"] + toast["height"] <= acting.bounding_box()["y"]
    expect(phone.locator(".card .name")).to_have_text(["Волк 1", "Волк 2", "Борис"])
    expect(acting.get_by_role("button")).to_have_count(0)
