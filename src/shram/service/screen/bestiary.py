"""The bestiary for the page, with search and paging, since it may hold thousands."""

from shram.core.records import View
from shram.core.text import fold
from shram.engine.state import State, Template
from shram.i18n import Translator
from shram.service.operations import Call, operation
from shram.views.answers import Done
from shram.views.bestiary import EncounterView, encounter_view, search_bestiary, template_views
from shram.views.summaries import template_summary

_USUAL_COUNT = 30
_MOST = 20_000


class TemplateRow(View, frozen=True):
    name: str
    side: str
    # In a game that has tiers.
    tier: str | None
    summary: str
    note: str | None
    # The prepared fights that it takes part in.
    encounters: list[str]
    portrait: str | None


class BestiaryPage(Done, frozen=True, kw_only=True):
    templates: list[TemplateRow]
    encounters: list[EncounterView]
    # How many were found, those past this page included.
    templates_found: int
    encounters_found: int


@operation("GET", "/screen/bestiary", gm=True)
def browse(call: Call) -> BestiaryPage:
    """Searches names and notes for `text`. `templates` and `encounters` limit the lists."""
    text = fold(call.params.get("text", "")[:200])
    with call.session.snapshot() as projection:
        state, translator = projection.campaign, projection.translator(call.lang)
    templates, fights = search_bestiary(text, state)
    counts = [call.number(each, 1, _MOST) or _USUAL_COUNT for each in ("templates", "encounters")]
    return BestiaryPage(
        templates=[_row(each, state, translator) for each in templates[: counts[0]]],
        encounters=[encounter_view(each, state) for each in fights[: counts[1]]],
        templates_found=len(templates),
        encounters_found=len(fights),
    )


def _row(template: Template, state: State, translator: Translator) -> TemplateRow:
    model = template.character
    fights = [each.name for each in state.encounters.values() if fold(model.name) in each.foes]
    tier = getattr(template_views([template], state)[0], "tier", None)
    summary = template_summary(state, template, translator)
    return TemplateRow(model.name, model.side, tier, summary, model.note, fights, model.portrait)
