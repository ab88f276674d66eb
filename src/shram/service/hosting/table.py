"""One table of a host: its links, what it may grow to, and which of its work is slow."""

from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from shram.commands.settings import Settings
from shram.core.errors import Refusal
from shram.core.records import View
from shram.service.access import GM, Viewer, new_token
from shram.service.addresses import Address, record_address
from shram.service.hosting.folder import HostFolder, HostSettings
from shram.service.hosting.limits import Limits
from shram.service.operations import Call, Operation, Outcome
from shram.service.replies import Reply
from shram.service.served import Campaigns, ServedCampaign
from shram.service.vocabulary import VOCABULARY
from shram.storage import links
from shram.storage.backups import bytes_in_backups
from shram.storage.store import Store, bytes_used, character_count

# The work of these verbs grows with the history, or with the game time that passes.
_SLOW_VERBS = ("verify", "log", "wait", "recover", "hospital")


class Hosting(NamedTuple):
    """All that a process needs to serve any of a host's tables."""

    folder: HostFolder
    settings: HostSettings
    limits: Limits
    lang: str
    port: int
    # The digits that new tables' ids begin with, for a proxy that has several hosts behind it.
    prefix: str = ""


class _HostedCampaign(ServedCampaign):
    def attach(self) -> None:
        """A hosted table is reopened many times a day, so opening it makes no backup."""
        store = self.session.file.store
        with store.transaction(write=True):
            record_address(store, self.address)
            links.grant(store, GM, self.token)


class HostedTable(Campaigns):
    hosted = True

    def __init__(self, hosting: Hosting, table: str) -> None:
        self.hosting, self.id, self.lang = hosting, table, hosting.lang
        address = Address(hosting.settings.url, hosting.port)
        self.campaign = _HostedCampaign(hosting.folder.file_of(table), address, VOCABULARY)
        self.campaign.token = new_token(table)
        self.campaign.session.file.most_backup_bytes = hosting.limits.most_backup_bytes

    def close(self) -> None:
        self.campaign.release()

    def holder_of(self, token: str) -> tuple[ServedCampaign, Viewer]:
        if not self.hosting.folder.holds(self.id):
            self.close()
        elif not self.campaign.path.exists():
            raise Refusal("trouble.hosted", reason="no-campaign")
        elif viewer := self.campaign.holder_of(token):
            return self.campaign, viewer
        raise Refusal("unauthorized.hosted")

    def viewer_and_size(self, token: str) -> tuple[Viewer, int]:
        """Gives the link's holder and the number of characters, without loading any sheet."""
        campaign, viewer = self.holder_of(token)
        with (store := campaign.session.file.store).transaction():
            return viewer, character_count(store)

    def check_room_for(self, backup: Path) -> None:
        """Restoring a backup makes another and deletes none, so their total size is limited."""
        limits = self.hosting.limits
        with closing(Store(backup)) as store:
            check_size(store, limits)
        if bytes_in_backups(self.campaign.path) > (most := 2 * limits.most_backup_bytes):
            raise Refusal("too-large.backups", megabytes=most // 2**20)

    def is_slow_command(self, token: str, data: bytes) -> bool:
        """Whether a GM's command needs a worker. One that will be refused does not."""
        with suppress(Refusal):
            session, viewer = self.admit(token)
            body = Call(self, session, viewer, self.lang, {}, data).body()
            command = {key: value for key, value in body.items() if key != "request_id"}
            invocation = session.invocation(command, Settings(self.lang), remote=True)
            verb = invocation.verb
            replays = verb.mode == "history" and bool(invocation.arguments())
            return replays or verb.name in _SLOW_VERBS
        return False


class _Refused(Exception):
    """Rolls the transaction back when an operation returns a refusal instead of raising it."""

    def __init__(self, reply: Reply) -> None:
        self.reply = reply


def within_limits(wanted: Operation, limits: Limits) -> Operation:
    """Wraps an operation so that it is rolled back if it takes the table past its limits."""

    def limited(call: Call) -> View | Outcome:
        store = call.session.file.store
        try:
            with store.transaction(write=True):
                entries, seated = store.last_entry(), character_count(store)
                outcome = wanted.function(call)
                if isinstance(outcome, Reply) and outcome.refusal:
                    raise _Refused(outcome)
                if row := call.session.file.journal.row(entries + 1):
                    is_undo = row.written.command.verb in ("undo", "redo")
                    check_size(store, limits, seated, is_undo=is_undo)
                return outcome
        except _Refused as refused:
            return refused.reply

    return wanted._replace(function=limited)


def check_size(
    store: Store, limits: Limits, seated_before: int = 0, *, is_undo: bool = False
) -> None:
    # A full table must still take back a mistake. Twice the limit is room to undo every entry.
    most_bytes = 2 * limits.most_bytes if is_undo else limits.most_bytes
    if bytes_used(store) > most_bytes:
        raise Refusal("too-large.hosted", megabytes=limits.megabytes)
    if character_count(store) > max(limits.characters, seated_before):
        raise Refusal("too-large.seated", most=limits.characters)
