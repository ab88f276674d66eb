"""The links' tokens, by owner. No copy of a campaign holds them."""

from typing import NamedTuple

from shram.i18n import printable
from shram.storage.store import Store

# This suffix of an owner marks the link that will replace theirs when it is first used.
NEXT = "+next"
# While the campaign is restored to a history without the entry that added a character, their
# link opens nothing, and its owner is their id, this sign, and that entry's fingerprint.
WAITING = "@"


class Link(NamedTuple):
    owner: str
    token: str
    # A damaged file may still be of format 1, where no link is trusted.
    trusted: bool = False


def every_link(store: Store) -> list[Link]:
    return [Link(*row) for row in store.query("SELECT * FROM links").fetchall()]


def replace_all(store: Store, links: list[Link]) -> None:
    revoke_all(store)
    store.query_each("INSERT INTO links VALUES (?, ?, ?)", links)


def tokens(store: Store) -> dict[str, str]:
    """Gives the tokens by owner, without the links that are waiting."""
    rows = store.query("SELECT owner, token FROM links WHERE NOT instr(owner, ?)", WAITING)
    return dict(rows.fetchall())


def trusted(store: Store) -> set[str]:
    return {owner for (owner,) in store.query("SELECT owner FROM links WHERE trusted").fetchall()}


def trust(store: Store, owner: str, *, trusted: bool) -> None:
    store.query("UPDATE links SET trusted = ? WHERE owner = ?", trusted, owner)


def grant(store: Store, owner: str, token: str) -> str:
    """Gives the owner's token, which becomes `token` if they have none."""
    with store.transaction(write=True):
        store.query("INSERT OR IGNORE INTO links (owner, token) VALUES (?, ?)", owner, token)
        return tokens(store)[owner]


def revoke(store: Store, owner: str) -> None:
    store.query("DELETE FROM links WHERE owner IN (?, ?)", owner, owner + NEXT)


def activate_next(store: Store, owner: str, token: str) -> None:
    """Ends the owner's link in favour of `token`, if that is still the one to replace it."""
    with store.transaction(write=True):
        if tokens(store).get(owner + NEXT) == token:
            revoke(store, owner)
            grant(store, owner, token)


def revoke_all(store: Store) -> None:
    store.query("DELETE FROM links")


def claim(store: Store) -> None:
    """Marks the links as this file's. In a copy made by hand, the mark names another."""
    if not are_claimed(store):
        store.set_setting("links-of", printable(store.path.name))


def are_claimed(store: Store) -> bool:
    return store.setting("links-of") == printable(store.path.name)
