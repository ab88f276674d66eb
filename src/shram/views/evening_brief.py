"""One evening in brief, as players saw it. The page draws it as a picture for their chat."""

from collections.abc import Sequence
from itertools import groupby
from typing import Literal

from shram.core.records import View
from shram.engine.events import Event
from shram.i18n import Translator
from shram.storage.chapters import Moment
from shram.views.players import BEATEN, event_sentence
from shram.views.recap import is_notable
from shram.views.table import chapter_title


class BriefLine(View, frozen=True):
    text: str
    kind: Literal["written", "fall", "other"]


class BriefScene(View, frozen=True):
    text: str
    lines: list[BriefLine]


class BriefHero(View, frozen=True):
    name: str
    # By the end of that evening.
    dead: bool


class EveningBrief(View, frozen=True, kw_only=True):
    ok: bool = True
    title_text: str
    # Those of the party to whom anything happened.
    heroes: list[BriefHero]
    scenes: list[BriefScene]


def evening_brief(
    opening: Moment, events: Sequence[tuple[Moment, Event]], translator: Translator
) -> EveningBrief:
    """`events` come oldest first."""
    party = {event.name: event.after for _, event in events if not (event.npc or event.line)}
    notable = (pair for pair in events if is_notable(pair[1]))
    by_scene = groupby(notable, lambda pair: (pair[1].scene, pair[0].scene_title))
    return EveningBrief(
        title_text=chapter_title("evening", opening.evening, opening.evening_title, translator),
        heroes=[BriefHero(name, last.state == "dead") for name, last in party.items() if last],
        scenes=[
            BriefScene(
                title or chapter_title("scene", scene, None, translator),
                [_line(event, translator) for _, event in within],
            )
            for (scene, title), within in by_scene
        ],
    )


def _line(event: Event, translator: Translator) -> BriefLine:
    text = event_sentence(event, translator)
    if event.line:
        return BriefLine(text, "written")
    return BriefLine(text, "fall" if event.after and event.after.state in BEATEN else "other")
