"""The verb `portrait`."""

from pathlib import Path

from msgspec.structs import replace

from shram.core import images
from shram.core.disk import read_file
from shram.core.errors import Refusal
from shram.core.images import Image
from shram.engine.field_types import Scope
from shram.engine.verb import conflict, missing, verb
from shram.engine.verbs.fields import Flag, Label
from shram.service.invocation import Invocation
from shram.service.verbs.fields import FilePath
from shram.storage.portraits import keep_portraits
from shram.views.answers import Result


@verb("history", mode="service", newer=True)
def portrait(
    invocation: Invocation,
    who: Label,
    file: FilePath | None = None,
    *,
    remove: Flag = False,
    template: Flag = False,
) -> Result:
    if remove and file:
        raise conflict("remove", "file")
    if not (remove or file):
        raise missing("portrait", "file", "remove")
    return give_portrait(invocation, who, _read(file) if file else None, template=template)


def _read(file: Path) -> Image:
    try:
        return images.read_image(read_file(file, images.MOST_BYTES))
    except Refusal as refusal:
        # The usual message counts in megabytes.
        if refusal.key == "too-large.file":
            raise images.too_large() from None
        raise


def give_portrait(
    invocation: Invocation, name: str, image: Image | None, *, template: bool
) -> Result:
    """Stores the entry and the picture together. With no picture, it removes the portrait."""
    stored_as, field = ("template-portrait", "template") if template else ("set-portrait", "who")
    with invocation.localized_errors(), invocation.transaction():
        state = invocation.state
        args = {field: name, "picture": image.id} if image else {field: name, "remove": True}
        command = state.game.verbs[stored_as].read(args, Scope(state, invocation.settings.lang))
        answer = invocation.apply(command)
        if image and not invocation.settings.preview:
            keep_portraits(invocation.file.store, [image])
    return replace(answer, verb="portrait")
