"""Draws the reference answers: `help`, and the list of `rules` in force."""

import re
from collections.abc import Iterator
from itertools import groupby

from shram.cli.styled_text import StyledLine, flow, styled, window_width, wrapped
from shram.commands.help import HelpPage
from shram.core.house import shown_value
from shram.i18n import Translator
from shram.service.verbs.campaign import Help
from shram.service.verbs.rules import RuleList
from shram.views.rules import RuleView

_NARROW = 60


def help_lines(answer: Help, translator: Translator) -> Iterator[StyledLine]:
    pages = answer.help
    if len({page.verb for page in pages}) > 1:
        yield from _overview(pages, translator)
        return
    for page in pages:
        text = page.text
        game = f" ({translator.word('game', page.game)})" if page.game else ""
        yield from wrapped("", StyledLine((text.summary, "bold"), (game, "dim")))
        parts = (styled(part, "cyan") for part in re.split(r" (?=\[)", f"shram {text.usage}"))
        yield from flow(StyledLine("  "), parts, StyledLine(" "), 6)
        for more in text.more:
            yield from wrapped("  ", styled(more))
        yield styled(translator.say("guide.examples"), "bold")
        yield from (styled(f"  shram {example}") for example in text.examples)
        if page is not pages[-1]:
            yield StyledLine()


def _overview(pages: list[HelpPage], translator: Translator) -> Iterator[StyledLine]:
    def names(page: HelpPage) -> StyledLine:
        return styled("  " + " · ".join(dict.fromkeys((page.text.name, page.verb))), "cyan")

    narrow = window_width() < _NARROW
    width = 0 if narrow else max(names(page).width for page in pages)
    yield from wrapped("", styled(translator.say("guide.title"), "bold"))
    for topic, group in groupby(pages, lambda page: page.topic):
        yield styled("\n" + translator.word("topic", topic), "bold")
        for page in group:
            head = StyledLine(names(page).padded(width), "  ")
            yield from wrapped(head, styled(page.text.summary), 6 if narrow else None)
    yield StyledLine()
    for sentence in translator.say("guide.footer").split("\n"):
        yield from wrapped("", styled(sentence))


def rule_lines(answer: RuleList, translator: Translator) -> Iterator[StyledLine]:
    yield styled(translator.say("rules.title", game=answer.game), "bold")
    for table in answer.tables:
        yield styled("\n" + table.text, "bold")
        rules = [rule for rule in answer.rules if rule.key.startswith(table.key + ".")]
        width = max(len(rule.key) for rule in rules)
        yield from (line for rule in rules for line in _rule(rule, width, translator))
    yield StyledLine()
    yield from wrapped("", styled(translator.say("rules.footer"), "dim"))


def _rule(rule: RuleView, width: int, translator: Translator) -> Iterator[StyledLine]:
    own, mark = rule.origin == "house", translator.word("origin", rule.origin)
    if own and rule.stock is not None:
        mark += "; " + translator.say("rules.stock", stock=shown_value(rule.stock))
    value = (f"{shown_value(rule.value):6}  ", "bold yellow" if own else "bold")
    meaning = StyledLine(f"{rule.text} ", (f"[{mark}]", "yellow" if own else "dim"))
    return wrapped(StyledLine((f"  {rule.key:{width}}  ", "cyan"), value), meaning, 6)
