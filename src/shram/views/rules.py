"""The rules in force, each value with what it means."""

from shram.core.house import row_fields
from shram.core.records import View
from shram.core.rulebook import Values, nest
from shram.engine.state import State
from shram.i18n import Translator, capital


class RuleView(View, frozen=True):
    key: str
    value: object
    origin: str
    stock: object
    text: str


class RowField(View, frozen=True):
    key: str
    text: str
    required: bool


class RuleTable(View, frozen=True):
    key: str
    text: str
    # Empty for a table that takes no new rows.
    row_fields: list[RowField]


class LostTables(View, frozen=True):
    """The values for which we lack the book's tables."""

    keys: list[str]
    # The GM has neither entered any, nor taken or declined our suggestions.
    is_undecided: bool
    has_suggestions: bool


def lost_tables(state: State) -> LostTables:
    book, keys = state.book, list(state.rules.SUGGESTIONS)
    is_undecided = bool(keys) and book.suggested is None and book.house.keys().isdisjoint(keys)
    return LostTables(keys, is_undecided, bool(book.suggested))


def rule_views(state: State, translator: Translator) -> list[RuleView]:
    """Table by table and row by row, a table's own rows after the stock ones."""
    book, origins = state.book, state.book.origins()
    kinds = state.rules.row_kinds()
    return [
        RuleView(
            key,
            value,
            origins[key],
            book.stock[key].value if key in book.stock else None,
            _meaning(key, kinds, translator),
        )
        for key, value in _leaves(nest(book.values()), "")
    ]


def rule_tables(state: State, translator: Translator) -> list[RuleTable]:
    open_tables = row_fields(state.game.Rules)
    return [
        RuleTable(
            table,
            translator.say(f"rule-table.{table}"),
            [
                RowField(name, capital(_field(table, name, translator)), required)
                for name, required in open_tables.get(table, {}).items()
            ],
        )
        for table in nest(state.book.values())
    ]


def _leaves(tree: Values, prefix: str) -> list[tuple[str, object]]:
    found: list[tuple[str, object]] = []
    for key, value in tree.items():
        is_table = isinstance(value, dict)
        found += _leaves(value, f"{prefix}{key}.") if is_table else [(prefix + key, value)]
    return found


def _meaning(key: str, kinds: dict[str, str], translator: Translator) -> str:
    table, first, *rest = key.split(".")
    if table not in kinds:
        return capital(_field(table, first, translator))
    meaning = _field(table, rest[0], translator) if rest else translator.say(f"rule-value.{table}")
    return capital(f"{translator.word(kinds[table], first)}: {meaning}")


def _field(table: str, name: str, translator: Translator) -> str:
    return translator.say("rule-value.names" if name == "names" else f"rule-value.{table}.{name}")
