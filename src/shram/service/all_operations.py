"""Every operation, for a transport to offer."""

from shram.service import api
from shram.service.operations import operations_in
from shram.service.screen import (
    backups,
    bestiary,
    editor,
    evening_brief,
    house_rules,
    network,
    portraits,
    preview,
    shelf,
    table,
    transfers,
)

OPERATIONS = operations_in(
    api,
    backups,
    network,
    shelf,
    bestiary,
    editor,
    house_rules,
    portraits,
    evening_brief,
    preview,
    table,
    transfers,
)
