"""`shram play`: a prompt with history and completion."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress

from platformdirs import user_state_path
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory

from shram.cli.script import command_in, piped_lines, run_lines
from shram.cli.styled_text import styled, wrapped, write
from shram.cli.terminal import Terminal
from shram.commands.completing import complete
from shram.commands.vocabulary import Vocabulary
from shram.core.errors import Refusal
from shram.engine.field_types import Scope
from shram.engine.state import State
from shram.games import GAMES
from shram.storage.backups import make_backup
from shram.views.table import clock_text, table_view


class _CommandCompleter(Completer):
    def __init__(self, scope: Scope, vocabulary: Vocabulary) -> None:
        self.scope, self.vocabulary = scope, vocabulary

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        start, offers = complete(document.text_before_cursor, self.scope, self.vocabulary)
        for word, hint in offers:
            yield Completion(word, start - document.cursor_position, display_meta=hint)


def run_prompt(terminal: Terminal) -> int:
    if not sys.stdin.isatty():
        return run_lines(terminal, piped_lines(), keep_going=True)
    translator = terminal.translator
    for sentence in wrapped("", styled(translator.say("play.welcome"))):
        write(sentence)
    if terminal.session.file.path.exists():
        if terminal.run_command("show") == 0:
            _back_up(terminal)
    else:
        print(translator.say("play.no-campaign"))
    session: PromptSession[str] = PromptSession(history=_history(), reserve_space_for_menu=5)
    quit_words = translator.spellings("play", "quit")
    while True:
        state, toolbar = State.fresh(GAMES.first), None
        with suppress(Refusal):
            state = terminal.session.file.state()
            toolbar = clock_text(table_view(state), translator)
        try:
            words = _CommandCompleter(Scope(state, translator.lang), terminal.session.vocabulary)
            line = session.prompt("shram> ", completer=words, bottom_toolbar=toolbar).strip()
            if line.lower() in quit_words:
                return 0
            if line := command_in(line):
                terminal.run_command(line)
        except KeyboardInterrupt:
            continue
        except EOFError:
            return 0


def _back_up(terminal: Terminal) -> None:
    """Makes a backup, for a GM who never starts the server. A failure is only reported."""
    try:
        make_backup(terminal.session.file.store, "play")
    except Refusal as refusal:
        terminal.refuse(refusal, terminal.translator)


def _history() -> History:
    folder = user_state_path("shram", appauthor=False)
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return FileHistory(folder / "typed.txt") if os.access(folder, os.W_OK) else InMemoryHistory()
