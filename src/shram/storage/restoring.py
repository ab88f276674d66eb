"""Going back to a backup. The present file is kept as another, and the links go on working."""

import hashlib
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from shram.core.disk import write_failure
from shram.core.errors import Refusal
from shram.engine.game import Game
from shram.engine.state import order_added
from shram.storage import backups, links
from shram.storage.audit import audit
from shram.storage.journal import Journal
from shram.storage.schema import INDEXES
from shram.storage.scratch import scratch_folder
from shram.storage.store import Store, seal, set_journal_aside

_COPIED = ("records", "prepared", "entries", "revisions", "proposals", "dismissed", *INDEXES)
_UNREADABLE = ("damaged", "not-a-campaign")


class Restored(NamedTuple):
    # Where the file that was replaced now is. None if there was none, and in a preview.
    kept: Path | None
    entries: int
    # How many of the campaign's entries the backup lacks. None if the campaign cannot be read.
    set_aside: int | None = None
    # Whether both have entries, and not even the first is the same.
    another_campaign: bool = False


def restore(
    path: Path, source: Path, games: Mapping[str, Game], *, preview: bool = False
) -> Restored:
    """`source` is verified first and left as it is. Others may have the campaign open."""
    with suppress(OSError):
        if source.samefile(path):
            raise Refusal("nothing-to-do.restore", path=str(source))
    with _verified(source, games) as backup:
        entries = backup.last_number()
        if not os.path.lexists(path):
            if not preview:
                with Store.create(path) as store:
                    _fill(store, backup.store, path)
            return Restored(None, entries)
        try:
            return _over_sound(path, backup, games, preview=preview)
        except Refusal as refusal:
            if refusal.code not in _UNREADABLE:
                raise
        is_another = False
        with suppress(Refusal), closing(Store(path)) as old, old.transaction():
            ours, theirs = _mark_of(Journal(old, games), 1), _mark_of(backup, 1)
            is_another = bool(ours and theirs and ours != theirs)
        kept = None if preview else _over_damaged(path, backup, games)
        return Restored(kept, entries, None, is_another)


@contextmanager
def _verified(source: Path, games: Mapping[str, Game]) -> Iterator[Journal]:
    """A copy of the backup, in the current format."""
    with scratch_folder() as folder:
        draft = folder / "backup.shram"
        try:
            with closing(Store(source)) as original:
                original.copy_to(draft)
            backup = Journal.open(draft, games)
        except Refusal as refusal:
            raise _of_backup(refusal, source) from None
        with closing(backup.store):
            try:
                with backup.store.transaction():
                    audit(backup)
            except Refusal as refusal:
                raise _of_backup(refusal, source) from None
            yield backup


def _of_backup(refusal: Refusal, source: Path) -> Refusal:
    keys = {"damaged": "damaged.backup", "not-a-campaign": "not-a-campaign.backup"}
    keys["no-campaign"] = "no-file.backup"
    return Refusal(keys[refusal.code], path=str(source)) if refusal.code in keys else refusal


def _over_sound(
    path: Path, backup: Journal, games: Mapping[str, Game], *, preview: bool
) -> Restored:
    """One transaction on the file itself: no write can fall between the copy and the change."""
    present = Journal.open(path, games)
    with closing(present.store) as store, store.transaction(write=not preview):
        audit(present)
        if (game := present.game().name) != (theirs := backup.game().name):
            raise Refusal("wrong-game.backup", game=game, theirs=theirs)
        ours, entries = present.last_number(), backup.last_number()
        shared = _shared_entries(present, backup)
        outcome = Restored(None, entries, ours - shared, bool(ours and entries and not shared))
        if preview:
            return outcome
        kept = _copy_holding(store)
        if not kept:
            # SQLite copies from no connection that is writing.
            with closing(Store(path)) as reader:
                kept = backups.keep_copy(reader, "restore")
        lasting = _lasting_links(present, backup)
        _fill(store, backup.store, path)
        links.replace_all(store, lasting)
        return outcome._replace(kept=kept)


def _shared_entries(present: Journal, backup: Journal) -> int:
    """How many entries the two histories begin with alike."""
    bodies = "SELECT body FROM entries ORDER BY number"
    shared = 0
    with closing(present.store.query(bodies)) as left, closing(backup.store.query(bodies)) as right:
        for (ours,), (theirs,) in zip(left, right, strict=False):
            # An entry that has been through an export may be written differently.
            if ours != theirs and present.unseal(ours) != backup.unseal(theirs):
                break
            shared += 1
    return shared


def _copy_holding(store: Store) -> Path | None:
    """A backup that is the campaign as it stands, so that trying one after another adds none.

    A routine copy will be thinned out, so it serves only if nothing was played since going back.
    """
    last, restored = store.last_entry(), backups.went_back(store)
    is_unplayed = restored is not None and restored.entries == last
    for each in reversed(backups.list_backups(store.path)):
        if each.entries == last and (each.reason == "restore" or is_unplayed):
            with suppress(Refusal), closing(Store(each.path)) as copy, copy.transaction():
                if _digest(copy) == _digest(store) and copy.is_sound():
                    return each.path
    return None


def _digest(store: Store) -> bytes:
    digest = hashlib.sha256()
    for table in _COPIED:
        for row in store.query(f"SELECT * FROM {table}"):
            digest.update(repr(row).encode())
    return digest.digest()


def _over_damaged(path: Path, backup: Journal, games: Mapping[str, Game]) -> Path:
    lasting: list[links.Link] = []
    settings: list[tuple[str, str]] = []
    with suppress(Refusal), closing(Store(path)) as old, old.transaction():
        lasting = _lasting_links(Journal(old, games), backup)
        settings = old.query("SELECT key, value FROM settings").fetchall()
    kept = backups.free_name(path, "damaged.bak")
    with scratch_folder() as folder:
        with Store.create(fresh := folder / "fresh.shram") as store:
            store.query_each("INSERT INTO settings VALUES (?, ?)", settings)
            _fill(store, backup.store, path)
            links.replace_all(store, lasting)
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
        for table in _COPIED:
            rows = backup.query(f"SELECT * FROM {table}")
            store.query(f"DELETE FROM {table}")
            blanks = ", ".join("?" * len(rows.description))
            store.query_each(f"INSERT INTO {table} VALUES ({blanks})", rows)
        # The copy's own mark tells a server that this is no longer the file that it knew.
        for key in ("game", "copy"):
            store.remember(key, backup.setting(key) or "")
    store.remember(backups.WENT_BACK, backups.going_back(campaign, store.last_entry()))
    # Their answers tell of entries that are gone.
    store.query("DELETE FROM requests")


def _lasting_links(present: Journal, backup: Journal) -> list[links.Link]:
    """An id is made from an entry's number, so in another history it may be someone else's.

    A character's link therefore waits while the history lacks the very entry that added them.
    """
    found = links.every_link(present.store)
    seated = backup.state().characters
    lasting: dict[str, links.Link] = {}
    # Those in use come last, and so win over a waiting link of the same character.
    for link in sorted(found, key=lambda each: links.WAITING not in each.owner):
        owner, _, mark = link.owner.partition(links.WAITING)
        if owner[:1].isdigit():
            number = order_added(owner)[0]
            mark = mark or _mark_of(present, number)
            # Where the entry is too damaged to tell, the id is all that there is to go by.
            if not mark and owner not in seated:
                continue
            if mark and mark != _mark_of(backup, number):
                owner += links.WAITING + mark
        lasting[owner] = link._replace(owner=owner)
    return list(lasting.values())


def _mark_of(journal: Journal, number: int) -> str:
    """It tells an entry from another history's of that number. Empty if there is none to read."""
    with suppress(Refusal):
        if page := journal.row(number):
            entry = page.written
            # Only what a later format will not write differently.
            added = [(move.id, move.name) for move in entry.moves]
            return seal((entry.at, entry.command, added))[:8].decode()
    return ""
