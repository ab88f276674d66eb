"""`log`: the history, round by round."""

from collections.abc import Iterator
from itertools import groupby

from rich.text import Text

from shram.catalogue import Speaker
from shram.cli.paint import line
from shram.cli.results import account
from shram.language.answers import Answer


def render(answer: Answer, speaker: Speaker) -> Iterator[Text]:
    if answer["more"] or not answer["entries"]:
        yield Text(speaker.say("log.more" if answer["more"] else "log.empty"), "dim")
    for (scene, round_), entries in groupby(answer["entries"], lambda e: (e["scene"], e["round"])):
        yield Text(speaker.say("log.round", scene=scene, round=round_), "bold underline")
        for entry in entries:
            yield from _entry(entry, speaker)


def _entry(entry: Answer, speaker: Speaker) -> Iterator[Text]:
    number, indent = (f"{entry['entry']:>4}  ", "bold"), " " * 6
    if entry["undone"]:
        yield line(
            number, (entry["text"], "dim strike"), (f"  [{speaker.say('log.undone')}]", "red")
        )
        return
    mark = f"  [{speaker.say('log.corrected', **entry)}]" if entry["corrected_by"] else ""
    yield line(number, (entry["text"], "cyan"), (mark, "yellow"))
    named = {told["name"] for told in entry["notes"]} | {hit["target"] for hit in entry["hits"]}
    changes = [c for c in entry["changes"] if c["before"] != c["after"] or c["name"] in named]
    yield from (line(indent, text) for text in account(entry | {"changes": changes}, speaker))
    if entry["rolls"]:
        dice = [f"d{roll['sides']}={roll['face']}" for roll in entry["rolls"]]
        yield Text(indent + speaker.say("log.dice", dice=dice), "dim")
