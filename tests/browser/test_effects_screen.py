"""Writing effect cards, giving effects, and attacks on several targets, on the GM's phone."""

import re

from browsers import GM_PHONE
from playwright.sync_api import expect
from screens import card, dialog, faults, go, panel, pick, press, submit, touch, violations

COUNT = "addEventListener('click', () => window.taps = (window.taps ?? 0) + 1, true)"
VENOM = ("effect Яд --stages 3", "effect Яд --stage 1 --damage 2", "effect Горение --damage 3")


def taps(page):
    return page.evaluate("[window.taps, window.taps = 0][0]")


def stage(gm, number):
    return dialog(gm).get_by_role("group", name=f"Стадия {number}")


def test_a_poison_is_written_read_back_and_undone_at_once(ide4, serve, window):
    ide4.do("add Борис")
    gm = window(serve(ide4), size=GM_PHONE, expected=["409"])
    go(gm, "Эффекты"), press(gm, "Новый эффект")
    dialog(gm).get_by_label("Название").fill("Болотный яд")
    press(dialog(gm), "Яд или болезнь")
    dialog(gm).get_by_label("Стадия длится", exact=True).select_option("round")
    dialog(gm).get_by_label("Стадия длится: сколько").fill("2")
    dialog(gm).get_by_label("Последняя стадия убивает").check()
    press(stage(gm, 1), "Штраф или бонус к проверкам")
    press(stage(gm, 2), "Описать")
    stage(gm, 2).get_by_label("Урон").fill("1к6")
    sentence = (
        "3 стадии, на каждую — 2 раунда. Со стадии 1: +1 ко всем проверкам. "
        "Со стадии 2: −1к6 HP за раунд, +1 ко всем проверкам. На стадии 3 — смерть."
    )
    expect(dialog(gm).locator(".outcome")).to_contain_text(sentence)
    assert faults(gm) + violations(gm) == []
    submit(gm, button="Сохранить")
    poison = card(gm, "Болотный яд")
    expect(poison).to_contain_text(sentence, use_inner_text=True)
    expect(poison).to_contain_text("ваш эффект")
    assert ide4.do("log --lang ru")["entries"][-1]["sentence"] == "Эффект «Болотный яд»"

    press(poison, "Изменить")
    expect(dialog(gm).get_by_role("button", name="Сохранить")).to_be_disabled()
    press(stage(gm, 2), "Убрать описание стадии")
    submit(gm, {"Название": "Яд топи"}, button="Сохранить")
    expect(card(gm, "Яд топи")).not_to_contain_text("1к6")
    expect(poison).to_have_count(0)
    ide4.do("undo")
    expect(poison).to_contain_text(sentence, use_inner_text=True)

    press(gm, "Новый эффект")
    dialog(gm).get_by_label("Название").fill("болотный ЯД")
    expect(dialog(gm).get_by_role("alert")).to_contain_text("уже есть")
    press(dialog(gm), "Сохранить"), press(dialog(gm), "Отмена")

    ide4.do("afflict Борис «Болотный яд»")
    press(gm, "Другие действия: Болотный яд"), press(dialog(gm), "Удалить")
    expect(dialog(gm).get_by_role("alert")).to_contain_text("ещё в деле: Борис")
    expect(dialog(gm).get_by_role("button", name="Удалить")).to_be_disabled()
    expect(poison).to_contain_text(sentence, use_inner_text=True)


def test_recolonization_has_typed_damage_and_tells_a_new_stage(recolonization, serve, window):
    gm = window(serve(recolonization), size=GM_PHONE)
    go(gm, "Эффекты"), press(gm, "Новый эффект")
    dialog(gm).get_by_label("Урон", exact=True).fill("1")
    submit(gm, {"Название": "Вакуум", "Тип урона": "летальные"}, button="Сохранить")
    expect(card(gm, "Вакуум")).to_contain_text("Урон 1 (летальные) за раунд.")

    recolonization.do("add Вера --stamina 2", "afflict Вера Споры --stages 3 --every 1r")
    recolonization.do("initiative Вера 5")
    go(gm, "Стол")
    expect(gm.locator(".actor")).to_contain_text("Споры: стадия 2 через 1 раунд")
    touch(gm.locator(".onward"))
    expect(gm.locator(".toast")).to_contain_text("«Споры» усилился: стадия 2 из 3")


def test_effects_are_given_in_three_taps_and_say_what_they_do(ide4, serve, window):
    ide4.do(*VENOM, "weapon Укус --strike piercing --inflicts Яд", "add Борис", "add Анна")
    ide4.do("add Змея --npc", "equip Змея Укус", "initiative Змея 9 Борис 5 Анна 1")
    gm = window(serve(ide4), size=GM_PHONE)
    gm.evaluate(COUNT)
    pick(gm, "Борис"), press(gm, "Успех"), press(gm, "Наложить эффект: Яд"), press(gm, "Применить")
    expect(card(gm, "Борис")).to_contain_text("Яд 1/3")
    assert taps(gm) == 4
    for name, shown in (("Горение", "горение"), ("Яд", "Яд 1/3")):
        pick(gm, "Анна"), press(gm, "Состояние"), press(panel(gm), name)
        expect(card(gm, "Анна")).to_contain_text(shown)
        assert taps(gm) == 3
    pick(gm, "Анна"), press(panel(gm), "Яд: к стадии 2")
    expect(card(gm, "Анна")).to_contain_text("Яд 2/3")

    ide4.do("condition Анна prone --rounds 4", "condition Анна Горение --rounds 2")
    ide4.do("afflict Анна «болотная лихорадка» --stages 4 --every 3r")
    # With no room for their names, they still show their counts.
    expect(card(gm, "Анна").locator(".tag")).to_have_text(["2/3", "1/4", "2", "ещё 1"])

    ide4.do("next", "next")
    expect(gm.locator(".actor")).to_contain_text("Горение: −3 HP за раунд")
    expect(gm.locator(".actor")).to_contain_text("лихорадка: стадия 2 через 3 раунда")
    touch(gm.locator(".onward"))
    expect(gm.locator(".toast")).to_contain_text("«Горение»: −3 HP")
    expect(card(gm, "Анна")).to_contain_text("95/100")


def test_a_player_reads_a_conditions_text_and_not_a_poisons(ide4, serve, window):
    ide4.do("effect Горение --text «дымится плащ»", "effect Яд --stages 2 --text «спасёт полынь»")
    ide4.do("add Анна", "condition Анна Горение", "afflict Анна Яд")
    token = ide4.do("link Анна")["token"]
    own = window(serve(ide4), token, size=GM_PHONE)
    expect(own.locator(".hero")).to_contain_text("Горение: дымится плащ")
    expect(own.locator("main")).not_to_contain_text("полынь")


def test_several_targets_fare_differently(ide4, serve, window):
    ide4.do("add Борис", "add Анна", "add Волк --tier quick")
    gm = window(serve(ide4), size=GM_PHONE)
    pick(gm, "Борис"), pick(gm, "Анна"), press(gm, "Успех")
    gm.get_by_label("Исход для цели: Анна").select_option("failure")
    assert faults(gm) + violations(gm) == []
    press(gm, "Применить")
    expect(card(gm, "Борис")).to_contain_text("85/100")
    expect(card(gm, "Анна")).to_contain_text("100/100")

    pick(gm, "Борис"), pick(gm, "Анна"), pick(gm, "Волк"), press(gm, "Урон ±")
    gm.get_by_label("Сколько HP").fill("21")
    expect(gm.get_by_role("button", name="Нанести урон")).to_be_disabled()
    gm.get_by_label("Сколько ступеней").fill("1")
    press(gm, "½ Анна"), press(gm, "Нанести урон")
    expect(card(gm, "Борис")).to_contain_text("64/100")
    expect(card(gm, "Анна")).to_contain_text("90/100")
    assert ide4.sheet("Волк")["state"] == "wounded"


def test_the_acting_boss_shows_the_text_of_its_stage(ide4, serve, window):
    ide4.do("add Мать --tier boss --max-hp 160", "add Анна", "initiative Мать 9 Анна 1")
    ide4.do("stage Мать Зов --at 100 --text «Из воды встают упыри»")
    gm = window(serve(ide4), size=GM_PHONE)
    expect(gm.locator(".actor")).to_contain_text("Мать")
    expect(gm.locator(".actor")).not_to_contain_text("упыри")
    ide4.do("damage Мать 70")
    expect(gm.locator(".actor")).to_contain_text("Из воды встают упыри")


def test_a_bleeding_with_our_suggested_loss_fits_its_row(ide4, serve, window):
    ide4.do("add Анна", "bleed Анна heavy")
    gm = window(serve(ide4), size=GM_PHONE)
    press(gm, "Взять числа Shram")
    tag = card(gm, "Анна").locator(".tag")
    expect(tag).to_have_attribute("title", re.compile("предложение Shram"))
    expect(tag).to_have_text("кровь: сильное")


def test_the_checklist_ends_a_poison_in_recolonization(recolonization, serve, window):
    recolonization.do("add Ира --stamina 2", "afflict Ира Яд --stages 3", "initiative Ира 5")
    gm = window(serve(recolonization), size=GM_PHONE)
    expect(card(gm, "Ира")).to_contain_text("Яд 1/3")
    press(gm, "Ещё")
    press(dialog(gm), "Закончить бой")
    submit(gm, {"Снять: Яд": True}, button="Закончить бой")
    expect(card(gm, "Ира")).not_to_contain_text("Яд")
