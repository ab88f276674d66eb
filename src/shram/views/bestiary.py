"""The templates and prepared fights."""

from collections.abc import Iterable

from msgspec.structs import asdict

from shram.core.records import View
from shram.core.text import fold
from shram.engine.bestiary import state_for_template
from shram.engine.decide import Decision
from shram.engine.state import Encounter, State, Template
from shram.views.answers import Result
from shram.views.sheets import SheetView, sheet_view


class FoesView(View, frozen=True):
    template: str
    count: int


class EncounterView(View, frozen=True):
    name: str
    foes: list[FoesView]
    hidden: bool
    # The templates that start hidden even if the others do not.
    hidden_foes: list[str]


class Bestiary(Result, frozen=True, kw_only=True):
    """All that was found, or all that a command has changed."""

    templates: list[SheetView]
    encounters: list[EncounterView]

    @classmethod
    def of(cls, result: Result, decision: Decision) -> Result:
        state, command, changes = decision.state, decision.entry.command, decision.entry.changes
        if command.verb == "bestiary":
            templates, encounters = search_bestiary(fold(command.args.get("text", "")), state)
        else:
            templates = [new for _, new in changes.templates.values() if new]
            encounters = [new for _, new in changes.encounters.values() if new]
        sheets = template_views(templates, state)
        fights = [encounter_view(each, state) for each in encounters]
        return cls(**asdict(result), templates=sheets, encounters=fights)


def search_bestiary(text: str, state: State) -> tuple[list[Template], list[Encounter]]:
    templates, fights = sorted(state.templates.items()), sorted(state.encounters.items())
    return (
        [each for key, each in templates if text in key or text in fold(each.character.note or "")],
        [each for key, each in fights if any(text in name for name in (key, *each.foes))],
    )


def template_views(templates: Iterable[Template], state: State) -> list[SheetView]:
    tables = (state_for_template(each, state) for each in templates)
    return [sheet_view(table, *table.characters.values()) for table in tables]


def encounter_view(encounter: Encounter, state: State) -> EncounterView:
    foes = [FoesView(state.templates[key].character.name, n) for key, n in encounter.foes.items()]
    hiding = [state.templates[key].character.name for key in encounter.hidden_foes]
    return EncounterView(encounter.name, foes, encounter.hidden, hiding)
