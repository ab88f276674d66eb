"""The page's calls about a campaign's backups."""

from pathlib import Path

from msgspec.structs import asdict, replace

from shram.core.errors import Refusal
from shram.core.records import View
from shram.engine.field_types import as_text
from shram.games import GAMES
from shram.i18n import Translator, printable
from shram.service.campaign_copies import create_from_upload
from shram.service.data_folder import campaign_view, summary_of
from shram.service.operations import Call, operation
from shram.service.screen.shelf import MOST_CAMPAIGN_BYTES
from shram.service.verbs.restore import backup_view, consequences
from shram.storage import restoring
from shram.storage.backups import list_backups
from shram.storage.scratch import scratch_folder
from shram.views.answers import Done
from shram.views.shelf import CampaignView


class StoredBackup(View, frozen=True):
    backup: str
    # Its date, length and reason, in words.
    text: str


class StoredBackups(Done, frozen=True, kw_only=True):
    # The latest first.
    backups: list[StoredBackup]
    # Why the latest one could not be made.
    trouble: str | None = None


class WentBack(Done, frozen=True, kw_only=True):
    entries: int
    # The backup made just before restoring. Restoring that one undoes this.
    kept: str | None
    set_aside: int | None
    another_campaign: bool
    # The two fields above as sentences, which a preview shows before the GM agrees.
    consequences: list[str]


class WentBackToFile(WentBack, frozen=True, kw_only=True):
    campaign: CampaignView


@operation("GET", "/screen/backups", gm=True)
def backups(call: Call) -> StoredBackups:
    file = call.session.file
    # The reason includes a path on the server, which a host must not reveal.
    failure = None if call.campaigns.hosted else file.no_backup
    trouble = failure and Translator(call.lang).say("serve.no-backup", reason=failure.reason)
    return replace(_backup_list(call, file.path), trouble=trouble)


@operation("POST", "/screen/backups/restore", gm=True, slow=True)
def restore(call: Call) -> WentBack:
    return _restore_named(call, call.session.file.path)


@operation("POST", "/screen/backups/upload", gm=True, most_bytes=MOST_CAMPAIGN_BYTES)
def restore_upload(call: Call) -> WentBackToFile:
    """Replaces this campaign with an uploaded `.shram` file or JSON export."""
    name, path = call.params.get("name", ""), call.session.file.path
    with scratch_folder() as folder:
        create_from_upload(call.data, name, sent := folder / "sent.shram", call.lang)
        shown = campaign_view(sent, summary_of(sent), Translator(call.lang))
        done = _restore(call, path, sent)
    named = replace(shown, name=printable(name), path=printable(name), changed=None)
    return WentBackToFile(**asdict(done), campaign=named)


@operation("GET", "/screen/shelf/backups", shelf=True)
def shelf_backups(call: Call) -> StoredBackups:
    return _backup_list(call, call.folder.file_named(call.params.get("name", "")))


@operation("POST", "/screen/shelf/restore", shelf=True)
def shelf_restore(call: Call) -> WentBack:
    """Restores by the shelf's key, for a campaign too damaged for its own links to work."""
    path = call.folder.file_named(as_text(call.body().get("name")))
    if not call.flag("preview"):
        call.shelf.campaign_at(path).release()
    return _restore_named(call, path)


def _backup_list(call: Call, path: Path) -> StoredBackups:
    translator, found = Translator(call.lang), list_backups(path)[::-1]
    return StoredBackups(
        backups=[
            StoredBackup(each.path.name, backup_view(0, each, translator).text) for each in found
        ]
    )


def _restore_named(call: Call, path: Path) -> WentBack:
    name = as_text(call.body().get("backup"))
    source = next((each.path for each in list_backups(path) if each.path.name == name), None)
    if not source:
        raise Refusal("no-file.listed", name=name)
    return _restore(call, path, source)


def _restore(call: Call, path: Path, source: Path) -> WentBack:
    call.campaigns.check_room_for(source)
    done = restoring.restore(path, source, GAMES, preview=call.flag("preview"))
    translator = Translator(call.lang)
    return WentBack(
        entries=done.entries,
        kept=done.kept.name if done.kept else None,
        set_aside=done.set_aside,
        another_campaign=done.another_campaign,
        consequences=[
            translator.say(f"note.{each.key}", **each.details) for each in consequences(done)
        ],
    )
