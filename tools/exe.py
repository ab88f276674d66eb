"""Build Shram.exe: a folder that needs no Python, and its zip. On Linux it is built under Wine."""

import argparse
import shutil
import struct
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

# In place of tools/, where site.py would shadow the standard module.
if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[1])

from tools.environment import ROOT
from tools.windows import IS_WINDOWS, WindowsPython, provide_python, windows_path

OWN = ROOT / "tools/frozen"
MOST_ZIPPED = 50_000_000
# Games, verbs and what draws an answer are imported by name, as are parts of these libraries.
_OPTIONS = """
    --name Shram --console --noconfirm --noupx --log-level WARN
    --collect-submodules shram --collect-data shram
    --collect-all lucide --collect-all chardet --collect-all anyascii
    --collect-submodules rich._unicode_data
    --exclude-module tkinter --exclude-module setuptools
"""


def _icon() -> bytes:
    """An .ico file may hold a PNG as it is."""
    png = (ROOT / "src/shram/pocket/site/icon-192.png").read_bytes()
    return struct.pack("<3H4B2H2I", 0, 1, 1, 192, 192, 0, 0, 1, 32, len(png), 22) + png


def _licences(python: WindowsPython) -> bytes:
    home = Path(sys.base_prefix) if IS_WINDOWS else python.folder
    files = {"Shram": ROOT / "LICENSE", "Python": next(home.glob("LICENSE*.txt"))}
    for path in sorted(python.packages.glob("*.dist-info/**/*")):
        if path.is_file() and path.name.upper().startswith(("LICEN", "COPYING")):
            files[path.relative_to(python.packages).as_posix()] = path
    return b"\n\n".join(f"== {name} ==\n\n".encode() + f.read_bytes() for name, f in files.items())


def build(folder: Path) -> Path:
    """Makes `Shram/` and `Shram-windows.zip` in the folder, and gives the zip."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    wanted = [*project["dependencies"], (OWN / "requirements.txt").read_text("utf-8")]
    python = provide_python("exe", "\n".join(wanted))
    with TemporaryDirectory(prefix="shram-") as name:
        work = Path(name)
        (work / "icon.ico").write_bytes(_icon())
        command = ["-m", "PyInstaller", *_OPTIONS.split(), "--icon", work / "icon.ico"]
        command += ["--distpath", folder, OWN / "entry.py"]
        if python.run(*command, cwd=work, PYTHONPATH=windows_path(ROOT / "src")):
            sys.exit("PyInstaller failed.")
    (folder / "Shram/licences.txt").write_bytes(_licences(python))
    zipped = Path(shutil.make_archive(str(folder / "Shram-windows"), "zip", folder, "Shram"))
    if zipped.stat().st_size > MOST_ZIPPED:
        sys.exit(f"{zipped} is over {MOST_ZIPPED // 10**6} MB.")
    print(f"{zipped}: {zipped.stat().st_size / 10**6:.1f} MB")
    return zipped


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=ROOT / "dist")
    build(parser.parse_args().folder.absolute())
