"""Chromium, for tests and screenshots."""

import shutil
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

# Not `localhost`, which browsers trust with more than they allow a page on a LAN.
HOST = "table.test"
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
GM_PHONE = PHONE | {"viewport": {"width": 390, "height": 780}}
# The shell opens a window three times as fast as the whole browser, which draws its toolbar too.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")


def find_chromium():
    with sync_playwright() as playwright:
        return _find(playwright.chromium)


def _find(kind):
    own = kind.executable_path
    return own if Path(own).exists() else next(filter(None, map(shutil.which, _NAMES)), None)


def launch_options(kind):
    # No other name resolves, so nothing can leave the machine.
    rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    path = _find(kind)
    assert path, "No Chromium was found. `python check.py` installs one."
    return {"executable_path": path, "args": [rules, "--no-proxy-server"]}


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**launch_options(playwright.chromium))
        yield browser
        browser.close()
