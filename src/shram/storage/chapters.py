"""On which day and evening an entry falls, and what evenings and scenes are called."""

from bisect import bisect_right
from typing import NamedTuple

from shram.core.errors import Refusal
from shram.storage.store import Store

# The entry that begins or names a chapter, the chapter's number, and its title.
_Row = tuple[int, int, str | None]


class Moment(NamedTuple):
    day: int
    evening: int
    evening_title: str | None
    scene_title: str | None


class Chapters:
    """Read once, inside a transaction, to place any number of entries."""

    def __init__(self, store: Store) -> None:
        def read(kind: str) -> list[_Row]:
            sql = "SELECT entry, number, title FROM chapters WHERE kind = ? ORDER BY entry"
            return [(0, 1, None), *store.query(sql, kind)]

        self._days, self._evenings = read("day"), read("evening")
        # A later title replaces an earlier one.
        self.evening_titles = {number: title for _, number, title in self._evenings}
        self._scene_titles = {number: title for _, number, title in read("scene")}

    def moment(self, entry: int, scene: int) -> Moment:
        day, evening = _number_at(self._days, entry), self.evening(entry)
        return Moment(day, evening, self.evening_titles[evening], self._scene_titles.get(scene))

    def evening(self, entry: int) -> int:
        return _number_at(self._evenings, entry)

    def entries_of(self, evening: int) -> range:
        """The numbers that the entries of that evening have, or may yet have."""
        if evening not in self.evening_titles:
            raise Refusal("no-such-evening", evening=evening, last=max(self.evening_titles))
        first = next(entry for entry, number, _ in self._evenings if number == evening)
        later = (entry for entry, number, _ in self._evenings if number > evening)
        return range(first, next(later, 2**62))


def _number_at(rows: list[_Row], entry: int) -> int:
    return rows[bisect_right(rows, entry, key=lambda row: row[0]) - 1][1]
