"""A GM's window and a player's phone, side by side."""

from browsers import PHONE
from playwright.sync_api import expect
from screens import act, card, dialog, pick, press, submit


def test_an_ide4_evening(serve, window):
    server = serve()
    gm = window(server)
    assert "#" not in gm.url
    assert not gm.evaluate("isSecureContext")
    press(gm.get_by_role("region", name="IDE4"), "Начать кампанию")
    gm.get_by_label("Добавить стартовый набор").uncheck()
    submit(gm, button="Создать")
    server.do("weapon Меч --strike рубка=cutting+2 --quality good")
    press(gm, "Новый персонаж")
    press(dialog(gm), "+ Элемент брони")
    armed = {"Оружие": "Меч", "Покрытие": "70", "Прочность": "50"}
    submit(gm, {"Имя": "Борис"} | armed, button="Добавить")
    for fields in (
        {"Имя": "Орк", "Тип": "обычный", "Сколько": "3"},
        {"Имя": "Тролль", "Максимум HP": "137"},
    ):
        press(gm, "Добавить")
        press(dialog(gm), "Новый противник")
        submit(gm, fields, button="Добавить")
    press(gm, "Задать инициативу")
    submit(gm, {"Борис": "15", "Орк": "5", "Тролль": "9"})

    press(gm, "Игроки")
    press(gm.get_by_role("group", name="Борис"), "Дать ссылку")
    token = dialog(gm).get_by_label("Ссылка", exact=True).input_value().partition("#")[2]
    gm.keyboard.press("Escape")
    press(gm, "Стол")
    phone = window(server, token, PHONE)
    expect(phone.locator(".own h2")).to_have_text("Борис — ваш ход")

    # Three taps: the attacker and the weapon follow from whose turn it is.
    pick(gm, "Тролль")
    press(gm, "Триумф")
    expect(gm.locator(".hit .preview")).to_contain_text("(15 + 2 + 3) × 1,5 = 30")
    assert server.sheet("Тролль")["hp"] == 137
    gm.get_by_role("button", name="Применить").dblclick()
    expect(card(gm, "Тролль")).to_contain_text("107/137")
    expect(card(phone, "Тролль")).to_contain_text("Задет")
    assert "107" not in phone.content()
    expect(gm.get_by_role("button", name="Порез", exact=True)).to_have_count(0)
    press(gm, "Ещё")
    gm.get_by_label("Спрашивать и о ранах рядовых противников").check()
    gm.keyboard.press("Escape")
    press(gm, "Порез")
    expect(card(gm, "Тролль")).to_contain_text("порез")
    expect(gm.get_by_role("button", name="Порез", exact=True)).to_have_count(0)

    pick(phone, "Орк 2")
    press(phone, "Триумф")
    press(phone, "Предложить")
    press(gm, "Принять")
    expect(card(phone, "Орк 2")).to_contain_text("Выбыл")
    expect(phone.get_by_role("region", name="Мои предложения")).to_contain_text("принято")

    press(gm, "Следующий ход")
    expect(gm.locator(".actor")).to_contain_text("Ход: Тролль")
    pick(gm, "Борис")
    press(gm, "колющая")
    press(gm, "Успех")
    gm.get_by_label("покрытие d100").fill("70")
    gm.get_by_label("прочность d100").fill("51")
    expect(gm.locator(".hit .preview")).to_contain_text("бросок 51 > 50 → 25")
    press(gm, "Применить")
    expect(phone.locator(".own .points")).to_have_text("75/100")

    act(gm, "Кровотечение", chips=["Борис", "смертельное"])
    press(gm, "Следующий раунд")
    expect(phone.locator(".own .alarm")).to_have_text("до смерти 14 раундов")
    press(gm, "Стабилизировать…")
    press(dialog(gm), "Успех")
    expect(phone.locator(".own .alarm")).to_have_count(0)

    press(gm, "История")
    press(gm.locator(".entry", has_text="Тролль → Борис"), "Исправить")
    press(dialog(gm), "Триумф")
    expect(dialog(gm).locator(".preview")).to_contain_text("75 → 62 HP")
    expect(dialog(gm).locator(".preview")).to_be_in_viewport(ratio=1)
    submit(gm)
    expect(phone.locator(".own .points")).to_have_text("62/100")
    press(gm, "Отменить")
    expect(phone.locator(".own .points")).to_have_text("75/100")
    press(gm, "Вернуть")

    press(gm, "Стол")
    press(gm, "Отдых")
    press(dialog(gm), "Только пропустить время")
    press(dialog(gm), "Неделя")
    expect(dialog(gm).locator(".preview")).to_contain_text("62 → 69 HP")
    assert server.sheet("Борис")["hp"] == 62
    submit(gm)
    expect(phone.locator(".own")).to_contain_text("до полного здоровья 31 день")
    assert server.sheet("Тролль")["hp"] == 107

    server.do("next scene", "wait 1d")
    press(gm, "Новый бой")
    dialog(gm).wait_for()
    submit(gm, {"Борис": "3"})
    expect(gm.locator(".clock")).to_contain_text("Сцена 3 · раунд 1")


def test_a_recolonization_evening_by_keys_on_the_russian_layout(recolonization, serve, window):
    recolonization.do("add Вера --stamina 2", "add Мародёр --stamina 1 --npc")
    recolonization.do("initiative Вера 12 Мародёр 7")
    server = serve(recolonization)
    gm = window(server, host="127.0.0.1")
    phone = window(server, server.link("Вера"), PHONE, host="127.0.0.1")

    def key(letter, code):
        event = {"key": letter, "code": code, "bubbles": True, "cancelable": True}
        gm.locator("body").dispatch_event("keydown", event)

    key("2", "Digit2"), key("я", "KeyZ"), key("н", "KeyY")
    gm.keyboard.press("Enter")
    expect(card(phone, "Мародёр")).to_contain_text("На грани обморока")
    expect(card(phone, "Мародёр").locator(".box")).to_have_count(0)
    press(gm, "Бросок на сознание: пул кубиков 1")
    gm.get_by_label("пул d10").first.fill("3")
    submit(gm)
    expect(card(gm, "Мародёр")).to_contain_text("без сознания")

    key("т", "KeyN")
    expect(phone.locator(".card.acting")).to_contain_text("Мародёр")
    key(".", "Slash")
    gm.keyboard.type("удар ве")
    expect(gm.get_by_role("listbox")).to_contain_text("Вера")
    gm.keyboard.press("Tab")
    gm.keyboard.type("7 лет\n")
    expect(phone.locator(".own .alarm")).to_have_text("до смерти 7 мин")
    expect(phone.locator(".own .box.lethal")).to_have_count(7)

    press(gm, "Диагностика")
    press(phone, "Предложить действие")
    press(dialog(phone), "Стабилизировать")
    submit(phone, {"Успехи": "0"}, button="Предложить")
    press(gm, "Изменить")
    submit(gm, {"Успехи": "1"})
    expect(phone.locator(".own .alarm")).to_have_count(0)
    assert server.sheet("Вера")["stabilized"]


def test_the_dying_are_not_counted_as_standing(recolonization, serve, window):
    recolonization.do("add Вера --stamina 2", "add Вор --stamina 1 --count 5")
    recolonization.do("hit вор1 6 lethal", "hit вор2 6 aggravated", "faint вор3 concussion")
    server = serve(recolonization)
    expect(card(window(server), "Вор")).to_contain_text("в строю 2 из 5")
    # A player is not told that an NPC has fainted.
    phone = window(server, server.link("Вера"), PHONE)
    expect(card(phone, "Вор")).to_contain_text("в строю 3 из 5")


def test_a_refusal_that_can_be_overruled_has_a_button(ide4, serve, window):
    ide4.do("add Борис", "bleed Борис lethal")
    gm = window(serve(ide4))
    press(gm, "Отдых")
    press(dialog(gm), "Сутки")
    expect(gm.get_by_role("alert")).not_to_contain_text("--")
    press(gm.get_by_role("alert"), "Всё равно продолжить")
    expect(dialog(gm).locator(".account")).to_contain_text("Борис")
    submit(gm)
    assert ide4.sheet("Борис")["state"] == "dead"


def test_a_refusal_offers_the_command_that_cures_it(recolonization, serve, window):
    recolonization.do("add Вера --stamina 2", "hit Вера 3 bashing")
    gm = window(serve(recolonization))
    pick(gm, "Вера")
    press(gm, "Другое…")
    press(dialog(gm), "Первая помощь")
    dialog(gm).get_by_label("Успехи").fill("3")
    expect(gm.get_by_role("alert")).not_to_contain_text("ИМЯ")
    press(gm.get_by_role("alert"), "Диагностика")
    expect(dialog(gm).locator(".account")).to_contain_text("Вера")
    submit(gm)
    assert recolonization.sheet("Вера")["bashing"] == 2


def test_the_key_on_the_main_button_does_what_the_button_says(ide4, serve, window):
    ide4.do("add Борис", "add Анна")
    gm = window(serve(ide4))
    expect(card(gm, "Анна")).to_be_visible()
    gm.keyboard.press("n")
    dialog(gm).wait_for()
    submit(gm, {"Борис": "9", "Анна": "3"})
    expect(gm.locator(".actor")).to_contain_text("Ход: Борис")
    gm.keyboard.press("n")
    expect(gm.locator(".actor")).to_contain_text("Ход: Анна")
    gm.keyboard.press("Shift+N")
    expect(gm.locator(".clock")).to_contain_text("раунд 2")
