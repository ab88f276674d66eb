"""IDE4: hit points, wounds and armour. Every function is pure."""

from shram.ide4 import sheet as _sheet
from shram.ide4.health import new_sheet
from shram.ide4.hits import Hit, hit
from shram.ide4.rules import Rules, load_rules
from shram.ide4.sheet import Armor, Piece, Sheet

__all__ = ["Armor", "Hit", "Piece", "Rules", "Sheet", "hit", "load_rules", "new_sheet", "state"]


def state(sheet: Sheet, rules: Rules | None = None) -> str:
    """The sheet's state: `normal` to `dead`, or its rung on a ladder."""
    return _sheet.state_of(sheet, rules or load_rules())
