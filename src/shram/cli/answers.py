"""An answer as text. It is drawn from the same view that a program would get."""

import sys
from importlib import import_module

from shram.cli.styled_text import styled, write
from shram.i18n import Translator
from shram.views.answers import Answer

# The module whose `render` draws a verb's answer, where `results` does not.
_DRAWN_BY = {
    "show": "sheets",
    "log": "log",
    "recap": "recap",
    "restore": "backups",
    "bestiary": "bestiary",
    "help": "help",
    "link": "link",
    "campaigns": "campaigns",
    "rules": "rules",
    "import": "files",
    "profile": "odds",
    "odds": "odds",
    "duel": "odds",
    "simulate": "odds",
    "danger": "odds",
    "chances": "odds",
    "balance": "odds",
}


def show_answer(answer: Answer, translator: Translator) -> None:
    module = import_module(f"shram.cli.{_DRAWN_BY.get(answer.verb, 'results')}")
    for piece in module.render(answer, translator):
        write(piece)
    if answer.preview:
        write(styled(translator.say("table.preview"), "bold yellow"))
    elif answer.entry:
        write(styled(translator.say("table.entry", entry=answer.entry), "dim"))
    sys.stdout.flush()
