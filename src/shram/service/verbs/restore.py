"""The verbs for a damaged campaign: checking the file, and going back to a backup."""

from pathlib import Path

from msgspec.structs import asdict

from shram.core.records import View
from shram.core.report import Note, note
from shram.engine.verb import verb
from shram.games import GAMES
from shram.i18n import Translator, printable
from shram.service.invocation import Invocation
from shram.service.verbs.fields import FilePath
from shram.storage import restoring
from shram.storage.audit import audit
from shram.storage.backups import Backup, backup_folder, list_backups
from shram.views.answers import Answer


class BackupView(View, frozen=True):
    number: int
    path: str
    made: str
    reason: str | None
    entries: int | None
    text: str


class Backups(Answer, frozen=True, kw_only=True):
    backups: list[BackupView]


class Restored(Answer, frozen=True, kw_only=True):
    restored: str
    entries: int
    kept: str | None
    set_aside: int | None
    another_campaign: bool


@verb("files", mode="service", standalone=True, local=True)
def restore(invocation: Invocation, backup: FilePath | None = None) -> Backups | Restored:
    path, preview = invocation.file.path, invocation.settings.preview
    known = list_backups(path)
    if backup is None:
        heading = note("backups" if known else "backups.none", path=str(backup_folder(path)))
        views = [backup_view(n, each, invocation.translator) for n, each in enumerate(known, 1)]
        return Backups(**asdict(invocation.answer(heading)), backups=views)
    names = {
        name: each.path for n, each in enumerate(known, 1) for name in (str(n), each.path.name)
    }
    source: Path = names.get(str(backup), backup)
    invocation.file.close()
    done = restoring.restore(path, source, GAMES, preview=preview)
    kept, entries = done.kept, done.entries
    if not preview:
        invocation.load_state()
    notes = consequences(done)
    notes += [
        note("restored.preview" if preview else "restored", path=str(source), entries=entries)
    ]
    notes += [note("restored.kept", path=str(kept))] if kept else []
    answer = asdict(invocation.answer(*notes, preview=preview))
    return Restored(
        **answer,
        restored=str(source),
        entries=entries,
        kept=str(kept) if kept else None,
        set_aside=done.set_aside,
        another_campaign=done.another_campaign,
    )


def consequences(done: restoring.RestoreResult) -> list[Note]:
    """Gives what the GM is told before going back."""
    notes = [note("restored.another")] if done.another_campaign else []
    if done.set_aside:
        notes.append(note("restored.set-aside", entries=done.set_aside))
    elif done.set_aside == 0:
        notes.append(note("restored.nothing-set-aside"))
    return notes


def backup_view(number: int, backup: Backup, translator: Translator) -> BackupView:
    about = printable(backup.path.name)
    if backup.reason:
        key = f"backups.{backup.reason.partition('-')[0]}"
        reason = translator.say(key if translator.knows(key) else "backups.other")
        about = translator.say("backups.ours", entries=backup.entries, reason=reason)
    made, text = backup.made.isoformat(), f"{backup.made:%Y-%m-%d %H:%M} · {about}"
    return BackupView(number, str(backup.path), made, backup.reason, backup.entries, text)


class Verified(Answer, frozen=True, kw_only=True):
    verified: int


@verb("campaign", mode="service")
def verify(invocation: Invocation) -> Verified:
    with invocation.file.store.transaction():
        entries = audit(invocation.file.journal)
    return Verified(
        **asdict(invocation.answer(note("verified", entries=entries))), verified=entries
    )
