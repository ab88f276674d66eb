"""The page's operations on the shelf of campaigns."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from shram.commands.reading import Typed
from shram.core.records import View
from shram.core.text import read_text
from shram.engine.field_types import as_text
from shram.games import GAMES
from shram.i18n import Translator
from shram.service.addresses import link_to
from shram.service.campaign_copies import copy_campaign, create_from_upload
from shram.service.data_folder import CREATED_BY, campaign_view, put_away, request_hash, summary_of
from shram.service.operations import Call, operation
from shram.service.session import Session
from shram.storage.store import Store
from shram.views.answers import Done
from shram.views.shelf import CampaignView

MOST_CAMPAIGN_BYTES = 256 * 2**20


class GameOffer(View, frozen=True):
    game: str
    name: str


class ShelfView(Done, frozen=True, kw_only=True):
    # The latest first, with those put away.
    campaigns: list[CampaignView]
    # The name of the one that the terminal takes when no other is named. It may not exist.
    main: str
    games: list[GameOffer]


class Shelved(Done, frozen=True, kw_only=True):
    campaign: CampaignView


class Opened(Shelved, frozen=True, kw_only=True):
    """An opened campaign, with the GM's link to it."""

    token: str
    url: str


def game_offers(lang: str) -> list[GameOffer]:
    return [GameOffer(game, Translator(lang).word("game", game)) for game in GAMES]


@operation("GET", "/screen/shelf", shelf=True)
def campaigns(call: Call) -> ShelfView:
    found = call.folder.views(Translator(call.lang))
    return ShelfView(campaigns=found, main=call.shelf.path.name, games=game_offers(call.lang))


@operation("POST", "/screen/shelf/create", shelf=True)
def create(call: Call) -> Opened:
    body = call.body()
    like = str(call.folder.file_named(as_text(body["like"]))) if body.get("like") else None
    title = title_in(body.get("title"))
    args = {"game": body.get("game"), "title": title, "starter": body.get("starter"), "like": like}

    def make() -> Path:
        path = _new_campaign_path(call, title)
        with closing(Session(path, call.shelf.vocabulary)) as session:
            session.execute(Typed("new", args), call.settings)
        return path

    return _opened(call, _create_once(call, body.get("request_id"), make))


@operation("POST", "/screen/shelf/upload", shelf=True, most_bytes=MOST_CAMPAIGN_BYTES)
def upload(call: Call) -> Opened:
    """A `.shram` file or a campaign's JSON becomes a new campaign. Nothing is overwritten."""
    name = call.params.get("name") or ""

    def make() -> Path:
        path = _new_campaign_path(call, Path(name.replace("\\", "/")).stem)
        create_from_upload(call.data, name, path, call.lang)
        return path

    return _opened(call, _create_once(call, call.params.get("request_id"), make))


@operation("POST", "/screen/shelf/open", shelf=True)
def open_(call: Call) -> Opened:
    path = _requested_path(call)
    put_away(path, away=False)
    return _opened(call, path)


@operation("POST", "/screen/shelf/copy", shelf=True)
def copy(call: Call) -> Shelved:
    title = title_in(call.body().get("title"))
    make = partial(copy_campaign, _requested_path(call), call.folder, title, call.lang)
    return _shelved(call, _create_once(call, call.body().get("request_id"), make))


@operation("POST", "/screen/shelf/put-away", shelf=True)
def put_away_(call: Call) -> Shelved:
    put_away(path := _requested_path(call), away=True)
    call.shelf.campaign_at(path).release()
    return _shelved(call, path)


@operation("POST", "/screen/shelf/bring-back", shelf=True)
def bring_back(call: Call) -> Shelved:
    put_away(path := _requested_path(call), away=False)
    return _shelved(call, path)


def title_in(given: object) -> str | None:
    """Reads an optional title. A form sends an empty field as an empty string."""
    text = "" if given is None else as_text(given)
    return read_text(text) if text.strip() else None


def _create_once(call: Call, request_id: object, make: Callable[[], Path]) -> Path:
    """Calls `make`, unless this is a retry of a request that already created a campaign."""
    if not (digest := request_hash(request_id, call.data)):
        return make()
    for path, summary in call.folder.summaries().items():
        if summary.created_by == digest:
            return path
    with closing(Store(path := make())) as store, store.transaction(write=True):
        store.set_setting(CREATED_BY, digest)
    return path


def _requested_path(call: Call) -> Path:
    return call.folder.file_named(as_text(call.body().get("name")))


def _new_campaign_path(call: Call, title: str | None) -> Path:
    """Picks a path. The first campaign is the main one, so that the terminal finds it too."""
    folder = call.folder
    is_first = not folder.summaries() and call.shelf.path.parent == folder.path
    return call.shelf.path if is_first else folder.free_path(title)


def _shelved(call: Call, path: Path) -> Shelved:
    return Shelved(campaign=campaign_view(path, summary_of(path), Translator(call.lang)))


def _opened(call: Call, path: Path) -> Opened:
    token = call.shelf.open(path)
    url = link_to(call.shelf.address.url, token)
    return Opened(campaign=_shelved(call, path).campaign, token=token, url=url)
