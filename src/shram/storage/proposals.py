"""What players have proposed."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from shram.core.records import Record
from shram.engine.entries import Command
from shram.storage.bodies import seal
from shram.storage.store import Store

# The last two are never stored: they follow from the entry that a proposal became.
Status = Literal["waiting", "accepted", "declined", "withdrawn", "changed", "undone"]


class Proposal(Record, frozen=True):
    command: Command
    rolls: tuple[int, ...] = ()
    status: Status = "waiting"
    # The entry that it became.
    entry: int | None = None
    # The GM gave another command in its place.
    edited: bool = False


class Filed(NamedTuple):
    number: int
    owner: str
    proposal: Proposal


def all_proposals(store: Store) -> list[Filed]:
    """Gives the oldest first."""
    rows = store.query("SELECT number, owner, body FROM proposals ORDER BY number").fetchall()
    return [Filed(number, owner, store.unseal(body, Proposal)) for number, owner, body in rows]


def add(store: Store, owner: str, proposal: Proposal) -> int:
    added = store.query("INSERT INTO proposals (owner, body) VALUES (?, ?)", owner, seal(proposal))
    assert added.lastrowid
    return added.lastrowid


def update(store: Store, number: int, proposal: Proposal) -> None:
    store.query("UPDATE proposals SET body = ? WHERE number = ?", seal(proposal), number)


def forget(store: Store, numbers: Iterable[int]) -> None:
    store.query_each("DELETE FROM proposals WHERE number = ?", [(each,) for each in numbers])
