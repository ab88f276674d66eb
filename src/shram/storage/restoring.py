"""Going back to a backup. The present file is kept as another, and the links go on working."""

import hashlib
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from shram.core.disk import write_failure
from shram.core.errors import Refusal
from shram.engine.game import Game
from shram.engine.state import order_added
from shram.storage import backups, links
from shram.storage.audit import audit
from shram.storage.bodies import CHECKSUM_LENGTH, seal
from shram.storage.journal import Journal
from shram.storage.schema import RESTORED
from shram.storage.scratch import scratch_folder
from shram.storage.store import Store, set_journal_aside

_UNREADABLE = ("damaged", "not-a-campaign")
_BACKUP_REFUSALS = {
    "damaged": "damaged.backup",
    "not-a-campaign": "not-a-campaign.backup",
    "no-campaign": "no-file.backup",
}


class RestoreResult(NamedTuple):
    # Where the file that was replaced now is. None if there was none, and in a preview.
    kept: Path | None
    entries: int
    # How many of the campaign's entries the backup lacks. None if the campaign cannot be read.
    set_aside: int | None = None
    # Whether both have entries, and not even the first is the same.
    another_campaign: bool = False


def restore(
    path: Path, source: Path, games: Mapping[str, Game], *, preview: bool = False
) -> RestoreResult:
    """Restores `source`, which is verified first and left as it is.

    Other processes may have the campaign open.
    """
    with suppress(OSError):
        if source.samefile(path):
            raise Refusal("nothing-to-do.restore", path=str(source))
    with _verified(source, games) as backup:
        entries = backup.last_number()
        if not os.path.lexists(path):
            if not preview:
                with Store.create(path) as store:
                    _fill(store, backup.store, path)
            return RestoreResult(None, entries)
        try:
            return _replace_sound(path, backup, games, preview=preview)
        except Refusal as refusal:
            if refusal.code not in _UNREADABLE:
                raise
        is_another = False
        with suppress(Refusal), closing(Store(path)) as old, old.transaction():
            ours, theirs = _fingerprint(Journal(old, games), 1), _fingerprint(backup, 1)
            is_another = bool(ours and theirs and ours != theirs)
        kept = None if preview else _replace_damaged(path, backup, games)
        return RestoreResult(kept, entries, None, is_another)


@contextmanager
def _verified(source: Path, games: Mapping[str, Game]) -> Iterator[Journal]:
    """Yields a verified copy of the backup, in the current format."""
    with scratch_folder() as folder, ExitStack() as stack:
        draft = folder / "backup.shram"
        try:
            with closing(Store(source)) as original:
                original.copy_to(draft)
            backup = Journal.open(draft, games)
            stack.callback(backup.store.close)
            with backup.store.transaction():
                audit(backup)
        except Refusal as refusal:
            if refusal.code in _BACKUP_REFUSALS:
                raise Refusal(_BACKUP_REFUSALS[refusal.code], path=str(source)) from None
            raise
        yield backup


def _replace_sound(
    path: Path, backup: Journal, games: Mapping[str, Game], *, preview: bool
) -> RestoreResult:
    """Works in one transaction, so that no write falls between the last backup and the change."""
    present = Journal.open(path, games)
    with closing(present.store) as store, store.transaction(write=not preview):
        audit(present)
        if (game := present.game().name) != (theirs := backup.game().name):
            raise Refusal("wrong-game.backup", game=game, theirs=theirs)
        ours, entries = present.last_number(), backup.last_number()
        shared = _shared_entries(present, backup)
        outcome = RestoreResult(None, entries, ours - shared, bool(ours and entries and not shared))
        if preview:
            return outcome
        kept = _identical_backup(store)
        if not kept:
            # SQLite copies from no connection that is writing.
            with closing(Store(path)) as reader:
                kept = backups.keep_copy(reader, "restore")
        kept_links = _links_to_keep(present, backup)
        _fill(store, backup.store, path)
        links.replace_all(store, kept_links)
        return outcome._replace(kept=kept)


def _shared_entries(present: Journal, backup: Journal) -> int:
    """Counts the entries that the two histories begin with alike."""
    shared = 0
    for ours, theirs in zip(present.rows_from(1), backup.rows_from(1), strict=False):
        if ours.written != theirs.written:
            break
        shared += 1
    return shared


def _identical_backup(store: Store) -> Path | None:
    """Finds a backup that equals the campaign, so that trying several backups makes no new ones.

    A routine copy will be thinned out, so it serves only if nothing was played since going back.
    """
    last, restored = store.last_entry(), backups.last_restore(store)
    is_unplayed = restored is not None and restored.entries == last
    for each in reversed(backups.list_backups(store.path)):
        if each.entries == last and (each.reason == "restore" or is_unplayed):
            with suppress(Refusal), closing(Store(each.path)) as copy, copy.transaction():
                if _digest(copy) == _digest(store) and copy.is_sound():
                    return each.path
    return None


def _digest(store: Store) -> bytes:
    digest = hashlib.sha256()
    for table in RESTORED:
        for row in store.query(f"SELECT * FROM {table}"):
            digest.update(repr(row).encode())
    return digest.digest()


def _replace_damaged(path: Path, backup: Journal, games: Mapping[str, Game]) -> Path:
    kept_links: list[links.Link] = []
    settings: list[tuple[str, str]] = []
    with suppress(Refusal), closing(Store(path)) as old, old.transaction():
        kept_links = _links_to_keep(Journal(old, games), backup)
        settings = old.query("SELECT key, value FROM settings").fetchall()
    kept = backups.unused_backup_path(path, "damaged.bak")
    with scratch_folder() as folder:
        with Store.create(fresh := folder / "fresh.shram") as store:
            store.query_each("INSERT INTO settings VALUES (?, ?)", settings)
            _fill(store, backup.store, path)
            links.replace_all(store, kept_links)
        try:
            _copy_bytes(path, kept)
            set_journal_aside(path)
            # In place: Windows renames nothing over a file that a server holds open.
            _copy_bytes(fresh, path)
        except OSError as error:
            raise write_failure(error, path) from None
    return kept


def _copy_bytes(source: Path, goal: Path) -> None:
    with source.open("rb") as reading, goal.open("wb") as writing:
        shutil.copyfileobj(reading, writing)
        writing.flush()
        os.fsync(writing.fileno())


def _fill(store: Store, backup: Store, campaign: Path) -> None:
    with backup.transaction():
        for table in RESTORED:
            rows = backup.query(f"SELECT * FROM {table}")
            store.query(f"DELETE FROM {table}")
            blanks = ", ".join("?" * len(rows.description))
            store.query_each(f"INSERT INTO {table} VALUES ({blanks})", rows)
        # The backup's `copy` setting tells a server that the file was replaced.
        for key in ("game", "copy"):
            store.set_setting(key, backup.setting(key) or "")
    store.set_setting(backups.LAST_RESTORE, backups.restore_setting(campaign, store.last_entry()))
    # The remembered answers tell of entries that are gone.
    store.query("DELETE FROM requests")


def _links_to_keep(present: Journal, backup: Journal) -> list[links.Link]:
    """Gives the present links, for the restored campaign.

    An id is made from an entry's number, so in another history it may be someone else's.
    A character's link is therefore suspended (`links.WAITING`) if the backup lacks the very entry
    that added them. Restoring a history that has that entry brings the link back.
    """
    found = links.every_link(present.store)
    seated = backup.state().characters
    kept_links: dict[str, links.Link] = {}
    # Those in use come last, and so win over a waiting link of the same character.
    for link in sorted(found, key=lambda each: links.WAITING not in each.owner):
        owner, _, fingerprint = link.owner.partition(links.WAITING)
        if owner[:1].isdigit():
            number = order_added(owner)[0]
            fingerprint = fingerprint or _fingerprint(present, number)
            # Where the entry is too damaged to tell, the id is all that there is to go by.
            if not fingerprint and owner not in seated:
                continue
            if fingerprint and fingerprint != _fingerprint(backup, number):
                owner += links.WAITING + fingerprint
        kept_links[owner] = link._replace(owner=owner)
    return list(kept_links.values())


def _fingerprint(journal: Journal, number: int) -> str:
    """Tells an entry from another history's of that number. It is empty if none can be read."""
    with suppress(Refusal):
        if row := journal.row(number):
            entry = row.written
            # Only what a later format will not write differently.
            added = [(move.id, move.name) for move in entry.moves]
            return seal((entry.at, entry.command, added))[:CHECKSUM_LENGTH].decode()
    return ""
