"""IDE4: weapons and armour."""

from typing import Annotated

from msgspec.structs import replace

from shram.core.errors import Refusal
from shram.core.report import note
from shram.core.text import fold, read_named
from shram.engine import field_types
from shram.engine.attacks import Strike, Weapon
from shram.engine.verb import conflict, missing, verb
from shram.engine.verbs.effects import Inflicted
from shram.engine.verbs.fields import Count, Flag, Label
from shram.engine.verbs.weapons import remove_card
from shram.engine.weapon_cards import drop_unusable_strike
from shram.games.ide4.rules import armor as armors
from shram.games.ide4.rules.sheet import Piece
from shram.games.ide4.rules.values import UNARMED, is_unusual
from shram.games.ide4.verbs.fields import (
    CardStrike,
    Each,
    Effect,
    Ide4Work,
    Quality,
    spell_strike,
    split_strike,
)


def put_weapon(work: Ide4Work, card: Weapon) -> None:
    names = [fold(strike.name or spell_strike(strike)) for strike in card.strikes]
    if len(set(names)) < len(names):
        raise Refusal("name-taken.strike", text=card.name)
    work.state.weapons[fold(card.name)] = card
    for strike in card.strikes:
        note_unusual(work, strike)


def note_unusual(work: Ide4Work, strike: Strike) -> None:
    if is_unusual(strike, work.rules):
        usual = work.rules.weapons
        low, high = usual.lowest_contribution, usual.highest_contribution
        work.tell(None, note("unusual-contribution", value=strike.contribution, low=low, high=high))


def can_strike(card: Weapon, strike: str) -> bool:
    """The odds take the card's strike of the same mechanism, whatever its contribution."""
    mechanism, _ = split_strike(strike)
    return mechanism == UNARMED or any(each.mechanism == mechanism for each in card.strikes)


@verb("gear")
def weapon(
    work: Ide4Work,
    name: Label,
    *,
    strike: Annotated[list[Strike], field_types.Repeated(CardStrike())] | None = None,
    quality: Quality = 0,
    remove: Flag = False,
    inflicts: Inflicted | None = None,
) -> None:
    if remove and strike:
        raise conflict("remove", "strike")
    if remove:
        remove_card(work, name)
    elif strike:
        grade = typed if isinstance(typed := work.args.get("quality"), str) else None
        card = Weapon(name, tuple(strike), quality, grade, inflicts=inflicts)
        put_weapon(work, card)
        for holder in [c for c in work.state.characters.values() if c.weapon == fold(name)]:
            work.tell(holder, *drop_unusable_strike(work.state, holder.id, card))
        work.tell(None, note("weapon", name=name))
    else:
        raise missing("weapon", "strike")


@verb("gear", players=True)
def armor(
    work: Ide4Work,
    who: Each,
    *,
    quick: Effect | None = None,
    coverage: Count | None = None,
    strength: Count | None = None,
    piece: Label | None = None,
    remove: Flag = False,
) -> None:
    sheet, numbers = who.sheet, (coverage, strength)
    if remove:
        if quick or numbers != (None, None):
            raise conflict("remove", "quick" if quick else "coverage")
        names = {each.name: each.name for each in sheet.armor.pieces if each.name}
        work.put(who, armors.take_off(sheet, piece and read_named(piece, names, "not-on-sheet")))
        return
    if coverage is not None and strength is not None:
        sheet = armors.put_on(sheet, Piece(coverage, strength, piece))
        rule, pieces = work.rules.armor, sheet.armor.pieces
        if (
            sum(each.coverage for each in pieces) > rule.usual_coverage
            or sum(each.strength for each in pieces) > rule.usual_strength
        ):
            x, y = rule.usual_coverage, rule.usual_strength
            work.tell(who, note("unusual-armor", cap=rule.cap, coverage=x, strength=y))
    elif piece or numbers != (None, None):
        raise missing("armor", "coverage" if coverage is None else "strength")
    elif not quick:
        raise missing("armor", "quick", "coverage", "remove")
    work.put(who, armors.set_quick(sheet, quick) if quick else sheet)


@verb("gear", json_only=True)
def clear(
    work: Ide4Work,
    who: Each,
    what: Annotated[str, field_types.Word("cleared", ("quick", "unnamed-piece", "recovery"))],
) -> None:
    """Empties a field of the editor that no typed command can empty alone."""
    if what == "quick":
        work.put(who, armors.without_quick(who.sheet))
    elif what == "unnamed-piece":
        work.put(who, armors.without_piece(who.sheet, None))
    else:
        work.put(who, replace(who.sheet, recovery=None))


@verb("gear", players=True)
def wear(work: Ide4Work, who: Each) -> None:
    sheet, face, rolled = armors.roll_wear(who.sheet, work.rules, work.dice)
    work.put(who, sheet)
    work.tell(who, note("wear", face=face, wear=rolled or "none"))


@verb("gear", players=True)
def repair(work: Ide4Work, who: Each) -> None:
    work.put(who, armors.repair(who.sheet))
