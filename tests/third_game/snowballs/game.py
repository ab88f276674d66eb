import sys

from msgspec.structs import asdict, replace

from shram.core.records import Record
from shram.core.rulebook import GameRules, RuleBook, Stock
from shram.engine.game import Game
from shram.engine.health_summary import Bar, HealthSummary
from shram.engine.seating import enlist
from shram.engine.verb import verb, verbs_in
from shram.engine.verbs.fields import Each, Flag, Name
from shram.games.common import COMMON_VERBS
from shram.views.sheets import PublicSheet, SheetView, SheetViews

WARMTH = 3


class Sheet(Record, frozen=True):
    warmth: int = WARMTH
    faint: str | None = None


class Warmth(HealthSummary, frozen=True):
    warmth: int

    def gauge(self):
        return Bar(self.warmth, WARMTH)


class PartySheet(PublicSheet, frozen=True):
    warmth: int


class WholeSheet(SheetView, frozen=True):
    warmth: int

    @classmethod
    def of(cls, common, state, character):
        return cls(**asdict(common), warmth=character.sheet.warmth)

    def gauge(self):
        return Bar(self.warmth, WARMTH)


@verb("roster")
def add(work, name: Name, *, npc: Flag = False) -> None:
    enlist(work, name, Sheet(), like=None, count=None, npc=npc, hidden=False)


@verb("harm", players=True)
def pelt(work, who: Each) -> None:
    work.put(who, replace(who.sheet, warmth=max(0, who.sheet.warmth - 1)))


class Snowballs(Game, SheetViews):
    name = "snowballs"
    Rules, Sheet, Summary, SheetView, PartySheet = GameRules, Sheet, Warmth, WholeSheet, PartySheet
    verbs = verbs_in(sys.modules[__name__], game=name) | COMMON_VERBS

    def stock_book(self):
        values = {"clock.round_seconds": 5, "conditions.prone.rounds": 0}
        return RuleBook({key: Stock(value, "book") for key, value in values.items()})

    def state_of(self, sheet, rules):
        return "dry" if sheet.warmth == WARMTH else "wet" if sheet.warmth else "out"

    def health_summary(self, sheet, rules, conditions):
        return Warmth(self.state_of(sheet, rules), conditions, sheet.warmth)

    def unhurt(self, sheet, rules):
        return Sheet()

    def faint_cause(self, sheet):
        return sheet.faint

    def faint(self, sheet, cause):
        return replace(sheet, faint=cause)

    def wake(self, sheet):
        return replace(sheet, faint=None)


GAME = Snowballs()
