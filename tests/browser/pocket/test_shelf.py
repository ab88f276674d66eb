"""Several campaigns, old ones, their backups, and the way to a server and back."""

import base64
import shutil
import sqlite3
from contextlib import closing

from pockets import ROOT, Pocket, call, download, store, wait_for_table
from servers import Server

from shram.storage.store import FORMAT

UPLOAD = """async ([operation, name, data]) => {
    const { transport } = await import(new URL("static/transport/index.js", location));
    const bytes = await (await fetch(`data:;base64,${data}`)).blob();
    return transport.call(operation, { params: { name }, bytes });
}"""


def upload(page, operation, name, data):
    return page.evaluate(UPLOAD, [operation, name, base64.b64encode(data).decode()])


def test_an_old_campaign_is_backed_up_migrated_and_carried_to_a_server_and_back(
    browser, site, tmp_path
):
    old = shutil.copy(ROOT / "tests/fixtures/format-1-ide4.shram", tmp_path / "old.shram")
    ours = Pocket(site, lang="en")
    with browser.new_context(service_workers="block") as context, ours.host as host:
        store(page := context.new_page(), host.url, old)
        ours.open(page)
        with Server(old) as server:
            before = server.do("show")["characters"]
        assert ours.do("show")["characters"] == before
        ours.do("add Newcomer")

        # A library that cannot be had stops only what needs it.
        roster = "Имя;HP\nВасилиса;80\nСвятослав;70\nЯрополк;60\n".encode("cp1251")
        host.put(site, without=[".pack"])
        assert upload(page, "import", "отряд.csv", roster)["error"]["code"] == "not-fetched"
        host.put(site)
        assert upload(page, "import", "отряд.csv", roster)["ok"]

        (carried := tmp_path / "carried.shram").write_bytes(download(page, "backup"))
        with closing(sqlite3.connect(carried)) as file:
            assert file.execute("PRAGMA user_version").fetchone() == (FORMAT,)
        with Server(carried) as server:
            server.do("damage Newcomer 30")
        assert upload(page, "shelf/upload", "второй.shram", carried.read_bytes())["ok"]
        refused = upload(page, "shelf/upload", "torn.shram", carried.read_bytes()[:9000])
        assert refused["error"]["code"] == "damaged"

        page.reload()
        wait_for_table(page)
        assert [ours.sheet(name)["hp"] for name in ("Newcomer", "Василиса")] == [70, 80]
        listed = call(page, "shelf")["campaigns"]
        assert [each["name"] for each in listed] == ["второй.shram", "campaign.shram"]
        assert call(page, "shelf/open", json={"name": "campaign.shram"})["ok"]
        assert ours.sheet("Newcomer")["hp"] == 100

        # The backup's contents are still in the database alone.
        names = [each["backup"] for each in call(page, "backups")["backups"]]
        [kept] = (name for name in names if "format-1" in name)
        assert call(page, "backups/restore", json={"backup": kept})["ok"]
        assert ours.do("show")["characters"] == before
        assert ours.do("verify")["ok"]
