"""What a host offers: a table's usual operations within its limits, and a few of its own."""

import logging
from collections.abc import Callable
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from shram.commands.reading import Typed
from shram.commands.settings import Settings
from shram.core.errors import Refusal
from shram.service.access import table_of
from shram.service.addresses import link_to
from shram.service.all_operations import OPERATIONS
from shram.service.campaign_copies import create_from_upload
from shram.service.hosting.limits import Limits
from shram.service.hosting.table import HostedTable, Hosting, check_size, within_limits
from shram.service.operations import Call, Operation, operation
from shram.service.replies import Reply, reply
from shram.service.screen import backups, network, table
from shram.service.screen.shelf import GameOffer, game_offers, title_in
from shram.service.session import Body, Session
from shram.storage.store import Store, bytes_used
from shram.views.answers import Done

_AT_HOME_ONLY = {table.start.path, network.reach.path}
_SLOW = {"/screen/export", "/screen/backup", "/screen/balance"}
# These replace the file, which cannot be done inside a transaction on it.
_REPLACE_THE_FILE = {backups.restore.path, backups.restore_upload.path}
# The GM is warned once a table takes this share of its size limit.
_NEARLY_FULL = 0.8


class NewTable(Done, frozen=True, kw_only=True):
    url: str
    gm_token: str


class HostTerms(Done, frozen=True, kw_only=True):
    """What anyone may know of a host."""

    games: list[GameOffer]
    needs_invite: bool
    # A table that nobody opens for so many days is deleted.
    term_days: int | None
    most_megabytes: int


class TableFacts(Done, frozen=True, kw_only=True):
    id: str
    title: str | None
    game: str
    megabytes: float
    most_megabytes: int
    nearly_full: bool
    term_days: int | None
    # The day on which it is deleted unless it is opened again.
    expires: str | None


def host_terms(hosting: Hosting, lang: str, *, needs_invite: bool) -> HostTerms:
    return HostTerms(
        games=game_offers(lang),
        needs_invite=needs_invite,
        term_days=hosting.settings.term,
        most_megabytes=hosting.limits.megabytes,
    )


@operation("GET", "/screen/hosted", gm=True)
def facts(call: Call) -> TableFacts:
    hosted, file = _table(call), call.session.file
    hosting, state = hosted.hosting, file.state()
    expiry = hosting.folder.expiry(hosted.id, hosting.settings)
    size = bytes_used(file.store)
    return TableFacts(
        id=hosted.id,
        title=state.details.title,
        game=state.game.name,
        megabytes=round(size / 2**20, 1),
        nearly_full=size >= _NEARLY_FULL * hosting.limits.most_bytes,
        most_megabytes=hosting.limits.megabytes,
        term_days=hosting.settings.term,
        expires=day_of(expiry) if expiry else None,
    )


@operation("POST", "/screen/hosted/delete", gm=True)
def delete(call: Call) -> Done:
    """Deletes the table and its backups for good. The body must name the table."""
    hosted = _table(call)
    if call.body().get("id") != hosted.id:
        raise Refusal("wrong-type", text="id")
    hosted.close()
    hosted.hosting.folder.delete(hosted.id)
    return Done()


def create_table(hosting: Hosting, body: Body, lang: str, digest: str | None) -> Reply:
    args = {
        "game": body.get("game"),
        "starter": body.get("starter"),
        "title": title_in(body.get("title")),
    }
    command = Typed("new", args)

    def fill(path: Path) -> None:
        with closing(Session(path)) as session:
            session.execute(command, Settings(lang))

    return _add_table(hosting, fill, digest)


def upload_table(
    hosting: Hosting, data: bytes, filename: str, lang: str, digest: str | None
) -> Reply:
    def fill(path: Path) -> None:
        create_from_upload(data, filename, path, lang)
        with closing(Store(path)) as store:
            check_size(store, hosting.limits)

    return _add_table(hosting, fill, digest)


def _add_table(hosting: Hosting, fill: Callable[[Path], None], digest: str | None) -> Reply:
    token = hosting.folder.add(fill, hosting.prefix, digest)
    logging.getLogger("shram").info("table %.8s created", table_of(token))
    return reply(NewTable(url=link_to(hosting.settings.url, token), gm_token=token))


def hosted_operations(limits: Limits) -> list[Operation]:
    offered = [facts, delete]
    for usual in OPERATIONS:
        if usual.shelf or usual.path in _AT_HOME_ONLY:
            continue
        most_bytes = min(usual.most_bytes, limits.most_bytes)
        hosted = usual._replace(most_bytes=most_bytes, slow=usual.slow or usual.path in _SLOW)
        if usual.method != "GET" and usual.path not in _REPLACE_THE_FILE:
            hosted = within_limits(hosted, limits)
        offered.append(hosted)
    return offered


def day_of(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).date().isoformat()


def _table(call: Call) -> HostedTable:
    assert isinstance(call.campaigns, HostedTable)
    return call.campaigns
