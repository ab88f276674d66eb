"""A character's health at a glance: what the log keeps, and what a gauge is drawn from."""

from typing import NamedTuple

from shram.core.records import View

# A longer track is told in numbers.
MOST_BOXES_DRAWN = 40


class Bar(NamedTuple):
    hp: int
    most: int


class Ladder(NamedTuple):
    steps_left: float
    steps: int


class Mark(NamedTuple):
    damage: str
    sign: str
    boxes: int


class Boxes(NamedTuple):
    total: int
    # The worst damage first.
    marks: tuple[Mark, ...]

    @property
    def filled(self) -> int:
        return sum(mark.boxes for mark in self.marks)


Gauge = Bar | Ladder | Boxes


class HealthSummary(View, frozen=True, forbid_unknown_fields=True):
    """All that players see of an NPC. A game's subclass adds its numbers."""

    state: str
    conditions: list[str]

    def gauge(self) -> Gauge | None:
        return None
