"""IDE4: wounds, bleeding, afflictions and death."""

from typing import Annotated

from shram.core.report import note
from shram.engine import effects, field_types
from shram.engine.events import DEATHS
from shram.engine.verb import conflict, missing, verb
from shram.engine.verbs.fields import Cause, Count, Flag, Positive, Sentence
from shram.games.ide4.rules import health, prompts, wounds
from shram.games.ide4.rules.sheet import Sheet, Wound
from shram.games.ide4.verbs.fields import Degree, Each, Fighter, Ide4Work, Outcome, Part, WoundName
from shram.i18n import Translator


def inflict(
    work: Ide4Work,
    who: Fighter,
    sheet: Sheet,
    name: str | None,
    *,
    part: str | None,
    bleeding: str | None,
    severity: str | None = None,
    remark: str | None = None,
) -> Sheet:
    """A wound named in the rules' table takes from it whatever the GM leaves out."""
    rules = work.rules
    if name:
        translator = Translator("en", rules.names())
        rows = (
            row for row in rules.wounds if field_types.is_spelled(name, "wound", [row], translator)
        )
        if row := next(rows, None):
            if not severity and (severity := rules.wounds[row].severity) != "usual":
                origin = rules.origin(f"wounds.{row}.severity")
                work.tell(who, note("usual-severity", origin=origin, severity=severity))
            bleeding = bleeding or rules.wounds[row].bleeding
        if severity is None or severity == "usual":
            severity = rules.care.usual_severity
            origin = rules.origin("care.usual_severity")
            work.tell(who, note("usual-severity", origin=origin, severity=severity))
        sheet = wounds.add_wound(sheet, Wound(name, severity, part, remark))
    if bleeding and bleeding != "none":
        sheet = _bleed(work, who, sheet, bleeding)
    return sheet


def _bleed(
    work: Ide4Work,
    who: Fighter,
    sheet: Sheet,
    degree: str,
    rounds: int | None = None,
    per_round: int | None = None,
) -> Sheet:
    if wounds.is_milder(degree, sheet, work.rules):
        work.tell(who, note("worse-bleeding-stays", origin="default"))
    return wounds.bleed(sheet, degree, work.rules, rounds, per_round)


@verb("harm", players=True)
def wound(
    work: Ide4Work,
    who: Each,
    name: WoundName,
    *,
    part: Part | None = None,
    severity: Annotated[str, field_types.Word("severity", ruled=True)] | None = None,
    bleeding: Degree | None = None,
    note: Sentence | None = None,
    close: Flag = False,
    scar: Sentence | None = None,
    number: Positive | None = None,
) -> None:
    if (scar or number) and not close:
        raise missing("wound", "close")
    if close and (severity or bleeding or note):
        raise conflict("close", "severity" if severity else "bleeding" if bleeding else "note")
    if close:
        work.put(who, wounds.close_wound(who.sheet, name, part, scar, number))
        return
    sheet = inflict(
        work, who, who.sheet, name, part=part, bleeding=bleeding, severity=severity, remark=note
    )
    work.put(who, sheet)


@verb("harm", players=True)
def bleed(
    work: Ide4Work,
    who: Each,
    degree: Degree,
    *,
    rounds: Positive | None = None,
    per_round: Count | None = None,
) -> None:
    if degree != "none":
        sheet = _bleed(work, who, who.sheet, degree, rounds, per_round)
        work.put(who, sheet)
        asked_before = wounds.lacks_a_wound(who.sheet, work.rules)
        if wounds.lacks_a_wound(sheet, work.rules) and not asked_before:
            work.tell(who, prompts.ASK_FOR_A_WOUND)
    elif rounds or per_round:
        raise conflict("degree", "rounds" if rounds else "per-round")
    else:
        work.put(who, wounds.stop_bleeding(who.sheet))


@verb("harm")
def die(
    work: Ide4Work,
    who: Each,
    cause: Annotated[str, field_types.Word("death", DEATHS)],
    *,
    cause_text: Cause | None = None,
) -> None:
    work.put(who, health.die(who.sheet, cause))


@verb("harm")
def finish(work: Ide4Work, who: Each, outcome: Outcome | None = None) -> None:
    work.take_action()
    sheet = health.finish(who.sheet, outcome, held_by_effect=effects.is_helpless(work.state, who))
    work.put(who, sheet)
    work.tell(who, note("finishing" if sheet.death else "no-effect"))
