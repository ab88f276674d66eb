"""What one entry adds to the campaign's story. The journal indexes it, so no story reads it all."""

from collections import defaultdict
from collections.abc import Iterator
from enum import IntFlag, auto
from typing import Literal

from shram.core.text import fold
from shram.engine.entries import Entry, Move
from shram.engine.events import BLOWS, commands_in, ids_in
from shram.engine.health_summary import Bar, Boxes, HealthSummary, Ladder
from shram.engine.wounds import wounds_of

ChapterKind = Literal["day", "evening", "scene"]
# An entry about a whole army is found by its group's name, and by its first few members'.
_MOST_NAMES_KEPT = 20


class StoryFact(IntFlag):
    """What an entry says of one character."""

    # They took a place in a turn order, or a hit harmed them.
    FOUGHT = auto()
    ATTACKED = auto()
    # A hit or plain damage harmed them.
    HARMED = auto()
    WOUNDS_CHANGED = auto()
    FELL = auto()
    DIED = auto()
    # They were of the party and in sight, so players saw the facts above.
    IN_PARTY = auto()


def facts_of(entry: Entry) -> dict[str, StoryFact]:
    """By the character's id."""
    command, facts = entry.command, defaultdict[str, StoryFact](lambda: StoryFact(0))
    for move in entry.moves:
        old, new = entry.changes.characters.get(move.id, (None, None))
        if not (new and move.after):
            continue
        if new.slot and not (old and old.slot):
            facts[move.id] |= StoryFact.FOUGHT
        had, has = wounds_of(old), wounds_of(new)
        if had != has:
            facts[move.id] |= StoryFact.WOUNDS_CHANGED
        if command.verb in BLOWS and (move.before != move.after or had != has):
            facts[move.id] |= StoryFact.HARMED | (
                StoryFact.FOUGHT if command.verb == "hit" else StoryFact(0)
            )
        if move.before and move.before.state != move.after.state:
            # Coming back to life at 0 HP is no fall.
            if move.after.state == "dying" and move.before.state != "dead":
                facts[move.id] |= StoryFact.FELL
            elif move.after.state == "dead":
                facts[move.id] |= StoryFact.DIED
        if not move.npc and (move.id in facts or health_after(move) is not None):
            facts[move.id] |= StoryFact.IN_PARTY
    if command.verb == "hit":
        for attacker in ids_in(command, "by"):
            facts[attacker] |= StoryFact.ATTACKED
    return facts


def health_after(move: Move) -> int | None:
    """In percent, if the entry changed it."""
    before, after = (_percent(each) if each else None for each in (move.before, move.after))
    return None if before == after else after


def _percent(summary: HealthSummary) -> int | None:
    if summary.state == "dead":
        return 0
    match summary.gauge():
        case Bar(left, whole) | Ladder(left, whole):
            return round(100 * max(left, 0) / whole)
        case Boxes() as boxes:
            return round(100 * (boxes.total - boxes.filled) / boxes.total)
    return None


def chapters_of(entry: Entry) -> Iterator[tuple[ChapterKind, int, str | None]]:
    """The day, evening or scene that the entry begins or names, with its number and title."""
    if (tables := entry.changes.table) and tables[0].day != tables[1].day:
        yield "day", tables[1].day, None
    if entry.changes.details:
        old, new = entry.changes.details
        if (old.evening, old.evening_title) != (new.evening, new.evening_title):
            yield "evening", new.evening, new.evening_title
        if new.named_scene and old.named_scene != new.named_scene:
            yield "scene", *new.named_scene


def words_of(entry: Entry) -> str:
    """What a search can find it by: its verbs, keywords, names and texts, each folded."""
    words = [
        word for each in commands_in(entry.command) for word in (each.verb, *_texts(each.args))
    ]
    words += [move.name for move in entry.moves[:_MOST_NAMES_KEPT]]
    words += [blow.weapon for blow in entry.blows[:1] if blow.weapon]
    return " ".join(dict.fromkeys(map(fold, words)))


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        # `parts` holds ids, which nobody would look for.
        yield from _texts([each for key, each in value.items() if key != "parts"])
    elif isinstance(value, list | tuple):
        for each in value[:_MOST_NAMES_KEPT]:
            yield from _texts(each)
