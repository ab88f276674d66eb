"""Undo, redo and correcting the past. Each is a new entry; no entry is ever rewritten."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Annotated, Protocol, cast

from msgspec.structs import replace

from shram.core.dice import Dice
from shram.core.errors import Refusal
from shram.core.report import Note, note
from shram.core.text import LARGEST_ENTRY, some
from shram.engine import field_types, turns
from shram.engine.decide import Decision, Replay, consequences, decide, with_current_names
from shram.engine.entries import Args, Blow, Command, Entry, EntryKind, JournalRow, moves_between
from shram.engine.questions import INJURY_CODES, follow_questions
from shram.engine.state import Changes, State
from shram.engine.verb import verb
from shram.engine.who import Named, ids_of

REACH = 1000


class OldDice(Dice):
    """Gives each die the face that it had, found by its owner and what it was rolled for."""

    def __init__(self, old: Entry, fresh: Dice, *, staying: Iterable[str] | None = None) -> None:
        """`staying` is given only for the corrected entry: the ids of its new targets.

        The dice of targets that it no longer has go to the new ones. Faces typed with the
        correction are used before any old ones.
        """
        super().__init__(old.spare_faces)
        self.spare = [*old.rolls, *old.spare_rolls]
        self.new_faces: list[int] = []
        self._fresh = fresh
        self._staying = None if staying is None else set(staying)

    def _face(self, sides: int, purpose: str) -> int:
        alike = [roll for roll in self.spare if (roll.purpose, roll.sides) == (purpose, sides)]
        usable = [roll for roll in alike if roll.owner == self.owner]
        if self._staying is not None:
            usable += [roll for roll in alike if roll.owner not in self._staying]
        if usable:
            self.spare.remove(usable[0])
        typed = 0 if usable or not self._faces else self._faces.popleft()
        if self._staying is not None and self._fresh.unused_faces:
            return self._fresh.roll(sides, purpose)
        if usable:
            return usable[0].face
        self.new_faces.append(typed if 1 <= typed <= sides else self._fresh.roll(sides, purpose))
        return self.new_faces[-1]


class StoredHistory(Protocol):
    """What a correction reads of the stored history."""

    def to_undo(self) -> int | None: ...
    def to_redo(self) -> int | None: ...
    def row(self, number: int, *, before_correction: int = ...) -> JournalRow | None: ...
    def rows_from(self, number: int) -> Iterator[JournalRow]: ...


@dataclass(eq=False, repr=False)
class History:
    """One history command's view of the journal. `revisions` is stored along with its entry."""

    journal: StoredHistory
    state: State
    command: Command
    dice: Dice
    number: int
    # Reads a command that stands inside this one, against the state that it will meet.
    read: Callable[[object, State], Command]
    revisions: dict[int, Entry | None] = field(default_factory=dict)
    _notes: list[Note] = field(default_factory=list)

    def step_back(self) -> Decision:
        entry = self._entry_on_stack(self.journal.to_undo(), "undo")
        return self._decision_for(self.state.after([entry.changes.backwards()]), "undo", entry)

    def step_forward(self) -> Decision:
        entry = self._entry_on_stack(self.journal.to_redo(), "redo")
        return self._decision_for(self.state.after([entry.changes]), "redo", entry)

    def take_back(self, number: int) -> Decision:
        row = self._correctable(number)
        if row.current is None:
            raise Refusal("nothing-to-do.undone", entry=number)
        if row.written.kind == "command":
            return self._rewrite(row, lambda past: None)
        # Taking back a correction gives its entry the version that it had before.
        target = row.written.target or 0
        later = self.journal.rows_from(number + 1)
        if any(p.status == "active" and p.written.target == target for p in later):
            raise Refusal("not-correctable.correction", entry=number, target=target)
        earlier = self.journal.row(target, before_correction=number)
        assert earlier
        self.revisions[number] = None
        old = earlier.current
        told = note("undone.correction" if old else "undone.again", entry=number, target=target)
        return self._rewrite(
            self._correctable(target), lambda past: old and self._replay(old, past, None), told
        )

    def amend(self, number: int, raw: object) -> Decision:
        row = self._correctable(number)
        if row.written.kind != "command":
            raise Refusal("not-correctable.correction", entry=number, target=row.written.target)

        def amended(past: State) -> Entry:
            command = self.read(raw, past)
            self.command = Command("amend", {"entry": number, "command": _plain(command)})
            old = replace(row.current or row.written, command=command)
            new = self._replay(
                old, past, None, staying=_ids_in(with_current_names(command, past, []))
            )
            if typed := self.dice.unused_faces:
                # Unused typed faces stay with this entry, so that a later one cannot take them.
                new = replace(new, spare_faces=(*typed, *new.spare_faces[len(typed) :]))
                self.dice.drop_faces()
            return new

        return self._rewrite(row, amended)

    def _entry_on_stack(self, number: int | None, verb: str) -> Entry:
        row = self.journal.row(number) if number else None
        if not row:
            raise Refusal(f"nothing-to-do.{verb}")
        return row.written

    def _correctable(self, number: int) -> JournalRow:
        row = self.journal.row(number)
        if not row:
            raise Refusal("no-entry", entry=number, last=self.number - 1)
        if number < self.number - REACH:
            raise Refusal("not-correctable.old", entry=number, reach=REACH)
        if row.status == "step":
            raise Refusal("not-correctable", entry=number)
        if row.status != "active":
            raise Refusal("nothing-to-do.undone", entry=number)
        return row

    def _rewrite(
        self,
        row: JournalRow,
        replacement: Callable[[State], Entry | None],
        told: Note | None = None,
    ) -> Decision:
        """Later entries keep their time and turns, unless this one moves time or sets the order.

        Then they follow from it for the rest of its scene.
        """
        number = row.written.number
        since = [entry for each in self.journal.rows_from(number) if (entry := each.in_force)]
        past = self.state.after(entry.changes.backwards() for entry in reversed(since))
        # The campaign as it went in play, entry by entry, beside `state` as it goes now.
        in_play = past.after([row.current.changes] if row.current else [])
        keeps_time = not _sets_time_or_order(row.current, past)
        new = self.revisions[number] = replacement(past)
        keeps_time = keeps_time and not _sets_time_or_order(new, past)
        if new and keeps_time:
            new = self.revisions[number] = _keeping_turn(new, past, turns.as_played(past, in_play))
        state = past.after([new.changes] if new else [])
        for old in since:
            if old.number == number:
                continue
            earlier, in_play = in_play, in_play.after([old.changes])
            keeps_time = keeps_time or earlier.table.scene != in_play.table.scene
            played = turns.as_played(earlier, in_play) if keeps_time else None
            try:
                again = self._replay(old, state, played)
            except Refusal as refusal:
                details = {"entry": old.number, "verb": old.command.verb, "reason": refusal.reason}
                raise Refusal("replay-refused", **details) from None
            state = state.after([again.changes])
            if again != old:
                self.revisions[old.number] = again
            self._notes += _harm_changed(old, again)
        decision = self._decision_for(state, "correction", row.written)
        notes = (
            *([told] if told else decision.entry.notes),
            *self._notes,
            *_time_moved(self.state, state),
            *self._answers_left(since),
            *consequences(decision.entry.changes, state),
        )
        blows, rolls = (_under_current_names(new, state), new.rolls) if new else ((), ())
        entry = replace(decision.entry, notes=notes, blows=blows, rolls=rolls)
        return decision._replace(entry=entry)

    def _answers_left(self, old: list[Entry]) -> Iterator[Note]:
        """Notes each wound or bleeding that answered a question which the correction removed."""
        for question, answer in follow_questions(old).answered:
            asking, was = self.revisions.get(question.entry.number, question.entry), question.note
            asked = ((each.who, each.code) for each in (asking.notes if asking else ()))
            stays = self.revisions.get(answer.number, answer)
            if stays and (was.who, was.code) not in asked and was.code in INJURY_CODES:
                quoted, number = _plain(stays.command), question.entry.number
                yield note("answer-stays", command=quoted, entry=answer.number, asking=number)

    def _replay(
        self,
        old: Entry,
        state: State,
        played: turns.AsPlayed | None,
        staying: Iterable[str] | None = None,
    ) -> Entry:
        dice = OldDice(old, self.dice, staying=staying)
        entry = decide(state, old.command, dice, old.number, Replay(played)).entry
        if lost := [each for each in entry.notes if each.code == "group-kept"]:
            self._notes += [each for each in lost if each not in (*old.notes, *self._notes)]
        if dice.new_faces:
            self._notes.append(note("new-dice", entry=old.number, faces=dice.new_faces))
        return replace(entry, at=old.at, spare_rolls=tuple(dice.spare))

    def _decision_for(self, state: State, kind: EntryKind, target: Entry) -> Decision:
        changes: Changes = self.state.changes_to(state)
        wording = {"undo": "undone", "redo": "redone", "amend": "amended"}[self.command.verb]
        entry = Entry(
            self.number,
            self.command,
            self.state.table.scene,
            self.state.table.round,
            kind,
            target.number,
            notes=(note(wording, entry=target.number, command=_plain(target.command)),),
            moves=moves_between(self.state, state, changes.characters),
            changes=changes,
        )
        return Decision(entry, state, [], worth_storing=True)


def _under_current_names(entry: Entry, state: State) -> tuple[Blow, ...]:
    """A blow is shown under its target's name, which may have changed since the entry."""
    now: dict[str | None, str] = {
        move.name: state.characters[move.id].name
        for move in entry.moves
        if move.id in state.characters
    }
    return tuple(replace(blow, target=now.get(blow.target, blow.target)) for blow in entry.blows)


def _keeping_turn(entry: Entry, past: State, played: turns.AsPlayed) -> Entry:
    """The corrected entry, decided once more with its own dice, leaving the turn where it was."""
    again = decide(past, entry.command, OldDice(entry, Dice()), entry.number, Replay(played)).entry
    return replace(entry, changes=again.changes, moves=again.moves, notes=again.notes)


def _sets_time_or_order(entry: Entry | None, before: State) -> bool:
    if not entry:
        return False
    after = before.after([entry.changes])
    return (
        before.game.verbs[entry.command.verb].topic == "time"
        or before.table.scene != after.table.scene
        or before.rules.clock != after.rules.clock
        or _order(before) != _order(after)
    )


def _order(state: State) -> list[list[str]]:
    return [[each.id for each in members] for members in turns.slots(state).values()]


def _time_moved(before: State, after: State) -> Iterator[Note]:
    old, new = before.table, after.table
    if old.scene != new.scene:
        yield note("time-moved.scene", old=old.scene, new=new.scene)
    if old.seconds != new.seconds:
        key = "time-moved.forward" if new.seconds > old.seconds else "time-moved.back"
        yield note(key, seconds=abs(new.seconds - old.seconds))
    if old.round != new.round and turns.slots(after):
        yield note("time-moved.round", old=old.round, new=new.round)
    if _order(before) != _order(after):
        yield note("time-moved.order")
    had, has = ([each.id for each in turns.acting(state)] for state in (before, after))
    if has and had != has:
        yield note("time-moved.turn", names=some(after.characters[key].name for key in has))


def _plain(command: Command) -> Args:
    """For quoting in a note: an imported roster or a set of rules is too much to repeat."""
    bulky = ("values", "rows", "contents")
    return {"verb": command.verb, "args": {k: v for k, v in command.args.items() if k not in bulky}}


def _ids_in(command: Command) -> list[str]:
    who = command.args.get("who")
    # A template's name may stand in `who` too.
    return ids_of(cast(Named, who)) if isinstance(who, dict) else []


def _harm_changed(old: Entry, new: Entry) -> list[Note]:
    earlier = {move.name: move.id for move in old.moves}
    lost = {earlier.get(blow.target or ""): blow.lost for blow in old.blows}
    ids = {move.name: move.id for move in new.moves}
    return [
        note("harm-changed", entry=old.number, name=each.target, old=was, new=each.lost)
        for each in new.blows
        if (was := lost.get(ids.get(each.target or ""), each.lost)) != each.lost
    ]


EntryNumber = Annotated[int, field_types.Number(1, LARGEST_ENTRY)]


@verb("history", mode="history")
def undo(history: History, entry: EntryNumber | None = None) -> Decision:
    return history.take_back(entry) if entry else history.step_back()


@verb("history", mode="history")
def redo(history: History) -> Decision:
    return history.step_forward()


@verb("history", mode="history")
def amend(
    history: History, entry: EntryNumber, command: Annotated[object, field_types.Inner()]
) -> Decision:
    return history.amend(entry, command)
