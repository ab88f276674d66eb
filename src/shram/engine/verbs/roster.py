"""Who is at the table, and what players may know of them."""

from typing import Annotated

from msgspec.structs import replace

from shram.core.errors import Refusal
from shram.core.report import note
from shram.core.text import fold
from shram.engine import numbering, who
from shram.engine.state import Anyone
from shram.engine.verb import conflict, missing, verb
from shram.engine.verbs.fields import AnyPlay, Each, Flag, Label, Name, One, Sentence


@verb("roster", dead=True)
def remove(play: AnyPlay, who: Each) -> None:
    del play.state.characters[who.id]


@verb("roster", dead=True)
def rename(play: AnyPlay, who: One, name: Name) -> None:
    others = (each for each in play.state.characters.values() if each.id != who.id)
    if any(fold(other.name) == fold(name) for other in others):
        raise Refusal("name-taken", text=name)
    play.named.append(who.id)
    play.update(who, name=name)


@verb("players", dead=True)
def hide(play: AnyPlay, who: Each) -> None:
    if not who.npc:
        raise Refusal("not-an-npc")
    if who.hidden:
        raise Refusal("nothing-to-do.hide")
    play.update(who, hidden=True)


@verb("players", dead=True)
def reveal(play: AnyPlay, who: Each) -> None:
    if not who.hidden:
        raise Refusal("nothing-to-do.reveal")
    play.update(who, hidden=False)


@verb("players", dead=True)
def renumber(play: AnyPlay, who: One) -> None:
    """Those of that name in the players' sight take the lowest numbers."""
    namesakes = numbering.namesakes(numbering.split_number(who.name)[0], play.state)
    ranked = sorted(namesakes.values(), key=lambda each: each.hidden)
    if ranked == list(namesakes.values()):
        raise Refusal("nothing-to-do.renumber")
    for character, holder in zip(ranked, namesakes.values(), strict=True):
        play.update(character, name=holder.name)
        if character is not holder:
            play.tell(None, note("renumbered", old=character.name, new=holder.name))


@verb("roster", dead=True)
def bench(
    play: AnyPlay, who: Annotated[Anyone, who.Each(benched=True)], *, return_: Flag = False
) -> None:
    if who.benched != return_:
        raise Refusal("nothing-to-do.return" if return_ else "nothing-to-do.bench")
    play.update(who, benched=not return_, slot=None)


@verb("roster", name="note", dead=True)
def keep_note(
    play: AnyPlay, who: Each, text: Sentence | None = None, *, remove: Flag = False
) -> None:
    if remove and text:
        raise conflict("remove", "text")
    if not remove and not text:
        raise missing("note", "text")
    if remove and not who.note:
        raise Refusal("nothing-to-do.note")
    play.update(who, note=text)


@verb("campaign")
def title(play: AnyPlay, text: Label) -> None:
    play.state.details = replace(play.state.details, title=text)
    play.tell(None, note("titled", title=text))
