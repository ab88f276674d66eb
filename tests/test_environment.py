"""The checkout's own environment."""

import os
import runpy
import subprocess
import venv
from pathlib import Path

ENVIRONMENT = runpy.run_path(Path(__file__).parent.parent / "tools/environment.py")


def test_the_source_is_found_under_a_cyrillic_folder_in_any_code_page(tmp_path):
    root = tmp_path / "Мои игры"
    (root / "src").mkdir(parents=True)
    (root / "src/found.py").touch()
    venv.create(root / ".venv", symlinks=os.name != "nt")
    packages = next((root / ".venv").rglob("site-packages"))
    (packages / "_shram.pth").write_text(str(root / "src"), "utf-8")

    ENVIRONMENT["point_at_source"](root / ".venv", root / "src")
    python = root / ENVIRONMENT["PYTHON"].relative_to(ENVIRONMENT["ROOT"])
    not_utf8 = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert subprocess.call([python, "-c", "import found"], env=os.environ | not_utf8) == 0
