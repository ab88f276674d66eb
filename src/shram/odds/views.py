"""The answers to `odds`, `duel`, `simulate`, `danger` and `balance`."""

from msgspec import UNSET, UnsetType

from shram.core.records import View
from shram.i18n import Translator
from shram.views.answers import Answer

# A chance or an amount. With `--exact` it is a fraction written as text.
Number = float | str


class DamageChance(View, frozen=True):
    value: int | float
    chance: Number
    or_more: bool | UnsetType = UNSET


class StateChance(View, frozen=True):
    state: str
    chance: Number


class AttackOdds(Answer, frozen=True, kw_only=True):
    unit: str
    damage: list[DamageChance]
    mean_damage: Number
    states: list[StateChance]
    drop: Number
    expected_attacks: Number | None
    down_within: list[Number]


class DuelOdds(Answer, frozen=True, kw_only=True):
    wins: dict[str, Number]
    draw: Number
    rounds: Number | None


class Share(View, frozen=True):
    """A chance with its 95% confidence interval."""

    chance: float
    low: float
    high: float


class Mean(View, frozen=True):
    mean: float
    low: float
    high: float


class SideShare(Share, frozen=True):
    names: list[str]
    any_down: Share


class FighterShare(Share, frozen=True):
    name: str
    side: int


class Simulation(Answer, frozen=True, kw_only=True):
    fights: int
    interrupted: bool
    sides: list[SideShare]
    draw: Share
    rounds: Mean | None
    down: list[FighterShare]


class Danger(Simulation, frozen=True, kw_only=True):
    """The first side is the party with its allies, and the second the foes."""

    encounter: str | None
    # The names of those who have only their bare hands to fight with.
    unarmed: list[str]


class BalanceRow(View, frozen=True):
    weapon: str
    strike: str
    armor: str
    damage: float
    # None if the target never goes down.
    attacks: float | None
    strike_text: str
    armor_text: str


class Balance(Answer, frozen=True, kw_only=True):
    hp: int
    balance: list[BalanceRow]

    def rows(self, translator: Translator) -> list[list[str | float | None]]:
        """Return the rows for a spreadsheet, headings first."""
        columns = ("weapon", "strike", "armor", "damage", "attacks")
        return [
            [translator.say(f"balance.{each}", hp=self.hp) for each in columns],
            *([r.weapon, r.strike_text, r.armor_text, r.damage, r.attacks] for r in self.balance),
        ]
