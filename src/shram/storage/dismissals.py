"""The questions that the GM has waved away, each by its entry and its place among the notes."""

from shram.storage.store import Store


def dismissed_after(store: Store, entry: int) -> set[tuple[int, int]]:
    return set(store.query("SELECT entry, note FROM dismissed WHERE entry > ?", entry).fetchall())


def every_dismissed(store: Store) -> list[tuple[int, int]]:
    return store.query("SELECT entry, note FROM dismissed ORDER BY entry, note").fetchall()


def add_dismissed(store: Store, questions: list[tuple[int, int]]) -> None:
    store.query_each("INSERT OR IGNORE INTO dismissed VALUES (?, ?)", questions)


def dismiss(store: Store, entry: int, place: int, *, forget_before: int) -> None:
    store.query("INSERT OR IGNORE INTO dismissed VALUES (?, ?)", entry, place)
    store.query("DELETE FROM dismissed WHERE entry < ?", forget_before)
