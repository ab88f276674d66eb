"""A sheet in one line, for a list; and the sheets that a change touched, before and after."""

from collections.abc import Iterator
from itertools import islice

from shram.core.records import View
from shram.engine.bestiary import alone_at_a_table
from shram.engine.health_summary import Bar, Boxes
from shram.engine.state import Anyone, State, Template
from shram.i18n import Translator
from shram.views.sheets import sheet_view

# Tags that are left out, since one line has no room for them.
_LEFT_OUT = ("note", "recovery", "usual-tier")


class SheetChange(View, frozen=True):
    name: str
    # None for one that is new.
    before: str | None
    after: str


def summary(state: State, character: Anyone, translator: Translator) -> str:
    sheet = sheet_view(state, character)
    facts = [tag.text for tag in sheet.tags(translator) if tag.code not in _LEFT_OUT]
    gauge = sheet.gauge()
    if isinstance(gauge, Bar):
        key = "summary.hp" if gauge.hp == gauge.most else "summary.hurt"
        facts.insert(0, translator.say(key, hp=gauge.hp, most=gauge.most))
    elif isinstance(gauge, Boxes):
        marks = (f"{translator.word('damage', m.damage)} {m.boxes}" for m in gauge.marks if m.boxes)
        facts[:0] = [translator.say("summary.boxes", boxes=gauge.total), *marks]
    return " · ".join(facts)


def template_summary(state: State, template: Template, translator: Translator) -> str:
    alone = alone_at_a_table(template, state)
    return summary(alone, next(iter(alone.characters.values())), translator)


def sheet_changes(
    before: State, after: State, translator: Translator, most: int
) -> tuple[list[SheetChange], int]:
    """The first `most` of the characters and templates that differ, and how many more do."""
    seated = [key for key, each in after.characters.items() if each != before.characters.get(key)]
    kept = [key for key, each in after.templates.items() if each != before.templates.get(key)]

    def changes() -> Iterator[SheetChange]:
        for key in seated:
            old, new = before.characters.get(key), after.characters[key]
            was = summary(before, old, translator) if old else None
            yield SheetChange(new.name, was, summary(after, new, translator))
        for key in kept:
            model, now = before.templates.get(key), after.templates[key]
            was = template_summary(before, model, translator) if model else None
            yield SheetChange(now.character.name, was, template_summary(after, now, translator))

    shown = list(islice(changes(), most))
    return shown, len(seated) + len(kept) - len(shown)
