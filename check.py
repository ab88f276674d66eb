"""Install what the checks need, then run the quick ones. Other arguments go to pytest.

--all adds the slow tests: with it, everything runs that needs no more than Chromium.
--platforms, or one of its parts in docs/platforms.md, runs the tests on other platforms instead.
"""

import os
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from tests.effort import LONG
from tools.browser import provide_browser
from tools.environment import BIN, PYTHON, ROOT, prepare
from tools.node import provide_node
from tools.platforms import SWITCHES, check_platforms

IN_PARALLEL = ("-n", "3", "--dist", "worksteal")
# Playwright puts no time limit on some calls, such as closing a window. A long test has none: 0.
MOST_SECONDS = 0 if LONG else 400
NO_HANGING = (
    f"--override-ini=faulthandler_timeout={MOST_SECONDS}",
    "--override-ini=faulthandler_exit_on_timeout=true",
)


def run(command: Sequence[object]) -> int:
    return subprocess.run(list(map(str, command)), cwd=ROOT, check=False).returncode


if __name__ == "__main__":
    prepare(for_tests=True)
    arguments = [each for each in sys.argv[1:] if each != "--all"]
    if "--all" in sys.argv:
        os.environ["SHRAM_ALL_TESTS"] = "1"  # Read by tests/effort.py.
    if SWITCHES.keys() & arguments:
        sys.exit(check_platforms(arguments))
    chosen = () if "--all" in sys.argv else ("-m", "not slow")
    npm = provide_node()
    static = (
        [PYTHON, "-m", "mypy"],
        [npm, "run", "--silent", "check"],
        [PYTHON, "-m", "ruff", "check", "."],
        [PYTHON, "-m", "ruff", "format", "--check", "."],
        [BIN / "lint-imports"],
    )
    with ThreadPoolExecutor(2) as pool:
        statuses = pool.map(run, static)
        provide_browser()
        if any(list(statuses)):
            sys.exit(1)
    sys.exit(run([PYTHON, "-m", "pytest", "-q", *IN_PARALLEL, *NO_HANGING, *chosen, *arguments]))
