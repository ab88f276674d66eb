"""The shelf of a device with one screen: whoever holds it is the GM, who may turn it round."""

from contextlib import suppress
from dataclasses import replace
from functools import wraps
from pathlib import Path
from typing import NoReturn

from shram.commands.reading import Typed
from shram.commands.settings import Settings
from shram.core.errors import Refusal
from shram.service.access import GM, SPECTATOR, Viewer
from shram.service.data_folder import MAIN, is_put_away
from shram.service.served import ServedCampaign
from shram.service.shelf import Shelf
from shram.service.vocabulary import VOCABULARY

_LINK = VOCABULARY.shared["link"]
# No campaign can have this name.
_NONE = ".none"
# Python cannot see the browser's quota, so a campaign's backups have a fixed share.
MOST_BACKUP_BYTES = 50 * 2**20


@wraps(_LINK.function)
def _no_links(*_: object, **__: object) -> NoReturn:
    raise Refusal("needs-server")


class OneScreenShelf(Shelf):
    """In place of a token a caller gives GM or SPECTATOR, and gets the campaign on the screen."""

    def __init__(self, folder: Path, lang: str) -> None:
        self._last_open = folder / "last-open"
        self._open: Path | None = None
        vocabulary = VOCABULARY.plus({"link": replace(_LINK, function=_no_links)})
        # With no main campaign, only the one on the screen is opened.
        super().__init__(folder / _NONE, "", lang, vocabulary=vocabulary, folder=folder)
        self.path = folder / MAIN

    def is_key(self, token: str) -> bool:
        return token == GM

    def holder_of(self, token: str) -> tuple[ServedCampaign, Viewer]:
        return self.on_screen(), Viewer(GM if token == GM else SPECTATOR)

    def on_screen(self) -> ServedCampaign:
        """Gives the open campaign. If it cannot be read, the list of campaigns shows why."""
        if self._demo:
            return self._demo
        if not (self._open and self._open.exists()):
            self._open = self._stored_choice()
        with suppress(Refusal):
            if not is_put_away(self._open) and self.campaign_at(self._open).follow_file():
                return self.campaign_at(self._open)
        return self.main

    def campaign_at(self, path: Path) -> ServedCampaign:
        if path not in self._others:
            self._others[path] = ServedCampaign(path, self.address, self.vocabulary)
            file = self._others[path].session.file
            # A request is stored whole or not at all, so a backup with no room would cost the
            # hit that it followed. It is made when the screen is drawn instead.
            file.backs_up, file.most_backup_bytes = False, MOST_BACKUP_BYTES
        return self._others[path]

    def open(self, path: Path) -> str:
        token = super().open(path)
        self.leave_demo()
        self._open = path
        # Even with full storage, a campaign can be opened and downloaded.
        with suppress(OSError):
            if path != self._stored_choice():
                self._last_open.write_text(path.name, "utf-8")
        return token

    def create(self, game: str, lang: str) -> None:
        if self._demo:
            super().create(game, lang)
            return
        assert self.folder
        path = self.folder.free_path(None)
        self.campaign_at(path).session.execute(Typed("new", {"game": game}), Settings(lang))
        self.open(path)

    def _stored_choice(self) -> Path:
        name = self._last_open.read_text("utf-8") if self._last_open.exists() else MAIN
        return self._last_open.with_name(name)
