"""Health, wounds and armour for the tabletop games IDE4 and «Реколонизация».

The rules alone are in `shram.ide4` and `shram.recolonization`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["Campaign", "Dice", "NotUnderstood", "Refusal", "__version__", "explain"]
__version__ = "1.2.0"

# Each name is loaded when first used, so that a game's rules come without the campaign store.
_HOMES = {
    "Campaign": "service.library",
    "Dice": "core.dice",
    "NotUnderstood": "core.errors",
    "Refusal": "core.errors",
    "explain": "service.library",
}

if TYPE_CHECKING:
    from shram.core.dice import Dice
    from shram.core.errors import NotUnderstood, Refusal
    from shram.service.library import Campaign, explain
else:

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module 'shram' has no attribute {name!r}")
        return getattr(import_module(f"shram.{_HOMES[name]}"), name)

    def __dir__():
        return sorted({*globals(), *__all__})
