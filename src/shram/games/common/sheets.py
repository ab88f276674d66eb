"""Showing sheets, and saving an editor's changes or a checklist as a single entry."""

from typing import Annotated

from msgspec.structs import replace

from shram.core.errors import Refusal
from shram.core.text import fold
from shram.engine import bestiary, field_types
from shram.engine.decide import WorkingState, perform
from shram.engine.entries import CHECKLIST_VERBS, Args, Command
from shram.engine.verb import Verb, verb
from shram.engine.verbs.fields import Many, Name
from shram.views.answers import Overview
from shram.views.bestiary import Bestiary


@verb("table", mode="ask", answer=Overview, dead=True)
def show(work: WorkingState, who: Many | None = None) -> None:
    work.named += [character.id for character in who or work.state.characters.values()]


# The verbs of these topics say what a character is, and take no time.
_TOPICS = ("roster", "gear", "bosses", "players", "odds")


@verb("roster", answer=Bestiary, json_only=True)
def edit(
    work: WorkingState,
    commands: Annotated[list[Args], field_types.Commands()],
    *,
    template: Name | None = None,
) -> None:
    """With `template` they apply to it, or make it if the first of them is `add`."""
    args, table = work.args, work.state
    old = table.templates.get(fold(template)) if template else None
    if template:
        work.state = bestiary.state_for_template(old, table, f"{work.number}.1")
    stored = [_perform(work, each, on_template=bool(template)) for each in commands]
    work.args = args | {"commands": stored}
    # Aid that failed changes no sheet, but it happened.
    work.store_unchanged = any(each["verb"] in CHECKLIST_VERBS for each in stored)
    if not template:
        return
    alone, work.state = work.state, table
    if len(alone.characters) != 1:
        raise Refusal("unknown-template.one", text=template)
    [edited] = alone.characters.values()
    work.named.clear()
    work.notes.clear()
    if fold(edited.name) != fold(template if old else "") and fold(edited.name) in table.templates:
        raise Refusal("name-taken", text=edited.name)
    kept = bestiary.template_of(edited, edited.name, alone)
    bestiary.keep_template(work, replace(kept, secret=kept.secret or bool(old and old.secret)))
    if old and fold(edited.name) != fold(template):
        _follow_rename(work, fold(template), fold(edited.name))


def _may_be_in_an_edit(inner: Verb, *, on_template: bool) -> bool:
    if inner.internal or inner.mode != "change" or inner.name == "edit":
        return False
    if inner.name in CHECKLIST_VERBS and not on_template:
        return True
    # A newcomer gets a place in the order in the entry that adds them.
    return inner.topic in _TOPICS or inner.name == "initiative"


def _perform(work: WorkingState, given: Args, *, on_template: bool) -> Args:
    inner: Verb | None = work.state.game.verbs.get(given["verb"])
    if not (inner and _may_be_in_an_edit(inner, on_template=on_template)):
        raise Refusal("unknown-command", text=given["verb"])
    command = Command(inner.name, given.get("args", {}))
    perform(
        work, inner.read(given["raw"], field_types.Scope(work.state)) if "raw" in given else command
    )
    return {"verb": inner.name, "args": work.args}


def _follow_rename(work: WorkingState, old: str, new: str) -> None:
    del work.state.templates[old]
    for key, fight in list(work.state.encounters.items()):
        foes = {new if each == old else each: count for each, count in fight.foes.items()}
        hiding = tuple(new if each == old else each for each in fight.hidden_foes)
        work.state.encounters[key] = replace(fight, foes=foes, hidden_foes=hiding)
