"""The questions that the GM has dismissed, each by its id: an entry and a number within it."""

from shram.storage.store import Store


def every_dismissed(store: Store) -> list[tuple[int, int]]:
    return store.query("SELECT entry, note FROM dismissed ORDER BY entry, note").fetchall()


def add_dismissed(store: Store, questions: list[tuple[int, int]]) -> None:
    store.query_each("INSERT OR IGNORE INTO dismissed VALUES (?, ?)", questions)
