"""Sending a portrait from the page, and fetching one."""

from shram.commands.reading import Typed
from shram.core import images
from shram.core.errors import Refusal
from shram.service.operations import Call, operation
from shram.service.replies import Reply
from shram.service.verbs.portraits import give_portrait
from shram.storage.portraits import portrait, stored_portrait_ids
from shram.views.answers import Result


@operation("GET", "/screen/portrait")
def fetch(call: Call) -> Reply:
    """Gives the picture with this `id`. For a player, a secret one does not exist."""
    wanted, store = call.params.get("id", ""), call.session.file.store
    with call.session.snapshot(call.viewer) as projection:
        if call.viewer.role == "gm":
            is_known = wanted in stored_portrait_ids(store)
        else:
            in_sight = projection.visible.characters.values()
            is_known = any(c.portrait == wanted and not (c.npc and c.benched) for c in in_sight)
        if not is_known:
            raise Refusal("no-portrait")
        return Reply(portrait(store, wanted).data, download=True)


# The body may exceed a portrait's limit, so that the refusal can say what to do about it.
@operation("POST", "/screen/portrait", gm=True, most_bytes=2 * images.MOST_BYTES)
def upload(call: Call) -> Reply:
    """The body is the picture. `who` is a character's name or, with `template`, a template's."""
    image, name = images.read_image(call.data), call.params.get("who", "")

    def act() -> Result:
        invocation = call.invocation(Typed("portrait", {}))
        return give_portrait(invocation, name, image, template=call.flag("template"))

    return call.preview_or_write_once(act)
