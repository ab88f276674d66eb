"""`decide`: what a command does to a state. No clock, no files, no global dice, no prose."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, NamedTuple, cast

from msgspec.structs import replace

from shram.core.dice import Dice
from shram.core.errors import NotUnderstood, Refusal
from shram.core.report import Note, note, prompt
from shram.core.text import LARGEST
from shram.engine import effects, numbering, stage_changes, turn_taking, turns, weapon_cards
from shram.engine.entries import Args, Blow, Command, Entry, moves_between
from shram.engine.field_types import DiceAmount, Scope
from shram.engine.game import R, S
from shram.engine.state import Anyone, Changes, Character, State, notes_about
from shram.engine.verb import Verb
from shram.engine.who import Each, Named, ids_of, targets

# These refusals concern the whole command, so they are not a reason to skip one target.
_NEVER_SKIPPED = ("impossible-face",)


class Replay(NamedTuple):
    """A correction is playing a stored command again, so its groups are found anew."""

    # None if the correction itself moves time or sets the order, so that both follow from it.
    as_played: turns.AsPlayed | None


class WorkingState(Generic[R]):
    """The working copy on which a verb makes its changes."""

    def __init__(self, state: State, dice: Dice, number: int, replay: Replay | None = None) -> None:
        self.state = state.copy()
        self.replay = replay
        self.as_played = replay.as_played if replay else None
        # The command in hand.
        self.verb = ""
        self.args: Args = {}
        self.dice = dice
        self.number = number
        self.notes: list[Note] = []
        self.blows: list[Blow] = []
        self.named: list[str] = []
        # What the verb found out, such as modifiers, for its own kind of answer.
        self.findings: list[Any] = []
        # A verb clears this if an entry that changes nothing would only be noise.
        self.store_unchanged = True
        # A verb sets this if its entry is the first of the new scene, not the last of the old.
        self.opens_scene = False
        # How many times effects have been played in this command, which has a limit.
        self.effect_moments = 0

    @property
    def rules(self) -> R:
        return cast(R, self.state.rules)

    def put(self, character: Character[S], sheet: S) -> None:
        self.update(character, sheet=sheet)

    def update(self, character: Anyone, **fields: object) -> None:
        self.state.characters[character.id] = replace(self.state.characters[character.id], **fields)

    def tell(self, character: Anyone | None, *notes: Note) -> None:
        self.notes += notes_about(character, notes) if character else notes

    def take_action(self) -> None:
        """Someone hits, harms or helps, so a round's first turn is now under way."""
        self.tell(None, *turn_taking.lock_first_turn(self.state))

    def spell_out(self, **args: object) -> None:
        """Replaces a shortened field with its full form, for the log and for later replays."""
        self.args |= args


class Decision(NamedTuple):
    entry: Entry
    state: State
    findings: list[Any]
    worth_storing: bool


def decide(
    state: State, command: Command, dice: Dice, number: int, replay: Replay | None = None
) -> Decision:
    """`number` is the number that the entry will have."""
    verb: Verb = state.game.verbs[command.verb]
    work: WorkingState = WorkingState(state, dice, number, replay)
    perform(work, command)
    of_stages: list[Note] = []
    if verb.mode == "change":
        of_stages = stage_changes.begin_stages(state, work.state)
        weapon_cards.sync_copies(state, work.state)
        effects.drop_stale_clocks(work.state)
        named = set(work.named)
        work.tell(None, *turn_taking.follow_order(state, work.state, named, work.as_played))
    changes = state.changes_to(work.state)
    moment = work.state.table if work.opens_scene else state.table
    asked = {(each.who, each.code) for each in work.notes if each.answers}
    entry = Entry(
        number,
        Command(verb.name, work.args),
        moment.scene,
        moment.round,
        rolls=tuple(dice.rolls),
        spare_faces=dice.unused_faces,
        blows=tuple(work.blows),
        notes=(
            *work.notes,
            *(n for n in consequences(changes, work.state) if (n.who, n.code) not in asked),
            *of_stages,
            *_without_initiative(changes, work.state),
            *numbering.leaks(changes, work.state),
        ),
        moves=moves_between(
            state,
            work.state,
            [*(k for k in work.named if k in state.characters), *changes.characters],
        ),
        changes=changes,
    )
    stored = verb.mode == "change" and (work.store_unchanged or changes != Changes())
    return Decision(entry, work.state, work.findings, stored)


def perform(work: WorkingState, command: Command) -> None:
    """Carries the command out on the working copy. `work.args` is then what to store of it."""
    state, lost = work.state, list[str]()
    verb: Verb = state.game.verbs[command.verb]
    command = with_current_names(command, state, lost if work.replay else None)
    work.verb, work.args = verb.name, dict(command.args)
    if lost:
        work.tell(None, note("group-kept", groups=lost))
    arguments = verb.arguments(command, state)
    each = next((f for f, kind, _ in verb.given(command.args) if isinstance(kind, Each)), None)
    for name, amount in arguments.items():
        if isinstance(amount, DiceAmount):
            # One roll serves every target, as one number would.
            arguments[name] = total = min(amount.roll(work.dice), LARGEST)
            faces = [roll.face for roll in work.dice.rolls if roll.purpose == "amount"]
            work.tell(None, note("amount-rolled", faces=faces, total=max(total, 0)))
            if total < 1:
                return
    if not each:
        verb.function(work, **arguments)
        return
    for_each(
        work,
        command.args[each.key],
        lambda who: verb.function(work, **arguments | {each.name: who}),
        dead=verb.dead,
    )


def with_current_names(command: Command, state: State, lost: list[str] | None = None) -> Command:
    """The command with its characters' present names. See `Many.with_current_names` for `lost`."""
    verb: Verb = state.game.verbs[command.verb]
    scope = Scope(state)
    named = {
        field.key: kind.with_current_names(value, scope, lost)
        for field, kind, value in verb.given(command.args)
    }
    return replace(command, args=command.args | named)


def for_each(
    work: WorkingState, who: Named, act: Callable[[Anyone], None], *, dead: bool = False
) -> None:
    """Listed names are all or nothing; a group skips the members that refuse."""
    skipped: list[Refusal] = []
    members = list(targets(who, work.state))
    for character, listed in members:
        note_count, blow_count, table = len(work.notes), len(work.blows), work.state.table
        work.dice.owner = character.id
        # As the command's earlier targets have left them.
        character = work.state.characters.get(character.id, character)
        try:
            if not dead and work.state.is_dead(character):
                raise Refusal("dead")
            act(character)
        except Refusal as refusal:
            if isinstance(refusal, NotUnderstood) or refusal.code in _NEVER_SKIPPED:
                raise
            refusal.who = refusal.who or character.name
            if listed:
                raise
            work.state.characters[character.id], work.state.table = character, table
            del work.notes[note_count:], work.blows[blow_count:]
            work.tell(character, note("skipped", reason=refusal.reason | {"who": None}))
            skipped.append(refusal)
        else:
            work.named.append(character.id)
    if len(skipped) == len(members):
        living = [refusal for refusal in skipped if refusal.code != "dead"]
        raise (living or skipped or [Refusal("empty-group", text=who["names"])])[0]


def consequences(changes: Changes, state: State) -> Iterator[Note]:
    for before, after in changes.characters.values():
        if before and after and before.sheet != after.sheet:
            yield from notes_about(
                after, state.game.on_change(before.sheet, after.sheet, state.rules)
            )
        elif after and not before:
            yield from notes_about(after, state.game.threats(after.sheet, state.rules))


def _without_initiative(changes: Changes, state: State) -> Iterator[Note]:
    """One question for each newcomer, or group of them, whom a running order would skip."""
    arrived = (
        new
        for old, new in changes.characters.values()
        if new and (not old or old.benched or state.is_dead(old))
    )
    skipped: dict[str, list[Anyone]] = {}
    for character in arrived:
        if turns.lacks_a_place(state, character):
            skipped.setdefault(character.group or character.id, []).append(character)
    if skipped and turns.slots(state):
        placed = {each.group for each in state.characters.values() if each.slot}
        for members in skipped.values():
            character = members[0]
            key = "needs-initiative.group" if character.group else "needs-initiative"
            answer = {"verb": "initiative", "order": None}
            asked = prompt(key, answer, group=character.group)
            if character.group and character.group in placed:
                # The answer must not move those of their group who are fighting already.
                asked = prompt("needs-initiative.wave", answer, names=[m.name for m in members])
            yield from notes_about(character, [asked])


def must_be_targets(work: WorkingState, named: Iterable[Anyone]) -> None:
    """Refuses an option that names someone whom the command does not."""
    for character in named:
        if character.id not in ids_of(work.args["who"]):
            raise NotUnderstood("not-a-target", name=character.name)


def takes_half(work: WorkingState, who: Anyone, half: list[Anyone] | None) -> bool:
    must_be_targets(work, half or ())
    return any(each.id == who.id for each in half or ())
