"""The verbs that take over the terminal. Each loads its libraries only when it is given."""

from shram.campaign.registry import verb
from shram.campaign.verbs.fields import Flag
from shram.cli.terminal import Terminal
from shram.desk.verbs.campaign import FilePath


@verb("campaign", mode="terminal", standalone=True, local=True)
def play(terminal: Terminal) -> int:
    from shram.cli.prompt import converse

    return converse(terminal)


@verb("campaign", mode="terminal", standalone=True, local=True)
def run(
    terminal: Terminal, file: FilePath, *, keep_going: Flag = False, scratch: Flag = False
) -> int:
    from shram.cli.script import run_script

    return run_script(terminal, file, keep_going=keep_going, scratch=scratch)
