"""What a host offers: a table's usual operations within its limits, and a few of its own."""

from datetime import UTC, datetime

from shram.core.errors import Refusal
from shram.service.all_operations import OPERATIONS
from shram.service.hosting.limits import Limits
from shram.service.hosting.table import HostedTable, Hosting, within_limits
from shram.service.operations import Call, Operation, operation
from shram.service.screen import backups, network, table
from shram.service.screen.shelf import GameOffer, game_offers
from shram.storage.store import bytes_used
from shram.views.answers import Done

_AT_HOME_ONLY = {table.start.path, network.reach.path}
_SLOW = {"/screen/export", "/screen/backup", "/screen/balance"}
# These replace the file, which cannot be done inside a transaction on it.
_UNLIMITED = {backups.restore.path, backups.restore_upload.path}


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
    return TableFacts(
        id=hosted.id,
        title=state.details.title,
        game=state.game.name,
        megabytes=round(bytes_used(file.store) / 2**20, 1),
        most_megabytes=hosting.limits.megabytes,
        term_days=hosting.settings.term,
        expires=day_of(expiry) if expiry else None,
    )


@operation("POST", "/screen/hosted/delete", gm=True)
def delete(call: Call) -> Done:
    """For good, with its backups. The body must name the table."""
    hosted = _table(call)
    if call.body().get("id") != hosted.id:
        raise Refusal("wrong-type", text="id")
    hosted.close()
    hosted.hosting.folder.delete(hosted.id)
    return Done()


def hosted_operations(limits: Limits) -> list[Operation]:
    usual = (each for each in OPERATIONS if not each.shelf and each.path not in _AT_HOME_ONLY)
    capped = (
        each._replace(
            most_bytes=min(each.most_bytes, limits.most_bytes), slow=each.slow or each.path in _SLOW
        )
        for each in usual
    )
    return [
        *(
            each if each.method == "GET" or each.path in _UNLIMITED else within_limits(each, limits)
            for each in capped
        ),
        facts,
        delete,
    ]


def day_of(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).date().isoformat()


def _table(call: Call) -> HostedTable:
    assert isinstance(call.campaigns, HostedTable)
    return call.campaigns
