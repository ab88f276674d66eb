"""An editor's save: several commands as one entry, for a character or for a template."""

from typing import Annotated

from msgspec.structs import replace

from shram.core.errors import Refusal
from shram.core.text import fold
from shram.engine import bestiary, field_types
from shram.engine.decide import perform
from shram.engine.entries import Args, Command
from shram.engine.verb import Verb, verb
from shram.engine.verbs.fields import AnyPlay, Name
from shram.views.bestiary import Bestiary

# The verbs of these topics say what a character is, and take no time.
_TOPICS = ("roster", "gear", "bosses", "players", "odds")


@verb("roster", answer=Bestiary, json_only=True)
def edit(
    play: AnyPlay,
    commands: Annotated[list[Args], field_types.Commands()],
    *,
    template: Name | None = None,
) -> None:
    """With `template` they apply to it, or make it if the first of them is `add`."""
    args, table = play.args, play.state
    old = table.templates.get(fold(template)) if template else None
    if template:
        play.state = bestiary.alone_at_a_table(old, table, f"{play.number}.1")
    stored = [_perform(play, each) for each in commands]
    play.args, play.store_unchanged = args | {"commands": stored}, False
    if not template:
        return
    alone, play.state = play.state, table
    if len(alone.characters) != 1:
        raise Refusal("unknown-template.one", text=template)
    [edited] = alone.characters.values()
    play.named.clear()
    play.notes.clear()
    if fold(edited.name) != fold(template if old else "") and fold(edited.name) in table.templates:
        raise Refusal("name-taken", text=edited.name)
    kept = bestiary.template_of(edited, edited.name, alone)
    bestiary.keep_template(play, replace(kept, secret=kept.secret or bool(old and old.secret)))
    if old and fold(edited.name) != fold(template):
        _follow_rename(play, fold(template), fold(edited.name))


def _perform(play: AnyPlay, given: Args) -> Args:
    inner: Verb | None = play.state.game.verbs.get(given["verb"])
    if not (inner and inner.has_words and inner.mode == "change" and inner.topic in _TOPICS):
        raise Refusal("unknown-command", text=given["verb"])
    command = Command(inner.name, given.get("args", {}))
    perform(
        play, inner.read(given["raw"], field_types.Scope(play.state)) if "raw" in given else command
    )
    return {"verb": inner.name, "args": play.args}


def _follow_rename(play: AnyPlay, old: str, new: str) -> None:
    del play.state.templates[old]
    for key, fight in list(play.state.encounters.items()):
        foes = {new if each == old else each: count for each, count in fight.foes.items()}
        play.state.encounters[key] = replace(fight, foes=foes)
