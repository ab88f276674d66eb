"""An answer as text. It is drawn from the same JSON that a program would get."""

from importlib import import_module

from rich.text import Text

from shram.catalogue import Speaker
from shram.cli.paint import console
from shram.language.answers import Answer

# The module whose `render` draws a verb's answer, where `results` does not.
_DRAWN_BY = {
    "show": "sheets",
    "log": "log",
    "help": "help",
    "link": "link",
    "rules": "rules",
    "import": "files",
    "profile": "odds",
    "odds": "odds",
    "duel": "odds",
    "simulate": "odds",
}


def show_answer(answer: Answer, speaker: Speaker) -> None:
    out = console()
    module = import_module(f"shram.cli.{_DRAWN_BY.get(answer['verb'], 'results')}")
    with out:
        for piece in module.render(answer, speaker):
            out.print(piece, soft_wrap=isinstance(piece, Text | str))
        if answer.get("preview"):
            out.print(Text(speaker.say("table.preview"), "bold yellow"))
        elif answer["entry"]:
            out.print(Text(speaker.say("table.entry", entry=answer["entry"]), "dim"))
