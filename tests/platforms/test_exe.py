"""The built Shram.exe, unpacked from its zip, on Windows or under Wine."""

import json
import os
import shutil
import socket
import struct
import sys
from pathlib import Path

import pytest
from browsers import LAPTOP, chromium
from desktops import Desktop, until
from playwright.sync_api import expect
from screens import card, dialog, go, pick, press

from tools.windows import provide_wine, windows_command, windows_environment, windows_path

pytestmark = pytest.mark.skipif(not os.environ.get("SHRAM_ZIP"), reason="check.py --exe")
FIXTURES = Path(__file__).parents[1] / "fixtures"
RESET_ON_CLOSE = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)


@pytest.fixture(scope="module")
def exe(tmp_path_factory):
    provide_wine()
    folder = tmp_path_factory.mktemp("exe") / "Мои игры"
    shutil.unpack_archive(os.environ["SHRAM_ZIP"], folder)
    if sys.platform != "win32":
        # Wine's own C runtime lacks what NumPy calls, and gives way only to one beside the program.
        shutil.copy(folder / "Shram/_internal/ucrtbase.dll", folder / "Shram")
    return folder / "Shram/Shram.exe"


@pytest.fixture
def desktop(exe, tmp_path):
    home = tmp_path / "home"
    with Desktop(home, windows_command(exe), windows_environment(), windows_path) as started:
        yield started


@pytest.fixture
def page():
    with chromium() as browser:
        page = browser.new_context(**LAPTOP).new_page()
        page.set_default_timeout(60_000)
        expect.set_options(timeout=60_000)
        yield page


def command(desktop, *words):
    with desktop.start("--json", *words) as process:
        return json.loads(process.communicate(timeout=300)[0])


def test_two_clicks_serve_one_fight_with_its_odds_until_the_page_closes_it(desktop, page):
    (link,) = desktop.click()
    assert desktop.click() == [link]
    page.goto(link)
    press(page, "Начать кампанию")
    press(dialog(page), "Создать")
    expect(page.locator(".clock")).to_be_visible()

    for words in (["добавить", "Борис"], ["добавить", "Орк", "--npc"]):
        assert command(desktop, *words)["ok"]
    pick(page, "Орк"), press(page, "Успех"), press(page, "Применить")
    expect(card(page, "Орк")).to_contain_text("85/100")
    expect(page.locator(".danger")).to_contain_text("заметная")

    # As when phones drop off.
    for _ in range(40):
        with socket.create_connection(("127.0.0.1", desktop.port), timeout=10) as phone:
            phone.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, RESET_ON_CLOSE)
    assert desktop.is_served()

    go(page, "Игроки")
    press(page, "Закрыть стол"), press(dialog(page), "Закрыть стол")
    expect(page.get_by_role("heading", name="Стол закрыт")).to_be_visible()
    until(lambda: not desktop.is_served())
    assert command(desktop, "show", "Орк")["characters"][0]["hp"] == 85


def test_a_dropped_campaign_of_format_1_opens(desktop, page, tmp_path):
    sent = shutil.copyfile(FIXTURES / "format-1-ide4.shram", tmp_path / "Наша игра.shram")
    (link,) = desktop.click(sent)
    page.goto(link)
    press(dialog(page), "Понятно")
    names = [each["name"] for each in command(desktop, "show")["characters"]]
    expect(card(page, names[0])).to_be_visible()
    assert command(desktop, "verify")["ok"]
    assert sent.read_bytes() == (FIXTURES / "format-1-ide4.shram").read_bytes()


def test_with_words_it_is_the_command_with_all_its_libraries(desktop, tmp_path):
    (roster := tmp_path / "отряд.csv").write_text("Имя;Макс HP\nЯрослав;90\nФёкла;70\n", "cp1251")
    workbook = windows_path(tmp_path / "отряд.xlsx")
    assert command(desktop, "new", "--game", "ide4", "--starter")["ok"]
    imported = command(desktop, "import", windows_path(roster))["characters"]
    assert [each["name"] for each in imported] == ["Ярослав", "Фёкла"]
    assert command(desktop, "export", workbook)["ok"]
    assert command(desktop, "import", workbook, "--update", "--preview")["ok"]
    assert command(desktop, "balance")["ok"]
    assert command(desktop, "hit", "Никто", "success")["error"]["code"] == "unknown-character"
