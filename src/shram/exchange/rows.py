"""The entries that imported files become. Every command loads this, so it is kept light."""

from typing import Annotated

from shram.engine import field_types
from shram.engine.decide import WorkingState
from shram.engine.verb import verb
from shram.engine.verbs.fields import Flag, Label

Data = Annotated[object, field_types.Data()]


@verb("files", internal=True)
def import_roster(
    work: WorkingState, file: Label, rows: Data, *, update: Flag = False, bestiary: Flag = False
) -> None:
    from shram.exchange.placing import place
    from shram.exchange.roster_form import stored_roster

    place(work, stored_roster(rows, work.state.game), update=update, bestiary=bestiary)


@verb("files", internal=True)
def import_bestiary(
    work: WorkingState, file: Label, contents: Data, *, update: Flag = False
) -> None:
    from shram.exchange.bestiary_file import bring_in, stored_contents

    bring_in(work, stored_contents(contents, work.state.game), update=update)
