"""Dated copies of a campaign: when one is due, and which are kept as they age."""

import re
import shutil
from collections.abc import Hashable
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from shram.core.disk import remove_stale_drafts, write_failure

if TYPE_CHECKING:
    from shram.storage.store import Store

# During play a copy is made after this long, or after this many entries if that is sooner.
INTERVAL = timedelta(minutes=10)
ENTRIES_BETWEEN = 25
# The latest copies are kept whatever their age.
KEPT = 10
# The share of the free space that backups may take, unless the edition has a limit of its own.
SHARE_OF_DISK = 0.05
# The setting that says when the campaign was last restored, and to how many entries.
LAST_RESTORE = "went-back"

_KEPT_ON_A_FULL_DISK = 2
_SECOND, _DAY = timedelta(seconds=1), timedelta(days=1)
# A name may be dated this far ahead, to keep the order of copies that are made in one second.
_MOST_AHEAD = 600 * _SECOND
_TIME = "%Y-%m-%d-%H%M%S"
_NAME = re.compile(r"([0-9-]{17})-(.+)-entry-([0-9]+)\.shram")


class Backup(NamedTuple):
    path: Path
    # In local time.
    made: datetime
    # These are None for a file that the user has put in the folder.
    reason: str | None
    entries: int | None

    @property
    def is_routine(self) -> bool:
        """A copy made before a restore or a migration is not: no later copy holds what it does."""
        return self.reason is not None and not self.reason.startswith(("restore", "format"))


class Checkpoint(NamedTuple):
    """A moment in local time, and the length of the history then."""

    time: datetime
    entries: int


def now() -> datetime:
    return datetime.now()


def backup_folder(campaign: Path) -> Path:
    return campaign.with_name(f"{campaign.name}.backups")


def list_backups(campaign: Path) -> list[Backup]:
    """Lists them, oldest first, without opening any."""
    found = []
    for path in backup_folder(campaign).glob("*.shram"):
        with suppress(OSError):
            if path.is_file():
                found.append(_backup(path))
    return sorted(found, key=lambda each: (each.made, each.entries or 0, each.path))


def _backup(path: Path) -> Backup:
    with suppress(ValueError):
        if match := _NAME.fullmatch(path.name):
            made = datetime.fromisoformat(f"{match[1][:10]}T{match[1][11:]}")
            return Backup(path, made, match[2], int(match[3]))
    return Backup(path, datetime.fromtimestamp(int(path.stat().st_mtime)), None, None)


def _own_backups(campaign: Path) -> list[Backup]:
    """Lists the backups that Shram made, except those that a wrong clock dated in the future."""
    limit = now() + _MOST_AHEAD
    return [each for each in list_backups(campaign) if each.reason and each.made <= limit]


def bytes_in_backups(campaign: Path) -> int:
    return sum(each.path.stat().st_size for each in list_backups(campaign))


def unused_backup_path(campaign: Path, ending: str) -> Path:
    """Gives a dated name in the backups' folder that no file has."""
    folder = backup_folder(campaign)
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise write_failure(error, folder) from None
    # Each gets a second of its own, so that the names keep the order in which they were made.
    moment = max([now(), *(each.made + _SECOND for each in _own_backups(campaign))])
    while (path := folder / f"{moment:{_TIME}}-{ending}").exists():
        moment += _SECOND
    return path


def keep_copy(store: "Store", reason: str) -> Path:
    """Makes a backup and deletes none."""
    path = unused_backup_path(store.path, f"{reason}-entry-{store.last_entry()}.shram")
    store.copy_to(path, overwrite=True)
    return path


def make_backup(store: "Store", reason: str, most_bytes: int | None = None) -> Path | None:
    """Makes a copy and thins the older ones, unless the latest copy has this very history.

    Does nothing, and gives None, if the campaign has not been played since it was restored.
    """
    for folder in (store.path.parent, backup_folder(store.path)):
        remove_stale_drafts(folder)
    last, restored = store.last_entry(), last_restore(store)
    if restored and restored.entries == last:
        return None
    for latest in _own_backups(store.path)[-1:]:
        if latest.is_routine and latest.entries == last and store.ends_like(latest.path):
            return latest.path
    path = keep_copy(store, reason)
    # After a restore the GM may yet try another backup, so the earlier ones are spared for a day.
    spared = restored.time if restored and now() < restored.time + _DAY else None
    with suppress(OSError):
        _thin(store.path, most_bytes, spared)
    return path


def restore_setting(campaign: Path, entries: int) -> str:
    """Gives the value to store under LAST_RESTORE. Its time is no earlier than any backup's."""
    time = max([now(), *(each.made for each in _own_backups(campaign))])
    return f"{time.isoformat()} {entries}"


def last_restore(store: "Store") -> Checkpoint | None:
    with suppress(ValueError):
        time, entries = (store.setting(LAST_RESTORE) or "").split()
        return Checkpoint(datetime.fromisoformat(time), int(entries))
    return None


def last_saved(store: "Store") -> Checkpoint | None:
    """Gives the latest point of the present history that a copy is known to hold."""
    checkpoints = [
        Checkpoint(each.made, each.entries or 0)
        for each in _own_backups(store.path)
        if each.is_routine
    ]
    restored = last_restore(store)
    if restored and restored.time <= now() + _MOST_AHEAD:
        checkpoints.append(restored)
    return max(checkpoints, default=None)


def is_due(since: Checkpoint, entries: int) -> bool:
    """A long history takes longer to copy, so a script that adds to it is stopped less often."""
    played = abs(entries - since.entries)
    is_many = played >= max(ENTRIES_BETWEEN, entries // 20)
    return is_many or (played > 0 and now() - since.time >= INTERVAL)


def _thin(campaign: Path, most_bytes: int | None, spared_until: datetime | None) -> None:
    copies, moment = _own_backups(campaign), now()
    sizes = {each: each.path.stat().st_size for each in copies}
    if most_bytes is None:
        room = shutil.disk_usage(backup_folder(campaign)).free + sum(sizes.values())
        most_bytes = int(room * SHARE_OF_DISK)

    def remove(backup: Backup) -> None:
        backup.path.unlink(missing_ok=True)
        del sizes[backup]

    def may_remove(backup: Backup) -> bool:
        is_spared = spared_until is not None and backup.made <= spared_until
        return not is_spared and (backup.is_routine or moment - backup.made > 30 * _DAY)

    routine = [each for each in copies if each.is_routine]
    last_of_period = {_period(each.made, moment): each for each in routine}
    for each in routine[:-KEPT]:
        if each not in last_of_period.values() and may_remove(each):
            remove(each)
    while sum(sizes.values()) > most_bytes:
        left = list(sizes)
        spare = [each for each in left[:-_KEPT_ON_A_FULL_DISK] if may_remove(each)]
        if not spare:
            return
        # Remove the copy closest to the next for its age, so that the rest still span the months.
        nearness = {
            each: (later.made - each.made) / (abs(moment - each.made) + INTERVAL)
            for each, later in pairwise(left)
        }
        remove(min(spare, key=lambda each: (not each.is_routine, nearness[each])))


def _period(made: datetime, moment: datetime) -> Hashable:
    """Gives the hour, day, week or month of which one copy is kept."""
    age = moment - made
    if age < _DAY:
        return "hour", made.date(), made.hour
    if age < 14 * _DAY:
        return "day", made.date()
    if age < 91 * _DAY:
        return "week", made.isocalendar()[:2]
    return "month", made.year, made.month
