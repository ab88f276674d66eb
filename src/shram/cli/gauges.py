"""Draws health as a bar, a ladder or a row of boxes."""

from collections.abc import Iterator

from shram.cli.styled_text import StyledLine, flow, styled
from shram.engine.health_summary import MOST_BOXES_DRAWN, Bar, Boxes, HealthSummary, Ladder
from shram.i18n import Translator
from shram.views.entries import ChangeView
from shram.views.sheets import PublicSheet

Health = HealthSummary | PublicSheet

_CELLS = 10
_COLOURS = {
    "normal": "green",
    "whole": "green",
    "healthy": "green",
    "grazed": "green",
    "severe": "red",
    "fading": "red",
    "critical": "bold red",
    "dying": "bold red",
    "out": "dim",
    "dead": "dim",
}
# From the worst damage to the mildest.
_MARK_COLOURS = ("bold red", "red", "yellow")


def state_word(state: str, word: str) -> StyledLine:
    return styled(word, _COLOURS.get(state, "yellow"))


def gauge(health: Health) -> StyledLine:
    colour, dead = _COLOURS.get(health.state, "yellow"), health.state == "dead"
    match health.gauge():
        case Boxes() as boxes:
            return _track(boxes)
        case Ladder(left, whole):
            marks = "" if dead else "●" * int(left) + "◐" * (left != int(left))
            return StyledLine((marks, colour), ("○" * (whole - len(marks)), "dim"))
        case Bar(hp, most):
            # Rounding must not fill the bar of someone hurt, or empty it while HP remain.
            cells = 0 if dead else min(max(round(hp * _CELLS / most), hp > 0), _CELLS - (hp < most))
            return StyledLine(("▰" * cells, colour), ("▱" * (_CELLS - cells), "dim"))
    return StyledLine()


def _track(boxes: Boxes) -> StyledLine:
    counts = [
        (m.sign, m.boxes, colour) for m, colour in zip(boxes.marks, _MARK_COLOURS, strict=False)
    ]
    counts.append((".", boxes.total - boxes.filled, "dim"))
    if boxes.total > MOST_BOXES_DRAWN:
        return StyledLine(
            "[", styled(" ").join(styled(f"{m}×{n}", s) for m, n, s in counts if n), "]"
        )
    return StyledLine("[", *((mark * count, style) for mark, count, style in counts), "]")


def points(health: Health, translator: Translator) -> str:
    bar = health.gauge()
    return f"{translator.number(bar.hp)}/{bar.most}" if isinstance(bar, Bar) else ""


def change(indent: str, view: ChangeView, translator: Translator) -> Iterator[StyledLine]:
    """Draws a change of health, such as `Борис  100 → 88 HP  ▰▰▰▰▰▰▰▰▰▱  В норме`."""
    if view.after:
        news = _change_parts(view.before or view.after, view.after, translator)
        news.append(_states(view.after.state, view.before_text, view.after_text or ""))
    else:
        news = [styled(translator.say("table.removed"), "dim")]
    return _line(indent, view.name, news)


def sheet_line(
    sheet: PublicSheet, translator: Translator, before: Health | None = None
) -> Iterator[StyledLine]:
    earlier = translator.agreeing(sheet.gender).word("state", (before or sheet).state)
    states = _states(sheet.state, earlier, sheet.state_word(translator))
    return _line("", sheet.name, [*_change_parts(before or sheet, sheet, translator), states])


def _line(indent: str, name: str, news: list[StyledLine]) -> Iterator[StyledLine]:
    return flow(
        StyledLine(indent), [styled(name, "bold"), *news], StyledLine("  "), len(indent) + 2
    )


def _states(state: str, earlier: str | None, now: str) -> StyledLine:
    lead = f"{earlier} → " if earlier and earlier != now else ""
    return StyledLine((lead, "dim"), state_word(state, now))


def _change_parts(before: Health, after: Health, translator: Translator) -> list[StyledLine]:
    match before.gauge(), after.gauge():
        case Bar(hp=old), Bar(hp=new) if old != new:
            parts = [
                styled(f"{translator.number(old)} → {translator.number(new)} HP", "bold"),
                gauge(after),
            ]
        case _, Bar():
            parts = [styled(f"{points(after, translator)} HP"), gauge(after)]
        case _:
            was, now = gauge(before), gauge(after)
            parts = [now if was.plain == now.plain else StyledLine(was, " → ", now)]
    return parts
