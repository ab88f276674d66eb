"""A player's phone, the shared screen, and the chat."""

import pytest
from browsers import GM_PHONE
from playwright.sync_api import expect
from screens import card, dialog, go, panel, pick, press, submit


@pytest.mark.smoke
def test_a_player_helps_a_companion_and_learns_each_proposals_fate(ide4, serve, window):
    ide4.do("add Борис", "add Анна", "add Орк --npc", "bleed Анна lethal")
    ide4.do("initiative Орк 9 Анна 5 Борис 1")
    server = serve(ide4)
    gm, phone = window(server), window(server, server.link("Борис"), GM_PHONE)
    expect(phone.locator(".card .name")).to_have_text(["Орк", "Анна", "Борис"])
    place = phone.locator(".own").evaluate("own => own.offsetTop")
    fates = phone.get_by_role("region", name="Мои предложения").locator(".state")

    press(phone, "Предложить действие")
    expect(dialog(phone).locator("[data-verb=heal]")).to_be_visible()
    expect(dialog(phone).locator("[data-verb=hit]")).to_have_count(0)
    press(dialog(phone), "Закрыть")
    pick(phone, "Анна")
    press(panel(phone), "Стабилизировать")
    submit(phone, chips=["Успех"], button="Предложить")
    expect(phone.locator(".toast")).to_have_text("Предложение отправлено мастеру.")
    press(gm, "Принять")
    expect(fates).to_have_text(["принято"])
    press(gm, "Отменить")
    expect(fates).to_have_text(["принято, затем отменено"])

    pick(phone, "Орк"), press(phone, "Триумф"), press(phone, "Предложить")
    press(gm, "Изменить")
    submit(gm, chips=["Успех"])
    expect(fates.first).to_have_text("принято с изменениями")
    expect(phone.locator(".event").first).to_contain_text("Борис → Орк")
    assert phone.locator(".own").evaluate("own => own.offsetTop") == place


def test_a_trusted_players_own_commands_apply_at_once(ide4, serve, window):
    ide4.do("add Борис", "damage Борис 30")
    server = serve(ide4)
    gm, phone = window(server), window(server, server.link("Борис"), GM_PHONE)
    go(gm, "Игроки")
    gm.get_by_label("Сам ведёт свой лист").click()
    expect(gm.get_by_label("Сам ведёт свой лист")).to_be_checked()
    press(phone, "Предложить действие")
    dialog(phone).locator("[data-verb=heal]").click()
    submit(phone, {"Сколько": "5"})
    expect(phone.locator(".own .points")).to_have_text("75/100")


def test_thirteen_cards_fit_the_shared_screen(ide4, serve, window):
    ide4.do(*(f"add Боец{letter}" + " --npc" * (n > 4) for n, letter in enumerate("АБВГДЕЖЗИКЛМН")))
    ide4.do(
        "damage @all 70", "bleed @party lethal", "condition @all stunned", "condition @all prone"
    )
    server = serve(ide4)
    screen = window(
        server, server.link("--spectator"), {"viewport": {"width": 1280, "height": 800}}
    )
    expect(screen.locator(".event").first).to_be_visible()
    expect(card(screen, "БоецН")).to_be_in_viewport(ratio=1)
    assert screen.evaluate("document.documentElement.scrollHeight") <= 800


def test_the_recap_is_copied_on_plain_http_and_keeps_the_secrets(ide4, serve, window):
    ide4.do("add Борис", "add Орк --npc --max-hp 137", "hit Орк success cutting --by Борис")
    gm = window(serve(ide4))
    assert not gm.evaluate("isSecureContext")
    press(gm, "Ещё")
    press(dialog(gm), "Скопировать для чата")
    press(dialog(gm), "Копировать")
    gm.keyboard.press("Escape")
    gm.get_by_role("combobox", name="Команда").focus()
    gm.keyboard.press("ControlOrMeta+v")
    pasted = gm.get_by_role("combobox", name="Команда").input_value()
    assert "Борис → Орк" in pasted
    assert "122" not in pasted
