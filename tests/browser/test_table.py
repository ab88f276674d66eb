"""The fight's screen: what it shows at once, what it asks, and what it applies."""

from browsers import GM_PHONE, PHONE
from playwright.sync_api import expect
from screens import card, dialog, faults, panel, pick, press, submit


def test_fourteen_fighters_fit_a_laptop_and_no_tag_goes_without_a_count(ide4, serve, window):
    names = [f"Боец {letter}" for letter in "АБВГДЕЖЗИКЛМНО"]
    ide4.do(*(f'add "{name}"' for name in names), "initiative @all 5", "damage @all 85")
    ide4.do("bleed @all heavy", "condition @all prone", "wound @all перелом --part голова")
    gm = window(serve(ide4))
    expect(card(gm, names[-1])).to_be_in_viewport(ratio=1)
    shown = card(gm, names[0]).locator(".tag").all_text_contents()
    assert "кровь" in shown[0]
    # Bleeding, the condition, three penalties and the wound.
    assert len(shown) - 1 + int(shown[-1].removeprefix("ещё ")) == 6
    assert faults(gm) == []


def test_the_armours_effect_and_the_quality_are_in_sight_and_applied(ide4, serve, window):
    ide4.do("weapon Меч --strike cutting+2", "add Борис", "add Анна", "equip Борис Меч")
    ide4.do("initiative Борис 9 Анна 5", "note Борис Боится огня")
    gm = window(serve(ide4), size=GM_PHONE)
    expect(gm.locator(".actor")).to_contain_text("Боится огня")
    pick(gm, "Анна"), press(gm, "Успех"), press(gm, "половина")
    gm.get_by_label("Качество").select_option("good")
    expect(panel(gm).locator(".delta")).to_have_text("−10")
    expect(panel(gm).locator(".delta")).to_be_in_viewport(ratio=1)
    press(gm, "Применить")
    expect(card(gm, "Анна")).to_contain_text("90/100")

    pick(gm, "Анна")
    gm.get_by_label("Оружие").select_option("")
    press(gm, "ударная"), press(gm, "Успех"), press(gm, "Применить")
    expect(card(gm, "Анна")).to_contain_text("70/100")
    assert ide4.do("log")["entries"][-1]["hits"][0]["attacker"] == "Борис"
    pick(gm, "Анна")
    expect(gm.get_by_label("Оружие")).to_have_value("Меч")


def test_a_question_names_its_hit_and_lapses_unless_a_life_hangs_on_it(ide4, serve, window):
    ide4.do("add Борис --hp 10", "add Орк --npc", "initiative Орк 9 Борис 5")
    ide4.do("hit Борис,Орк success cutting --by Орк")
    gm = window(serve(ide4))
    waiting = gm.locator(".pending .waiting")
    expect(waiting).to_have_count(2)
    expect(waiting.last).to_contain_text("Орк → Борис")
    expect(card(gm, "Орк").locator(".asked")).to_have_count(0)
    press(gm, "Следующий ход")
    expect(gm.locator(".waiting")).to_have_count(1)
    expect(gm.locator(".waiting")).to_contain_text("табилиз")
    gm.keyboard.press(" ")
    gm.wait_for_timeout(500)
    assert ide4.do("show")["table"]["turn"] == ["Борис"]


def test_a_new_fight_and_a_rest_ask_before_they_cut_into_a_running_one(ide4, serve, window):
    ide4.do("add Борис", "add Волк --npc", "template Волк", "encounter Засада --with Волк=2")
    ide4.do("initiative Борис 9 Волк 5")
    gm = window(serve(ide4))
    press(gm, "Добавить"), press(dialog(gm), "Засада")
    expect(dialog(gm)).to_contain_text("очередь ходов будет сброшена")
    press(dialog(gm), "Отмена")
    gm.keyboard.press("Escape")
    press(gm, "Отдых"), press(dialog(gm), "Закончить бой и отдыхать")
    press(dialog(gm), "Другой срок")
    submit(gm, {"Сколько": "3 дня"})
    shown = ide4.do("show")
    assert (shown["order"], shown["table"]["seconds"], len(shown["characters"])) == ([], 259200, 2)


def test_healing_takes_the_type_and_initiative_takes_the_roll(recolonization, serve, window):
    recolonization.do("add Вера --stamina 2", "hit Вера 3 lethal", "hit Вера 3 bashing")
    recolonization.do("initiative Вера 10")
    gm = window(serve(recolonization))
    press(gm, "Ещё"), press(dialog(gm), "Инициатива")
    expect(dialog(gm).get_by_label("Вера")).to_have_value("10")
    submit(gm, {"Вера": "11"})
    assert recolonization.sheet("Вера")["initiative"] == 9
    card(gm, "Вера").locator(".amount").click()
    gm.keyboard.type("1")
    press(gm, "Исцелить")
    expect(card(gm, "Вера").locator(".box.lethal")).to_have_count(2)


def test_a_player_who_taps_a_friend_and_then_a_foe_strikes_the_foe(recolonization, serve, window):
    recolonization.do(*(f"add {name} --stamina 5" for name in ("Вера", "Глеб", "Вор --npc")))
    recolonization.do("initiative Вера 9 Глеб 5 Вор 3")
    server = serve(recolonization)
    phone = window(server, server.link("Вера"), PHONE)
    pick(phone, "Глеб")
    expect(panel(phone)).to_contain_text("Вернуть здоровье")
    pick(phone, "Вор")
    phone.get_by_label("Или числом").fill("8")
    press(phone, "Предложить")
    expect(panel(phone)).to_have_count(0)
    assert server.get("/api/proposals").json()["proposals"][0]["text"].startswith("удар Вор 8")
