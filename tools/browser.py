"""Finds or installs the Chromium that the browser tests drive."""

import os
import shutil
import subprocess
import sys

from tools.environment import PYTHON, ROOT


def _found() -> bool:
    look = "import browsers, sys; sys.exit(not browsers.find_chromium())"
    return subprocess.run([PYTHON, "-c", look], cwd=ROOT / "tests", check=False).returncode == 0


def provide_browser() -> None:
    """Debian's package where we may install one, else Playwright's own build."""
    ways = [[[str(PYTHON), "-m", "playwright", "install", "--no-shell", "chromium"]]]
    if shutil.which("apt-get") and os.geteuid() == 0:
        packages = ["--no-install-recommends", "chromium-headless-shell", "fonts-dejavu-core"]
        ways.insert(0, [["apt-get", "update", "-qq"], ["apt-get", "install", "-qqy", *packages]])
    quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    while not _found():
        if not ways:
            sys.exit("The browser tests need Chromium. Install it, and put it on PATH.")
        for command in ways.pop(0):
            subprocess.run(command, env=quiet, check=False)
