"""The public API."""

from shram.service.operations import Call, Stream, operation
from shram.service.projection import table_answer
from shram.service.proposals import Proposals
from shram.service.replies import Reply
from shram.service.session import Calculation
from shram.service.verbs.log import LONGEST_REMOTE_PAGE, USUAL_PAGE
from shram.views.answers import Answer, Done, Log
from shram.views.players import PlayersLog


@operation("POST", "/api/commands")
def command(call: Call) -> Reply | Calculation:
    return call.session.command(call.viewer, call.body(), call.lang)


@operation("GET", "/api/table")
def table(call: Call) -> Answer:
    return call.session.table(call.viewer, call.lang)


@operation("GET", "/api/events")
def events(call: Call) -> Stream:
    # Refused while there is no campaign.
    call.session.file.state()
    return Stream(table_answer)


@operation("GET", "/api/log")
def log(call: Call) -> Log | PlayersLog:
    limit = call.number("limit", 1, LONGEST_REMOTE_PAGE) or USUAL_PAGE
    cursor = call.number("cursor")
    return call.session.log(call.viewer, call.lang, limit, cursor, call.params.get("who"))


@operation("GET", "/api/proposals")
def proposals(call: Call) -> Proposals:
    return call.session.proposals(call.viewer, call.lang)


@operation("POST", "/api/proposals", most_bytes=4096)
def propose(call: Call) -> Reply:
    return call.session.propose(call.viewer, call.body(), call.lang)


@operation("POST", "/api/proposals/{number}/accept", gm=True)
def accept(call: Call) -> Reply:
    number, body = call.number("number") or 0, call.body() if call.data else {}
    return call.session.accept(call.viewer, number, body, call.lang)


@operation("DELETE", "/api/proposals/{number}")
def decline(call: Call) -> Done:
    return call.session.decline(call.viewer, call.number("number") or 0)
