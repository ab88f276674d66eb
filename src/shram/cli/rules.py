"""`rules`: every value in force, or a file to start from."""

from collections.abc import Iterator

from rich.text import Text

from shram.catalogue import Speaker
from shram.cli import results
from shram.cli.paint import line
from shram.core.house import shown_value
from shram.language.answers import Answer


def render(answer: Answer, speaker: Speaker) -> Iterator[Text]:
    if "template" in answer:
        yield Text(answer["template"]["text"].rstrip())
    elif "rules" in answer:
        yield from _listing(answer, speaker)
    else:
        yield from results.render(answer, speaker)


def _listing(answer: Answer, speaker: Speaker) -> Iterator[Text]:
    yield Text(speaker.say("rules.title", game=answer["game"]), "bold")
    for table in answer["tables"]:
        yield Text("\n" + table["text"], "bold")
        rules = [rule for rule in answer["rules"] if rule["key"].startswith(table["key"] + ".")]
        width = max(len(rule["key"]) for rule in rules)
        yield from (_rule(rule, width, speaker) for rule in rules)
    yield Text("\n" + speaker.say("rules.footer"), "dim")


def _rule(rule: Answer, width: int, speaker: Speaker) -> Text:
    own, mark = rule["origin"] == "house", speaker.word("origin", rule["origin"])
    if own and rule["stock"] is not None:
        mark += "; " + speaker.say("rules.stock", stock=shown_value(rule["stock"]))
    return line(
        (f"  {rule['key']:{width}}  ", "cyan"),
        (f"{shown_value(rule['value']):6}", "bold yellow" if own else "bold"),
        f"  {rule['text']} ",
        (f"[{mark}]", "yellow" if own else "dim"),
    )
