"""The bestiary, prepared fights, the armoury and the odds."""

from browsers import GM_PHONE
from playwright.sync_api import expect
from screens import card, dialog, faults, go, press, submit, violations

MARKUP = "<img src=x onerror=alert(1)>"


def choose(gm, name, action):
    press(gm, f"Другие действия: {name}")
    press(dialog(gm), action)


def test_a_fight_is_prepared_weighed_and_started(ide4, serve, window):
    ide4.do("add Борис", "add Ёж --npc --hp 20", "template Ёж", f'template Ёж --as "{MARKUP}"')
    ide4.do("remove Ёж", "encounter Нора --with Ёж")
    gm = window(serve(ide4), size=GM_PHONE)
    go(gm, "Бестиарий")
    gm.get_by_role("searchbox").fill("еж")
    expect(card(gm, MARKUP)).to_have_count(0)
    expect(card(gm, "Ёж")).to_be_visible()
    gm.get_by_role("searchbox").fill("")

    press(gm, "Заготовить бой")
    for name in ("Больше: Ёж", "Больше: Ёж", f"Больше: {MARKUP}"):
        press(dialog(gm), name)
    dialog(gm).get_by_label("Название боя").fill("нора")
    expect(dialog(gm).get_by_role("alert")).to_contain_text("уже есть")
    expect(dialog(gm).get_by_role("button", name="Сохранить")).to_be_disabled()
    assert faults(gm) + violations(gm) == []
    submit(gm, {"Название боя": "Засада"}, button="Сохранить")
    expect(card(gm, "Засада")).to_contain_text("Победа отряда")
    expect(card(gm, "Засада")).to_contain_text("безоружных: 4")
    assert faults(gm) + violations(gm) == []

    choose(gm, "Засада", "Изменить")
    expect(dialog(gm).get_by_label("Сколько: Ёж")).to_have_value("2")
    dialog(gm).get_by_label("Сколько: Ёж").fill("3")
    expect(dialog(gm).locator("del")).to_contain_text("×2")
    submit(gm, {"Название боя": "Брод"}, button="Сохранить")
    expect(card(gm, "Засада")).to_have_count(0)
    assert [each["name"] for each in ide4.do("undo", "bestiary")["encounters"]] == [
        "Засада",
        "Нора",
    ]
    ide4.do("redo")

    choose(gm, MARKUP, "Удалить")
    expect(dialog(gm).locator(".warning")).to_contain_text("Брод")
    submit(gm, button="Удалить")
    press(card(gm, "Ёж"), "За стол")
    submit(gm, {"Сторона": "союзник"}, button="За стол")
    assert ide4.sheet("Ёж")["side"] == "ally"
    press(card(gm, "Брод"), "Начать")
    expect(gm.locator("main.page-table")).to_be_visible()
    assert len(ide4.do("show @foes")["characters"]) == 3


def test_the_weapon_editor_keeps_what_is_not_changed(ide4, serve, window):
    ide4.do(
        "weapon Копьё --strike укол=piercing+2 --strike blunt-1", "add Анна", "equip Анна Копьё"
    )
    gm = window(serve(ide4), size=GM_PHONE)
    go(gm, "Арсенал")
    expect(card(gm, "Копьё")).to_contain_text("Анна")
    press(card(gm, "Копьё"), "Изменить")
    dialog(gm).get_by_label("Вклад").first.fill("два")
    expect(dialog(gm).get_by_label("Вклад").first).to_have_attribute("aria-invalid", "true")
    dialog(gm).get_by_label("Вклад").first.fill("+2")
    dialog(gm).get_by_label("Качество").select_option(label="Хорошее (+3)")
    expect(dialog(gm).locator("del")).to_have_text("укол (колющая +2), ударная −1")
    expect(dialog(gm).locator("ins")).to_have_text("укол (колющая +2), ударная −1 · качество +3")
    assert faults(gm) + violations(gm) == []
    submit(gm, button="Сохранить")
    assert ide4.do("hit Анна success укол --by Анна")["hits"][0]["raw"] == 25 + 2 + 3

    for old, new, more in (("Копьё", "Пика", {}), ("Пика", "Копьё", {"Качество": "Обычное (0)"})):
        press(card(gm, old), "Изменить")
        submit(gm, {"Название": new, **more}, button="Сохранить")
        expect(card(gm, new)).to_contain_text("Анна")
        expect(card(gm, old)).to_have_count(0)
    ide4.do("undo", "undo")
    expect(card(gm, "Копьё")).to_contain_text("качество +3")

    press(gm, "Новое оружие")
    dialog(gm).get_by_label("Название").fill("копье")
    expect(dialog(gm).get_by_role("alert")).to_contain_text("уже есть")
    press(dialog(gm), "Отмена")

    press(card(gm, "Общие шансы атаки"), "Изменить")
    misses = dict.fromkeys(("Трагедия", "Провал", "Средне", "Триумф"), "")
    submit(gm, misses, button="Сохранить")
    assert ide4.do("chances")["chances"]["outcomes"] == [0, 0, 0, 30, 0]
    # 100 HP fall to four thrusts of 30, or to seven of 15.
    cells = gm.get_by_role("row", name="укол").locator("td b")
    expect(cells).to_have_text(["4", "7", "6,2"])
    assert faults(gm) + violations(gm) == []
    press(gm, "Убрать столбец: Без брони")
    with gm.expect_download() as saved:
        press(gm, "Скачать CSV")
    assert "70/50" in (text := saved.value.path().read_text(encoding="utf-8-sig"))
    assert "без брони" not in text.lower()


def test_comparing_two_armours_changes_nothing_else(ide4, serve, window):
    ide4.do("weapon Молот --strike blunt", "weapon Пика --strike piercing+8", "add Борис")
    ide4.do("equip Борис Молот", "add Тролль --npc --hp 40", "add Проводник --side ally")
    ide4.do("chances --outcomes 0,0,0,1,0")
    gm = window(serve(ide4))
    go(gm, "Шансы")
    danger = gm.get_by_role("region", name="Опасность боя")
    expect(danger.locator(".chances").first).to_contain_text("Проводник")
    expect(danger.locator(".chances").last).not_to_contain_text("Проводник")
    expect(danger.locator(".warning")).to_contain_text("Тролль")

    expect(gm.locator(".verdict")).to_contain_text("одинаково")
    second = gm.get_by_role("region", name="Вариант Б")
    second.get_by_label("Броня", exact=True).select_option(label="Покрытие и прочность")
    # Two blows of 20, of which 65% get through.
    expect(gm.locator(".verdict")).to_contain_text("в варианте Б. Атак в среднем: 3,1 против 2")
    go(gm, "Стол")
    ide4.do("rename Тролль Огр")
    go(gm, "Шансы")
    expect(second.get_by_label("Покрытие", exact=True)).to_have_value("70")
    expect(gm.locator(".chart .line")).to_have_count(2)
    expect(gm.get_by_role("region", name="Поединок")).to_contain_text("Раундов в среднем")
    assert faults(gm) + violations(gm) == []

    ide4.do("armor Проводник --coverage 20 --strength 30")
    gm.get_by_label("Цель", exact=True).select_option(label="Проводник")
    expect(second.get_by_label("Броня", exact=True)).to_have_value("")
    second.get_by_label("Броня", exact=True).select_option(label="Покрытие и прочность")
    expect(second.get_by_label("Покрытие", exact=True)).to_have_value("20")


def test_an_empty_pool_is_the_usual_one(recolonization, serve, window):
    recolonization.do("add Ника --stamina 2", "add Жук --npc --stamina 2")
    gm = window(serve(recolonization), size=GM_PHONE)
    go(gm, "Шансы")
    pool = gm.get_by_role("region", name="Вариант Б").get_by_label("Пул")
    pool.fill("3")
    expect(gm.locator(".verdict")).to_contain_text("в варианте Б")
    pool.fill("")
    expect(gm.locator(".verdict")).to_contain_text("одинаково")
    press(card(gm, "Общие шансы атаки"), "Изменить")
    dialog(gm).get_by_label("Пул").fill("")
    expect(dialog(gm).get_by_role("button", name="Сохранить")).to_be_disabled()
    assert faults(gm) == []
    submit(gm, {"Пул": "4", "Тип урона": "ударные"}, button="Сохранить")
    assert recolonization.do("chances")["chances"] == {"pool": 4, "type": "bashing"}
