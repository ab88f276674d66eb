"""A campaign that links lead to: whose token is whose, and what has become of its file."""

from abc import ABC, abstractmethod
from pathlib import Path

from shram.commands.vocabulary import Vocabulary
from shram.core.errors import Refusal
from shram.service.access import GM, Viewer, has_access, holder_among, link_holders, new_token
from shram.service.addresses import Address, record_address
from shram.service.session import Session
from shram.storage import links
from shram.storage.store import FileIdentity


class ServedCampaign:
    def __init__(
        self, path: Path, address: Address, vocabulary: Vocabulary, *, demo: bool = False
    ) -> None:
        self.path, self.address = path, address
        self.session = Session(path, vocabulary, demo=demo)
        # The GM's token. It is written into a file that has none, such as a backup.
        self.token = new_token()
        self.session.file.backs_up = not demo
        # The links' holders as last read, so that they can be told when the file is gone.
        self._holders: dict[str, Viewer] = {}
        # The file as it was last seen. None until the campaign is attached to it.
        self._identity: FileIdentity | None = None
        self._seen_version: object = None
        self._releases = 0

    @property
    def no_backup(self) -> Refusal | None:
        return self.session.file.no_backup

    def finish(self) -> None:
        """As the server stops, the evening's last entries get a backup too."""
        if self._identity and not self.session.demo:
            self.session.file.back_up("stop")
        self.release()

    def release(self) -> None:
        """Closes the file, and has every open screen's link checked anew."""
        self.session.close()
        self._identity = None
        self._releases += 1

    def holder_of(self, token: str) -> Viewer | None:
        """Finds whose token it is. The caller checks that a player is still at the table."""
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
        """Finds the holder among the links last read, without opening the file."""
        return holder_among(self._holders, token)

    def forget_links(self) -> None:
        """Call it when the file has been renamed, and has taken its links with it."""
        self._holders, self.token = {}, new_token()

    def version(self) -> object:
        self.follow_file()
        return self._releases, self.session.version()

    def follow_file(self) -> bool:
        """Attaches to the file when it appears or is replaced. Gives False if there is none."""
        file = self.session.file
        if not self.path.exists():
            if self._identity:
                self.release()
            return False
        if self._identity and self._seen_version == file.store.version():
            return True
        if self._identity and file.store.was_replaced(self._identity):
            # The answers that the session remembers are of another history.
            self.release()
        # Read first, so that a write by another process during the rest is noticed next time.
        version, identity = file.store.version(), file.store.identity()
        if not self._identity or not self._read_links():
            self.attach()
            self._read_links()
        self._seen_version, self._identity = version, identity
        return True

    def attach(self) -> None:
        """Backs the file up, and stores the server's address and the GM's link in it."""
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
        """Gives False if the file lacks the GM's link, as when a backup was copied over it."""
        self._holders = link_holders(self.session.file.store)
        token = next((each for each, who in self._holders.items() if who.role == "gm"), None)
        self.token = token or self.token
        return token is not None or self.session.demo


class Campaigns(ABC):
    """The campaigns that tokens lead to. For one thread at a time."""

    # The language for a caller who names none.
    lang: str
    # Whether even the GM is a stranger to this machine, and is told none of its paths.
    hosted = False

    @abstractmethod
    def holder_of(self, token: str) -> tuple[ServedCampaign, Viewer]:
        """Finds whose token it is. The caller checks that a player is still at the table."""

    def is_key(self, token: str) -> bool:
        """Tells whether the token opens the shelf, and not just one campaign."""
        return False

    def check_room_for(self, backup: Path) -> None:  # noqa: B027
        """Refuses a backup that is too large to restore. Only a host has a limit."""

    def admit(self, token: str) -> tuple[Session, Viewer]:
        campaign, viewer = self.holder_of(token)
        if viewer.role == "player" and not has_access(viewer, campaign.session.file.state()):
            raise Refusal("unauthorized")
        return campaign.session, viewer
