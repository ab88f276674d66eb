"""The verbs that every game has. Those here answer with views, which the engine does not know."""

from shram.engine import corrections
from shram.engine.verb import verbs_in
from shram.engine.verbs import conditions, effects, house, portraits, roster, story, time
from shram.exchange import import_entries
from shram.games.common import bestiary, sheets

COMMON_VERBS = verbs_in(
    time,
    corrections,
    conditions,
    effects,
    roster,
    house,
    story,
    portraits,
    sheets,
    bestiary,
    import_entries,
)
