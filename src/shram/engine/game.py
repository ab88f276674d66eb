"""What the table asks of a game. Each method takes that game's own sheet and rules."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from importlib import import_module
from typing import Any

from msgspec.structs import replace

from shram.core.errors import Refusal
from shram.core.report import Note, Step
from shram.core.rulebook import GameRules, RuleBook
from shram.engine.glance import Glance as AnyGlance
from shram.i18n import Speaker


class Game(ABC):
    name: str
    Rules: type[GameRules]
    # A Record with at least `faint`, the cause of unconsciousness or None.
    Sheet: type
    Glance: type[AnyGlance]
    # These are of the layers above: subclasses of SheetView and PublicSheet, and Verbs by name.
    SheetView: type[Any]
    PartySheet: type[Any]
    verbs: Mapping[str, Any]

    def part(self, name: str) -> Any:
        """A module of the game's folder that few commands need, such as `roster`."""
        return import_module(f"{type(self).__module__.rpartition('.')[0]}.{name}")

    @abstractmethod
    def stock_book(self) -> RuleBook: ...

    @abstractmethod
    def state_of(self, sheet: Any, rules: Any) -> str:
        """The table itself knows only `dying`, `dead` and `out`."""

    @abstractmethod
    def glance(self, sheet: Any, rules: Any, conditions: list[str]) -> AnyGlance:
        """`conditions` are those that the GM has set."""

    @abstractmethod
    def unhurt(self, sheet: Any, rules: Any) -> Any: ...

    def check_rules(self, rules: Any) -> None:  # noqa: B027 (most values stand with any others)
        """Refuses house rules whose values cannot stand together."""

    def rules_used(self, sheet: Any, rules: Any) -> Iterable[tuple[str, bool]]:
        """Each row of the rules that the sheet stands on, and whether `rules` have it."""
        return ()

    def strikes_used(self, strike: str, rules: Any) -> Iterable[tuple[str, bool]]:
        """The same for a strike of a weapon card or of an attack profile."""
        return ()

    def quality_bonus(self, grade: str, rules: Any) -> int | None:
        """What a weapon's named quality adds, or None if the rules have no such quality."""
        return None

    def takes_turns(self, sheet: Any, rules: Any) -> bool:
        return self.state_of(sheet, rules) not in ("dead", "out")

    def initiative_penalty(self, sheet: Any, rules: Any) -> int:
        return 0

    def wake(self, sheet: Any) -> Any:
        if not sheet.faint:
            raise Refusal("nothing-to-do.wake")
        return replace(sheet, faint=None)

    def revive(self, sheet: Any, rules: Any) -> Any:
        return self.unhurt(sheet, rules)

    def pass_time(self, sheet: Any, seconds: int, into_round: int, rules: Any) -> Any:
        """`into_round` is how many seconds of the present round have passed already."""
        return sheet

    def on_change(self, before: Any, after: Any, rules: Any) -> Iterable[Note]:
        return ()

    def on_round_end(self, sheet: Any, rules: Any) -> Iterable[Note]:
        return ()

    def on_rest(self, sheet: Any, rules: Any, seconds: int) -> Iterable[Note]:
        return ()

    def after_fight(self, sheet: Any, rules: Any) -> Iterable[Note]:
        """What to recall of one who stays at the table, besides `threats`: wear and lesser help."""
        return ()

    def threats(self, sheet: Any, rules: Any) -> Iterable[Note]:
        """A prompt for each thing on the sheet that a life hangs on."""
        return ()

    def still_open(self, asked: Note, sheet: Any, rules: Any) -> bool:
        """Whether a prompt raised earlier still has a point."""
        return True

    def limits(self, most_hp: int, rules: Any) -> Iterable[int]:
        """The HP at which the state changes, to mark on a bar."""
        return ()

    def box_penalties(self, rules: Any) -> Iterable[int]:
        """What filling each box of a track costs, from the last one back."""
        return ()

    def formula(self, step: Step, speaker: Speaker) -> str:
        """The arithmetic of a step, where its message has a place for it."""
        return ""
