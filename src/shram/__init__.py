"""Health, wounds and armour for the tabletop games IDE4 and «Реколонизация».

The rules alone are in `shram.ide4` and `shram.recolonization`.
"""

from shram.core.dice import Dice
from shram.core.errors import NotUnderstood, Refusal
from shram.desk.library import Campaign, explain

__all__ = ["Campaign", "Dice", "NotUnderstood", "Refusal", "__version__", "explain"]
__version__ = "1.0.0"
