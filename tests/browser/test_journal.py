"""The journal, the offer of a new evening, and the checklist after a fight."""

from datetime import datetime, timedelta

from playwright.sync_api import expect
from screens import dialog, faults, go, press, submit


def test_the_journal_has_headings_lines_and_a_search(ide4, serve, window):
    ide4.do("add Борис", "add Орк --npc", "initiative Борис 9 Орк 3", "damage Орк 5", "next")
    gm = window(serve(ide4))
    go(gm, "История")
    expect(gm.locator(".entry")).to_have_count(4)
    gm.get_by_label("Показывать смену ходов (1)").check()
    expect(gm.locator(".entry")).to_have_count(5)

    for action, title in (("Новый вечер", "Переправа"), ("Назвать сцену", "У брода")):
        press(gm, action)
        dialog(gm).get_by_label("Название").fill(title)
        submit(gm)
    expect(gm.locator(".evening-heading")).to_have_text(["Вечер 2. Переправа", "Вечер 1"])
    expect(gm.locator(".scene-heading").first).to_have_text("У брода · день 1")
    expect(gm.locator(".clock b")).to_have_text("У брода")

    for text, readers, mark in (
        ("Паромщик солгал", "для себя", "только для мастера"),
        ("Река <b>встала</b>", "для всех", "видят игроки"),
    ):
        gm.get_by_label("Своя запись").fill(text)
        press(gm, f"Записать {readers}")
        expect(gm.locator(".entry", has_text=text)).to_contain_text(mark)
        expect(gm.get_by_label("Своя запись")).to_have_value("")
    assert not faults(gm)
    press(gm, "Картинка для чата")
    expect(dialog(gm).locator("canvas")).to_be_visible()
    gm.keyboard.press("Escape")
    gm.get_by_label("Поиск").fill("паромщик")
    expect(gm.locator(".entry .said")).to_have_text(["Паромщик солгал"])


def test_the_next_evening_is_offered_after_a_pause_until_declined(ide4, serve, window):
    ide4.do("add Борис", "damage Борис 5 --cause обвал", "write Тайна")
    gm = window(serve(ide4))
    offer = gm.get_by_role("region", name="В прошлый раз")
    expect(gm.locator(".card")).to_have_count(1)
    expect(offer).to_have_count(0)
    gm.clock.set_system_time(datetime.now().astimezone() + timedelta(hours=7))
    gm.reload()
    expect(offer).to_contain_text("обвал")
    expect(offer).not_to_contain_text("Тайна")
    press(offer, "Продолжить прежний")
    expect(offer).to_have_count(0)
    gm.reload()
    expect(gm.locator(".card")).to_have_count(1)
    expect(offer).to_have_count(0)

    ide4.do("write Позже")
    press(offer, "Начать вечер 2")
    expect(offer).to_have_count(0)
    assert ide4.do("show")["table"]["evening"] == 2


def test_the_checklist_is_one_entry_with_the_dice_shown(ide4, serve, window):
    ide4.do("add Борис", "add Вера", "add Глеб", "armor Борис --coverage 70 --strength 50")
    ide4.do("hit Борис success piercing --rolls 20,77", "condition Борис prone")
    ide4.do("wound Борис ожог", "wound Борис укус", "damage Вера,Глеб 100")
    before = ide4.do("show")["characters"]
    gm = window(serve(ide4))
    press(gm, "Ещё"), press(dialog(gm), "Закончить бой")
    vera = dialog(gm).get_by_role("region", name="Вера")
    vera.get_by_role("checkbox").first.check()
    vera.get_by_label("Кто помог").select_option("Борис")
    for box in dialog(gm).get_by_role("region", name="Борис").get_by_role("checkbox").all():
        box.check()
    dialog(gm).get_by_label("Шрам").first.fill("")
    face = int(dialog(gm).locator(".dice input").get_attribute("placeholder"))
    assert not faults(gm)
    submit(gm, button="Закончить бой")

    entry = ide4.do("log")["entries"][-1]
    assert [roll["face"] for roll in entry["rolls"]] == [face]
    boris = ide4.sheet("Борис")
    assert (boris["wounds"], boris["scars"], boris["timers"]) == ([], ["укус"], [])
    story = ide4.do("story Борис")["story"]
    assert story["rescues"] == 1
    assert {each["name"]: each["scar"] for each in story["wounds"]} == {
        "ожог": None,
        "укус": "укус",
    }
    gm.reload()
    asked = gm.locator(".pending .waiting")
    expect(asked.filter(has_text="Глеб")).to_contain_text("Стабилизировать")
    expect(asked.filter(has_text="Вера")).to_have_count(0)
    ide4.do("undo")
    assert ide4.do("show")["characters"] == before


def test_the_checklist_says_who_is_bleeding_to_death(ide4, serve, window):
    ide4.do("add Вера", "bleed Вера lethal")
    gm = window(serve(ide4))
    press(gm, "Ещё"), press(dialog(gm), "Закончить бой")
    expect(dialog(gm).get_by_role("region", name="Вера").locator(".tag")).to_contain_text("15")


def test_the_checklist_diagnoses_before_it_stabilises(recolonization, serve, window):
    recolonization.do("add Вера --stamina 2", "hit Вера 8 lethal")
    gm = window(serve(recolonization))
    press(gm, "Ещё"), press(dialog(gm), "После боя")
    expect(dialog(gm).locator("button.primary")).to_be_disabled()
    dialog(gm).get_by_label("Диагностика, затем").check()
    dialog(gm).get_by_label("успехов").fill("5")
    submit(gm)
    assert recolonization.sheet("Вера")["stabilized"]
    assert len(recolonization.do("log")["entries"]) == 3


def test_whoever_acts_is_the_helper_and_players_read_the_cause(ide4, serve, window):
    ide4.do("add Борис", "add Вера", "initiative Борис 9 Вера 3", "scene Брод", "write Тайна")
    ide4.do("write Туман --public", "damage Вера 100 --cause обвал")
    server = serve(ide4)
    gm = window(server)
    press(gm, "Стабилизировать…")
    expect(dialog(gm).get_by_label("Кто помог")).to_have_value("Борис")
    press(dialog(gm), "Успех")
    expect(dialog(gm)).to_have_count(0)
    assert ide4.do("story Борис")["story"]["rescues"] == 1

    events = window(server, token=ide4.do("link Вера")["token"]).locator(".history")
    expect(events.locator(".scene-heading")).to_have_text(["Брод · день 1"])
    expect(events.locator(".written")).to_have_text(["Туман"])
    expect(events).to_contain_text("обвал")
