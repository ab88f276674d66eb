"""What the GM may add to the campaign's story. None of it changes a number."""

from typing import Annotated

from msgspec.structs import replace

from shram.core.errors import Refusal
from shram.engine import field_types
from shram.engine.decide import WorkingState
from shram.engine.verb import conflict, missing, verb
from shram.engine.verbs.fields import Each, Flag, Label, Sentence

LONGEST_LINE = 2000


@verb("history")
def evening(work: WorkingState, title: Label | None = None, *, this: Flag = False) -> None:
    if this and not title:
        raise missing("evening", "title")
    details = work.state.details
    number = details.evening if this else details.evening + 1
    work.state.details = replace(details, evening=number, evening_title=title)


@verb("history")
def scene(work: WorkingState, title: Label) -> None:
    work.state.details = replace(work.state.details, named_scene=(work.state.table.scene, title))


@verb("history")
def write(
    work: WorkingState,
    text: Annotated[str, field_types.Text(LONGEST_LINE)],
    *,
    public: Flag = False,
) -> None:
    """It changes no state: the text is kept in the entry's command, where the log reads it."""


@verb("history", dead=True)
def epitaph(
    work: WorkingState, who: Each, text: Sentence | None = None, *, remove: Flag = False
) -> None:
    if remove and text:
        raise conflict("remove", "text")
    if not (remove or text):
        raise missing("epitaph", "text")
    if text and not work.state.is_dead(who):
        raise Refusal("not-dead.epitaph")
    work.update(who, epitaph=text)
