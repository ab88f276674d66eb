"""A whole campaign as JSON: its first rules, every entry, and what they add up to."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Generic, NamedTuple, TypeVar

import msgspec

from shram.core.errors import Refusal
from shram.core.images import Image
from shram.core.records import Record, encode
from shram.core.rulebook import RuleBook
from shram.engine.attacks import Weapon
from shram.engine.effect_cards import EffectCard
from shram.engine.entries import Entry, G
from shram.engine.game import Game, S
from shram.engine.state import Character, Details, Encounter, State, Table, Template
from shram.exchange.portraits import portraits_member, read_portraits
from shram.exchange.untrusted_json import read_parts, read_value
from shram.storage.bodies import specialized
from shram.storage.journal import Journal, every_dismissed
from shram.storage.portraits import stored_portrait_ids

T = TypeVar("T")

FORMAT = "shram-campaign"
# Earlier versions differ only in lacking what has a default.
VERSION = 3
MOST_BYTES = 256 * 2**20

_NULL = msgspec.Raw(b"null")
_SqlInteger = Annotated[int, msgspec.Meta(ge=-(2**63), le=2**63 - 1)]


class Present(Record, Generic[S], frozen=True, forbid_unknown_fields=True):
    """The state, for other programs to read. An import only checks that the entries lead here."""

    table: Table
    house: dict[str, Any]
    characters: tuple[Character[S], ...]
    weapons: tuple[Weapon, ...]
    details: Details = Details()
    templates: tuple[Template[S], ...] = ()
    encounters: tuple[Encounter, ...] = ()
    effects: tuple[EffectCard, ...] = ()
    suggested: dict[str, int] | None = None

    @classmethod
    def of(cls, state: State) -> "Present[S]":
        return cls(
            state.table,
            state.book.house,
            tuple(state.characters.values()),
            _by_key(state.weapons),
            state.details,
            _by_key(state.templates),
            _by_key(state.encounters),
            _by_key(state.effects),
            state.book.suggested,
        )


def _by_key(records: Mapping[str, T]) -> tuple[T, ...]:
    return tuple(records[key] for key in sorted(records))


class Revision(Record, Generic[S, G], frozen=True):
    number: int
    # None if the correction took it back.
    entry: Entry[S, G] | None


class HistoryItem(Record, Generic[S, G], frozen=True, forbid_unknown_fields=True):
    entry: Entry[S, G]
    revisions: tuple[Revision[S, G], ...] = ()

    @property
    def revised(self) -> dict[int, Entry[S, G] | None]:
        return {each.number: each.entry for each in self.revisions}


class Archive(NamedTuple):
    game: Game
    first_rules: RuleBook
    state: Present
    history: list[msgspec.Raw]
    # The questions that the GM dismissed, each by its entry and its place there.
    dismissed: tuple[tuple[int, int], ...] = ()
    portraits: tuple[Image, ...] = ()

    def items(self) -> Iterator[HistoryItem]:
        """Reads them one at a time: all at once they would take many times the file's size."""
        kind = specialized(HistoryItem, self.game.Sheet, self.game.Summary)
        return (read_value(raw, kind, f"$.history[{n}]") for n, raw in enumerate(self.history))


def write_archive(journal: Journal) -> bytes:
    """Call it inside a transaction. The links are never read, so no token can get in."""
    return b"".join(archive_chunks(journal))


def archive_chunks(journal: Journal) -> Iterator[bytes]:
    state = journal.state()
    opening = {
        "format": FORMAT,
        "version": VERSION,
        "game": state.game.name,
        "first_rules": journal.first_state().book,
        "state": Present.of(state),
    }
    if dismissed := every_dismissed(journal.store):
        opening["dismissed"] = dismissed
    opening |= portraits_member(journal.store, stored_portrait_ids(journal.store))
    head = b"".join(b"%s: %s,\n" % (encode(key), encode(value)) for key, value in opening.items())
    yield b'{\n%s"history": [\n' % head
    for row in journal.rows_from(1):
        entry = row.written
        revised = journal.revisions_by(entry.number) if entry.kind == "correction" else {}
        line = encode(HistoryItem(entry, tuple(Revision(*each) for each in revised.items())))
        yield b",\n" + line if entry.number > 1 else line
    yield b"\n]\n}\n"


def looks_like_json(data: bytes) -> bool:
    return data[:200].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{")


def read_archive(data: bytes, games: Mapping[str, Game]) -> Archive:
    """Checks only the shape of what precedes the history. `archive_checks` does the rest."""
    parts = read_parts(data)

    def part(key: str, kind: type[T]) -> T:
        return read_value(parts.get(key, _NULL), kind, f"$.{key}")

    if bytes(parts.get("format", _NULL)) != encode(FORMAT):
        raise Refusal("bad-campaign")
    if (version := part("version", int)) > VERSION:
        raise Refusal("newer-version", path="JSON", found=version, known=VERSION)
    if version < 1:
        raise Refusal("bad-campaign.value", text="$.version")
    if (name := part("game", str)) not in games:
        raise Refusal("bad-campaign.value", text="$.game")
    game = games[name]
    try:
        history = msgspec.json.decode(parts.get("history", _NULL), type=list[msgspec.Raw])
    except msgspec.DecodeError:
        raise Refusal("bad-campaign.value", text="$.history") from None
    rules, state = part("first_rules", RuleBook), part("state", specialized(Present, game.Sheet))
    is_given = bytes(parts.get("dismissed", _NULL)) != b"null"
    dismissed = part("dismissed", tuple[tuple[_SqlInteger, _SqlInteger], ...]) if is_given else ()
    portraits = read_portraits(parts, "bad-campaign.portrait")
    return Archive(game, rules, state, history, dismissed, tuple(portraits.values()))
