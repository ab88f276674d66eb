"""The sheet editor: what its fields open with, and what saving them would do."""

from typing import TypeVar

from msgspec import Struct, ValidationError, convert, to_builtins

from shram.core.errors import NotUnderstood, Refusal
from shram.core.text import fold
from shram.engine.bestiary import state_for_template
from shram.engine.entries import Args
from shram.engine.state import State
from shram.games.common.editor import HasEditor, SheetEditor, Values, to_add, to_change, values_of
from shram.service.operations import Call, operation
from shram.service.screen.preview import Preview, preview_of
from shram.views.answers import Done

S = TypeVar("S", bound=Struct)


class Subject(Struct):
    """Who is being edited. With neither field, a newcomer to the table."""

    # A character's id, which a rename leaves alone.
    key: str | None = None
    # A template's name, or "" for a new one.
    template: str | None = None


class EditorValues(Done, frozen=True, kw_only=True):
    values: Args


class EditorPreview(Done, frozen=True, kw_only=True):
    # The `edit` command that saves the sheet. Both are None while nothing is changed.
    command: Args | None
    preview: Preview | None


@operation("POST", "/screen/editor/values", gm=True)
def editor_values(call: Call) -> EditorValues:
    state = call.session.file.state()
    editor = _editor_of(state)
    current = _current(_read(call.body(), Subject), editor, state)
    return EditorValues(values=to_builtins(current or editor.Values()))


@operation("POST", "/screen/editor/preview", gm=True)
def editor_preview(call: Call) -> EditorPreview:
    """Takes the subject, the values that the editor `opened` with, and those `typed` since."""
    body, state = call.body(), call.session.file.state()
    editor, subject = _editor_of(state), _read(body, Subject)
    opened, typed = (_read(body.get(key), editor.Values) for key in ("opened", "typed"))
    if current := _current(subject, editor, state):
        commands = to_change(editor, current, opened, typed)
    else:
        table = state if subject.template is None else state_for_template(None, state)
        commands = to_add(editor, typed, table)
    if not commands:
        return EditorPreview(command=None, preview=None)
    args: Args = {"commands": commands}
    if subject.template is not None:
        if not subject.template and fold(typed.name) in state.templates:
            raise Refusal("name-taken", text=typed.name).in_field("name")
        args["template"] = subject.template or typed.name
    command = {"verb": "edit", "args": args}
    return EditorPreview(command=command, preview=preview_of(command, call))


def _editor_of(state: State) -> SheetEditor[Values]:
    if not isinstance(state.game, HasEditor):
        raise Refusal("not-here", verb="edit")
    return state.game.editor


def _current(subject: Subject, editor: SheetEditor[Values], state: State) -> Values | None:
    if subject.template:
        if not (template := state.templates.get(fold(subject.template))):
            raise Refusal("unknown-template.gone", text=subject.template)
        state = state_for_template(template, state)
        [character] = state.characters.values()
        return values_of(editor, character, state)
    if subject.key is None:
        return None
    if subject.key not in state.characters:
        raise Refusal("unknown-character.gone")
    return values_of(editor, state.characters[subject.key], state)


def _read(raw: object, kind: type[S]) -> S:
    try:
        return convert(_trimmed(raw), kind)
    except ValidationError as fault:
        raise NotUnderstood("wrong-type", text=str(fault)) from None


def _trimmed(raw: object) -> object:
    if isinstance(raw, dict):
        return {key: _trimmed(value) for key, value in raw.items()}
    if isinstance(raw, list):
        return [_trimmed(each) for each in raw]
    return raw.strip() if isinstance(raw, str) else raw
