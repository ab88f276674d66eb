"""What only the pocket edition shows."""

import pytest
from browsers import HOST, PHONE
from playwright.sync_api import expect
from pockets import STARTING, SUBPATH, Host, call, wait_for_table
from screens import card, dialog, faults, go, press, submit, violations


def test_a_player_alone_keeps_one_sheet(pocket):
    page = pocket(size=PHONE).page
    assert faults(page) == []
    press(page, "Мой лист: IDE4")
    press(page, "Создать персонажа")
    submit(page, {"Имя": "Анна", "Максимум HP": "120"})
    press(page, "По мне попали")
    press(page, "Триумф")
    press(page, "Применить")
    own = page.get_by_role("region", name="Мой лист").or_(page.locator(".own"))
    expect(own).to_contain_text("97/120")
    assert (faults(page), violations(page)) == ([], [])
    expect(page.get_by_role("navigation")).to_have_count(0)
    press(page, "Все действия")
    expect(dialog(page).locator("[data-verb=bleed]")).to_be_visible()
    expect(dialog(page).locator("[data-verb=add], [data-verb=hide]")).to_have_count(0)

    page.reload()
    press(wait_for_table(page), "Отменить")
    expect(own).to_contain_text("120/120")
    assert [each.url.rpartition("/")[2] for each in page.workers] == ["table-worker.js"]


def test_turned_round_it_shows_no_secret_even_after_a_reload(ide4, pocket):
    ide4.do("add Борис", "add Тролль --npc --max-hp 137", "add Засада --npc", "hide Засада")
    ours = pocket(ide4)
    page = ours.page
    assert ide4.refused("link Борис") == "needs-server"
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
        ("recolonization", "ru", ["летальные: 5"], "−1"),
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
        for name in taps:
            calculator.get_by_role("button", name=name, exact=True).click()
        expect(calculator.locator(".calc > .panel").first).to_contain_text(shown)
        expect(calculator.locator(".account")).to_be_visible()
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
