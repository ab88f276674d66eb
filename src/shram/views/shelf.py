"""A campaign as the shelf lists it."""

from shram.core.records import View


class CampaignView(View, frozen=True, kw_only=True):
    # The file's name, by which the shelf's operations know it.
    name: str
    title: str | None
    game: str | None
    path: str
    entries: int
    party: list[str]
    # ISO 8601, in UTC.
    changed: str | None
    put_away: bool
    # Why it cannot be read. Its backups can still be gone back to.
    trouble: str | None
    # Its file is gone, and only its backups are left.
    removed: bool = False
