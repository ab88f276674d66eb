"""Rate limits and concurrency limits for each address, link and table."""

import math
import time
from collections import Counter, OrderedDict
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from hmac import compare_digest
from ipaddress import IPv6Address, IPv6Network, ip_address

from shram.core.errors import Refusal
from shram.core.text import fold

_MOST_REMEMBERED = 20_000


class TokenBucket:
    """Allows each key `most` tokens in `seconds`, of which the share `burst` may go at once."""

    def __init__(self, refusal: str, most: float, seconds: float, burst: float = 1) -> None:
        self._refusal, self._rate, self._capacity = refusal, most / seconds, max(1, most * burst)
        # When each key's bucket will be full again. A full one needs no entry.
        self._full_at: dict[Hashable, float] = {}
        self._sweep_at = 1000

    def seconds_to_wait(self, key: Hashable) -> float:
        refilling = max(0, self._full_at.get(key, 0) - time.monotonic())
        return max(0, refilling - (self._capacity - 1) / self._rate)

    def check(self, key: Hashable) -> None:
        if seconds := self.seconds_to_wait(key):
            rounded = math.ceil(seconds) if seconds < 60 else math.ceil(seconds / 60) * 60
            raise Refusal(self._refusal, seconds=rounded)

    def charge(self, key: Hashable, tokens: float = 1) -> None:
        """Takes the tokens even if the bucket has fewer. A negative number gives them back."""
        now = time.monotonic()
        self._full_at[key] = max(now, self._full_at.get(key, 0)) + tokens / self._rate
        if len(self._full_at) > self._sweep_at:
            self._full_at = {each: at for each, at in self._full_at.items() if at > now}
            self._sweep_at = 2 * len(self._full_at) + 1000

    def take(self, key: Hashable, tokens: float = 1) -> None:
        self.check(key)
        self.charge(key, tokens)


class ConcurrencyLimit:
    """Allows each key to hold `most` of something at the same time."""

    def __init__(self, refusal: str, most: int) -> None:
        self._refusal, self._most = refusal, most
        self._held: Counter[Hashable] = Counter()

    @contextmanager
    def hold(self, key: Hashable = None) -> Iterator[None]:
        if self._held[key] >= self._most:
            raise Refusal(self._refusal, most=self._most)
        self._held[key] += 1
        try:
            yield
        finally:
            self._held[key] -= 1
            if not self._held[key]:
                del self._held[key]


class GuessLimit:
    """An address that guesses tokens or invites too often may use only links that have worked."""

    def __init__(self, most: int) -> None:
        self._tries = TokenBucket("too-many.tries", most, 600)
        # Tokens that have worked, and hashes of a wrong token with its address. A wrong token
        # counts once, so a phone that retries a revoked link does not lock out its neighbours.
        self._known: OrderedDict[str | int, None] = OrderedDict()

    def check_token(self, token: str, address: str) -> None:
        if token not in self._known and hash((token, address)) not in self._known:
            self._tries.check(address)

    def record_right(self, token: str) -> None:
        self._remember(token)

    def record_wrong(self, token: str, address: str) -> None:
        self._known.pop(token, None)
        if (guess := hash((token, address))) not in self._known:
            self._tries.charge(address)
            self._remember(guess)

    def check_invite(self, given: object, invite: str | None, address: str) -> None:
        """Ignores letter case and stray spaces, because a phone's keyboard adds both."""
        if not invite:
            return
        self._tries.check(address)
        text = fold(given.strip()) if isinstance(given, str) else ""
        if not compare_digest(text.encode(errors="replace"), fold(invite).encode()):
            self._tries.charge(address)
            raise Refusal("forbidden.invite")

    def _remember(self, key: str | int) -> None:
        self._known[key] = None
        self._known.move_to_end(key)
        if len(self._known) > _MOST_REMEMBERED:
            self._known.popitem(last=False)


def counted_address(text: str) -> str:
    """Gives the key that an address is limited by. One IPv6 subscriber has a whole /64."""
    try:
        address = ip_address(text)
    except ValueError:
        return "unknown"
    if not isinstance(address, IPv6Address):
        return str(address)
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
