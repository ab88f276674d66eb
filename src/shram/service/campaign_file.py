"""A campaign's file, opened when a command first needs it. For one thread at a time."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

from shram.core.errors import Refusal
from shram.engine.state import State
from shram.games import GAMES
from shram.storage import backups
from shram.storage.journal import Journal
from shram.storage.store import Store


class CampaignFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._journal: Journal | None = None
        # Whether a write is followed by a backup when one is due.
        self.backs_up = True
        # What the backups may take up. None is their usual share of the disk.
        self.most_backup_bytes: int | None = None
        # Why the latest backup was not made.
        self.no_backup: Refusal | None = None
        # When a backup was last made or tried, so that most writes need not look at the folder.
        self._saved: backups.Checkpoint | None = None

    @property
    def journal(self) -> Journal:
        if not self._journal:
            self._journal = Journal.open(self.path, GAMES)
            self._journal.store.after_write = self._after_write
        return self._journal

    @property
    def store(self) -> Store:
        return self.journal.store

    def close(self) -> None:
        if self._journal:
            self._journal.store.close()
            self._journal = None

    def back_up(self, reason: str) -> None:
        """Makes a backup. A failure is kept in `no_backup`, and play goes on."""
        try:
            self._saved = backups.Checkpoint(backups.now(), self.store.last_entry())
            backups.make_backup(self.store, reason, self.most_backup_bytes)
            self.no_backup = None
        except Refusal as refusal:
            self.no_backup = refusal

    def back_up_if_due(self) -> None:
        with suppress(Refusal, OSError):
            last = self.store.last_entry()
            if self._saved and not backups.is_due(self._saved, last):
                return
            # Another process may have made one since.
            self._saved = backups.last_saved(self.store) or self._start_of_play()
            if backups.is_due(self._saved, last):
                self.back_up("autosave")

    def _start_of_play(self) -> backups.Checkpoint:
        with self.store.transaction():
            first = self.journal.row(1)
        if not first:
            return backups.Checkpoint(backups.now(), 0)
        began = datetime.fromisoformat(first.written.at)
        # An imported entry may bear any year, and Windows has no local time before 1970.
        age = min(abs(datetime.now(began.tzinfo) - began), backups.INTERVAL)
        return backups.Checkpoint(datetime.now() - age, 0)

    def _after_write(self) -> None:
        if self.backs_up:
            self.back_up_if_due()

    def state(self) -> State:
        with self.store.transaction():
            return self.journal.state()

    def game(self) -> str | None:
        """Gives the game's name, or None if there is no campaign that can be read."""
        try:
            return self.journal.game().name
        except Refusal:
            return None
