"""A host's data: a folder for each table, named by the id that its tokens begin with."""

import logging
import os
import re
import secrets
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import msgspec

from shram.core.disk import new_file, write_failure
from shram.core.errors import Refusal
from shram.core.records import Record, decode, encode
from shram.service.access import GM, new_token
from shram.service.campaign_file import CampaignFile
from shram.service.data_folder import CREATED_BY, request_hash
from shram.storage import links
from shram.storage.backups import list_backups, make_backup
from shram.storage.store import Store

_log = logging.getLogger("shram")

DAY = 86400
ID_DIGITS = 16
_ID = re.compile(f"[0-9a-f]{{{ID_DIGITS}}}")
# Below this no table is added, so that those who are playing can go on.
_LEAST_FREE_BYTES = 200 * 2**20


class HostSettings(Record, frozen=True):
    """The options that the host was last started with, which the owner's commands need."""

    url: str
    # A table that nobody has opened for so many days is deleted.
    term: int | None = None
    # When the term was set. Idle time before that does not count against a table.
    term_since: float = 0


class HostFolder:
    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self._tables, self._scratch = self.path / "tables", self.path / "scratch"

    def prepare(self, url: str, term: int | None) -> HostSettings:
        """Sets the folder up as the host starts. It does not read the tables."""
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            is_ours = (self.path / "host.json").exists()
            visible = {each.name for each in self.path.glob("[!.]*")} - {"lost+found"}
            if visible and not is_ours:
                raise Refusal("not-a-host.used", path=str(self.path))
            before = self.settings() if is_ours else HostSettings(url)
            since = before.term_since if before.term == term else time.time()
            self.path.chmod(0o700)
            self._write(settings := HostSettings(url, term, since))
            shutil.rmtree(self._scratch, ignore_errors=True)
            for folder in (self._tables, self._scratch):
                folder.mkdir(exist_ok=True)
        except OSError as error:
            raise write_failure(error, self.path) from None
        return settings

    def settings(self) -> HostSettings:
        try:
            return decode((self.path / "host.json").read_bytes(), HostSettings)
        except (OSError, msgspec.DecodeError):
            raise Refusal("not-a-host", path=str(self.path)) from None

    def has_room(self) -> bool:
        writable = os.access(self._tables, os.W_OK)
        return writable and shutil.disk_usage(self._tables).free > _LEAST_FREE_BYTES

    def ids(self) -> list[str]:
        return sorted(each.name for each in self._tables.glob("*") if _ID.fullmatch(each.name))

    def holds(self, table: str) -> bool:
        return bool(_ID.fullmatch(table)) and (self._tables / table).is_dir()

    def file_of(self, table: str) -> Path:
        return self._tables / table / "table.shram"

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """Gives a temporary folder on the tables' disk. Leftovers go at the next start."""
        folder = self._scratch / secrets.token_hex(8)
        try:
            folder.mkdir(parents=True)
            yield folder
        except OSError as error:
            raise write_failure(error, folder) from None
        finally:
            shutil.rmtree(folder, ignore_errors=True)

    def add(
        self, fill: Callable[[Path], object], prefix: str = "", digest: str | None = None
    ) -> str:
        """Adds a table atomically, with the file that `fill` makes. Gives its GM's token.

        A request's `digest` decides the table's id, so the same request again finds the same table.
        """
        table = (prefix + (digest or ""))[:ID_DIGITS]
        if token := self._token_if_created_by(digest, table):
            return token
        if not self.has_room():
            raise Refusal("too-large.host")
        if not digest or self.holds(table):
            table = (prefix + secrets.token_hex(ID_DIGITS // 2))[:ID_DIGITS]
        with self.scratch() as draft:
            fill(path := draft / self.file_of(table).name)
            with closing(Store(path)) as store, store.transaction(write=True):
                token = links.grant(store, GM, new_token(table))
                if proof := _creation_hash(digest, store):
                    store.set_setting(CREATED_BY, proof)
            try:
                draft.rename(self._tables / table)
            except OSError:
                # The request's first sending may have finished meanwhile.
                if first := self._token_if_created_by(digest, table):
                    return first
                raise
            _fsync_folder(self._tables)
        return token

    def _token_if_created_by(self, digest: str | None, table: str) -> str | None:
        """Gives the GM's token if this request made the table and it has not changed since."""
        if digest and self.holds(table):
            with (
                suppress(Refusal),
                closing(Store(self.file_of(table))) as store,
                store.transaction(),
            ):
                if store.setting(CREATED_BY) == _creation_hash(digest, store):
                    return links.tokens(store).get(GM)
        return None

    def delete(self, table: str) -> None:
        """Deletes a table and its backups."""
        with self.scratch() as folder:
            (self._tables / table).rename(folder / table)

    def relink(self, table: str) -> str:
        """Replaces the GM's link, and gives the new token."""
        with closing(CampaignFile(self.file_of(table))) as file, file.store.transaction(write=True):
            links.revoke(file.store, GM)
            return links.grant(file.store, GM, new_token(table))

    def mark_used(self, table: str) -> None:
        with suppress(OSError):
            os.utime(self._tables / table)

    def last_used(self, table: str) -> float:
        return (self._tables / table).stat().st_mtime

    def expiry(self, table: str, settings: HostSettings) -> float | None:
        if settings.term is None:
            return None
        return max(self.last_used(table), settings.term_since) + settings.term * DAY

    def back_up(self, table: str, most_bytes: int | None = None) -> None:
        """Makes a backup beside the table, if it has changed since the last one."""
        path, folder = self.file_of(table), self._tables / table
        latest = max((each.path.stat().st_mtime for each in list_backups(path)), default=0)
        if path.stat().st_mtime >= latest:
            with _keeping_times(folder), closing(Store(path)) as store:
                make_backup(store, "daily", most_bytes)

    def copy_into(self, other: "HostFolder", table: str) -> None:
        """Copies a table with its links, so that a host can be started on the copy."""
        target = other.file_of(table)
        with other.scratch() as draft, closing(CampaignFile(self.file_of(table))) as file:
            with file.store.transaction():
                file.store.copy_to(draft / target.name)
                held = links.every_link(file.store)
            with closing(Store(draft / target.name)) as copy, copy.transaction(write=True):
                links.replace_all(copy, held)
            draft.rename(target.parent)

    def upkeep_is_due(self) -> bool:
        stamp = self.path / "upkeep"
        return not stamp.exists() or time.time() - stamp.stat().st_mtime >= DAY

    def run_upkeep(self, most_backup_bytes: int | None = None) -> tuple[int, int, int]:
        """Deletes expired tables and backs up the rest. Counts those kept, deleted and failed."""
        settings, kept, deleted, failed = self.settings(), 0, 0, 0
        for table in self.ids():
            try:
                if (expiry := self.expiry(table, settings)) and expiry < time.time():
                    self.delete(table)
                    _log.info("table %.8s deleted: its term ran out", table)
                    deleted += 1
                else:
                    self.back_up(table, most_backup_bytes)
                    kept += 1
            except (Refusal, OSError) as fault:
                reason = fault.code if isinstance(fault, Refusal) else type(fault).__name__
                _log.warning("table %.8s not backed up: %s", table, reason)
                failed += 1
        (self.path / "upkeep").touch()
        return kept, deleted, failed

    def _write(self, settings: HostSettings) -> None:
        path = self.path / "host.json"
        # A full disk must not keep the host from starting as it was.
        if not path.exists() or self.settings() != settings:
            with new_file(path, overwrite=True) as draft:
                draft.write_bytes(encode(settings))


def _creation_hash(digest: str | None, store: Store) -> str | None:
    """Hashes the request with the table's state, so a new entry or link stops it matching."""
    return request_hash(digest, encode((links.tokens(store), store.last_entry())))


@contextmanager
def _keeping_times(folder: Path) -> Iterator[None]:
    """A table folder's mtime records its last use, which a backup must not change."""
    before = folder.stat()
    yield
    os.utime(folder, ns=(before.st_atime_ns, before.st_mtime_ns))


def _fsync_folder(folder: Path) -> None:
    handle = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
