"""Fields that name characters."""

from collections.abc import Callable, Iterator, Mapping
from string import digits
from typing import Any, TypedDict

from shram.core.errors import NotUnderstood, Refusal
from shram.core.records import convert
from shram.core.text import fold, matches, nearest, numbers_in, some
from shram.engine.field_types import Kind, Number, Schema, Scope, as_text, is_spelled, wrong_type
from shram.engine.state import Anyone, State
from shram.i18n import Translator

_SIDES: dict[str, Callable[[Anyone], bool]] = {
    "party": lambda character: not character.npc,
    "npcs": lambda character: character.npc,
    "all": lambda character: True,
    "allies": lambda character: character.side == "ally",
    "foes": lambda character: character.side == "foe",
}
# The Russian words for these mean the group even if a character's name begins with them.
_BEFORE_NAMES = ("party", "all", "foes")
MOST_NAMES = 1000


class Named(TypedDict):
    """As stored: each name or `@group`, and its id or its members' ids."""

    names: list[str]
    parts: list[str | list[str]]


def named(character: Anyone) -> Named:
    return {"names": [character.name], "parts": [character.id]}


def ids_of(value: Named) -> list[str]:
    return [key for part in value["parts"] for key in ([part] if isinstance(part, str) else part)]


def _side(text: str, scope: Scope) -> str | None:
    word = fold(text).removeprefix("@")
    return next(
        (side for side in _SIDES if is_spelled(word, "group", [side], scope.translator)), None
    )


def _exact(text: str, scope: Scope) -> Anyone | None:
    found = scope.by_name.get(fold(text))
    return found if found and _has_numbers_of(text, found.name) else None


def _has_numbers_of(text: str, name: str) -> bool:
    """False where only the dropping of spaces makes them alike: `Rat 1 2` and `Rat 12`."""
    return numbers_in(text) == numbers_in(name)[: len(numbers_in(text))]


def _numbered(key: str, scope: Scope) -> list[str]:
    """`гоб2` stands for `Гоблин 2`: a beginning, and the whole number."""
    start = key.rstrip(digits)
    number = key[len(start) :]
    if not (start and number):
        return []
    stems = ((name.rstrip(digits), name, each.name) for name, each in scope.by_name.items())
    return matches(start, ((stem, shown) for stem, name, shown in stems if name == stem + number))


def _find(text: str, scope: Scope) -> tuple[str, Anyone | Callable[[Anyone], bool]]:
    """The full name, and the character or the test of a group's members."""
    key, everyone = fold(text), scope.state.characters.values()
    if exact := _exact(text, scope):
        return exact.name, exact
    groups, side = scope.groups, _side(text, scope)
    if key.startswith("@"):
        found = matches(key[1:], groups.items())
        if (
            side
            and key[1:] not in groups
            and (side in _BEFORE_NAMES or side == "npcs" or not found)
        ):
            return f"@{side}", _SIDES[side]
        if len(found) == 1:
            return f"@{found[0]}", _in_group(found[0])
        names = [f"@{name}" for name in found or [*groups.values(), *_SIDES]]
        code = "ambiguous-name" if found else "unknown-character.group"
        raise Refusal(code, text=text, choices=some(names))
    begun = matches(key, ((name, character.name) for name, character in scope.by_name.items()))
    found = [name for name in begun if _has_numbers_of(text, name)]
    found = found or [n for n in _numbered(key, scope) if numbers_in(n)[-1] == numbers_in(text)[-1]]
    if side and (not found or (side in _BEFORE_NAMES and not key.isascii())):
        return f"@{side}", _SIDES[side]
    if len(found) == 1:
        return found[0], scope.by_name[fold(found[0])]
    if found:
        group = [f"@{groups[key]}"] if key in groups else []
        raise Refusal("ambiguous-name", text=text, choices=some(group + found))
    # A plural, such as `орки`, means the group rather than one of its members.
    close = [] if key[-1].isdigit() else [f"@{name}" for name in nearest(text, groups.values())]
    close = close or nearest(text, (character.name for character in everyone))
    close = close or nearest(text, Many().choices(scope).values(), 0.8)
    raise Refusal("unknown-character", text=text, nearest=close)


def _in_group(name: str) -> Callable[[Anyone], bool]:
    return lambda character: fold(character.group or "") == fold(name)


def targets(value: Named, state: State) -> Iterator[tuple[Anyone, bool]]:
    """Each character once, and whether they were listed by name."""
    seen: set[str] = set()
    for name, part in zip(value["names"], value["parts"], strict=True):
        if isinstance(part, str) and part not in state.characters:
            raise Refusal("unknown-character", text=name)
        for key in [part] if isinstance(part, str) else part:
            if key not in seen and key in state.characters:
                seen.add(key)
                yield state.characters[key], key in value["parts"]


def _characters(value: Named, state: State) -> list[Anyone]:
    characters = [character for character, _ in targets(value, state)]
    if not characters:
        raise Refusal("empty-group", text=value["names"])
    return characters


class Many(Kind[Named]):
    """Names and groups; the function receives a list of characters."""

    widget = "who"

    def __init__(self, *, benched: bool = False) -> None:
        """With `benched`, a group includes its absent members."""
        self.benched = benched

    def read(self, raw: object, scope: Scope) -> Named:
        texts = map(as_text, raw if isinstance(raw, list) else [raw])
        names = [name.strip() for text in texts for name in text.split(",") if fold(name)]
        if not names:
            raise NotUnderstood("bad-text.empty")
        if len(names) > MOST_NAMES:
            raise Refusal("too-large.list", most=MOST_NAMES)
        found = dict(_find(name, scope) for name in dict.fromkeys(names))
        parts = [
            self._members(each, scope.state) if callable(each) else each.id
            for each in found.values()
        ]
        return Named(names=list(found), parts=parts)

    def _members(self, belongs: Callable[[Anyone], bool], state: State) -> list[str]:
        everyone = state.characters.values()
        return [c.id for c in everyone if belongs(c) and (self.benched or not c.benched)]

    def with_current_names(self, value: Named, scope: Scope, lost: list[str] | None) -> Named:
        """With a list for `lost`, groups are looked up again, and any now gone go into it."""
        state, current = scope.state, Named(names=[], parts=[])
        for name, part in zip(value["names"], value["parts"], strict=True):
            if isinstance(part, str):
                name = state.characters[part].name if part in state.characters else name
            elif lost is not None:
                group = scope.groups.get(fold(name[1:]))
                if belongs := _in_group(group) if group else _SIDES.get(name[1:]):
                    name, part = f"@{group}" if group else name, self._members(belongs, state)
                else:
                    lost.append(name)
            current["names"].append(name)
            current["parts"].append(part)
        return current

    def holds(self, value: object, scope: Scope) -> bool:
        stored = convert(value, Named)
        return 0 < len(stored["names"]) == len(stored["parts"])

    def use(self, value: Named, state: State) -> Any:
        return _characters(value, state)

    def write(self, value: Named, translator: Translator) -> list[str]:
        def word(side: str) -> str:
            shown = translator.word("group", side)
            return shown if side in _BEFORE_NAMES and not shown.isascii() else f"@{shown}"

        return [
            ",".join(word(n[1:]) if n[:1] == "@" and n[1:] in _SIDES else n for n in value["names"])
        ]

    def choices(self, scope: Scope) -> dict[str, str]:
        names = [character.name for character in scope.state.characters.values()]
        # Without allies or neutrals the other two say nothing new.
        mixed = any(character.stance for character in scope.state.characters.values())
        groups = [f"@{g}" for g in (*scope.groups.values(), *(_SIDES if mixed else _BEFORE_NAMES))]
        return {
            name: Many().write(Named(names=[name], parts=[]), scope.translator)[0]
            for name in names + groups
        }

    def knows(self, text: str, scope: Scope) -> bool:
        *others, last = (name.strip() for name in text.split(","))

        def is_whole(name: str) -> bool:
            group = scope.groups.get(fold(name)[1:]) if name.startswith("@") else None
            return bool(_exact(name, scope) or (group and _has_numbers_of(name, group)))

        return all(map(is_whole, [last, *(name for name in others if " " in name)]))

    def schema(self) -> Schema:
        return {"type": ["string", "array"], "items": {"type": "string"}}


class Each(Many):
    """Names and groups; the function is called for each character in turn."""


class One(Many):
    widget = "one"

    def use(self, value: Named, state: State) -> Anyone:
        characters = _characters(value, state)
        if len(characters) > 1:
            raise Refusal("ambiguous-name.one", choices=some(c.name for c in characters))
        return characters[0]

    def choices(self, scope: Scope) -> dict[str, str]:
        return {character.name: character.name for character in scope.state.characters.values()}

    def schema(self) -> Schema:
        return {"type": "string"}


class _AsStored(Many):
    def use(self, value: Named, state: State) -> Named:
        return value


class Pairs(Many):
    """`WHO N WHO N …`, or beside an option, WHO alone. The function receives what is stored."""

    widget = "pairs"

    def under(self, args: Mapping[str, object]) -> Kind:
        return _AsStored() if sum(bool(value) for value in args.values()) > 1 else self

    def with_current_names(self, value: Any, scope: Scope, lost: list[str] | None) -> Any:
        return [[Many().with_current_names(who, scope, lost), number] for who, number in value]

    def holds(self, value: Any, scope: Scope) -> bool:
        return all(Many().holds(who, scope) and Number().holds(n, scope) for who, n in value)

    def read(self, raw: object, scope: Scope) -> Any:
        if not raw or not isinstance(raw, list):
            raise wrong_type(raw)
        if len(raw) > MOST_NAMES:
            raise Refusal("too-large.list", most=MOST_NAMES)
        if not all(isinstance(pair, list) and len(pair) == 2 for pair in raw):
            raise NotUnderstood("missing-argument.pair")
        return [[Many().read(who, scope), Number().read(number, scope)] for who, number in raw]

    def use(self, value: object, state: State) -> object:
        return value

    def write(self, value: Any, translator: Translator) -> list[str]:
        """A prompt's answer leaves the number blank."""
        pairs = ((Many().write(who, translator), "N" if n is None else str(n)) for who, n in value)
        return [word for names, number in pairs for word in (*names, number)]

    def schema(self) -> Schema:
        pair = {"type": "array", "prefixItems": [Many().schema(), Number().schema()]}
        return {"type": "array", "items": pair | {"minItems": 2, "maxItems": 2}}
