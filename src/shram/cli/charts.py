"""Draws probabilities as bar charts."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from shram.cli.styled_text import StyledLine, styled, window_width
from shram.i18n import Translator

_CELLS, _FEWEST_CELLS = 24, 8


class ChanceBar(NamedTuple):
    label: StyledLine
    chance: float
    colour: str = "cyan"
    remark: str = ""


def decimal(value: float, translator: Translator) -> str:
    """Formats with one decimal place, or with two significant digits if below 1."""
    text = f"{value:.2g}" if 0.001 <= value < 1 else f"{value:.1f}"
    return text.replace(".", translator.say("decimal-point"))


def percent(chance: float, translator: Translator) -> str:
    """Formats a probability. Only a certainty reads 100%, and only an impossibility 0%."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    text = "<0.1%" if chance < 0.001 else ">99.9%" if chance > 0.999 else f"{chance:.1%}"
    return text.replace(".", translator.say("decimal-point"))


def interval(low: float, high: float, translator: Translator) -> str:
    """Formats a confidence interval, leaving out an end that is too near 0 or 1 to print."""
    if high < 0.001:
        return translator.say("odds.below", high=percent(0.001, translator))
    if low > 0.999:
        return translator.say("odds.above", low=percent(0.999, translator))
    if low < 0.001 and high <= 0.999:
        return translator.say("odds.up-to", high=percent(high, translator))
    if high > 0.999 and low >= 0.001:
        return translator.say("odds.from", low=percent(low, translator))
    return f"{percent(low, translator)} – {percent(high, translator)}"


def chart(bars: Sequence[ChanceBar], translator: Translator) -> Iterator[StyledLine]:
    label_width = max(bar.label.width for bar in bars)
    remark_width = max(len(bar.remark) for bar in bars)
    cells = min(
        _CELLS, max(_FEWEST_CELLS, window_width() - label_width - min(remark_width, 16) - 15)
    )
    for label, chance, colour, remark in bars:
        full = min(round(chance * cells), cells - (chance < 1))
        yield StyledLine(
            "  ",
            label.padded(label_width + 2),
            ("█" * full, colour),
            ("░" * (cells - full), "dim"),
            f" {percent(chance, translator):>6}",
            styled(f"  {remark}" if remark else "", "dim"),
        )
