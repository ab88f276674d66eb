"""Finds the questions that wait for the GM in a campaign's latest entries."""

from shram.core.report import Note, note
from shram.core.text import some
from shram.engine import questions
from shram.engine.decide import Decision
from shram.engine.entries import Entry
from shram.engine.questions import Question
from shram.engine.state import State
from shram.storage.journal import Journal, every_dismissed

_ENTRIES_SEARCHED = 200
_MOST_SHOWN = 40


def _recent(journal: Journal) -> tuple[list[Entry], set[tuple[int, int]]]:
    rows = journal.latest_rows(_ENTRIES_SEARCHED)
    dismissed = set(every_dismissed(journal.store))
    return [entry for row in rows if (entry := row.in_force)], dismissed


def open_questions(journal: Journal, state: State) -> list[Question]:
    """Lists the open questions. Those about life and death come first and are never cut."""

    def last_entry_about(character: str) -> Entry | None:
        rows = journal.rows_back(about=character)
        return next((row.in_force for row in rows if row.in_force), None)

    entries, dismissed = _recent(journal)
    found = questions.open_questions(entries, state, dismissed, last_entry_about)
    return [
        each
        for place, each in enumerate(found)
        if place < _MOST_SHOWN or each.note.code in questions.LIFE_THREAT_CODES
    ]


def left_unanswered(journal: Journal, before: State, decision: Decision) -> list[Note]:
    """Returns a note about the wound questions that this rest or new scene closes."""
    entry, after = decision.entry, decision.state
    is_rest = after.table.seconds != before.table.seconds and entry.command.verb != "next"
    if entry.kind != "command" or not (is_rest or after.table.scene != before.table.scene):
        return []
    entries, dismissed = _recent(journal)
    staying = {each.id for each in questions.open_questions([*entries, entry], after, dismissed)}
    closed = (
        after.characters.get(each.note.who or "")
        for each in questions.open_questions(entries, before, dismissed)
        if each.id not in staying and each.note.code in questions.INJURY_CODES
    )
    names = dict.fromkeys(each.name for each in closed if each and not after.is_dead(each))
    return [note("questions-closed", names=some(names))] if names else []
