"""The sheet editor's part for IDE4."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from shram.core.errors import Refusal
from shram.core.records import as_number
from shram.core.text import LARGEST, fold
from shram.engine.entries import Command
from shram.engine.state import Character, State
from shram.games.common.editor import SheetEditor, Values, command, unfinished, whole
from shram.games.ide4.rules.sheet import Sheet
from shram.games.ide4.verbs.profile import ANY

_LADDERS = ("quick", "ordinary", "weak")


class PieceRow(Struct, frozen=True):
    name: str
    coverage: str
    strength: str


class StageRow(Struct, frozen=True):
    name: str
    at: str
    effect: str
    text: str = ""
    weapon: str = ""
    calls: str = ""


class WeaknessRow(Struct, frozen=True):
    mechanism: str
    multiplier: str
    ignores_armor: bool


class DefeatRow(Struct, frozen=True):
    text: str
    met: bool


class WeightsRow(Struct, frozen=True):
    # Blank in the first row, which holds in any state.
    state: str
    outcomes: tuple[str, ...]


class Ide4Values(Values, frozen=True, kw_only=True):
    tier: str = "full"
    max_hp: str = ""
    hp: str = ""
    # Blank for the rules' rate.
    recovery: str = ""
    weapon: str = ""
    quick: str = ""
    pieces: tuple[PieceRow, ...] = ()
    stages: tuple[StageRow, ...] = ()
    weaknesses: tuple[WeaknessRow, ...] = ()
    defeats: tuple[DefeatRow, ...] = ()
    weights: tuple[WeightsRow, ...] = ()
    strike: str = ""


class Ide4Editor(SheetEditor[Ide4Values]):
    Values = Ide4Values

    def read(self, character: Character[Sheet], state: State) -> Ide4Values:
        sheet, profile, weapon = character.sheet, character.profile, state.weapon_of(character)
        armor, boss = sheet.armor, sheet.boss
        outcomes = sorted(profile.outcomes.items() if profile else (), key=lambda x: x[0] != ANY)
        return Ide4Values(
            tier=sheet.tier,
            max_hp=str(sheet.max_hp),
            hp="" if sheet.rung else str(sheet.hp),
            recovery="" if sheet.recovery is None else str(sheet.recovery),
            weapon=weapon.name if weapon else "",
            quick=armor.quick or "",
            pieces=tuple(
                PieceRow(each.name or "", str(each.coverage), str(each.strength))
                for each in armor.pieces
            ),
            stages=tuple(
                StageRow(
                    s.name, str(s.at), s.effect or "", s.text or "", s.weapon or "", s.calls or ""
                )
                for s in boss.stages
            ),
            weaknesses=tuple(
                WeaknessRow(each.mechanism, str(as_number(each.multiplier)), each.ignores_armor)
                for each in boss.weaknesses
            ),
            defeats=tuple(DefeatRow(each.text, each.met) for each in boss.defeats),
            weights=tuple(
                WeightsRow("" if key == ANY else key, tuple(map(str, weights)))
                for key, weights in outcomes
            ),
            strike=(profile.strike if profile else None) or "",
        )

    def for_adding(self, wanted: Ide4Values) -> dict[str, str]:
        tier = {} if wanted.tier == "full" else {"tier": wanted.tier}
        return tier | ({} if wanted.tier in _LADDERS else {"max_hp": wanted.max_hp})

    def changes(self, old: Ide4Values, new: Ide4Values) -> Iterator[Command]:
        yield from _health(old, new)
        if new.weapon != old.weapon:
            yield command("equip", weapon=new.weapon, remove=not new.weapon)
        yield from _armor(old, new)
        if new.tier == "boss":
            yield from _stages(old.stages, new.stages)
            yield from _weaknesses(old.weaknesses, new.weaknesses)
            yield from _defeats(old.defeats, new.defeats)
        if (new.weights, new.strike) != (old.weights, old.strike):
            yield from _profile(old, new)


def _health(old: Ide4Values, new: Ide4Values) -> Iterator[Command]:
    changed: dict[str, object] = {} if new.tier == old.tier else {"tier": new.tier}
    if new.tier not in _LADDERS:
        for key in ("max_hp", "hp"):
            if getattr(old, key) and not getattr(new, key):
                raise unfinished(key.replace("_", "-"), key)
        if new.max_hp != old.max_hp:
            changed["max_hp"] = most = whole(new.max_hp, "max_hp", 1)
            # `set` alone would keep the HP lost, and not the HP that the field shows.
            if old.hp and new.hp == old.hp and int(old.hp) > 0:
                changed["hp"] = min(int(old.hp), most)
        if new.hp != old.hp:
            _check_hp(new)
            changed["hp"] = new.hp
        if new.recovery and new.recovery != old.recovery:
            changed["recovery"] = new.recovery
        elif old.recovery and not new.recovery:
            yield command("clear", what="recovery")
    if changed:
        yield command("set", **changed)


def _check_hp(new: Ide4Values) -> None:
    """`set` would refuse this too, but without saying which field is at fault."""
    hp = whole(new.hp, "hp", -LARGEST)
    if new.max_hp and hp > (most := whole(new.max_hp, "max_hp", 1)):
        raise Refusal("above-maximum", hp=hp, most=most).in_field("hp")


def _distinct(names: Sequence[str], what: str) -> set[str]:
    """Two rows under one name would silently become one."""
    folded = {fold(name) for name in names}
    if len(folded) < len(names):
        raise Refusal(f"unfinished.twice.{what}")
    return folded


def _armor(old: Ide4Values, new: Ide4Values) -> Iterator[Command]:
    """New armour goes on before the old comes off, since wear goes with the last piece."""
    for row in new.pieces:
        if not (row.coverage and row.strength):
            raise unfinished("piece", "strength" if row.coverage else "coverage")
        if row not in old.pieces:
            yield command("armor", piece=row.name, coverage=row.coverage, strength=row.strength)
    kept = _distinct([row.name for row in new.pieces], "piece")
    if new.quick != old.quick:
        yield command("armor", quick=new.quick) if new.quick else command("clear", what="quick")
    for row in old.pieces:
        if fold(row.name) in kept:
            continue
        if row.name:
            yield command("armor", piece=row.name, remove=True)
        else:
            yield command("clear", what="unnamed-piece")


def _stages(old: Sequence[StageRow], new: Sequence[StageRow]) -> Iterator[Command]:
    if not all(row.name and row.at for row in new):
        raise unfinished("stage", "stages")
    kept = _distinct([row.name for row in new], "stage")
    yield from (command("stage", name=r.name, remove=True) for r in old if fold(r.name) not in kept)
    for row in new:
        if row not in old:
            yield command(
                "stage",
                name=row.name,
                at=row.at,
                armor=row.effect,
                text=row.text,
                weapon=row.weapon,
                calls=row.calls,
            )


def _weaknesses(old: Sequence[WeaknessRow], new: Sequence[WeaknessRow]) -> Iterator[Command]:
    if not all(row.mechanism and (row.multiplier or row.ignores_armor) for row in new):
        raise unfinished("weakness", "weaknesses")
    kept = _distinct([row.mechanism for row in new], "weakness")
    for row in old:
        if fold(row.mechanism) not in kept:
            yield command("weakness", mechanism=row.mechanism, remove=True)
    for row in new:
        if row not in old:
            way = {"ignores_armor": True} if row.ignores_armor else {"multiplier": row.multiplier}
            yield command("weakness", mechanism=row.mechanism, **way)


def _defeats(old: Sequence[DefeatRow], new: Sequence[DefeatRow]) -> Iterator[Command]:
    if not all(row.text for row in new):
        raise unfinished("defeat", "defeats")
    _distinct([row.text for row in new], "defeat")
    # A condition can be marked as met. To unmark it, it is removed and added again.
    staying = [row for row in old if row in new or DefeatRow(row.text, met=True) in new]
    yield from (command("defeat", text=row.text, remove=True) for row in old if row not in staying)
    for row in new:
        if not any(each.text == row.text for each in staying):
            yield command("defeat", text=row.text)
        if row.met and row not in old:
            yield command("defeat", text=row.text, met=True)


def _profile(old: Ide4Values, new: Ide4Values) -> Iterator[Command]:
    if not all(row.state for row in new.weights[1:]):
        raise unfinished("weights", "weights")
    _distinct([row.state for row in new.weights], "weights")
    if old.weights:
        yield command("profile", remove=True)
    for row in new.weights:
        outcomes = [each or "0" for each in row.outcomes]
        strike = "" if row.state else new.strike
        yield command("profile", outcomes=outcomes, state=row.state, strike=strike)
