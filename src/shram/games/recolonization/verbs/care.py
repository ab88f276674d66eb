"""«Реколонизация»: diagnosis, aid and staying awake."""

from shram.core.errors import Refusal
from shram.core.report import note
from shram.engine.verb import conflict, missing, verb
from shram.engine.verbs.fields import Cause, Count, Flag, Helper
from shram.games.recolonization.rules import care, health
from shram.games.recolonization.rules.pools import roll_pool
from shram.games.recolonization.rules.sheet import needs_stabilizing
from shram.games.recolonization.verbs.fields import Each, PoolSize, Survivor, TrackWork


@verb("care", players=True)
def diagnose(work: TrackWork, who: Each) -> None:
    work.store_unchanged = False
    if not who.sheet.diagnosed:
        work.take_action()
    work.put(who, care.diagnose(who.sheet))
    work.tell(who, note("already-diagnosed" if who.sheet.diagnosed else "diagnosed"))


def _successes(work: TrackWork, who: Survivor, typed: int | None, pool: int | None) -> int:
    if typed is not None and pool is not None:
        raise conflict("successes", "pool")
    if pool is None:
        if typed is None:
            raise missing(work.verb, "successes", "pool")
        return typed
    rolled = roll_pool(pool, work.dice, work.rules)
    origin = work.rules.origin("dice.success")
    work.tell(
        who, note("pool", origin=origin, faces=list(rolled.faces), successes=rolled.successes)
    )
    if rolled.exceptional or rolled.dramatic_failure:
        work.tell(who, note("exceptional" if rolled.exceptional else "dramatic-failure"))
    return rolled.successes


@verb("care", players=True)
def first_aid(
    work: TrackWork,
    who: Each,
    successes: Count | None = None,
    *,
    pool: PoolSize | None = None,
    force: Flag = False,
    by: Helper | None = None,
) -> None:
    work.take_action()
    scene = None if force else work.state.table.scene
    # Tried with no successes first, so that a refusal uses up none of a group's typed dice.
    care.first_aid(who.sheet, 0, scene, work.rules)
    sheet, told = care.first_aid(
        who.sheet, _successes(work, who, successes, pool), scene, work.rules
    )
    work.put(who, sheet)
    origin = work.rules.origin("first_aid.roll_seconds")
    work.tell(who, told, note("takes", origin=origin, seconds=work.rules.first_aid.roll_seconds))


@verb("care", players=True)
def stabilize(
    work: TrackWork,
    who: Each,
    successes: Count | None = None,
    *,
    pool: PoolSize | None = None,
    force: Flag = False,
    by: Helper | None = None,
) -> None:
    if not needs_stabilizing(who.sheet):
        raise Refusal("no-threat")
    first_aid(work, who, successes, pool=pool, force=force)


@verb("care", players=True)
def treat(
    work: TrackWork,
    who: Each,
    successes: Count | None = None,
    *,
    pool: PoolSize | None = None,
    by: Helper | None = None,
) -> None:
    work.take_action()
    care.treat(who.sheet, 0, work.rules)
    sheet, told = care.treat(who.sheet, _successes(work, who, successes, pool), work.rules)
    work.put(who, sheet)
    origin = work.rules.origin("hospital.roll_seconds")
    work.tell(who, told, note("takes", origin=origin, seconds=work.rules.hospital.roll_seconds))


@verb("care", players=True)
def consciousness(
    work: TrackWork, who: Each, successes: Count | None = None, *, pool: PoolSize | None = None
) -> None:
    health.stay_awake(who.sheet, 0)
    sheet = health.stay_awake(who.sheet, _successes(work, who, successes, pool))
    work.put(who, sheet)
    work.tell(who, note("passed-out" if sheet.passed_out else "stays-awake", origin="parent"))


@verb("harm", newer=True)
def die(work: TrackWork, who: Each, *, cause: Cause | None = None) -> None:
    work.put(who, health.die(who.sheet))
    work.tell(who, note("ruled-dead", origin="default"))
