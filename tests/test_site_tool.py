"""What `tools/site.py` refuses. The site itself is tested in tests/browser/pocket."""

import subprocess
import sys
import tomllib

from pockets import ROOT

WRONG_HASH = """
import sys
from pathlib import Path
from tools.pocket import packages
packages.CACHE = Path(sys.argv[1])
packages._command = lambda file: [sys.executable, "-c", f"open({file!r}, 'w').write('other')"]
packages.fetched(packages.PINS["pyodide"])
"""


def failure(*arguments):
    done = subprocess.run([sys.executable, *arguments], cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, "Traceback" in done.stderr) == (1, False), done.stderr
    return done.stderr


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    (tmp_path / "static").mkdir()
    (tmp_path / "static/mine.txt").write_text("mine")
    assert "holds other files" in failure("tools/site.py", tmp_path)
    assert "could not be written" in failure("tools/site.py", tmp_path / "static/mine.txt")
    assert [path.name for path in tmp_path.rglob("*")] == ["static", "mine.txt"]


def test_a_package_with_another_hash_is_refused_and_not_kept(tmp_path):
    assert "not the one in packages.toml" in failure("-c", WRONG_HASH, tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_the_pocket_has_the_same_libraries_as_the_rest():
    """But for NumPy, of which few releases are built for a browser."""
    pins = tomllib.loads((ROOT / "tools/pocket/packages.toml").read_text("utf-8"))
    names = (wheel["file"].split("-")[:2] for wheel in [*pins["wheels"], pins["icons"]])
    ours = {f"{name.replace('_', '-')}=={version}" for name, version in names if name != "numpy"}
    assert ours - set((ROOT / "requirements.lock").read_text("utf-8").split()) == set()
