"""`shram host`, and its owner's `shram tables`."""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from shram.cli.output import print_json
from shram.cli.styled_text import StyledLine, styled, wrapped, write
from shram.cli.terminal import Terminal
from shram.core.errors import Refusal
from shram.i18n import Translator
from shram.service.addresses import read_url
from shram.service.hosting.folder import HostFolder
from shram.service.hosting.limits import read_limits
from shram.service.hosting.owner import OwnersAnswer
from shram.service.hosting.table import Hosting


def open_host(
    terminal: Terminal,
    data: Path,
    url: str,
    port: int,
    *,
    invite: str | None,
    term: int | None,
    limits: list[str],
    prefix: str,
) -> None:
    folder = owned_folder(data)
    # The web stack is slow to import, and `shram tables` does not need it.
    from shram.server import guard, server
    from shram.server.hosting import host, jobs

    url, allowed, translator = read_url(url), read_limits(limits), terminal.translator
    if not re.fullmatch("[0-9a-f]{0,2}", prefix):
        raise Refusal("bad-prefix", text=prefix)
    invite = (invite or os.environ.get("SHRAM_INVITE", "")).strip() or None
    terminal.session.close()
    with server.listen(port, lan=False) as socket:
        port = socket.getsockname()[1]
        hosting = Hosting(folder, folder.prepare(url, term), allowed, translator.lang, port, prefix)

        def announce() -> None:
            if terminal.json:
                print_json({"ok": True, "port": port, "url": url})
            else:
                write(styled(translator.say("host.ready", port=str(port), url=url)))
                sys.stdout.flush()

        jobs.start_logging()
        site, names = host.Host(hosting, invite), guard.Names([], url)
        server.run(site, socket, names, on_ready=announce, proxy="127.0.0.1")


def owned_folder(data: Path) -> HostFolder:
    """Checks that this user owns the folder, and makes new files readable by that user alone."""
    if sys.platform == "win32":
        raise Refusal("not-here.windows")
    # Root would leave files that the host cannot open.
    if data.is_dir() and (data / "host.json").exists() and data.stat().st_uid != os.geteuid():
        raise Refusal("not-a-host.user", path=str(data), user=data.owner())
    os.umask(0o077)
    return HostFolder(data)


def show(terminal: Terminal, answer: OwnersAnswer) -> int:
    """Prints the answer. Gives the exit code, which is 1 if a table was left out of a backup."""
    if terminal.json:
        print_json(answer)
    else:
        for line in _lines(answer, terminal.translator):
            write(line)
    return int(bool(answer.failed))


def _lines(answer: OwnersAnswer, translator: Translator) -> Iterator[StyledLine]:
    for each in answer.tables:
        facts = translator.say(
            "host.table", entries=each.entries, size=each.megabytes, used=each.used
        )
        game = f"{translator.word('game', each.game)} · " if each.game else ""
        yield StyledLine(
            (each.id, "cyan"), "  ", (each.title or "—", "bold"), (f"  {game}{facts}", "dim")
        )
        if each.trouble:
            yield from wrapped("  ", styled(each.trouble, "red"))
    if answer.url:
        yield styled(answer.url, "cyan")
    yield from wrapped("", styled(answer.text))
