"""Portraits' files. Each is stored once, and records hold only its id.

None is ever deleted, because an undo or a correction may bring back whoever had it.
"""

from collections.abc import Iterable, Iterator

from shram.core.images import Image, media_type_of
from shram.engine.state import Changes, Template
from shram.storage.store import Store


def keep_portraits(store: Store, images: Iterable[Image]) -> None:
    for image in images:
        # Replacing lets the same file mend a damaged copy.
        store.query("INSERT OR REPLACE INTO portraits VALUES (?, ?)", image.id, image.data)


def portrait(store: Store, portrait_id: str) -> Image:
    """Gives the bytes and the type. A missing or altered one means that the file is damaged."""
    data = store.value("SELECT body FROM portraits WHERE id = ?", portrait_id)
    media_type = media_type_of(data) if isinstance(data, bytes) else None
    if not media_type or (image := Image(data, media_type)).id != portrait_id:
        raise store.damaged()
    return image


def stored_portrait_ids(store: Store) -> list[str]:
    return [each for (each,) in store.query("SELECT id FROM portraits ORDER BY id")]


def portraits_in(changes: Changes) -> Iterator[str]:
    """The ids that the changed records hold afterwards."""
    yield from (new.portrait for _, new in changes.characters.values() if new and new.portrait)
    yield from portraits_of(new for _, new in changes.templates.values() if new)


def portraits_of(templates: Iterable[Template]) -> list[str]:
    return sorted({each.character.portrait for each in templates if each.character.portrait})
