"""House rules: reading them in either language, and checking them against a game's rules."""

import re
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal
from itertools import islice
from typing import Any

from msgspec import inspect as shapes

from shram.core.durations import read_duration
from shram.core.errors import Refusal
from shram.core.records import encode
from shram.core.rulebook import GameRules, R, RuleBook, nest
from shram.core.text import (
    LARGEST,
    find_keyword,
    fold_keyword,
    keyword,
    nearest,
    read_ratio,
    read_text,
    read_whole,
)
from shram.i18n import Translator, identifiers

MOST_VALUES = 2000
_IDENTIFIER = re.compile(r"[^\W\d_](?:\w|-(?=[^\W\d]))*")
_LONGEST_LIST = 50
_MOST_DOTS = 200
# A Markdown code fence, which comes along when rules are copied from a chat.
_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)
# TOML's own strings and comments, and then what people type that TOML lacks.
_PIECES = re.compile(
    r"""
    "{3}(?s:\\.|.)*?(?:"{3,5}|\Z) | '{3}(?s:.)*?(?:'{3,5}|\Z)
    | "(?:\\.|[^"\\\n])*+"? | '[^'\n]*+'? | \#.*
    | [“„«”](?P<curly>[^“„«”»"\n]*+)[”“»"]
    | (?P<percent>[0-9]{1,9}(?:[.,][0-9]{1,9})?\ ?%)
    | (?P<word>[\w-]++)
    | (?P<sign>[−–\u00a0\u202f\ufeff\u200b])
    """,
    re.VERBOSE,
)
_SIGNS = str.maketrans("−–\u00a0\u202f", "--  ", "\ufeff\u200b")


def read_toml(text: str) -> dict[str, object]:
    """Decimals stay exact: as a float, 0.28 is not 28/100."""
    text = _FENCE.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))
    for number, line in enumerate(text.split("\n"), 1):
        # tomllib takes quadratic time and memory over a key of thousands of parts.
        if line.count(".") > _MOST_DOTS and not line.lstrip().startswith("#"):
            raise Refusal("bad-rules.syntax", line=number, text=line.strip())
    try:
        return tomllib.loads(_PIECES.sub(_as_toml, text), parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        lines = text.rstrip().split("\n")
        place = re.search(r"line (\d+)", str(error))
        number = min(int(place[1]), len(lines)) if place else len(lines)
        raise Refusal("bad-rules.syntax", line=number, text=lines[number - 1].strip()) from None


def _as_toml(piece: re.Match[str]) -> str:
    """Word processors curl the quotes, and people put none around a Russian word or `50%`."""
    kind = piece.lastgroup
    if kind == "sign":
        return piece[0].translate(_SIGNS)
    return f'"{piece[kind]}"' if kind and (kind != "word" or not piece[0].isascii()) else piece[0]


def toml_key(dotted: str) -> str:
    return ".".join(part if part.isascii() else f'"{part}"' for part in dotted.split("."))


def toml_value(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(toml_value, value))}]"
    return encode(value).decode()


def shown_value(value: object) -> str:
    """A value as the `rule` command takes it."""
    if isinstance(value, list):
        items = (f'"{each}"' if "," in each else each for each in map(shown_value, value))
        return f"[{', '.join(items)}]"
    return value if isinstance(value, str) else toml_value(value)


def with_house(
    book: RuleBook, tree: Mapping[str, object], kind: type[R], check: Callable[[R], None]
) -> RuleBook:
    """The book with `tree` as its whole set of house rules. `check` is the game's own."""
    stock = nest(RuleBook(book.stock).values())
    tree = {
        table: _stock_rows(rows, kind.row_kinds().get(table), stock.get(table, {}))
        for table, rows in tree.items()
    }
    house = dict(islice(_table(tree, shapes.type_info(kind), stock, ""), MOST_VALUES + 1))
    if len(house) > MOST_VALUES:
        raise Refusal("too-large.rules", most=MOST_VALUES)
    changed = RuleBook(book.stock, house, book.suggested)
    rules = changed.rules(kind)
    _check_names(rules)
    if (plain := with_plain_values(house, rules)) != house:
        changed = RuleBook(book.stock, plain, book.suggested)
        rules = changed.rules(kind)
    try:
        check(rules)
    except Refusal as refusal:
        if refusal.key == "bad-rules.choice":
            _offer_words(refusal, rules)
        raise
    return changed


def _stock_rows(rows: object, kind: str | None, stock: Iterable[str]) -> object:
    """A stock row may be keyed by any word for it."""
    if not kind or not isinstance(rows, Mapping) or len(rows) > MOST_VALUES:
        return rows
    keyed: dict[str, object] = {}
    for word, row in rows.items():
        # With names of its own it is meant as a new row, and is refused for the clash.
        is_new = isinstance(row, Mapping) and "names" in row
        key = word if is_new else identifier_for(word, kind, stock, Translator("en"))
        earlier = keyed.get(key)
        if isinstance(earlier, Mapping) and isinstance(row, Mapping):
            row = {**earlier, **row}
        keyed[key] = row
    return keyed


def _offer_words(refusal: Refusal, rules: GameRules) -> None:
    """The choices in the reader's language, and the nearest in the one that was typed."""
    details, translator = refusal.details, Translator("en", rules.names())
    if kind := kind_of_value(details["key"], type(rules)):
        words = (word for each in details["choices"] for word in translator.spellings(kind, each))
        details["nearest"] = nearest(details["text"], words)
        details["choices"] = [keyword(kind, each) for each in details["choices"]]


def read_value(key: str, text: str, kind: type[GameRules]) -> Any:
    """One value as typed into a command or a form: no quotes or brackets are needed."""
    if text.startswith("{"):
        return read_toml(f"value = {text}")["value"]
    shape = shapes.type_info(kind)
    for part in key.split("."):
        if isinstance(shape, shapes.DictType):
            shape = shape.value_type
        elif isinstance(shape, shapes.StructType):
            shape = (_keys(shape) or {}).get(part, shapes.AnyType())
    if isinstance(shape, shapes.VarTupleType):
        return _read_list(text)
    if isinstance(shape, shapes.BoolType):
        answer = find_keyword(text, "answer", ("yes", "no"), Translator("en"))
        return answer == ["yes"] if len(answer) == 1 else text
    return text


def _read_list(text: str) -> list[str]:
    """Commas part the items, except within quotes in brackets: `["Пуля 7,62", bullet]`."""
    item = r'\s*"(.+?)"\s*(?=,|$)|([^,]+)' if text.startswith("[") else r"()([^,]+)"
    items = (quoted or bare.strip(' "«»“”') for quoted, bare in re.findall(item, text.strip("[]")))
    return [each for each in items if each]


def row_fields(kind: type[GameRules]) -> dict[str, dict[str, bool]]:
    """For each table that takes new rows, the keys that a row may have, and whether it must."""
    root = shapes.type_info(kind)
    assert isinstance(root, shapes.StructType)
    return {
        field.name: {inner.name: inner.required for inner in field.type.value_type.fields}
        for field in root.fields
        if isinstance(field.type, shapes.DictType)
        and isinstance(field.type.value_type, shapes.StructType)
        and _keys(field.type) is None
    }


def must_be_one_of(key: str, value: str, choices: Iterable[str]) -> None:
    choices = list(choices)
    if value not in choices:
        close = nearest(value, choices)
        raise Refusal("bad-rules.choice", key=key, text=value, choices=choices, nearest=close)


def _table(tree: Any, shape: shapes.Type, stock: Any, at: str) -> Iterator[tuple[str, Any]]:
    if not isinstance(shape, shapes.StructType | shapes.DictType):
        yield at, _value(tree, shape, at)
        return
    if not isinstance(tree, Mapping):
        inner = next(iter(stock or ["names"]))
        raise Refusal("bad-rules.table", key=at, example=f"{at}.{inner}")
    prefix = f"{at}." if at else ""
    known = _keys(shape)
    for key, value in tree.items():
        if known is not None and key not in known:
            close = [prefix + name for name in nearest(key, known, cutoff=0)]
            raise Refusal("bad-rules.key", key=prefix + key, nearest=close)
        if known is not None:
            yield from _table(value, known[key], stock.get(key, {}), prefix + key)
            continue
        assert isinstance(shape, shapes.DictType)
        row = dict(_table(value, shape.value_type, stock.get(key, {}), prefix + key))
        if key not in stock:
            _check_new_row(prefix, key, value, shape.value_type, stock)
            row.setdefault(f"{prefix}{key}.names", [])
        yield from row.items()


def _keys(shape: shapes.StructType | shapes.DictType) -> dict[str, shapes.Type] | None:
    """The keys that a table takes, or None if it takes any."""
    if isinstance(shape, shapes.StructType):
        return {field.name: field.type for field in shape.fields if field.name != "origins"}
    if isinstance(shape.key_type, shapes.LiteralType):
        return {str(key): shape.value_type for key in shape.key_type.values}
    return None


def _check_new_row(
    prefix: str, key: str, row: Mapping[str, object], shape: shapes.Type, stock: Iterable[str]
) -> None:
    if len(key) > 40 or not _IDENTIFIER.fullmatch(key):
        raise Refusal("bad-rules.identifier", key=prefix + key)
    if "names" not in row and (close := nearest(key, stock, cutoff=0.8)):
        raise Refusal("bad-rules.row", key=prefix + key, nearest=[prefix + close[0]])
    assert isinstance(shape, shapes.StructType)
    for field in shape.fields:
        if field.required and field.name not in row:
            raise Refusal("bad-rules.missing", key=f"{prefix}{key}.{field.name}")


def _value(value: Any, shape: shapes.Type, key: str) -> Any:
    text = str(value).lower() if isinstance(value, bool) else str(value)
    if isinstance(shape, shapes.VarTupleType):
        if isinstance(value, str) and "," not in value:
            value = [value]
        if not isinstance(value, list | tuple) or len(value) > _LONGEST_LIST:
            raise Refusal("bad-rules.list", key=key, text=text, most=_LONGEST_LIST)
        return [_value(item, shape.item_type, key) for item in value]
    if isinstance(shape, shapes.BoolType):
        if not isinstance(value, bool):
            raise Refusal("bad-rules.flag", key=key, text=text)
        return value
    if isinstance(shape, shapes.LiteralType):
        must_be_one_of(key, text, map(str, shape.values))
        return value
    if isinstance(shape, shapes.IntType):
        low, high = shape.ge or 0, LARGEST if shape.le is None else shape.le
        return _whole(text, key, low, high)
    try:
        if not isinstance(shape, shapes.StrType):
            return _ratio(text.strip().replace(",", "."))
        if isinstance(value, str):
            return read_text(value)
    except Refusal:
        pass
    wording = "word" if isinstance(shape, shapes.StrType) else "ratio"
    raise Refusal(f"bad-rules.{wording}", key=key, text=text)


def _whole(text: str, key: str, low: int, high: int) -> int:
    """A value's key says its unit: `healing_seconds.lethal`, `rungs.out.percent`."""
    table, field = key.partition(".")[0], key.rpartition(".")[2]
    is_time = table.endswith("seconds") or field.endswith("seconds")
    try:
        if is_time and any(map(str.isalpha, text)):
            return read_whole(read_duration(text), low, high)
        return read_whole(text.removesuffix("%") if field == "percent" else text, low, high)
    except Refusal:
        wording = "bad-rules.time" if is_time else "bad-rules.whole"
        raise Refusal(wording, key=key, text=text, low=low, high=high) from None


def _ratio(text: str) -> str:
    if text.endswith("%"):
        share = read_ratio(text.removesuffix("%")) / 100
        text = str(share) if "/" in text else f"{Decimal(share.numerator) / share.denominator:f}"
    read_ratio(text, 1000)
    return text


def _check_names(rules: GameRules) -> None:
    translator = Translator("en", rules.names())
    for kind, table in rules.KEYWORDS.items():
        owners: dict[str, str] = {}
        for identifier in rules.keywords(kind):
            for spelling in translator.spellings(kind, identifier):
                owner = owners.setdefault(fold_keyword(spelling), identifier)
                if owner != identifier:
                    key, other = f"{table}.{identifier}", f"{table}.{owner}"
                    raise Refusal("bad-rules.name", key=key, text=spelling, other=other)


def identifier_for(word: str, kind: str, known: Iterable[str], translator: Translator) -> str:
    """The word itself, unless it spells one of the keywords in full."""
    known, wanted = list(known), fold_keyword(word)
    if word in known:
        return word
    spelled = (
        each for each in known if wanted in map(fold_keyword, translator.spellings(kind, each))
    )
    return next(spelled, word)


def kind_of_value(key: str, rules: type[GameRules]) -> str | None:
    """A value that names a keyword is called after it: `usual_severity`, `wounds`."""
    last = key.rpartition(".")[2].rpartition("_")[2]
    return next((kind for kind, table in rules.KEYWORDS.items() if last in (kind, table)), None)


def plain_key(key: str, rules: GameRules) -> str:
    """`mechanisms.режущая.base` as `mechanisms.cutting.base`."""
    table, *rest = key.split(".")
    if not rest or not (kind := rules.row_kinds().get(table)):
        return key
    row = identifier_for(rest[0], kind, getattr(rules, table), Translator("en", rules.names()))
    return ".".join([table, row, *rest[1:]])


def with_plain_values(house: Mapping[str, object], rules: GameRules) -> dict[str, object]:
    translator, plain = Translator("en", rules.names()), dict(house)
    for key, value in house.items():
        if not (kind := kind_of_value(key, type(rules))):
            continue
        known = dict.fromkeys([*rules.keywords(kind), *identifiers(kind)])
        if isinstance(value, list):
            plain[key] = [identifier_for(word, kind, known, translator) for word in value]
        elif isinstance(value, str):
            plain[key] = identifier_for(value, kind, known, translator)
    return plain
