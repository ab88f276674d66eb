"""The browser is killed in mid-play, and every entry that it had shown is still there."""

import random
from contextlib import suppress

import psutil
from browsers import launch_options
from effort import LONG
from playwright.sync_api import Error
from pockets import Host, call, store, wait_for_table

KILLS = 100 if LONG else 5
PLAY = """async () => {
    const { transport } = await import(new URL("static/transport/index.js", location));
    const play = async () => {
        for (let turn = 0; turn < 5000; turn++) {
            const line = turn % 2 ? "heal Борис 7" : "damage Борис 7";
            const { entry, characters } = await transport.call("command", { json: { line } });
            console.log(`shown ${entry} ${characters[0].hp}`);
        }
    };
    play();
}"""


def kill(profile):
    """Every process of the browser at once, with no chance to finish a write."""
    ours = set()
    for each in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if str(profile) in " ".join(each.cmdline()):
                ours |= {each, *each.children(recursive=True)}
    assert ours
    for each in ours:
        with suppress(psutil.Error):
            each.kill()
    psutil.wait_procs(ours, 10)


def test_a_killed_browser_loses_nothing(ide4, browser, site, tmp_path):
    ide4.do("add Борис --max-hp 10000")
    ide4.campaign.close()
    profile, dice, shown = tmp_path / "profile", random.Random(1), []
    with Host(site) as host:
        for life in range(KILLS + 1):
            context = browser.browser_type.launch_persistent_context(
                profile, **launch_options(browser.browser_type)
            )
            page = context.pages[0]
            if not life:
                store(page, host.url, ide4.path)
            page.goto(host.url)
            found = call(wait_for_table(page), "command", json={"line": "log --limit 1"})
            last = found["entries"][-1]["entry"]
            if shown:
                entry, hp = shown[-1]
                assert last >= entry, f"entries {last + 1} to {entry} are lost"
                line = f"log --limit 1 --before {entry + 1}"
                [kept] = call(page, "command", json={"line": line})["entries"]
                assert kept["changes"][0]["after"]["hp"] == hp
            if life == KILLS:
                assert call(page, "command", json={"line": "verify"})["ok"]
                context.close()
                break

            def hear(message):
                if message.text.startswith("shown "):
                    shown.append(tuple(map(int, message.text.split()[1:])))

            page.on("console", hear)
            with page.expect_console_message(lambda said: said.text.startswith("shown ")):
                page.evaluate(PLAY)
            page.wait_for_timeout(dice.uniform(0, 600))
            kill(profile)
            with suppress(Error):
                context.close()
            assert shown[-1][0] > last
    print(f"{KILLS} kills, {len(shown)} entries shown, {last} stored")
