"""A host in the browser: through Caddy over https on demand, and else straight."""

import os
from contextlib import ExitStack

import pytest
from browsers import HOST, LAPTOP, PHONE
from playwright.sync_api import expect
from proxies import caddy, free_port, on_demand
from screens import card, dialog, faults, go, pick, press, violations
from servers import Host

pytestmark = pytest.mark.skipif(os.name != "posix", reason="a host needs a POSIX system")


@pytest.fixture
def hosted(tmp_path, browser):
    """Gives the host, and a function that opens an address on a new device."""
    errors = []

    def start(*options, proxied=False):
        port = free_port()
        url = f"http{'s' * proxied}://{HOST}:{port}"
        host = Host(tmp_path / "data", *options, url=url, lang="ru", port=0 if proxied else port)
        running.enter_context(host)
        if proxied:
            running.enter_context(caddy(tmp_path, port, host.port))

        def device(address=url, size=LAPTOP):
            context = running.enter_context(browser.new_context(**size, ignore_https_errors=True))
            page = context.new_page()
            page.set_default_timeout(30_000)
            page.on("pageerror", lambda error: errors.append(str(error.stack)))
            page.goto(address)
            return page

        return host, device

    with ExitStack() as running:
        yield start
    assert errors == []


def saved(page, button):
    with page.expect_download() as download:
        press(page, button)
    return download.value.path()


@pytest.mark.parametrize("proxied", [False, pytest.param(True, marks=on_demand)])
def test_a_gm_and_two_players_fight_through_a_restart(hosted, proxied):
    host, device = hosted(proxied=proxied)
    gm = device()
    gm.get_by_label("Название").fill("Север")
    press(gm, "Создать стол")
    press(gm.get_by_role("complementary", name="Ссылка мастера"), "Сохранить")
    assert gm.evaluate("isSecureContext") == proxied
    link = saved(gm, "Сохранить в файл").read_text("utf-8-sig").split()[-1]
    host.token = link.partition(f"{host.url}/#")[2]
    host.do("add Борис", "add Анна", "add Тролль --npc --max-hp 47")
    host.do("weapon Клинок --strike cutting", "equip Борис Клинок")
    boris, anna = (device(host.do(f"link {name}")["url"], PHONE) for name in ("Борис", "Анна"))
    go(gm, "Стол")
    expect(gm.get_by_role("complementary", name="Ссылка мастера")).to_have_count(0)

    pick(boris, "Тролль")
    press(boris, "Успех")
    press(boris, "Предложить")
    press(gm, "Принять")
    expect(card(gm, "Тролль")).to_contain_text("32/47")
    expect(card(anna, "Тролль")).to_contain_text("Задет")
    assert "/47" not in anna.content() + boris.content()

    host.stop()
    host.start()
    pick(gm, "Анна")
    press(gm, "Успех")
    gm.get_by_role("button", name="Применить").click()
    expect(anna.locator(".own .points")).not_to_have_text("100/100")
    left = f"{host.sheet('Анна')['hp']}/100"
    expect(anna.locator(".own .points")).to_have_text(left)
    expect(card(boris, "Анна")).to_contain_text(left)
    returned = device(link, PHONE)
    expect(card(returned, "Тролль")).to_contain_text("32/47")
    returned.wait_for_function("localStorage.getItem('shram tables')")
    expect(returned.get_by_role("complementary", name="Ссылка мастера")).to_have_count(0)
    expect(device(gm.url).locator("main")).to_contain_text("только в том браузере")


def test_the_gm_alone_is_warned_of_a_nearly_full_table(hosted):
    host, device = hosted("--cap", "megabytes=1", "--cap", "requests=1000000")
    host.new_table("add Борис", "add Крыса --count 40 --max-hp 100000 --hidden")
    # Most of it is filled before there are screens to redraw.
    while host.file_of(host.token).stat().st_size < 0.75 * 2**20:
        host.do("damage @Крыса 1")
    gm, boris = (device(f"{host.url}/#{each}", PHONE) for each in (host.token, host.link("Борис")))
    expect(card(gm, "Борис")).to_be_visible()
    while not host.get("/screen/hosted").json()["nearly_full"]:
        host.do("damage @Крыса 1")
    expect(gm.locator(".host-notice")).to_contain_text("Место заканчивается", timeout=30_000)
    expect(boris.locator(".host-notice")).to_have_count(0)
    press(gm, "Что делать")
    expect(gm.locator("main")).to_contain_text("все раны, состояния и записи сохранятся")
    assert saved(gm, "Скачать кампанию").read_bytes().startswith(b"SQLite")


def test_a_table_is_kept_relinked_downloaded_deleted_and_brought_back(hosted):
    host, device = hosted("--invite", "дракон", "--term", "90")
    gm = device(size=PHONE)
    expect(gm.locator("main")).to_contain_text("90 дней")
    press(gm, "Реколонизация")
    gm.get_by_label("Название").fill("<b>Станция</b>")
    press(gm, "Создать стол")
    expect(gm.get_by_role("alert")).to_contain_text("код приглашения")
    assert faults(gm) == violations(gm) == []
    gm.get_by_label("Код приглашения").fill("Дракон")
    press(gm, "Создать стол")
    press(gm, "Сохранить")
    expect(gm.locator("main")).to_contain_text("90 дней")
    assert faults(gm) == violations(gm) == []
    press(gm, "Открыть на другом устройстве")
    old = dialog(gm).get_by_label("Ссылка", exact=True).input_value().partition("#")[2]
    gm.keyboard.press("Escape")
    host.do("add Вера --stamina 2", token=old)

    press(gm, "Заменить ссылку")
    press(dialog(gm), "Заменить ссылку")
    expect(card(gm, "Вера")).to_be_visible()
    assert host.get("/api/table", old).status_code == 401
    press(gm, "Сохранить")
    gm.get_by_role("link", name="Мои столы").click()
    press(gm.get_by_role("group", name="<b>Станция</b>"), "Открыть")
    go(gm, "Сервер")
    file = saved(gm, "Скачать кампанию")
    press(gm, "Удалить стол")
    press(dialog(gm), "Удалить стол")
    expect(gm.get_by_role("region", name="Новый стол")).to_be_visible()
    expect(gm.get_by_role("region", name="Мои столы")).to_have_count(0)
    assert host.owner()["tables"] == []

    gm.locator("input[type=file]").set_input_files(file)
    expect(card(gm, "Вера")).to_be_visible()


def test_the_notice_about_the_link_leaves_apply_on_a_laptops_screen(hosted):
    _, device = hosted()
    gm = device()
    press(gm, "Создать стол")
    gm.get_by_label("Команда", exact=True).fill("добавить Борис")
    gm.keyboard.press("Enter")
    expect(gm.get_by_role("complementary", name="Ссылка мастера")).to_be_visible()
    pick(gm, "Борис")
    expect(gm.get_by_role("button", name="Применить")).to_be_in_viewport(ratio=1)
