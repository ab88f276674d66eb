"""Exporting and importing a bestiary: templates, prepared fights, weapon cards and effects."""

from collections.abc import Iterable, Iterator, Mapping, MutableMapping, Sequence
from typing import Any, Generic, TypeVar

import msgspec
from msgspec.structs import asdict, replace

from shram.core.errors import Refusal
from shram.core.house import toml_key, toml_value
from shram.core.images import Image
from shram.core.records import Record, convert, encode
from shram.core.report import Note, note
from shram.core.text import LONGEST_NOTE, fold, nearest, read_text, some
from shram.engine.attacks import Weapon
from shram.engine.bestiary import MOST_TEMPLATES, template_of
from shram.engine.decide import WorkingState
from shram.engine.effect_cards import EVERY_CHECK, EffectCard
from shram.engine.entries import Command
from shram.engine.game import Game, S
from shram.engine.state import Encounter, State, Template
from shram.engine.verbs.effects import MOST_EFFECTS, check_stages_allowed, must_be_unused
from shram.exchange.invariants import check_changes, must
from shram.exchange.name_clashes import kept_cards, rename_clashes, with_cards
from shram.exchange.portraits import portraits_member, read_portraits
from shram.exchange.untrusted_json import read_parts, read_value
from shram.storage.portraits import portraits_of
from shram.storage.store import Store

T = TypeVar("T", bound=Weapon | Template | Encounter | EffectCard)
RuleValue = bool | int | str | list[int | str]

FORMAT = "shram-bestiary"
# Version 3 added effects, portraits, carried weapons and what a stage does.
VERSION, OLDEST_VERSION = 3, 2
MOST_BYTES = 32 * 2**20


class Contents(Record, Generic[S], frozen=True, forbid_unknown_fields=True):
    templates: tuple[Template[S], ...] = ()
    encounters: tuple[Encounter, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    effects: tuple[EffectCard, ...] = ()
    # The house rules that these records rely on, by dotted key. An import never applies them.
    rules: dict[str, RuleValue] = {}


def write_bestiary(state: State, store: Store) -> bytes:
    if not (state.templates or state.effects):
        raise Refusal("nothing-to-do.bestiary")
    return _write(_whole_bestiary(state), state, store)


def write_creature(template: Template, state: State, store: Store) -> bytes:
    """Write a bestiary that holds one creature, with all that it depends on."""
    contents = _with_dependencies(
        _whole_bestiary(state), state.game, {fold(template.character.name)}, set()
    )
    return _write(_with_rules(contents, state), state, store)


def _whole_bestiary(state: State) -> Contents:
    kept = kept_cards(state.templates.values())
    return _contents(state, {key: state.weapons.get(key, card) for key, card in kept.items()})


def _write(contents: Contents, state: State, store: Store) -> bytes:
    opening = {"format": FORMAT, "version": VERSION, "game": state.game.name}
    portraits = portraits_member(store, portraits_of(contents.templates))
    return msgspec.json.format(encode(opening | asdict(contents) | portraits)) + b"\n"


def commands_to_copy(source: State, label: str) -> Iterator[Command]:
    """Yield the commands that copy rules, weapons, effects and the bestiary to a new campaign."""
    if source.book.house:
        yield Command("house-rules", {"values": source.book.house})
    if source.book.suggested == {}:
        yield Command("suggested-rules", {"remove": True})
    elif "suggested" in source.book.origins().values():
        yield Command("suggested-rules")
    if source.weapons or source.templates or source.effects:
        yield import_command(_contents(source, source.weapons), label, update=False)


def import_command(contents: Contents, label: str, *, update: bool) -> Command:
    args = {"file": label, "contents": msgspec.json.decode(encode(contents))}
    return Command("import-bestiary", args | ({"update": True} if update else {}))


def _contents(state: State, cards: Mapping[str, Weapon]) -> Contents:
    contents: Contents = Contents(
        _in_order(state.templates),
        _in_order(state.encounters),
        _in_order(cards),
        _in_order(state.effects),
    )
    return _with_rules(contents, state)


def _with_rules(contents: Contents, state: State) -> Contents:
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
    for card in (*contents.weapons, *(c for each in contents.templates for c in each.cards)):
        for strike in card.strikes:
            yield from game.strikes_used(strike.mechanism, rules)
    for line in (line for effect in contents.effects for line in effect.lines):
        # A kind of check can be missing only in a game whose house rules add some.
        if "checks" in rules.KEYWORDS.values():
            kinds = (kind for kind in line.modifiers if kind != EVERY_CHECK)
            yield from ((f"checks.{kind}", kind in game.check_kinds(rules)) for kind in kinds)


def is_bestiary(data: bytes) -> bool:
    parts = read_parts(data) if len(data) <= MOST_BYTES else {}
    return bytes(parts.get("format", b"")) == encode(FORMAT)


def read_bestiary(data: bytes, game: Game, games: Iterable[str]) -> Contents:
    """Decode a bestiary file. Its values are checked against the rules later, when applied."""
    anything: Any = Any
    try:
        members = read_parts(data).items()
        parts = {key: read_value(raw, anything, key) for key, raw in members if key != "portraits"}
    except Refusal as refusal:
        raise Refusal("bad-bestiary.value", text=refusal.details.get("text", "$")) from None
    _, version, theirs = (parts.pop(key, None) for key in ("format", "version", "game"))
    if isinstance(version, int) and version > VERSION:
        raise Refusal("newer-version", path="JSON", found=version, known=VERSION)
    if version not in (OLDEST_VERSION, VERSION):
        raise Refusal("bad-bestiary.value", text="version")
    if theirs not in list(games):
        raise Refusal("bad-bestiary.value", text="game")
    if theirs != game.name:
        raise Refusal("wrong-game.bestiary", game=game.name, theirs=theirs)
    return stored_contents(parts, game)


def portraits_for(contents: Contents, data: bytes) -> list[Image]:
    """Return the pictures that these templates need, from the file that they came in."""
    found = read_portraits(read_parts(data), "bad-bestiary.portrait")
    needed = portraits_of(contents.templates)
    if not set(needed) <= found.keys():
        raise Refusal("bad-bestiary.portrait")
    return [found[each] for each in needed]


def stored_contents(plain: object, game: Game) -> Contents:
    sheet_type = game.Sheet
    try:
        return convert(plain, Contents[sheet_type])  # type: ignore[valid-type]
    except msgspec.ValidationError as error:
        raise Refusal("bad-bestiary.value", text=str(error)) from None


def select_named(contents: Contents, only: Sequence[str], game: Game) -> Contents:
    """Keep the named records, with the templates, weapons and effects that they depend on."""
    names = [
        *(t.character.name for t in contents.templates),
        *(e.name for e in contents.encounters),
        *(e.name for e in contents.effects),
    ]
    known, wanted = set(map(fold, names)), set[str]()
    for text in only:
        for name in [text] if fold(text) in known else filter(fold, text.split(",")):
            if fold(name) not in known:
                close = nearest(name, names)
                raise Refusal("unknown-row", text=name.strip(), choices=some(names), nearest=close)
            wanted.add(fold(name))
    needed = _with_dependencies(contents, game, wanted, wanted)
    effects = (e for e in contents.effects if e in needed.effects or fold(e.name) in wanted)
    return replace(needed, effects=tuple(effects))


def _with_dependencies(
    contents: Contents, game: Game, template_keys: set[str], fight_keys: set[str]
) -> Contents:
    """A fight needs its foes, a foe its weapons and its stages' waves, and a weapon its effect."""
    foes = {fold(each.name): each.foes.keys() for each in contents.encounters}
    sheets = {fold(each.character.name): each.character.sheet for each in contents.templates}
    unvisited = [*template_keys, *(foe for key in fight_keys for foe in foes.get(key, ()))]
    visited, called = set(), set(fight_keys)
    while unvisited:
        if (key := unvisited.pop()) in sheets and key not in visited:
            visited.add(key)
            waves = {fold(each.calls) for each in game.stages(sheets[key]) if each.calls} - called
            called |= waves
            unvisited += (foe for wave in waves for foe in foes.get(wave, ()))
    fights = tuple(each for each in contents.encounters if fold(each.name) in called)
    templates = tuple(each for each in contents.templates if fold(each.character.name) in visited)
    kept = kept_cards(templates)
    cards = tuple(card for card in contents.weapons if fold(card.name) in kept)
    copies = (card for each in templates for card in each.cards)
    inflicted = {fold(card.inflicts) for card in (*cards, *copies) if card.inflicts}
    effects = tuple(each for each in contents.effects if fold(each.name) in inflicted)
    return replace(contents, templates=templates, encounters=fights, weapons=cards, effects=effects)


def apply_bestiary(work: WorkingState, contents: Contents, *, update: bool) -> None:
    """Add the records to the state. Each replay validates them again, as the rules may differ."""
    state = work.state
    theirs, renamed = as_imported(contents, state, update=update)
    for key, card in theirs.effects.items():
        if (old := state.effects.get(key)) and bool(old.stages) != bool(card.stages):
            must_be_unused(state, old, "effect-in-use.kind", weapons=False)
    effects = [card.name for key, card in theirs.effects.items() if state.effects.get(key) != card]
    state.effects.update(theirs.effects)
    if len(state.effects) > MOST_EFFECTS:
        raise Refusal("too-large.list", most=MOST_EFFECTS)
    counts = {
        "imported.bestiary": _put(state.templates, theirs.templates),
        "imported.encounters": _put(state.encounters, theirs.encounters),
        "imported.weapons": _put(state.weapons, theirs.weapons),
    }
    if len(state.templates) > MOST_TEMPLATES:
        raise Refusal("too-large.list", most=MOST_TEMPLATES)
    work.tell(None, *(note(key, count=n) for key, n in counts.items() if n))
    if effects:
        work.tell(None, note("effects-imported", names=some(effects)))
    work.tell(None, *_warnings(contents, state, renamed))
    work.store_unchanged = False
    if not (effects or any(counts.values())):
        work.tell(None, note("imported.nothing"))


def as_imported(contents: Contents, state: State, *, update: bool) -> tuple[State, list[str]]:
    """Return a state with only the file's records, renamed where they clash, and the new names."""
    if max(len(contents.templates), len(contents.encounters)) > MOST_TEMPLATES:
        raise Refusal("too-large.list", most=MOST_TEMPLATES)
    if len(contents.effects) > MOST_EFFECTS:
        raise Refusal("too-large.list", most=MOST_EFFECTS)
    for card in contents.effects:
        check_stages_allowed(card, state)
    try:
        theirs = _checked(contents, state)
    except Refusal as refusal:
        if refusal.code == "rules-missing":
            raise
        raise Refusal("bad-bestiary") from refusal
    except Exception as error:
        raise Refusal("bad-bestiary") from error
    return theirs, [] if update else rename_clashes(state, theirs)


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
    theirs.effects.update({fold(card.name): card for card in contents.effects})
    for name in ("weapons", "templates", "encounters", "effects"):
        must(len(getattr(theirs, name)) == len(getattr(contents, name)))
    check_changes(empty.changes_to(theirs), theirs, 0)
    must(*(each.foes for each in contents.encounters))
    for key, template in list(theirs.templates.items()):
        model = template.character
        must(model.note is None or read_text(model.note, LONGEST_NOTE) == model.note)
        unhurt = replace(template, character=template_of(model, model.name, state).character)
        theirs.templates[key] = with_cards(unhurt, lambda card: _with_own_bonus(card, state))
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
    stayed = [
        card.name
        for card in contents.effects
        if card.name in state.rules.conditions
        and state.effects[fold(card.name)].lines != card.lines
    ]
    if stayed:
        yield note("assumed.own-effects", names=some(stayed))
    used, values = {_row_of(key) for key, _ in _rules_used(contents, state)}, state.book.values()
    other = [
        _as_toml(key, value)
        for key, value in contents.rules.items()
        if _row_of(key) in used and not key.endswith(".names") and values.get(key) != value
    ]
    if other:
        yield note("assumed.rules", items=some(other))
