"""The page in Chromium with the processor slowed 4×: tap to painted result, and the first load.

python benchmarks/page.py
"""

import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from browsers import GM_PHONE, HOST, chromium
from servers import Server

from shram import Campaign

CHARACTERS, HITS, SLOWED = 50, 50, 4
# Milliseconds between taps, for a quick GM, and for which a finger rests on the glass.
PAUSE, PRESS = 300, 60
# From the time stamp of lifting the finger until the frame that holds the result has been painted.
# A ResizeObserver is called within the next frame, and a message posted there arrives after it.
TIMER = """() => {
    window.timed = (selector, text) => new Promise(done => addEventListener("click", tap => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => done(performance.now() - tap.timeStamp);
        const look = (_, watch) => {
            const now = document.querySelector(selector)?.textContent;
            if (now === undefined || now === text) return;
            watch.disconnect();
            new ResizeObserver((_, frame) => { frame.disconnect(); port2.postMessage(0); })
                .observe(document.body);
        };
        new MutationObserver(look).observe(document.body,
            { subtree: true, childList: true, characterData: true });
    }, { once: true, capture: true }));
    window.touched = new Set();
    const note = ({ target }) =>
        touched.add((target.closest ? target : target.parentElement).closest("article"));
    new MutationObserver(all => all.forEach(note)).observe(document.querySelector(".cards"),
        { subtree: true, childList: true, attributes: true, characterData: true });
}"""
OR_FAIL = "Promise.race([time, new Promise((_, fail) => setTimeout(fail, 10000, 'no result'))])"
BARE = """<meta name="viewport" content="width=device-width"><p class="cards">
<button style="padding: 40px" onclick="this.textContent++">0</button>"""
ARM = "s => { window.time = timed(s, document.querySelector(s)?.textContent) }"


def timed_tap(page, devtools, control, watched):
    """Taps by place, since finding a control would cost the page time of its own."""
    control.evaluate("control => control.scrollIntoView({ block: 'center' })")
    box = control.bounding_box()
    page.evaluate(ARM, watched)
    # A key between taps keeps the page from taking a quick one for a slip.
    page.keyboard.press("Shift")
    time.sleep(PAUSE / 1000)
    finger = {"x": box["x"] + 40, "y": box["y"] + 20}
    devtools.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
    time.sleep(PRESS / 1000)
    devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    # Asking at once would take the page's own time.
    time.sleep(PAUSE / 1000)
    return page.evaluate(OR_FAIL)


def main(folder):
    path = Path(folder) / "page.shram"
    with Campaign.create(path, "ide4") as campaign:
        for n in range(CHARACTERS):
            campaign.execute(f"add Fighter{n} --max-hp 1000" + " --npc" * (n >= 5))
        campaign.execute("armor @all --coverage 50 --strength 0")
    with Server(path, "--host", HOST) as server, chromium() as browser:
        page = browser.new_context(**GM_PHONE).new_page()
        devtools, sizes = page.context.new_cdp_session(page), []
        devtools.send("Network.enable")
        devtools.on("Network.loadingFinished", lambda got: sizes.append(got["encodedDataLength"]))
        page.goto(f"http://{HOST}:{server.port}/#{server.token}")
        page.wait_for_selector(".card")
        view = _first_view(server)
        print(f"first load: {(sum(sizes) + view) / 1000:.0f} kB in {len(sizes) + 1} requests")

        devtools.send("Network.disable")
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
        page.evaluate(TIMER)
        times, touched = {"target": [], "outcome": [], "apply": []}, []
        for n in range(HITS):
            name = f"Fighter{n % CHARACTERS}"
            card = f"article[aria-label='{name}']"
            page.evaluate("touched.clear()")
            for step, control, watched in (
                ("target", page.locator(f"{card} .face"), ".hit h2"),
                ("outcome", page.locator(".outcomes .chip").nth(3), ".hit .account"),
                ("apply", page.locator(".hit .primary"), f"{card} .amount"),
            ):
                times[step].append(timed_tap(page, devtools, control, watched))
            touched.append(page.evaluate("touched.size"))
        times["a bare page"] = _bare_page(browser)
    print(f"tap to paint, {CHARACTERS} characters, {HITS} hits, processor slowed {SLOWED}×:")
    times["all three"] = [*times["target"], *times["outcome"], *times["apply"]]
    for step, found in times.items():
        found.sort()
        median, high = found[len(found) // 2], found[int(len(found) * 0.95)]
        print(f"  {step:12} median {median:4.0f} ms, 95% within {high:4.0f} ms")
    print(f"cards redrawn by a hit: at most {max(touched)}")


def _bare_page(browser):
    """What the browser itself takes to paint one changed digit."""
    page = browser.new_context(**GM_PHONE).new_page()
    page.set_content(BARE)
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
    page.evaluate(TIMER)
    return [timed_tap(page, devtools, page.locator("button"), "button") for _ in range(20)]


def _first_view(server):
    """The stream never finishes, so its first event is weighed apart."""
    headers = {"Authorization": f"Bearer {server.token}"}
    with server.http.stream("GET", "/screen/events", headers=headers) as response:
        next(line for line in response.iter_lines() if line.startswith("data"))
        return response.num_bytes_downloaded


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        main(temporary)
