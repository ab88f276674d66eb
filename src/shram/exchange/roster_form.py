"""The interface by which a game describes its roster, and the rows that an import stores."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Annotated, Any, Generic, Literal, NamedTuple, TypeVar

import msgspec
from msgspec.structs import asdict

from shram.core.errors import Refusal
from shram.core.records import Record, convert
from shram.core.report import Note
from shram.core.rulebook import Whole
from shram.core.text import LONGEST_NAME, LONGEST_NOTE, read_name, read_text
from shram.engine.attacks import Weapon
from shram.engine.decide import WorkingState
from shram.engine.field_types import Scope
from shram.engine.game import Game
from shram.engine.state import Anyone, Gender, State
from shram.exchange.spreadsheet import Value
from shram.i18n import Translator

Side = Literal["party", "ally", "foe", "neutral"]
Text = Annotated[str, msgspec.Meta(min_length=1)]
# The values parsed from one row, by field name.
Values = dict[str, str | int]


class CharacterRow(Record, frozen=True):
    """One character's row. None means an empty cell, which keeps the current or default value."""

    name: Text
    # The id of the character that the row updated, so that a replay finds them after a rename.
    id: str | None = None
    npc: bool | None = None
    side: Side | None = None
    hidden: bool | None = None
    group: str | None = None
    note: str | None = None
    weapon: str | None = None
    # True if the name column had a heading such as `Monster`.
    monster: bool = False
    gender: Gender | None = None


class StrikeRow(Record, frozen=True):
    weapon: Text
    mechanism: Text
    strike: str | None = None
    contribution: Whole | None = None
    quality: Whole | str | None = None


R = TypeVar("R", bound=CharacterRow)


class Roster(Record, Generic[R], frozen=True):
    characters: tuple[R, ...] = ()
    strikes: tuple[StrikeRow, ...] = ()
    # True if new characters get ids from their row numbers. Older entries lack this.
    by_place: bool = False
    # Format 1 stored whole cards in place of strikes.
    weapons: tuple[Weapon, ...] = ()


class Options(Record, frozen=True):
    """The options of the `import` command."""

    update: bool = False
    bestiary: bool = False
    # Each is `HEADING=FIELD`.
    columns: Sequence[str] = ()
    only: Sequence[str] = ()
    encoding: str | None = None


class Column(NamedTuple):
    # The parser returns the value of the column's own field, or a dictionary of several fields.
    read: Callable[[str, Scope], str | int | Values]
    # True if any text is a valid value, so that a value cannot be told from a heading.
    free_text: bool = False
    # True if other tables use this heading for something else; the column is then skipped.
    ambiguous: bool = False


class RosterForm(ABC, Generic[R]):
    """A game's spreadsheet columns. Its refusals name the bad cell in their `field` detail."""

    row_type: type[R]
    # The columns in export order. The heading of each is the keyword `column.FIELD`.
    columns: Mapping[str, Column]
    # Empty if the game has no weapon cards.
    weapon_columns: Mapping[str, Column] = {}
    # A table with any of these fields is accepted as this game's roster.
    health_fields: Collection[str] = ()
    # A new character must have all of these fields.
    required: Collection[str] = ()
    # A table with all of these is recognised as this game's when imported into another game.
    signature_fields: Collection[str] = ()

    @abstractmethod
    def sheet_from(self, row: R, old: Anyone | None, state: State) -> object: ...

    @abstractmethod
    def cells_of(
        self, character: Anyone, state: State, translator: Translator
    ) -> dict[str, Value]: ...

    def is_npc(self, row: R, old: Anyone | None, state: State) -> bool:
        """Return whether the game's own fields imply that the character is an NPC."""
        return False

    def misleading_fields(self, headings: Mapping[str, str], *, update: bool) -> Iterable[str]:
        """Return the fields whose headings, judging by the other headings, mean something else."""
        return ()

    def amend_values(self, values: Sequence[Values], headings: Mapping[str, str]) -> None:
        """Amend one table's values in place. `headings` omits the columns set with `--column`."""

    def resolve_rows(
        self, rows: list[tuple[R, Anyone | None]], state: State, *, bestiary: bool
    ) -> tuple[list[R], list[Note]]:
        """Make the decisions that need all the rows. Each comes with the character it updates."""
        return [row for row, _ in rows], []

    def bonus(self, quality: int | str, state: State) -> int:
        """Convert a weapon's quality, which the rules may have words for, to a number."""
        return int(quality)

    def put_weapon(self, work: WorkingState, card: Weapon) -> None:
        raise Refusal("wrong-game.weapons", game=work.state.game.name)


class ReadsRosters:
    """A base class of a game whose characters can be kept in a spreadsheet."""

    roster_form: RosterForm[Any]


def form_of(game: Game) -> RosterForm[CharacterRow] | None:
    return game.roster_form if isinstance(game, ReadsRosters) else None


def require_form(game: Game) -> RosterForm[CharacterRow]:
    if not (form := form_of(game)):
        raise Refusal("wrong-game.roster", game=game.name)
    return form


def stored_roster(rows: object, game: Game) -> Roster[CharacterRow]:
    """Decode and validate an entry's rows, which may have come from an untrusted archive."""
    row_type = require_form(game).row_type
    return convert(rows, Roster[row_type])  # type: ignore[valid-type]


def check_stored_roster(rows: object, game: Game) -> None:
    """Raise if the rows have text that no import could have stored. A replay checks the rest."""
    roster = stored_roster(rows, game)
    for row in (*roster.characters, *roster.strikes):
        for field, value in asdict(row).items():
            if isinstance(value, str):
                longest = LONGEST_NOTE if field == "note" else LONGEST_NAME
                read = read_name(value) if field in ("name", "group") else read_text(value, longest)
                if read != value:
                    raise ValueError(field)
