"""A new campaign's file made from another: a copy, or one that was sent."""

from contextlib import closing
from io import BytesIO
from pathlib import Path, PureWindowsPath

from shram.commands.reading import Typed
from shram.commands.settings import Settings
from shram.core.disk import write_failure
from shram.core.errors import Refusal
from shram.core.text import LONGEST_NAME
from shram.exchange.archive import MOST_BYTES, archive_chunks, looks_like_json
from shram.i18n import Translator, printable
from shram.service.archive_import import import_campaign
from shram.service.campaign_file import CampaignFile
from shram.service.data_folder import DataFolder
from shram.service.session import Session
from shram.storage.scratch import scratch_folder

_SQLITE = b"SQLite format 3\0"


def copy_campaign(source: Path, folder: DataFolder, title: str | None, lang: str) -> Path:
    """Copies a campaign into the folder, with its history and without its links."""
    with closing(CampaignFile(source)) as file:
        known = file.state().details.title or printable(source.stem)
        title = title or Translator(lang).say("shelf.copy-of", title=known[: LONGEST_NAME - 10])
        file.store.copy_to(path := folder.free_path(title))
    with closing(Session(path)) as session:
        if session.file.state().details.title != title:
            session.execute(Typed("title", {"text": title}), Settings(lang))
    return path


def create_from_upload(data: bytes, filename: str, path: Path, lang: str) -> None:
    """Makes a campaign at `path` from an uploaded campaign file or its JSON."""
    name = PureWindowsPath(printable(filename)).name or "?"
    if data.startswith(_SQLITE):
        data = _as_json(data, name)
    elif not looks_like_json(data):
        raise Refusal("not-a-campaign.sent", name=name)
    with closing(Session(path)) as session:
        invocation = session.invocation(Typed("import", {}), Settings(lang), remote=True)
        with invocation.localized_errors():
            import_campaign(invocation, data)


def _as_json(data: bytes, name: str) -> bytes:
    """Exports an uploaded file, so that it meets an import's checks and only its data is taken."""
    with scratch_folder() as folder:
        sent = folder / "sent.shram"
        try:
            sent.write_bytes(data)
            with closing(CampaignFile(sent)) as file, file.store.transaction():
                exported = BytesIO()
                for chunk in archive_chunks(file.journal):
                    exported.write(chunk)
                    # A small file may inflate to any size.
                    if exported.tell() > MOST_BYTES:
                        raise Refusal("too-large.inflated", name=name, megabytes=MOST_BYTES >> 20)
                return exported.getvalue()
        except OSError as error:
            raise write_failure(error, sent) from None
        except Refusal as refusal:
            if refusal.code == "damaged":
                raise Refusal("damaged.sent", name=name) from None
            if refusal.code in ("not-a-campaign", "newer-version"):
                refusal.details["path"] = name
            raise
