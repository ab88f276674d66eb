"""Firefox and WebKit, through WebDriver. `check.py --browsers` installs them."""

import base64
import os
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import httpx
import psutil
import pytest

DRIVERS = {
    "firefox": (["geckodriver"], {"moz:firefoxOptions": {"args": ["-headless"]}}),
    "webkit": (["xvfb-run", "-a", "WebKitWebDriver"], {}),
}
# The body of an async function, which has `until`, `press`, `text` and `give`.
SCRIPT = """
const until = async (look) => {
    for (let tries = 0; tries < 600; tries++, await new Promise(done => setTimeout(done, 100)))
        if (look()) return look();
    throw new Error(`${look} on: ${document.body.innerText}`);
};
const press = async (name) => {
    const named = each =>
        [each.ariaLabel, each.dataset.name, each.firstChild?.textContent, each.textContent];
    const buttons = () => [...document.querySelectorAll("button:enabled")];
    const button = await until(() => buttons().find(each => named(each).includes(name)));
    dispatchEvent(new KeyboardEvent("keydown", { key: "Shift" }));
    button.click();
};
const text = (part) => until(() => document.body.textContent.includes(part));
const give = async (line) => {
    const bar = await until(() => document.getElementById("command"));
    bar.value = line;
    bar.dispatchEvent(new Event("input"));
    bar.form.requestSubmit();
    await until(() => !bar.value);
};
(async () => { %s })().then(arguments[0], error => arguments[0]({ failed: `${error}` }));
"""


def in_other_browsers(test):
    """The test takes the browser's `name`."""
    asked = pytest.mark.skipif(not os.environ.get("SHRAM_PLATFORMS"), reason="check.py --browsers")
    return asked(pytest.mark.parametrize("name", DRIVERS)(test))


class Window:
    def __init__(self, web):
        self._web = web

    def _post(self, path, **body):
        answer = self._web.post(path, json=body)
        assert answer.is_success, answer.text
        return answer.json()["value"]

    def open(self, url):
        self._post("/url", url=url)

    def reload(self):
        """Not by WebDriver's own refresh, which in Firefox passes the service worker by."""
        url = self._web.get("/url").json()["value"]
        self.open("about:blank")
        self.open(url)

    def run(self, body):
        result = self._post("/execute/async", script=SCRIPT % body, args=[])
        assert not (isinstance(result, dict) and "failed" in result), result
        return result

    def save_picture(self, path):
        path.write_bytes(base64.b64decode(self._web.get("/screenshot").json()["value"]))


@contextmanager
def driven(name):
    command, capabilities = DRIVERS[name]
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    driver = psutil.Popen([*command, f"--port={port}"], stdout=subprocess.DEVNULL)
    try:
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=200) as web:
            for _ in range(100):
                with suppress(httpx.TransportError):
                    web.get("/status")
                    break
                time.sleep(0.2)
            wanted = {"alwaysMatch": capabilities | {"timeouts": {"script": 180_000}}}
            session = web.post("/session", json={"capabilities": wanted}).json()["value"]
            print(session["capabilities"]["browserName"], session["capabilities"]["browserVersion"])
            web.base_url = web.base_url.join(f"/session/{session['sessionId']}")
            yield Window(web)
    finally:
        for each in (*driver.children(recursive=True), driver):
            with suppress(psutil.Error):
                each.terminate()
