"""A lone player's own story."""

from pathlib import Path

from playwright.sync_api import expect
from screens import dialog, faults, press, submit


def test_a_player_alone_writes_an_epitaph_and_saves_the_picture(pocket):
    page = pocket().page
    press(page, "Мой лист: IDE4"), press(page, "Создать персонажа")
    submit(page, {"Имя": "Анна"})
    expect(page.get_by_role("button", name="Шрамы и история")).to_be_visible()
    page.evaluate("""async () => {
      const { command } = await import("./static/state/session.js");
      await command({ line: "die Анна mortal-wound --cause обвал" });
    }""")
    press(page, "Страница памяти"), press(page, "Написать эпитафию")
    submit(page, {"Эпитафия": "Шла первой"})
    expect(dialog(page).locator(".memorial")).to_contain_text("Шла первойГибель: обвал")
    assert faults(page) == []
    press(page, "Картинка для чата")
    with page.expect_download() as saving:
        press(page, "Сохранить картинку")
    assert Path(saving.value.path()).read_bytes().startswith(b"\x89PNG")
