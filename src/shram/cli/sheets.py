"""`show`: the table at a glance, and full sheets."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from shram.catalogue import Speaker
from shram.cli import gauges
from shram.cli.paint import line
from shram.language.answers import Answer
from shram.language.tags import Tag, tags

_STYLES = {"alarm": "bold red", "harm": "yellow", "plain": "dim", "detail": ""}


def clock_text(table: Mapping[str, Any], speaker: Speaker) -> str:
    turn = [speaker.say("table.turn", **table)] if table["turn"] else []
    return " · ".join([speaker.say("table.clock", **table), *turn])


def tag_text(tag: Tag) -> Text:
    return Text(f"! {tag.text}" if tag.level == "alarm" else tag.text, _STYLES[tag.level])


def tag_line(found: Iterable[Tag]) -> Text:
    return Text(" · ", "dim").join(map(tag_text, found))


def render(answer: Answer, speaker: Speaker) -> Iterator[RenderableType]:
    if "order" not in answer:
        for sheet in answer["characters"]:
            yield gauges.change(sheet["name"], None, sheet, speaker)
            yield from (line("  ", tag_text(tag)) for tag in tags(sheet, speaker))
        return
    yield Text(clock_text(answer["table"], speaker), "bold")
    yield _table(answer, speaker) if answer["characters"] else speaker.say("table.empty")
    if answer["weapons"]:
        yield Text(speaker.say("table.weapons"), "bold")
        yield from (_weapon(card, speaker) for card in answer["weapons"])


def _table(answer: Answer, speaker: Speaker) -> RenderableType:
    from rich.table import Table

    places = {name: n for n, slot in enumerate(answer["order"]) for name in slot["names"]}
    table = Table.grid(padding=(0, 2, 0, 0))
    table.add_column(justify="right", no_wrap=True)
    table.add_column(max_width=24, overflow="fold", style="bold")
    table.add_column(no_wrap=True)
    table.add_column(no_wrap=True)
    table.add_column(overflow="fold")
    for sheet in sorted(answer["characters"], key=lambda s: places.get(s["name"], len(places))):
        pointer = "▸ " if sheet["name"] in answer["table"]["turn"] else "  "
        place = "" if sheet["initiative"] is None else speaker.number(sheet["initiative"])
        shown = tag_line(tag for tag in tags(sheet, speaker) if tag.level != "detail")
        health = line(gauges.gauge(sheet), f" {gauges.points(sheet, speaker)}".rstrip())
        state = gauges.state_word(sheet, speaker)
        table.add_row(Text(pointer + place), Text(sheet["name"]), health, state, shown)
    return table


def _weapon(card: Mapping[str, Any], speaker: Speaker) -> Text:
    parts = []
    for strike in card["strikes"]:
        bonus = (
            speaker.number(strike["contribution"], signed=True) if strike["contribution"] else ""
        )
        name = f"{strike['name']}=" if strike["name"] else ""
        parts.append(name + speaker.word("mechanism", strike["mechanism"]) + bonus)
    if card["quality"]:
        parts.append(speaker.say("table.quality", **card))
    return line(f"  {card['name']}  ", (" · ".join(parts), "dim"))
