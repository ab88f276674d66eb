"""Field types that name templates and prepared fights."""

from collections.abc import Mapping

from shram.core.text import fold, read_text, read_whole
from shram.engine import bestiary, field_types, who
from shram.engine.field_types import Scope
from shram.engine.seating import MOST_COPIES
from shram.engine.state import Encounter, State, Template


class TemplateName(field_types.Text):
    def read(self, raw: object, scope: Scope) -> str:
        return bestiary.find_template(super().read(raw, scope), scope.state).character.name

    def holds(self, value: object, scope: Scope) -> bool:
        return isinstance(value, str) and read_text(value) == value

    def use(self, value: str, state: State) -> object:
        return bestiary.find_template(value, state)

    def choices(self, scope: Scope) -> dict[str, str]:
        names = sorted(each.character.name for each in scope.state.templates.values())
        return {name: name for name in names}


class EncounterName(TemplateName):
    def read(self, raw: object, scope: Scope) -> str:
        return bestiary.find_encounter(read_text(field_types.as_text(raw)), scope.state).name

    def use(self, value: str, state: State) -> Encounter:
        return bestiary.find_encounter(value, state)

    def choices(self, scope: Scope) -> dict[str, str]:
        return {name: name for name in sorted(e.name for e in scope.state.encounters.values())}


class Foes(TemplateName):
    """`Rat=3`, or one without a number."""

    def read(self, raw: object, scope: Scope) -> str:
        name, count = self._split(read_text(field_types.as_text(raw), 200), scope.state)
        full = super().read(name, scope)
        return f"{full}={count}" if count > 1 else full

    def holds(self, value: object, scope: Scope) -> bool:
        return isinstance(value, str) and read_text(value, 200) == value

    def use(self, value: str, state: State) -> tuple[Template, int]:
        name, count = self._split(value, state)
        return bestiary.find_template(name, state), count

    @staticmethod
    def _split(text: str, state: State) -> tuple[str, int]:
        name, equals, count = text.rpartition("=")
        if not equals or fold(text) in state.templates:
            return text, 1
        return name, read_whole(count, 1, MOST_COPIES)


class Model(who.One):
    """A character to keep, or with `--remove`, a template."""

    runs_on = True

    def under(self, args: Mapping[str, object]) -> field_types.Kind:
        return TemplateName() if args.get("remove") else self
