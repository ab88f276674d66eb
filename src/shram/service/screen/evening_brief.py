"""An evening in brief, from which the page draws a picture for the players' chat."""

from shram.i18n import Translator
from shram.service.operations import Call, operation
from shram.storage.chapters import Chapters
from shram.storage.stories import events_among
from shram.views.evening_brief import EveningBrief, evening_brief


@operation("GET", "/screen/evening-brief", gm=True)
def brief_evening(call: Call) -> EveningBrief:
    """Returns the evening `number`, or the first, with only what players may know."""
    with call.session.snapshot(call.viewer) as projection:
        state, journal = projection.campaign, projection.file.journal
        chapters = Chapters(journal.store)
        entries = chapters.entries_of(call.number("number") or 1)
        events = [
            (chapters.moment(entry, event.scene), event)
            for entry, event in events_among(journal, state, entries)
        ]
        return evening_brief(chapters.moment(entries.start, 0), events, Translator(call.lang))
