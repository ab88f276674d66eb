"""IDE4: healing and help."""

from msgspec.structs import replace

from shram.core.report import note
from shram.core.text import some
from shram.engine.verb import conflict, missing, verb
from shram.engine.verbs.fields import Flag, Label, Positive
from shram.engine.who import targets
from shram.games.ide4.rules import care, health, prompts
from shram.games.ide4.rules.values import SUCCESSES
from shram.games.ide4.verbs.fields import Each, Fighter, Ide4Play, Outcome, Part, WoundName


@verb("care", players=True)
def heal(play: Ide4Play, who: Each, amount: Positive, *, steps: Positive | None = None) -> None:
    play.take_action()
    if not steps:
        note_steps_too(play, who, amount)
    play.put(who, health.heal(who.sheet, steps if steps and who.sheet.rung else amount, play.rules))


def note_steps_too(play: Ide4Play, who: Fighter, amount: int) -> None:
    """Says once that a number which is HP for some of the targets is steps for the others."""
    if who.sheet.rung and not any(each.code == "steps-too" for each in play.notes):
        named = [each for each, _ in targets(play.args["who"], play.state)]
        if not all(each.sheet.rung for each in named):
            names = some(each.name for each in named if each.sheet.rung)
            play.tell(None, note("steps-too", names=names, steps=amount))


@verb("care", players=True)
def stabilize(play: Ide4Play, who: Each, outcome: Outcome) -> None:
    play.take_action()
    sheet = care.stabilize(who.sheet, outcome, play.rules)
    play.put(who, sheet)
    play.tell(who, *prompts.on_stabilizing(sheet, outcome, play.rules))


@verb("care", players=True)
def first_aid(
    play: Ide4Play,
    who: Each,
    outcome: Outcome,
    *,
    wound: WoundName | None = None,
    part: Part | None = None,
    number: Positive | None = None,
) -> None:
    if part and not wound:
        raise missing("first-aid", "wound")
    play.take_action()
    sheet, chosen = care.first_aid(who.sheet, outcome), None
    if wound or number:
        chosen = care.find_ailment(replace(sheet, afflictions=()), wound, part, number)
        sheet = care.treat(sheet, outcome, chosen, play.rules)
    play.put(who, sheet)
    if outcome not in SUCCESSES:
        play.tell(who, note("no-effect"))
    elif chosen:
        play.tell(who, note("treated", name=chosen.name))
    elif sheet == who.sheet:
        play.tell(who, note("aid-recorded", origin="default"))


@verb("care", players=True)
def treat(
    play: Ide4Play,
    who: Each,
    outcome: Outcome,
    name: Label | None = None,
    *,
    part: Part | None = None,
    all_: Flag = False,
    number: Positive | None = None,
) -> None:
    if all_ and (name or number):
        raise conflict("all", "name" if name else "number")
    play.take_action()
    sheet = who.sheet
    ailments = care.untreated(sheet, part) if all_ else []
    ailments = ailments or [care.find_ailment(sheet, name, part, number)]
    for ailment in ailments:
        sheet = care.treat(sheet, outcome, ailment, play.rules)
    play.put(who, sheet)
    names = ", ".join(some(each.name for each in ailments))
    play.tell(who, note("treated", name=names) if outcome in SUCCESSES else note("no-effect"))
