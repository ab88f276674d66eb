"""Stepping back and forth, and correcting the past."""

from typing import Annotated, Any

from shram.core.text import LARGEST_ENTRY
from shram.engine import field_types
from shram.engine.corrections import History
from shram.engine.decide import Decision
from shram.engine.verb import verb

EntryNumber = Annotated[int, field_types.Number(1, LARGEST_ENTRY)]


@verb("history", mode="history")
def undo(history: History, entry: EntryNumber | None = None) -> Decision:
    return history.take_back(entry) if entry else history.step_back()


@verb("history", mode="history")
def redo(history: History) -> Decision:
    return history.step_forward()


@verb("history", mode="history")
def amend(
    history: History, entry: EntryNumber, command: Annotated[Any, field_types.Inner()]
) -> Decision:
    return history.amend(entry, command)
