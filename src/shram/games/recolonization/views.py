"""A sheet of «Реколонизация» as the GM and as players see it."""

from collections.abc import Iterator
from typing import Self

from msgspec import UNSET, UnsetType
from msgspec.structs import asdict, astuple, replace

from shram.core.records import View
from shram.engine import effects
from shram.engine.health_summary import Boxes, HealthSummary, Mark
from shram.engine.state import Character, State
from shram.engine.wounds import zone_of
from shram.games.recolonization.rules import sheet as sheets
from shram.games.recolonization.rules.sheet import Sheet
from shram.games.recolonization.rules.time import healing_times, seconds_left
from shram.games.recolonization.rules.track import MARKS
from shram.games.recolonization.rules.values import DAMAGES, Rules
from shram.i18n import Translator
from shram.views.effects import AfflictionView, affliction_view
from shram.views.sheets import Fact, PublicSheet, SheetView, affliction_facts, fact


class Healing(View, frozen=True):
    seconds_to_next: int
    seconds_to_full: int


class CourseView(View, frozen=True):
    successes: int
    pause: int


class TrackWoundView(View, frozen=True):
    name: str
    part: str | None
    note: str | UnsetType = UNSET
    # On a card: where on the outline it goes.
    zone: str | UnsetType | None = UNSET


class TrackSummary(HealthSummary, frozen=True):
    max_health: int
    bashing: int
    lethal: int
    aggravated: int

    def gauge(self) -> Boxes:
        return _boxes(self)


def health_summary(sheet: Sheet, rules: Rules, conditions: list[str]) -> TrackSummary:
    return TrackSummary(sheets.state(sheet), conditions, *astuple(sheet.track))


class TrackPartySheet(PublicSheet, frozen=True):
    max_health: int
    bashing: int
    lethal: int
    aggravated: int
    track: str
    penalty: int
    stabilized: bool
    unconscious: bool
    seconds_left: int | None
    house_penalty: bool

    def gauge(self) -> Boxes:
        return _boxes(self)

    def facts(self, translator: Translator) -> Iterator[Fact]:
        if self.seconds_left:
            yield fact("alarm", "count.time", self)
        yield from super().facts(translator)
        if self.penalty and self.state != "dead":
            yield fact("harm", "penalty.house" if self.house_penalty else "penalty", self)
        yield from (fact("plain", k) for k in ("unconscious", "stabilized") if getattr(self, k))


class TrackSheetView(SheetView, frozen=True):
    max_health: int
    bashing: int
    lethal: int
    aggravated: int
    stamina: int
    size: int
    track: str
    penalty: int
    stabilized: bool
    unconscious: bool
    diagnosed: bool
    seconds_left: int | None
    healing: Healing | None
    first_aid: CourseView
    hospital: CourseView
    house_penalty: bool
    afflictions: list[AfflictionView]
    # Of the weapon in hand, and of the armour.
    bonus: int
    rating: int
    wounds: list[TrackWoundView]
    scars: list[str]

    @classmethod
    def of(cls, common: SheetView, state: State, character: Character[Sheet]) -> SheetView:
        sheet, track, rules = character.sheet, character.sheet.track, state.rules
        assert isinstance(rules, Rules)
        times = (
            None if effects.is_recovery_stopped(state, character) else healing_times(sheet, rules)
        )
        weapon = state.weapon_of(character)
        return cls(
            **asdict(common),
            max_health=track.boxes,
            bashing=track.bashing,
            lethal=track.lethal,
            aggravated=track.aggravated,
            stamina=sheet.stamina,
            size=sheet.size,
            track=str(track),
            penalty=sheets.wound_penalty(sheet, rules),
            stabilized=sheet.stabilized,
            unconscious=sheets.is_unconscious(sheet),
            diagnosed=sheet.diagnosed,
            seconds_left=seconds_left(sheet, rules),
            healing=Healing(*times) if times else None,
            first_aid=CourseView(*astuple(sheet.first_aid)),
            hospital=CourseView(*astuple(sheet.hospital)),
            house_penalty=rules.origin("penalties.from_the_end") == "house",
            afflictions=[affliction_view(each) for each in sheet.afflictions],
            bonus=weapon.bonus if weapon else 0,
            rating=sheet.rating,
            wounds=[TrackWoundView(w.name, w.part, w.note or UNSET) for w in sheet.wounds],
            scars=list(sheet.scars),
        )

    def for_its_player(self) -> Self:
        return replace(self, wounds=[replace(wound, note=UNSET) for wound in self.wounds])

    def with_wound_zones(self) -> Self:
        return replace(self, wounds=[replace(w, zone=zone_of(w.part)) for w in self.wounds])

    def gauge(self) -> Boxes:
        return _boxes(self)

    def facts(self, translator: Translator) -> Iterator[Fact]:
        if self.stabilized:
            yield fact("plain", "stabilized")
        if self.unconscious and not self.faint:
            yield fact("harm", "unconscious")
        yield from super().facts(translator)
        if self.seconds_left:
            yield fact("alarm", "count.time", self)
        elif self.state == "dying" and not self.stabilized:
            yield fact("alarm", "unstabilized")
        if self.penalty and self.state != "dead":
            yield fact("harm", "penalty.house" if self.house_penalty else "penalty", self)
        yield from affliction_facts(self.afflictions, is_dead=self.state == "dead")
        for wound in self.wounds:
            name = ", ".join(filter(None, (wound.name, wound.part)))
            yield fact("harm", "wound.described", name=name)
            if wound.note:
                yield fact("detail", "wound.note", wound)
        yield from (fact("detail", "scar", text=scar) for scar in self.scars)
        if self.weapon:
            yield fact("plain", "weapon.bonus" if self.bonus else "weapon", self)
        if self.rating:
            yield fact("plain", "armor.rating", self)
        yield fact("detail", "body", self)
        if self.diagnosed:
            yield fact("detail", "diagnosed")
        if self.healing:
            yield fact("detail", "recovery.track", self.healing)
        for name, course in (("first-aid", self.first_aid), ("hospital", self.hospital)):
            yield from (
                fact("detail", f"{name}.{k}", course) for k, n in asdict(course).items() if n
            )


def _boxes(seen: TrackSummary | TrackPartySheet | TrackSheetView) -> Boxes:
    marks = (Mark(kind, MARKS[kind], getattr(seen, kind)) for kind in reversed(DAMAGES))
    return Boxes(seen.max_health, tuple(marks))
