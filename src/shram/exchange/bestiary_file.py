"""Exporting and importing a bestiary: templates, prepared fights and their weapon cards."""

import dataclasses
from collections.abc import Callable, Iterable, Iterator, Mapping, MutableMapping, Sequence
from itertools import count
from typing import Any, Generic, TypeVar

import msgspec
from msgspec.structs import asdict, replace

from shram.core.errors import Refusal
from shram.core.house import toml_key, toml_value
from shram.core.records import Record, convert, encode
from shram.core.report import Note, note
from shram.core.text import LONGEST_NAME, fold, nearest, read_text, some
from shram.engine.attacks import Weapon
from shram.engine.bestiary import MOST_TEMPLATES, template_of
from shram.engine.decide import WorkingState
from shram.engine.entries import Command
from shram.engine.game import Game, S
from shram.engine.state import Encounter, State, Template
from shram.exchange.invariants import check_changes, must
from shram.exchange.roster_form import LONGEST_NOTE
from shram.exchange.untrusted_json import read_parts, read_value

T = TypeVar("T", bound=Weapon | Template | Encounter)
RuleValue = bool | int | str | list[int | str]

FORMAT = "shram-bestiary"
VERSION = 2
MOST_BYTES = 32 * 2**20


class Contents(Record, Generic[S], frozen=True, forbid_unknown_fields=True):
    templates: tuple[Template[S], ...] = ()
    encounters: tuple[Encounter, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    # The house rules that these records rely on, by dotted key. An import never applies them.
    rules: dict[str, RuleValue] = {}


def write_bestiary(state: State) -> bytes:
    cards = {fold(each.card.name): each.card for each in state.templates.values() if each.card}
    contents = _contents(state, {key: state.weapons.get(key, card) for key, card in cards.items()})
    if not contents.templates:
        raise Refusal("nothing-to-do.bestiary")
    opening = {"format": FORMAT, "version": VERSION, "game": state.game.name}
    return msgspec.json.format(encode(opening | asdict(contents))) + b"\n"


def write_creature(template: Template, state: State) -> bytes:
    """Write a bestiary that holds one creature, with its weapon card."""
    alone = {fold(template.character.name): template}
    return write_bestiary(dataclasses.replace(state, templates=alone, encounters={}))


def commands_to_copy(source: State, label: str) -> Iterator[Command]:
    """Yield the commands that copy house rules, weapons and the bestiary to a new campaign."""
    if source.book.house:
        yield Command("house-rules", {"values": source.book.house})
    if source.book.suggested == {}:
        yield Command("suggested-rules", {"remove": True})
    elif "suggested" in source.book.origins().values():
        yield Command("suggested-rules")
    if source.weapons or source.templates:
        yield import_command(_contents(source, source.weapons), label, update=False)


def import_command(contents: Contents, label: str, *, update: bool) -> Command:
    args = {"file": label, "contents": msgspec.json.decode(encode(contents))}
    return Command("import-bestiary", args | ({"update": True} if update else {}))


def _contents(state: State, cards: Mapping[str, Weapon]) -> Contents:
    contents: Contents = Contents(
        _in_order(state.templates), _in_order(state.encounters), _in_order(cards)
    )
    rows = {_row_of(key) for key, _ in _rules_used(contents, state)}
    rules = {key: value for key, value in state.book.house.items() if _row_of(key) in rows}
    return replace(contents, rules=rules)


def _in_order(records: Mapping[str, T]) -> tuple[T, ...]:
    return tuple(records[key] for key in sorted(records))


def _row_of(key: str) -> str:
    return ".".join(key.split(".")[:2])


def _rules_used(contents: Contents, state: State) -> Iterator[tuple[str, bool]]:
    game, rules = state.game, state.rules
    for template in contents.templates:
        model = template.character
        yield from game.rules_used(model.sheet, rules)
        if model.profile and model.profile.strike:
            yield from game.strikes_used(model.profile.strike, rules)
    for card in (*contents.weapons, *(each.card for each in contents.templates if each.card)):
        for strike in card.strikes:
            yield from game.strikes_used(strike.mechanism, rules)


def is_bestiary(data: bytes) -> bool:
    parts = read_parts(data) if len(data) <= MOST_BYTES else {}
    return bytes(parts.get("format", b"")) == encode(FORMAT)


def read_bestiary(data: bytes, game: Game, games: Iterable[str]) -> Contents:
    """Decode a bestiary file. Its values are checked against the rules later, when applied."""
    anything: Any = Any
    try:
        parts = {key: read_value(raw, anything, key) for key, raw in read_parts(data).items()}
    except Refusal as refusal:
        raise Refusal("bad-bestiary.value", text=refusal.details.get("text", "$")) from None
    _, version, theirs = (parts.pop(key, None) for key in ("format", "version", "game"))
    if isinstance(version, int) and version > VERSION:
        raise Refusal("newer-version", path="JSON", found=version, known=VERSION)
    if version != VERSION or theirs not in list(games):
        raise Refusal("bad-bestiary.value", text="game" if version == VERSION else "version")
    if theirs != game.name:
        raise Refusal("wrong-game.bestiary", game=game.name, theirs=theirs)
    return stored_contents(parts, game)


def stored_contents(plain: object, game: Game) -> Contents:
    sheet_type = game.Sheet
    try:
        return convert(plain, Contents[sheet_type])  # type: ignore[valid-type]
    except msgspec.ValidationError as error:
        raise Refusal("bad-bestiary.value", text=str(error)) from None


def select_named(contents: Contents, only: Sequence[str]) -> Contents:
    """Keep the named records, with the templates and weapon cards that they depend on."""
    names = [
        *(t.character.name for t in contents.templates),
        *(e.name for e in contents.encounters),
    ]
    known, wanted = set(map(fold, names)), set[str]()
    for text in only:
        for name in [text] if fold(text) in known else filter(fold, text.split(",")):
            if fold(name) not in known:
                close = nearest(name, names)
                raise Refusal("unknown-row", text=name.strip(), choices=some(names), nearest=close)
            wanted.add(fold(name))
    fights = tuple(each for each in contents.encounters if fold(each.name) in wanted)
    wanted = wanted.union(*(each.foes for each in fights))
    templates = tuple(each for each in contents.templates if fold(each.character.name) in wanted)
    held = {each.character.weapon for each in templates}
    cards = tuple(card for card in contents.weapons if fold(card.name) in held)
    return replace(contents, templates=templates, encounters=fights, weapons=cards)


def apply_bestiary(work: WorkingState, contents: Contents, *, update: bool) -> None:
    """Add the records to the state. Each replay validates them again, as the rules may differ."""
    state = work.state
    theirs, renamed = as_imported(contents, state, update=update)
    counts = {
        "imported.bestiary": _put(state.templates, theirs.templates),
        "imported.encounters": _put(state.encounters, theirs.encounters),
        "imported.weapons": _put(state.weapons, theirs.weapons),
    }
    if len(state.templates) > MOST_TEMPLATES:
        raise Refusal("too-large.list", most=MOST_TEMPLATES)
    work.tell(None, *(note(key, count=n) for key, n in counts.items() if n))
    work.tell(None, *_warnings(contents, state, renamed))
    work.store_unchanged = False
    if not any(counts.values()):
        work.tell(None, note("imported.nothing"))


def as_imported(contents: Contents, state: State, *, update: bool) -> tuple[State, list[str]]:
    """Return a state with only the file's records, renamed where they clash, and the new names."""
    if max(len(contents.templates), len(contents.encounters)) > MOST_TEMPLATES:
        raise Refusal("too-large.list", most=MOST_TEMPLATES)
    try:
        theirs = _checked(contents, state)
    except Refusal as refusal:
        if refusal.code == "rules-missing":
            raise
        raise Refusal("bad-bestiary") from refusal
    except Exception as error:
        raise Refusal("bad-bestiary") from error
    return theirs, [] if update else _rename_clashes(state, theirs)


def _rename_clashes(ours: State, theirs: State) -> list[str]:
    """Rename each imported record that clashes with a different one, and fix references to it."""
    for key, card in list(theirs.weapons.items()):
        if (own := ours.weapons.get(key)) and replace(card, grade=own.grade) == own:
            theirs.weapons[key] = own
    cards = _all_cards(theirs)
    new_cards = _rename(_all_cards(ours), cards, lambda card, name: replace(card, name=name))
    for key, name in new_cards.items():
        if theirs.weapons.pop(key, None):
            theirs.weapons[fold(name)] = cards[fold(name)]
    for key, template in list(theirs.templates.items()):
        if held := fold(new_cards.get(template.character.weapon or "", "")):
            model = replace(template.character, weapon=held)
            theirs.templates[key] = replace(template, character=model, card=cards[held])
        elif (known := ours.templates.get(key)) and known.character == template.character:
            # Their copies of the card may differ, but the card in use is the same.
            theirs.templates[key] = known
    new_templates = _rename(
        ours.templates,
        theirs.templates,
        lambda template, name: replace(template, character=replace(template.character, name=name)),
    )
    for key, fight in list(theirs.encounters.items()):
        foes = {fold(new_templates.get(foe, foe)): n for foe, n in fight.foes.items()}
        theirs.encounters[key] = replace(fight, foes=foes)
    new_fights = _rename(ours.encounters, theirs.encounters, lambda e, name: replace(e, name=name))
    return [*new_cards.values(), *new_templates.values(), *new_fights.values()]


def _all_cards(state: State) -> dict[str, Weapon]:
    """A template keeps its card after the card is removed from the table."""
    return {fold(t.card.name): t.card for t in state.templates.values() if t.card} | state.weapons


def _rename(
    ours: Mapping[str, T], theirs: MutableMapping[str, T], named: Callable[[T, str], T]
) -> dict[str, str]:
    """Rename clashes and map old keys to new names. An earlier import's copy is reused."""
    names = {}
    for key in [key for key, record in theirs.items() if ours.get(key, record) != record]:
        record = theirs.pop(key)
        old = record.character.name if isinstance(record, Template) else record.name
        for number in count(2):
            name = f"{old[: LONGEST_NAME - len(f' ({number})')].rstrip()} ({number})"
            renamed = named(record, name)
            if fold(name) not in theirs and ours.get(fold(name), renamed) == renamed:
                theirs[fold(name)], names[key] = renamed, name
                break
    return names


def _checked(contents: Contents, state: State) -> State:
    """Put the records in an empty state with this campaign's rules, and validate them there."""
    missing = sorted({key for key, present in _rules_used(contents, state) if not present})
    if missing:
        rows = dict.fromkeys(map(_row_of, missing))
        lines = [_as_toml(key, v) for key, v in contents.rules.items() if _row_of(key) in rows]
        raise Refusal(
            "rules-missing" if lines else "rules-missing.bare",
            keys=some(missing),
            values=some(lines),
        )
    empty = State(state.game, state.book, state.rules)
    theirs = empty.copy()
    theirs.weapons.update({fold(card.name): card for card in contents.weapons})
    theirs.templates.update({fold(each.character.name): each for each in contents.templates})
    theirs.encounters.update({fold(each.name): each for each in contents.encounters})
    for name in ("weapons", "templates", "encounters"):
        must(len(getattr(theirs, name)) == len(getattr(contents, name)))
    check_changes(empty.changes_to(theirs), theirs, 0)
    must(*(each.foes for each in contents.encounters))
    for key, template in list(theirs.templates.items()):
        model = template.character
        must(model.note is None or read_text(model.note, LONGEST_NOTE) == model.note)
        card = template.card and _with_own_bonus(template.card, state)
        theirs.templates[key] = replace(template_of(model, model.name, state), card=card)
    theirs.weapons.update({key: _with_own_bonus(c, state) for key, c in theirs.weapons.items()})
    return theirs


def _with_own_bonus(card: Weapon, state: State) -> Weapon:
    """Drop the name of a card's quality if this campaign gives that name a different bonus."""
    is_same = card.grade and state.game.quality_bonus(card.grade, state.rules) == card.quality
    return card if is_same else replace(card, grade=None)


def _as_toml(key: str, value: object) -> str:
    return f"{toml_key(key)} = {toml_value(value)}"


def _put(ours: MutableMapping[str, T], theirs: Mapping[str, T]) -> int:
    new = {key: record for key, record in theirs.items() if ours.get(key) != record}
    ours.update(new)
    return len(new)


def _warnings(contents: Contents, state: State, renamed: list[str]) -> Iterator[Note]:
    if renamed:
        yield note("assumed.renamed", items=some(renamed))
    used, values = {_row_of(key) for key, _ in _rules_used(contents, state)}, state.book.values()
    other = [
        _as_toml(key, value)
        for key, value in contents.rules.items()
        if _row_of(key) in used and not key.endswith(".names") and values.get(key) != value
    ]
    if other:
        yield note("assumed.rules", items=some(other))
