"""`rules`: every value in force, or a file to start from."""

from collections.abc import Iterator

from shram.cli import results
from shram.cli.styled_text import Line, styled, wrapped
from shram.core.house import shown_value
from shram.i18n import Translator
from shram.service.verbs.rules import RuleList, RuleTemplate
from shram.views.answers import Result
from shram.views.rules import RuleView


def render(answer: Result | RuleList | RuleTemplate, translator: Translator) -> Iterator[Line]:
    if isinstance(answer, RuleTemplate):
        yield styled(answer.template.text.rstrip())
    elif isinstance(answer, RuleList):
        yield from _listing(answer, translator)
    else:
        yield from results.render(answer, translator)


def _listing(answer: RuleList, translator: Translator) -> Iterator[Line]:
    yield styled(translator.say("rules.title", game=answer.game), "bold")
    for table in answer.tables:
        yield styled("\n" + table.text, "bold")
        rules = [rule for rule in answer.rules if rule.key.startswith(table.key + ".")]
        width = max(len(rule.key) for rule in rules)
        yield from (line for rule in rules for line in _rule(rule, width, translator))
    yield Line()
    yield from wrapped("", styled(translator.say("rules.footer"), "dim"))


def _rule(rule: RuleView, width: int, translator: Translator) -> Iterator[Line]:
    own, mark = rule.origin == "house", translator.word("origin", rule.origin)
    if own and rule.stock is not None:
        mark += "; " + translator.say("rules.stock", stock=shown_value(rule.stock))
    value = (f"{shown_value(rule.value):6}  ", "bold yellow" if own else "bold")
    meaning = Line(f"{rule.text} ", (f"[{mark}]", "yellow" if own else "dim"))
    return wrapped(Line((f"  {rule.key:{width}}  ", "cyan"), value), meaning, 6)
