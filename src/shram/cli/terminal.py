"""Runs commands on a session, and prints their answers and refusals."""

import os
import sys
from contextlib import suppress
from dataclasses import dataclass, replace

from shram.cli.answers import answer_lines, show_answer
from shram.cli.output import print_json, progress_bar
from shram.cli.styled_text import styled, wrapped, write
from shram.commands.help import help_on
from shram.commands.reading import Words
from shram.commands.settings import Settings
from shram.core.errors import NotUnderstood, Refusal
from shram.i18n import Translator
from shram.service.invocation import Invocation
from shram.service.session import Session
from shram.service.verbs.restore import Restored
from shram.views.answers import Answer
from shram.views.refusals import refusal_view


@dataclass(eq=False, repr=False)
class Terminal:
    session: Session
    settings: Settings
    json: bool = False
    # The terminal verbs (`play`, `run`) that are running now, outermost first.
    running: tuple[str, ...] = ()

    @property
    def translator(self) -> Translator:
        return Translator(self.settings.lang)

    def run_command(self, command: str | Words) -> int:
        """Runs one command, prints its answer and returns its exit status."""
        try:
            invocation = self.session.invocation(command, self.settings)
            verb = invocation.verb
            running = (*self.running, verb.name)
            if verb.mode == "terminal" and (not self.running or running == _ALLOWED_NESTING):
                inner = replace(self, settings=invocation.settings, running=running)
                with invocation.localized_errors():
                    status: int = verb.function(inner, **invocation.arguments())
                    return status
            answer = self._execute(invocation)
            if self.json:
                print_json(answer)
            else:
                show_answer(answer, invocation.translator)
        except Refusal as refusal:
            return self.refuse(refusal, self.translator)
        except OSError:
            raise
        except Exception as fault:
            if os.environ.get("SHRAM_DEBUG"):
                raise
            return self.refuse(Refusal("internal", text=repr(fault)), self.translator)
        return 0

    def _execute(self, invocation: Invocation) -> Answer:
        is_restore = invocation.verb.name == "restore" and not invocation.settings.preview
        if is_restore and self._can_ask():
            _confirm_restore(invocation)
        if invocation.verb.mode != "calculation" or not sys.stderr.isatty():
            return invocation.carry_out()
        with progress_bar() as invocation.progress:
            return invocation.carry_out()

    def _can_ask(self) -> bool:
        """A script or another program must never be left waiting for an answer."""
        is_at_keyboard = all(each and each.isatty() for each in (sys.stdin, sys.stdout))
        return is_at_keyboard and not self.json and "run" not in self.running

    def refuse(self, refusal: Refusal, translator: Translator) -> int:
        """Prints a refusal and returns its exit status."""
        answer = refusal_view(refusal, translator)
        if self.json:
            print_json(answer)
        else:
            self.print_error(answer.error.message)
            if refusal.code in _SYNTAX_ERRORS and "verb" in refusal.details:
                self._print_examples(refusal.details["verb"], refusal.translator or translator)
        return 2 if isinstance(refusal, NotUnderstood) else 1

    def _print_examples(self, verb: str, translator: Translator) -> None:
        write(styled(translator.say("guide.examples"), "bold"), sys.stderr)
        for page in help_on(verb, self.session.vocabulary, self.session.file.game(), translator):
            for example in page.text.examples:
                write(styled(f"  {example}"), sys.stderr)

    def print_error(self, text: str) -> None:
        sys.stdout.flush()
        for sentence in text.split("\n"):
            indent = sentence[: len(sentence) - len(sentence.lstrip())]
            for line in wrapped(indent, styled(sentence.lstrip(), "red")):
                write(line, sys.stderr)


# Terminal verbs cannot be nested, except that `run` may be given inside `play`.
_ALLOWED_NESTING = ("play", "run")
# After these refusals the verb's examples are printed.
_SYNTAX_ERRORS = ("missing-argument", "extra-word", "unknown-option")


def _confirm_restore(invocation: Invocation) -> None:
    """Asks before a restore sets entries aside, and raises Refusal unless the user agrees."""
    preview = replace(
        invocation, settings=invocation.settings.changed({"preview": True})
    ).carry_out()
    if not isinstance(preview, Restored) or not preview.set_aside:
        return
    translator = Translator(invocation.settings.lang)
    for line in answer_lines(preview, translator):
        write(line)
    with suppress(EOFError):
        if input(f"{translator.say('backups.ask')} ").strip().lower() in ("y", "yes", "д", "да"):
            return
    refusal = Refusal("nothing-to-do.declined")
    refusal.translator = translator
    raise refusal
