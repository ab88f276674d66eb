"""The tests on other platforms, which take too long for every run. Each installs what it needs."""

import os
import subprocess
import tomllib
from collections.abc import Callable
from tempfile import TemporaryDirectory

from tools.browser import provide_browser
from tools.environment import PYTHON, ROOT
from tools.node import provide_node
from tools.programs import from_conda, from_debian
from tools.windows import provide_python, windows_path


def _pytest(*words: str, **variables: str) -> int:
    environment = os.environ | {"SHRAM_PLATFORMS": "1"} | variables
    command = [str(PYTHON), "-m", "pytest", "-q", *words]
    return subprocess.run(command, cwd=ROOT, env=environment, check=False).returncode


def _wine(options: list[str]) -> int:
    command = ["-m", "pytest", "-q", "-p", "no:cacheprovider", "--ignore", "tests/browser"]
    command += ["-n", "2"]
    # Schemathesis's library in Rust needs bcryptprimitives.dll, which Wine 8 lacks.
    command += ["-p", "no:schemathesis"]
    command += ["--ignore", "tests/web/test_fuzzed_api.py", "--ignore", "tests/web/test_host.py"]
    variables = {"PYTHONPATH": windows_path(ROOT / "src")}
    return provide_python("tests").run(*command, *options, cwd=ROOT, **variables)


def _exe(options: list[str]) -> int:
    provide_browser()
    with TemporaryDirectory(prefix="shram-") as folder:
        if not (zipped := os.environ.get("SHRAM_ZIP")):
            if status := subprocess.run([PYTHON, ROOT / "tools/exe.py", folder]).returncode:
                return status
            zipped = f"{folder}/Shram-windows.zip"
        return _pytest("tests/platforms/test_exe.py", *options, SHRAM_ZIP=zipped)


def _browsers(options: list[str]) -> int:
    provide_node()
    from_debian("firefox", "firefox-esr", "fonts-dejavu-core")
    from_debian("WebKitWebDriver", "webkit2gtk-driver")
    from_debian("xvfb-run", "xvfb", "xauth")
    from_conda("geckodriver", "geckodriver")
    tests = "tests/platforms/test_browsers.py", "tests/browser/pocket/test_other_browsers.py"
    return _pytest(*tests, *options)


def _proxies(options: list[str]) -> int:
    provide_browser()
    provide_node()
    for program in ("caddy", "nginx", "openssl"):
        from_debian(program, program)
    return _pytest("tests/web/test_proxies.py", "tests/browser/test_host.py", *options)


def _shells(options: list[str]) -> int:
    from_conda("pwsh", "powershell")
    return _pytest("tests/platforms/test_shells.py", *options)


def _lowest(options: list[str]) -> int:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    oldest = [each.replace(">=", "==") for each in project["dependencies"]]
    with TemporaryDirectory(prefix="shram-") as folder:
        install = [str(PYTHON), "-m", "pip", "install", "--quiet", "--target", folder, *oldest]
        if status := subprocess.run(install, check=False).returncode:
            return status
        quick = "-m", "not slow", "--ignore", "tests/browser", "-n", "2"
        # Tests that need another program stay off: only their own switch installs it.
        variables = {"PYTHONPATH": folder, "SHRAM_PLATFORMS": ""}
        # The newer platformdirs in .venv declares a pytest plugin that the oldest lacks.
        return _pytest("-p", "no:platformdirs", *quick, *options, **variables)


def _workflow(_: list[str]) -> int:
    from_conda("actionlint", "actionlint")
    files = map(str, (ROOT / ".github/workflows").glob("*.yml"))
    return subprocess.run(["actionlint", *files], cwd=ROOT, check=False).returncode


_CHECKS: dict[str, Callable[[list[str]], int]] = {
    "--workflow": _workflow,
    "--lowest": _lowest,
    "--shells": _shells,
    "--proxies": _proxies,
    "--browsers": _browsers,
    "--exe": _exe,
    "--wine": _wine,
}
SWITCHES = {name: [name] for name in _CHECKS} | {"--platforms": list(_CHECKS)}


def check_platforms(arguments: list[str]) -> int:
    """Arguments that are not switches go to pytest. One failure does not stop the rest."""
    asked = dict.fromkeys(name for each in arguments for name in SWITCHES.get(each, []))
    options = [each for each in arguments if each not in SWITCHES]
    statuses = {name: _CHECKS[name](options) for name in asked}
    for name, status in statuses.items():
        print(name, "FAILED" if status else "passed")
    return int(any(statuses.values()))
