"""Each usual action within its count of taps, from the table, on the GM's phone."""

import pytest
from browsers import GM_PHONE
from playwright.sync_api import expect
from screens import card, dialog, panel, pick, press, touch

COUNT = "addEventListener('click', () => window.taps = (window.taps ?? 0) + 1, true)"


@pytest.fixture
def phone(serve, window):
    def open_on(table):
        page = window(serve(table), size=GM_PHONE)
        page.evaluate(COUNT)
        return page

    return open_on


def taps(page):
    """Since it was last asked."""
    return page.evaluate("[window.taps, window.taps = 0][0]")


@pytest.mark.smoke
def test_ide4(ide4, phone):
    ide4.do("add Борис", "add Анна")
    gm = phone(ide4)
    boris = card(gm, "Борис")

    pick(gm, "Борис"), press(gm, "Успех"), press(gm, "Применить")
    expect(boris).to_contain_text("85/100")
    assert taps(gm) == 3

    for number, action, left in (("12", "Нанести урон", "73/100"), ("20", "Исцелить", "93/100")):
        touch(boris.locator(".amount"))
        gm.keyboard.type(number)
        press(gm, action)
        expect(boris).to_contain_text(left)
        assert taps(gm) == 2

    pick(gm, "Борис"), press(gm, "Состояние")
    touch(panel(gm).get_by_role("button", name="Оглуш"))
    expect(boris).to_contain_text("оглуш")
    assert taps(gm) == 3
    expect(panel(gm)).to_have_count(0)
    pick(gm, "Борис")
    touch(panel(gm).get_by_role("button", name="Снять: Оглуш"))
    expect(boris).not_to_contain_text("оглуш")
    assert taps(gm) == 2

    press(gm, "Лист и действия: Анна"), press(dialog(gm), "левая нога")
    expect(dialog(gm).locator("[data-zone=left-leg]")).to_be_visible()
    assert taps(gm) == 2
    gm.keyboard.press("Escape")

    ide4.do("wound Анна ушиб --part голова")
    pick(gm, "Анна"), press(gm, "Лечить: ушиб, голова"), press(dialog(gm), "Успех")
    expect(card(gm, "Анна")).not_to_contain_text("ушиб")
    assert taps(gm) == 3
    assert [wound["treated"] for wound in ide4.sheet("Анна")["wounds"]] == [False, True]


@pytest.mark.smoke
def test_recolonization(recolonization, phone):
    recolonization.do("add Вера --stamina 2")
    gm = phone(recolonization)
    expect(card(gm, "Вера").locator(".box")).to_have_text(["", "", "", "", "−1", "−2", "−3"])
    for box, kind, count in (("летальные: 2", "lethal", 2), ("ударные: 3", "bashing", 3)):
        pick(gm, "Вера"), press(gm, box)
        expect(card(gm, "Вера").locator(f".box.{kind}")).to_have_count(count)
        expect(panel(gm)).to_have_count(0)
        assert taps(gm) == 2


def test_ten_fighters_and_the_turn_are_in_view_at_once(ide4, phone):
    names = [f"Боец {letter}" for letter in "АБВГДЕЖЗИК"]
    ide4.do(*(f'add "{name}"{" --npc" * (n > 3)}' for n, name in enumerate(names)))
    ide4.do("initiative " + " ".join(f'"{name}" {20 - n}' for n, name in enumerate(names)))
    ide4.do("damage @all 65", "wound @all перелом --part голова", "bleed @party lethal")
    gm = phone(ide4)
    top, bar = (gm.locator(each).bounding_box() for each in ("header.top", ".toolbar"))
    assert card(gm, names[0]).bounding_box()["y"] >= top["height"]
    last = card(gm, names[-1]).bounding_box()
    assert last["y"] + last["height"] <= bar["y"]
    assert last["y"] + last["height"] <= gm.locator(".actor").bounding_box()["y"]
    edge = "card => getComputedStyle(card.querySelector('.token')).borderRadius"
    assert card(gm, names[0]).evaluate(edge) != card(gm, names[-1]).evaluate(edge)

    pick(gm, names[0])
    gm.mouse.wheel(0, 2000)
    for pinned in (".clock", ".onward", ".step", ".flag"):
        gm.locator(pinned).hover(trial=True)
        expect(gm.locator(pinned)).to_be_in_viewport(ratio=1)
    card(gm, names[-1]).evaluate("card => card.scrollIntoView()")
    pick(gm, names[-1])
    expect(panel(gm).locator("h2")).to_have_text(f"{names[0]}, {names[-1]}")


def test_a_monster_and_a_prepared_fight(ide4, phone):
    ide4.do("add Борис", "add Волк --npc", "template Волк", "remove Волк")
    ide4.do("encounter Засада --with Волк=2")
    gm = phone(ide4)
    press(gm, "Добавить"), press(dialog(gm), "Засада")
    expect(card(gm, "Волк 2")).to_be_visible()
    assert taps(gm) == 2
    press(gm, "Добавить"), press(dialog(gm), "Волк")
    expect(gm.locator("[data-name^=Волк]")).to_have_count(3)
    assert taps(gm) == 2

    ide4.do("damage @foes 100")
    press(gm, "Ещё"), press(dialog(gm), "Закончить бой"), press(dialog(gm), "Закончить бой")
    expect(gm.locator(".card")).to_have_count(1)
    assert taps(gm) == 3


def test_a_week_in_hospital_and_resting_until_whole(recolonization, phone):
    recolonization.do("add Вера --stamina 3", "add Глеб --stamina 2", "hit Вера 6 aggravated")
    gm = phone(recolonization)
    press(gm, "Ещё"), press(dialog(gm), "Отдых"), press(dialog(gm), "В больнице")
    expect(dialog(gm).locator(".notes li").nth(6)).to_be_attached()
    shown = dialog(gm).locator(".notes li").all_text_contents()
    press(dialog(gm), "Применить")
    expect(gm.locator(".clock")).to_contain_text("День 8")
    assert taps(gm) == 4
    notes = recolonization.do("log --lang ru")["entries"][-1]["notes"]
    assert [n["text"].partition(" [")[0] for n in notes] == shown

    press(gm, "Ещё"), press(dialog(gm), "Отдых"), press(dialog(gm), "До выздоровления")
    press(dialog(gm), "Применить")
    expect(card(gm, "Вера").locator(".box.free")).to_have_count(8)
    assert taps(gm) == 4
