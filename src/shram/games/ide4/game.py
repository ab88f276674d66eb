"""IDE4 as the table sees it."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from shram.core.errors import Refusal
from shram.engine.effect_cards import Affliction
from shram.engine.game import Game
from shram.engine.stages import Stage
from shram.engine.verb import verbs_in
from shram.engine.verbs import afflictions as afflicting
from shram.engine.verbs import weapons
from shram.exchange.roster_form import ReadsRosters
from shram.games.common import COMMON_VERBS
from shram.games.common.editor import HasEditor
from shram.games.ide4 import formulas, invariants, starter, views
from shram.games.ide4.editor import Ide4Editor, Ide4Values
from shram.games.ide4.roster import ROSTER
from shram.games.ide4.rules import loading, prompts, time
from shram.games.ide4.rules.bosses import is_defeated, reset_boss
from shram.games.ide4.rules.checks import KINDS
from shram.games.ide4.rules.health import heal, lose, new_sheet, revive, settle
from shram.games.ide4.rules.sheet import Armor, limit_hp, state_of
from shram.games.ide4.rules.sheet import Sheet as Ide4Sheet
from shram.games.ide4.rules.values import UNARMED
from shram.games.ide4.rules.values import Rules as Ide4Rules
from shram.games.ide4.rules.wounds import with_afflictions
from shram.games.ide4.verbs import (
    balance,
    bosses,
    care,
    gear,
    hits,
    odds,
    profile,
    sheets,
    wounds,
)
from shram.views.sheets import SheetViews


class Ide4(Game[Ide4Sheet, Ide4Rules], SheetViews, ReadsRosters, HasEditor[Ide4Values]):
    name = "ide4"
    Rules = Ide4Rules
    Sheet = Ide4Sheet
    Summary = views.Ide4Summary
    SheetView = views.Ide4SheetView
    PartySheet = views.Ide4PartySheet
    roster_form = ROSTER
    editor = Ide4Editor()
    verbs = (
        verbs_in(
            hits, wounds, afflicting, care, sheets, balance, bosses, gear, odds, profile, game=name
        )
        | COMMON_VERBS
        | verbs_in(starter)
        | verbs_in(weapons, game=name)
    )

    stock_book = staticmethod(loading.stock_book)
    check_rules = staticmethod(loading.check)
    check_sheet = staticmethod(invariants.check_sheet)
    check_profile = staticmethod(invariants.check_profile)
    can_strike = staticmethod(gear.can_strike)
    state_of = staticmethod(state_of)
    health_summary = staticmethod(views.health_summary)
    formula = staticmethod(formulas.formula)
    with_afflictions = staticmethod(with_afflictions)
    pass_time = staticmethod(time.pass_time)
    on_change = staticmethod(prompts.on_change)
    on_round_end = staticmethod(prompts.on_round_end)
    on_rest = staticmethod(prompts.on_rest)
    after_fight = staticmethod(prompts.after_fight)
    threats = staticmethod(prompts.threats)
    still_open = staticmethod(prompts.still_open)

    def unhurt(self, sheet: Ide4Sheet, rules: Ide4Rules) -> Ide4Sheet:
        fresh = new_sheet(max_hp=sheet.max_hp, tier=sheet.tier, rules=rules)
        kit = Armor(sheet.armor.pieces, sheet.armor.quick)
        return settle(replace(fresh, armor=kit, boss=reset_boss(sheet.boss)))

    def revive(self, sheet: Ide4Sheet, rules: Ide4Rules) -> Ide4Sheet:
        return revive(sheet)

    def check_kinds(self, rules: Ide4Rules) -> Sequence[str]:
        return KINDS

    def feels_effects(self, sheet: Ide4Sheet) -> bool:
        return not sheet.rung

    def suffer(
        self, sheet: Ide4Sheet, amount: int, damage_type: str | None, scene: int, rules: Ide4Rules
    ) -> tuple[Ide4Sheet, int]:
        """Like bleeding, it meets no armour and stops at 0 HP."""
        lost = min(amount, max(sheet.hp, 0))
        return lose(sheet, lost, rules), lost

    def regain(
        self, sheet: Ide4Sheet, amount: int, damage_type: str | None, rules: Ide4Rules
    ) -> tuple[Ide4Sheet, int]:
        healed = heal(sheet, amount, rules)
        return healed, healed.hp - sheet.hp

    def afflictions(self, sheet: Ide4Sheet) -> tuple[Affliction, ...]:
        return sheet.afflictions

    def stages(self, sheet: Ide4Sheet) -> tuple[Stage, ...]:
        return sheet.boss.stages

    def with_stages(self, sheet: Ide4Sheet, stages: tuple[Stage, ...]) -> Ide4Sheet:
        return replace(sheet, boss=replace(sheet.boss, stages=stages))

    def faint_cause(self, sheet: Ide4Sheet) -> str | None:
        return sheet.faint

    def faint(self, sheet: Ide4Sheet, cause: str) -> Ide4Sheet:
        return replace(sheet, faint=cause)

    def wake(self, sheet: Ide4Sheet) -> Ide4Sheet:
        if not sheet.faint:
            raise Refusal("nothing-to-do.wake")
        return replace(sheet, faint=None)

    def quality_bonus(self, grade: str, rules: Ide4Rules) -> int | None:
        return rules.qualities[grade].bonus if grade in rules.qualities else None

    def takes_turns(self, sheet: Ide4Sheet, rules: Ide4Rules) -> bool:
        return super().takes_turns(sheet, rules) and not is_defeated(sheet)

    def limits(self, most_hp: int, rules: Ide4Rules) -> Iterable[int]:
        return (limit_hp(state, most_hp, rules) for state in rules.states)

    def strikes_used(self, strike: str, rules: Ide4Rules) -> Iterator[tuple[str, bool]]:
        mechanism = strike.rstrip("+-0123456789") if strike[-1].isdigit() else strike
        yield f"mechanisms.{mechanism}", bool({strike, mechanism} & {UNARMED, *rules.mechanisms})

    def rules_used(self, sheet: Ide4Sheet, rules: Ide4Rules) -> Iterator[tuple[str, bool]]:
        yield f"tiers.{sheet.tier}", sheet.tier in rules.tiers
        if sheet.tier in rules.tiers:
            rungs = rules.tiers[sheet.tier].rungs
            yield f"tiers.{sheet.tier}.rungs", sheet.rung in rungs if sheet.rung else not rungs
        if sheet.bleeding:
            yield f"bleeding.{sheet.bleeding.degree}", sheet.bleeding.degree in rules.bleeding
        for wound in sheet.wounds:
            yield f"severities.{wound.severity}", wound.severity in rules.severities
        for weakness in sheet.boss.weaknesses:
            yield f"mechanisms.{weakness.mechanism}", weakness.mechanism in rules.mechanisms
        for effect in filter(None, (sheet.armor.quick, *(s.effect for s in sheet.boss.stages))):
            name = effect.partition(":")[0]
            yield f"effects.{name}", name in rules.effects


GAME = Ide4()
