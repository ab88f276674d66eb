"""`log`: the history, round by round."""

from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from shram.cli.results import account
from shram.cli.styled_text import Line, styled, wrapped
from shram.i18n import Translator
from shram.views.answers import Log
from shram.views.entries import EntryView
from shram.views.table import round_text, shown_round


def render(answer: Log, translator: Translator) -> Iterator[Line]:
    if answer.more or not answer.entries:
        yield styled(translator.say("log.more" if answer.more else "log.empty"), "dim")
    for (scene, round_), entries in groupby(answer.entries, _moment):
        yield styled(round_text(scene, round_, translator), "bold underline")
        for entry in entries:
            yield from _entry(entry, translator)


def _moment(entry: EntryView) -> tuple[int, int | None]:
    return entry.scene, shown_round(entry.round)


def _entry(entry: EntryView, translator: Translator) -> Iterator[Line]:
    number, indent = (f"{entry.entry:>4}  ", "bold"), " " * 6
    if entry.undone:
        yield Line(
            number, (entry.text, "dim strike"), (f"  [{translator.say('log.undone')}]", "red")
        )
        return
    mark = (
        f"  [{translator.say('log.corrected', corrected_by=entry.corrected_by)}]"
        if entry.corrected_by
        else ""
    )
    yield Line(number, (entry.text, "cyan"), (mark, "yellow"))
    # An undo or a correction has a note that says the same.
    if entry.kind == "command":
        yield from wrapped(indent, styled(entry.sentence, ""), len(indent) + 2)
    named = {told.name for told in entry.notes} | {hit.target for hit in entry.hits}
    changes = [c for c in entry.changes if c.before != c.after or c.name in named]
    yield from account(replace(entry, changes=changes), translator, indent=indent)
    if entry.rolls:
        dice = [f"d{roll.sides}={roll.face}" for roll in entry.rolls]
        yield styled(indent + translator.say("log.dice", dice=dice), "dim")
