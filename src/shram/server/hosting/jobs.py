"""What a host gives to its workers."""

import logging
from collections.abc import Mapping
from contextlib import closing

from shram.commands.settings import Settings
from shram.service.access import table_of
from shram.service.addresses import link_to
from shram.service.hosting.operations import NewTable, hosted_operations
from shram.service.hosting.table import HostedTable, Hosting, bring_table, create_table
from shram.service.hosting.upkeep import keep_up, logged_id
from shram.service.operations import perform
from shram.service.replies import Reply, reply
from shram.service.session import Body
from shram.service.subscriptions import Subscriber, Update, refresh
from shram.views.answers import Done

_log = logging.getLogger("shram")


def perform_apart(
    hosting: Hosting,
    token: str,
    route: tuple[str, str],
    lang: str,
    params: Mapping[str, str],
    data: bytes,
) -> Reply | None:
    """None for a calculation, which must not hold up the table."""
    [wanted] = [op for op in hosted_operations(hosting.limits) if (op.method, op.path) == route]
    with closing(HostedTable(hosting, table_of(token))) as table:
        outcome = perform(table, token, wanted, lang, params, data)
    return outcome if isinstance(outcome, Reply) else None


def draw_apart(hosting: Hosting, table_id: str, screens: list[Subscriber]) -> list[Update | None]:
    with closing(HostedTable(hosting, table_id)) as table:
        refresh(table, screens)
    return [each.update for each in screens]


def calculate(hosting: Hosting, table_id: str, command: Body, lang: str) -> Reply:
    with closing(HostedTable(hosting, table_id)) as table:
        return reply(table.campaign.session.execute(command, Settings(lang), remote=True))


def create(hosting: Hosting, body: Body, lang: str, mark: str | None = None) -> Reply:
    return _added(hosting, create_table(hosting, body, lang, mark))


def bring(
    hosting: Hosting, data: bytes, filename: str, lang: str, mark: str | None = None
) -> Reply:
    return _added(hosting, bring_table(hosting, data, filename, lang, mark))


def upkeep(hosting: Hosting) -> Reply:
    _log.info(
        "daily round: %d tables kept, %d deleted, %d failed",
        *keep_up(hosting.folder, hosting.limits.most_backup_bytes),
    )
    return reply(Done())


def _added(hosting: Hosting, token: str) -> Reply:
    _log.info("table %s created", logged_id(table_of(token)))
    return reply(NewTable(url=link_to(hosting.settings.url, token), gm_token=token))
