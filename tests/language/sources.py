"""The message keys that the source names, found by walking its syntax trees."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import shram

PACKAGE = Path(shram.__file__).parent
_FAMILIES = {
    "Refusal": "error.",
    "NotUnderstood": "error.",
    "note": "note.",
    "prompt": "prompt.",
    "say": "",
}


class Use(NamedTuple):
    """`pattern` matches the key; `details` is None unless the call names them all."""

    place: str
    pattern: str
    details: frozenset[str] | None


def _patterns(node) -> list[str]:
    match node:
        case ast.Constant(value=str(text)):
            return [re.escape(text)]
        case ast.IfExp():
            return _patterns(node.body) + _patterns(node.orelse)
        case ast.JoinedStr():
            return ["".join((_patterns(part) or [".*"])[0] for part in node.values)]
    return []


def uses() -> Iterator[Use]:
    for path in sorted(PACKAGE.rglob("*.py")):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if not isinstance(call, ast.Call) or not call.args:
                continue
            name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
            is_method = isinstance(call.func, ast.Attribute)
            if name not in _FAMILIES or (is_method and name != "say"):
                continue
            named = [each.arg for each in call.keywords]
            details = None if None in named else frozenset(named)
            for pattern in _patterns(call.args[0]):
                place = f"{path.relative_to(PACKAGE)}:{call.lineno}"
                yield Use(place, re.escape(_FAMILIES[name]) + pattern, details)
