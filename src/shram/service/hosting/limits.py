"""What one table, link or address may take of a host."""

from collections.abc import Iterable
from typing import NamedTuple

from shram.core.errors import Refusal
from shram.core.text import read_whole


class Limits(NamedTuple):
    # A day.
    new_tables: int = 10
    new_tables_in_all: int = 500
    # In ten minutes.
    wrong_tries: int = 20
    files: int = 60
    slow_seconds: int = 60
    # A minute.
    requests: int = 900
    address_requests: int = 6000
    quick_seconds: int = 6
    # At once.
    link_screens: int = 20
    table_screens: int = 60
    address_screens: int = 200
    screens_in_all: int = 5000
    # Of one table, and of one job.
    characters: int = 300
    megabytes: int = 32
    job_seconds: int = 30
    job_megabytes: int = 1500
    # Of one command or redrawing.
    heavy_milliseconds: int = 40

    @property
    def most_bytes(self) -> int:
        return self.megabytes * 2**20

    @property
    def most_backup_bytes(self) -> int:
        """What one table's backups are thinned to."""
        return 10 * self.most_bytes


def read_limits(given: Iterable[str]) -> Limits:
    """Each is `NAME=NUMBER`."""
    changed = {}
    for text in given:
        name, _, number = text.partition("=")
        if (field := name.strip().replace("-", "_")) not in Limits._fields or not number:
            names = [each.replace("_", "-") for each in Limits._fields]
            raise Refusal("bad-limit", text=text, names=names)
        changed[field] = read_whole(number, 1, 10**9)
    return Limits(**changed)
