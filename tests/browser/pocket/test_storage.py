"""Nothing that was shown is lost, and nothing is half stored."""

from playwright.sync_api import expect
from pockets import Pocket, call, download, wait_for_table
from screens import card, pick, press

from shram import Campaign

# The table's worker has each of the next writes refused, once its blocks have been put.
REFUSE = """name => {
    const { put } = (globalThis.usual ??= { put: IDBObjectStore.prototype.put });
    IDBObjectStore.prototype.put = !name ? put : function (...given) {
        const request = put.apply(this, given);
        if (this.name === "blocks") throw new DOMException("", name);
        return request;
    };
}"""


def table_worker(page):
    return next(each for each in page.workers if "table-worker" in each.url)


def hp_in(data, path):
    path.write_bytes(data)
    with Campaign.open(path) as campaign:
        assert campaign.execute("verify")["ok"]
        return campaign.execute("show Борис")["characters"][0]["hp"]


def test_full_or_refused_storage_says_so_and_changes_nothing(ide4, pocket, tmp_path):
    ide4.do("add Борис", "damage Борис 10")
    ours = pocket(ide4)
    page = ours.page
    table_worker(page).evaluate(REFUSE, "QuotaExceededError")
    pick(page, "Борис")
    press(page, "Успех")
    press(page, "Применить")
    expect(page.get_by_text("В браузере кончилось место").first).to_be_visible()
    expect(card(page, "Борис")).to_contain_text("90/100")
    table_worker(page).evaluate(REFUSE, "UnknownError")
    assert ide4.refused("add Орк --count 50") == "storage-refused"
    assert hp_in(download(page, "backup"), tmp_path / "rescued.shram") == 90

    # The same request goes through once there is room.
    table_worker(page).evaluate(REFUSE, None)
    press(page, "Применить")
    expect(card(page, "Борис")).to_contain_text("75/100")


def test_with_the_quota_used_up_a_campaign_still_opens_and_comes_out(ide4, browser, site, tmp_path):
    ide4.do("add Борис", "damage Борис 10")
    with browser.new_context(service_workers="block") as context:
        ours, page = Pocket(site, ide4), context.new_page()
        with ours.host as host:
            page.goto(f"{host.url}licences.txt")
            quota = {"origin": f"http://127.0.0.1:{host.port}", "quotaSize": 300_000}
            context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", quota)
            ours.open(page)
            answers = (ours.ask(f"add Орда{n}а --count 20") for n in range(200))
            assert (
                next(each for each in answers if not each["ok"])["error"]["code"] == "storage-full"
            )
            shown = ide4.do("show")
            page.reload()
            expect(card(wait_for_table(page), "Борис")).to_contain_text("90/100")
            assert ide4.do("show") == shown
            assert hp_in(download(page, "backup"), tmp_path / "rescued.shram") == 90


def test_a_second_tab_cannot_overwrite_the_first(ide4, pocket):
    ide4.do("add Борис")
    ours = pocket(ide4)
    first, second = ours.page, ours.page.context.new_page()
    second.goto(first.url)
    expect(second.get_by_role("status")).to_contain_text("уже открыт в другой вкладке")
    ide4.do("damage Борис 10")
    press(second, "Продолжить здесь")
    expect(card(wait_for_table(second), "Борис")).to_contain_text("90/100")
    expect(first.get_by_role("status")).to_contain_text("перешла в другую вкладку")
    assert not ours.ask("damage Борис 50")["ok"]

    # A tab that was frozen has not heard that it lost the lock: the database itself refuses it.
    first.evaluate("""async () => {
        const { Database } = await import(new URL("static/pocket/engine/database.js", location));
        await new Database(`shram ${location.pathname}`).claim();
    }""")
    assert not call(second, "command", json={"line": "damage Борис 50"})["ok"]
    press(second, "Продолжить здесь")
    second.wait_for_event("load")
    expect(card(wait_for_table(second), "Борис")).to_contain_text("90/100")
