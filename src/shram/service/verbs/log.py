"""The verbs that read the history: `log`, and `recap` for the players' chat."""

from collections.abc import Iterator
from dataclasses import replace
from heapq import merge
from itertools import groupby, islice, takewhile
from typing import Annotated

from msgspec.structs import asdict

from shram.core.errors import Refusal
from shram.core.text import fold
from shram.engine import field_types, who
from shram.engine.corrections import EntryNumber
from shram.engine.entries import JournalRow
from shram.engine.secrecy import in_sight
from shram.engine.state import Anyone, State
from shram.engine.verb import conflict, verb
from shram.engine.verbs.fields import Flag, Label, Positive
from shram.service.invocation import Invocation
from shram.service.search import wanted_words
from shram.storage.chapters import Chapters
from shram.storage.journal import Journal
from shram.storage.public_log import events_by_entry
from shram.views.answers import Answer, Log, bare_answer
from shram.views.entries import entry_view
from shram.views.recap import Span, recap_text

USUAL_PAGE = 50
LONGEST_REMOTE_PAGE = 1000


class PresentOrRemoved(who.Many):
    """Names that are left unparsed for `find_present_or_removed`."""

    runs_on = True

    def read(self, raw: object, scope: field_types.Scope) -> who.Named:
        texts = raw if isinstance(raw, list) else [raw]
        return who.Named(names=[field_types.as_text(each) for each in texts], parts=[])

    def use(self, value: who.Named, state: State) -> list[str]:
        return value["names"]


@verb("history", mode="service")
def log(
    invocation: Invocation,
    who: Annotated[list[str], PresentOrRemoved()] | None = None,
    *,
    all_: Flag = False,
    limit: Positive | None = None,
    before: EntryNumber | None = None,
    search: Label | None = None,
    evening: Positive | None = None,
) -> Log:
    most = page_size(limit, all_=all_, remote=invocation.remote)
    journal, state, translator = invocation.file.journal, invocation.state, invocation.translator
    with journal.store.transaction():
        named = [] if who is None else find_present_or_removed(who, state, journal)
        chapters = Chapters(journal.store)
        numbers = chapters.entries_of(evening) if evening else None
        if numbers:
            before = min(before or numbers.stop, numbers.stop)
        if search:
            found = journal.rows_with_words(wanted_words(search, translator), before)
            found = (row for row in found if _is_about(row, named))
        else:
            found = _rows_about(journal, before, named)
        found = takewhile(lambda row: not numbers or row.written.number in numbers, found)
        rows = list(islice(found, most and most + 1))
    entries = [entry_view(row, state.game, translator, chapters) for row in rows[:most]]
    present = (each for each in named if each.id in state.characters)
    answer = bare_answer("log", state, translator, characters=present)
    return Log(**asdict(answer), entries=entries[::-1], more=len(rows) > len(entries))


def page_size(limit: int | None, *, all_: bool, remote: bool) -> int | None:
    """Returns how many entries to show, or None for all. A remote caller never gets all."""
    if all_ and limit:
        raise conflict("all", "limit")
    most = None if all_ else limit or USUAL_PAGE
    return min(most or LONGEST_REMOTE_PAGE, LONGEST_REMOTE_PAGE) if remote else most


def find_present_or_removed(names: list[str], state: State, journal: Journal) -> list[Anyone]:
    taken = {fold(character.name): character for character in state.characters.values()}
    if len(names) == 1 and (named := taken.get(fold(names[0]))) and named.name == names[0]:
        return [named]
    removed = {
        key: each for key, each in journal.departed().items() if fold(each.name) not in taken
    }
    everyone = replace(state, characters=removed | state.characters)
    try:
        value = who.Many().read(names, field_types.Scope(everyone))
    except Refusal:
        # A removed character must not make ambiguous a prefix that fits only one present.
        value = who.Many().read(names, field_types.Scope(state))
    found: list[Anyone] = who.Many().use(value, everyone)
    return found


def _is_about(row: JournalRow, named: list[Anyone]) -> bool:
    moved = {move.id for move in (row.current or row.written).moves}
    return not named or any(each.id in moved for each in named)


def _rows_about(journal: Journal, before: int | None, named: list[Anyone]) -> Iterator[JournalRow]:
    if not named:
        return journal.rows_back(before)
    each = (journal.rows_back(before, character.id) for character in named)
    merged = merge(*each, key=lambda row: -row.written.number)
    return (next(same) for _, same in groupby(merged, key=lambda row: row.written.number))


class Recap(Answer, frozen=True, kw_only=True):
    recap: str


@verb("players", mode="service")
def recap(
    invocation: Invocation, *, round_: Flag = False, scene: Flag = False, evening: Flag = False
) -> Recap:
    flags: dict[Span, bool] = {"round": round_, "scene": scene, "evening": evening}
    if len(chosen := [each for each, is_given in flags.items() if is_given]) > 1:
        raise conflict(*chosen[:2])
    span: Span = chosen[0] if chosen else "hit"
    journal, translator = invocation.file.journal, invocation.translator
    with journal.store.transaction():
        visible = in_sight(state := journal.state())
        events, chapters = events_by_entry(journal, state), Chapters(journal.store)
        text = recap_text(events, chapters, visible, span, translator)
    # A bot may post the whole answer in the chat, so it is built from the players' view.
    return Recap(**asdict(bare_answer("recap", visible, translator)), recap=text)
