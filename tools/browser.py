"""Finds or installs the Chromium that the browser tests drive."""

import subprocess
import sys

from tools.environment import PYTHON, ROOT
from tools.programs import try_apt


def _found() -> bool:
    look = "import browsers, sys; sys.exit(not browsers.find_chromium())"
    return subprocess.run([PYTHON, "-c", look], cwd=ROOT / "tests", check=False).returncode == 0


def provide_browser() -> None:
    """Debian's package where we may install one, else Playwright's own build."""
    if _found():
        return
    try_apt("chromium-headless-shell", "fonts-dejavu-core")
    if _found():
        return
    subprocess.run([PYTHON, "-m", "playwright", "install", "--no-shell", "chromium"], check=False)
    if not _found():
        sys.exit("The browser tests need Chromium. Install it, and put it on PATH.")
