"""«Реколонизация»: sheets, damage and penalties."""

from typing import Annotated, cast

from msgspec import UNSET
from msgspec.structs import replace

from shram.core.errors import Refusal
from shram.core.report import note
from shram.engine import effects, field_types
from shram.engine.decide import takes_half
from shram.engine.seating import choose_side, enlist
from shram.engine.verb import conflict, missing, verb
from shram.engine.verbs.afflictions import inflict_effect
from shram.engine.verbs.effects import Inflicted, card_named
from shram.engine.verbs.fields import (
    Amount,
    Cause,
    ChosenGender,
    Copies,
    Count,
    Flag,
    Helper,
    Many,
    Name,
    Side,
    Whole,
)
from shram.engine.verbs.weapons import Card
from shram.games.recolonization.rules import health
from shram.games.recolonization.rules.sheet import after_penalty, is_unconscious, modifier
from shram.games.recolonization.rules.track import filled_with
from shram.games.recolonization.rules.values import Damage
from shram.games.recolonization.verbs.fields import (
    DamageType,
    Each,
    Marks,
    NewSize,
    NewStamina,
    One,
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
    like: One | None = None,
    hidden: Flag = False,
    side: Side | None = None,
    gender: ChosenGender | None = None,
    initiative: Whole | None = None,
) -> None:
    if like:
        stamina, size = like.sheet.stamina if stamina is None else stamina, size or like.sheet.size
    if stamina is None:
        raise missing("add", "stamina")
    sheet = health.new_sheet(stamina, size or "human", rules=work.rules)
    if like:
        sheet = replace(sheet, rating=like.sheet.rating)
    enlist(
        work,
        name,
        sheet,
        like=like,
        count=count,
        npc=npc,
        hidden=hidden,
        side=side,
        gender=gender,
        initiative=initiative,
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
    new_stamina = stamina.of(sheet.stamina) if stamina else sheet.stamina
    new_size = size.of(sheet.size) if size else sheet.size
    marks = None if track is None else filled_with(new_size + new_stamina, *map(track.count, "/X*"))
    work.put(who, health.resize(sheet, new_stamina, new_size, marks))
    if marks is None and sheet.track.filled > new_size + new_stamina:
        work.tell(who, note("boxes-lost", origin="parent"))
    choose_side(work, who, npc=npc, player=player, side=side)
    if gender:
        work.update(who, gender=gender)


def _harm(work: TrackWork, who: Survivor, amount: int, type_: Damage) -> None:
    work.put(who, health.hit(who.sheet, amount, type_, scene=work.state.table.scene))
    track = who.sheet.track
    if (over := track.filled + amount - track.boxes) > 0:
        work.tell(who, note("overflow", origin="parent", points=over))


@verb("harm", players=True)
def hit(
    work: TrackWork,
    who: Each,
    amount: Amount,
    type_: DamageType | None = None,
    *,
    by: One | None = None,
    weapon: Card | None = None,
    no_card: Flag = False,
    inflict: Inflicted | None = None,
) -> None:
    state = work.state
    if no_card and weapon:
        raise conflict("no-card", "weapon")
    card = None if no_card else weapon or state.weapon_of(by)
    type_ = type_ or cast(Damage | None, card and card.damage)
    if not type_:
        raise missing("hit", "type")
    is_first_target = not work.named
    if by and is_first_target:
        if state.is_dead(by):
            raise Refusal("dead.attacker", name=by.name)
        if is_unconscious(by.sheet) or effects.is_helpless(state, by):
            work.tell(by, note("cannot-act.attacker"))
    work.take_action()
    if card and is_first_target:
        work.tell(None, note("weapon-used", weapon=card.name, type=type_))
    _harm(work, who, amount, type_)
    inflict_effect(work, who, card_named(state, inflict), card)


@verb("harm", players=True)
def damage(
    work: TrackWork,
    who: Each,
    amount: Amount,
    type_: DamageType,
    *,
    half: Many | None = None,
    cause: Cause | None = None,
) -> None:
    work.take_action()
    if takes_half(work, who, half):
        amount //= 2
    if amount:
        _harm(work, who, amount, type_)
    else:
        work.tell(who, note("half-is-nothing"))


@verb("care", players=True)
def heal(
    work: TrackWork,
    who: Each,
    amount: Amount,
    type_: DamageType | None = None,
    *,
    cause: Cause | None = None,
    by: Helper | None = None,
) -> None:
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
    if kind == "action" and (card := work.state.weapon_of(who)) and card.bonus:
        work.tell(who, note("own-bonus", weapon=card.name, bonus=card.bonus))
    if kind in ("defense", "dodge") and who.sheet.rating:
        work.tell(who, note("own-rating", rating=who.sheet.rating))
    added = effects.modifier(work.state, who, kind)
    value = UNSET if base is None else after_penalty(who.sheet, kind, base + added, work.rules)
    if value is not UNSET and value <= 0 and kind not in ("speed", "initiative", "trait"):
        work.tell(who, note("chance-die", origin="parent"))
    if is_unconscious(who.sheet) or effects.is_helpless(work.state, who):
        work.tell(who, note("cannot-act"))
    work.findings.append(CheckView(who.name, penalty + added, value))
