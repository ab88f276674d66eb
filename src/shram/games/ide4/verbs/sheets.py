"""IDE4: making and correcting sheets, and reading modifiers from them."""

from typing import Annotated

from msgspec.structs import replace

from shram.core.errors import Refusal
from shram.core.report import note
from shram.engine import effects, field_types
from shram.engine.seating import choose_side, enlist
from shram.engine.verb import missing, verb
from shram.engine.verbs.fields import ChosenGender, Copies, Count, Flag, Name, Positive, Side, Whole
from shram.games.ide4.rules import checks, health
from shram.games.ide4.rules.bosses import reset_boss
from shram.games.ide4.verbs.fields import Each, Ide4Work, One, Part, Tier
from shram.views.answers import Checked, CheckView


class PlainHp(field_types.Number):
    """`-5` is a value, so `+5` cannot be a change."""

    def read(self, raw: object, scope: field_types.Scope) -> int | str:
        if field_types.as_text(raw).strip().startswith("+"):
            raise Refusal("not-a-number.signed-hp", text=raw, amount=super().read(raw, scope))
        return super().read(raw, scope)


@verb("roster")
def add(
    work: Ide4Work,
    name: Name,
    *,
    max_hp: Positive | None = None,
    hp: Whole | None = None,
    tier: Tier | None = None,
    npc: Flag = False,
    count: Copies | None = None,
    like: One | None = None,
    hidden: Flag = False,
    side: Side | None = None,
    gender: ChosenGender | None = None,
    initiative: Whole | None = None,
) -> None:
    rules = work.rules
    sheet = health.new_sheet(
        max_hp=max_hp or (like.sheet.max_hp if like else None),
        tier=tier or (like.sheet.tier if like else "full"),
        rules=rules,
    )
    if like:
        kit = work.state.game.unhurt(like.sheet, rules).armor
        sheet = health.settle(replace(sheet, armor=kit, boss=reset_boss(like.sheet.boss)))
    if hp is not None:
        sheet = health.set_hp(sheet, hp, rules)
    npc = npc or (tier is not None and rules.tiers[tier].npc)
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
    work: Ide4Work,
    who: Each,
    *,
    max_hp: Annotated[field_types.Adjustment, field_types.Adjustable(field_types.Number(1))]
    | None = None,
    hp: Annotated[int, PlainHp()] | None = None,
    tier: Tier | None = None,
    recovery: Count | None = None,
    npc: Flag = False,
    player: Flag = False,
    side: Side | None = None,
    gender: ChosenGender | None = None,
) -> None:
    if len(work.args) == 1:
        raise missing("set", "hp", "max-hp", "tier", "recovery", "npc", "player", "side", "gender")
    sheet = who.sheet
    if max_hp:
        sheet = health.set_max_hp(sheet, max_hp.of(sheet.max_hp))
        lost = who.sheet.max_hp - who.sheet.hp
        if hp is None and sheet.hp > 0 and sheet.max_hp - sheet.hp < lost:
            work.tell(who, note("kept-at-one", origin="default", lost=lost, most=sheet.max_hp))
    if tier:
        sheet = health.set_tier(sheet, tier, work.rules)
        npc = npc or (work.rules.tiers[tier].npc and not player)
    if hp is not None:
        # Stages answer to the HP that the GM names, not to those on the way there.
        sheet = health.set_hp(replace(sheet, boss=who.sheet.boss), hp, work.rules)
    if recovery is not None:
        sheet = replace(sheet, recovery=recovery)
    work.put(who, sheet)
    choose_side(work, who, npc=npc, player=player, side=side)
    if gender:
        work.update(who, gender=gender)


@verb("table", mode="ask", answer=Checked)
def check(
    work: Ide4Work,
    who: Each,
    kind: Annotated[str, field_types.Word("check", checks.KINDS)],
    *,
    part: Part | None = None,
) -> None:
    modifier, notes = checks.check(who.sheet, kind, part, work.rules)
    if effects.is_helpless(work.state, who):
        modifier, notes = None, [note("cannot-act")]
    elif modifier is not None:
        modifier += effects.modifier(work.state, who, kind)
        notes[1:1] = effects.modifier_notes(work.state, who, kind)
    work.findings.append(CheckView(who.name, modifier))
    work.tell(who, *notes)
