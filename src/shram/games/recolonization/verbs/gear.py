"""«Реколонизация»: weapons, armour and wounds.

Its text has no rules for these, so they never change an amount or the track.
"""

from msgspec.structs import replace

from shram.core.errors import Refusal
from shram.core.report import note
from shram.core.text import fold
from shram.engine.attacks import Weapon
from shram.engine.verb import conflict, missing, verb
from shram.engine.verbs.effects import Inflicted
from shram.engine.verbs.fields import Count, Flag, Label, Positive, Sentence, Whole
from shram.engine.verbs.weapons import remove_card
from shram.engine.wounds import wound_named, wound_numbered
from shram.games.recolonization.rules.sheet import Wound
from shram.games.recolonization.verbs.fields import DamageType, Each, Part, TrackWork


@verb("gear")
def weapon(
    work: TrackWork,
    name: Label,
    *,
    type_: DamageType | None = None,
    bonus: Whole | None = None,
    inflicts: Inflicted | None = None,
    remove: Flag = False,
) -> None:
    if remove and (type_ or inflicts or bonus is not None):
        raise conflict("remove", "type" if type_ else "inflicts" if inflicts else "bonus")
    if remove:
        remove_card(work, name)
    elif type_:
        card = Weapon(name, (), inflicts=inflicts, damage=type_, bonus=bonus or 0)
        work.state.weapons[fold(name)] = card
        work.tell(None, note("weapon", name=name))
    else:
        raise missing("weapon", "type")


@verb("gear", players=True)
def armor(work: TrackWork, who: Each, *, rating: Count | None = None, remove: Flag = False) -> None:
    if remove and rating is not None:
        raise conflict("remove", "rating")
    if not remove and rating is None:
        raise missing("armor", "rating", "remove")
    if remove and not who.sheet.rating:
        raise Refusal("nothing-to-do.armor")
    work.put(who, replace(who.sheet, rating=rating or 0))


@verb("harm", players=True)
def wound(
    work: TrackWork,
    who: Each,
    name: Label,
    *,
    part: Part | None = None,
    note: Sentence | None = None,
    close: Flag = False,
    scar: Sentence | None = None,
    number: Positive | None = None,
) -> None:
    if (scar or number) and not close:
        raise missing("wound", "close")
    if close and note:
        raise conflict("close", "note")
    wounds, scars = list(who.sheet.wounds), who.sheet.scars
    if not close:
        wounds.append(Wound(name, part, note))
    elif number:
        # It only checks the number: another wound may be just like this one.
        wound_numbered(wounds, number, name, part)
        del wounds[number - 1]
    else:
        wounds.remove(wound_named(wounds, name, part))
    work.put(who, replace(who.sheet, wounds=tuple(wounds), scars=(*scars, scar) if scar else scars))
