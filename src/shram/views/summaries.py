"""A sheet in one line, for a list; and the sheets that a change touched, before and after."""

from collections.abc import Iterator
from itertools import islice

from shram.core.records import View
from shram.engine.bestiary import state_for_template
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
    return summary(*_alone(template, state), translator)


def _alone(template: Template, state: State) -> tuple[State, Anyone]:
    alone = state_for_template(template, state)
    return alone, next(iter(alone.characters.values()))


def _particulars(state: State, character: Anyone, translator: Translator) -> list[str]:
    """What a summary has no room for."""
    tags = sheet_view(state, character).tags(translator)
    side = (
        [] if character.side in ("ally", "neutral") else [translator.word("side", character.side)]
    )
    return side + [tag.text for tag in tags if tag.code in _LEFT_OUT]


def _change(
    old: tuple[State, Anyone] | None, new: tuple[State, Anyone], translator: Translator
) -> SheetChange:
    """The two summaries, each with the particulars that the other lacks."""
    name, now = new[1].name, summary(*new, translator)
    if not old:
        return SheetChange(name, None, now)
    earlier, later = _particulars(*old, translator), _particulars(*new, translator)
    was = " · ".join([summary(*old, translator), *(each for each in earlier if each not in later)])
    now = " · ".join([now, *(each for each in later if each not in earlier)])
    if was == now:
        now += f" · {translator.say('summary.other-changes')}"
    return SheetChange(name, was, now)


def sheet_changes(
    before: State, after: State, translator: Translator, most: int
) -> tuple[list[SheetChange], int]:
    """The first `most` of the characters and templates that differ, and how many more do."""
    seated = [key for key, each in after.characters.items() if each != before.characters.get(key)]
    kept = [key for key, each in after.templates.items() if each != before.templates.get(key)]

    def changes() -> Iterator[SheetChange]:
        for key in seated:
            old = before.characters.get(key)
            yield _change(
                (before, old) if old else None, (after, after.characters[key]), translator
            )
        for key in kept:
            model = before.templates.get(key)
            was = _alone(model, before) if model else None
            yield _change(was, _alone(after.templates[key], after), translator)

    shown = list(islice(changes(), most))
    return shown, len(seated) + len(kept) - len(shown)
