"""«Реколонизация»: diagnosis, aid and staying awake."""

from shram.core.errors import Refusal
from shram.core.report import note
from shram.engine.verb import conflict, missing, verb
from shram.engine.verbs.fields import Count, Flag
from shram.games.recolonization.rules import care, health
from shram.games.recolonization.rules.pools import roll_pool
from shram.games.recolonization.rules.sheet import needs_stabilizing
from shram.games.recolonization.verbs.fields import Each, PoolSize, Survivor, TrackPlay


@verb("care", players=True)
def diagnose(play: TrackPlay, who: Each) -> None:
    play.store_unchanged = False
    if not who.sheet.diagnosed:
        play.take_action()
    play.put(who, care.diagnose(who.sheet))
    play.tell(who, note("already-diagnosed" if who.sheet.diagnosed else "diagnosed"))


def _successes(play: TrackPlay, who: Survivor, typed: int | None, pool: int | None) -> int:
    if typed is not None and pool is not None:
        raise conflict("successes", "pool")
    if pool is None:
        if typed is None:
            raise missing(play.verb, "successes", "pool")
        return typed
    rolled = roll_pool(pool, play.dice, play.rules)
    origin = play.rules.origin("dice.success")
    play.tell(
        who, note("pool", origin=origin, faces=list(rolled.faces), successes=rolled.successes)
    )
    if rolled.exceptional or rolled.dramatic_failure:
        play.tell(who, note("exceptional" if rolled.exceptional else "dramatic-failure"))
    return rolled.successes


@verb("care", players=True)
def first_aid(
    play: TrackPlay,
    who: Each,
    successes: Count | None = None,
    *,
    pool: PoolSize | None = None,
    force: Flag = False,
) -> None:
    play.take_action()
    scene = None if force else play.state.table.scene
    # Tried with no successes first, so that a refusal uses up none of a group's typed dice.
    care.first_aid(who.sheet, 0, scene, play.rules)
    sheet, told = care.first_aid(
        who.sheet, _successes(play, who, successes, pool), scene, play.rules
    )
    play.put(who, sheet)
    origin = play.rules.origin("first_aid.roll_seconds")
    play.tell(who, told, note("takes", origin=origin, seconds=play.rules.first_aid.roll_seconds))


@verb("care", players=True)
def stabilize(
    play: TrackPlay,
    who: Each,
    successes: Count | None = None,
    *,
    pool: PoolSize | None = None,
    force: Flag = False,
) -> None:
    if not needs_stabilizing(who.sheet):
        raise Refusal("no-threat")
    first_aid(play, who, successes, pool=pool, force=force)


@verb("care", players=True)
def treat(
    play: TrackPlay, who: Each, successes: Count | None = None, *, pool: PoolSize | None = None
) -> None:
    play.take_action()
    care.treat(who.sheet, 0, play.rules)
    sheet, told = care.treat(who.sheet, _successes(play, who, successes, pool), play.rules)
    play.put(who, sheet)
    origin = play.rules.origin("hospital.roll_seconds")
    play.tell(who, told, note("takes", origin=origin, seconds=play.rules.hospital.roll_seconds))


@verb("care", players=True)
def consciousness(
    play: TrackPlay, who: Each, successes: Count | None = None, *, pool: PoolSize | None = None
) -> None:
    health.stay_awake(who.sheet, 0)
    sheet = health.stay_awake(who.sheet, _successes(play, who, successes, pool))
    play.put(who, sheet)
    play.tell(who, note("passed-out" if sheet.passed_out else "stays-awake", origin="parent"))


@verb("harm", newer=True)
def die(play: TrackPlay, who: Each) -> None:
    play.put(who, health.die(who.sheet))
    play.tell(who, note("ruled-dead", origin="default"))
