"""The addresses that links carry."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import msgspec

from shram.core.errors import Refusal
from shram.storage.store import Store

USUAL_PORT = 8420

# Words in an adapter's name. Phones reach none of these unless they join the same VPN.
_NOT_A_LAN = re.compile(
    r"docker|veth|br-|virbr|vmnet|vbox|virtual|vmware|hyper-v|wsl|vpn|radmin|hamachi|tailscale"
    r"|zerotier|wireguard|wintun|\b(u?tun|tap|wg|zt|ppp|ham)"
)
# Windows names its own hotspot's adapter "Wi-Fi Direct Virtual Adapter".
_HOTSPOT = "192.168.137.1"


class Address(NamedTuple):
    url: str
    # Where the server listens on this computer, if it is one that does.
    port: int | None = None


class Network(NamedTuple):
    address: str
    adapter: str
    # A VPN's or a virtual machine's.
    virtual: bool


@dataclass
class Lan:
    """How other devices reach a server."""

    # With `--url`.
    given: str | None = None
    # By the GM, on the page.
    picked: str | None = None
    devices: set[str] = field(default_factory=set)


def link_to(address: str, token: str) -> str:
    """A browser never sends the fragment, so the token reaches no log on its way."""
    return f"{address}/#{token}"


def read_url(text: str) -> str:
    """As a browser would write it in `Origin`: lower case, Punycode, no usual port."""
    from urllib.parse import urlsplit

    try:
        parts = urlsplit(text.strip())
        name, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        raise Refusal("bad-url", text=text) from None
    usual = {"http": 80, "https": 443}.get(parts.scheme)
    if not usual or not re.fullmatch(r"[\w.:-]+", name) or "@" in parts.netloc or port == 0:
        raise Refusal("bad-url", text=text)
    if parts.path.strip("/") or parts.query or parts.fragment:
        raise Refusal("bad-url.path", text=text)
    name = f"[{name}]" if ":" in name else name
    return f"{parts.scheme}://{name}" + f":{port}" * (port not in (None, usual))


def record_address(store: Store, address: Address) -> None:
    """For `link`, which may be given in another process."""
    for key, value in (("address", address.url), ("port", str(address.port or ""))):
        if store.setting(key) != value:
            store.remember(key, value)


def recorded_address(store: Store) -> Address | None:
    url = store.setting("address")
    # Format 1 kept no port apart from the address.
    port = store.setting("port") or (url or "").rpartition(":")[2]
    return Address(url, int(port) if re.fullmatch("[0-9]{1,5}", port) else None) if url else None


def is_listening(address: Address) -> bool:
    """A server that was killed has had no chance to say so in the file."""
    import socket

    try:
        socket.create_connection(("127.0.0.1", address.port or 0), timeout=0.3).close()
    except (OSError, OverflowError):
        return False
    return True


def networks() -> list[Network]:
    """This computer's IPv4 addresses, the likeliest home network first. It sends nothing."""
    import ifaddr

    return ranked(
        [
            (each.ip, adapter.nice_name)
            for adapter in ifaddr.get_adapters()
            for each in adapter.ips
            if isinstance(each.ip, str)
        ]
    )


def ranked(adapters: list[tuple[str, str]]) -> list[Network]:
    """Each is an address with its adapter's name."""
    from ipaddress import ip_address

    def is_virtual(ip: str, name: str) -> bool:
        # Radmin, Hamachi and Tailscale take addresses that no home router gives.
        return not ip_address(ip).is_private or bool(_NOT_A_LAN.search(name.lower()))

    found = [
        Network(ip, name, ip != _HOTSPOT and is_virtual(ip, name))
        for ip, name in adapters
        if not (address := ip_address(ip)).is_loopback and not address.is_link_local
    ]
    return sorted(
        found,
        key=lambda each: (
            each.virtual,
            each.address != _HOTSPOT,
            not each.address.startswith("192.168."),
        ),
    )


def lan_addresses() -> list[str]:
    return [each.address for each in networks()]


_FILE = "desktop.json"


class Preferences(msgspec.Struct):
    port: int = USUAL_PORT
    phones: bool = False
    picked: str | None = None

    @staticmethod
    def read(folder: Path) -> "Preferences":
        with suppress(OSError, msgspec.MsgspecError):
            preferences = msgspec.json.decode((folder / _FILE).read_bytes(), type=Preferences)
            if 0 <= preferences.port < 2**16:
                return preferences
        return Preferences()

    def write(self, folder: Path) -> None:
        with suppress(OSError):
            (folder / _FILE).write_bytes(msgspec.json.encode(self))
