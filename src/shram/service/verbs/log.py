"""Reading the history."""

from collections.abc import Iterator
from dataclasses import replace
from heapq import merge
from itertools import groupby, islice
from typing import Annotated, Any

from msgspec.structs import asdict

from shram.core.errors import Refusal
from shram.core.text import fold
from shram.engine import field_types, who
from shram.engine.corrections import EntryNumber
from shram.engine.entries import JournalRow
from shram.engine.secrecy import in_sight
from shram.engine.state import Anyone, State
from shram.engine.verb import conflict, verb
from shram.engine.verbs.fields import Flag, Positive
from shram.service.invocation import Invocation
from shram.storage.journal import Journal
from shram.storage.public_log import events_by_entry
from shram.views.answers import Answer, Log, bare_answer
from shram.views.entries import entry_view

USUAL_PAGE = 50
LONGEST_REMOTE_PAGE = 1000


class Anybody(who.Many):
    """Read later, when the removed are known too."""

    runs_on = True

    def read(self, raw: Any, scope: field_types.Scope) -> Any:
        return raw

    def use(self, value: Any, state: State) -> Any:
        return value


@verb("history", mode="service")
def log(
    invocation: Invocation,
    who: Annotated[Any, Anybody()] | None = None,
    *,
    all_: Flag = False,
    limit: Positive | None = None,
    before: EntryNumber | None = None,
) -> Log:
    most = page_size(limit, all_=all_, remote=invocation.remote)
    journal, state = invocation.file.journal, invocation.state
    with journal.store.transaction():
        named = [] if who is None else _find(who, state, journal)
        pages = list(islice(_pages(journal, before, named), most and most + 1))
    entries = [entry_view(page, state.game, invocation.translator) for page in pages[:most]]
    present = (each for each in named if each.id in state.characters)
    answer = bare_answer("log", state, invocation.translator, characters=present)
    return Log(**asdict(answer), entries=entries[::-1], more=len(pages) > len(entries))


def page_size(limit: int | None, *, all_: bool, remote: bool) -> int | None:
    """None for the whole history, which is never sent over a link."""
    if all_ and limit:
        raise conflict("all", "limit")
    most = None if all_ else limit or USUAL_PAGE
    return min(most or LONGEST_REMOTE_PAGE, LONGEST_REMOTE_PAGE) if remote else most


def _find(raw: Any, state: State, journal: Journal) -> list[Anyone]:
    taken = {fold(character.name): character for character in state.characters.values()}
    if isinstance(raw, str) and (named := taken.get(fold(raw))) and named.name == raw:
        return [named]
    gone = {key: each for key, each in journal.departed().items() if fold(each.name) not in taken}
    everyone = replace(state, characters=gone | state.characters)
    try:
        value = who.Many().read(raw, field_types.Scope(everyone))
    except Refusal:
        # A beginning that fits one character at the table is not made ambiguous by the removed.
        value = who.Many().read(raw, field_types.Scope(state))
    found: list[Anyone] = who.Many().use(value, everyone)
    return found


def _pages(journal: Journal, before: int | None, named: list[Anyone]) -> Iterator[JournalRow]:
    if not named:
        return journal.rows_back(before)
    each = (journal.rows_back(before, character.id) for character in named)
    merged = merge(*each, key=lambda page: -page.written.number)
    return (next(same) for _, same in groupby(merged, key=lambda page: page.written.number))


class Recap(Answer, frozen=True, kw_only=True):
    recap: str


@verb("players", mode="service")
def recap(invocation: Invocation, *, round_: Flag = False, scene: Flag = False) -> Recap:
    from shram.views.recap import Span, recap_text

    if round_ and scene:
        raise conflict("round", "scene")
    span: Span = "round" if round_ else "scene" if scene else "hit"
    journal, translator = invocation.file.journal, invocation.translator
    with journal.store.transaction():
        visible = in_sight(state := journal.state())
        text = recap_text(events_by_entry(journal, state), visible, span, translator)
    # A bot may post the whole answer, so its clock is the players' too.
    return Recap(**asdict(bare_answer("recap", visible, translator)), recap=text)
