"""What Shram.exe does: a double-click opens the shelf, and with a command it is `shram`.

The table is served by a second process that has no window, and outlives this one.
"""

import hashlib
import os
import subprocess
import sys
import time
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlencode

import msgspec
from filelock import FileLock, Timeout

from shram.cli.arguments import usual_language
from shram.cli.output import prepare_streams
from shram.core.disk import read_file, write_failure
from shram.core.errors import Refusal
from shram.i18n import Translator, printable
from shram.service.addresses import Address, Preferences, is_listening
from shram.service.campaign_copies import create_from_upload
from shram.service.data_folder import MAIN, SUFFIX, DataFolder, usual_folder
from shram.service.screen.shelf import MOST_CAMPAIGN_BYTES

SERVE = "--serve-without-a-window"
_STARTING_SECONDS = 120


def is_for_launcher(arguments: Sequence[str]) -> bool:
    """Tells whether Shram.exe was double-clicked, or had files dropped on it."""
    return list(arguments) == [SERVE] or all(
        each.lower().endswith(SUFFIX) or (Path(each).is_absolute() and os.path.lexists(each))
        for each in arguments
    )


def launch(arguments: Sequence[str]) -> int:
    prepare_streams()
    translator, folder = Translator(usual_language()), usual_folder()
    if list(arguments) == [SERVE]:
        from shram.cli.serve import serve_desktop

        with _serving_lock(folder):
            return serve_desktop(folder, translator.lang)
    print(translator.say("desktop.opening"), flush=True)
    try:
        url = _open_shelf(DataFolder(folder), [Path(each) for each in arguments], translator.lang)
    except Refusal as refusal:
        return _report_and_wait(translator.refusal(refusal.reason), translator)
    if not webbrowser.open(url):
        return _report_and_wait(translator.say("desktop.no-browser", url=url), translator)
    return 0


def _report_and_wait(text: str, translator: Translator) -> int:
    """Prints an error and waits for Enter, because the window closes with this process."""
    print(text, file=sys.stderr, flush=True)
    if sys.stdin and sys.stdin.isatty():
        with suppress(EOFError, KeyboardInterrupt):
            input(translator.say("desktop.press-enter"))
    return 1


def _open_shelf(folder: DataFolder, files: list[Path], lang: str) -> str:
    """Adds the dropped files to the shelf, starts the server and returns the link to open."""
    try:
        folder.path.mkdir(parents=True, exist_ok=True)
        # A second double-click waits here until the first has started the server.
        with FileLock(folder.path / "launching.lock", timeout=2 * _STARTING_SECONDS):
            opened = [_add_to_shelf(folder, file, lang) for file in files]
            key, port = folder.key(), _ensure_server(folder.path)
    except Timeout:
        raise Refusal("not-started") from None
    except OSError as error:
        raise write_failure(error, folder.path) from None
    query = f"?{urlencode(opened[-1])}" if opened else ""
    return f"http://127.0.0.1:{port}/{query}#{key}"


def _add_to_shelf(folder: DataFolder, file: Path, lang: str) -> dict[str, str]:
    """Returns the query that makes the page open this file's campaign.

    A file from another folder is copied to the shelf, once, instead of being opened in place: it
    may be a backup, or lie in a messenger's cache.
    """
    on_shelf = folder.summaries()
    for path in on_shelf:
        with suppress(OSError):
            if path.samefile(file):
                return {"open": printable(path.name)}
    data, record_file = read_file(file, MOST_CAMPAIGN_BYTES), folder.path / "dropped.json"
    copies: dict[str, str] = {}
    with suppress(OSError, msgspec.MsgspecError):
        copies = msgspec.json.decode(record_file.read_bytes(), type=dict[str, str])
    digest = hashlib.sha256(data).hexdigest()
    if folder.path / copies.get(digest, "") not in on_shelf:
        path = folder.free_path(file.stem) if on_shelf else folder.path / MAIN
        create_from_upload(data, file.name, path, lang)
        # Forget any deleted copy that had the same name.
        copies = {each: name for each, name in copies.items() if name != path.name}
        copies[digest] = path.name
        record_file.write_bytes(msgspec.json.encode(copies))
    return {"copied": copies[digest]}


def _serving_lock(folder: Path) -> FileLock:
    return FileLock(folder / "serving.lock", timeout=0)


def _is_server_running(folder: Path) -> bool:
    try:
        with _serving_lock(folder):
            return False
    except Timeout:
        return True


def _ensure_server(folder: Path) -> int:
    """Returns the server's port, starting it if need be. One that is stopping is waited for."""
    deadline = time.monotonic() + _STARTING_SECONDS
    while _is_server_running(folder):
        if is_listening(Address("", port := Preferences.read(folder).port)):
            return port
        if time.monotonic() > deadline:
            raise Refusal("not-started")
        time.sleep(0.2)
    frozen = getattr(sys, "frozen", False)
    server = subprocess.Popen(
        [sys.executable, *([] if frozen else ["-m", "shram.cli.launcher"]), SERVE],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        # Otherwise the folder with Shram.exe could not be deleted while the server runs.
        cwd=folder,
        # The odds' subprocesses share this hidden console. Without it each would open a window.
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        start_new_session=True,
    )
    assert server.stdout
    with server.stdout:
        port_line = server.stdout.readline().strip()
    if not port_line.isdigit():
        raise Refusal("not-started")
    return int(port_line)


if __name__ == "__main__":
    raise SystemExit(launch(sys.argv[1:]))
