"""A player's phone, the shared screen, and the chat."""

import pytest
from browsers import GM_PHONE, HOST, PHONE
from playwright.sync_api import expect
from screens import card, dialog, faults, go, panel, pick, press, submit, violations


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
    expect(fates).to_be_in_viewport()
    expect(phone.locator(".toast")).to_contain_text("Ваше предложение принято.")
    press(gm, "Отменить")
    expect(fates).to_have_text(["принято, затем отменено"])

    pick(phone, "Орк"), press(phone, "Триумф"), press(phone, "Предложить")
    press(gm, "Изменить")
    submit(gm, chips=["Успех"])
    expect(fates.first).to_have_text("принято с изменениями")
    expect(phone.locator(".proposal").first).to_contain_text("Вы предлагали")
    expect(phone.locator(".event").first).to_contain_text("Борис → Орк")
    assert faults(phone) + violations(phone) == []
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
    expect(gm.locator(".toast")).to_contain_text("Борис меняет свой лист")


def test_a_player_changes_gear_and_a_lost_answer_does_not_double_a_tap(ide4, serve, window):
    ide4.do("add Борис", "weapon Меч --strike cutting", "weapon Топор --strike cutting")
    ide4.do("equip Борис Меч", "armor Борис --coverage 70 --strength 50")
    server = serve(ide4)
    gm, phone = window(server), window(server, server.link("Борис"), GM_PHONE, expected=["ERR_"])
    gear = phone.get_by_role("region", name="Оружие и броня")
    phone.route("**/api/proposals?*", lambda route: (route.fetch(url=local(route)), route.abort()))
    press(gear, "Снять")
    expect(phone.locator(".toast.error")).to_be_visible()
    phone.unroute_all(behavior="wait")
    press(gear, "Снять")
    expect(phone.locator(".toast")).to_have_text("Предложение отправлено мастеру.")
    assert len(server.get("/api/proposals").json()["proposals"]) == 1
    press(gm, "Принять")
    expect(gear).to_contain_text("Без брони")
    press(gear, "Убрать")
    press(gm, "Принять")
    press(gear, "Взять оружие")
    submit(phone, {"Оружие": "топор"}, button="Предложить")
    press(gm, "Изменить")
    submit(gm)
    expect(gear).to_contain_text("Топор")
    expect(phone.locator(".proposal .state")).to_have_text(["принято"] * 3)
    assert faults(phone) + violations(phone) == []


def local(route):
    return route.request.url.replace(HOST, "127.0.0.1")


def test_the_shared_screen_follows_hits_that_change_no_state(ide4, serve, window):
    ide4.do("add Борис", "add Голем --npc --max-hp 900", "add Лучник --count 2", "damage Голем 20")
    server = serve(ide4)
    screen = window(server, server.link("--spectator"))
    expect(card(screen, "Лучник")).to_contain_text("× 2")
    server.do("hit Голем success cutting --by Борис")
    expect(screen.locator(".tv-last")).to_contain_text("Борис → Голем")
    assert faults(screen) + violations(screen) == []
    server.do("undo")
    expect(screen.get_by_role("log")).not_to_contain_text("Борис → Голем")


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
    last, log = (each.bounding_box() for each in (card(screen, "БоецЖ"), screen.get_by_role("log")))
    assert last["y"] + last["height"] <= log["y"]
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


def test_an_answered_proposal_leaves_the_top_once_play_moves_on(ide4, serve, window):
    ide4.do("add Борис", "add Орк --npc", "initiative Борис 9 Орк 5")
    server = serve(ide4)
    gm, phone = window(server), window(server, server.link("Борис"), GM_PHONE)
    on_top = phone.locator(".players-own .proposal")
    pick(phone, "Орк"), press(phone, "Успех"), press(phone, "Предложить")
    press(gm, "Отклонить")
    expect(on_top).to_contain_text("отклонено")
    phone.reload()
    expect(on_top).to_contain_text("отклонено")
    ide4.do("next", "next")
    expect(on_top).to_have_count(0)
    phone.reload()
    phone.get_by_text("Прежние предложения: 1").click()
    expect(phone.locator(".proposal")).to_contain_text("отклонено")
    expect(on_top).to_have_count(0)


def test_the_shared_screen_says_that_a_hero_is_dying(ide4, serve, window):
    ide4.do("add Борис", "damage Борис 105")
    server = serve(ide4)
    screen = window(server, server.link("--spectator"))
    expect(card(screen, "Борис").locator(".tv-health")).to_have_text("При смерти")


def test_a_players_own_track_stays_on_one_line(recolonization, serve, window):
    recolonization.do("add Марк --stamina 3")
    server = serve(recolonization)
    boxes = window(server, server.link("Марк"), PHONE).locator(".own .box")
    expect(boxes).to_have_count(8)
    assert boxes.first.bounding_box()["y"] == boxes.last.bounding_box()["y"]


def test_the_shared_screen_does_not_mark_a_worsened_box_as_damage(recolonization, serve, window):
    recolonization.do("add Марк --stamina 3", "hit Марк 8 bashing", "hit Марк 1 lethal")
    server = serve(recolonization)
    last = window(server, server.link("--spectator")).locator(".tv-last")
    expect(last).to_contain_text("ударные −1")
    expect(last.locator("em")).to_have_count(0)
