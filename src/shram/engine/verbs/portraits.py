"""The entries that `portrait` stores. They hold the picture's id, and never the picture."""

import re
from typing import Annotated

from msgspec.structs import replace

from shram.core.errors import Refusal
from shram.core.images import ID_PATTERN
from shram.core.text import fold
from shram.engine import field_types
from shram.engine.bestiary import find_template
from shram.engine.decide import WorkingState
from shram.engine.verb import verb
from shram.engine.verbs.fields import Each, Flag, Label
from shram.i18n import Translator


class PortraitId(field_types.Kind[str]):
    def read(self, raw: object, scope: field_types.Scope) -> str:
        if not (isinstance(raw, str) and re.fullmatch(ID_PATTERN, raw)):
            raise Refusal("no-portrait")
        return raw

    def write(self, value: str, translator: Translator) -> list[str]:
        return []


Picture = Annotated[str, PortraitId()]


@verb("history", dead=True, internal=True)
def set_portrait(
    work: WorkingState, who: Each, *, picture: Picture | None = None, remove: Flag = False
) -> None:
    work.update(who, portrait=None if remove else picture)


@verb("history", internal=True)
def template_portrait(
    work: WorkingState, template: Label, *, picture: Picture | None = None, remove: Flag = False
) -> None:
    old = find_template(template, work.state)
    model = replace(old.character, portrait=None if remove else picture)
    work.state.templates[fold(model.name)] = replace(old, character=model)
    work.spell_out(template=model.name)
