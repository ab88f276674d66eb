"""Once opened, the site needs its host no more; a new version waits to be let in."""

import json
import re
import shutil
import subprocess
import sys

from playwright.sync_api import expect
from pockets import ROOT, STARTING, SUBPATH, download, wait_for_table, wait_until_saved
from screens import card, go, pick, press

UNREACHABLE = ["ERR_CONNECTION", "ERR_FAILED", "fetching the script"]
REVISE = """
import json, sys
from pathlib import Path
from tools import site
old, new = map(Path, sys.argv[1:])
files = {p.relative_to(old).as_posix(): p.read_bytes() for p in old.rglob("*.*")}
del files[site.WORKER]
packs = json.loads(files.pop(site.BUILD).decode().rpartition(" = ")[2].rstrip(";\\n"))
files["index.html"] = files["index.html"].replace(b"<title>", b"<title id=new>")
files["static/main.js"] += b"globalThis.isNew = true;"
site.write(site.versioned(files, packs, "9.9"), new)
"""


def test_play_goes_on_after_a_reload_with_the_host_gone(ide4, pocket):
    ide4.do("add Борис", "add Орк --npc")
    ours = pocket(ide4, service_workers="allow", expected=UNREACHABLE)
    page = ours.page
    wait_until_saved(page)
    devtools = page.context.new_cdp_session(page)
    manifest = devtools.send("Page.getAppManifest")
    assert (manifest["errors"], json.loads(manifest["data"])["name"]) == ([], "Shram")
    ide4.do("damage Орк 10")
    ours.stop()
    devtools.send("Network.clearBrowserCache")

    page.reload()
    expect(card(wait_for_table(page), "Орк")).to_contain_text("90/100")
    pick(page, "Орк")
    press(page, "Успех")
    press(page, "Применить")
    expect(card(page, "Орк")).to_contain_text("75/100")
    # These need NumPy, openpyxl, and a screen that has not been opened before.
    assert ide4.do("odds Орк cutting+40 --outcomes 0,0,0,1,1 --attacks 4")["drop"] == 0.5
    assert download(page, "export", params={"suffix": ".xlsx"}).startswith(b"PK")
    go(page, "История")
    expect(page.locator("main")).to_contain_text("Орк: успех")


def test_a_host_may_add_to_the_pages_and_shorten_their_addresses(pocket, site, tmp_path):
    changed = shutil.copytree(site, tmp_path / "changed")
    for path in changed.glob("*.html"):
        path.write_bytes(path.read_bytes() + b"<!-- Hosted here -->")
    ours = pocket(folder=changed, service_workers="allow", expected=UNREACHABLE)
    wait_until_saved(ours.page)
    ours.stop()
    ours.page.goto(f"{ours.host.url}calc?lang=ru")
    expect(wait_for_table(ours.page).locator(".calc")).to_contain_text("100/100")


def test_two_copies_of_the_site_share_no_notes(pocket):
    ours = pocket()
    remember = """async () => {
        const { remember } = await import(new URL("static/state/memory.js", location));
        localStorage.clear();
        remember("pocket turned", true);
        return Object.keys(localStorage);
    }"""
    assert ours.page.evaluate(remember) == [f"shram {SUBPATH} pocket turned"]


def test_an_update_arrives_whole_and_never_in_a_fight(ide4, pocket, site, tmp_path):
    new, broken = tmp_path / "new", tmp_path / "broken"
    subprocess.run([sys.executable, "-c", REVISE, site, new], cwd=ROOT, check=True)
    shutil.copytree(new, broken)
    shutil.copy(site / "static/main.js", broken / "static/main.js")
    ide4.do("add Борис", "initiative Борис 5")
    ours = pocket(ide4, service_workers="allow")
    page, offer = ours.page, ours.page.get_by_text("Есть новая версия")
    press(page, "Как сберечь")
    page.keyboard.press("Escape")
    wait_until_saved(page)

    def look_for_update():
        return page.evaluate("""async () => {
            const registration = await navigator.serviceWorker.ready;
            await registration.update();
            const worker = registration.installing;
            while (!["activated", "redundant"].includes(worker.state))
                await new Promise(done => setTimeout(done, 50));
            return worker.state;
        }""")

    # The host is half way through an upload.
    ours.host.put(broken)
    assert look_for_update() == "redundant"
    ours.host.put(new)
    ours.host.asked.clear()
    assert look_for_update() == "activated"
    assert not [name for name in ours.host.asked if name.endswith(".pack")]

    # The phone kills the tab in mid-fight.
    ide4.do("damage Борис 10")
    page.goto("about:blank")
    page.goto(f"{ours.host.url}?lang=ru")
    expect(card(wait_for_table(page), "Борис")).to_contain_text("90/100")
    assert (page.locator("#new").count(), page.evaluate("globalThis.isNew")) == (0, None)
    expect(offer).to_have_count(0)

    ide4.do("wait 8h")
    expect(page.get_by_text("На сегодня всё?")).to_be_visible()
    with page.expect_download() as saved:
        press(page, "Скачать копию")
    assert re.fullmatch(
        r"Shram - резервная копия - [\d-]{10}\.shram", saved.value.suggested_filename
    )
    expect(offer).to_be_visible()
    press(page, "Обновить")
    page.wait_for_function("globalThis.isNew", timeout=STARTING)
    expect(card(wait_for_table(page), "Борис")).to_contain_text("90/100")
    assert page.locator("#new").count() == 1
    assert len(page.evaluate("caches.keys()")) == 1
