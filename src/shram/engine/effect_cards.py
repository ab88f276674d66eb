"""Afflictions, and the cards that say what a condition or an affliction does."""

from collections.abc import Iterator

from msgspec.structs import replace

from shram.core.records import Record
from shram.core.report import Note, note

# The key of `EffectLine.modifiers` that counts for every kind of check.
EVERY_CHECK = "all"


class EffectLine(Record, frozen=True):
    """What an effect does from one stage on. Its numbers come from the GM, not from the rules."""

    # 0 is the line with no stage, which holds until a stage has one.
    stage: int = 0
    # Each is a number, or dice such as `1d6`.
    damage: int | str | None = None
    heal: int | str | None = None
    damage_type: str | None = None
    # Seconds between two losses or healings. None stands for each end of a round.
    each: int | None = None
    modifiers: dict[str, int] = {}
    stops_recovery: bool = False
    helpless: bool = False
    text: str | None = None


class EffectCard(Record, frozen=True):
    """What an affliction does, if it has `stages`, or else what a condition does."""

    # For a condition of the rules, its identifier.
    name: str
    # Lowest stage first.
    lines: tuple[EffectLine, ...] = ()
    stages: int | None = None
    every: int | None = None
    deadly: bool = False
    # It came with the starter set, and has not been changed since.
    is_ours: bool = False

    def line_at(self, stage: int) -> EffectLine | None:
        return next((line for line in reversed(self.lines) if line.stage <= stage), None)


class EffectClock(Record, frozen=True):
    """The seconds `gone` since an effect with an interval of its own last acted, or began."""

    key: str
    stage: int
    gone: int


class Affliction(Record, frozen=True):
    """A poison or an illness on a sheet."""

    name: str
    stages: int
    deadly: bool = False
    stage: int = 1
    # Seconds that a stage lasts, if the clock advances it, and those of this stage gone by.
    every: int | None = None
    elapsed: int = 0

    @property
    def has_killed(self) -> bool:
        return self.deadly and self.stage == self.stages

    def after(self, seconds: int) -> "Affliction":
        if not self.every:
            return self
        stages, elapsed = divmod(self.elapsed + seconds, self.every)
        stage = min(self.stages, self.stage + stages)
        return replace(self, stage=stage, elapsed=elapsed if stage < self.stages else 0)

    def seconds_to_stage(self, stage: int) -> int | None:
        """None if the clock will not bring that stage."""
        if not self.every or not self.stage < stage <= self.stages:
            return None
        return (stage - self.stage) * self.every - self.elapsed


def stages_reached(before: tuple[Affliction, ...], after: tuple[Affliction, ...]) -> Iterator[Note]:
    """A note for each affliction on a timer that has moved on."""
    stages = {each.name: each.stage for each in before}
    for each in after:
        if each.every and each.stage > stages.get(each.name, each.stage):
            yield note("affliction-stage", name=each.name, stage=each.stage, stages=each.stages)


def seconds_to_death(afflictions: tuple[Affliction, ...]) -> int | None:
    """Until the first of the deadly afflictions on a timer reaches its last stage."""
    times = (each.seconds_to_stage(each.stages) for each in afflictions if each.deadly)
    return min(filter(None, times), default=None)
