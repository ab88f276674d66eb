"""`campaigns`: each with the path that `-c` takes."""

from collections.abc import Iterator

from shram.cli.styled_text import Line, styled, wrapped
from shram.i18n import Translator
from shram.service.verbs.campaign import CampaignList


def render(answer: CampaignList, translator: Translator) -> Iterator[Line]:
    for each in answer.campaigns:
        facts = [translator.say("shelf.put-away")] * each.put_away
        if each.game:
            facts += [
                translator.word("game", each.game),
                translator.say("shelf.entries", n=each.entries),
            ]
        yield Line((each.title or each.name, "bold"), ("  " + " · ".join(facts), "dim"))
        yield styled(f"  {each.path}", "cyan")
        if each.trouble:
            yield from wrapped("  ", styled(each.trouble, "red"))
    yield from (line for note in answer.notes for line in wrapped("", styled(str(note.text))))
