"""«Реколонизация» as the table sees it."""

from shram.engine.game import Game
from shram.engine.verb import Verbs
from shram.games.common import COMMON_VERBS
from shram.games.recolonization import views
from shram.games.recolonization.rules import health, prompts, time, values
from shram.games.recolonization.rules.sheet import Sheet as TrackSheet
from shram.games.recolonization.rules.sheet import modifier, state


class Recolonization(Game):
    name = "recolonization"
    Rules = values.Rules
    Sheet = TrackSheet
    Glance = views.TrackGlance
    SheetView = views.TrackSheetView
    PartySheet = views.TrackPartySheet
    verbs = (
        Verbs(f"{__package__}.verbs", "sheets", "care", game=name)
        | COMMON_VERBS
        | Verbs(f"{__package__}.verbs", "downtime", "odds", game=name)
        | Verbs("shram.engine.verbs", "starter")
    )

    stock_book = staticmethod(values.stock_book)
    check_rules = staticmethod(values.check)
    glance = staticmethod(views.glance)
    wake = staticmethod(health.wake)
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
        return health.new_sheet(sheet.stamina, sheet.size)

    def revive(self, sheet: TrackSheet, rules: values.Rules) -> TrackSheet:
        return health.revive(sheet)

    def initiative_penalty(self, sheet: TrackSheet, rules: values.Rules) -> int:
        return modifier(sheet, "initiative", rules)

    def box_penalties(self, rules: values.Rules) -> tuple[int, ...]:
        return rules.penalties.from_the_end


GAME = Recolonization()
