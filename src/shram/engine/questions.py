"""Which prompts still wait for the GM. They follow from the history, and so from undo too."""

import zlib
from collections.abc import Callable, Container, Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from shram.core.report import Note
from shram.core.text import fold
from shram.engine import effects, numbering, turns
from shram.engine.entries import Command, Entry
from shram.engine.field_types import is_spelled
from shram.engine.stage_changes import wave_prompt
from shram.engine.state import State, notes_about
from shram.i18n import Translator

# These are about one hit, and close when the scene ends.
_SCENE_ONLY_CODES = ("tempo", "tragedy", "inflict")
# A stage's call for a wave. It names the prepared fight, and lasts for the scene.
_WAVE_CODE = "reinforcements"
# These are often left until the fight is over, so they last through the next scene or to a rest.
INJURY_CODES = ("wound", "bleed")
# The codes of a game's `threats`, and of the prompts that stand in for them.
LIFE_THREAT_CODES = ("stabilize", "diagnose", "mortal-wound")
# These ask about one hit, and leave the screen when the turn of that hit is over.
HIT_CODES = (*_SCENE_ONLY_CODES, *INJURY_CODES)
# Each hit has its own question about a wound. Any other question replaces an older equal one.
_WOUND_CODE = "wound"
# Their verb can be given for another reason, so only the state of the table closes them.
_CLOSED_BY_STATE_CODES = ("lingering", "needs-initiative", "mortal-wound", "inflict")
# Asking for the diagnosis that must come first is asking for the stabilisation.
_SAME_AS = {"diagnose": "stabilize"}


class Question(NamedTuple):
    entry: Entry
    note: Note
    # Its place among the entry's notes, by which format 1 knew it.
    place: int
    # Whether it asks about a hit whose turn is over. It can still be answered.
    lapsed: bool = False

    @property
    def id(self) -> tuple[int, int]:
        """A correction may move a note within its entry, so it is known by what it asks of whom."""
        note = self.note
        about = f"{note.who} {(note.code, note.details.get('name'))}".encode()
        return self.entry.number, 1000 + zlib.crc32(about) % 900_000

    @property
    def subject(self) -> tuple[str | None, str, object]:
        return subject_of(self.note)

    def is_among(self, ids: Container[tuple[int, int]]) -> bool:
        return self.id in ids or (self.entry.number, self.place) in ids


def subject_of(note: Note) -> tuple[str | None, str, object]:
    """The same thing can be asked of each of a character's afflictions or wounds, by `name`."""
    return note.who, _SAME_AS.get(note.code, note.code), note.details.get("name")


class Asked(NamedTuple):
    # The dismissed ones too.
    unanswered: list[Question]
    # Each with the entry that answered it.
    answered: list[tuple[Question, Entry]]


def follow_questions(entries: Iterable[Entry], dismissed: Container[tuple[int, int]] = ()) -> Asked:
    """`entries` are those in force, oldest first."""
    waiting: dict[str | None, list[Question]] = {}
    answered = []
    for entry in entries:
        for move in entry.moves:
            own = [each for each in waiting.get(move.id, ()) if not each.is_among(dismissed)]
            for question in _answered_by(entry.command, own):
                waiting[move.id].remove(question)
                answered.append((question, entry))
        if entry.command.verb in ("start", "encounter"):
            answered += [(each, entry) for each in _follow_waves(entry, waiting, dismissed)]
        for place, note in enumerate(entry.notes):
            if note.answers is not None:
                question, own = Question(entry, note, place), waiting.setdefault(note.who, [])
                own[:] = [
                    q for q in own if q.subject != question.subject or note.code == _WOUND_CODE
                ]
                own.append(question)
    return Asked([question for own in waiting.values() for question in own], answered)


def _follow_waves(
    entry: Entry, waiting: dict[str | None, list[Question]], dismissed: Container[tuple[int, int]]
) -> list[Question]:
    """Takes out the oldest call that a joining wave answers, and follows a wave's new name."""
    args = entry.command.args
    key = fold(args.get("encounter") or args["name"])
    calls = [q for own in waiting.values() for q in own if q.note.code == _WAVE_CODE]
    calls = [q for q in calls if fold(q.note.details["encounter"]) == key]
    for question in calls if args.get("as") else ():
        own, old = waiting[question.note.who], question.note
        new = replace(wave_prompt(args["as"], old.details["name"]), who=old.who, name=old.name)
        own[own.index(question)] = question._replace(note=new)
    due = (q for q in calls if q.entry.scene == entry.scene and not q.is_among(dismissed))
    answered = sorted(due, key=lambda q: q.entry.number)[:1] if args.get("join") else []
    for question in answered:
        waiting[question.note.who].remove(question)
    return answered


def _answered_by(command: Command, questions: list[Question]) -> list[Question]:
    if command.args.get("close"):
        return []
    offered = [q for q in questions if any(a["verb"] == command.verb for a in q.note.answers or ())]
    offered = [q for q in offered if q.note.code not in (*_CLOSED_BY_STATE_CODES, _WAVE_CODE)]
    name = str(command.args.get("name", ""))
    offered = [q for q in offered if fold(q.note.details.get("name", name)).startswith(fold(name))]
    blows = [q for q in offered if q.note.code == _WOUND_CODE]
    fitting = (
        q
        for q in blows
        if is_spelled(name, "wound", q.note.details.get("wounds", ()), Translator("en"))
    )
    return [q for q in offered if q not in blows] + (list(fitting) or blows)[-1:]


def open_questions(
    entries: Sequence[Entry],
    state: State,
    dismissed: Container[tuple[int, int]],
    last_entry_about: Callable[[str], Entry | None] = lambda _: None,
) -> list[Question]:
    """Lists the questions about life and death, and then the rest; each kind newest first.

    `entries` are only the latest ones. A threat that none of them asks about is asked from the
    sheet, in the name of the last entry that mentions the character.
    """
    rests = (e.number for e in reversed(entries) if e.command.verb != "next" and _takes_time(e))
    last_rest = next(rests, 0)
    asked = follow_questions(entries, dismissed).unanswered
    found = [q for q in asked if _is_still_relevant(q, state, rested=last_rest > q.entry.number)]
    last_turn = next((e.number for e in reversed(entries) if e.command.verb == "next"), 0)
    found = [
        q._replace(lapsed=q.note.code in HIT_CODES and q.entry.number < last_turn) for q in found
    ]
    threats = {
        subject_of(threat): threat
        for character in state.characters.values()
        for threat in notes_about(character, state.game.threats(character.sheet, state.rules))
    }
    subjects = {question.subject for question in found}
    for subject, threat in threats.items():
        if subject not in subjects and (entry := last_entry_about(threat.who or "")):
            found.append(Question(entry, threat, len(entry.notes)))
    return sorted(
        (question for question in found if not question.is_among(dismissed)),
        key=lambda each: (
            each.note.code not in LIFE_THREAT_CODES,
            each.lapsed,
            -each.entry.number,
            each.place,
        ),
    )


def _takes_time(entry: Entry) -> bool:
    table = entry.changes.table
    return bool(table and table[0].seconds != table[1].seconds)


def _is_still_relevant(question: Question, state: State, *, rested: bool) -> bool:
    note, scenes_ago = question.note, state.table.scene - question.entry.scene
    if note.code in _SCENE_ONLY_CODES and scenes_ago:
        return False
    if note.code in INJURY_CODES and scenes_ago > (0 if rested else 1):
        return False
    if not note.answers and question.entry.round < state.table.round - 1:
        return False
    if note.who is None:
        return True
    character = state.characters.get(note.who)
    if not character or state.is_dead(character):
        return False
    if note.code == "number-betrays":
        return numbering.reveals_hidden(character, state)
    if note.code == "needs-initiative":
        return not scenes_ago and turns.lacks_a_place(state, character) and bool(turns.slots(state))
    if note.code == "inflict":
        key = fold(note.details["name"])
        borne = (fold(each.name) for each in effects.sources_on(state, character))
        card = state.effects.get(key)
        is_same_kind = card and bool(card.stages) == ("name" in (note.answers or [{}])[0])
        return bool(is_same_kind) and key not in borne
    if note.code == _WAVE_CODE:
        called = (fold(s.calls) for s in state.game.stages(character.sheet) if s.begun and s.calls)
        return not scenes_ago and fold(note.details["encounter"]) in called
    if note.code == "lingering":
        return any(c.name == note.details["name"] and c.is_endless for c in character.conditions)
    return state.game.still_open(note, character.sheet, state.rules)
