"""The rule book and the house-rule editor, which shows rules by label instead of by key."""

import re

from shram.commands.reading import Typed
from shram.core.errors import NotUnderstood, Refusal
from shram.core.house import read_value, toml_value
from shram.core.text import fold_keyword, read_text
from shram.engine.field_types import as_text
from shram.engine.state import State
from shram.games import GAMES
from shram.i18n import Translator
from shram.service.invocation import Invocation
from shram.service.operations import Call, operation
from shram.service.replies import Reply
from shram.service.session import Body
from shram.service.verbs.rules import load_house_rules
from shram.views.answers import Answer, Done, Result
from shram.views.rule_editor import RuleDifference, RuleGroup, differences, labels, rule_groups
from shram.views.rulebook import RuleBookView, rulebook_view

_LONGEST_IDENTIFIER = 40


class RuleEditor(Done, frozen=True, kw_only=True):
    groups: list[RuleGroup]


class RulesChanged(Result, frozen=True, kw_only=True):
    rules: list[RuleDifference]


@operation("GET", "/screen/house-rules", gm=True)
def editor(call: Call) -> RuleEditor:
    return RuleEditor(groups=_groups(call.session.file.state(), call.lang))


@operation("POST", "/screen/house-rules", gm=True)
def change(call: Call) -> Reply:
    """Changes a rule. The body has the arguments of `rule`, or `table`, `name` and `values`."""

    def act() -> RulesChanged:
        args, state = call.body(), call.session.file.state()
        before = _groups(state, call.lang)
        names = labels(before)
        try:
            if "table" in args:
                args = _new_row(args, state, before, names)
            invocation = call.invocation(Typed("rule", args))
            return _changed(invocation.carry_out(), before, invocation)
        except Refusal as refusal:
            raise _with_rule_labels(
                _explain_removal(refusal, args, names), names, call.lang
            ) from None

    return call.preview_or_write_once(act)


@operation("POST", "/screen/house-rules/file", gm=True, most_bytes=2**20)
def load_file(call: Call) -> Reply:
    """Loads a house-rule file. Errors name rules by their keys, as the file does."""

    def act() -> RulesChanged:
        before = _groups(call.session.file.state(), call.lang)
        invocation = call.invocation(Typed("rules", {}))
        try:
            return _changed(load_house_rules(invocation, call.data), before, invocation)
        except Refusal as refusal:
            if refusal.code != "rule-in-use":
                raise
            raise _with_rule_labels(refusal, labels(before), call.lang) from None

    return call.preview_or_write_once(act)


def _groups(state: State, lang: str) -> list[RuleGroup]:
    return rule_groups(state, Translator(lang, state.rules.names()))


def _changed(answer: Answer, before: list[RuleGroup], invocation: Invocation) -> RulesChanged:
    after = _groups(invocation.state, invocation.settings.lang)
    common = {name: getattr(answer, name) for name in Result.__struct_fields__}
    common["notes"] = [each for each in answer.notes if each.code != "rule-changed"]
    return RulesChanged(**common, rules=[*differences(before, after)])


def _new_row(body: Body, state: State, groups: list[RuleGroup], names: dict[str, str]) -> Body:
    """Returns the arguments of `rule` that add a row, and adds the row's labels to `names`."""
    group = next((each for each in groups if each.key == body["table"]), None)
    given = body.get("values")
    if not group or group.blank is None or not isinstance(given, dict):
        raise NotUnderstood("bad-request")
    name = read_text(as_text(body.get("name")))
    word = "_".join(re.findall(r"\w+", name.lower()))
    key = f"{group.key}.{(word if word[:1].isalpha() else f'n{word}')[:_LONGEST_IDENTIFIER]}"
    # `rule` would take a known name for that row, and replace it.
    if not {fold_keyword(name), fold_keyword(key.partition(".")[2])}.isdisjoint(
        _spellings(state, group.key)
    ):
        raise Refusal("bad-rules.name", key=key, text=name, other=key)
    names[key], row = name, {"names": [name]}
    for field in group.blank:
        inner = field.key.partition(".")[2]
        names[place := f"{key}.{inner}"] = field.label
        if text := as_text(given.get(field.key, "")).strip():
            row[inner] = read_value(place, text, state.game.Rules)
    pairs = ", ".join(f"{inner} = {toml_value(value)}" for inner, value in row.items())
    return {"key": key, "value": f"{{{pairs}}}"}


def _spellings(state: State, table: str) -> set[str]:
    rules = state.rules
    translator, kind = Translator("en", rules.names()), rules.row_kinds()[table]
    return {
        fold_keyword(w) for row in rules.keywords(kind) for w in translator.spellings(kind, row)
    }


def _explain_removal(refusal: Refusal, args: Body, names: dict[str, str]) -> Refusal:
    """Rewords the refusal to remove a row that another rule refers to, blaming the removal."""
    if refusal.key != "bad-rules.choice" or not args.get("remove"):
        return refusal
    row = names.get(str(args.get("key")), "").rpartition(" · ")[2]
    return Refusal("bad-rules.in-use", key=refusal.details["key"], text=row)


def _with_rule_labels(refusal: Refusal, names: dict[str, str], lang: str) -> Refusal:
    """Replaces rule keys in a refusal with labels, and sets the form field to highlight."""
    details, translator = dict(refusal.details), Translator(lang)
    if not isinstance(key := details.get("key"), str):
        return refusal
    for each in ("key", "other"):
        if details.get(each) in names:
            details[each] = translator.say("rule-editor.name", name=names[details[each]])
    wording = f"{refusal.key}.screen"
    named = Refusal(wording if translator.knows(f"error.{wording}") else refusal.key, **details)
    return named.in_field(key.rpartition(".")[2] if key.count(".") > 1 else "name")


@operation("GET", "/screen/rulebook", gm=True)
def rulebook(call: Call) -> RuleBookView:
    with call.session.snapshot() as projection:
        state, translator = projection.campaign, projection.translator(call.lang)
    return rulebook_view(state, GAMES.folder(state.game.name), translator)
