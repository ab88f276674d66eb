"""Who is at the table, and what players may know of them."""

from typing import Annotated

from msgspec.structs import replace

from shram.core.errors import Refusal
from shram.core.report import note
from shram.core.text import fold
from shram.engine import numbering, who
from shram.engine.decide import WorkingState
from shram.engine.state import Anyone
from shram.engine.verb import conflict, missing, verb
from shram.engine.verbs.fields import Each, Flag, Label, Name, One, Sentence


@verb("roster", dead=True)
def remove(work: WorkingState, who: Each) -> None:
    del work.state.characters[who.id]


@verb("roster", dead=True)
def rename(work: WorkingState, who: One, name: Name) -> None:
    others = (each for each in work.state.characters.values() if each.id != who.id)
    if any(fold(other.name) == fold(name) for other in others):
        raise Refusal("name-taken", text=name)
    work.named.append(who.id)
    work.update(who, name=name)


@verb("players", dead=True)
def hide(work: WorkingState, who: Each) -> None:
    if not who.npc:
        raise Refusal("not-an-npc")
    if who.hidden:
        raise Refusal("nothing-to-do.hide")
    work.update(who, hidden=True)


@verb("players", dead=True)
def reveal(work: WorkingState, who: Each) -> None:
    if not who.hidden:
        raise Refusal("nothing-to-do.reveal")
    work.update(who, hidden=False)


@verb("players", dead=True)
def renumber(work: WorkingState, who: One) -> None:
    """Those of that name in the players' sight take the lowest numbers."""
    namesakes = numbering.namesakes(numbering.split_number(who.name)[0], work.state)
    ranked = sorted(namesakes.values(), key=lambda each: each.hidden)
    if ranked == list(namesakes.values()):
        raise Refusal("nothing-to-do.renumber")
    for character, holder in zip(ranked, namesakes.values(), strict=True):
        work.update(character, name=holder.name)
        if character is not holder:
            work.tell(None, note("renumbered", old=character.name, new=holder.name))


@verb("roster", dead=True)
def bench(
    work: WorkingState, who: Annotated[Anyone, who.Each(benched=True)], *, return_: Flag = False
) -> None:
    if who.benched != return_:
        raise Refusal("nothing-to-do.return" if return_ else "nothing-to-do.bench")
    work.update(who, benched=not return_, slot=None)


@verb("roster", name="note", dead=True)
def keep_note(
    work: WorkingState, who: Each, text: Sentence | None = None, *, remove: Flag = False
) -> None:
    if remove and text:
        raise conflict("remove", "text")
    if not remove and not text:
        raise missing("note", "text")
    if remove and not who.note:
        raise Refusal("nothing-to-do.note")
    work.update(who, note=text)


@verb("campaign")
def title(work: WorkingState, text: Label) -> None:
    work.state.details = replace(work.state.details, title=text)
    work.tell(None, note("titled", title=text))
