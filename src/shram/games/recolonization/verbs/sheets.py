"""«Реколонизация»: sheets, damage and penalties."""

from typing import Annotated

from msgspec import UNSET

from shram.core.report import note
from shram.engine import effects, field_types, who
from shram.engine.seating import choose_side, enlist
from shram.engine.verb import missing, verb
from shram.engine.verbs.fields import Amount, ChosenGender, Copies, Count, Flag, Name, Side, Whole
from shram.games.recolonization.rules import health
from shram.games.recolonization.rules.sheet import after_penalty, is_unconscious, modifier
from shram.games.recolonization.rules.track import filled_with
from shram.games.recolonization.verbs.fields import (
    DamageType,
    Each,
    Marks,
    NewSize,
    NewStamina,
    Size,
    Survivor,
    TrackWork,
)
from shram.views.answers import Checked, CheckView


@verb("roster")
def add(
    work: TrackWork,
    name: Name,
    *,
    stamina: Count | None = None,
    size: Size | None = None,
    npc: Flag = False,
    count: Copies | None = None,
    like: Annotated[Survivor, who.One()] | None = None,
    hidden: Flag = False,
    side: Side | None = None,
    gender: ChosenGender | None = None,
) -> None:
    if like:
        stamina, size = like.sheet.stamina if stamina is None else stamina, size or like.sheet.size
    if stamina is None:
        raise missing("add", "stamina")
    sheet = health.new_sheet(stamina, size or "human", rules=work.rules)
    enlist(
        work, name, sheet, like=like, count=count, npc=npc, hidden=hidden, side=side, gender=gender
    )


@verb("roster", players=True)
def set_(
    work: TrackWork,
    who: Each,
    *,
    stamina: NewStamina | None = None,
    size: NewSize | None = None,
    track: Annotated[str, Marks()] | None = None,
    npc: Flag = False,
    player: Flag = False,
    side: Side | None = None,
    gender: ChosenGender | None = None,
) -> None:
    if len(work.args) == 1:
        raise missing("set", "stamina", "size", "track", "npc", "player", "side", "gender")
    sheet = who.sheet
    hardy = stamina.of(sheet.stamina) if stamina else sheet.stamina
    large = size.of(sheet.size) if size else sheet.size
    marks = None if track is None else filled_with(large + hardy, *map(track.count, "/X*"))
    work.put(who, health.resize(sheet, hardy, large, marks))
    if marks is None and sheet.track.filled > large + hardy:
        work.tell(who, note("boxes-lost", origin="parent"))
    choose_side(work, who, npc=npc, player=player, side=side)
    if gender:
        work.update(who, gender=gender)


@verb("harm", name="damage", players=True)
@verb("harm", players=True)
def hit(work: TrackWork, who: Each, amount: Amount, type_: DamageType) -> None:
    work.take_action()
    work.put(who, health.hit(who.sheet, amount, type_, scene=work.state.table.scene))
    track = who.sheet.track
    if (over := track.filled + amount - track.boxes) > 0:
        work.tell(who, note("overflow", origin="parent", points=over))


@verb("care", players=True)
def heal(work: TrackWork, who: Each, amount: Amount, type_: DamageType | None = None) -> None:
    work.take_action()
    sheet = health.heal(who.sheet, amount, type_)
    work.put(who, sheet)
    if sheet == who.sheet:
        work.tell(who, note("no-effect"))


@verb("table", mode="ask", answer=Checked)
def check(
    work: TrackWork,
    who: Each,
    kind: Annotated[str, field_types.Word("check", ruled=True)],
    *,
    base: Whole | None = None,
) -> None:
    penalty = modifier(who.sheet, kind, work.rules)
    origin = work.rules.origin(f"checks.{kind}.takes_penalty")
    takes = work.rules.checks[kind].takes_penalty
    key = "modifier.penalty" if takes else "modifier.exempt"
    work.tell(who, note(key, origin=origin, kind=kind, modifier=penalty))
    work.tell(who, *effects.modifier_notes(work.state, who, kind))
    added = effects.modifier(work.state, who, kind)
    value = UNSET if base is None else after_penalty(who.sheet, kind, base + added, work.rules)
    if value is not UNSET and value <= 0 and kind not in ("speed", "initiative", "trait"):
        work.tell(who, note("chance-die", origin="parent"))
    if is_unconscious(who.sheet) or effects.is_helpless(work.state, who):
        work.tell(who, note("cannot-act"))
    work.findings.append(CheckView(who.name, penalty + added, value))
