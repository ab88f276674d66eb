"""The rules in force as a form: every value in words, with the control that edits it."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, Literal

from msgspec import NODEFAULT
from msgspec import inspect as shapes

from shram.core.records import View
from shram.core.rulebook import nest
from shram.engine.state import State
from shram.i18n import Translator, capital, mid_sentence

Widget = Literal["flag", "choice", "choices", "list", "number", "time"]


class RuleField(View, frozen=True):
    key: str
    label: str
    widget: Widget
    # As `rule` takes it; a list has an item for each of its values.
    value: list[str]
    text: str
    origin: str
    choices: list[tuple[str, str]]
    # What taking the house rule away would bring back.
    stock_text: str | None


class RuleRow(View, frozen=True):
    key: str
    # None for a table's own values.
    name: str | None
    is_own: bool
    fields: list[RuleField]


class RuleGroup(View, frozen=True):
    key: str
    title: str
    rows: list[RuleRow]
    # The fields of a new row, or None for a table that takes none. Their keys have no row in them.
    blank: list[RuleField] | None


class RuleDifference(View, frozen=True):
    label: str
    before: str | None
    after: str | None
    # A house value gives way to the original one.
    is_dropped: bool = False


def rule_groups(state: State, translator: Translator) -> list[RuleGroup]:
    root, form = shapes.type_info(state.game.Rules), _Form(state, translator)
    assert isinstance(root, shapes.StructType)
    tables = {field.name: field.type for field in root.fields}
    return [form.group(table, tables[table]) for table in nest(state.book.values())]


def labels(groups: list[RuleGroup]) -> dict[str, str]:
    """For the key of each row and value, its whole name."""
    found = {}
    for group in groups:
        for row in group.rows:
            found[row.key] = name = " · ".join(filter(None, (group.title, row.name)))
            found |= {each.key: f"{name} · {each.label}" for each in row.fields}
    return found


def differences(before: list[RuleGroup], after: list[RuleGroup]) -> Iterator[RuleDifference]:
    """A row that comes or goes is one difference."""
    old, new = ({row.key: row for group in each for row in group.rows} for each in (before, after))
    names = labels(after) | labels(before)
    for key in old | new:
        if key not in old or key not in new:
            yield RuleDifference(names[key], _whole(old.get(key)), _whole(new.get(key)))
            continue
        was, now = ({each.key: each for each in rows[key].fields} for rows in (old, new))
        for place in was | now:
            first, last = was.get(place), now.get(place)
            if not (first and last and first.value == last.value):
                texts = first.text if first else None, last.text if last else None
                is_dropped = bool(last and last.origin != "house")
                yield RuleDifference(names[place], *texts, is_dropped)


def _whole(row: RuleRow | None) -> str | None:
    if not row:
        return None
    said = (each for each in row.fields if each.value and not each.key.endswith(".names"))
    return "; ".join(f"{mid_sentence(each.label)}: {each.text}" for each in said) or row.name


class _Form:
    def __init__(self, state: State, translator: Translator) -> None:
        self.rules, self.book, self.translator = state.rules, state.book, translator
        self.kinds = state.rules.row_kinds()
        self.origins = state.book.origins()
        self.without_house = state.book.without_house()
        self.stock_rows = {key.rpartition(".")[0] for key in state.book.stock}

    def group(self, table: str, shape: shapes.Type) -> RuleGroup:
        title, values = self.translator.say(f"rule-table.{table}"), getattr(self.rules, table)
        if isinstance(shape, shapes.StructType):
            return RuleGroup(table, title, [self._row(table, None, shape, values)], None)
        assert isinstance(shape, shapes.DictType)
        inner, blank = shape.value_type, None
        names = {row: capital(self.translator.word(self.kinds[table], row)) for row in values}
        if not isinstance(inner, shapes.StructType):
            fields = [
                self._field(f"{table}.{row}", names[row], inner, value)
                for row, value in values.items()
            ]
            return RuleGroup(
                table, title, [RuleRow(table, self._meaning(table), False, fields)], None
            )
        if table not in self.rules.FIXED_ROWS:
            blank = [
                self._field(f"{table}.{f.name}", self._label(table, f.name), f.type, f.default)
                for f in inner.fields
                if f.name != "names"
            ]
        rows = [self._row(f"{table}.{row}", names[row], inner, values[row]) for row in values]
        return RuleGroup(table, title, rows, blank)

    def _row(self, key: str, name: str | None, shape: shapes.StructType, row: object) -> RuleRow:
        is_own, fields = key not in self.stock_rows, []
        for each in shape.fields:
            place = f"{key}.{each.name}"
            if each.name != "names" or place in self.book.house:
                stock = self.without_house.get(place, each.default)
                label, value = self._label(key, each.name), getattr(row, each.name)
                fields.append(
                    self._field(place, label, each.type, value, None if is_own else stock)
                )
        return RuleRow(key, name, is_own, fields)

    def _label(self, row: str, name: str) -> str:
        table = row.partition(".")[0]
        return self._meaning("names" if name == "names" else f"{table}.{name}")

    def _meaning(self, key: str) -> str:
        """A file's wording names seconds and identifiers, which a control has no need of."""
        own = f"rule-label.{key}"
        return capital(
            self.translator.say(own if self.translator.knows(own) else f"rule-value.{key}")
        )

    def _field(
        self, key: str, label: str, shape: shapes.Type, value: object, stock: object = NODEFAULT
    ) -> RuleField:
        choices = self._choices(key)
        widget = _widget(key, shape, bool(choices))
        if stock is NODEFAULT:
            stock = self.without_house.get(key)
        can_reset = key in self.book.house and stock is not None
        return RuleField(
            key,
            label,
            widget,
            _items(value),
            self._text(value, widget, choices),
            self.origins.get(key, "house" if stock is None else "default"),
            list(choices.items()),
            self._text(stock, widget, choices) if can_reset else None,
        )

    def _choices(self, key: str) -> dict[str, str]:
        table, *_, name = key.split(".")
        kind, *rowless = self.rules.CHOICES.get(f"{table}.{name}", ("",))
        every = [*rowless, *self.rules.keywords(kind)] if kind else []
        return {each: self.translator.word(kind, each) for each in every}

    def _text(self, value: Any, widget: Widget, choices: dict[str, str]) -> str:
        if isinstance(value, bool):
            return self.translator.word("answer", "yes" if value else "no")
        if widget == "time" and isinstance(value, int):
            return self.translator.time(value)
        words = (choices.get(each) or re.sub(r"^-(?=\d)", "−", each) for each in _items(value))
        return ", ".join(words) or "—"


def _widget(key: str, shape: shapes.Type, has_choices: bool) -> Widget:
    if isinstance(shape, shapes.VarTupleType):
        return "choices" if has_choices else "list"
    if isinstance(shape, shapes.BoolType):
        return "flag"
    return "choice" if has_choices else "time" if "seconds" in key else "number"


def _items(value: object) -> list[str]:
    if value is NODEFAULT:
        return []
    if isinstance(value, list | tuple):
        return [str(each) for each in value]
    return [str(value).lower() if isinstance(value, bool | Fraction) else str(value)]
