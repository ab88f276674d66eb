"""The verbs that read the history: `log`, and `recap` for the players' chat."""

from collections.abc import Iterator
from dataclasses import replace
from heapq import merge
from itertools import groupby, islice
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
from shram.engine.verbs.fields import Flag, Positive
from shram.service.invocation import Invocation
from shram.storage.journal import Journal
from shram.storage.public_log import events_by_entry
from shram.views.answers import Answer, Log, bare_answer
from shram.views.entries import entry_view
from shram.views.recap import Span, recap_text

USUAL_PAGE = 50
LONGEST_REMOTE_PAGE = 1000


class PresentOrRemoved(who.Many):
    """Names that are left unparsed for `_find`, which knows removed characters too."""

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
) -> Log:
    most = page_size(limit, all_=all_, remote=invocation.remote)
    journal, state = invocation.file.journal, invocation.state
    with journal.store.transaction():
        named = [] if who is None else _find(who, state, journal)
        rows = list(islice(_rows_about(journal, before, named), most and most + 1))
    entries = [entry_view(row, state.game, invocation.translator) for row in rows[:most]]
    present = (each for each in named if each.id in state.characters)
    answer = bare_answer("log", state, invocation.translator, characters=present)
    return Log(**asdict(answer), entries=entries[::-1], more=len(rows) > len(entries))


def page_size(limit: int | None, *, all_: bool, remote: bool) -> int | None:
    """Returns how many entries to show, or None for all. A remote caller never gets all."""
    if all_ and limit:
        raise conflict("all", "limit")
    most = None if all_ else limit or USUAL_PAGE
    return min(most or LONGEST_REMOTE_PAGE, LONGEST_REMOTE_PAGE) if remote else most


def _find(names: list[str], state: State, journal: Journal) -> list[Anyone]:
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


def _rows_about(journal: Journal, before: int | None, named: list[Anyone]) -> Iterator[JournalRow]:
    if not named:
        return journal.rows_back(before)
    each = (journal.rows_back(before, character.id) for character in named)
    merged = merge(*each, key=lambda row: -row.written.number)
    return (next(same) for _, same in groupby(merged, key=lambda row: row.written.number))


class Recap(Answer, frozen=True, kw_only=True):
    recap: str


@verb("players", mode="service")
def recap(invocation: Invocation, *, round_: Flag = False, scene: Flag = False) -> Recap:
    if round_ and scene:
        raise conflict("round", "scene")
    span: Span = "round" if round_ else "scene" if scene else "hit"
    journal, translator = invocation.file.journal, invocation.translator
    with journal.store.transaction():
        visible = in_sight(state := journal.state())
        text = recap_text(events_by_entry(journal, state), visible, span, translator)
    # A bot may post the whole answer in the chat, so it is built from the players' view.
    return Recap(**asdict(bare_answer("recap", visible, translator)), recap=text)
