"""The rule book, for the GM's screen."""

from shram.games import GAMES
from shram.service.operations import Call, operation
from shram.views.rulebook import RuleBookView, rulebook_view


@operation("GET", "/screen/rulebook", gm=True)
def rulebook(call: Call) -> RuleBookView:
    with call.session.looking() as projection:
        state, translator = projection.campaign, projection.translator(call.lang)
    return rulebook_view(state, GAMES.folder(state.game.name), translator)
