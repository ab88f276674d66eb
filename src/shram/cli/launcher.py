"""What Shram.exe does: a double-click opens the shelf, and with a command it is `shram`.

The table is served by a second process that has no window, and outlives this one.
"""

import hashlib
import logging
import os
import socket
import subprocess
import sys
import time
import webbrowser
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import urlencode

import msgspec
from filelock import FileLock, Timeout

from shram.cli.arguments import usual_language
from shram.cli.output import prepare_streams
from shram.core.disk import read_file, write_failure
from shram.core.errors import Refusal
from shram.i18n import Translator, printable
from shram.service.addresses import USUAL_PORT, Address, Preferences, is_listening
from shram.service.data_folder import MAIN, SUFFIX, DataFolder, usual_folder

SERVE = "--serve-without-a-window"
_STARTING_SECONDS = 120


def is_for_launcher(arguments: Sequence[str]) -> bool:
    """No arguments, or only files, as Explorer gives those that are dropped on a program."""
    return list(arguments) == [SERVE] or all(
        each.lower().endswith(SUFFIX) or (Path(each).is_absolute() and os.path.lexists(each))
        for each in arguments
    )


def launch(arguments: Sequence[str]) -> int:
    prepare_streams()
    translator, folder = Translator(usual_language()), usual_folder()
    if list(arguments) == [SERVE]:
        return _serve(folder, translator.lang)
    print(translator.say("desktop.opening"), flush=True)
    try:
        url = _open_shelf(DataFolder(folder), [Path(each) for each in arguments], translator.lang)
    except Refusal as refusal:
        return _stay_to_say(translator.refusal(refusal.reason), translator)
    if not webbrowser.open(url):
        return _stay_to_say(translator.say("desktop.no-browser", url=url), translator)
    return 0


def _stay_to_say(text: str, translator: Translator) -> int:
    """The window of a double-click closes with this process."""
    print(text, file=sys.stderr, flush=True)
    if sys.stdin and sys.stdin.isatty():
        with suppress(EOFError, KeyboardInterrupt):
            input(translator.say("desktop.press-enter"))
    return 1


def _open_shelf(folder: DataFolder, files: list[Path], lang: str) -> str:
    """Gives the link to open."""
    try:
        folder.path.mkdir(parents=True, exist_ok=True)
        # An impatient second click waits here for the first.
        with FileLock(folder.path / "launching.lock", timeout=2 * _STARTING_SECONDS):
            opened = [_shelved(folder, file, lang) for file in files]
            key, port = folder.key(), _running_table(folder.path)
    except Timeout:
        raise Refusal("not-started") from None
    except OSError as error:
        raise write_failure(error, folder.path) from None
    query = f"?{urlencode(opened[-1])}" if opened else ""
    return f"http://127.0.0.1:{port}/{query}#{key}"


def _shelved(folder: DataFolder, file: Path, lang: str) -> dict[str, str]:
    """A file from elsewhere is copied to the shelf, once: it may be a backup, or in a chat's cache.

    Gives what the page is to do, with the campaign's name.
    """
    from shram.service.campaign_copies import bring_in
    from shram.service.screen.shelf import MOST_CAMPAIGN_BYTES

    on_shelf = folder.summaries()
    for path in on_shelf:
        with suppress(OSError):
            if path.samefile(file):
                return {"open": printable(path.name)}
    data, record = read_file(file, MOST_CAMPAIGN_BYTES), folder.path / "dropped.json"
    copies: dict[str, str] = {}
    with suppress(OSError, msgspec.MsgspecError):
        copies = msgspec.json.decode(record.read_bytes(), type=dict[str, str])
    digest = hashlib.sha256(data).hexdigest()
    if folder.path / copies.get(digest, "") not in on_shelf:
        path = folder.free_path(file.stem) if on_shelf else folder.path / MAIN
        bring_in(data, file.name, path, lang)
        # The name may have been a deleted copy's.
        copies = {each: name for each, name in copies.items() if name != path.name}
        copies[digest] = path.name
        record.write_bytes(msgspec.json.encode(copies))
    return {"copied": copies[digest]}


def _serving_lock(folder: Path) -> FileLock:
    return FileLock(folder / "serving.lock", timeout=0)


def _is_served(folder: Path) -> bool:
    try:
        with _serving_lock(folder):
            return False
    except Timeout:
        return True


def _running_table(folder: Path) -> int:
    """Gives its port. One that is closing is waited for, and then another is started."""
    deadline = time.monotonic() + _STARTING_SECONDS
    while _is_served(folder):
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
        # Or the folder of the click could not be deleted while the table is open.
        cwd=folder,
        # A hidden console, which the odds' processes share. With none, each would open a window.
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        start_new_session=True,
    )
    assert server.stdout
    with server.stdout:
        said = server.stdout.readline().strip()
    if not said.isdigit():
        raise Refusal("not-started")
    return int(said)


def _serve(folder: Path, lang: str) -> int:
    """Prints its port when it is ready."""
    from shram.server.desktop import Desktop
    from shram.server.guard import Names
    from shram.server.server import run
    from shram.service.shelf import Shelf

    logging.disable()
    preferences = Preferences.read(folder)
    with _serving_lock(folder), _listener(preferences.port) as listener:
        preferences.port = listener.getsockname()[1]
        preferences.write(folder)
        address = f"http://127.0.0.1:{preferences.port}"
        with closing(
            Shelf(folder / MAIN, address, lang, folder=folder, port=preferences.port)
        ) as shelf:
            site = Desktop(shelf, preferences)
            run(
                site,
                listener,
                Names([], None, lan=True),
                on_ready=lambda: print(preferences.port, flush=True),
                on_accepting=site.accept_with,
            )
    return 0


def _listener(port: int) -> socket.socket:
    """Windows keeps whole ranges of ports for itself, so the last resort is any."""
    from shram.server.server import listen

    for each in (port, *range(USUAL_PORT, USUAL_PORT + 10)):
        with suppress(Refusal):
            return listen(each, lan=False)
    return listen(0, lan=False)


if __name__ == "__main__":
    raise SystemExit(launch(sys.argv[1:]))
