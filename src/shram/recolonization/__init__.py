"""«Реколонизация»: the health track. Every function is pure."""

from shram.recolonization.health import heal, hit, new_sheet
from shram.recolonization.pools import Pool, roll_pool
from shram.recolonization.rules import Rules, load_rules
from shram.recolonization.sheet import Sheet, state, wound_penalty
from shram.recolonization.track import Track

__all__ = [
    "Pool",
    "Rules",
    "Sheet",
    "Track",
    "heal",
    "hit",
    "load_rules",
    "new_sheet",
    "penalty",
    "roll_pool",
    "state",
]


def penalty(sheet: Sheet, rules: Rules | None = None) -> int:
    """The wound penalty: 0 or negative."""
    return wound_penalty(sheet, rules or load_rules())
