"""A few lines for the players' chat."""

from msgspec.structs import asdict

from shram.engine.secrecy import in_sight
from shram.engine.verb import conflict, verb
from shram.engine.verbs.fields import Flag
from shram.service.invocation import Invocation
from shram.storage.public_log import events_by_entry
from shram.views.answers import Answer, bare_answer


class Recap(Answer, frozen=True, kw_only=True):
    recap: str


@verb("players", mode="service")
def recap(invocation: Invocation, *, round_: Flag = False, scene: Flag = False) -> Recap:
    from shram.views.recap import Span, recap_text

    if round_ and scene:
        raise conflict("round", "scene")
    span: Span = "round" if round_ else "scene" if scene else "hit"
    journal, translator = invocation.file.journal, invocation.translator
    with journal.store.transaction():
        visible = in_sight(state := journal.state())
        text = recap_text(events_by_entry(journal, state), visible, span, translator)
    # A bot may post the whole answer, so its clock is the players' too.
    return Recap(**asdict(bare_answer("recap", visible, translator)), recap=text)
