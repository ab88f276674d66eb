"""The editor starts from what is there, shows before and after, and saves as one entry."""

from browsers import PHONE
from playwright.sync_api import expect
from screens import card, dialog, faults, press, submit, violations


def edit(page, name):
    press(page, f"Лист и действия: {name}")
    press(dialog(page), "Изменить лист")
    return page.get_by_role("dialog", name=f"Изменить: {name}")


def test_it_opens_with_todays_values_and_keeps_what_was_left_alone(ide4, serve, window):
    ide4.do(
        "weapon Дубина --strike blunt",
        "add Тролль --tier boss --max-hp 137",
        "equip Тролль Дубина",
        "armor Тролль --coverage 70 --strength 50",
        "stage Тролль Ярость --at 60",
        "weakness Тролль piercing --multiplier 2",
        "profile Тролль --outcomes 1,2,3,4,5",
        "note Тролль трус",
    )
    gm = window(serve(ide4), size=PHONE)
    editor = edit(gm, "Тролль")
    today = {
        "Максимум HP": "137",
        "Покрытие": "70",
        "При HP": "60",
        "Множитель": "2",
        "Триумф": "5",
    }
    for label, value in (today | {"Оружие": "Дубина", "Игроки её не увидят": "трус"}).items():
        expect(editor.get_by_label(label, exact=True)).to_have_value(value)
    editor.get_by_label("Прочность").fill("40")
    editor.get_by_label("Имя").fill("Огр")
    expect(editor.locator("del")).to_have_text(["имя: Тролль", "броня 70/50"])
    expect(editor.locator("ins")).to_have_text(["имя: Огр", "броня 70/40"])
    assert faults(gm) + violations(gm) == []

    before = ide4.do("damage Тролль 7")["characters"][0]
    submit(gm, button="Сохранить")
    expect(dialog(gm).locator("h2")).to_have_text("Огр")
    after = ide4.sheet("Огр")
    assert {key for key in before if before[key] != after[key]} == {"name", "armor", "pieces"}
    ide4.do("undo")
    assert ide4.sheet("Тролль") == before


def test_a_refusal_marks_its_field(ide4, serve, window):
    ide4.do("add Борис")
    gm = window(serve(ide4))
    editor = edit(gm, "Борис")
    editor.get_by_label("HP сейчас").fill("500")
    expect(editor.get_by_role("alert")).to_contain_text("максимум — 100")
    expect(editor.get_by_role("alert")).not_to_contain_text("--")
    expect(editor.locator("[aria-invalid=true]")).to_have_count(1)


def test_several_foes_at_once_leave_the_earlier_ones_alone(ide4, serve, window):
    ide4.do("add Орк --count 1")
    gm = window(serve(ide4))
    press(gm, "Добавить")
    press(dialog(gm), "Новый противник")
    press(dialog(gm), "+ Элемент брони")
    fields = {
        "Имя": "Орк",
        "Сколько": "2",
        "Максимум HP": "40",
        "Покрытие": "30",
        "Прочность": "20",
    }
    submit(
        gm, fields | {"Скрыть от игроков": True, "Игроки её не увидят": "засада"}, button="Добавить"
    )
    expect(card(gm, "Орк 3")).to_contain_text("40/40")
    found = [
        (each["name"], each["hp"], bool(each["armor"]), each["hidden"], each["note"])
        for each in ide4.do("show")["characters"]
    ]
    assert found == [
        ("Орк 1", 100, False, False, None),
        ("Орк 2", 40, True, True, "засада"),
        ("Орк 3", 40, True, True, "засада"),
    ]


def test_a_group_takes_one_turn(ide4, serve, window):
    ide4.do(
        "add Борис", "add Орк --count 3", "add Волк --count 2", "damage Орк3 500", "finish Орк3"
    )
    gm = window(serve(ide4))
    press(gm, "Задать инициативу")
    submit(gm, {"Борис": "9", "Орк": "5", "Волк": "2"})
    press(gm, "Ещё"), press(dialog(gm), "Инициатива"), press(dialog(gm), "Переставить")
    submit(gm, {"Кто": "Волк", "Раньше, чем": "Орк"})
    order = [slot["names"] for slot in ide4.do("show")["order"]]
    assert order == [["Борис"], ["Волк 1", "Волк 2"], ["Орк 1", "Орк 2"]]


def test_the_initiative_opens_with_todays_numbers(ide4, serve, window):
    ide4.do("add Борис", "add Анна", "initiative Борис 9 Анна 3")
    gm = window(serve(ide4))
    press(gm, "Ещё")
    press(dialog(gm), "Инициатива")
    expect(dialog(gm).get_by_label("Борис")).to_have_value("9")
    submit(gm, {"Анна": "5"})
    assert [slot["initiative"] for slot in ide4.do("show")["order"]] == [9, 5]
    press(gm, "Ещё")
    press(dialog(gm), "Инициатива")
    press(dialog(gm), "Переставить")
    submit(gm, {"Кто": "Анна", "Раньше, чем": "Борис"})
    assert [slot["names"] for slot in ide4.do("show")["order"]] == [["Анна"], ["Борис"]]


def test_what_the_fields_show_is_what_is_saved(ide4, serve, window):
    ide4.do("add Тролль --tier boss", "damage Тролль 40")
    gm = window(serve(ide4))
    editor = edit(gm, "Тролль")
    save = editor.get_by_role("button", name="Сохранить")
    expect(save).to_be_disabled()
    editor.get_by_label("Максимум HP").fill("")
    editor.get_by_label("Максимум HP").press_sequentially("70")
    expect(editor.get_by_label("HP сейчас")).to_have_value("60")
    press(editor, "+ Стадия")
    editor.get_by_label("При HP").fill("30")
    expect(editor.locator(".outcome")).to_contain_text("Укажите название стадии")
    expect(save).to_be_disabled()
    submit(gm, {"Стадия": "Ярость"}, chips=["Он"], button="Сохранить")
    troll = ide4.sheet("Тролль")
    assert (troll["hp"], troll["max_hp"], troll["gender"]) == (60, 70, "male")
    assert [stage["name"] for stage in troll["stages"]] == ["Ярость"]


def test_a_hidden_newcomer_joins_the_order_once_though_the_answer_is_lost(ide4, serve, window):
    ide4.do("add Анна", "initiative Анна 5")
    gm = window(serve(ide4), host="127.0.0.1", expected=("ERR_FAILED",))
    gm.evaluate(
        "import('./static/screens/editor/editor.js')"
        ".then(m => m.openEditor({side: 'foe', hidden: true}))"
    )
    dialog(gm).get_by_label("Имя").fill("Лич")
    dialog(gm).get_by_label("Инициатива").fill("9")
    sent = []

    def lose_the_first_answer(route):
        if route.request.post_data_json["verb"] != "edit":
            return route.continue_()
        sent.append(route.request.post_data_json)
        if len(sent) > 1:
            return route.continue_()
        route.fetch()
        return route.abort()

    gm.route("**/api/commands*", lose_the_first_answer)
    submit(gm, button="Добавить")
    assert sent == [sent[0]] * 2
    assert [slot["names"] for slot in ide4.do("show")["order"]] == [["Лич"], ["Анна"]]
    assert ide4.sheet("Лич")["hidden"]
