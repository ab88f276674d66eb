"""The shape of IDE4's rule file."""

from fractions import Fraction
from typing import Annotated, ClassVar, Literal, get_args

import msgspec

from shram.core.records import Record
from shram.core.rulebook import Count, GameRules, Named, Positive, Seconds, Whole
from shram.engine.attacks import Strike

Outcome = Literal["tragedy", "failure", "partial", "success", "triumph"]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)
SUCCESSES = ("success", "triumph")
Wear = Literal["light", "heavy"]
Die = Annotated[int, msgspec.Meta(ge=2, le=1000)]


class HealthRule(Record, frozen=True):
    max_hp: Positive
    floor_at_zero: bool
    absolute_limits: bool


class RecoveryRule(Record, frozen=True):
    per_day: Count
    day_seconds: Seconds
    weakness_days: Count = 7


class StateRule(Named, frozen=True):
    limit: Positive
    physical: Whole = 0
    mental: Whole = 0
    social: Whole = 0
    injured_part: Whole = 0


class MechanismRule(Named, frozen=True):
    base: Count
    wounds: tuple[str, ...] = ()
    triumph_bleeding: str = "none"


class UnarmedRule(Record, frozen=True):
    mechanism: str
    contribution: Whole
    quality: Whole


class WeaponRule(Record, frozen=True):
    lowest_contribution: Whole
    highest_contribution: Whole


class QualityRule(Named, frozen=True):
    bonus: Whole


class EffectRule(Named, frozen=True):
    share: Fraction = Fraction(1)
    less: Count = 0


class ArmorRule(Record, frozen=True):
    die: Die
    usual_coverage: Count
    usual_strength: Count
    cap: Count
    wear_die: Die


class WearRule(Record, frozen=True):
    up_to: Count
    coverage_loss: Count
    strength_loss: Count


class SeverityRule(Named, frozen=True):
    stops_recovery: bool = True


class CareRule(Record, frozen=True):
    usual_severity: str
    partial_rounds: Count


class WoundRule(Named, frozen=True):
    severity: str = "usual"
    bleeding: str = "none"


class BleedingRule(Named, frozen=True):
    rank: Count
    per_round: Count = 0
    rounds: Count = 0


class TierRule(Named, frozen=True):
    rungs: tuple[str, ...]
    npc: bool = False


class RungRule(Named, frozen=True):
    state: str
    percent: Annotated[int, msgspec.Meta(ge=0, le=100)]


class Rules(GameRules, frozen=True, kw_only=True):
    KEYWORDS: ClassVar[dict[str, str]] = {
        "condition": "conditions",
        "state": "states",
        "mechanism": "mechanisms",
        "quality": "qualities",
        "effect": "effects",
        "severity": "severities",
        "wound": "wounds",
        "bleeding": "bleeding",
        "tier": "tiers",
        "rung": "rungs",
    }
    LATER_DEFAULTS: ClassVar[tuple[str, ...]] = ("recovery.weakness_days",)
    FIXED_ROWS: ClassVar[dict[str, str]] = {"bands": "outcome", "steps": "outcome", "wear": "wear"}
    CHOICES: ClassVar[dict[str, tuple[str, ...]]] = {
        "unarmed.mechanism": ("mechanism",),
        "care.usual_severity": ("severity",),
        "mechanisms.wounds": ("wound",),
        "mechanisms.triumph_bleeding": ("bleeding", "none"),
        "wounds.severity": ("severity", "usual"),
        "wounds.bleeding": ("bleeding", "none"),
        "tiers.rungs": ("rung",),
        "rungs.state": ("state", "normal", "dying"),
    }
    SUGGESTIONS: ClassVar[dict[str, int]] = {
        # A scratch that drained HP would bring anyone to 0 within minutes.
        "bleeding.light.per_round": 0,
        "bleeding.heavy.per_round": 2,
        "bleeding.lethal.per_round": 4,
        "wear.light.coverage_loss": 5,
        "wear.light.strength_loss": 5,
        "wear.heavy.coverage_loss": 15,
        "wear.heavy.strength_loss": 15,
    }
    SAMPLE_ROWS: ClassVar[dict[str, dict[str, object]]] = GameRules.SAMPLE_ROWS | {
        "states": {"limit": 10, "physical": 4, "mental": 4, "social": 4, "injured_part": 0},
        "mechanisms": {"base": 30, "wounds": ["bruise"], "triumph_bleeding": "none"},
        "qualities": {"bonus": 5},
        "effects": {"share": "3/4", "less": 2},
        "severities": {"stops_recovery": True},
        "wounds": {"severity": "serious", "bleeding": "light"},
        "bleeding": {"rank": 25, "per_round": 3, "rounds": 0},
        "tiers": {"rungs": ["whole", "severe", "out"], "npc": True},
        "rungs": {"state": "grazed", "percent": 80},
    }

    health: HealthRule
    recovery: RecoveryRule
    states: dict[str, StateRule]
    bands: dict[Outcome, Fraction]
    mechanisms: dict[str, MechanismRule]
    unarmed: UnarmedRule
    weapons: WeaponRule
    qualities: dict[str, QualityRule]
    effects: dict[str, EffectRule]
    armor: ArmorRule
    wear: dict[Wear, WearRule]
    severities: dict[str, SeverityRule]
    care: CareRule
    wounds: dict[str, WoundRule]
    bleeding: dict[str, BleedingRule]
    tiers: dict[str, TierRule]
    rungs: dict[str, RungRule]
    steps: dict[Outcome, Fraction]

    def names(self) -> dict[str, tuple[str, ...]]:
        # On a sheet a rung is shown as the state.
        rungs = {f"state.{rung}": rule.names for rung, rule in self.rungs.items() if rule.names}
        return rungs | super().names()

    def state_order(self) -> list[str]:
        """The states of the living, best first."""
        return ["normal", *sorted(self.states, key=lambda s: -self.states[s].limit), "dying"]


UNARMED = "unarmed"


def is_unusual(strike: Strike, rules: Rules) -> bool:
    usual = rules.weapons
    within = usual.lowest_contribution <= strike.contribution <= usual.highest_contribution
    return strike.mechanism != UNARMED and not within
