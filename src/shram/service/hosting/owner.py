"""What a host's owner does with its tables. All of it is safe while the host runs."""

from pathlib import Path

from shram.core.errors import Refusal
from shram.core.records import View
from shram.i18n import Translator
from shram.service.addresses import link_to
from shram.service.data_folder import summary_of
from shram.service.hosting.folder import HostFolder
from shram.service.hosting.operations import day_of
from shram.views.answers import Done

_SHORTEST_ID = 6


class ListedTable(View, frozen=True, kw_only=True):
    id: str
    title: str | None
    game: str | None
    party: list[str]
    entries: int
    megabytes: float
    # The day on which it was last opened.
    used: str
    path: str
    trouble: str | None


class OwnersAnswer(Done, frozen=True, kw_only=True):
    text: str
    tables: list[ListedTable] = []
    # The GM's new link.
    url: str | None = None
    # The ids of those that could not be backed up.
    failed: list[str] = []


def list_tables(folder: HostFolder, translator: Translator) -> OwnersAnswer:
    folder.settings()
    found = [_listed(folder, table, translator) for table in folder.ids()]
    found.sort(key=lambda each: each.used)
    return OwnersAnswer(text=translator.say("host.tables", count=len(found)), tables=found)


def relink(
    folder: HostFolder, named: str, translator: Translator, *, preview: bool
) -> OwnersAnswer:
    shown = _listed(folder, table := _find(folder, named), translator)
    if preview:
        return OwnersAnswer(text=translator.say("table.preview"), tables=[shown])
    url = link_to(folder.settings().url, folder.relink(table))
    return OwnersAnswer(text=translator.say("host.relinked"), tables=[shown], url=url)


def delete(
    folder: HostFolder, named: str, translator: Translator, *, force: bool, preview: bool
) -> OwnersAnswer:
    shown = _listed(folder, table := _find(folder, named), translator)
    if preview:
        return OwnersAnswer(text=translator.say("table.preview"), tables=[shown])
    if not force:
        raise Refusal("unconfirmed", id=table, title=shown.title or "—", entries=shown.entries)
    folder.delete(table)
    return OwnersAnswer(text=translator.say("host.deleted"), tables=[shown])


def back_up(
    folder: HostFolder, target: Path, translator: Translator, *, preview: bool
) -> OwnersAnswer:
    """Copies all tables into a new folder. A damaged table is reported and stops no other."""
    settings, copy = folder.settings(), HostFolder(target)
    if target.exists() and (not target.is_dir() or any(target.iterdir())):
        raise Refusal("not-a-host.used", path=str(target))
    if preview:
        return OwnersAnswer(text=translator.say("table.preview"))
    copy.prepare(settings.url, settings.term)
    copied, failed = 0, []
    for table in folder.ids():
        try:
            folder.copy_into(copy, table)
            copied += 1
        except Refusal as refusal:
            if folder.holds(table):
                failed.append(_listed(folder, table, translator, refusal))
    text = translator.say("host.backed-up", count=copied, failed=len(failed), path=str(target))
    return OwnersAnswer(text=text, tables=failed, failed=[each.id for each in failed])


def _find(folder: HostFolder, named: str) -> str:
    """Finds a table by its id, the id's beginning, or any of its links."""
    folder.settings()
    given = named.rpartition("#")[2].strip().lower()
    found = [each for each in folder.ids() if each.startswith(given) or given.startswith(each)]
    if len(found) != 1 or len(given) < _SHORTEST_ID:
        raise Refusal("no-table", text=named[:40], least=_SHORTEST_ID)
    return found[0]


def _listed(
    folder: HostFolder, table: str, translator: Translator, trouble: Refusal | None = None
) -> ListedTable:
    used, path = folder.last_used(table), folder.file_of(table)
    summary = summary_of(path)
    trouble = trouble or summary.trouble
    return ListedTable(
        id=table,
        title=summary.title,
        game=summary.game,
        party=list(summary.party),
        entries=summary.entries,
        megabytes=round(path.stat().st_size / 2**20, 1) if path.exists() else 0,
        used=day_of(used),
        path=str(path),
        trouble=translator.refusal(trouble.reason) if trouble else None,
    )
