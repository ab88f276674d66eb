"""The campaign's file: one SQLite database, complete at rest.

It uses the rollback journal and not WAL, whose side file would hold data, so copying the file
is a backup. Every failure leaves here as a Refusal.
"""

import os
import sqlite3
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import msgspec

from shram.core.disk import new_file
from shram.core.errors import Refusal
from shram.core.records import decode
from shram.storage import bodies
from shram.storage.backups import keep_copy, list_backups
from shram.storage.schema import MIGRATIONS, SCHEMA

T = TypeVar("T")

APPLICATION_ID = int.from_bytes(b"SHRM")
FORMAT = 3
BUSY_SECONDS = 30

_COLUMNS = """
SELECT m.name, c.name, c.type, c.pk FROM sqlite_master m, pragma_table_info(m.name) c
"""
_HEADER = "SELECT * FROM pragma_application_id, pragma_user_version, pragma_page_count"
_ERRORS = (sqlite3.DatabaseError, UnicodeDecodeError)
_FAILURES = {
    "SQLITE_NOTADB": "not-a-campaign",
    "SQLITE_BUSY": "busy",
    "SQLITE_LOCKED": "busy",
    "SQLITE_READONLY": "read-only",
    "SQLITE_CANTOPEN": "read-only",
    "SQLITE_PERM": "read-only",
    "SQLITE_FULL": "write-failed",
    "SQLITE_IOERR": "write-failed",
}


class FileIdentity(NamedTuple):
    """What tells a campaign that was played on from another file put in its place."""

    inode: int
    # A random value that each backup gets, and that restoring brings with it.
    copy: str | None
    last_entry: int
    checksum: bytes | None


class Store:
    _db: sqlite3.Connection
    # The file's size and times as this connection last left it. None while it cannot be opened.
    _stat: tuple[int, ...] | None

    def __init__(self, path: Path, reindex: Callable[["Store"], None] | None = None) -> None:
        """Opens an existing campaign. An older format is migrated only if `reindex` is given."""
        self.path, self._file, self._reindex = path, path.absolute(), reindex
        self._depth = 0
        # Called after each transaction that has changed something, with the lock given up.
        self.after_write: Callable[[], None] | None = None
        # How many times the file has been opened: what was read before the last may be stale.
        self._openings = 0
        self._failed_writes = 0
        self._open()

    @staticmethod
    @contextmanager
    def create(path: Path) -> Iterator["Store"]:
        """Yields an empty campaign, which appears at `path` only if the block succeeds."""
        with _new_database(path, exists="campaign-exists") as draft:
            with _failures(path), closing(_connect(draft)) as db:
                db.executescript(
                    f"BEGIN; PRAGMA application_id = {APPLICATION_ID};"
                    f"PRAGMA user_version = {FORMAT}; {SCHEMA} COMMIT;"
                )
            with closing(Store(draft)) as store:
                store.path = path
                with store.transaction(write=True):
                    yield store

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[None]:
        """A writer takes the lock before it reads. An inner transaction joins the outer one."""
        outermost = not self._depth
        if outermost:
            self._reopen_if_changed()
        self._depth += 1
        changes = self._db.total_changes
        try:
            with _failures(self.path):
                if outermost:
                    self._db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                yield
                if outermost:
                    self._db.execute("COMMIT")
                if outermost and write:
                    self._stat = _stat_of(self._file)
        except BaseException:
            if write:
                self._failed_writes += 1
            raise
        finally:
            self._depth -= 1
            if outermost and self._db.in_transaction:
                with _failures(self.path):
                    self._db.execute("ROLLBACK")
        if outermost and self.after_write and self._db.total_changes != changes:
            self.after_write()

    def query(self, sql: str, *values: object) -> sqlite3.Cursor:
        if not self._depth:
            self._reopen_if_changed()
        try:
            return self._db.execute(sql, values)
        except _ERRORS as error:
            raise _refusal(error, self.path) from error

    def query_each(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        self._db.executemany(sql, rows)

    def value(self, sql: str, *values: object) -> Any:
        """Gives the first column of the first row, or None."""
        with _failures(self.path):
            rows = self.query(sql, *values).fetchall()
        return rows[0][0] if rows else None

    def json_in(self, body: object) -> bytes:
        try:
            return bodies.json_in(body)
        except bodies.OversizedError:
            megabytes = bodies.MOST_INFLATED // 2**20
            raise Refusal("damaged.oversized", path=str(self.path), megabytes=megabytes) from None
        except (ValueError, zlib.error):
            raise self.damaged() from None

    def unseal(self, body: object, kind: type[T]) -> T:
        try:
            return decode(self.json_in(body), kind)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            raise self.damaged() from None

    def is_sound(self) -> bool:
        """Tells whether SQLite finds its pages in order, with every table and column in place."""
        with closing(sqlite3.connect(":memory:")) as model:
            model.executescript(SCHEMA)
            needed = set(model.execute(_COLUMNS))
        return self.value("PRAGMA integrity_check(1)") == "ok" and needed <= set(
            self.query(_COLUMNS)
        )

    def damaged(self) -> Refusal:
        return Refusal("damaged", path=str(self.path))

    def last_entry(self) -> int:
        return self.value("SELECT max(number) FROM entries") or 0

    def checksum(self, entry: int) -> bytes | None:
        """An entry holds its time, so its checksum tells one history from another."""
        found: bytes | None = self.value(
            "SELECT substr(body, 1, 8) FROM entries WHERE number = ?", entry
        )
        return found

    def ends_like(self, other: Path) -> bool:
        last = self.last_entry()
        with suppress(Refusal), closing(Store(other)) as store:
            return store.checksum(last) == self.checksum(last)
        return False

    def identity(self) -> FileIdentity:
        with self.transaction():
            last = self.last_entry()
            assert self._stat
            return FileIdentity(self._stat[0], self.setting("copy"), last, self.checksum(last))

    def was_replaced(self, since: FileIdentity) -> bool:
        """Tells whether the file was restored, or another was moved or copied over it."""
        with self.transaction():
            now, checksum = self.identity(), self.checksum(since.last_entry)
        return (now.inode, now.copy, checksum) != (since.inode, since.copy, since.checksum)

    def version(self) -> object:
        """Changes with every write: `data_version` counts others', `total_changes` our own."""
        return self, self.value("PRAGMA data_version"), self._openings, self._db.total_changes

    def outside_version(self) -> object:
        """Changes when anyone else writes, and when a write of our own is rolled back."""
        return self.value("PRAGMA data_version"), self._openings, self._failed_writes

    def setting(self, key: str) -> str | None:
        value: str | None = self.value("SELECT value FROM settings WHERE key = ?", key)
        return value

    def set_setting(self, key: str, value: str) -> None:
        self.query("INSERT OR REPLACE INTO settings VALUES (?, ?)", key, value)

    def copy_to(self, path: Path, *, overwrite: bool = False, compact: bool = False) -> None:
        """Makes a consistent copy without the links' tokens.

        SQLite makes it: closing a handle of our own on the file would drop this process's locks.
        """
        with (
            _new_database(path, overwrite=overwrite) as draft,
            _failures(path),
            closing(_connect(draft)) as copy,
        ):
            with self.transaction():
                self.value("SELECT count(*) FROM settings")
                self._db.backup(copy)
            copy.executescript(
                "PRAGMA secure_delete = ON; DELETE FROM links; DELETE FROM requests;"
                "DELETE FROM settings WHERE key IN ('went-back', 'created-by');"
                "INSERT OR REPLACE INTO settings VALUES ('copy', hex(randomblob(8)));"
            )
            if compact:
                copy.execute("VACUUM")

    def _reopen_if_changed(self) -> None:
        """SQLite would trust its cache of a file that has had a copy put in its place."""
        if self._stat is None or _stat_of(self._file) != self._stat:
            self.close()
            self._open()

    def _open(self) -> None:
        self._stat = None
        if not os.path.lexists(self._file):
            raise Refusal("no-campaign", path=str(self.path))
        if not self._file.is_file() or not os.access(self._file, os.R_OK):
            raise Refusal("cannot-read", path=str(self.path))
        stat = _stat_of(self._file)
        with _failures(self.path):
            self._db = _connect(self._file)
        self._stat, self._openings = stat, self._openings + 1
        try:
            self._check_format()
        except BaseException:
            self._stat = None
            self.close()
            raise

    def _check_format(self) -> None:
        with _failures(self.path):
            ours, found, pages = self._db.execute(_HEADER).fetchall()[0]
        if ours != APPLICATION_ID:
            key = "not-a-campaign" if pages else "not-a-campaign.empty"
            raise Refusal(key, path=str(self.path))
        if found > FORMAT:
            raise Refusal("newer-version", path=str(self.path), found=found, known=FORMAT)
        if found != FORMAT and found not in MIGRATIONS:
            raise self.damaged()
        if found == FORMAT or not self._reindex:
            return
        if os.access(self._file, os.W_OK) and os.access(self._file.parent, os.W_OK):
            with closing(Store(self._file)) as old:
                reason = f"format-{found}"
                # A migration that keeps failing must not fill the disk with copies.
                if not any(
                    (each.reason, each.entries) == (reason, old.last_entry())
                    and old.ends_like(each.path)
                    for each in list_backups(self._file)
                ):
                    keep_copy(old, reason)
            self._migrate(self._reindex)
            # This gives the freed pages back. If the disk is too full, later entries use them.
            with suppress(sqlite3.OperationalError):
                self._db.execute("VACUUM")
            return
        # A read-only file can still be read, from a migrated copy in memory.
        with _failures(self.path), closing(self._db) as on_disk:
            self._db = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
            on_disk.backup(self._db)
        self._migrate(self._reindex)
        self._db.execute("PRAGMA query_only = ON")

    def _migrate(self, reindex: Callable[["Store"], None]) -> None:
        with self.transaction(write=True):
            # Read again: another process may have got here first.
            for version in range(self.value("PRAGMA user_version"), FORMAT):
                MIGRATIONS[version](self._db)
            reindex(self)
            self.query(f"PRAGMA user_version = {FORMAT}")


def _stat_of(path: Path) -> tuple[int, ...] | None:
    """The result changes when the file is written to or replaced. It is None if it is gone."""
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns


def set_journal_aside(path: Path) -> None:
    """Renames a rollback journal left by a crash, which SQLite would apply to the new file.

    It is not deleted: the file that it belongs to may only have been renamed.
    """
    with suppress(FileNotFoundError):
        Path(f"{path}-journal").replace(f"{path}-journal.old")


@contextmanager
def _new_database(
    path: Path, *, overwrite: bool = False, exists: str = "file-exists"
) -> Iterator[Path]:
    with new_file(path, overwrite=overwrite, exists=exists) as draft:
        yield draft
        if overwrite or not os.path.lexists(path):
            set_journal_aside(path)


def _connect(path: Path) -> sqlite3.Connection:
    # A plain path, not a URI: those cannot name a Windows network share.
    db = sqlite3.connect(
        path.absolute(), timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
    )
    try:
        db.execute("PRAGMA synchronous = EXTRA")
        db.execute("PRAGMA secure_delete = FAST")
    except sqlite3.Error:
        db.close()
        raise
    return db


@contextmanager
def _failures(path: Path) -> Iterator[None]:
    try:
        yield
    except _ERRORS as error:
        raise _refusal(error, path) from error


def _refusal(error: Exception, path: Path) -> Refusal:
    name = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
    return Refusal(_FAILURES.get(name, "damaged"), path=str(path))


def bytes_used(store: Store) -> int:
    """The size of the data, including what the open transaction has written."""
    size: int = store.value(
        "SELECT (page_count - freelist_count) * page_size"
        " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
    )
    return size


def character_count(store: Store) -> int:
    count: int = store.value("SELECT count(*) FROM records WHERE kind = 'character'")
    return count
