"""An IDE4 sheet as the GM and as players see it."""

from collections.abc import Iterator
from typing import Self

from msgspec import UNSET, UnsetType
from msgspec.structs import asdict, astuple, replace

from shram.core.records import View, as_number
from shram.engine import effects
from shram.engine.health_summary import Bar, Gauge, HealthSummary, Ladder
from shram.engine.state import Character, State
from shram.engine.wounds import zone_of
from shram.games.ide4.rules import armor, bosses, checks, time, wounds
from shram.games.ide4.rules.health import steps_taken
from shram.games.ide4.rules.sheet import Sheet, boss_traits, conditions_of, is_helpless, state_of
from shram.games.ide4.rules.values import Rules
from shram.i18n import Translator
from shram.views.effects import AfflictionView, affliction_view
from shram.views.sheets import Fact, PublicSheet, SheetView, affliction_facts, fact


class LadderView(View, frozen=True):
    rungs: list[str]
    steps: int | float


class BleedingView(View, frozen=True):
    degree: str
    rounds_left: int | None
    per_round: int
    # Given only if the loss is our suggestion.
    is_suggested: bool | UnsetType = UNSET


class WoundView(View, frozen=True):
    name: str
    severity: str
    part: str | None
    treated: bool
    note: str | UnsetType = UNSET
    # On a card: where on the outline it goes.
    zone: str | UnsetType | None = UNSET


class ArmorView(View, frozen=True):
    coverage: int | None
    strength: int | None
    quick: str | None
    wear: str | None
    # Given only if what the wear costs is our suggestion.
    is_suggested: bool | UnsetType = UNSET


class PieceView(View, frozen=True):
    coverage: int
    strength: int
    name: str | None


class Modifiers(View, frozen=True):
    physical: int
    mental: int
    social: int
    injured_part: int


class Recovery(View, frozen=True):
    per_day: int
    days_to_1_hp: int | None
    days_to_full: int | None
    needs: list[str]


class StageView(View, frozen=True):
    name: str
    at: int
    effect: str | None
    begun: bool
    text: str | None
    weapon: str | None
    calls: str | None


class WeaknessView(View, frozen=True):
    mechanism: str
    multiplier: int | float
    ignores_armor: bool


class DefeatView(View, frozen=True):
    text: str
    met: bool


def _gauge(hp: int | None, max_hp: int | None, ladder: LadderView | None) -> Gauge:
    if ladder:
        return Ladder(len(ladder.rungs) - 1 - ladder.steps, len(ladder.rungs) - 1)
    assert hp is not None and max_hp
    return Bar(hp, max_hp)


class Ide4Summary(HealthSummary, frozen=True):
    hp: int | None
    max_hp: int | None
    ladder: LadderView | None

    def gauge(self) -> Gauge:
        return _gauge(self.hp, self.max_hp, self.ladder)


def health_summary(sheet: Sheet, rules: Rules, conditions: list[str]) -> Ide4Summary:
    conditions = sorted(conditions_of(sheet, rules) + conditions)
    return Ide4Summary(state_of(sheet, rules), conditions, *_health(sheet, rules))


def _health(sheet: Sheet, rules: Rules) -> tuple[int | None, int | None, LadderView | None]:
    if not sheet.rung:
        return sheet.hp, sheet.max_hp, None
    rungs = list(rules.tiers[sheet.tier].rungs)
    return None, None, LadderView(rungs, as_number(steps_taken(sheet, rules)))


class Ide4PartySheet(PublicSheet, frozen=True):
    hp: int | None
    max_hp: int | None
    ladder: LadderView | None
    stabilized: bool
    unconscious: bool
    bleeding: BleedingView | None

    def gauge(self) -> Gauge:
        return _gauge(self.hp, self.max_hp, self.ladder)

    def facts(self, translator: Translator) -> Iterator[Fact]:
        if self.bleeding and self.bleeding.rounds_left:
            yield fact("alarm", "count", self.bleeding)
        yield from super().facts(translator)
        yield from (fact("plain", k) for k in ("unconscious", "stabilized") if getattr(self, k))


class Ide4SheetView(SheetView, frozen=True):
    hp: int | None
    max_hp: int | None
    ladder: LadderView | None
    tier: str
    stabilized: bool
    unconscious: bool
    helpless: bool
    bleeding: BleedingView | None
    worsened: bool
    wounds: list[WoundView]
    scars: list[str]
    afflictions: list[AfflictionView]
    armor: ArmorView | None
    pieces: list[PieceView]
    wear_due: bool
    death: str | None
    modifiers: Modifiers | None
    recovery: Recovery | None
    stage: str | None
    defeated: bool
    stages: list[StageView]
    weaknesses: list[WeaknessView]
    defeats: list[DefeatView]
    # The keys of `modifiers` that a house rule has set.
    house_modifiers: list[str]
    # The state whose limits on running or on complex actions apply.
    limited: str | None

    @classmethod
    def of(cls, common: SheetView, state: State, character: Character[Sheet]) -> SheetView:
        sheet, rules = character.sheet, state.rules
        assert isinstance(rules, Rules)
        is_held_by_effect = effects.is_helpless(state, character)
        traits = boss_traits(sheet)
        modifiers = None if is_held_by_effect else checks.modifiers(sheet, rules)
        if modifiers:
            modifiers |= {
                k: modifiers[k] + effects.modifier(state, character, k) for k in checks.KINDS
            }
        hp, max_hp, ladder = _health(sheet, rules)
        return cls(
            **asdict(common),
            hp=hp,
            max_hp=max_hp,
            ladder=ladder,
            tier=sheet.tier,
            stabilized=sheet.stabilized,
            unconscious=sheet.faint is not None,
            helpless=is_held_by_effect or is_helpless(sheet),
            bleeding=_bleeding(sheet, rules),
            worsened=sheet.worsened,
            wounds=[
                WoundView(w.name, w.severity, w.part, w.treated, w.note or UNSET)
                for w in sheet.wounds
            ],
            scars=list(sheet.scars),
            afflictions=[affliction_view(each) for each in sheet.afflictions],
            armor=_armor(sheet, rules),
            pieces=[PieceView(*astuple(piece)) for piece in sheet.armor.pieces],
            wear_due=sheet.armor.struck,
            death=sheet.death,
            modifiers=Modifiers(**modifiers) if modifiers else None,
            recovery=_recovery(
                sheet, rules, is_stopped=effects.is_recovery_stopped(state, character)
            ),
            stage=bosses.current_stage(sheet),
            defeated=bosses.is_defeated(sheet),
            stages=[
                StageView(s.name, s.at, s.effect, s.begun, s.text, s.weapon, s.calls)
                for s in traits.stages
            ],
            weaknesses=[
                WeaknessView(each.mechanism, as_number(each.multiplier), each.ignores_armor)
                for each in traits.weaknesses
            ],
            defeats=[DefeatView(*astuple(defeat)) for defeat in traits.defeats],
            house_modifiers=checks.house_modifiers(sheet, rules) if modifiers else [],
            limited=checks.limited_as(sheet, rules),
        )

    def gauge(self) -> Gauge:
        return _gauge(self.hp, self.max_hp, self.ladder)

    def for_its_player(self) -> Self:
        return replace(
            self,
            wounds=[replace(wound, note=UNSET) for wound in self.wounds],
            stages=[replace(stage, text=None, weapon=None, calls=None) for stage in self.stages],
        )

    def with_wound_zones(self) -> Self:
        return replace(self, wounds=[replace(w, zone=zone_of(w.part)) for w in self.wounds])

    def facts(self, translator: Translator) -> Iterator[Fact]:
        if self.stabilized:
            yield fact("plain", "stabilized")
        yield from super().facts(translator)
        if self.death:
            yield fact("plain", "death.unsaved" if self.death == "unstabilized" else "death", self)
        yield from self._injuries()
        yield from self._hindrances(translator)
        yield from self._gear(translator)
        yield from self._boss(translator)
        if self.ladder:
            yield fact("detail", "tier.ladder", self, rungs=self.ladder.rungs)
        else:
            yield fact("detail", "usual-tier" if self.tier == "full" else "tier", self)
        if (recovery := self.recovery) and self.hp != self.max_hp:
            if recovery.needs:
                yield fact("detail", "recovery.blocked", recovery)
            if recovery.days_to_1_hp:
                yield fact("detail", "recovery.first", recovery)
            yield fact("detail", "recovery" if recovery.per_day else "recovery.none", recovery)

    def _hindrances(self, translator: Translator) -> Iterator[Fact]:
        for kind, value in asdict(self.modifiers).items() if self.modifiers else ():
            key = kind.replace("_", "-")
            if not value or (kind == "injured_part" and not self.wounds):
                continue
            if kind == "injured_part" and not all(each.part for each in self.wounds):
                key = "any-wound"
            used = self._parts_used(translator) if key == "injured-part" else ""
            if kind in self.house_modifiers:
                text = translator.say(f"tag.penalty.{key}", value=value, used=used)
                yield fact("harm", "penalty.house-modifier", text=text)
            else:
                yield fact("harm", f"penalty.{key}", value=value, used=used)
        if self.limited:
            yield fact("harm", f"limited.{self.limited}")

    def _parts_used(self, translator: Translator) -> str:
        """«задействована нога». A part is free text, so only known nouns are agreed with."""
        parts = list(dict.fromkeys(each.part for each in self.wounds if each.part))
        is_feminine = parts[0].lower().split()[-1] in translator.say("feminine-parts").split("|")
        key = "parts-used.feminine" if is_feminine else "parts-used"
        return translator.say(key, parts=f" {translator.say('parts-used.or')} ".join(parts))

    def _injuries(self) -> Iterator[Fact]:
        if bleeding := self.bleeding:
            if bleeding.rounds_left:
                yield fact("alarm", "count", bleeding)
            loss = "bleeding.suggested" if bleeding.is_suggested is True else "bleeding.loss"
            yield fact("harm", loss if bleeding.per_round else "bleeding", bleeding)
        if self.state == "dying" and not self.stabilized:
            yield fact("alarm", "unstabilized")
        if self.worsened:
            yield fact("alarm", "worsened")
        yield from affliction_facts(self.afflictions, is_dead=self.state == "dead")
        for wound in self.wounds:
            name = ", ".join(filter(None, (wound.name, wound.part)))
            if wound.treated:
                yield fact("detail", "wound.treated", wound, name=name)
            else:
                yield fact("harm", "wound", wound, name=name)
            if wound.note:
                yield fact("detail", "wound.note", wound)
        yield from (fact("detail", "scar", text=scar) for scar in self.scars)

    def _gear(self, translator: Translator) -> Iterator[Fact]:
        if worn := self.armor:
            if worn.coverage is not None:
                yield fact("plain", "armor", worn)
            if worn.quick:
                effect = _effect(worn.quick, translator)
                # Coverage and strength come before a quick effect, unless a stage has set it.
                if self.pieces and not any(each.begun and each.effect for each in self.stages):
                    yield fact("detail", "armor.unused", effect=effect)
                else:
                    yield fact("plain", "armor.quick", effect=effect)
            if worn.wear:
                yield fact("plain", "wear.suggested" if worn.is_suggested is True else "wear", worn)
        yield from (fact("detail", "piece", piece) for piece in self.pieces if piece.name)
        if self.weapon:
            yield fact("plain", "weapon", self)

    def _boss(self, translator: Translator) -> Iterator[Fact]:
        if self.defeated:
            yield fact("plain", "defeated")
        if self.stage:
            yield fact("plain", "stage", self)
        for stage in self.stages:
            effect = stage.effect and _effect(stage.effect, translator)
            yield fact("detail", "stage.armor" if effect else "stage.at", stage, effect=effect)
            for part in ("weapon", "calls", "text"):
                if getattr(stage, part):
                    yield fact("detail", f"stage.{part}", stage)
        for each in self.weaknesses:
            yield fact("detail", "weakness.armor" if each.ignores_armor else "weakness", each)
        for defeat in self.defeats:
            yield fact("detail", "defeat.met" if defeat.met else "defeat", defeat)


def _bleeding(sheet: Sheet, rules: Rules) -> BleedingView | None:
    if not (bleeding := sheet.bleeding):
        return None
    loss, is_suggested = wounds.loss_per_round(sheet, rules), wounds.is_loss_suggested(sheet, rules)
    return BleedingView(bleeding.degree, bleeding.rounds_left, loss, is_suggested or UNSET)


def _armor(sheet: Sheet, rules: Rules) -> ArmorView | None:
    if not armor.has_armor(sheet):
        return None
    coverage, strength = armor.kit(sheet, rules) or (None, None)
    quick = armor.stage_effect(sheet) or sheet.armor.quick
    is_suggested = any(armor.suggested_marks(sheet, rules))
    return ArmorView(coverage, strength, quick, sheet.armor.wear, is_suggested or UNSET)


def _recovery(sheet: Sheet, rules: Rules, *, is_stopped: bool) -> Recovery | None:
    if sheet.rung or sheet.death:
        return None
    days = (time.days_until(hp, sheet, rules) for hp in (1, sheet.max_hp))
    needs = [*time.help_needed(sheet, rules), *(["effect"] if is_stopped else [])]
    return Recovery(time.daily_rate(sheet, rules), next(days), next(days), needs)


def _effect(effect: str, translator: Translator) -> str:
    name, _, number = effect.partition(":")
    return f"{translator.word('effect', name)} {number}".strip()
