"""A host's data: a folder for each table, named by the id that its tokens begin with."""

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
from shram.service.data_folder import CREATED_BY, request_mark
from shram.storage import links
from shram.storage.backups import list_backups, make_backup
from shram.storage.store import Store

DAY = 86400
ID_DIGITS = 16
_ID = re.compile(f"[0-9a-f]{{{ID_DIGITS}}}")
# Below this no table is added, so that those who are playing can go on.
_LEAST_FREE_BYTES = 200 * 2**20


class HostSettings(Record, frozen=True):
    """As the host was last started, for the owner's commands."""

    url: str
    # A table that nobody has opened for so many days is deleted.
    term: int | None = None
    # No table's time runs from before this term was first shown.
    term_since: float = 0


class HostFolder:
    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self._tables, self._scratch = self.path / "tables", self.path / "scratch"

    def prepare(self, url: str, term: int | None) -> HostSettings:
        """For the host as it starts. It does not look at the tables."""
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            is_ours = (self.path / "host.json").exists()
            if not is_ours and any(each.name != "lost+found" for each in self._visible()):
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
        """On the same disk as the tables. What a crash leaves there goes at the next start."""
        folder = self._scratch / secrets.token_hex(8)
        try:
            folder.mkdir(parents=True)
            yield folder
        except OSError as error:
            raise write_failure(error, folder) from None
        finally:
            shutil.rmtree(folder, ignore_errors=True)

    def add(self, fill: Callable[[Path], object], prefix: str = "", mark: str | None = None) -> str:
        """`fill` makes the campaign's file. The table appears whole; gives its GM's token.

        A request's `mark` decides the table's id, so the same request again finds the same table.
        """
        table = (prefix + (mark or ""))[:ID_DIGITS]
        if token := self._made_by(mark, table):
            return token
        if not self.has_room():
            raise Refusal("too-large.host")
        if not mark or self.holds(table):
            table = (prefix + secrets.token_hex(ID_DIGITS // 2))[:ID_DIGITS]
        with self.scratch() as draft:
            fill(path := draft / self.file_of(table).name)
            with closing(Store(path)) as store, store.transaction(write=True):
                token = links.grant(store, GM, new_token(table))
                if proof := _proof(mark, store):
                    store.remember(CREATED_BY, proof)
            try:
                draft.rename(self._tables / table)
            except OSError:
                # The request's first sending may have finished meanwhile.
                if first := self._made_by(mark, table):
                    return first
                raise
            _sync(self._tables)
        return token

    def _made_by(self, mark: str | None, table: str) -> str | None:
        """The GM's token, if this request made the table and it is still as it was made."""
        if mark and self.holds(table):
            with (
                suppress(Refusal),
                closing(Store(self.file_of(table))) as store,
                store.transaction(),
            ):
                if store.setting(CREATED_BY) == _proof(mark, store):
                    return links.tokens(store).get(GM)
        return None

    def delete(self, table: str) -> None:
        """With its backups."""
        with self.scratch() as folder:
            (self._tables / table).rename(folder / table)

    def relink(self, table: str) -> str:
        """The GM's old link stops working."""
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
        """Beside the table, if it has changed since its last backup."""
        path, folder = self.file_of(table), self._tables / table
        latest = max((each.path.stat().st_mtime for each in list_backups(path)), default=0)
        if path.stat().st_mtime >= latest:
            with _keeping_times(folder), closing(Store(path)) as store:
                make_backup(store, "daily", most_bytes)

    def copy_into(self, other: "HostFolder", table: str) -> None:
        """With its links, which are all that the GMs have. A host can be started on the copy."""
        target = other.file_of(table)
        with other.scratch() as draft, closing(CampaignFile(self.file_of(table))) as file:
            with file.store.transaction():
                file.store.copy_to(draft / target.name)
                held = links.every_link(file.store)
            with closing(Store(draft / target.name)) as copy, copy.transaction(write=True):
                links.replace_all(copy, held)
            draft.rename(target.parent)

    def upkeep_is_due(self) -> bool:
        mark = self.path / "upkeep"
        return not mark.exists() or time.time() - mark.stat().st_mtime >= DAY

    def mark_upkeep(self) -> None:
        (self.path / "upkeep").touch()

    def _visible(self) -> Iterator[Path]:
        return (each for each in self.path.iterdir() if not each.name.startswith("."))

    def _write(self, settings: HostSettings) -> None:
        path = self.path / "host.json"
        # A full disk must not keep the host from starting as it was.
        if not path.exists() or self.settings() != settings:
            with new_file(path, overwrite=True) as draft:
                draft.write_bytes(encode(settings))


def _proof(mark: str | None, store: Store) -> str | None:
    """It changes with the first entry or a new link, after which the request opens nothing."""
    return request_mark(mark, encode((links.tokens(store), store.last_entry())))


@contextmanager
def _keeping_times(folder: Path) -> Iterator[None]:
    """A table's folder bears the time of its last use, and a backup is no use."""
    before = folder.stat()
    yield
    os.utime(folder, ns=(before.st_atime_ns, before.st_mtime_ns))


def _sync(folder: Path) -> None:
    handle = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
