"""Python for the browser: Pyodide, Shram and its libraries, as packs."""

import gzip
import hashlib
import json
import shutil
import subprocess
import sys
import tarfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from tools.environment import ROOT
from tools.pocket.packages import PINS, fetched, program

_FIRST = ("wasm", "stdlib", "shram")
_NOT_IN_A_BROWSER = ("__pycache__", "__main__.py", "cli", "server", "page", "site")
_UNUSED_FOLDERS = {"tests", "include", "f2py", "_examples"}
_UNUSED_SUFFIXES = {".pyi", ".a", ".h", ".c", ".pxd", ".pyx"}
# Pyodide's package carries neither its own licence nor CPython's, so their texts are kept here.
_LICENCES = {
    "Shram": ROOT / "LICENSE",
    "Pyodide, whose source is at https://github.com/pyodide/pyodide": (
        ROOT / "tools/pocket/licences/Pyodide.txt"
    ),
    "CPython": ROOT / "tools/pocket/licences/CPython.txt",
}


class Engine(NamedTuple):
    # By their paths in the site.
    files: dict[str, bytes]
    # As page/pocket/engine/build.d.ts describes them.
    packs: dict[str, dict[str, object]]
    release: str


def build_engine(work: Path) -> Engine:
    """`work` is an empty folder."""
    packs, pyodide = work / "packs", work / "pyodide"
    _unpack_pyodide(pyodide, packs)
    for pin in PINS["wheels"]:
        _unpack_wheel(pin, packs / pin["pack"])
    ignored = shutil.ignore_patterns(*_NOT_IN_A_BROWSER)
    shutil.copytree(ROOT / "src/shram", packs / "shram/shram", ignore=ignored)
    script = Path(__file__).with_name("precompile.mjs")
    if subprocess.run([program("node"), script, work], check=False).returncode:
        sys.exit("Shram could not be imported in Pyodide.")

    files = {path.name: path.read_bytes() for path in sorted(work.glob("words.*.json"))}
    files["licences.txt"] = licences().encode()
    # Many hosts do not know that .mjs is JavaScript.
    for name in ("pyodide", "pyodide.asm"):
        files[f"engine/{name}.js"] = (pyodide / f"{name}.mjs").read_bytes()
    folders, listed = sorted(packs.iterdir()), {}
    with ThreadPoolExecutor() as threads:
        for folder, data in zip(folders, threads.map(_pack, folders), strict=True):
            file = f"{folder.name}-{hashlib.sha256(data).hexdigest()[:12]}.pack"
            modules = [] if folder.name in _FIRST else sorted(e.name for e in folder.iterdir())
            files[f"engine/{file}"] = data
            listed[folder.name] = {"file": file, "size": len(data), "modules": modules}
    return Engine(files, listed, (work / "release").read_text())


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def _unpack_pyodide(folder: Path, packs: Path) -> None:
    with tarfile.open(fetched(PINS["pyodide"])) as archive:
        for member in archive:
            if file := archive.extractfile(member):
                _write(folder / PurePosixPath(member.name).name, file.read())
    _write(packs / "wasm/pyodide.asm.wasm", (folder / "pyodide.asm.wasm").read_bytes())
    lock = json.loads((folder / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    _write(packs / "stdlib/pyodide-lock.json", json.dumps(lock).encode())


def _unpack_wheel(pin: dict[str, str], folder: Path) -> None:
    with zipfile.ZipFile(fetched(pin)) as wheel:
        for name in wheel.namelist():
            path = PurePosixPath(name)
            if name.endswith("/") or path.suffix in _UNUSED_SUFFIXES:
                continue
            if not path.parts[0].endswith(".dist-info") and _UNUSED_FOLDERS.isdisjoint(path.parts):
                _write(folder / name, wheel.read(name))


def licences() -> str:
    """Of everything in the site, each under its name."""
    texts = [f"==== {name}\n\n{path.read_text('utf-8')}" for name, path in _LICENCES.items()]
    for pin in (*PINS["wheels"], PINS["icons"]):
        texts.append(f"==== {pin['file']}")
        with zipfile.ZipFile(fetched(pin)) as wheel:
            for name in wheel.namelist():
                if ".dist-info/" in name and "licen" in name.lower() and not name.endswith("/"):
                    texts.append(wheel.read(name).decode(errors="replace"))
    return "\n\n".join(texts)


def _pack(folder: Path) -> bytes:
    """In the form that page/pocket/engine/packs.js reads."""
    paths = (path for path in folder.rglob("*") if path.is_file())
    files = dict(sorted((path.relative_to(folder).as_posix(), path.read_bytes()) for path in paths))
    index = json.dumps([[name, len(data)] for name, data in files.items()]).encode()
    return gzip.compress(b"".join([len(index).to_bytes(4), index, *files.values()]), 7, mtime=0)
