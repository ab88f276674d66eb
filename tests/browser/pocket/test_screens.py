"""What only the pocket edition shows."""

import pytest
from browsers import HOST, PHONE
from playwright.sync_api import expect
from pockets import STARTING, SUBPATH, Host, call, download, wait_for_table
from screens import card, dialog, faults, go, press, submit, violations

NARROW = PHONE | {"viewport": {"width": 320, "height": 640}}


def undo_button(page):
    return page.get_by_role("button", name="Отменить", exact=True)


def test_a_player_alone_keeps_one_sheet(pocket, tmp_path):
    page = pocket(size=PHONE).page
    assert faults(page) == []
    expect(page.locator("main")).not_to_contain_text("интернет не нужен")
    press(page, "Мой лист: IDE4")
    press(page, "Создать персонажа")
    submit(page, {"Имя": "Анна", "Максимум HP": "120"})
    press(page, "По мне попали")
    press(page, "Триумф")
    press(page, "Применить")
    own = page.locator(".own")
    expect(own).to_contain_text("97/120")
    assert (faults(page), violations(page)) == ([], [])
    expect(page.get_by_role("navigation")).to_have_count(0)
    press(page, "Все действия")
    expect(dialog(page).locator("[data-verb=bleed]")).to_be_visible()
    expect(dialog(page).locator("[data-verb=add], [data-verb=hide]")).to_have_count(0)

    page.reload()
    press(wait_for_table(page), "Отменить")
    expect(own).to_contain_text("120/120")
    expect(undo_button(page)).to_be_disabled()
    assert [each.url.rpartition("/")[2] for each in page.workers] == ["table-worker.js"]

    press(page, "Изменить лист")
    expect(dialog(page)).not_to_contain_text("союзник")
    assert faults(page) == []
    fields = {"Имя": "Аня", "Максимум HP": "130", "Покрытие (x)": "70", "Прочность (y)": "50"}
    submit(page, fields, button="Сохранить")
    expect(own).to_contain_text("120/130")
    expect(page.locator("main")).to_contain_text("70/50")
    press(page, "Новая сцена")
    assert call(page, "command", json={"line": "set Аня --side ally"})["ok"]
    press(page, "Вся история")
    expect(page.locator("article.entry")).not_to_have_count(0)
    press(page, "Назад")
    expect(own).to_contain_text("Аня")

    (copy := tmp_path / "copy.shram").write_bytes(download(page, "backup"))
    new_phone = pocket(size=PHONE).page
    new_phone.locator("input[type=file]").set_input_files(copy)
    expect(new_phone.locator(".alone .own")).to_contain_text("120/130")


def test_the_calculator_has_every_term_in_sight_on_the_narrowest_phone(browser, site):
    with Host(site) as host, browser.new_context(**NARROW) as context:
        page = context.new_page()
        page.goto(f"{host.url}calc.html?game=ide4&lang=ru")
        own, reckoning = wait_for_table(page).locator(".own"), page.locator(".reckoning")
        page.get_by_label("Вклад").fill("2")
        press(page, "хорошее")
        expect(reckoning).to_contain_text("(15 + 2 + 3) × 1 = 20")
        assert (faults(page), violations(page)) == ([], [])
        expect(page.get_by_role("link")).to_have_count(0)
        press(page, "Применить")
        expect(own).to_contain_text("80/100")

        # Typing a number is one change, and its first digit does no harm.
        page.get_by_label("Максимум HP").select_text()
        page.keyboard.type("200")
        expect(own).to_contain_text("/200")
        press(page, "Отменить")
        expect(own).to_contain_text("80/100")
        page.get_by_label("Покрытие (x)").fill("70")
        page.get_by_label("Прочность (y)").fill("50")
        expect(own).to_contain_text("броня 70/50")
        expect(reckoning.get_by_role("textbox").first).to_be_visible()
        assert faults(page) == []
        press(page, "Заново")
        expect(own).to_contain_text("Брони на цели нет")
        expect(undo_button(page)).to_be_disabled()

        page.goto(f"{host.url}calc.html?game=recolonization&lang=ru")
        press(wait_for_table(page), "гигант")
        expect(page.get_by_role("textbox", name="Размер")).to_have_value("6")
        page.get_by_label("ВЫН").fill("3")
        expect(own.locator(".box")).to_have_count(9)
        expect(page.get_by_role("alert")).to_have_count(0)
        assert (faults(page), violations(page)) == ([], [])


def test_a_choice_made_while_python_loads_is_carried_out(browser, site):
    with Host(site) as host, browser.new_context(**PHONE, service_workers="block") as context:
        page, held = context.new_page(), []
        context.route("**/table-worker.js", lambda route: held.append(route))
        page.goto(f"{host.url}?lang=ru")
        page.get_by_role("button", name="Только мой лист").first.click()
        expect(page.get_by_role("progressbar")).to_be_visible()
        held[0].continue_()
        expect(wait_for_table(page).get_by_text("Создать персонажа")).to_be_visible()
        # This browser has no service worker, so there is no offline copy.
        expect(page.get_by_text("Без сети Shram не откроется")).to_be_visible()


def test_turned_round_it_shows_no_secret_even_after_a_reload(ide4, pocket):
    ide4.do("add Борис", "add Тролль --npc --max-hp 137", "add Засада --npc", "hide Засада")
    ours = pocket(ide4)
    page = ours.page
    assert ide4.refused("link Борис") == "needs-server"
    press(page, "Понятно")
    press(page, "Как сберечь")
    expect(dialog(page)).to_contain_text("после семи дней")
    page.keyboard.press("Escape")
    go(page, "Устройство")
    expect(page.locator("main")).to_contain_text("со своих телефонов")
    assert (faults(page), violations(page)) == ([], [])
    press(page, "Показать игрокам")
    for reload in (False, True):
        if reload:
            page.reload()
        page.wait_for_selector(".page-player", timeout=STARTING)
        expect(card(page, "Тролль")).to_be_visible()
        assert [each for each in ("Засада", "137") if each in page.inner_html("#app")] == []
    assert call(page, "command", json={"line": "damage Борис 5"})["error"]["code"] == "forbidden"
    press(page, "Экран мастера")
    press(page, "Да, показать")
    expect(card(page, "Тролль")).to_contain_text("137/137")


def test_a_long_calculation_does_not_stall_the_table(ide4, pocket):
    ide4.do("add Борис --max-hp 900", "add Орк --count 8")
    ours = pocket(ide4)
    first = ours.page.evaluate("""async () => {
        const { transport } = await import(new URL("static/transport/index.js", location));
        const give = line => transport.call("command", { json: { line } });
        const simulate = n => give(`simulate Борис @Орк --outcomes 5,25,30,30,10 --fights ${n}`);
        await simulate(100);
        const long = simulate(20000);
        await new Promise(done => setTimeout(done, 300));
        return Promise.race([long, give("damage Борис 5")]);
    }""")
    assert first.get("verb") == "damage", first


@pytest.mark.parametrize(
    ("game", "lang", "taps", "shown"),
    [
        ("ide4", "en", ["Success", "Apply"], "85/100"),
        ("recolonization", "ru", ["летальные", "Применить"], "−1"),
    ],
)
def test_the_calculator_works_in_another_sites_frame_and_stores_nothing(
    browser, site, tmp_path, game, lang, taps, shown
):
    with Host(site) as host, Host(tmp_path) as rules, browser.new_context(**PHONE) as context:
        frame = f"{host.url}calc.html?game={game}&lang={lang}"
        (tmp_path / "index.html").write_text(f'<iframe src="{frame}" width=340 height=600>')
        page = context.new_page()
        page.goto(f"http://{HOST}:{rules.port}{SUBPATH}")
        calculator = wait_for_table(page.frames[1])
        if game == "recolonization":
            calculator.get_by_label("Сколько").fill("5")
        for name in taps:
            calculator.get_by_role("button", name=name, exact=True).click()
        expect(calculator.locator(".calc > .panel").first).to_contain_text(shown)
        expect(calculator.locator(".last .account")).to_be_visible()
        stored = "async () => [localStorage.length, await indexedDB.databases(), document.cookie]"
        # A browser gives a frame no storage, so the last look is at the page by itself.
        page.goto(frame)
        press(wait_for_table(page), taps[0])
        assert page.evaluate(stored) == [0, [], ""]
        assert [name for name in host.asked if "service-worker" in name or "numpy" in name] == []


def test_an_unfit_browser_or_address_is_told_so(browser, site):
    with Host(site) as host, browser.new_context(**PHONE, locale="ru") as context:
        page = context.new_page()
        page.goto(f"http://{HOST}:{host.port}{SUBPATH}")
        expect(page.get_by_role("status")).to_contain_text("начинается с https://")
        host.put(site, without=[".pack"])
        page.goto(host.url)
        expect(page.get_by_role("status")).to_contain_text("В первый раз ему нужна сеть")
        host.put(site)
        page.goto(f"{host.url}calc.html?game=chess")
        expect(page.get_by_role("status")).to_contain_text("game=ide4")
        page.add_init_script("delete Array.prototype.toSorted")
        page.goto(host.url)
        expect(page.get_by_role("status")).to_contain_text("Firefox со 121")
        expect(page.get_by_role("status")).to_contain_text("too old")
