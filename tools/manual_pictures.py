"""Takes the Russian manual's screenshots anew: `python tools/manual_pictures.py`."""

import base64
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Locator, Page

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from browsers import chromium
from screens import card, dialog, go, panel, pick, press
from servers import InProcessServer

PICTURES = Path(__file__).parents[1] / "docs/ru/pictures"
LAPTOP = (1280, 740)
PHONE = (390, 780)
TALL_PHONE = (390, 1500)
# A Linux desktop's own font is far wider than a phone's.
IN_ROBOTO = """addEventListener("DOMContentLoaded", () => {
    document.body.style.fontFamily = "Roboto";
})"""
PASTED_CELLS = "Имя\tМакс HP\tЧем бьёт\nЯрослав\t90\tЛук\nМарфа\t110\tКинжал"


@contextmanager
def served(demo: str | None) -> Iterator[InProcessServer]:
    with (
        TemporaryDirectory() as folder,
        InProcessServer(Path(folder, "игра.shram"), demo=demo, lang="ru") as server,
    ):
        yield server


@contextmanager
def window(
    browser: Browser, server: InProcessServer, size: tuple[int, int], token: str | None = None
) -> Iterator[Page]:
    width, height = size
    with browser.new_context(viewport={"width": width, "height": height}, locale="ru") as context:
        context.add_init_script(IN_ROBOTO)
        page = context.new_page()
        page.goto(f"{server.address}/#{token or server.token}")
        page.wait_for_selector("main")
        yield page


def save(name: str, *parts: Locator, margin: int = 0) -> None:
    """The rectangle that holds these parts, at twice its size, to be sharp on a phone."""
    page = parts[0].page
    page.mouse.move(0, 0)
    page.evaluate("document.activeElement.blur()")
    # A preview comes a moment after the last key, and nothing on the page says that it is due.
    page.wait_for_timeout(1500)
    boxes = [box for part in parts if (box := part.bounding_box())]
    left = max(min(box["x"] for box in boxes) - margin, 0)
    top = max(min(box["y"] for box in boxes) - margin, 0)
    right = min(max(box["x"] + box["width"] for box in boxes) + margin, page.evaluate("innerWidth"))
    bottom = max(box["y"] + box["height"] for box in boxes) + margin
    clip = {"x": left, "y": top, "width": right - left, "height": bottom - top, "scale": 2}
    # Playwright's own screenshots cannot be WebP, which is far smaller.
    taken = page.context.new_cdp_session(page).send(
        "Page.captureScreenshot", {"format": "webp", "quality": 80, "clip": clip}
    )
    (PICTURES / f"{name}.webp").write_bytes(base64.b64decode(taken["data"]))


def region(page: Page, name: str) -> Locator:
    return page.get_by_role("region", name=name, exact=True)


def first_screen(browser: Browser) -> None:
    with served(None) as server, window(browser, server, PHONE) as page:
        save("welcome", page.locator("header.top"), region(page, "Реколонизация"), margin=8)


def fights(browser: Browser) -> None:
    with served("ide4") as server, window(browser, server, LAPTOP) as page:
        page.locator("button", has_text=re.compile(r"Опасность\s*[а-я]")).wait_for()
        pick(page, "Голем")
        press(page, "Успех")
        save("hit-ide4", page.locator("body"))
    with served("recolonization") as server, window(browser, server, PHONE) as page:
        pick(page, "Вожак")
        aid = panel(page).get_by_role("button", name="Диагностика")
        save("hit-recolonization", page.locator("header.top"), aid, margin=8)


def story(browser: Browser) -> None:
    with served("ide4") as server:
        with window(browser, server, TALL_PHONE) as page:
            press(page, "Ещё")
            press(dialog(page), "Закончить бой")
            dialog(page).get_by_label("Бросить износ").check()
            save("after-fight", region(page, "Анна"), region(page, "Вера"), margin=6)
        with window(browser, server, (760, 1200)) as page:
            press(page, "Лист и действия: Борис")
            press(dialog(page), "Шрамы и история")
            save("hero", dialog(page))


def preparing(browser: Browser) -> None:
    with served("ide4") as server:
        server.do("starter russian", "encounter Брод --with Головорез=2 --with Разбойник")
        with window(browser, server, PHONE) as page:
            go(page, "Бестиарий")
            page.get_by_text("Победа отряда").wait_for()
            save("prepared-fight", region(page, "Заготовки боёв"), margin=4)
        with window(browser, server, TALL_PHONE) as page:
            go(page, "Эффекты")
            press(page, "Новый эффект")
            dialog(page).get_by_label("Название").fill("Кислота")
            dialog(page).get_by_label("Урон", exact=True).fill("1к6")
            save("effect", dialog(page))
        with window(browser, server, TALL_PHONE) as page:
            press(page, "Лист и действия: Голем")
            press(dialog(page), "Изменить лист")
            stage = dialog(page).get_by_role("group", name="Стадия 1")
            stage.get_by_label("Зовёт подкрепление").select_option("Брод")
            stage.get_by_label("Что происходит").fill("Каменная корка осыпается")
            stage.scroll_into_view_if_needed()
            save("boss-stage", stage, margin=8)


def rules_and_files(browser: Browser) -> None:
    # A demo has no backups, so this is a campaign of its own.
    with served(None) as server:
        server.post("/screen/start", game="ide4")
        server.do("starter russian")
        with window(browser, server, TALL_PHONE) as page:
            press(page, "Внести свои")
            save("missing-tables", region(page, "Правила"))
        with window(browser, server, TALL_PHONE) as page:
            go(page, "Файлы")
            save("backups", card(page, "Резервная копия"), card(page, "Прежние копии"), margin=8)
            cells = page.get_by_label("Или вставьте ячейки")
            cells.fill(PASTED_CELLS)
            page.get_by_label("Чем бьёт", exact=True).select_option(label="Оружие")
            load = page.get_by_role("button", name="Загрузить", exact=True)
            save("spreadsheet", page.get_by_role("group", name="Куда загрузить"), load, margin=8)


def players(browser: Browser) -> None:
    with served("ide4") as server:
        token = server.link("Борис")
        with window(browser, server, PHONE) as page:
            go(page, "Игроки")
            save("links", region(page, "Игроки"))
        with window(browser, server, PHONE, token) as page:
            save("player", page.locator("header.top"), card(page, "Орк 1"))


def main() -> None:
    if not subprocess.run(["fc-list", "Roboto"], capture_output=True, check=True).stdout:
        sys.exit("The pictures need the font Roboto: apt install fonts-roboto")
    PICTURES.mkdir(parents=True, exist_ok=True)
    with chromium() as browser:
        for take in (first_screen, fights, story, preparing, rules_and_files, players):
            take(browser)


if __name__ == "__main__":
    main()
