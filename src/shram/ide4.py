"""IDE4: hit points, wounds and armour. Every function is pure."""

from shram.games.ide4.rules import sheet as _sheet
from shram.games.ide4.rules.health import new_sheet
from shram.games.ide4.rules.hits import Hit, hit
from shram.games.ide4.rules.loading import load_rules
from shram.games.ide4.rules.sheet import Armor, Piece, Sheet
from shram.games.ide4.rules.values import Rules

__all__ = ["Armor", "Hit", "Piece", "Rules", "Sheet", "hit", "load_rules", "new_sheet", "state"]


def state(sheet: Sheet, rules: Rules | None = None) -> str:
    """The sheet's state: `normal` to `dead`, or its rung on a ladder."""
    return _sheet.state_of(sheet, rules or load_rules())
