"""Gear and wounds in «Реколонизация», and a player's own weapons, on phones."""

from browsers import GM_PHONE
from playwright.sync_api import expect
from screens import card, dialog, faults, go, panel, pick, press, submit


def test_a_table_without_gear_sees_none(recolonization, serve, window):
    recolonization.do("add Вера --stamina 2", "add Вор --stamina 2 --npc")
    server = serve(recolonization)
    gm, phone = window(server, None, GM_PHONE), window(server, server.link("Вера"), GM_PHONE)
    pick(gm, "Вера")
    expect(panel(gm).locator(".track")).to_have_count(3)
    expect(panel(gm).get_by_label("Оружие")).to_have_count(0)
    press(phone, "Лист")
    expect(phone.locator(".figure")).to_be_visible()
    expect(phone.locator(".gear-row, .sheet-wounds, .sheet-gear")).to_have_count(0)

    press(panel(gm), "Лист")
    expect(dialog(gm).locator("[data-verb=condition]")).to_be_visible()
    expect(dialog(gm).locator("[data-verb=wound]")).to_have_count(0)
    press(dialog(gm), "Закрыть")
    go(gm, "Бестиарий")
    expect(gm.locator("nav.within button")).to_have_text(["Бестиарий", "Эффекты", "Шансы"])


def test_the_first_weapon_brings_the_armoury_and_wounds(recolonization, serve, window):
    recolonization.do("add Вера --stamina 2")
    gm = window(serve(recolonization), None, GM_PHONE)
    press(gm, "Добавить")
    press(dialog(gm), "Оружие и броня")
    press(gm, "Новое оружие")
    submit(gm, {"Название": "Нож"}, button="Сохранить")
    go(gm, "Бестиарий")
    expect(gm.locator("nav.within")).to_contain_text("Арсенал")
    go(gm, "Стол")
    press(gm, "Лист и действия: Вера")
    expect(dialog(gm).locator("[data-verb=wound]")).to_be_visible()


def test_a_shootout(recolonization, serve, window):
    table = recolonization
    table.do("add Вера --stamina 2", "add Вор --stamina 2 --npc", "armor Вера --rating 2")
    table.do("effect ожог --modifier all=-1", "weapon Нож --type lethal")
    table.do("weapon Дубинка --type bashing", "equip Вера Дубинка", "equip Вера Нож")
    server = serve(table)
    gm = window(server, None, GM_PHONE)
    go(gm, "Арсенал")
    press(gm, "Новое оружие")
    dialog(gm).get_by_label("Накладывает эффект").select_option("ожог")
    submit(gm, {"Название": "Бластер", "Бонус к броску": "3"}, ["фатальные"], "Сохранить")
    expect(gm.locator("main")).to_contain_text("фатальные · бонус +3 · накладывает «ожог»")

    table.do("equip Вор Бластер", "initiative Вор 9 Вера 5")
    go(gm, "Стол")
    pick(gm, "Вера")
    expect(panel(gm)).to_contain_text("Бонус +3 · Вера: броня 2")
    expect(panel(gm).get_by_label("Оружие").locator("option").first).to_have_text("Бластер")
    assert faults(gm) == []
    press(panel(gm), "фатальные: 2")
    expect(card(gm, "Вера").locator(".box.aggravated")).to_have_count(2)

    table.do("wound Вера ожог --part плечо --note тайна")
    gm, phone = window(server), window(server, server.link("Вера"), GM_PHONE)
    press(phone, "Лист")
    expect(phone.locator(".sheet-wounds")).to_contain_text("ожог, плечо")
    assert not any(secret in phone.content() for secret in ("Бластер", "тайна"))
    assert faults(phone) == []
    press(phone.get_by_role("group", name="При себе: Дубинка"), "В руки")
    press(gm, "Принять")
    expect(phone.get_by_role("group", name="При себе: Нож")).to_be_visible()
    press(phone, "Рана зажила")
    submit(phone, {"Шрам (при закрытии)": "рубец"}, button="Предложить")
    press(gm, "Принять")
    expect(phone.locator(".sheet-marks")).to_contain_text("рубец")

    press(phone, "Бой")
    pick(phone, "Вор")
    press(panel(phone), "ударные: 3")
    press(gm, "Принять")
    expect(card(gm, "Вор").locator(".box.bashing")).to_have_count(3)
