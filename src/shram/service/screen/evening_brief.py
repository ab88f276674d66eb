"""An evening in brief, from which the page draws a picture for the players' chat."""

from collections.abc import Iterator
from itertools import groupby

from shram.exchange.book_events import BookEvent
from shram.exchange.book_prose import Chronicler
from shram.i18n import Translator
from shram.service.operations import Call, operation
from shram.storage.chapters import Chapters
from shram.storage.stories import events_among
from shram.views.evening_brief import BriefHero, BriefLine, BriefScene, EveningBrief
from shram.views.table import chapter_title


@operation("GET", "/screen/evening-brief", gm=True)
def brief_evening(call: Call) -> EveningBrief:
    """Returns the evening `number`, or the first, with only what players may know."""
    translator = Translator(call.lang)
    with call.session.snapshot(call.viewer) as projection:
        state, journal = projection.campaign, projection.file.journal
        chapters = Chapters(journal.store)
        entries = chapters.entries_of(call.number("number") or 1)
        events = [BookEvent(*each) for each in events_among(journal, state, entries)]
        opening = chapters.moment(entries.start, 0)
        scenes = list(_scenes(events, chapters, translator))
    party = {event.name: event.after for _, event, _ in events if not (event.npc or event.line)}
    return EveningBrief(
        title_text=chapter_title("evening", opening.evening, opening.evening_title, translator),
        heroes=[BriefHero(name, last.state == "dead") for name, last in party.items() if last],
        scenes=scenes,
    )


def _scenes(
    events: list[BookEvent], chapters: Chapters, translator: Translator
) -> Iterator[BriefScene]:
    """In the words of the campaign's book. A scene with no title has an empty one."""
    chronicler = Chronicler(chapters, translator, outset=0)
    for _, within in groupby(events, lambda each: each.event.scene):
        title, _, paragraphs = chronicler.scene(list(within))
        lines = [
            BriefLine(text, "prose" if kind == "prose" else "written") for text, kind in paragraphs
        ]
        if lines:
            yield BriefScene(title or "", lines)
