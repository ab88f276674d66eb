"""IDE4: healing, help and resting until whole."""

from msgspec.structs import replace

from shram.core.report import note
from shram.core.text import some
from shram.engine.verb import conflict, missing, verb
from shram.engine.verbs.downtime import rest_until_recovered
from shram.engine.verbs.fields import Amount, Cause, Flag, Helper, Label, Many, Positive
from shram.engine.who import targets
from shram.games.ide4.rules import care, health, prompts, time
from shram.games.ide4.rules.sheet import Sheet
from shram.games.ide4.rules.values import SUCCESSES, Rules
from shram.games.ide4.verbs.fields import Each, Fighter, Ide4Work, Outcome, Part, WoundName


@verb("care", players=True)
def heal(
    work: Ide4Work,
    who: Each,
    amount: Amount,
    *,
    steps: Positive | None = None,
    cause: Cause | None = None,
    by: Helper | None = None,
) -> None:
    work.take_action()
    if not steps:
        note_steps_too(work, who, amount)
    work.put(who, health.heal(who.sheet, steps if steps and who.sheet.rung else amount, work.rules))


def note_steps_too(work: Ide4Work, who: Fighter, amount: int) -> None:
    """Says once that a number which is HP for some of the targets is steps for the others."""
    if who.sheet.rung and not any(each.code == "steps-too" for each in work.notes):
        named = [each for each, _ in targets(work.args["who"], work.state)]
        if not all(each.sheet.rung for each in named):
            names = some(each.name for each in named if each.sheet.rung)
            work.tell(None, note("steps-too", names=names, steps=amount))


@verb("care", players=True)
def stabilize(work: Ide4Work, who: Each, outcome: Outcome, *, by: Helper | None = None) -> None:
    work.take_action()
    sheet = care.stabilize(who.sheet, outcome, work.rules)
    work.put(who, sheet)
    work.tell(who, *prompts.on_stabilizing(sheet, outcome, work.rules))


@verb("care", players=True)
def first_aid(
    work: Ide4Work,
    who: Each,
    outcome: Outcome,
    *,
    wound: WoundName | None = None,
    part: Part | None = None,
    number: Positive | None = None,
    by: Helper | None = None,
) -> None:
    if part and not wound:
        raise missing("first-aid", "wound")
    work.take_action()
    sheet, chosen = care.first_aid(who.sheet, outcome), None
    if wound or number:
        chosen = care.find_ailment(replace(sheet, afflictions=()), wound, part, number)
        sheet = care.treat(sheet, outcome, chosen, work.rules)
    work.put(who, sheet)
    if outcome not in SUCCESSES:
        work.tell(who, note("no-effect"))
    elif chosen:
        work.tell(who, note("treated", name=chosen.name))
    elif sheet == who.sheet:
        work.tell(who, note("aid-recorded", origin="default"))


@verb("care", players=True)
def treat(
    work: Ide4Work,
    who: Each,
    outcome: Outcome,
    name: Label | None = None,
    *,
    part: Part | None = None,
    all_: Flag = False,
    number: Positive | None = None,
    by: Helper | None = None,
) -> None:
    if all_ and (name or number):
        raise conflict("all", "name" if name else "number")
    work.take_action()
    sheet = who.sheet
    ailments = care.untreated(sheet, part) if all_ else []
    ailments = ailments or [care.find_ailment(sheet, name, part, number)]
    for ailment in ailments:
        sheet = care.treat(sheet, outcome, ailment, work.rules)
    work.put(who, sheet)
    names = ", ".join(some(each.name for each in ailments))
    work.tell(who, note("treated", name=names) if outcome in SUCCESSES else note("no-effect"))


@verb("time")
def recover(work: Ide4Work, who: Many, *, force: Flag = False) -> None:
    rest_until_recovered(work, who, time.seconds_to_recover, _obstacles, force=force)
    for patient in who:
        sheet: Sheet = work.state.characters[patient.id].sheet
        if sheet.wounds and not _obstacles(sheet, work.rules):
            work.tell(patient, note("wounds-stay", names=some(w.name for w in sheet.wounds)))


def _obstacles(sheet: Sheet, rules: Rules) -> list[str]:
    if sheet.death:
        return ["life"]
    if sheet.rung:
        return ["hp"] if health.steps_taken(sheet, rules) else []
    if not time.can_recover(sheet):
        return []
    return time.help_needed(sheet, rules) + ([] if time.daily_rate(sheet, rules) else ["rate"])
