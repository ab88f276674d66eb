"""A host's daily round: backups, and the term."""

import logging
import time
from typing import NamedTuple

from shram.core.errors import Refusal
from shram.service.hosting.folder import HostFolder

_log = logging.getLogger("shram")


class Upkept(NamedTuple):
    kept: int
    deleted: int
    failed: int


def keep_up(folder: HostFolder, most_backup_bytes: int | None = None) -> Upkept:
    """One table's fault does not stop the round."""
    settings, kept, deleted, failed = folder.settings(), 0, 0, 0
    for table in folder.ids():
        try:
            if (expiry := folder.expiry(table, settings)) and expiry < time.time():
                folder.delete(table)
                _log.info("table %s deleted: its term ran out", logged_id(table))
                deleted += 1
            else:
                folder.back_up(table, most_backup_bytes)
                kept += 1
        except (Refusal, OSError) as fault:
            reason = fault.code if isinstance(fault, Refusal) else type(fault).__name__
            _log.warning("table %s not backed up: %s", logged_id(table), reason)
            failed += 1
    folder.mark_upkeep()
    return Upkept(kept, deleted, failed)


def logged_id(table: str) -> str:
    """Enough for the owner's commands."""
    return table[:8]
