"""The pocket edition in Chromium: its size, its start, a stored hit, and its peak memory.

    python benchmarks/pocket.py [--memory | --first-screen] [SITE]

Without SITE it builds one. With --memory it measures only memory, which needs Linux, and with
--first-screen only a first visit. It exits with 1 if a target is missed.
"""

import gzip
import os
import re
import sys
import tarfile
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]
sys.path[:0] = [str(ROOT), str(ROOT / "tests")]

from browsers import launch_options  # noqa: E402
from journal_size import fights, play  # noqa: E402
from playwright.sync_api import sync_playwright  # noqa: E402
from pockets import Host, build_site, store, wait_for_table, wait_until_saved  # noqa: E402

from shram import Campaign  # noqa: E402
from tools.pocket.packages import PINS, fetched  # noqa: E402

STARTS, HITS, SHORT, LONG = 5, 60, 100, 20_000
BARE_PAGE = """<script>
new Worker("worker.js", { type: "module" }).onmessage = () => (window.ready = performance.now());
</script>"""
BARE_WORKER = """import { loadPyodide } from "./pyodide.mjs";
postMessage((await loadPyodide()).runPython("1"));"""
# Usable is when a character's card is on the screen.
WATCH = """new MutationObserver(() => {
    if (document.querySelector("#app:not([hidden]) article")) window.ready ??= performance.now();
}).observe(document, { childList: true, subtree: true, attributes: true })"""
# The first screen has come when a frame with its buttons has been painted.
WATCH_FIRST = """new MutationObserver(() => {
    if (document.querySelector("#first-screen button"))
        requestAnimationFrame(() => setTimeout(() => (window.ready ??= performance.now())));
}).observe(document, { childList: true, subtree: true })"""
# 10 Mbit/s, in bytes a second, with a round trip in milliseconds.
SLOW_LINE = {"downloadThroughput": 1_250_000, "uploadThroughput": 1_250_000, "latency": 40}
# From the tap to the stored answer and the view that follows it.
HIT = """async (count) => {
    const { transport } = await import(new URL("static/transport/index.js", location));
    const times = [];
    for (let n = 0; n < count; n++) {
        const began = performance.now();
        const json = { line: "hit Boris partial blunt", request_id: `${Math.random()}` };
        const answer = await transport.call("command", { json });
        if (!answer.ok) throw new Error(answer.error.message);
        await transport.call("command", { json: { line: "calc success blunt" } });
        times.push(performance.now() - began);
        await transport.call("command", { json: { line: "heal Boris 100" } });
        await transport.call("command", { json: { line: "calc success blunt" } });
    }
    return times;
}"""


def campaign_of(entries, path):
    campaign = Campaign.create(path, "ide4")
    with campaign, campaign._session.file.store.transaction(write=True):
        for name in ("Boris", "Anna", "Vera", "Gleb"):
            campaign.execute(f"add {name}")
        for _ in range(entries // 2 - 2):
            campaign.execute("hit Boris partial blunt")
            campaign.execute("heal Boris 100")
    return path


def bare_pyodide(folder):
    folder.mkdir()
    with tarfile.open(fetched(PINS["pyodide"])) as archive:
        for member in archive:
            (folder / Path(member.name).name).write_bytes(archive.extractfile(member).read())
    (folder / "index.html").write_text(BARE_PAGE)
    (folder / "worker.js").write_text(BARE_WORKER)
    return folder


def megabytes(paths):
    """As a host that compresses would send them. The packs are compressed already."""
    files = map(Path.read_bytes, paths)
    return sum(min(len(data), len(gzip.compress(data))) for data in files) / 1e6


def start_time(page, url):
    page.goto("about:blank")
    page.goto(url)
    return page.wait_for_function("window.ready", polling=200, timeout=120_000).json_value()


def measure(site, work, chromium):
    """Yields what was measured, the figure and its limit."""
    short, long = (campaign_of(count, work / f"{count}.shram") for count in (SHORT, LONG))
    context = chromium.launch_persistent_context(work / "profile", **launch_options(chromium))
    context.add_init_script(WATCH)
    bare = Host(bare_pyodide(work / "bare"), cached=True)
    with context, bare, Host(site) as ours, Host(site) as other:
        first = chromium.launch(**launch_options(chromium))
        page = first.new_page(service_workers="block")
        page.add_init_script(WATCH)
        store(page, ours.url, short)
        start_time(page, ours.url)
        first.close()
        needed = {site / (name or "index.html") for name in ours.asked} - {site / "licences.txt"}
        yield "The first table, MB", megabytes(filter(Path.is_file, needed)), 8
        yield "The whole site, MB", megabytes(site.rglob("*.*")), 15

        page, second = context.pages[0], context.new_page()
        for each, host, path in ((page, ours, short), (second, other, long)):
            store(each, host.url, path)
            each.goto(host.url)
            wait_until_saved(wait_for_table(each))
            each.goto("about:blank")
        urls = bare.url, ours.url, other.url
        rounds = [[start_time(page, url) for url in urls] for _ in range(STARTS + 2)][2:]
        plain, small, large = map(median, zip(*rounds, strict=True))
        what = f"A warm start, {small:.0f} ms, to bare Pyodide's {plain:.0f} ms"
        yield what, small / plain, 1.5
        yield f"The same with {LONG} entries, {large:.0f} ms", large / plain, None

        start_time(page, ours.url), start_time(second, other.url)
        times = [[], []]
        for _ in range(HITS // 10):
            for each, found in zip((page, second), times, strict=True):
                each.bring_to_front()
                found += each.evaluate(HIT, 10)
        few, many = map(median, times)
        what = f"A stored hit after {LONG} entries, {many:.1f} ms, to {few:.1f} ms after {SHORT}"
        yield what, many / few, 1.5


def measure_first_screen(site, _work, chromium):
    """A first visit, with nothing cached, from a host that compresses nothing."""
    times = []
    with chromium.launch(**launch_options(chromium)) as browser, Host(site) as host:
        for _ in range(STARTS):
            with browser.new_context() as context:
                context.add_init_script(WATCH_FIRST)
                devtools = context.new_cdp_session(page := context.new_page())
                devtools.send("Network.enable")
                devtools.send("Network.emulateNetworkConditions", SLOW_LINE | {"offline": False})
                times.append(start_time(page, host.url))
    yield "The first screen at 10 Mbit/s, seconds", median(times) / 1000, 1.5


def peak_memory(site, work, chromium, entries):
    """Of the tab's process in MB, through opening a campaign, its backup and some hits."""
    Campaign.create(path := work / f"fights-{entries}.shram", "ide4").close()
    play(path, fights(Random(1)), entries)
    profile, options = work / f"profile-{entries}", launch_options(chromium)
    with Host(site) as host:
        # In a browser of its own, so that putting the file there is not counted.
        with chromium.launch_persistent_context(profile, **options) as context:
            store(context.pages[0], host.url, path)
        with chromium.launch_persistent_context(profile, **options) as context:
            page = context.pages[0]
            page.goto(host.url)
            wait_for_table(page).evaluate(HIT.replace("Boris", "Борис"), 20)
            found = context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
            tabs = [each["id"] for each in found["processInfo"] if each["type"] == "renderer"]
            statuses = [Path(f"/proc/{pid}/status").read_text() for pid in tabs]
    return max(int(re.search(r"VmHWM:\s*([0-9]+)", each)[1]) for each in statuses) / 1024


def measure_memory(site, work, chromium):
    few, many = (peak_memory(site, work, chromium, entries) for entries in (500, LONG))
    yield (
        f"Peak memory with {LONG} entries, {many:.0f} MB, to {few:.0f} MB with 500",
        many / few,
        1.3,
    )


def main():
    missed = False
    only = {"--memory": measure_memory, "--first-screen": measure_first_screen}
    sites = [each for each in sys.argv[1:] if each not in only]
    usual = [measure_first_screen, measure] + ([measure_memory] if sys.platform == "linux" else [])
    parts = [only[each] for each in sys.argv[1:] if each in only] or usual
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        work = Path(folder)
        site = Path(sites[0]) if sites else build_site(work / "site")
        results = (each for part in parts for each in part(site, work, playwright.chromium))
        for what, figure, limit in results:
            missed |= bool(limit) and figure > limit
            print(f"{what}: {figure:.2f}" + (f" (at most {limit})" if limit else ""), flush=True)
    if hasattr(os, "getloadavg"):
        print(f"Load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    sys.exit(missed)


if __name__ == "__main__":
    main()
