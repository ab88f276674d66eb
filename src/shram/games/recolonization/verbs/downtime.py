"""«Реколонизация»: days in hospital, and resting until whole."""

from typing import Annotated

from msgspec.structs import replace

from shram.core.errors import Refusal
from shram.core.report import note
from shram.engine import clock, field_types
from shram.engine.decide import for_each
from shram.engine.verb import verb
from shram.engine.verbs.downtime import advance_without_prompts, end_rest, rest_until_recovered
from shram.engine.verbs.fields import Flag, Many
from shram.games.recolonization.rules import care
from shram.games.recolonization.rules.pools import roll_pool
from shram.games.recolonization.rules.sheet import Course, Sheet, needs_stabilizing, state
from shram.games.recolonization.rules.time import healing_times
from shram.games.recolonization.rules.values import Rules
from shram.games.recolonization.verbs.fields import PoolSize, Survivor, TrackWork

DAY = 86400
MOST_DAYS = 365
# Every die is kept in the entry.
MOST_DICE = 50_000


@verb("time")
def recover(work: TrackWork, who: Many, *, force: Flag = False) -> None:
    rest_until_recovered(work, who, _seconds_to_recover, _obstacles, force=force)


def _seconds_to_recover(sheet: Sheet, rules: Rules) -> int:
    times = healing_times(sheet, rules)
    return times[1] if times else 0


def _obstacles(sheet: Sheet, rules: Rules) -> list[str]:
    if state(sheet) == "dead":
        return ["life"]
    return ["unstabilized"] if needs_stabilizing(sheet) else []


@verb("time")
def hospital(
    work: TrackWork,
    who: Many,
    *,
    pool: PoolSize,
    days: Annotated[int, field_types.Number(1, MOST_DAYS)],
    force: Flag = False,
) -> None:
    patients, start = _admit(work), work.state.table.seconds

    def move_to(moment: int) -> None:
        if seconds := start + moment - work.state.table.seconds:
            advance_without_prompts(work, seconds, force=force)

    for day in range(1, days + 1):
        if not patients:
            break
        move_to((day - 1) * DAY)
        # One whose last treatment is less than a day old is treated when that day is up.
        pauses = {key: work.state.characters[key].sheet.hospital.pause for key in patients}
        for key, pause in sorted(pauses.items(), key=lambda each: each[1]):
            if pause < DAY:
                move_to((day - 1) * DAY + pause)
            patient = work.state.characters[key]
            if not care.needs_hospital(patient.sheet):
                work.tell(patient, note("hospital-day.done", day=day))
                patients.remove(key)
            elif pause < DAY:
                _treat_for_a_day(work, patient, pool, day)
            else:
                work.tell(patient, note("hospital-day.too-soon", day=day))
    clock.advance(work, start + days * DAY - work.state.table.seconds, force=force)
    end_rest(work, days * DAY)


def _admit(work: TrackWork) -> list[str]:
    """Diagnoses those who can be treated, and gives their ids."""
    admitted = []

    def admit(patient: Survivor) -> None:
        sheet = care.diagnose(patient.sheet)
        care.treat(replace(sheet, hospital=Course()), 0, work.rules)
        work.put(patient, sheet)
        admitted.append(patient.id)

    for_each(work, work.args["who"], admit)
    return admitted


def _treat_for_a_day(work: TrackWork, patient: Survivor, pool: int, day: int) -> None:
    sheet, rules, rolled = patient.sheet, work.rules, []
    work.dice.owner = patient.id
    for _ in range(rules.hospital.rolls_per_day):
        if len(work.dice.rolls) > MOST_DICE:
            raise Refusal("too-large.hospital", most=MOST_DICE)
        rolled.append(roll_pool(pool, work.dice, rules).successes)
        sheet, told = care.treat(sheet, rolled[-1], rules)
        if told.key == "wound-eased":
            break
    work.put(patient, sheet)
    if told.key == "wound-eased":
        line = note("hospital-day.eased", origin=told.origin, day=day, rolls=rolled, **told.details)
    else:
        origin = rules.origin("hospital.rolls_per_day")
        line = note("hospital-day", origin=origin, day=day, rolls=rolled, **told.details)
    work.tell(patient, line)
