"""The answers to the latest requests that changed something, by request id."""

from shram.storage.bodies import compress, with_checksum
from shram.storage.store import Store

KEPT = 1000


def answer_to(store: Store, key: str) -> bytes | None:
    body = store.value("SELECT answer FROM requests WHERE id = ?", key)
    return None if body is None else store.json_in(body)


def keep(store: Store, key: str, answer: bytes) -> None:
    body = compress(with_checksum(answer))
    added = store.query("INSERT INTO requests (id, answer) VALUES (?, ?)", key, body)
    store.query("DELETE FROM requests WHERE number <= ?", (added.lastrowid or 0) - KEPT)
