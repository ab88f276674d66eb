"""IDE4: weapons and armour."""

from typing import Annotated

from shram.core.errors import Refusal
from shram.core.report import note
from shram.core.text import fold, read_named
from shram.engine import field_types
from shram.engine.verb import conflict, missing, verb
from shram.engine.verbs.fields import Count, Flag, Label
from shram.engine.weapons import Strike, Weapon
from shram.games.ide4.rules import armor as armors
from shram.games.ide4.rules.sheet import Piece
from shram.games.ide4.rules.weapons import is_unusual
from shram.games.ide4.verbs.fields import (
    Card,
    CardStrike,
    Each,
    Effect,
    Ide4Play,
    Quality,
    WeaponName,
    spell_strike,
)


def put_weapon(play: Ide4Play, card: Weapon) -> None:
    names = [fold(strike.name or spell_strike(strike)) for strike in card.strikes]
    if len(set(names)) < len(names):
        raise Refusal("name-taken.strike", text=card.name)
    play.state.weapons[fold(card.name)] = card
    for strike in card.strikes:
        note_unusual(play, strike)


def note_unusual(play: Ide4Play, strike: Strike) -> None:
    if is_unusual(strike, play.rules):
        usual = play.rules.weapons
        low, high = usual.lowest_contribution, usual.highest_contribution
        play.tell(None, note("unusual-contribution", value=strike.contribution, low=low, high=high))


@verb("gear")
def weapon(
    play: Ide4Play,
    name: Label,
    *,
    strike: Annotated[list[Strike], field_types.Repeated(CardStrike())] | None = None,
    quality: Quality = 0,
    remove: Flag = False,
) -> None:
    if remove and strike:
        raise conflict("remove", "strike")
    if remove:
        key = fold(WeaponName().use(name, play.state).name)
        play.tell(None, note("weapon.removed", name=play.state.weapons.pop(key).name))
        for holder in [each for each in play.state.characters.values() if each.weapon == key]:
            play.update(holder, weapon=None)
    elif strike:
        grade = typed if isinstance(typed := play.args.get("quality"), str) else None
        put_weapon(play, Weapon(name, tuple(strike), quality, grade))
        play.tell(None, note("weapon", name=name))
    else:
        raise missing("weapon", "strike")


@verb("gear", players=True)
def equip(play: Ide4Play, who: Each, weapon: Card | None = None, *, remove: Flag = False) -> None:
    if remove and weapon:
        raise conflict("remove", "weapon")
    if not remove and not weapon:
        raise missing("equip", "weapon")
    if remove and not who.weapon:
        raise Refusal("nothing-to-do.equip")
    play.update(who, weapon=fold(weapon.name) if weapon else None)


@verb("gear", players=True)
def armor(
    play: Ide4Play,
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
        play.put(who, armors.take_off(sheet, piece and read_named(piece, names, "not-on-sheet")))
        return
    if coverage is not None and strength is not None:
        sheet = armors.put_on(sheet, Piece(coverage, strength, piece))
        rule, pieces = play.rules.armor, sheet.armor.pieces
        if (
            sum(each.coverage for each in pieces) > rule.usual_coverage
            or sum(each.strength for each in pieces) > rule.usual_strength
        ):
            x, y = rule.usual_coverage, rule.usual_strength
            play.tell(who, note("unusual-armor", cap=rule.cap, coverage=x, strength=y))
    elif piece or numbers != (None, None):
        raise missing("armor", "coverage" if coverage is None else "strength")
    elif not quick:
        raise missing("armor", "quick", "coverage", "remove")
    play.put(who, armors.set_quick(sheet, quick) if quick else sheet)


@verb("gear", players=True)
def wear(play: Ide4Play, who: Each) -> None:
    sheet, face, rolled = armors.roll_wear(who.sheet, play.rules, play.dice)
    play.put(who, sheet)
    play.tell(who, note("wear", face=face, wear=rolled or "none"))


@verb("gear", players=True)
def repair(play: Ide4Play, who: Each) -> None:
    play.put(who, armors.repair(who.sheet))
