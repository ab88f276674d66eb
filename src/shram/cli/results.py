"""What a command did: each character's change, with its explanation, notes and prompts."""

from collections.abc import Container, Iterator, Mapping

from msgspec import UNSET
from msgspec.structs import asdict

from shram.cli import gauges
from shram.cli.sheets import tag_lines
from shram.cli.styled_text import Line, styled, with_mark, wrapped
from shram.core.text import some
from shram.i18n import Translator, capital
from shram.views.answers import Answer, Checked, Result
from shram.views.entries import Account, ChangeView, HitView
from shram.views.notes import NoteView, PromptView
from shram.views.sheets import PublicSheet, Tag
from shram.views.table import SlotView, clock_text, shown_round

_MOVE_THE_CLOCK = ("next", "wait", "recover", "hospital", "initiative", "start", "end-fight")
_STEP_THROUGH_HISTORY = ("undo", "redo", "amend")
# The particulars worth repeating after a verb, beside any alarm.
_USUAL_TAGS = (
    "stabilized",
    "unconscious",
    "condition",
    "penalty",
    "limited",
    "bleeding",
    "affliction",
)
_TAGS_AFTER = {
    "hit": ("penalty", "limited", "bleeding", "wound"),
    "damage": (
        "penalty",
        "limited",
    ),
    **dict.fromkeys(("add", "spawn", "start"), ("armor", "weapon", "hidden", "side")),
    "bench": ("benched",),
    "note": ("note",),
    "template": (),
    "set": (*_USUAL_TAGS, "tier", "usual-tier", "body", "recovery", "side"),
    "wound": (*_USUAL_TAGS, "wound", "scar"),
    "treat": (*_USUAL_TAGS, "wound", "recovery"),
    "armor": ("armor", "piece"),
    "equip": ("weapon",),
    "wear": ("armor", "wear"),
    "repair": ("armor",),
    "stage": ("stage",),
    "weakness": ("weakness",),
    "defeat": ("defeat",),
    "hide": ("hidden",),
    **dict.fromkeys(("wait", "recover", "hospital"), ("recovery",)),
    "next": ("condition",),
    "initiative": (),
    "check": (),
    **dict.fromkeys(_STEP_THROUGH_HISTORY, (*_USUAL_TAGS, "wound")),
}
# A tag is left out when a note or a prompt has just said the same.
_SAID_BY = {"unstabilized": "stabilize", "count": "bleeding", "recovery": "not-recovering"}
_MOST_SHOWN = 60


def render(answer: Answer, translator: Translator) -> Iterator[Line]:
    verb, table = answer.verb, answer.table
    if verb in _MOVE_THE_CLOCK:
        yield from wrapped("", styled(clock_text(table, translator), "bold"), 2)
    yield from account(answer, translator, {sheet.name: sheet for sheet in answer.characters})
    if isinstance(answer, Result) and answer.order:
        yield from wrapped("", styled(_order(answer.order, translator), "dim"), 2)
    if verb in ("wait", "recover", "hospital") and not shown_round(table.round):
        yield from wrapped("", styled(translator.say("table.after-rest"), "dim"))
    if verb in _STEP_THROUGH_HISTORY:
        yield from wrapped("", styled(clock_text(table, translator), "dim"), 2)


def _order(order: list[SlotView], translator: Translator) -> str:
    slots = order[:_MOST_SHOWN]
    return " · ".join(
        f"{', '.join(some(s.names))} ({translator.number(s.initiative or 0)})" for s in slots
    )


def account(
    entry: Answer | Account,
    translator: Translator,
    sheets: Mapping[str, PublicSheet] | None = None,
    indent: str = "",
) -> Iterator[Line]:
    """Without `sheets` this is an old entry, whose prompts have had their day."""
    told: dict[str | None, list[NoteView]] = {}
    for each in (*entry.notes, *(entry.prompts if sheets is not None else ())):
        told.setdefault(each.name, []).append(each)
    decided = entry if isinstance(entry, Result | Account) else None
    hits = {hit.target: hit for hit in decided.hits} if decided else {}
    checks = {check.name: check for check in entry.checks} if isinstance(entry, Checked) else {}
    inner = indent + "  "
    if None in hits:
        yield Line(indent, (translator.say("table.damage", **asdict(hits[None])), "bold"))
        yield from _steps(hits[None], inner, translator)
    yield from (line for each in told.pop(None, ()) for line in _told(each, indent, named=True))
    changes = [c for c in decided.changes if _is_news(c, entry.verb, told)] if decided else []
    # Of a crowd only the first are shown, but no note about the rest is lost.
    for change in changes[:_MOST_SHOWN]:
        name = change.name
        said = told.pop(name, [])
        yield from gauges.change(indent, name, change.before, change.after, translator)
        if name in hits:
            yield from _steps(hits[name], inner, translator)
        if name in checks and checks[name].modifier is not None:
            key = "table.value" if checks[name].value is not UNSET else "table.modifier"
            yield Line(inner, (translator.say(key, **asdict(checks[name])), "bold"))
        if sheets and name in sheets:
            yield from tag_lines(inner, _particulars(entry.verb, sheets[name], said, translator))
        yield from (line for each in said for line in _told(each, inner, named=False))
    if len(changes) > _MOST_SHOWN:
        yield Line(indent, (f"… +{len(changes) - _MOST_SHOWN}", "dim"))
    for group in told.values():
        yield from (line for each in group for line in _told(each, indent, named=True))


def _is_news(change: ChangeView, verb: str, told: Container[str | None]) -> bool:
    unremarkable = change.before == change.after and change.name not in told
    return not (unremarkable and verb in _MOVE_THE_CLOCK)


def _particulars(
    verb: str, sheet: PublicSheet, said: list[NoteView], translator: Translator
) -> Iterator[Tag]:
    wanted, codes = _TAGS_AFTER.get(verb, _USUAL_TAGS), {each.code for each in said}
    for tag in sheet.tags(translator):
        if (tag.level == "alarm" or tag.code in wanted) and _SAID_BY.get(tag.code) not in codes:
            yield tag


def _steps(hit: HitView, indent: str, translator: Translator) -> Iterator[Line]:
    if hit.attacker or hit.weapon:
        parts = (
            hit.attacker and translator.say("table.attacker", attacker=hit.attacker),
            hit.weapon,
        )
        yield from wrapped(indent, styled(" · ".join(filter(None, parts)), "dim"))
    labels = [Line(step.text.lead or "") for step in hit.steps]
    width = max(label.width for label in labels)
    for label, step in zip(labels, hit.steps, strict=True):
        head = Line(indent, label.padded(width), "   ")
        yield from wrapped(head, with_mark(step.text.body, step.text.mark), len(indent) + 4)


def _told(told: NoteView, indent: str, *, named: bool) -> Iterator[Line]:
    lead, body, mark = told.text.lead, told.text.body, told.text.mark
    text = capital(body) if not named else f"{lead}: {body}" if lead else body
    if not isinstance(told, PromptView):
        yield from wrapped(indent, with_mark(text, mark))
        return
    yield from wrapped(Line(indent, ("? ", "magenta")), with_mark(text, mark, "magenta"))
    # Never broken, so that they can be copied.
    yield from (styled(f"{indent}    {offer.text}", "cyan") for offer in told.answers)
