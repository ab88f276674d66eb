"""Everything that is true of a campaign at one moment."""

from collections.abc import Iterable, Mapping, MutableMapping
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Literal, TypeVar

from msgspec import structs

from shram.core.durations import UNITS
from shram.core.records import Record
from shram.core.report import Note
from shram.core.rulebook import GameRules, RuleBook
from shram.engine.attacks import Profile, Weapon
from shram.engine.effect_cards import EffectCard, EffectClock
from shram.engine.game import Game, S

T = TypeVar("T")
Gender = Literal["female", "male", "none"]


class Condition(Record, frozen=True):
    name: str
    rounds: int | None = None
    # The id of the character whose next turn ends it.
    until: str | None = None
    # How many of the bearer's own turns it lasts through.
    turns: int | None = None
    # It was set during a turn that would count for it. That turn is skipped in the count.
    set_in_turn: bool = False

    @property
    def is_endless(self) -> bool:
        return not (self.rounds or self.until or self.turns)


class Slot(Record, frozen=True):
    """A place in the turn order. A group shares the slot of its first member."""

    initiative: int
    leader: str
    # Settles a tie that the GM has ruled on: the lower comes first.
    place: int = 0


class Character(Record, Generic[S], frozen=True):
    # `ENTRY.N`: the Nth character added by that entry, so a replay gives the same ids.
    id: str
    name: str
    sheet: S
    npc: bool = False
    group: str | None = None
    hidden: bool = False
    conditions: tuple[Condition, ...] = ()
    slot: Slot | None = None
    # A key of `State.weapons`.
    weapon: str | None = None
    profile: Profile | None = None
    # Of an NPC who is not a foe.
    stance: Literal["ally", "neutral"] | None = None
    benched: bool = False
    # Players never see it.
    note: str | None = None
    # For Russian agreement.
    gender: Gender = "none"
    # Keys of `State.weapons`: those that they have besides the one in hand.
    carried: tuple[str, ...] = ()
    effect_clocks: tuple[EffectClock, ...] = ()
    epitaph: str | None = None
    # The id of a picture in `storage.portraits`.
    portrait: str | None = None

    @property
    def weapons(self) -> tuple[str, ...]:
        """The keys of all their weapons, beginning with the one in hand."""
        return (self.weapon, *self.carried) if self.weapon else self.carried

    def holding(self, key: str | None) -> "Character[S]":
        """With that weapon in hand, or none. They go on carrying the earlier one."""
        carried = tuple(each for each in self.weapons if each != key)
        return structs.replace(self, weapon=key, carried=carried)

    @property
    def side(self) -> str:
        return (self.stance or "foe") if self.npc else "party"


Anyone = Character[Any]


def notes_about(character: Anyone, notes: Iterable[Note]) -> list[Note]:
    return [structs.replace(each, who=character.id, name=character.name) for each in notes]


class Table(Record, frozen=True):
    scene: int = 1
    round: int = 1
    seconds: int = 0
    # Where the turn stands. None while the round's first turn still belongs to the highest.
    turn: Slot | None = None
    # The rest are ids, within this round. `acting` is None in format 1, where `turn` told all.
    acting: tuple[str, ...] | None = None
    # In the order of their turns.
    acted: tuple[str, ...] = ()
    # Passed over, or placed too late to act.
    passed: tuple[str, ...] = ()
    # Those among `acting` whom a correction has put out of the fight. They keep this turn.
    out_but_acting: tuple[str, ...] = ()

    @property
    def day(self) -> int:
        return self.seconds // UNITS["day"] + 1


class Details(Record, frozen=True):
    """What holds for the campaign as a whole."""

    title: str | None = None
    # For odds: how anyone without a profile of their own attacks.
    chances: Profile | None = None
    evening: int = 1
    evening_title: str | None = None
    # The latest scene that was given a title: its number, and the title.
    named_scene: tuple[int, str] | None = None


class Template(Record, Generic[S], frozen=True):
    """An unhurt character with no id, and the card of their weapon as it was."""

    character: Character[S]
    card: Weapon | None = None
    # It was made of a hidden NPC, so seating it in the players' sight is worth a note.
    secret: bool = False
    # The cards of the weapons that they carry, or that their stages take up.
    spares: tuple[Weapon, ...] = ()

    @property
    def cards(self) -> tuple[Weapon, ...]:
        return (self.card, *self.spares) if self.card else self.spares


class Encounter(Record, frozen=True):
    """A prepared fight."""

    name: str
    # How many of each, by key of `State.templates`.
    foes: dict[str, int]
    hidden: bool = False
    # The keys of the foes who start hidden even if the others do not.
    hidden_foes: tuple[str, ...] = ()


class Changes(Record, Generic[S], frozen=True):
    """Each changed record, before and after. None stands for one that does not exist."""

    table: tuple[Table, Table] | None = None
    book: tuple[RuleBook, RuleBook] | None = None
    characters: dict[str, tuple[Character[S] | None, Character[S] | None]] = {}
    weapons: dict[str, tuple[Weapon | None, Weapon | None]] = {}
    details: tuple[Details, Details] | None = None
    templates: dict[str, tuple[Template[S] | None, Template[S] | None]] = {}
    encounters: dict[str, tuple[Encounter | None, Encounter | None]] = {}
    effects: dict[str, tuple[EffectCard | None, EffectCard | None]] = {}

    def backwards(self) -> "Changes":
        single: Any = {name: pair[::-1] for name in SINGLES if (pair := getattr(self, name))}
        keyed = {name: getattr(self, name).items() for name in COLLECTIONS}
        return Changes(
            **single | {name: {k: pair[::-1] for k, pair in keyed[name]} for name in keyed}
        )


# The parts of a State, and of Changes: those of which there is one, and those kept by key.
SINGLES = ("table", "book", "details")
COLLECTIONS = ("characters", "weapons", "templates", "encounters", "effects")


def order_added(character_id: str) -> tuple[int, int]:
    entry, _, place = character_id.partition(".")
    return int(entry), int(place)


@dataclass(eq=False, repr=False)
class State:
    game: Game
    book: RuleBook
    rules: GameRules
    table: Table = field(default_factory=Table)
    # In the order added.
    characters: dict[str, Anyone] = field(default_factory=dict)
    # These three are by folded name.
    weapons: dict[str, Weapon] = field(default_factory=dict)
    templates: dict[str, Template] = field(default_factory=dict)
    encounters: dict[str, Encounter] = field(default_factory=dict)
    details: Details = field(default_factory=Details)
    # By folded name too.
    effects: dict[str, EffectCard] = field(default_factory=dict)

    @classmethod
    def fresh(cls, game: Game, book: RuleBook | None = None) -> "State":
        book = book or game.stock_book()
        return cls(game, book, book.rules(game.Rules))

    def copy(self) -> "State":
        return replace(self, **{name: getattr(self, name).copy() for name in COLLECTIONS})

    def use_book(self, book: RuleBook) -> None:
        self.book, self.rules = book, book.rules(self.game.Rules)

    def state_of(self, character: Anyone) -> str:
        return self.game.state_of(character.sheet, self.rules)

    def is_dead(self, character: Anyone) -> bool:
        return self.state_of(character) == "dead"

    @property
    def scene_title(self) -> str | None:
        named = self.details.named_scene
        return named[1] if named and named[0] == self.table.scene else None

    def weapon_of(self, character: Anyone | None) -> Weapon | None:
        return self.weapons.get(character.weapon) if character and character.weapon else None

    def weapons_of(self, character: Anyone | None) -> list[Weapon]:
        keys = character.weapons if character else ()
        return [self.weapons[key] for key in keys if key in self.weapons]

    def changes_to(self, later: "State") -> Changes:
        return Changes(
            None if self.table == later.table else (self.table, later.table),
            None if self.book == later.book else (self.book, later.book),
            _differences(self.characters, later.characters),
            _differences(self.weapons, later.weapons),
            None if self.details == later.details else (self.details, later.details),
            _differences(self.templates, later.templates),
            _differences(self.encounters, later.encounters),
            _differences(self.effects, later.effects),
        )

    def after(self, history: Iterable[Changes]) -> "State":
        state = self.copy()
        for changes in history:
            if changes.table:
                state.table = changes.table[1]
            if changes.book:
                state.use_book(changes.book[1])
            if changes.details:
                state.details = changes.details[1]
            for name in COLLECTIONS:
                _apply(getattr(state, name), getattr(changes, name))
        state.characters = in_order_added(state.characters.values())
        return state


def in_order_added(characters: Iterable[Anyone]) -> dict[str, Anyone]:
    return {each.id: each for each in sorted(characters, key=lambda each: order_added(each.id))}


def _differences(
    before: Mapping[str, T], after: Mapping[str, T]
) -> dict[str, tuple[T | None, T | None]]:
    if before == after:
        return {}
    pairs = ((key, before.get(key), after.get(key)) for key in {**before, **after})
    return {key: (old, new) for key, old, new in pairs if old is not new and old != new}


def _apply(
    records: MutableMapping[str, T], changes: Mapping[str, tuple[T | None, T | None]]
) -> None:
    for key, (_, record) in changes.items():
        if record is None:
            records.pop(key, None)
        else:
            records[key] = record
