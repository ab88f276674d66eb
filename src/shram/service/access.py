"""Viewers, and the link tokens that identify them. The token is the only credential."""

import secrets
from collections.abc import Mapping
from hmac import compare_digest
from typing import Literal, NamedTuple

from shram.engine.state import State
from shram.storage import links
from shram.storage.store import Store

GM = "gm"
SPECTATOR = "spectator"
_SECRET_DIGITS = 40


class Viewer(NamedTuple):
    """Someone using a link. `owner` is GM, SPECTATOR or the id of a player's character."""

    owner: str
    # Whether the player may change their own sheet without the GM's approval.
    trusted: bool = False

    @property
    def role(self) -> Literal["gm", "spectator", "player"]:
        return "gm" if self.owner == GM else "spectator" if self.owner == SPECTATOR else "player"


def new_token(table: str = "") -> str:
    """Makes a random token. On a host it is prefixed with the table's id."""
    # Hex, because chats cut a link that ends in `-` or `_`.
    return table + secrets.token_hex(_SECRET_DIGITS // 2)


def table_of(token: str) -> str:
    return token[:-_SECRET_DIGITS]


def has_access(viewer: Viewer, state: State | None) -> bool:
    """Tells whether a link still works: a player's does while their character is no NPC."""
    character = state.characters.get(viewer.owner) if state else None
    return viewer.role != "player" or bool(character and not character.npc)


def link_holders(store: Store) -> dict[str, Viewer]:
    """Maps each token to its viewer."""
    trusted = links.trusted(store)
    return {token: Viewer(owner, owner in trusted) for owner, token in links.tokens(store).items()}


def holder_among(holders: Mapping[str, Viewer], token: str) -> Viewer | None:
    """Finds a token's viewer, comparing in constant time."""
    given = token.encode()
    return next((who for own, who in holders.items() if compare_digest(given, own.encode())), None)
