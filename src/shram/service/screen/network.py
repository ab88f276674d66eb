"""The page's calls about the address that phones are to use."""

from shram.core.errors import Refusal
from shram.core.records import View
from shram.engine.field_types import as_text
from shram.service.addresses import networks
from shram.service.operations import Call, operation
from shram.service.shelf import Shelf
from shram.views.answers import Done


class AddressOffer(View, frozen=True):
    url: str
    adapter: str
    # Whether it belongs to a VPN or a virtual machine, which a phone on Wi-Fi cannot reach.
    virtual: bool


class Reach(Done, frozen=True, kw_only=True):
    # The address that links use now.
    url: str
    # Whether the server listens beyond this computer, and so has addresses to pick from.
    lan: bool
    offers: list[AddressOffer]
    # How many other devices have reached the server since it started.
    devices: int


@operation("GET", "/screen/network", gm=True)
def reach(call: Call) -> Reach:
    return _current_reach(call.shelf)


def _current_reach(shelf: Shelf) -> Reach:
    """Lists the addresses, and moves the links to a working one if the network has changed."""
    offers = _offers(shelf)
    urls = [offer.url for offer in offers]
    wanted = shelf.lan.picked if shelf.lan and shelf.lan.picked in urls else next(iter(urls), None)
    if wanted and wanted != shelf.address.url:
        shelf.move_to(wanted)
    devices = len(shelf.lan.devices) if shelf.lan else 0
    return Reach(url=shelf.address.url, lan=bool(shelf.lan), offers=offers, devices=devices)


@operation("POST", "/screen/network", gm=True)
def pick(call: Call) -> Reach:
    shelf, url = call.shelf, as_text(call.body().get("url"))
    if not shelf.lan or url not in (offer.url for offer in _offers(shelf)):
        raise Refusal("bad-url.gone", text=url)
    shelf.lan.picked = url
    return _current_reach(shelf)


def _offers(shelf: Shelf) -> list[AddressOffer]:
    if not shelf.lan:
        return []
    given = [AddressOffer(shelf.lan.given, "--url", False)] if shelf.lan.given else []
    return given + [
        AddressOffer(f"http://{each.address}:{shelf.address.port}", each.adapter, each.virtual)
        for each in networks()
    ]
