"""Starts the web server, for `shram serve` or for the double-click launcher."""

import logging
import os
import sys
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from socket import socket
from typing import NamedTuple

from shram.cli.answers import link_with_code
from shram.cli.output import print_json
from shram.cli.styled_text import StyledLine, styled, write
from shram.cli.terminal import Terminal
from shram.core.errors import Refusal
from shram.i18n import Translator
from shram.server.desktop import Desktop
from shram.server.guard import Names
from shram.server.home import Home
from shram.server.server import listen, run
from shram.service.addresses import USUAL_PORT, Lan, Preferences, lan_addresses, link_to, read_url
from shram.service.data_folder import MAIN, usual_folder
from shram.service.shelf import Shelf


class Links(NamedTuple):
    url: str
    gm_token: str
    lan_url: str | None
    shelf_url: str | None


def open_table(
    terminal: Terminal,
    port: int,
    *,
    lan: bool,
    demo: str | None,
    browser: bool,
    hosts: list[str],
    url: str | None,
) -> None:
    translator, url = terminal.translator, url and read_url(url)
    path, vocabulary = terminal.session.file.path, terminal.session.vocabulary
    folder = path.parent if not demo and path == usual_folder() / MAIN else None
    terminal.session.close()
    # If `--url` names one of this computer's addresses (a VPN's, say), it must be listened on.
    lan = lan or bool(url and url.partition("://")[2].partition(":")[0] in lan_addresses())
    with listen(port, lan=lan) as listener:
        port = listener.getsockname()[1]
        local = f"http://127.0.0.1:{port}"
        shared = url or next((f"http://{each}:{port}" for each in lan_addresses() if lan), None)
        shelf = Shelf(path, shared or local, translator.lang, demo, vocabulary, folder, port)
        shelf.lan = Lan(url) if lan else None
        links = Links(
            link_to(local, shelf.token),
            shelf.token,
            shared and link_to(shared, shelf.token),
            shelf.key and link_to(local, shelf.key),
        )

        def announce() -> None:
            if terminal.json:
                print_json({"ok": True, **links._asdict()})
            else:
                for text in _welcome(shelf, links, translator, url):
                    write(text)
                sys.stdout.flush()
            if shelf.unreadable:
                terminal.print_error(translator.refusal(shelf.unreadable.reason))
            if failure := shelf.main.no_backup:
                terminal.print_error(translator.say("serve.no-backup", reason=failure.reason))
            if browser:
                first = links.shelf_url or links.url
                threading.Thread(target=webbrowser.open, args=(first,), daemon=True).start()

        if not os.environ.get("SHRAM_DEBUG"):
            logging.disable()
        with closing(shelf):
            run(Home(shelf), listener, Names(hosts, url, lan), on_ready=announce)


def _welcome(
    shelf: Shelf, links: Links, translator: Translator, url: str | None
) -> Iterator[StyledLine]:
    yield styled(translator.say("serve.ready"), "bold")
    # The shelf's link opens the same table, and has the other campaigns and the backups too.
    yield styled(links.shelf_url or links.url, "cyan")
    if links.lan_url:
        yield styled(translator.say("serve.url" if url else "serve.lan"), "bold")
        yield from link_with_code(links.lan_url)
    elif shelf.lan:
        yield styled(translator.say("serve.no-lan"), "bold")
    yield styled(
        translator.say("serve.demo" if shelf.session.demo else "serve.campaign", path=shelf.path)
    )
    yield styled(translator.say("serve.stop"), "dim")


def serve_desktop(folder: Path, lang: str) -> int:
    """Serves the data folder for the launcher, and prints the port once it is ready."""
    logging.disable()
    preferences = Preferences.read(folder)
    with _listener(preferences.port) as listener:
        preferences.port = listener.getsockname()[1]
        preferences.write(folder)
        address = f"http://127.0.0.1:{preferences.port}"
        with closing(
            Shelf(folder / MAIN, address, lang, folder=folder, port=preferences.port)
        ) as shelf:
            site = Desktop(shelf, preferences)
            run(
                site,
                listener,
                Names([], None, lan=True),
                on_ready=lambda: print(preferences.port, flush=True),
                on_accepting=site.accept_with,
            )
    return 0


def _listener(port: int) -> socket:
    """Listens on this port or a usual one, or else on any: Windows reserves whole ranges."""
    for each in (port, *range(USUAL_PORT, USUAL_PORT + 10)):
        with suppress(Refusal):
            return listen(each, lan=False)
    return listen(0, lan=False)
