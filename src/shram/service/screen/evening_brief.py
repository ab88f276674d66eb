"""An evening as players saw it, from which the page draws a picture for their chat."""

from typing import Literal

from shram.core.records import View
from shram.exchange.book_events import BookEvent
from shram.exchange.book_prose import Chronicler, Paragraph
from shram.i18n import Translator
from shram.service.operations import Call, operation
from shram.storage.chapters import Chapters
from shram.storage.stories import events_among
from shram.views.answers import Done
from shram.views.table import chapter_title


class BriefLine(View, frozen=True):
    text: str
    kind: Literal["written", "prose"]


class BriefScene(View, frozen=True):
    # Its title, or an empty string.
    text: str
    lines: list[BriefLine]


class BriefHero(View, frozen=True):
    name: str
    # By the end of that evening.
    dead: bool


class EveningBrief(Done, frozen=True, kw_only=True):
    title_text: str
    # Those of the party to whom anything happened.
    heroes: list[BriefHero]
    scenes: list[BriefScene]


@operation("GET", "/screen/evening-brief", gm=True)
def brief_evening(call: Call) -> EveningBrief:
    """Returns the evening `number`, or the first, in the words of the players' book."""
    translator, number = Translator(call.lang), call.number("number") or 1
    with call.session.snapshot(call.viewer) as projection:
        state, journal = projection.campaign, projection.file.journal
        chapters = Chapters(journal.store)
        found = events_among(journal, state, chapters.entries_of(number))
    events = [BookEvent(*each) for each in found]
    party = {event.name: event.after for _, event in found if not (event.npc or event.line)}
    return EveningBrief(
        title_text=chapter_title("evening", number, chapters.evening_titles[number], translator),
        heroes=[BriefHero(name, last.state == "dead") for name, last in party.items() if last],
        scenes=[
            BriefScene(scene.title or "", list(map(_line, scene.paragraphs)))
            for scene in Chronicler(chapters, translator, outset=0).scenes(events)
        ],
    )


def _line(paragraph: Paragraph) -> BriefLine:
    return BriefLine(paragraph.text, "prose" if paragraph.kind == "prose" else "written")
