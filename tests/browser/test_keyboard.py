"""A phone's keyboard takes half of the screen, and the hit panel must work in what is left."""

import pytest
from browsers import GM_PHONE
from playwright.sync_api import expect
from screens import card, panel, pick, press

HALVED = {"width": 390, "height": 390}
# Being inside the viewport is not enough: a bar or a scrolled box may cover it.
_IS_SEEN = """element => {
    const { left, width, top, bottom } = element.getBoundingClientRect();
    return [top + 2, bottom - 2].every(y =>
        element.contains(document.elementFromPoint(left + width / 2, y)));
}"""


def type_and_apply(page, field, text, result, button):
    field.click()
    page.set_viewport_size(HALVED)
    page.keyboard.type(text)
    parts = {
        "field": field,
        "result": panel(page).locator(".change").filter(has_text=result).first,
        "button": panel(page).get_by_role("button", name=button),
    }
    expect(parts["result"]).to_be_visible()
    expect(field).to_be_focused()
    assert [name for name, part in parts.items() if not part.evaluate(_IS_SEEN)] == []
    parts["button"].tap()
    page.set_viewport_size(GM_PHONE["viewport"])


@pytest.fixture
def fight(ide4, serve):
    ide4.do("add Борис", "add Орк --npc", "armor Борис --coverage 70 --strength 50")
    ide4.do("weapon Копьё --strike piercing+5", "equip Орк Копьё", "initiative Орк 9 Борис 5")
    return serve(ide4)


def test_a_die_is_typed(fight, window):
    gm = window(fight, size=GM_PHONE)
    pick(gm, "Борис")
    press(gm, "Успех")
    type_and_apply(gm, panel(gm).get_by_label("покрытие d100"), "95", "100 → 70", "Применить")
    expect(card(gm, "Борис")).to_contain_text("70/100")


def test_an_amount_is_typed(fight, window):
    gm = window(fight, size=GM_PHONE)
    pick(gm, "Борис")
    press(gm, "Урон ±")
    type_and_apply(gm, panel(gm).get_by_label("Сколько"), "17", "100 → 83", "Нанести урон")
    expect(card(gm, "Борис")).to_contain_text("83/100")


def test_boxes_are_typed(recolonization, serve, window):
    recolonization.do("add Вера --stamina 2")
    gm = window(serve(recolonization), size=GM_PHONE)
    pick(gm, "Вера")
    press(gm, "Урон ±")
    type_and_apply(gm, panel(gm).get_by_label("Сколько"), "3", "Ранен", "Нанести урон")
    expect(card(gm, "Вера").locator(".box.lethal")).to_have_count(3)
