"""What a calculation is given, and the fields that every game's odds have."""

from collections.abc import Callable
from typing import Annotated, NamedTuple

from shram.engine import field_types
from shram.engine.state import State
from shram.i18n import Translator

USUAL_FIGHTS = 10_000
Attacks = Annotated[int, field_types.Number(1, 10_000)]
Target = Annotated[str, field_types.Word("target", ("random", "weakest"))]


class Inquiry(NamedTuple):
    verb: str
    state: State
    translator: Translator
    seed: int | None = None
    # Whether others wait for the same machine.
    limited: bool = False
    # Called with the work done and the whole.
    progress: Callable[[int, int], None] | None = None
    # No file is to be written.
    preview: bool = False
