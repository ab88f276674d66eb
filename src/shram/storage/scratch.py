"""Temporary folders for copies of a campaign. Those that a killed process left are removed."""

import re
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

from shram.core.errors import Refusal

_FOLDER = re.compile(r"shram-[a-z0-9_]{8}")
# A folder with anything else in it is not ours, whatever its name.
_CONTENTS = re.compile(r"in-use|\.shram-.+|(?:backup|fresh|sent|demo|copy|preview)\.shram.*")
_LOCK = "in-use"
# A folder that has no lock is taken for abandoned at this age.
_STALE_SECONDS = 86400


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """Yields a folder, marked as in use by an SQLite lock that ends if the process is killed."""
    remove_abandoned_folders()
    with ExitStack() as stack:
        try:
            name = stack.enter_context(
                TemporaryDirectory(prefix="shram-", ignore_cleanup_errors=True)
            )
            lock = sqlite3.connect(Path(name, _LOCK), check_same_thread=False)
            stack.callback(lock.close)
            lock.executescript(
                "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = OFF;"
                "PRAGMA synchronous = OFF; PRAGMA user_version = 1;"
            )
        except (OSError, sqlite3.Error):
            raise Refusal("write-failed", path=gettempdir()) from None
        yield Path(name)


def remove_abandoned_folders() -> None:
    for folder in Path(gettempdir()).glob("shram-*"):
        with suppress(OSError, sqlite3.Error):
            if _FOLDER.fullmatch(folder.name) and _is_abandoned(folder):
                shutil.rmtree(folder)


def _is_abandoned(folder: Path) -> bool:
    """Raises SQLite's error if the folder is locked."""
    names = [each.name for each in folder.iterdir()]
    if folder.is_symlink() or not names or not all(map(_CONTENTS.fullmatch, names)):
        return False
    if _LOCK not in names or not (folder / _LOCK).stat().st_size:
        return time.time() - folder.stat().st_mtime > _STALE_SECONDS
    with closing(sqlite3.connect(folder / _LOCK, timeout=0)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
    return True
