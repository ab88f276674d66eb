"""Build the pocket edition: a static site that runs all of Shram in a browser."""

import argparse
import base64
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory

# In place of tools/, where this file would shadow the standard module `site`.
if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[1])

from tools.environment import ROOT
from tools.pocket.engine import Engine, build_engine
from tools.pocket.packages import PINS, fetched

PAGE, OWN = ROOT / "src/shram/page", ROOT / "src/shram/pocket/site"
WORKER, BUILD = "service-worker.js", "static/pocket/engine/build.js"
_CURTAIN = "pocket.curtain."
_INSTALLABLE = """<link rel="manifest" href="manifest.json">
<link rel="apple-touch-icon" href="icon-192.png">"""


def _curtain_words(words: dict[str, str]) -> dict[str, str]:
    """What a page says before its own words have come: the curtain's, and the games' names."""
    games = [key.removeprefix("game.") for key in words if key.startswith("game.")]
    about = [f"about.{game}" for game in games if f"about.{game}" in words]
    keys = [key for key in words if key.startswith(_CURTAIN)]
    keys += about + [key.replace("about.", "game.") for key in about]
    return {key.removeprefix(_CURTAIN): words[key] for key in keys}


def _pages(engine: Engine) -> dict[str, bytes]:
    """With the head of the server's page, so that they have its styles."""
    served = (PAGE / "index.html").read_text("utf-8").partition("<head>")[2].partition("</head>")[0]
    words = {}
    for name, data in engine.files.items():
        if name.startswith("words."):
            spoken = json.loads(data)
            words[spoken["lang"]] = _curtain_words(spoken["words"])
    shared = {
        "head": re.sub(r"<script.*?</script>|<link rel=.modulepreload.*?>", "", served).strip(),
        "words": json.dumps(words, ensure_ascii=False).replace("<", "\\u003c"),
    }
    template = Template((OWN / "page.html").read_text("utf-8"))
    own = {
        "index.html": {"attributes": 'data-entry="main.js"', "links": _INSTALLABLE},
        "calc.html": {"attributes": 'data-entry="calc.js" data-forgetful', "links": ""},
    }
    return {name: template.substitute(shared, **each).encode() for name, each in own.items()}


def _icon_sprite() -> bytes:
    """Made by the server's own code, which imports `lucide` straight from the pinned wheel."""
    script = "import sys, shram.server.icons as icons; sys.stdout.buffer.write(icons.icon_sprite())"
    path = os.pathsep.join(map(str, (ROOT / "src", fetched(PINS["icons"]))))
    command, environment = [sys.executable, "-c", script], os.environ | {"PYTHONPATH": path}
    done = subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=False)
    return done.stdout or sys.exit("The page's icons could not be gathered.")


def site_files(engine: Engine) -> dict[str, bytes]:
    """All but the two that name the version."""
    files = engine.files | _pages(engine) | {"static/icons.svg": _icon_sprite()}
    for path in sorted(PAGE.rglob("*.*")):
        if path.suffix != ".ts" and path.name != "index.html":
            files[f"static/{path.relative_to(PAGE).as_posix()}"] = path.read_bytes()
    for path in (OWN / "manifest.json", *sorted(OWN.glob("*.png"))):
        files[path.name] = path.read_bytes()
    return files


def _constants(prefix: str, **values: object) -> bytes:
    lines = (f"{prefix}const {name} = {json.dumps(value)};\n" for name, value in values.items())
    return "".join(lines).encode()


def versioned(files: dict[str, bytes], packs: object, release: str) -> dict[str, bytes]:
    def hashes(files: dict[str, bytes]) -> dict[str, str]:
        digests = {name: hashlib.sha256(data).digest() for name, data in sorted(files.items())}
        return {name: base64.b64encode(digest).decode() for name, digest in digests.items()}

    version = hashlib.sha256(json.dumps(hashes(files)).encode()).hexdigest()[:16]
    files = files | {BUILD: _constants("export ", VERSION=version, RELEASE=release, PACKS=packs)}
    pages = {name: data.decode() for name, data in files.items() if name.endswith(".html")}
    others = {name: data for name, data in files.items() if name not in pages}
    listing = _constants("", VERSION=version, FILES=hashes(others), PAGES=pages)
    return files | {WORKER: listing + (OWN / WORKER).read_bytes()}


def write(files: dict[str, bytes], folder: Path) -> None:
    """The service worker goes last: it announces the version."""
    for name in ("engine", "static"):
        shutil.rmtree(folder / name, ignore_errors=True)
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a new or empty folder, or an earlier build")
    folder = parser.parse_args().folder
    try:
        names = {each.name for each in folder.iterdir()} if folder.exists() else set()
        if any(not name.startswith(".") for name in names) and not (folder / BUILD).exists():
            sys.exit(f"{folder} holds other files. Name a new or empty folder.")
        with TemporaryDirectory(prefix="shram-") as work:
            engine = build_engine(Path(work))
        files = versioned(site_files(engine), engine.packs, engine.release)
        write(files, folder)
    except OSError as error:
        sys.exit(f"The site could not be written: {error}")
    print(f"{folder}: {len(files)} files. Put them on any host that serves https.")


if __name__ == "__main__":
    main()
