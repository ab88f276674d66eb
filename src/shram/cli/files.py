"""`import`: who and what came in, and then what was passed over."""

from collections.abc import Iterator

from shram.cli import gauges, sheets
from shram.cli.styled_text import Line, styled, wrapped
from shram.i18n import Translator
from shram.views.imports import ImportedCampaign, ImportedEntry

_MOST_SHOWN = 60
_DOUBTS = ("unread", "assumed")


def render(answer: ImportedCampaign | ImportedEntry, translator: Translator) -> Iterator[Line]:
    entry = answer if isinstance(answer, ImportedEntry) else None
    before = {change.name: change.before for change in entry.changes} if entry else {}
    cards = {card.name: card for card in entry.weapons_before} if entry else {}
    everyone = [*answer.characters, *(entry.templates if entry else ())]
    fights = entry.encounters if entry else []
    for sheet in everyone[:_MOST_SHOWN]:
        name = sheet.name
        yield from gauges.change("", name, before.get(name), sheet, translator)
        found = sheet.tags(translator)
        known = [tag.text for tag in found if tag.code in ("tier", "body")]
        shown = [tag.text for tag in found if tag.level != "detail"]
        told = ["NPC"] * sheet.npc + known + shown
        yield from wrapped("  ", styled(" · ".join(dict.fromkeys(told)), "dim"))
    for fight in fights[:_MOST_SHOWN]:
        foes = ", ".join(f"{each.template} ×{each.count}" for each in fight.foes)
        yield from wrapped(styled(f"{fight.name}  ", "bold"), styled(foes), 2)
    for card in answer.weapons[:_MOST_SHOWN]:
        if (old := cards.get(card.name, card)) != card:
            yield styled(translator.say("import.before"), "dim")
            yield from sheets.weapon_card(old, translator)
            yield styled(translator.say("import.after"), "dim")
        yield from sheets.weapon_card(card, translator)
    if more := sum(max(0, len(each) - _MOST_SHOWN) for each in (everyone, fights, answer.weapons)):
        yield styled(f"… +{more}", "dim")
    for code, text in dict.fromkeys((note.code, str(note.text)) for note in answer.notes):
        yield from wrapped("", styled(text, "yellow" if code in _DOUBTS else ""), 2)
