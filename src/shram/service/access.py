"""Who may look at the table. A link's token is its only secret."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from shram.engine.state import State
from shram.storage import links
from shram.storage.store import Store

GM = "gm"
SPECTATOR = "spectator"
_SECRET_DIGITS = 40


class Viewer(NamedTuple):
    """`owner` is GM, SPECTATOR or a character's id."""

    owner: str
    # A player whose commands on their own sheet apply at once.
    trusted: bool = False

    @property
    def role(self) -> Literal["gm", "spectator", "player"]:
        return "gm" if self.owner == GM else "spectator" if self.owner == SPECTATOR else "player"


def new_token(table: str = "") -> str:
    """On a host it begins with its table's id."""
    import secrets

    # Hex, because chats cut a link that ends in `-` or `_`.
    return table + secrets.token_hex(_SECRET_DIGITS // 2)


def table_of(token: str) -> str:
    return token[:-_SECRET_DIGITS]


def has_access(viewer: Viewer, state: State | None) -> bool:
    """A character's link works while they are a player's and at the table."""
    character = state.characters.get(viewer.owner) if state else None
    return viewer.role != "player" or bool(character and not character.npc)


def link_holders(store: Store) -> dict[str, Viewer]:
    """By token."""
    trusted = links.trusted(store)
    return {token: Viewer(owner, owner in trusted) for owner, token in links.tokens(store).items()}


def holder_among(holders: Mapping[str, Viewer], token: str) -> Viewer | None:
    from hmac import compare_digest

    given = token.encode()
    return next((who for own, who in holders.items() if compare_digest(given, own.encode())), None)
