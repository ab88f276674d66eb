"""A campaign that links lead to: whose token is whose, and what has become of its file."""

from abc import ABC, abstractmethod
from pathlib import Path

from shram.commands.vocabulary import Vocabulary
from shram.core.errors import Refusal
from shram.service.access import GM, Viewer, has_access, holder_among, link_holders, new_token
from shram.service.addresses import Address, record_address
from shram.service.session import Session
from shram.storage import links


class ServedCampaign:
    def __init__(
        self, path: Path, address: Address, vocabulary: Vocabulary, *, demo: bool = False
    ) -> None:
        self.path, self.address = path, address
        self.session = Session(path, vocabulary, demo=demo)
        # The GM's. It is written to a file that has none, as a backup has not.
        self.token = new_token()
        self.session.file.backs_up = not demo
        # As they were last read, so that their holders can be told that the file is gone.
        self._holders: dict[str, Viewer] = {}
        self._attached = False
        self._releases = 0

    @property
    def no_backup(self) -> Refusal | None:
        return self.session.file.no_backup

    def finish(self) -> None:
        """As the server stops, the evening's last entries get a backup too."""
        if self._attached and not self.session.demo:
            self.session.file.back_up("stop")
        self.release()

    def release(self) -> None:
        """Closes the file, and has every open screen's link checked anew."""
        self.session.close()
        self._attached = False
        self._releases += 1

    def holder_of(self, token: str) -> Viewer | None:
        """Whether the holder is still at the table is left to the caller."""
        if self.follow_file():
            if holder_among(self._holders, token) == Viewer(GM + links.NEXT):
                links.activate_next(self.session.file.store, GM, token)
                self._read_links()
            return holder_among(self._holders, token)
        viewer = self.last_holder_of(token)
        if viewer and viewer.role == "gm":
            raise Refusal("no-campaign.gone", name=self.path.name)
        if viewer:
            raise Refusal("trouble", reason="no-campaign")
        return None

    def last_holder_of(self, token: str) -> Viewer | None:
        """It does not look at the file."""
        return holder_among(self._holders, token)

    def forget_links(self) -> None:
        """They have gone with the file, to another name."""
        self._holders, self.token = {}, new_token()

    def version(self) -> object:
        self.follow_file()
        return self._releases, self.session.version()

    def follow_file(self) -> bool:
        """Takes the file up if it appears, or if a backup is put in its place. False if none."""
        fate = self.session.file.follow()
        if fate == "gone":
            return False
        if fate == "replaced" and self._attached:
            # The answers that it remembers are of another history.
            self.release()
        if not self._attached or not self._read_links():
            self.attach()
            self._read_links()
            self._attached = True
        return True

    def attach(self) -> None:
        store = self.session.file.store
        if not self.session.demo:
            self.session.file.back_up("serve")
        with store.transaction(write=True):
            record_address(store, self.address)
            if not self.session.demo:
                links.grant(store, GM, self.token)
                links.claim(store)

    def move_to(self, address: Address) -> None:
        self.address = address
        if self.follow_file():
            record_address(self.session.file.store, address)

    def _read_links(self) -> bool:
        """False if the file has lost the GM's link: a backup has been copied over it."""
        self._holders = link_holders(self.session.file.store)
        token = next((each for each, who in self._holders.items() if who.role == "gm"), None)
        self.token = token or self.token
        return token is not None or self.session.demo


class Campaigns(ABC):
    """What tokens lead to. For one thread at a time."""

    # For a caller who names no language.
    lang: str
    # Whether even the GM is a stranger to this machine, and is told none of its paths.
    hosted = False

    @abstractmethod
    def holder_of(self, token: str) -> tuple[ServedCampaign, Viewer]:
        """Whether the holder is still at the table is left to the caller."""

    def is_key(self, token: str) -> bool:
        """Whether it opens the shelf, and not just one campaign."""
        return False

    def check_room_for(self, backup: Path) -> None:  # noqa: B027
        """Before a campaign goes back to it. At home there is no limit."""

    def admit(self, token: str) -> tuple[Session, Viewer]:
        campaign, viewer = self.holder_of(token)
        if viewer.role == "player" and not has_access(viewer, campaign.session.file.state()):
            raise Refusal("unauthorized")
        return campaign.session, viewer
