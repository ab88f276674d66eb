"""The rule book: a game's `rulebook.toml`, filled with the values in force.

A paragraph's text has placeholders such as `{bands.partial}` or `{dying.seconds:time}`, with the
formats of any message. With `each`, it is repeated for the rows of that table of the rules: `{row}`
is the row's name, and `*` in a key stands for it.
"""

import tomllib
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Literal

from shram.core.records import Record, View, convert
from shram.core.rulebook import Origin
from shram.engine.state import State
from shram.i18n import Translator, capital, identifiers
from shram.views.answers import Done

Kind = Literal["crib", "checklist", "rules"]
Style = Literal["text", "item", "step"]


class WrittenParagraph(Record, frozen=True, forbid_unknown_fields=True):
    ru: str
    en: str
    style: Style = "text"
    # The origin of the statement. Each value in it has an origin of its own.
    origin: Origin | None = None
    each: str | None = None
    # A key whose value must be true, or false, for it to be shown.
    when: str | None = None
    unless: str | None = None
    section: str | None = None


class WrittenSection(Record, frozen=True, forbid_unknown_fields=True):
    key: str
    ru: str
    en: str
    paragraphs: list[WrittenParagraph]
    kind: Kind = "rules"
    # Keys of the rules, or their beginnings.
    rules: list[str] = []
    # Codes of the steps of an explanation.
    steps: list[str] = []


class Part(View, frozen=True):
    text: str
    # Both are set for a value of the rules.
    key: str | None = None
    origin: str | None = None


class Paragraph(View, frozen=True):
    style: Style
    origin: str | None
    text: str
    parts: list[Part]
    # Where the reader finds more.
    section: str | None


class Section(View, frozen=True):
    key: str
    kind: Kind
    title: str
    rules: list[str]
    paragraphs: list[Paragraph]


class RuleBookView(Done, frozen=True, kw_only=True):
    game: str
    sections: list[Section]
    # The section for each code of a step.
    steps: dict[str, str]
    origins: dict[str, str]


@cache
def written_sections(folder: Path) -> list[WrittenSection]:
    text = (folder / "rulebook.toml").read_text(encoding="utf-8")
    return convert(tomllib.loads(text)["sections"], list[WrittenSection])


def rulebook_view(state: State, folder: Path, translator: Translator) -> RuleBookView:
    """`folder` is the game's."""
    written, filler = written_sections(folder), _Filler(state, translator)
    sections = [
        Section(
            section.key,
            section.kind,
            getattr(section, translator.lang),
            [k for k in state.book.values() if any(_is_under(k, each) for each in section.rules)],
            [made for each in section.paragraphs for made in filler.paragraphs(each)],
        )
        for section in written
    ]
    return RuleBookView(
        game=state.game.name,
        sections=sections,
        steps={code: section.key for section in written for code in section.steps},
        origins={each: translator.word("origin", each) for each in identifiers("origin")},
    )


def _is_under(key: str, beginning: str) -> bool:
    return f"{key}.".startswith(f"{beginning}.")


class _Filler:
    def __init__(self, state: State, translator: Translator) -> None:
        self.rules, self.translator = state.rules, translator
        self.kinds = state.rules.row_kinds()

    def paragraphs(self, written: WrittenParagraph) -> Iterator[Paragraph]:
        for row in getattr(self.rules, written.each) if written.each else [""]:
            origin, deciding = written.origin, (written.when or written.unless or "")
            if deciding := deciding.replace("*", row):
                if bool(self._value(deciding)) != bool(written.when):
                    continue
                # A paragraph that is shown because of a house rule or a suggestion says so.
                own = self.rules.origin(deciding)
                origin = own if own in ("house", "suggested") else origin or own
            parts = list(self._parts(written, row))
            text = "".join(part.text for part in parts)
            yield Paragraph(written.style, origin, text, parts, written.section)

    def _parts(self, written: WrittenParagraph, row: str) -> Iterator[Part]:
        for text, field, spec, _ in Formatter().parse(getattr(written, self.translator.lang)):
            if text:
                yield Part(text)
            if field == "row":
                yield Part(capital(self.translator.word(self.kinds[written.each or ""], row)))
            elif field:
                key = field.replace("*", row)
                yield Part(self._show(self._value(key), spec or ""), key, self.rules.origin(key))

    def _value(self, key: str) -> object:
        """From the rules themselves, which fill in what a house row has left out."""
        value: object = self.rules
        for name in key.split("."):
            value = value[name] if isinstance(value, dict) else getattr(value, name)
        return value

    def _show(self, value: object, spec: str) -> str:
        if isinstance(value, bool):
            return self.translator.word("answer", "yes" if value else "no")
        if isinstance(value, Fraction):
            return str(value)
        if value == ():
            return "—"
        return self.translator.show(value, spec)
