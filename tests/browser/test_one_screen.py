"""Fights, history and files as a GM has them on one phone, over both transports."""

from browsers import GM_PHONE
from playwright.sync_api import expect
from pockets import both_transports
from screens import card, dialog, go, pick, press, submit


@both_transports
def test_an_ide4_fight_and_its_history(ide4, serve, window):
    ide4.do("add Борис", "add Тролль --npc --max-hp 137", "armor Борис --coverage 70 --strength 50")
    ide4.do("initiative Тролль 9 Борис 5")
    gm = window(serve(ide4), size=GM_PHONE)
    pick(gm, "Борис")
    press(gm, "колющая")
    press(gm, "Успех")
    gm.get_by_label("покрытие d100").fill("70")
    gm.get_by_label("прочность d100").fill("51")
    expect(gm.locator(".hit .preview")).to_contain_text("бросок 51 > 50 → 25")
    assert ide4.sheet("Борис")["hp"] == 100
    gm.get_by_role("button", name="Применить").dblclick()
    expect(card(gm, "Борис")).to_contain_text("75/100")
    press(gm, "Следующий ход")
    expect(gm.locator(".actor")).to_contain_text("Ход: Борис")

    go(gm, "История")
    press(gm.locator(".entry", has_text="колющая"), "Исправить")
    press(dialog(gm), "Триумф")
    expect(dialog(gm).locator(".preview")).to_contain_text("75 → 62 HP")
    submit(gm)
    assert ide4.sheet("Борис")["hp"] == 62
    go(gm, "Стол")
    press(gm, "Отменить")
    expect(card(gm, "Борис")).to_contain_text("75/100")


@both_transports
def test_a_recolonization_fight(recolonization, serve, window):
    recolonization.do("add Вера --stamina 2", "add Вор --stamina 1 --npc")
    gm = window(serve(recolonization), size=GM_PHONE)
    pick(gm, "Вера")
    press(gm, "летальные: 7")
    expect(card(gm, "Вера")).to_contain_text("до смерти 7 мин")
    press(gm, "Отменить")
    expect(card(gm, "Вера")).not_to_contain_text("до смерти")
    assert recolonization.sheet("Вера")["lethal"] == 0
