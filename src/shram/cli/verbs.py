"""The verbs that take over the terminal. Heavy libraries are imported when the verb runs."""

from typing import Annotated

from shram.cli.script import run_script
from shram.cli.terminal import Terminal
from shram.engine import field_types
from shram.engine.verb import conflict, missing, verb
from shram.engine.verbs.fields import Flag
from shram.games import GAMES
from shram.service.addresses import USUAL_PORT
from shram.service.verbs.fields import FilePath, GameName
from shram.service.verbs.files import Encoding

Port = Annotated[int, field_types.Number(0, 65535)]
Text = Annotated[str, field_types.Text()]
Url = Annotated[str, field_types.Text(300)]


@verb("campaign", mode="terminal", standalone=True, local=True)
def play(terminal: Terminal) -> int:
    from shram.cli.prompt import run_prompt

    return run_prompt(terminal)


@verb("campaign", mode="terminal", standalone=True, local=True)
def run(
    terminal: Terminal,
    file: FilePath,
    *,
    keep_going: Flag = False,
    scratch: Flag = False,
    encoding: Encoding | None = None,
) -> int:
    return run_script(terminal, file, keep_going=keep_going, scratch=scratch, encoding=encoding)


@verb("campaign", mode="terminal", standalone=True, local=True)
def serve(
    terminal: Terminal,
    game: GameName | None = None,
    *,
    port: Port = USUAL_PORT,
    lan: Flag = False,
    demo: Flag = False,
    no_browser: Flag = False,
    host: Annotated[list[str], field_types.Repeated(field_types.Term())] | None = None,
    url: Url | None = None,
) -> int:
    from shram.cli.serve import open_table

    if game and not demo:
        raise missing("serve", "demo")
    practice = (game or GAMES.first.name) if demo else None
    open_table(
        terminal, port, lan=lan, demo=practice, browser=not no_browser, hosts=host or [], url=url
    )
    return 0


@verb("campaign", mode="terminal", standalone=True, local=True)
def host(
    terminal: Terminal,
    *,
    data: FilePath,
    url: Url,
    port: Port = USUAL_PORT,
    invite: Text | None = None,
    term: Annotated[int, field_types.Number(7, 36500)] | None = None,
    cap: Annotated[list[str], field_types.Repeated(field_types.Term())] | None = None,
    prefix: Text = "",
) -> int:
    from shram.cli.hosting import open_host

    open_host(terminal, data, url, port, invite=invite, term=term, limits=cap or [], prefix=prefix)
    return 0


@verb("campaign", mode="terminal", standalone=True, local=True)
def tables(
    terminal: Terminal,
    *,
    data: FilePath,
    relink: Url | None = None,
    backup: FilePath | None = None,
    remove: Url | None = None,
    force: Flag = False,
) -> int:
    from shram.cli.hosting import owned_folder, show
    from shram.service.hosting import owner

    asked = {"relink": relink, "backup": backup, "remove": remove}
    if len(given := [field for field, value in asked.items() if value]) > 1:
        raise conflict(*given[:2])
    folder, translator, preview = owned_folder(data), terminal.translator, terminal.settings.preview
    if relink:
        return show(terminal, owner.relink(folder, relink, translator, preview=preview))
    if backup:
        return show(terminal, owner.back_up(folder, backup, translator, preview=preview))
    if remove:
        return show(
            terminal, owner.delete(folder, remove, translator, force=force, preview=preview)
        )
    return show(terminal, owner.list_tables(folder, translator))
