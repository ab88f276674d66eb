"""The answer to a command. Only `text`, `sentence` and `message` depend on the language."""

from collections.abc import Iterable
from typing import Literal

from msgspec import UNSET, UnsetType
from msgspec.structs import asdict, replace

from shram.core.records import View
from shram.core.report import Note
from shram.engine.decide import Decision
from shram.engine.state import Anyone, State
from shram.i18n import Translator
from shram.views.entries import ChangeView, EntryView, HitView, RollView, account_of
from shram.views.notes import NoteView, PromptView, note_view
from shram.views.sheets import PublicSheet, sheet_view
from shram.views.table import SlotView, TableView, WeaponView, order_view, table_view, weapon_views


class Done(View, frozen=True, kw_only=True):
    ok: Literal[True] = True


class Answer(Done, frozen=True, kw_only=True):
    """A verb with more to say has a subclass, made from `**asdict(answer)` and its own fields."""

    verb: str
    entry: int | None = None
    characters: list[PublicSheet]
    table: TableView
    prompts: list[PromptView] = []
    notes: list[NoteView] = []
    # Given by the verbs that can store or write something.
    preview: bool | UnsetType = UNSET


class Result(Answer, frozen=True, kw_only=True):
    """The answer to a verb that went through `decide`."""

    text: str
    sentence: str
    changes: list[ChangeView]
    hits: list[HitView]
    rolls: list[RollView]
    # Given by `initiative` and a bare `show`.
    order: list[SlotView] | UnsetType = UNSET

    @classmethod
    def of(cls, result: "Result", decision: Decision) -> "Result":
        """A subclass that a verb names as its `answer` adds the decision's findings here."""
        return result


class Log(Answer, frozen=True, kw_only=True):
    entries: list[EntryView]
    more: bool
    # Over HTTP: what to ask with for the older entries.
    cursor: int | UnsetType | None = UNSET


def bare_answer(
    verb: str,
    state: State,
    translator: Translator,
    notes: Iterable[Note] = (),
    characters: Iterable[Anyone] = (),
    preview: bool | UnsetType = UNSET,
) -> Answer:
    """For a command that stores no entry."""
    return Answer(
        verb=verb,
        characters=[sheet_view(state, each) for each in characters],
        table=table_view(state),
        notes=[note_view(each, state.game, translator) for each in notes],
        preview=preview,
    )


def result_of(
    decision: Decision,
    translator: Translator,
    *,
    stored: bool = False,
    preview: bool | UnsetType = UNSET,
) -> Result:
    entry, state = decision.entry, decision.state
    present = (state.characters[move.id] for move in entry.moves if move.id in state.characters)
    result = Result(
        **asdict(account_of(entry, state.game, translator, state.characters.values())),
        entry=entry.number if stored else None,
        characters=[sheet_view(state, each) for each in present],
        table=table_view(state),
        preview=preview,
        order=order_view(state) if entry.command.verb == "initiative" else UNSET,
    )
    kind: type[Result] = state.game.verbs[entry.command.verb].answer or Result
    return kind.of(result, decision)


class CheckView(View, frozen=True):
    name: str
    # None for one who cannot act.
    modifier: int | None
    value: int | UnsetType = UNSET


class Checked(Result, frozen=True, kw_only=True):
    """The first character's numbers stand at the top too."""

    modifier: int | None
    value: int | UnsetType = UNSET
    checks: list[CheckView]

    @classmethod
    def of(cls, result: Result, decision: Decision) -> Result:
        checks: list[CheckView] = decision.findings
        first = checks[0]
        return cls(**asdict(result), modifier=first.modifier, value=first.value, checks=checks)


class Overview(Result, frozen=True, kw_only=True):
    game: str
    title: str | None
    order: list[SlotView]
    weapons: list[WeaponView]

    @classmethod
    def of(cls, result: Result, decision: Decision) -> Result:
        state = decision.state
        if decision.entry.command.args:
            return result
        shown = asdict(replace(result, order=order_view(state)))
        title, weapons = state.details.title, weapon_views(state)
        return cls(**shown, game=state.game.name, title=title, weapons=weapons)
