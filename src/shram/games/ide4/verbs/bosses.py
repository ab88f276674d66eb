"""IDE4: what makes a boss more than a big pool of HP."""

from fractions import Fraction
from typing import Annotated

from shram.engine import field_types
from shram.engine.stages import Stage
from shram.engine.state import Encounter
from shram.engine.verb import conflict, missing, verb
from shram.engine.verbs.bestiary_fields import EncounterName
from shram.engine.verbs.fields import Flag, Label, Sentence, Whole
from shram.engine.verbs.weapons import Card
from shram.games.ide4.rules import bosses
from shram.games.ide4.rules.sheet import Weakness
from shram.games.ide4.verbs.fields import Each, Effect, Ide4Work


@verb("bosses")
def stage(
    work: Ide4Work,
    who: Each,
    name: Label,
    *,
    at: Whole | None = None,
    armor: Effect | None = None,
    remove: Flag = False,
    text: Sentence | None = None,
    weapon: Card | None = None,
    calls: Annotated[Encounter, EncounterName()] | None = None,
) -> None:
    if remove and (
        other := next((k for k in ("at", "text", "weapon", "calls") if k in work.args), None)
    ):
        raise conflict("remove", other)
    if remove:
        work.put(who, bosses.remove_stage(who.sheet, name))
    elif at is None:
        raise missing("stage", "at")
    else:
        made = Stage(
            name,
            at,
            armor,
            text=text,
            weapon=weapon.name if weapon else None,
            calls=calls.name if calls else None,
        )
        work.put(who, bosses.set_stage(who.sheet, made))


@verb("bosses")
def weakness(
    work: Ide4Work,
    who: Each,
    mechanism: Annotated[str, field_types.Word("mechanism", ruled=True)],
    *,
    multiplier: Annotated[Fraction, field_types.Ratio()] | None = None,
    ignores_armor: Flag = False,
    remove: Flag = False,
) -> None:
    ways = {"multiplier": multiplier is not None, "ignores-armor": ignores_armor, "remove": remove}
    given = [way for way, chosen in ways.items() if chosen]
    if len(given) != 1:
        raise conflict(*given[:2]) if given else missing("weakness", *ways)
    made = Weakness(mechanism, Fraction(1) if multiplier is None else multiplier, ignores_armor)
    work.put(who, bosses.set_weakness(who.sheet, mechanism, None if remove else made))


@verb("bosses")
def defeat(
    work: Ide4Work, who: Each, text: Sentence, *, met: Flag = False, remove: Flag = False
) -> None:
    if met and remove:
        raise conflict("met", "remove")
    if met or remove:
        work.put(who, bosses.end_defeat(who.sheet, text, met=met))
    else:
        work.put(who, bosses.add_defeat(who.sheet, text))
