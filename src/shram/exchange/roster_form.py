"""What a game tells `exchange` of its roster, and the rows that an import stores."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Annotated, Any, Generic, Literal, NamedTuple, TypeVar

import msgspec
from msgspec.structs import asdict

from shram.core.errors import Refusal
from shram.core.records import Record, convert
from shram.core.report import Note
from shram.core.rulebook import Whole
from shram.core.text import LONGEST_NAME, read_name, read_text
from shram.engine.attacks import Weapon
from shram.engine.decide import WorkingState
from shram.engine.field_types import Scope
from shram.engine.game import Game
from shram.engine.state import Anyone, State
from shram.exchange.spreadsheet import Value
from shram.i18n import Translator

LONGEST_NOTE = 500
Side = Literal["party", "ally", "foe", "neutral"]
Text = Annotated[str, msgspec.Meta(min_length=1)]
# By the name of a row's field.
Values = dict[str, str | int]


class Row(Record, frozen=True):
    """One character's cells. None is an empty cell: the usual value, or the one on the sheet."""

    name: Text
    # Of the character whom the row updated, so that a replay knows them under another name.
    id: str | None = None
    npc: bool | None = None
    side: Side | None = None
    hidden: bool | None = None
    group: str | None = None
    note: str | None = None
    weapon: str | None = None
    # The names were headed `Monster` or the like.
    monster: bool = False


class StrikeRow(Record, frozen=True):
    weapon: Text
    mechanism: Text
    strike: str | None = None
    contribution: Whole | None = None
    quality: Whole | str | None = None


R = TypeVar("R", bound=Row)


class Roster(Record, Generic[R], frozen=True):
    characters: tuple[R, ...] = ()
    strikes: tuple[StrikeRow, ...] = ()
    # A newcomer's id is their place among all the rows, and so outlasts a correction.
    by_place: bool = False
    # Format 1 stored whole cards in place of strikes.
    weapons: tuple[Weapon, ...] = ()


class Column(NamedTuple):
    # It gives the value of the column's own field, or those of any number of fields.
    read: Callable[[str, Scope], str | int | Values]
    # Any word passes for a value, a heading included.
    free: bool = False
    # Other people's tables use the heading for something else.
    loose: bool = False


class RosterForm(ABC, Generic[R]):
    """A game's columns. A refusal's `field` names the cell at fault."""

    row_type: type[R]
    # In the order of an export. The heading of each is the keyword `column.FIELD`.
    columns: Mapping[str, Column]
    # Empty if the game has no weapon cards.
    weapon_columns: Mapping[str, Column] = {}
    # Any of these makes a table this game's, in its own campaign.
    vital: Collection[str] = ()
    # No newcomer can do without these.
    required: Collection[str] = ()
    # In another game's campaign, a table that has them all may be taken for this game's.
    telling: Collection[str] = ()

    @abstractmethod
    def sheet_from(self, row: R, old: Anyone | None, state: State) -> Any: ...

    @abstractmethod
    def cells_of(
        self, character: Anyone, state: State, translator: Translator
    ) -> dict[str, Value]: ...

    def is_npc(self, row: R, old: Anyone | None, state: State) -> bool:
        """Whether the game's own cells imply an NPC."""
        return False

    def misleading(self, headings: Mapping[str, str], *, update: bool) -> Iterable[str]:
        """The fields whose columns, with these beside them, hold something else."""
        return ()

    def qualify(self, values: Sequence[Values], headings: Mapping[str, str]) -> None:
        """Amends one table's rows. `headings` are by field, less those that the GM explained."""

    def settle(
        self, rows: list[tuple[R, Anyone | None]], state: State, *, bestiary: bool
    ) -> tuple[list[R], list[Note]]:
        """Decides what depends on all the rows together, each beside whom it updates."""
        return [row for row, _ in rows], []

    def bonus(self, quality: int | str, state: State) -> int:
        """What a weapon's quality is worth, where the rules have words for it."""
        return int(quality)

    def put_weapon(self, work: WorkingState, card: Weapon) -> None:
        raise Refusal("wrong-game.weapons", game=work.state.game.name)


class ReadsRosters:
    """A base class of a game whose characters can be kept in a spreadsheet."""

    roster_form: RosterForm[Any]


def form_of(game: Game) -> RosterForm[Any] | None:
    return game.roster_form if isinstance(game, ReadsRosters) else None


def needed_form(game: Game) -> RosterForm[Any]:
    if not (form := form_of(game)):
        raise Refusal("wrong-game.roster", game=game.name)
    return form


def stored_roster(rows: object, game: Game) -> Roster[Any]:
    """The rows of a stored entry, which may have come in an archive and so from anywhere."""
    generic: Any = Roster
    roster: Roster[Any] = convert(rows, generic[needed_form(game).row_type])
    return roster


def check_stored_roster(rows: object, game: Game) -> None:
    """Raises unless an import could have stored them. A replay checks the rest."""
    roster = stored_roster(rows, game)
    for row in (*roster.characters, *roster.strikes):
        for field, value in asdict(row).items():
            if isinstance(value, str):
                longest = LONGEST_NOTE if field == "note" else LONGEST_NAME
                read = read_name(value) if field in ("name", "group") else read_text(value, longest)
                if read != value:
                    raise ValueError(field)
