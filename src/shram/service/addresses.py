"""The server's network addresses, as they appear in links."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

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
    # The local port of the server, if it runs on this computer.
    port: int | None = None


class Network(NamedTuple):
    address: str
    adapter: str
    # Whether the adapter belongs to a VPN or a virtual machine.
    virtual: bool


@dataclass
class Lan:
    """How other devices reach a server."""

    # The address from `--url`.
    given: str | None = None
    # The address that the GM picked on the page.
    picked: str | None = None
    devices: set[str] = field(default_factory=set)


def link_to(address: str, token: str) -> str:
    """Puts the token in the fragment, which browsers never send, so no server logs it."""
    return f"{address}/#{token}"


def qr_rows(text: str, *, error_level: str, border: int) -> list[list[int]]:
    """Returns a QR code's cells, with 1 for a dark one."""
    import segno

    return [list(row) for row in segno.make_qr(text, error=error_level).matrix_iter(border=border)]


def read_url(text: str) -> str:
    """Normalises a URL as browsers do for `Origin`: lower case, Punycode, no default port."""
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
    return f"{parts.scheme}://{name}" + ("" if port in (None, usual) else f":{port}")


def record_address(store: Store, address: Address) -> None:
    """Stores the server's address for `link`, which may be run in another process."""
    for key, value in (("address", address.url), ("port", str(address.port or ""))):
        if store.setting(key) != value:
            store.set_setting(key, value)


def recorded_address(store: Store) -> Address | None:
    url = store.setting("address")
    # Format 1 did not store the port separately.
    port = store.setting("port") or (url or "").rpartition(":")[2]
    return Address(url, int(port) if re.fullmatch("[0-9]{1,5}", port) else None) if url else None


def is_listening(address: Address) -> bool:
    """Checks by connecting, because a killed server leaves its address in the file."""
    import socket

    try:
        socket.create_connection(("127.0.0.1", address.port or 0), timeout=0.3).close()
    except (OSError, OverflowError):
        return False
    return True


def networks() -> list[Network]:
    """Lists this computer's IPv4 addresses, likeliest home network first, sending nothing."""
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
    """Sorts (address, adapter name) pairs, the likeliest home network first."""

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


_PREFERENCES_FILE = "desktop.json"


class Preferences(msgspec.Struct):
    """The launcher's saved port and address, so that players' bookmarks keep working."""

    port: int = USUAL_PORT
    phones: bool = False
    picked: str | None = None

    @staticmethod
    def read(folder: Path) -> "Preferences":
        with suppress(OSError, msgspec.MsgspecError):
            preferences = msgspec.json.decode(
                (folder / _PREFERENCES_FILE).read_bytes(), type=Preferences
            )
            if 0 <= preferences.port < 2**16:
                return preferences
        return Preferences()

    def write(self, folder: Path) -> None:
        with suppress(OSError):
            (folder / _PREFERENCES_FILE).write_bytes(msgspec.json.encode(self))
