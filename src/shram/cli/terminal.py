"""Giving commands to a session and showing what comes of them."""

import os
import sys
from dataclasses import dataclass
from typing import Any

from shram.cli.output import print_json
from shram.cli.styled_text import styled, wrapped, write
from shram.commands.settings import Settings
from shram.core.errors import NotUnderstood, Refusal
from shram.i18n import Translator
from shram.service.invocation import Invocation
from shram.service.session import Session
from shram.views.answers import Answer


@dataclass(eq=False, repr=False)
class Terminal:
    session: Session
    settings: Settings
    json: bool = False
    # The verbs that hold the terminal now. None of them may start itself again.
    within: tuple[str, ...] = ()

    @property
    def translator(self) -> Translator:
        return Translator(self.settings.lang)

    def run_command(self, command: Any) -> int:
        """Carries out one command, shows its answer and gives its exit status."""
        try:
            invocation = self.session.invocation(command, self.settings)
            verb = invocation.verb
            if verb.mode == "terminal" and (not self.within or (self.within, verb.name) == _NESTED):
                inner = Terminal(
                    self.session, invocation.settings, self.json, (*self.within, verb.name)
                )
                with invocation.localized_errors():
                    status: int = verb.function(inner, **invocation.arguments())
                    return status
            self.show(self._carry_out(invocation), invocation.translator)
        except Refusal as refusal:
            return self.refuse(refusal, self.translator)
        except OSError:
            raise
        except Exception as fault:
            if os.environ.get("SHRAM_DEBUG"):
                raise
            return self.refuse(Refusal("internal", text=repr(fault)), self.translator)
        return 0

    def _carry_out(self, invocation: Invocation) -> Answer:
        if (
            invocation.verb.name == "restore"
            and not invocation.settings.preview
            and self._can_ask()
        ):
            from shram.cli.backups import ask_before_going_back

            ask_before_going_back(invocation)
        if invocation.verb.mode != "calculation" or not sys.stderr.isatty():
            return invocation.carry_out()
        from shram.cli.progress import progress_bar

        with progress_bar() as invocation.progress:
            return invocation.carry_out()

    def _can_ask(self) -> bool:
        """A script or another program must never be left waiting for an answer."""
        is_at_keyboard = all(each and each.isatty() for each in (sys.stdin, sys.stdout))
        return is_at_keyboard and not self.json and "run" not in self.within

    def show(self, answer: Answer, translator: Translator) -> None:
        if self.json:
            print_json(answer)
        else:
            from shram.cli.answers import show_answer

            show_answer(answer, translator)

    def refuse(self, refusal: Refusal, translator: Translator) -> int:
        from shram.views.refusals import refusal_view

        answer = refusal_view(refusal, translator)
        if self.json:
            print_json(answer)
        else:
            self.print_error(answer.error.message)
            if refusal.code in _MISSHAPEN and "verb" in refusal.details:
                self._give_examples(refusal.details["verb"], refusal.translator or translator)
        return 2 if isinstance(refusal, NotUnderstood) else 1

    def _give_examples(self, verb: str, translator: Translator) -> None:
        from shram.commands.help import help_on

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


# A script may be run from the prompt.
_NESTED = (("play",), "run")
# Refusals that are quickest cured by seeing how the command is written.
_MISSHAPEN = ("missing-argument", "extra-word", "unknown-option")
