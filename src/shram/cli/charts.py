"""Chances as bars."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from shram.cli.styled_text import Line, styled, window_width
from shram.i18n import Translator

_CELLS, _FEWEST_CELLS = 24, 8


class Bar(NamedTuple):
    label: Line
    chance: float
    colour: str = "cyan"
    aside: str = ""


def decimal(value: float, translator: Translator) -> str:
    """One decimal place, or two digits that count if that would leave fewer."""
    text = f"{value:.2g}" if 0.001 <= value < 1 else f"{value:.1f}"
    return text.replace(".", translator.say("decimal-point"))


def percent(chance: float, translator: Translator) -> str:
    """Only what is certain reads 100%, and only what cannot be 0%."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    text = "<0.1%" if chance < 0.001 else ">99.9%" if chance > 0.999 else f"{chance:.1%}"
    return text.replace(".", translator.say("decimal-point"))


def interval(low: float, high: float, translator: Translator) -> str:
    """An end too near 0 or 1 to be written is left open."""
    if high < 0.001:
        return translator.say("odds.below", high=percent(0.001, translator))
    if low > 0.999:
        return translator.say("odds.above", low=percent(0.999, translator))
    if low < 0.001 and high <= 0.999:
        return translator.say("odds.up-to", high=percent(high, translator))
    if high > 0.999 and low >= 0.001:
        return translator.say("odds.from", low=percent(low, translator))
    return f"{percent(low, translator)} – {percent(high, translator)}"


def chart(bars: Sequence[Bar], translator: Translator) -> Iterator[Line]:
    labels, asides = max(bar.label.width for bar in bars), max(len(bar.aside) for bar in bars)
    cells = min(_CELLS, max(_FEWEST_CELLS, window_width() - labels - min(asides, 16) - 15))
    for label, chance, colour, aside in bars:
        full = min(round(chance * cells), cells - (chance < 1))
        yield Line(
            "  ",
            label.padded(labels + 2),
            ("█" * full, colour),
            ("░" * (cells - full), "dim"),
            f" {percent(chance, translator):>6}",
            styled(f"  {aside}" if aside else "", "dim"),
        )
