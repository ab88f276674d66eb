"""Draws lists of characters: the answers of `show`, `bestiary` and `import`."""

from collections.abc import Iterable, Iterator

from shram.cli import gauges
from shram.cli.styled_text import StyledLine, flow, styled, window_width, wrapped
from shram.i18n import Translator
from shram.views.answers import Answer, Overview
from shram.views.bestiary import Bestiary
from shram.views.imports import ImportedCampaign, ImportedEntry
from shram.views.sheets import SheetView, Tag
from shram.views.table import WeaponView, clock_text

_STYLES = {"alarm": "bold red", "harm": "yellow", "plain": "dim", "detail": ""}
_DOT = styled(" · ", "dim")
# The name column is no wider than this. A longer name shifts only its own row.
_WIDEST_NAME = 24
# With less room than this beside the columns, tags go under their row.
_LEAST_ROOM = 34


def tag_lines(head: str | StyledLine, found: Iterable[Tag]) -> Iterator[StyledLine]:
    texts = [
        styled(f"! {tag.text}" if tag.level == "alarm" else tag.text, _STYLES[tag.level])
        for tag in found
    ]
    return flow(StyledLine(head), texts, _DOT) if texts else iter(())


def show_lines(answer: Answer, translator: Translator) -> Iterator[StyledLine]:
    if not isinstance(answer, Overview):
        for sheet in answer.characters:
            yield from gauges.sheet_line(sheet, translator)
            yield from (line for tag in sheet.tags(translator) for line in tag_lines("  ", [tag]))
        return
    if answer.title:
        yield styled(answer.title, "bold underline")
    yield from wrapped("", styled(clock_text(answer.table, translator), "bold"), 2)
    away = [s.name for s in answer.characters if isinstance(s, SheetView) and s.benched]
    if len(away) < len(answer.characters):
        yield from _table(answer, away, translator)
    if away or not answer.characters:
        yield from wrapped(
            "", StyledLine(translator.say("table.away" if away else "table.empty", names=away)), 2
        )
    for sheet in (each for each in answer.characters if each.name in away):
        alarms = (tag for tag in sheet.tags(translator) if tag.level == "alarm")
        yield from tag_lines(StyledLine("  ", (sheet.name, "bold"), "  "), alarms)
    if answer.weapons:
        yield styled(translator.say("table.weapons"), "bold")
        yield from (line for card in answer.weapons for line in weapon_card(card, translator))


def _table(answer: Overview, away: list[str], translator: Translator) -> Iterator[StyledLine]:
    places = {name: n for n, slot in enumerate(answer.order) for name in slot.names}
    present = (s for s in answer.characters if s.name not in away)
    sheets = sorted(present, key=lambda s: places.get(s.name, len(places)))
    numbers = [
        translator.number(answer.order[places[s.name]].initiative or 0) if s.name in places else ""
        for s in sheets
    ]
    digits, acting = max(map(len, numbers)), set(answer.table.turn)
    rows = [
        [
            StyledLine(
                f"{'▸' if sheet.name in acting else ' '} {number:>{digits}}  " if places else "",
                (sheet.name, "bold"),
            ),
            StyledLine(gauges.gauge(sheet), f" {gauges.points(sheet, translator)}".rstrip()),
            gauges.state_word(sheet.state, sheet.state_word(translator)),
        ]
        for sheet, number in zip(sheets, numbers, strict=True)
    ]
    margin = digits + 4 if places else 0
    widths = [max(cell.width for cell in column) for column in zip(*rows, strict=True)]
    widths[0] = min(widths[0], margin + _WIDEST_NAME)
    spare = window_width() - sum(widths) - 2 * len(widths)
    for sheet, row in zip(sheets, rows, strict=True):
        shown = [tag for tag in sheet.tags(translator) if tag.level != "detail"]
        cells = [cell.padded(width) for cell, width in zip(row, widths, strict=True)]
        if shown and spare >= _LEAST_ROOM:
            yield from tag_lines(StyledLine(StyledLine("  ").join(cells), "  "), shown)
        else:
            fitting = [*cells[:-1], row[-1]] if spare >= -2 else row
            yield from flow(StyledLine(), fitting, StyledLine("  "), margin + 2)
            yield from tag_lines(" " * (margin + 2), shown)


def weapon_card(card: WeaponView, translator: Translator) -> Iterator[StyledLine]:
    parts = []
    for strike in card.strikes:
        bonus = translator.number(strike.contribution, signed=True) if strike.contribution else ""
        name = f"{strike.name}=" if strike.name else ""
        parts.append(name + translator.word("mechanism", strike.mechanism) + bonus)
    if card.type:
        parts.append(translator.word("damage", card.type))
    if card.bonus:
        parts.append(translator.say("table.bonus", bonus=card.bonus))
    if card.quality:
        parts.append(translator.say("table.quality", quality=card.quality))
    return flow(StyledLine(f"  {card.name}  "), (styled(part, "dim") for part in parts), _DOT)


_MOST_TEMPLATES_SHOWN = 100
_SHOWN_DETAILS = ("tier", "body", "note")


def bestiary_lines(answer: Bestiary, translator: Translator) -> Iterator[StyledLine]:
    if not (answer.templates or answer.encounters):
        yield from wrapped("", StyledLine(translator.say("bestiary.empty")))
    for sheet in answer.templates[:_MOST_TEMPLATES_SHOWN]:
        yield StyledLine(
            (sheet.name, "bold"), "  ", gauges.points(sheet, translator) or gauges.gauge(sheet)
        )
        tags = (
            t for t in sheet.tags(translator) if t.level != "detail" or t.code in _SHOWN_DETAILS
        )
        yield from tag_lines("  ", tags)
    if more := len(answer.templates[_MOST_TEMPLATES_SHOWN:]):
        yield styled(f"… +{more}", "dim")
    if answer.encounters:
        yield styled(translator.say("bestiary.encounters"), "bold underline")
    for fight in answer.encounters:
        foes = ", ".join(
            f"{f.template} ×{f.count}" if f.count > 1 else f.template for f in fight.foes
        )
        hidden = f" · {translator.say('tag.hidden')}" if fight.hidden else ""
        if fight.hidden_foes and not fight.hidden:
            hidden = f" · {translator.say('tag.hidden')}: {', '.join(fight.hidden_foes)}"
        yield from wrapped(
            StyledLine((fight.name, "bold"), "  "), StyledLine(foes, (hidden, "dim")), 2
        )


_MOST_IMPORTED_SHOWN = 60
_WARNING_CODES = ("unread", "assumed")


def import_lines(
    answer: ImportedCampaign | ImportedEntry, translator: Translator
) -> Iterator[StyledLine]:
    entry = answer if isinstance(answer, ImportedEntry) else None
    before = {change.name: change.before for change in entry.changes} if entry else {}
    cards = {card.name: card for card in entry.weapons_before} if entry else {}
    everyone = [*answer.characters, *(entry.templates if entry else ())]
    fights = entry.encounters if entry else []
    for sheet in everyone[:_MOST_IMPORTED_SHOWN]:
        name = sheet.name
        yield from gauges.sheet_line(sheet, translator, before.get(name))
        found = sheet.tags(translator)
        known = [tag.text for tag in found if tag.code in ("tier", "body")]
        shown = [tag.text for tag in found if tag.level != "detail"]
        labels = (["NPC"] if sheet.npc else []) + known + shown
        yield from wrapped("  ", styled(" · ".join(dict.fromkeys(labels)), "dim"))
    for fight in fights[:_MOST_IMPORTED_SHOWN]:
        foes = ", ".join(f"{each.template} ×{each.count}" for each in fight.foes)
        yield from wrapped(styled(f"{fight.name}  ", "bold"), styled(foes), 2)
    for card in answer.weapons[:_MOST_IMPORTED_SHOWN]:
        if (old := cards.get(card.name, card)) != card:
            yield styled(translator.say("import.before"), "dim")
            yield from weapon_card(old, translator)
            yield styled(translator.say("import.after"), "dim")
        yield from weapon_card(card, translator)
    if more := sum(
        max(0, len(each) - _MOST_IMPORTED_SHOWN) for each in (everyone, fights, answer.weapons)
    ):
        yield styled(f"… +{more}", "dim")
    for code, text in dict.fromkeys((note.code, str(note.text)) for note in answer.notes):
        yield from wrapped("", styled(text, "yellow" if code in _WARNING_CODES else ""), 2)
