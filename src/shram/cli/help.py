"""`help`: the list of verbs, or one verb with its examples."""

from collections.abc import Iterator
from itertools import groupby

from rich.text import Text

from shram.catalogue import Speaker
from shram.cli.paint import line
from shram.language.answers import Answer


def render(answer: Answer, speaker: Speaker) -> Iterator[Text]:
    pages = answer["help"]
    if len({page["verb"] for page in pages}) > 1:
        yield from _overview(pages, speaker)
        return
    for page in pages:
        text = page["text"]
        game = f" ({speaker.word('game', page['game'])})" if page["game"] else ""
        yield line((text["summary"], "bold"), (game, "dim"))
        yield Text(f"  shram {text['usage']}", "cyan")
        yield from (Text(f"  {more}") for more in text["more"])
        yield Text(speaker.say("guide.examples"), "bold")
        yield from (Text(f"  shram {example}") for example in text["examples"])
        if page is not pages[-1]:
            yield Text()


def _overview(pages: list[Answer], speaker: Speaker) -> Iterator[Text]:
    def names(page: Answer) -> str:
        return " · ".join(dict.fromkeys((page["text"]["name"], page["verb"])))

    width = max(len(names(page)) for page in pages)
    yield Text(speaker.say("guide.title"), "bold")
    for topic, group in groupby(pages, lambda page: page["topic"]):
        yield Text("\n" + speaker.word("topic", topic), "bold")
        yield from (line((f"  {names(p):{width}}  ", "cyan"), p["text"]["summary"]) for p in group)
    yield Text("\n" + speaker.say("guide.footer"))
