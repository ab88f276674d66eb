"""What a command did: each character's change, with its explanation, notes and prompts."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rich.text import Text

from shram.catalogue import Speaker
from shram.cli import gauges
from shram.cli.paint import line, with_mark
from shram.cli.sheets import clock_text, tag_line
from shram.language.answers import Answer
from shram.language.tags import tags

_CLOCK_VERBS = ("next", "wait", "initiative", "undo", "redo", "amend")
# The particulars worth repeating after a verb, beside any alarm.
_TAGS_AFTER = {
    "hit": ("penalty", "bleeding", "wound", "stage"),
    "damage": ("penalty", "stage"),
    "armor": ("armor", "piece"),
    "equip": ("weapon",),
    "wear": ("armor", "wear"),
    "repair": ("armor",),
    "stage": ("stage",),
    "weakness": ("weakness",),
    "defeat": ("defeat", "defeated"),
    "wait": ("recovery",),
    "next": ("condition",),
    "initiative": (),
}
_MOST_SHOWN = 60


def render(answer: Answer, speaker: Speaker) -> Iterator[Text]:
    if answer["verb"] in _CLOCK_VERBS[:3]:
        yield Text(clock_text(answer["table"], speaker), "bold")
    yield from account(answer, speaker, {sheet["name"]: sheet for sheet in answer["characters"]})
    if answer["verb"] in _CLOCK_VERBS[3:]:
        yield Text(clock_text(answer["table"], speaker), "dim")


def account(
    entry: Answer, speaker: Speaker, sheets: Mapping[str, Any] | None = None
) -> Iterator[Text]:
    """Without `sheets` this is an old entry, whose prompts have had their day."""
    told: dict[str | None, list[Answer]] = {}
    for each in (*entry["notes"], *(entry["prompts"] if sheets is not None else ())):
        told.setdefault(each["name"], []).append(each)
    hits = {hit["target"]: hit for hit in entry.get("hits", ())}
    checks = {check["name"]: check for check in entry.get("checks", ())}
    if None in hits:
        yield Text(speaker.say("table.damage", **hits[None]), "bold")
        yield from _steps(hits[None], speaker)
    yield from (text for each in told.pop(None, ()) for text in _told(each, "", speaker))
    changes = [each for each in entry.get("changes", ()) if _is_news(each, entry, told)]
    for change in changes[:_MOST_SHOWN]:
        name = change["name"]
        yield gauges.change(name, change["before"], change["after"], speaker)
        if name in hits:
            yield from _steps(hits[name], speaker)
        if name in checks and checks[name]["modifier"] is not None:
            key = "table.value" if "value" in checks[name] else "table.modifier"
            yield Text("  " + speaker.say(key, **checks[name]), "bold")
        if sheets and name in sheets and (shown := _particulars(entry, sheets[name], speaker)):
            yield line("  ", shown)
        yield from (text for each in told.pop(name, ()) for text in _told(each, "  ", speaker))
    if len(changes) > _MOST_SHOWN:
        yield Text(f"… +{len(changes) - _MOST_SHOWN}", "dim")
    yield from (
        text for group in told.values() for each in group for text in _told(each, "", speaker)
    )


def _is_news(change: Answer, entry: Answer, told: Mapping[str | None, Any]) -> bool:
    unremarkable = change["before"] == change["after"] and change["name"] not in told
    return not (unremarkable and entry["verb"] in ("next", "wait", "initiative"))


def _particulars(entry: Answer, sheet: Answer, speaker: Speaker) -> Text:
    codes = _TAGS_AFTER.get(entry["verb"])
    return tag_line(
        tag
        for tag in tags(sheet, speaker)
        if tag.level == "alarm" or (tag.level != "detail" if codes is None else tag.code in codes)
    )


def _steps(hit: Answer, speaker: Speaker) -> Iterator[Text]:
    if hit["attacker"] or hit["weapon"]:
        parts = (hit["attacker"] and speaker.say("table.attacker", **hit), hit["weapon"])
        yield Text("  " + " · ".join(filter(None, parts)), "dim")
    rows: Sequence[Any] = [step["text"].partition(": ") for step in hit["steps"]]
    width = max(len(label) for label, _, _ in rows)
    for label, _, formula in rows:
        yield line(f"  {label:{width}}   ", with_mark(formula))


def _told(told: Answer, indent: str, speaker: Speaker) -> Iterator[Text]:
    text = told["text"]
    if indent:
        text = text.removeprefix(f"{told['name']}: ")
        text = text[:1].upper() + text[1:]
    if "answers" not in told:
        yield line(indent, with_mark(text))
        return
    yield line(indent, with_mark(f"? {text}", "magenta"))
    yield from (Text(f"{indent}    {offer['text']}", "cyan") for offer in told["answers"])
