"""The last hit, round, scene or evening and the party's state, for a chat, as players saw it."""

import re
from collections.abc import Iterator
from itertools import chain, groupby, takewhile
from operator import attrgetter
from typing import Literal

from shram.engine.events import Event
from shram.engine.health_summary import Bar, Boxes
from shram.engine.state import State
from shram.i18n import Translator, mid_sentence, printable
from shram.storage.chapters import Chapters
from shram.views.players import BEATEN, event_sentence, public_sheet
from shram.views.sentences import state_phrase
from shram.views.sheets import PublicSheet
from shram.views.table import chapter_title, round_text

Span = Literal["hit", "round", "scene", "evening"]
_round_of = attrgetter("scene", "round")
_MENTION = re.compile(r"@(?=everyone|here|channel)")


def recap_text(
    events: Iterator[tuple[int, Event]],
    chapters: Chapters,
    visible: State,
    span: Span,
    translator: Translator,
) -> str:
    """`events` come newest first, each with its entry."""
    if span == "evening":
        lines = list(_last_evening(events, chapters, translator))
    else:
        told = _last_hit(events) if span == "hit" else _last(span, (each for _, each in events))
        rounds = groupby(told[::-1], lambda each: round_text(each.scene, each.round, translator))
        lines = []
        for heading, within in rounds:
            lines += [heading, *(event_sentence(each, translator) for each in within), ""]
    lines = lines or [translator.say("recap.no-hit" if span == "hit" else "chronicle.empty"), ""]
    if party := [c for c in visible.characters.values() if not (c.npc or c.benched)]:
        lines.append(translator.say("recap.party"))
        lines += [_party_line(public_sheet(visible, each), translator) for each in party]
    return defuse_mentions("\n".join(lines).strip())


def defuse_mentions(text: str) -> str:
    """Breaks up mentions such as @everyone, which would notify a whole chat when pasted."""
    return _MENTION.sub("@\u2060", text)


def _last_hit(events: Iterator[tuple[int, Event]]) -> list[Event]:
    """With the wounds that were written down for its targets afterwards."""
    wounds: list[Event] = []
    for _, pairs in groupby(events, lambda pair: pair[0]):
        together = [event for _, event in pairs]
        if struck := {event.name for event in together if event.blow}:
            same_round = (e for e in wounds if _round_of(e) == _round_of(together[0]))
            return [*(e for e in same_round if e.name in struck), *together]
        wounds += [event for event in together if event.wounds]
    return []


def _last(span: Span, events: Iterator[Event]) -> list[Event]:
    """The latest one in which players saw anything happen."""
    if not (latest := next(events, None)):
        return []
    period = attrgetter("scene") if span == "scene" else _round_of
    return list(takewhile(lambda each: period(each) == period(latest), chain([latest], events)))


def _last_evening(
    events: Iterator[tuple[int, Event]], chapters: Chapters, translator: Translator
) -> Iterator[str]:
    """The latest one in which players saw anything happen, by scenes, without the plain blows."""
    placed = ((chapters.moment(entry, event.scene), event) for entry, event in events)
    evening, told = next(groupby(placed, lambda pair: pair[0].evening), (0, iter(())))
    if not (pairs := list(told)[::-1]):
        return
    yield from (chapter_title("evening", evening, pairs[0][0].evening_title, translator), "")
    for (scene, title), within in groupby(pairs, lambda pair: (pair[1].scene, pair[0].scene_title)):
        if notable := [event for _, event in within if is_notable(event)]:
            yield chapter_title("scene", scene, title, translator)
            yield from (*(event_sentence(each, translator) for each in notable), "")


def is_notable(event: Event) -> bool:
    """Whether a brief telling would keep it."""
    if any((event.line, event.wounds, event.scars, event.rescuer, event.cause, event.defeated)):
        return True
    before, after = event.before, event.after
    return bool(before and after and before.state != after.state and after.state in BEATEN)


def _party_line(sheet: PublicSheet, translator: Translator) -> str:
    parts = [mid_sentence(state_phrase(sheet.state, translator.agreeing(sheet.gender)))]
    match sheet.gauge():
        case Bar(hp, most):
            parts.insert(0, f"{translator.number(hp)}/{most} HP")
        case Boxes(total, marks):
            hurt = [f"{translator.word('damage', m.damage)} {m.boxes}" for m in marks if m.boxes]
            parts += [translator.say("recap.boxes", total=total, marks=hurt)] if hurt else []
    parts += [mid_sentence(tag.text) for tag in sheet.tags(translator) if tag.level != "detail"]
    return f"{printable(sheet.name)}: {', '.join(parts)}"
