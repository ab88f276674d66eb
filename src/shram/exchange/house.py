"""House-rule files: reading one, and writing a commented template to start from."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from shram.core.disk import USUAL_ENCODINGS, check_size, decode_text, guess_encoding, read_file
from shram.core.house import read_toml, toml_key, toml_value, with_house
from shram.engine.state import State
from shram.i18n import Translator
from shram.views.rules import RuleTable, RuleView, rule_tables, rule_views

MOST_BYTES = 2**20


def read_house_file(path: Path, state: State) -> dict[str, object]:
    return read_house(read_file(path, MOST_BYTES), state)


def read_house(data: bytes, state: State, encoding: str | None = None) -> dict[str, object]:
    """Return the file's values by dotted key, checked against the campaign's game."""
    check_size(data, MOST_BYTES, "TOML")
    tree = read_toml(decode_text(data, encoding or guess_encoding(data, USUAL_ENCODINGS)))
    return with_house(state.book, tree, state.game.Rules, state.game.check_rules).house


def house_template(state: State, translator: Translator) -> str:
    """List every rule as TOML, commented out unless the campaign has changed it."""
    listed = rule_views(state, translator)
    opening = translator.say("template.opening", game=state.game.name)
    lines = [f"# {line}".rstrip() for line in opening.split("\n")]
    for table in rule_tables(state, translator):
        lines += ["", f"# ===== {table.text} ====="]
        rules = (rule for rule in listed if rule.key.startswith(table.key + "."))
        for section, values in groupby(rules, lambda rule: rule.key.rpartition(".")[0]):
            lines += ["", f"[{toml_key(section)}]", *(_line(rule, translator) for rule in values)]
        if table.row_fields:
            lines += _new_row(table, state, translator)
    return "\n".join(lines) + "\n"


def _line(rule: RuleView, translator: Translator) -> str:
    off = "" if rule.origin == "house" else "# "
    setting = f"{off}{rule.key.rpartition('.')[2]} = {toml_value(rule.value)}"
    return _explained(setting, f"{rule.text} [{translator.word('origin', rule.origin)}]")


def _new_row(table: RuleTable, state: State, translator: Translator) -> Iterator[str]:
    example = state.rules.SAMPLE_ROWS[table.key] | {"names": [translator.say("template.name")]}
    # Each line repeats the row's key, so uncommenting one cannot change the section above.
    yield from ("", f"[{table.key}]", f"# {translator.say('template.new-row')}")
    for field in table.row_fields:
        mark = f" ({translator.say('template.required')})" if field.required else ""
        setting = f"# example.{field.key} = {toml_value(example[field.key])}"
        yield _explained(setting, field.text + mark)


def _explained(setting: str, comment: str) -> str:
    return f"{setting:30}  # {comment}"
