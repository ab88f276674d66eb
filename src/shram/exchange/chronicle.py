"""Exporting the campaign's history as Markdown, to paste into a chat or a forum."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from shram.engine.health_summary import MOST_BOXES_DRAWN, Bar, Boxes, HealthSummary
from shram.engine.state import State
from shram.i18n import Translator
from shram.storage.chapters import Chapters, Moment
from shram.storage.journal import Journal
from shram.storage.public_log import events_by_entry
from shram.views.entries import EntryView, entry_view
from shram.views.players import event_sentence
from shram.views.recap import defuse_mentions
from shram.views.table import chapter_title, shown_round

# Escape only what could start markup: a chat without Markdown shows every backslash.
_MARKUP = re.compile(r"[\\`*_<|~&$]|\](?=[(\[])|^[-+#>\[]")
_NUMBERED = re.compile(r"^([0-9]+)([.)])")


class _Item(NamedTuple):
    entry: int
    scene: int
    round: int
    lines: list[str]


def chronicle(
    journal: Journal,
    state: State,
    translator: Translator,
    *,
    players: bool,
    scene: int | None,
    evening: int | None = None,
) -> str:
    """Write the history, omitting undone entries and undos. Call this inside a transaction."""
    items = (_for_players if players else _for_gm)(journal, state, translator)
    chapters = Chapters(journal.store)
    placed = ((chapters.moment(item.entry, item.scene), item) for item in items)
    wanted = (
        (moment, item)
        for moment, item in placed
        if scene in (None, item.scene) and evening in (None, moment.evening)
    )
    told = list(_by_evening(wanted, translator))
    key = "chronicle.title" if players else "chronicle.title.gm"
    name = state.details.title or translator.word("game", state.game.name)
    title = f"# {translator.say(key, title=escape(name))}"
    return "\n".join([title, *(told or ["", translator.say("chronicle.empty")])]) + "\n"


def _by_evening(placed: Iterable[tuple[Moment, _Item]], translator: Translator) -> Iterator[str]:
    for evening, pairs in groupby(placed, lambda pair: (pair[0].evening, pair[0].evening_title)):
        yield from ("", f"## {escape(chapter_title('evening', *evening, translator))}")
        for scene, in_scene in groupby(pairs, lambda pair: (pair[1].scene, pair[0].scene_title)):
            yield from ("", f"### {escape(chapter_title('scene', *scene, translator))}")
            yield from _by_round((item for _, item in in_scene), translator)


def _by_round(items: Iterable[_Item], translator: Translator) -> Iterator[str]:
    for round_, in_round in groupby(items, lambda item: shown_round(item.round)):
        key = "chronicle.round" if round_ else "chronicle.later"
        yield from ("", f"#### {translator.say(key, round=round_)}", "")
        yield from (line for item in in_round for line in item.lines)


def _for_players(journal: Journal, state: State, translator: Translator) -> Iterator[_Item]:
    for entry, event in reversed(list(events_by_entry(journal, state))):
        line = f"- {escape(event_sentence(event, translator))}"
        yield _Item(entry, event.scene, event.round, [line])


def _for_gm(journal: Journal, state: State, translator: Translator) -> Iterator[_Item]:
    for row in journal.rows_from(1):
        if row.in_force:
            entry = entry_view(row, state.game, translator)
            details = (f"  - {text}" for text in _details(entry, translator))
            lines = [f"- **{escape(entry.sentence)}**", *details]
            if lines[1:] or entry.verb != "next":
                yield _Item(row.written.number, entry.scene, entry.round, lines)


def _details(entry: EntryView, translator: Translator) -> Iterator[str]:
    hits = {hit.target: hit for hit in entry.hits}
    for change in entry.changes:
        name, before, after = change.name, change.before, change.after
        if name in hits:
            steps = "; ".join(str(step.text) for step in hits[name].steps)
            yield escape(f"{name} · {steps}")
        if not after:
            yield f"{escape(name)}: {translator.say('table.removed')}"
            continue
        old = before and _health(before, change.before_text, translator)
        if (new := _health(after, change.after_text, translator)) != old:
            yield f"{escape(name)}: {f'{old} → ' if old else ''}{new}"
    yield from (escape(str(each.text)) for each in entry.notes)


def _health(seen: HealthSummary, word: str | None, translator: Translator) -> str:
    state = escape(word or "")
    match seen.gauge():
        case Boxes(total, marks) if total <= MOST_BOXES_DRAWN:
            return f"`{''.join(mark.sign * mark.boxes for mark in marks):.<{total}}` ({state})"
        case Boxes() as boxes:
            return f"{boxes.filled}/{boxes.total} ({state})"
        case Bar(hp, most):
            return f"{translator.number(hp)}/{most} HP ({state})"
    return state


def escape(text: str) -> str:
    """Escape a user's text so that it neither becomes markup nor mentions anyone in a chat."""
    text = _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text))
    return defuse_mentions(text)
