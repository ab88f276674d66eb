"""The last hit, round or scene and the party's state, for a chat: only what players may see."""

import re
from collections.abc import Iterator
from itertools import chain, groupby, takewhile
from typing import Literal

from shram.engine.events import Event
from shram.engine.health_summary import Bar, Boxes
from shram.engine.state import State
from shram.i18n import Translator, mid_sentence, printable
from shram.views.players import event_sentence, public_sheet
from shram.views.sentences import state_phrase
from shram.views.sheets import PublicSheet
from shram.views.table import round_text

Span = Literal["hit", "round", "scene"]
_MENTION = re.compile(r"@(?=everyone|here|channel)")


def recap_text(
    events: Iterator[tuple[int, Event]], visible: State, span: Span, translator: Translator
) -> str:
    """`events` come newest first, each with its entry."""
    told = _last_hit(events) if span == "hit" else _last(span, (each for _, each in events))
    lines = []
    for heading, within in groupby(told[::-1], lambda e: round_text(e.scene, e.round, translator)):
        lines += [heading, *(event_sentence(each, translator) for each in within), ""]
    lines = lines or [translator.say("recap.no-hit" if span == "hit" else "chronicle.empty"), ""]
    if party := [c for c in visible.characters.values() if not (c.npc or c.benched)]:
        lines.append(translator.say("recap.party"))
        lines += [_standing(public_sheet(visible, each), translator) for each in party]
    return calling_nobody("\n".join(lines).strip())


def calling_nobody(text: str) -> str:
    """Breaks up mentions such as @everyone, which would notify a whole chat when pasted."""
    return _MENTION.sub("@\u2060", text)


def _last_hit(events: Iterator[tuple[int, Event]]) -> list[Event]:
    """With the wounds that were written down for its targets afterwards."""
    wounds: list[Event] = []
    for _, pairs in groupby(events, lambda pair: pair[0]):
        together = [event for _, event in pairs]
        if struck := {event.name for event in together if event.blow}:
            moment = together[0][:2]
            return [*(e for e in wounds if e.name in struck and e[:2] == moment), *together]
        wounds += [event for event in together if event.wounds]
    return []


def _last(span: Span, events: Iterator[Event]) -> list[Event]:
    """The latest one in which players saw anything happen."""
    latest, depth = next(events, None), 1 if span == "scene" else 2
    if not latest:
        return []
    return list(takewhile(lambda each: each[:depth] == latest[:depth], chain([latest], events)))


def _standing(sheet: PublicSheet, translator: Translator) -> str:
    parts = [mid_sentence(state_phrase(sheet.state, translator.agreeing(sheet.gender)))]
    match sheet.gauge():
        case Bar(hp, most):
            parts.insert(0, f"{translator.number(hp)}/{most} HP")
        case Boxes(total, marks):
            hurt = [f"{translator.word('damage', m.damage)} {m.boxes}" for m in marks if m.boxes]
            parts += [translator.say("recap.boxes", total=total, marks=hurt)] if hurt else []
    parts += [mid_sentence(tag.text) for tag in sheet.tags(translator) if tag.level != "detail"]
    return f"{printable(sheet.name)}: {', '.join(parts)}"
