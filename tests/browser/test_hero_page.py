"""A hero's page, the memorial, and the pictures for a chat."""

import re
from pathlib import Path

from browsers import GM_PHONE
from playwright.sync_api import expect
from screens import dialog, faults, press, submit, violations

RECORD_DRAWN_TEXT = """() => {
  window.drawn = [];
  const { fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
    drawn.push(text);
    fillText.call(this, text, ...place);
  };
}"""


def ambush(table):
    table.do("weapon Стилет --strike piercing", "add Ольга --gender female", "add Борис")
    table.do("add Убийца --hidden", "equip Убийца Стилет", "hit Ольга success --by Убийца")
    table.do("wound Ольга прокол --part грудь")


def test_the_gm_reads_a_story_and_saves_a_picture_without_its_secrets(ide4, serve, window):
    ambush(ide4)
    long_word = "Ж" * 60
    ide4.do(f"wound Ольга {long_word}", *(f"wound Ольга порез{n} --part нога" for n in range(30)))
    page = window(serve(ide4))
    press(page, "Лист и действия: Ольга"), press(page, "Шрамы и история")
    expect(page.locator(".story-body li").first).to_contain_text("Убийца, стилет")
    expect(page.locator(".story-counts p:visible")).to_have_text(["1 бой"])
    page.emulate_media(media="print")
    expect(page.locator(".story-body li:visible").first).to_have_text(
        "Прокол (грудь)День 1, вечер 1"
    )
    assert len(re.findall(rb"/Type /Page\b", page.pdf())) == 1
    page.emulate_media(media="screen")

    page.evaluate(RECORD_DRAWN_TEXT)
    press(page, "Картинка для чата")
    with page.expect_download() as saving:
        press(page, "Сохранить картинку")
    assert Path(saving.value.path()).read_bytes().startswith(b"\x89PNG")
    lines = page.evaluate("drawn")
    drawn = "".join(lines).lower()
    assert "прокол" in drawn and "убийца" not in drawn and "стилет" not in drawn
    assert long_word.lower() in drawn and not any(long_word in line for line in lines)


def test_a_dead_heros_phone_is_a_memorial_that_follows_the_gm(ide4, serve, window):
    ambush(ide4)
    ide4.do("damage Ольга 500", "die Ольга mortal-wound --cause обвал")
    server = serve(ide4)
    gm, phone = window(server), window(server, server.link("Ольга"), GM_PHONE)
    expect(phone.locator(".own .memorial")).to_contain_text("Погибла: обвал")
    expect(phone.get_by_role("button", name="Предложить действие")).to_have_count(0)

    press(gm, "Лист и действия: Ольга"), press(gm, "Страница памяти")
    press(dialog(gm), "Написать эпитафию")
    submit(gm, {"Эпитафия": "Шла первой"})
    expect(phone.locator(".own blockquote")).to_have_text("Шла первой")
    press(phone, "Шрамы")
    expect(phone.locator(".story-body li")).to_have_text(["Прокол (грудь)День 1, вечер 1"])
    assert faults(phone) + violations(phone) == []
    press(phone, "Борис")
    expect(phone.locator(".story-page")).to_contain_text("Ни ран, ни шрамов.")
    expect(phone.locator(".story-counts")).to_have_count(0)

    ide4.do("undo", "undo")
    expect(phone.get_by_role("button", name="Предложить действие")).to_be_visible()
