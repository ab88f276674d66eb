"""Install what the checks need, then run them all. Arguments go to pytest.

--platforms, or one of its parts in docs/platforms.md, runs the tests on other platforms instead.
"""

import os
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from tools.browser import provide_browser
from tools.environment import BIN, PYTHON, ROOT, prepare
from tools.node import provide_node
from tools.platforms import SWITCHES, check_platforms

IN_PARALLEL = ("-n", "3", "--dist", "worksteal")
# Playwright puts no time limit on some calls, such as closing a window. A long test has none: 0.
MOST_SECONDS = 0 if os.environ.get("SHRAM_LONG_TESTS") else 400
NO_HANGING = (
    f"--override-ini=faulthandler_timeout={MOST_SECONDS}",
    "--override-ini=faulthandler_exit_on_timeout=true",
)


def run(command: Sequence[object]) -> int:
    return subprocess.run(list(map(str, command)), cwd=ROOT, check=False).returncode


if __name__ == "__main__":
    prepare(for_tests=True)
    if SWITCHES.keys() & sys.argv[1:]:
        sys.exit(check_platforms(sys.argv[1:]))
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
    sys.exit(run([PYTHON, "-m", "pytest", "-q", *IN_PARALLEL, *NO_HANGING, *sys.argv[1:]]))
