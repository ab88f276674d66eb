"""The folder of a GM's campaigns: it lists them, finds them and names new ones."""

import os
import re
from contextlib import closing, suppress
from datetime import UTC, datetime
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import NamedTuple

from shram.core.disk import NOT_ON_WINDOWS, write_failure
from shram.core.errors import Refusal
from shram.core.text import fold
from shram.games import GAMES
from shram.i18n import Translator, printable
from shram.service.access import new_token
from shram.service.campaign_file import CampaignFile
from shram.storage import links
from shram.storage.backups import backup_folder, list_backups
from shram.storage.journal import Journal
from shram.storage.store import Store
from shram.views.shelf import CampaignView

SUFFIX = ".shram"
MAIN = f"campaign{SUFFIX}"
CREATED_BY = "created-by"
_KEY_FILE = "shelf.key"


class Summary(NamedTuple):
    """What the shelf shows of a campaign. `trouble` says why a file cannot be read."""

    title: str | None = None
    game: str | None = None
    entries: int = 0
    party: tuple[str, ...] = ()
    changed: float = 0
    tokens: frozenset[str] = frozenset()
    # Whether the links were made for a file of this name, and did not come with a copy.
    own_links: bool = False
    trouble: Refusal | None = None
    # The `request_hash` of the request that created the campaign.
    created_by: str | None = None


def usual_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("shram", appauthor=False)


def summary_of(path: Path) -> Summary:
    if not os.path.lexists(path) and (copies := list_backups(path)):
        removed = Refusal("no-campaign.removed", name=printable(path.name))
        return Summary(_title_in(copies[-1].path), trouble=removed)
    try:
        with closing(CampaignFile(path)) as file, file.store.transaction():
            state, store = file.state(), file.store
            party = tuple(each.name for each in state.characters.values() if not each.npc)
            return Summary(
                state.details.title,
                state.game.name,
                store.last_entry(),
                party,
                path.stat().st_mtime,
                frozenset(links.tokens(store).values()),
                links.are_claimed(store),
                created_by=store.setting(CREATED_BY),
            )
    except Refusal as refusal:
        return Summary(trouble=refusal)


def _title_in(backup: Path) -> str | None:
    """Reads a backup's title without opening it as a campaign, which would migrate it."""
    with suppress(Refusal), closing(Store(backup)) as store, store.transaction():
        return Journal(store, GAMES).state().details.title
    return None


def request_hash(request_id: object, *contents: bytes) -> str | None:
    """Hashes a request, so that a retry can find the campaign that it already created."""
    if not isinstance(request_id, str) or not request_id:
        return None
    parts = (request_id.encode(errors="replace"), *contents)
    return sha256(b"".join(sha256(each).digest() for each in parts)).hexdigest()


def is_put_away(path: Path) -> bool:
    return os.path.lexists(_put_away_marker(path))


def put_away(path: Path, *, away: bool) -> None:
    """Archives a campaign or brings it back, by a marker file. The campaign is not moved."""
    try:
        if away:
            _put_away_marker(path).touch()
        else:
            _put_away_marker(path).unlink(missing_ok=True)
    except OSError as error:
        raise write_failure(error, _put_away_marker(path)) from None


def _put_away_marker(path: Path) -> Path:
    return path.with_name(f"{path.name}.put-away")


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._cache: dict[Path, tuple[object, Summary]] = {}

    def key(self) -> str:
        """Returns the shelf's token. If it cannot be saved, it is valid only for this run."""
        file = self.path / _KEY_FILE
        with suppress(OSError, ValueError):
            if re.fullmatch("shelf[0-9a-f]{40}", key := file.read_text("ascii").strip()):
                return key
        key = f"shelf{new_token()}"
        with suppress(OSError):
            self.path.mkdir(parents=True, exist_ok=True)
            file.touch(0o600)
            file.write_text(key, "ascii")
        return key

    def summaries(self) -> dict[Path, Summary]:
        """Summarises every campaign, rereading only the files that have changed."""
        found = {}
        for path in self._files():
            with suppress(OSError):
                is_there = os.path.lexists(path)
                stat = (path if is_there else backup_folder(path)).stat()
                stamp = stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns
                known = self._cache.get(path)
                fresh = known and known[0] == stamp and not (is_there and known[1].trouble)
                found[path] = known if known and fresh else (stamp, summary_of(path))
        self._cache = found
        return {path: summary for path, (_, summary) in found.items()}

    def views(self, translator: Translator) -> list[CampaignView]:
        """Lists the campaigns, the most recently changed first."""
        found = sorted(self.summaries().items(), key=lambda pair: -pair[1].changed)
        return [campaign_view(path, summary, translator) for path, summary in found]

    def file_named(self, name: str) -> Path:
        """Finds a listed file by its exact name, so that no name can lead outside the folder."""
        for path in self._files():
            if printable(path.name) == name:
                return path
        raise Refusal("no-campaign.shelf", name=name)

    def file_for(self, text: str) -> Path:
        """Finds a campaign by its title, file name or path."""
        found = [
            path
            for path, each in self.summaries().items()
            if fold(text) in map(fold, (path.name, path.stem, str(path), each.title or ""))
        ]
        if len(found) > 1:
            raise Refusal("ambiguous-campaign", text=text, names=[path.name for path in found])
        return found[0] if found else self.file_named(text)

    def file_with_link(self, token: str) -> Path | None:
        """Finds the campaign that holds a token, preferring the original to copies of it."""
        holding = {path: each for path, each in self.summaries().items() if token in each.tokens}
        return min(
            holding,
            key=lambda path: (not holding[path].own_links, path.name != MAIN, len(path.name)),
            default=None,
        )

    def has_copied_links(self, path: Path) -> bool:
        tokens = self.summaries().get(path, Summary()).tokens
        return any(self.file_with_link(token) != path for token in tokens)

    def free_path(self, title: str | None) -> Path:
        """Returns an unused path made from the title, so that the GM recognises the file."""
        stem = "-".join(re.findall(r"[^\W_]+", (title or "").lower()))[:40] or Path(MAIN).stem
        first = 2 if re.fullmatch(NOT_ON_WINDOWS, stem) else 1
        names = (f"{stem}-{n}{SUFFIX}" if n > 1 else stem + SUFFIX for n in count(first))
        # A name with leftover backups is taken too, or they would pass for the new campaign's.
        taken = {name.casefold().partition(SUFFIX)[0] + SUFFIX for name in self._names()}
        return self.path / next(name for name in names if name.casefold() not in taken)

    def _names(self) -> list[str]:
        try:
            return sorted(each.name for each in self.path.iterdir())
        except OSError:
            return []

    def _files(self) -> list[Path]:
        """Lists the campaign files, including deleted ones that still have backups."""
        names = (name.removesuffix(".backups") for name in self._names() if name[0] != ".")
        paths = (self.path / name for name in dict.fromkeys(names) if name.lower().endswith(SUFFIX))
        return [path for path in paths if os.path.lexists(path) or list_backups(path)]


def campaign_view(path: Path, summary: Summary, translator: Translator) -> CampaignView:
    changed = datetime.fromtimestamp(summary.changed, UTC).isoformat(timespec="seconds")
    return CampaignView(
        name=printable(path.name),
        title=summary.title,
        game=summary.game,
        path=printable(str(path)),
        entries=summary.entries,
        party=list(summary.party),
        changed=None if summary.trouble else changed,
        put_away=is_put_away(path),
        removed=not os.path.lexists(path),
        trouble=translator.refusal(summary.trouble.reason) if summary.trouble else None,
    )
