"""Stepping back and forth, and correcting the past."""

from typing import Annotated, Any

from shram.campaign import kinds
from shram.campaign.history import History
from shram.campaign.play import Decision
from shram.campaign.registry import verb

EntryNumber = Annotated[int, kinds.Number(1, 10**12)]


@verb("history", mode="history")
def undo(history: History, entry: EntryNumber | None = None) -> Decision:
    return history.take_back(entry) if entry else history.step_back()


@verb("history", mode="history")
def redo(history: History) -> Decision:
    return history.step_forward()


@verb("history", mode="history")
def amend(history: History, entry: EntryNumber, command: Annotated[Any, kinds.Inner()]) -> Decision:
    return history.amend(entry, command)
