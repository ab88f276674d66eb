"""`restore`: the list of backups, or what was done."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from shram.cli.styled_text import Line, styled, write
from shram.core.errors import Refusal
from shram.i18n import Translator
from shram.service.invocation import Invocation
from shram.service.verbs.restore import Backups, Restored


def ask_before_going_back(invocation: Invocation) -> None:
    """For someone at the keyboard. Refuses unless they agree, or nothing would be set aside."""
    told = replace(invocation, settings=invocation.settings.changed({"preview": True})).carry_out()
    if not isinstance(told, Restored) or not told.set_aside:
        return
    translator = Translator(invocation.settings.lang)
    for line in render(told, translator):
        write(line)
    with suppress(EOFError):
        if input(f"{translator.say('backups.ask')} ").strip().lower() in ("y", "yes", "д", "да"):
            return
    refusal = Refusal("nothing-to-do.declined")
    refusal.translator = translator
    raise refusal


def render(answer: Backups | Restored, translator: Translator) -> Iterator[Line]:
    # Never broken, so that a path can be copied.
    yield from (styled(str(each.text), "") for each in answer.notes)
    for backup in answer.backups if isinstance(answer, Backups) else ():
        yield Line((f"{backup.number:>4}  ", "bold"), backup.text)
