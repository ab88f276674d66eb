"""The campaigns on one GM's server: the main one (or a demo), and others in the data folder."""

from contextlib import ExitStack, suppress
from hmac import compare_digest
from pathlib import Path

from shram.commands.reading import Typed
from shram.commands.settings import Settings
from shram.commands.vocabulary import Vocabulary
from shram.core.errors import Refusal
from shram.games import GAMES
from shram.service.access import GM, Viewer
from shram.service.addresses import Address, Lan
from shram.service.data_folder import DataFolder, is_put_away
from shram.service.served import Campaigns, ServedCampaign
from shram.service.session import Session
from shram.service.vocabulary import VOCABULARY
from shram.storage import links
from shram.storage.scratch import remove_abandoned_folders, scratch_folder


class Shelf(Campaigns):
    """Finds the campaign for each token. Without a `folder` it serves only the main one."""

    def __init__(
        self,
        path: Path,
        address: str,
        lang: str,
        demo: str | None = None,
        vocabulary: Vocabulary = VOCABULARY,
        folder: Path | None = None,
        port: int | None = None,
    ) -> None:
        self.path, self.lang, self.vocabulary = path, lang, vocabulary
        self.address = Address(address, port)
        # Set by a server that listens beyond this computer.
        self.lan: Lan | None = None
        self.folder = DataFolder(folder) if folder else None
        self.key = self.folder.key() if self.folder else None
        self.main = ServedCampaign(path, self.address, vocabulary)
        # This token admits the GM until there is a campaign file to store one in.
        self._setup_token: str | None = self.main.token
        self._others: dict[Path, ServedCampaign] = {}
        self._demo: ServedCampaign | None = None
        self._demo_folder = ExitStack()
        remove_abandoned_folders()
        # Why the main campaign could not be opened, though the rest of the folder is served.
        self.unreadable: Refusal | None = None
        if demo:
            self.open_demo(demo, lang)
            return
        try:
            if self.main.follow_file():
                self._setup_token = None
        except Refusal as refusal:
            if not folder:
                raise
            self.unreadable = refusal

    @property
    def token(self) -> str:
        return self._setup_token or self.main.token

    @property
    def session(self) -> Session:
        return (self._demo or self.main).session

    def close(self) -> None:
        self.leave_demo()
        for campaign in (self.main, *self._others.values()):
            campaign.finish()

    def release(self) -> None:
        """Closes the campaigns' files. Each is opened again when it is needed."""
        for campaign in (self.main, *self._others.values()):
            campaign.release()

    def is_key(self, token: str) -> bool:
        return _is_same_token(token, self.key)

    def holder_of(self, token: str) -> tuple[ServedCampaign, Viewer]:
        if self.is_key(token) or _is_same_token(token, self._setup_token):
            if not self._demo:
                with suppress(Refusal):
                    if self.main.follow_file() and self.main.token == self._setup_token:
                        self._setup_token = None
            return self._demo or self.main, Viewer(GM)
        campaign, viewer = self._find(token)
        if self.folder and viewer.role != "gm" and is_put_away(campaign.path):
            raise Refusal("unauthorized.put-away")
        return campaign, viewer

    def _find(self, token: str) -> tuple[ServedCampaign, Viewer]:
        trouble = failed = None
        served = [*filter(None, [self._demo]), self.main, *self._others.values()]
        known = [each for each in served if each.last_holder_of(token)]
        # If no campaign knows the token, it may be a new link of the main one: reread that.
        for campaign in known or [self._demo or self.main]:
            try:
                if viewer := campaign.holder_of(token):
                    return campaign, viewer
            except Refusal as refusal:
                if known or not self.folder:
                    trouble, failed = refusal, campaign
        if self.folder and (path := self.folder.file_with_link(token)):
            if failed and not failed.path.exists():
                failed.forget_links()
            if viewer := (campaign := self.campaign_at(path)).holder_of(token):
                return campaign, viewer
        raise trouble or Refusal("unauthorized")

    def campaign_at(self, path: Path) -> ServedCampaign:
        if path == self.path:
            return self.main
        if path not in self._others:
            self._others[path] = ServedCampaign(path, self.address, self.vocabulary)
        return self._others[path]

    def open(self, path: Path) -> str:
        """Opens a campaign and returns its GM's token. A hand-made copy gets new links."""
        assert self.folder
        campaign = self.campaign_at(path)
        if self.folder.has_copied_links(path):
            links.revoke_all(campaign.session.file.store)
            campaign.forget_links()
        if campaign is self.main:
            self.leave_demo()
        if not campaign.follow_file():
            raise Refusal("no-campaign.shelf", name=path.name)
        return campaign.token

    def move_to(self, url: str) -> None:
        """Changes the address that links use."""
        self.address = self.address._replace(url=url)
        for campaign in filter(None, (self._demo, self.main, *self._others.values())):
            # An unreadable campaign gets the address when it is next opened.
            with suppress(Refusal):
                campaign.move_to(self.address)

    def open_demo(self, game: str, lang: str) -> None:
        """Serves a temporary practice fight in place of the main campaign."""
        if self._setup_token is None and not self.key:
            raise Refusal("campaign-exists", path=str(self.path))
        self.leave_demo()
        self.main.release()
        path = self._demo_folder.enter_context(scratch_folder()) / "demo.shram"
        self._demo = ServedCampaign(path, self.address, self.vocabulary, demo=True)
        self.create(game, lang)
        script = (GAMES.folder(game) / f"demo.{lang}.txt").read_text(encoding="utf-8")
        with self.session.file.store.transaction(write=True):
            for line in script.splitlines():
                self.session.execute(line, Settings(lang, seed=1))
        self._demo.follow_file()

    def leave_demo(self) -> None:
        if self._demo:
            self._demo.release()
        self._demo_folder.close()
        self._demo = None

    def create(self, game: str, lang: str) -> None:
        self.session.execute(Typed("new", {"game": game}), Settings(lang))


def _is_same_token(token: str, secret: str | None) -> bool:
    return secret is not None and compare_digest(token.encode(), secret.encode())
