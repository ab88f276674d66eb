"""Portraits in a JSON file: the member `portraits`, with each picture in base64 under its id."""

from collections.abc import Iterable, Mapping

import msgspec

from shram.core.errors import Refusal
from shram.core.images import Image, read_image
from shram.storage.portraits import portrait
from shram.storage.store import Store


def portraits_member(store: Store, ids: Iterable[str]) -> dict[str, dict[str, bytes]]:
    """Gives the member to merge into the file's object, or `{}` if there are no portraits."""
    found = {each: portrait(store, each).data for each in ids}
    return {"portraits": found} if found else {}


def read_portraits(parts: Mapping[str, msgspec.Raw], refusal_key: str) -> dict[str, Image]:
    """Checks each as a file given to `portrait` is checked, and that it has its own id."""
    try:
        files = msgspec.json.decode(parts.get("portraits", b"null"), type=dict[str, bytes] | None)
        found = {key: read_image(data) for key, data in (files or {}).items()}
    except (msgspec.DecodeError, Refusal):
        raise Refusal(refusal_key) from None
    if any(key != image.id for key, image in found.items()):
        raise Refusal(refusal_key)
    return found
