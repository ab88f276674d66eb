"""«Реколонизация» as the table sees it."""

from collections.abc import Sequence
from typing import cast

from msgspec.structs import replace

from shram.engine.effect_cards import Affliction
from shram.engine.game import Game
from shram.engine.verb import verbs_in
from shram.engine.verbs import afflictions as afflicting
from shram.engine.verbs import weapons
from shram.exchange.roster_form import ReadsRosters
from shram.games.common import COMMON_VERBS
from shram.games.common.editor import HasEditor
from shram.games.recolonization import invariants, starter, views
from shram.games.recolonization.editor import TrackEditor, TrackValues
from shram.games.recolonization.roster import ROSTER
from shram.games.recolonization.rules import health, prompts, time, values
from shram.games.recolonization.rules.sheet import Sheet as TrackSheet
from shram.games.recolonization.rules.sheet import modifier, state
from shram.games.recolonization.verbs import care, downtime, gear, odds, sheets
from shram.views.sheets import SheetViews


class Recolonization(
    Game[TrackSheet, values.Rules], SheetViews, ReadsRosters, HasEditor[TrackValues]
):
    name = "recolonization"
    Rules = values.Rules
    Sheet = TrackSheet
    Summary = views.TrackSummary
    SheetView = views.TrackSheetView
    PartySheet = views.TrackPartySheet
    roster_form = ROSTER
    editor = TrackEditor()
    verbs = (
        verbs_in(sheets, care, downtime, odds, game=name)
        | verbs_in(afflicting, gear, weapons, game=name, newer=True)
        | COMMON_VERBS
        | verbs_in(starter)
    )

    stock_book = staticmethod(values.stock_book)
    check_rules = staticmethod(values.check)
    check_sheet = staticmethod(invariants.check_sheet)
    check_profile = staticmethod(invariants.check_profile)
    health_summary = staticmethod(views.health_summary)
    wake = staticmethod(health.wake)
    damage_types = values.DAMAGES
    with_afflictions = staticmethod(health.with_afflictions)
    pass_time = staticmethod(time.pass_time)
    on_change = staticmethod(prompts.on_change)
    on_round_end = staticmethod(prompts.on_round_end)
    on_rest = staticmethod(prompts.on_rest)
    after_fight = staticmethod(prompts.after_fight)
    threats = staticmethod(prompts.threats)
    still_open = staticmethod(prompts.still_open)

    def state_of(self, sheet: TrackSheet, rules: values.Rules) -> str:
        return state(sheet)

    def unhurt(self, sheet: TrackSheet, rules: values.Rules) -> TrackSheet:
        return replace(health.new_sheet(sheet.stamina, sheet.size), rating=sheet.rating)

    def revive(self, sheet: TrackSheet, rules: values.Rules) -> TrackSheet:
        return health.revive(sheet)

    def check_kinds(self, rules: values.Rules) -> Sequence[str]:
        return list(rules.checks)

    def feels_effects(self, sheet: TrackSheet) -> bool:
        return True

    def suffer(
        self,
        sheet: TrackSheet,
        amount: int,
        damage_type: str | None,
        scene: int,
        rules: values.Rules,
    ) -> tuple[TrackSheet, int]:
        return health.hit(sheet, amount, cast(values.Damage, damage_type), scene=scene), amount

    def regain(
        self, sheet: TrackSheet, amount: int, damage_type: str | None, rules: values.Rules
    ) -> tuple[TrackSheet, int]:
        healed = health.heal(sheet, amount, cast(values.Damage | None, damage_type))
        return healed, sheet.track.filled - healed.track.filled

    def afflictions(self, sheet: TrackSheet) -> tuple[Affliction, ...]:
        return sheet.afflictions

    def faint_cause(self, sheet: TrackSheet) -> str | None:
        return sheet.faint

    def faint(self, sheet: TrackSheet, cause: str) -> TrackSheet:
        return replace(sheet, faint=cause)

    def initiative_penalty(self, sheet: TrackSheet, rules: values.Rules) -> int:
        return modifier(sheet, "initiative", rules)

    def box_penalties(self, rules: values.Rules) -> tuple[int, ...]:
        return rules.penalties.from_the_end


GAME = Recolonization()
