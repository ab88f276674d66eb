"""The page's calls about the table."""

from dataclasses import replace
from itertools import islice

from msgspec.structs import asdict

from shram.commands.completing import complete
from shram.core.errors import Refusal
from shram.core.text import LARGEST_ENTRY, fold, read_keyword, read_text, read_whole
from shram.engine import who
from shram.engine.field_types import Scope, as_text
from shram.engine.health_summary import HealthSummary
from shram.games import GAMES
from shram.i18n import Translator
from shram.service.addresses import qr_rows
from shram.service.operations import Call, Stream, operation
from shram.service.screen.cards import Screen, screen_view
from shram.service.screen.forms import FilledForm, Form, filled_form, forms
from shram.views.answers import Done

_CHART_POINTS = 60


class Forms(Done, frozen=True, kw_only=True):
    forms: list[Form]


class Completions(Done, frozen=True, kw_only=True):
    head: str
    offers: list[tuple[str, str]]


class EntryForm(Done, frozen=True, kw_only=True):
    form: FilledForm


class Chart(Done, frozen=True, kw_only=True):
    # Each is a HealthSummary with its `scene` and `round`.
    points: list[dict[str, object]]


class QrCode(Done, frozen=True, kw_only=True):
    rows: list[str]


@operation("GET", "/screen/events")
def events(call: Call) -> Stream:
    return Stream(screen_view)


@operation("GET", "/screen/view")
def view(call: Call) -> Screen:
    """What the stream would send, for a page whose stream a proxy holds back."""
    with call.session.snapshot(call.viewer) as projection:
        return screen_view(projection, call.viewer, call.lang)


@operation("GET", "/screen/forms")
def form_list(call: Call) -> Forms:
    with call.session.snapshot(call.viewer) as projection:
        state, for_players = projection.campaign, call.viewer.role != "gm"
        if for_players:
            own = state.characters.get(call.viewer.owner)
            cards = {own.weapon: state.weapons[own.weapon]} if own and own.weapon else {}
            state = replace(projection.visible, weapons=cards)
    scope = Scope(state, call.lang)
    return Forms(forms=forms(scope, call.session.vocabulary, for_players=for_players))


@operation("POST", "/screen/complete", gm=True)
def completions(call: Call) -> Completions:
    text, scope = as_text(call.body().get("text")), Scope(call.session.file.state(), call.lang)
    start, offers = complete(text, scope, call.session.vocabulary)
    return Completions(head=text[:start], offers=offers)


@operation("GET", "/screen/entries/{number}", gm=True)
def entry_form(call: Call) -> EntryForm:
    number = call.number("number") or 0
    with call.session.snapshot() as projection:
        state, journal = projection.campaign, projection.file.journal
        row = journal.row(number)
        if not row:
            raise Refusal("no-entry", entry=number, last=journal.last_number())
    if row.written.kind != "command":
        raise Refusal("not-correctable", entry=number)
    command = (row.current or row.written).command
    return EntryForm(form=filled_form(command, state, projection.translator(call.lang)))


@operation("GET", "/screen/chart")
def chart(call: Call) -> Chart:
    """Returns one character's health after each change. A player gets only their own."""
    is_gm, key = call.viewer.role == "gm", call.viewer.owner
    with call.session.snapshot(call.viewer) as projection:
        state = projection.campaign
        if is_gm:
            key = who.One().use(who.One().read(call.params.get("who", ""), Scope(state)), state).id
        # Limit points, not entries: a limit on entries would reveal how many are secret.
        points = (
            {"scene": entry.scene, "round": entry.round, **asdict(move.after)}
            for row in projection.file.journal.rows_back(about=key)
            if (entry := row.in_force)
            for move in entry.moves
            if move.id == key and move.after and (is_gm or not move.npc)
            if _health(move.before) != _health(move.after)
        )
        return Chart(points=list(islice(points, _CHART_POINTS))[::-1])


def _health(seen: HealthSummary | None) -> object:
    return seen and (seen.state, seen.gauge())


@operation("POST", "/screen/dismiss", gm=True)
def dismiss(call: Call) -> Done:
    ids = call.body().get("ids")
    if not isinstance(ids, list) or not all(isinstance(i, list) and len(i) == 2 for i in ids):
        raise Refusal("wrong-type", text=str(ids))
    read = [(read_whole(number, 1, LARGEST_ENTRY), read_whole(place)) for number, place in ids]
    return call.session.dismiss(call.viewer, read)


@operation("POST", "/screen/qr", gm=True)
def qr_code(call: Call) -> QrCode:
    text = read_text(as_text(call.body().get("text")), 300)
    rows = qr_rows(text, error_level="m", border=4)
    return QrCode(rows=["".join(map(str, row)) for row in rows])


@operation("POST", "/screen/start", gm=True)
def start(call: Call) -> Done:
    """Creates the campaign, opens a demo, or with no game, leaves the demo."""
    body, shelf = call.body(), call.shelf
    if body.get("game") is not None:
        game = read_keyword(fold(as_text(body["game"])), "game", GAMES, Translator(call.lang))
        (shelf.open_demo if body.get("demo") else shelf.create)(game, call.lang)
    elif call.session.demo:
        shelf.leave_demo()
    return Done()
