"""`recap`: plain lines, never broken, to be copied."""

from collections.abc import Iterator

from shram.cli.styled_text import Line
from shram.i18n import Translator
from shram.service.verbs.log import Recap


def render(answer: Recap, translator: Translator) -> Iterator[Line]:
    return map(Line, answer.recap.split("\n"))
