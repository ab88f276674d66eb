"""`bestiary`: the templates and prepared fights."""

from collections.abc import Iterator

from shram.cli import gauges, sheets
from shram.cli.styled_text import Line, styled, wrapped
from shram.i18n import Translator
from shram.views.bestiary import Bestiary

_MOST_SHOWN = 100
_SHOWN_DETAILS = ("tier", "body", "note")


def render(answer: Bestiary, translator: Translator) -> Iterator[Line]:
    if not (answer.templates or answer.encounters):
        yield from wrapped("", Line(translator.say("bestiary.empty")))
    for sheet in answer.templates[:_MOST_SHOWN]:
        yield Line(
            (sheet.name, "bold"), "  ", gauges.points(sheet, translator) or gauges.gauge(sheet)
        )
        tags = (
            t for t in sheet.tags(translator) if t.level != "detail" or t.code in _SHOWN_DETAILS
        )
        yield from sheets.tag_lines("  ", tags)
    if more := len(answer.templates[_MOST_SHOWN:]):
        yield styled(f"… +{more}", "dim")
    if answer.encounters:
        yield styled(translator.say("bestiary.encounters"), "bold underline")
    for fight in answer.encounters:
        foes = ", ".join(f.template + f" ×{f.count}" * (f.count > 1) for f in fight.foes)
        hidden = f" · {translator.say('tag.hidden')}" * fight.hidden
        yield from wrapped(Line((fight.name, "bold"), "  "), Line(foes, (hidden, "dim")), 2)
