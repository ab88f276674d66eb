"""What one table, link or address may take of a host."""

from collections.abc import Iterable
from typing import NamedTuple

from shram.core.errors import Refusal
from shram.core.text import read_whole

# Earlier releases had these limits. They are still accepted, and do nothing.
_RETIRED = ("quick_seconds", "slow_seconds", "heavy_milliseconds")


class Limits(NamedTuple):
    # Per day.
    new_tables: int = 10
    new_tables_in_all: int = 500
    # Per ten minutes.
    wrong_tries: int = 20
    files: int = 60
    # Per minute.
    requests: int = 900
    address_requests: int = 6000
    # Open at the same time.
    link_screens: int = 20
    table_screens: int = 60
    address_screens: int = 200
    screens_in_all: int = 5000
    # The size of one table, and of one job in a worker.
    characters: int = 300
    megabytes: int = 32
    job_seconds: int = 30
    job_megabytes: int = 1500

    @property
    def most_bytes(self) -> int:
        return self.megabytes * 2**20

    @property
    def file_job_seconds(self) -> int:
        """Reading or writing a file takes longer, since a full table has about 100,000 entries."""
        return 4 * self.job_seconds

    @property
    def most_backup_bytes(self) -> int:
        """The size that one table's backups are thinned to."""
        return 10 * self.most_bytes


def read_limits(given: Iterable[str]) -> Limits:
    """Reads the `--cap` options, each of which is `NAME=NUMBER`."""
    changed = {}
    for text in given:
        name, _, number = text.partition("=")
        if (field := name.strip().replace("-", "_")) not in Limits._fields + _RETIRED or not number:
            names = [each.replace("_", "-") for each in Limits._fields]
            raise Refusal("bad-limit", text=text, names=names)
        changed[field] = read_whole(number, 1, 10**9)
    return Limits(**{field: value for field, value in changed.items() if field not in _RETIRED})
