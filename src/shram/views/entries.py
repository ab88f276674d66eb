"""What an entry did: changes of health, hits, dice, notes and prompts."""

from collections.abc import Iterable

from msgspec.structs import asdict

from shram.commands.writing import write_command
from shram.core.records import View
from shram.engine.entries import Blow, Entry, JournalRow, Move
from shram.engine.game import Game
from shram.engine.health_summary import HealthSummary
from shram.engine.state import Anyone
from shram.i18n import Translator
from shram.storage.chapters import Chapters
from shram.views.notes import NoteView, PromptView, note_view, prompt_view
from shram.views.sentences import entry_sentence
from shram.views.steps import StepView, step_view


class ChangeView(View, frozen=True):
    name: str
    before: HealthSummary | None
    after: HealthSummary | None
    # The states' words, agreeing with the character's gender.
    before_text: str | None
    after_text: str | None


class HitView(View, frozen=True):
    target: str | None
    attacker: str | None
    weapon: str | None
    raw: int
    lost: int
    armor: str
    steps: list[StepView]


class RollView(View, frozen=True):
    purpose: str
    sides: int
    face: int
    name: str | None


class Account(View, frozen=True):
    verb: str
    text: str
    sentence: str
    changes: list[ChangeView]
    hits: list[HitView]
    rolls: list[RollView]
    prompts: list[PromptView]
    notes: list[NoteView]


class EntryView(Account, frozen=True):
    entry: int
    kind: str
    target: int | None
    undone: bool
    corrected_by: int | None
    scene: int
    round: int
    at: str
    # These four are given in the log.
    day: int | None = None
    evening: int | None = None
    evening_title: str | None = None
    scene_title: str | None = None
    # What the GM wrote, if the entry is a line of theirs, and whether players see it.
    line: str | None = None
    public: bool = False


def account_of(
    entry: Entry, game: Game, translator: Translator, others: Iterable[Anyone] = ()
) -> Account:
    """`others` may own its dice: a correction shows those of someone whom it leaves unchanged."""
    names = {each.id: each.name for each in others} | {move.id: move.name for move in entry.moves}
    genders = {move.id: move.gender for move in entry.moves}
    notes = [(n, translator.agreeing(genders.get(n.who or "", "none"))) for n in entry.notes]
    return Account(
        entry.command.verb,
        write_command(entry.command.verb, entry.command.args, game, translator),
        entry_sentence(entry, game, translator),
        [_change(move, translator) for move in entry.moves],
        [_hit(blow, game, translator) for blow in entry.blows],
        [RollView(r.purpose, r.sides, r.face, names.get(r.owner or "")) for r in entry.rolls],
        [prompt_view(each, game, agreeing) for each, agreeing in notes if each.answers is not None],
        [note_view(each, game, agreeing) for each, agreeing in notes if each.answers is None],
    )


def _change(move: Move, translator: Translator) -> ChangeView:
    agreeing = translator.agreeing(move.gender)
    was, now = (
        agreeing.word("state", each.state) if each else None for each in (move.before, move.after)
    )
    return ChangeView(move.name, move.before, move.after, was, now)


def _hit(blow: Blow, game: Game, translator: Translator) -> HitView:
    steps = [step_view(step, game, translator) for step in blow.steps]
    return HitView(blow.target, blow.attacker, blow.weapon, blow.raw, blow.lost, blow.armor, steps)


def entry_view(
    row: JournalRow, game: Game, translator: Translator, chapters: Chapters | None = None
) -> EntryView:
    """An entry as corrections have left it; one that was taken back, as it was written."""
    entry = row.current or row.written
    written = entry.command.args if entry.command.verb == "write" else {}
    return EntryView(
        **asdict(account_of(entry, game, translator)),
        entry=entry.number,
        kind=entry.kind,
        target=entry.target,
        undone=row.current is None or row.status in ("undone", "dropped"),
        corrected_by=row.corrected_by,
        scene=entry.scene,
        round=entry.round,
        at=row.written.at,
        line=written.get("text"),
        public=bool(written.get("public")),
        **(chapters.moment(entry.number, entry.scene)._asdict() if chapters else {}),
    )
