"""The checkout's own Python environment, shared by `start.py` and `check.py`."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")
LOCK = ROOT / "requirements.lock"


def point_at_source(venv: Path, source: Path) -> None:
    """Make the editable install's path relative, and so plain ASCII.

    It is written in UTF-8, but Python 3.11 reads it in the system's code page: on Windows, a
    Cyrillic folder above the checkout would lose the package.
    """
    for pointer in venv.rglob("*shram*.pth"):
        pointer.write_text(os.path.relpath(source, pointer.parent))


def prepare(*, for_tests: bool) -> None:
    """Install Shram into `.venv`. Once that is done, it needs no network."""
    if sys.version_info < (3, 11):  # noqa: UP036 (this runs before anything checks the version)
        sys.exit("Нужен Python 3.11 или новее. / Python 3.11 or newer is needed.")
    wanted = hashlib.sha256(
        LOCK.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)
    ).hexdigest()
    stamp = VENV / ("installed-tests" if for_tests else "installed")
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Устанавливаем Shram… / Installing Shram…", file=sys.stderr, flush=True)
    pins = ["--requirement" if for_tests else "--constraint", LOCK.name]
    try:
        subprocess.run([sys.executable, "-m", "venv", VENV], check=True)
        install = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        subprocess.run([*install, *pins, "--editable", "."], check=True, cwd=ROOT, stdout=2)
        point_at_source(VENV, ROOT / "src")
        # pip compiles what it installs, but not an editable project.
        subprocess.run([PYTHON, "-m", "compileall", "-q", ROOT / "src"], check=True)
    except subprocess.CalledProcessError:
        sys.exit(
            "Установка не удалась. В первый раз нужен интернет (в Debian ещё python3-venv).\n"
            "Installation failed. The first run needs the internet (on Debian, python3-venv too)."
        )
    stamp.write_text(wanted)
    (VENV / "installed").write_text(wanted)
