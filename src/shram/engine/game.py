"""What the engine asks of a game. Each method takes that game's own sheet and rules."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from shram.core.report import Note, Step
from shram.core.rulebook import GameRules, RuleBook
from shram.engine.attacks import Profile, Weapon
from shram.engine.effect_cards import Affliction
from shram.engine.health_summary import HealthSummary
from shram.engine.stages import Stage
from shram.i18n import Translator

# S is a game's sheet and R its rules. A game names both, and so is checked against this class.
# The engine serves any game, and leaves them out; `typing` has no such defaults before 3.13.
if TYPE_CHECKING:
    import typing_extensions

    from shram.engine.verb import Verb

    S = typing_extensions.TypeVar("S", default=Any)
    R = typing_extensions.TypeVar("R", bound=GameRules, default=Any)
else:
    S, R = TypeVar("S"), TypeVar("R")


class Game(ABC, Generic[S, R]):
    name: str
    Sheet: type[S]
    Rules: type[R]
    Summary: type[HealthSummary]
    verbs: Mapping[str, "Verb"]
    # The types of damage, if an effect's harm must have one.
    damage_types: Sequence[str] = ()

    @abstractmethod
    def stock_book(self) -> RuleBook: ...

    @abstractmethod
    def state_of(self, sheet: S, rules: R) -> str:
        """The engine itself knows only `dying`, `dead` and `out`."""

    @abstractmethod
    def health_summary(self, sheet: S, rules: R, conditions: list[str]) -> HealthSummary:
        """`conditions` are those that the GM has set."""

    @abstractmethod
    def unhurt(self, sheet: S, rules: R) -> S: ...

    @abstractmethod
    def faint_cause(self, sheet: S) -> str | None:
        """Why the GM has ruled them unconscious, if so."""

    @abstractmethod
    def faint(self, sheet: S, cause: str) -> S: ...

    @abstractmethod
    def wake(self, sheet: S) -> S: ...

    def revive(self, sheet: S, rules: R) -> S:
        return self.unhurt(sheet, rules)

    def check_rules(self, rules: R) -> None:
        """Refuses house rules whose values cannot stand together."""

    def check_sheet(self, sheet: S, rules: R) -> None:
        """Raises ValueError if no commands could have made this sheet, which came from a file."""

    def check_profile(self, profile: Profile) -> None:
        """The same for an attack profile."""

    def rules_used(self, sheet: S, rules: R) -> Iterable[tuple[str, bool]]:
        """Each row of the rules that the sheet depends on, and whether `rules` have it."""
        return ()

    def strikes_used(self, strike: str, rules: R) -> Iterable[tuple[str, bool]]:
        """The same for a strike of a weapon card or of an attack profile."""
        return ()

    def can_strike(self, card: Weapon, strike: str) -> bool:
        """Whether one who holds the weapon can make the strike that their profile names."""
        return True

    def quality_bonus(self, grade: str, rules: R) -> int | None:
        """What a weapon's named quality adds, or None if the rules have no such quality."""
        return None

    def takes_turns(self, sheet: S, rules: R) -> bool:
        return self.state_of(sheet, rules) not in ("dead", "out")

    def initiative_penalty(self, sheet: S, rules: R) -> int:
        return 0

    def pass_time(self, sheet: S, seconds: int, into_round: int, rules: R, *, heals: bool) -> S:
        """`into_round` is how many seconds of the present round have passed already.

        `heals` is false while an effect stops recovery.
        """
        return sheet

    def check_kinds(self, rules: R) -> Sequence[str]:
        """The kinds of check that an effect can modify."""
        return ()

    def feels_effects(self, sheet: S) -> bool:
        """False if the sheet counts no points, so that an effect's harm is left to the GM."""
        return False

    def suffer(
        self, sheet: S, amount: int, damage_type: str | None, scene: int, rules: R
    ) -> tuple[S, int]:
        """The sheet after an effect's harm, and how much of the amount it has taken."""
        return sheet, 0

    def regain(self, sheet: S, amount: int, damage_type: str | None, rules: R) -> tuple[S, int]:
        """The same for an effect's healing."""
        return sheet, 0

    def afflictions(self, sheet: S) -> tuple[Affliction, ...]:
        return ()

    def with_afflictions(self, sheet: S, afflictions: tuple[Affliction, ...], rules: R) -> S:
        """The game adds what follows: death from a deadly last stage, or weakness after a cure."""
        return sheet

    def stages(self, sheet: S) -> tuple[Stage, ...]:
        """A boss's, in the order in which they begin."""
        return ()

    def with_stages(self, sheet: S, stages: tuple[Stage, ...]) -> S:
        return sheet

    def on_change(self, before: S, after: S, rules: R) -> Iterable[Note]:
        return ()

    def on_round_end(self, sheet: S, rules: R) -> Iterable[Note]:
        return ()

    def on_rest(self, sheet: S, rules: R, seconds: int) -> Iterable[Note]:
        return ()

    def after_fight(self, sheet: S, rules: R) -> Iterable[Note]:
        """What to recall of one who stays at the table, besides `threats`: wear and lesser help."""
        return ()

    def threats(self, sheet: S, rules: R) -> Iterable[Note]:
        """A prompt for each thing on the sheet that a life hangs on."""
        return ()

    def still_open(self, asked: Note, sheet: S, rules: R) -> bool:
        """Whether a prompt raised earlier is still relevant."""
        return True

    def limits(self, most_hp: int, rules: R) -> Iterable[int]:
        """The HP at which the state changes, to mark on a bar."""
        return ()

    def box_penalties(self, rules: R) -> Iterable[int]:
        """What filling each box of a track costs, from the last one back."""
        return ()

    def formula(self, step: Step, translator: Translator) -> str:
        """The arithmetic of a step, where its message has a place for it."""
        return ""
