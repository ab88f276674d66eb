"""Draws what commands did: the result of one command, or the `log` of many."""

from collections.abc import Container, Iterator, Mapping
from itertools import groupby

from msgspec import UNSET
from msgspec.structs import asdict, replace

from shram.cli import gauges
from shram.cli.sheets import tag_lines
from shram.cli.styled_text import StyledLine, styled, with_mark, wrapped
from shram.core.text import some
from shram.i18n import Translator, capital
from shram.views.answers import Answer, Checked, Log, Result
from shram.views.entries import Account, ChangeView, EntryView, HitView
from shram.views.notes import NoteView, PromptView
from shram.views.sheets import PublicSheet, Tag
from shram.views.table import SlotView, clock_text, round_text, shown_round

_MOVE_THE_CLOCK = ("next", "wait", "recover", "hospital", "initiative", "start", "end-fight")
_STEP_THROUGH_HISTORY = ("undo", "redo", "amend")
# The tags to print under a changed character after each verb. Alarms are always printed.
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
    "damage": ("penalty", "limited"),
    **dict.fromkeys(("add", "spawn", "start"), ("armor", "weapon", "hidden", "side")),
    "bench": ("benched",),
    "note": ("note",),
    "template": (),
    "set": (*_USUAL_TAGS, "tier", "usual-tier", "body", "recovery", "side"),
    "wound": (*_USUAL_TAGS, "wound", "scar"),
    "treat": (*_USUAL_TAGS, "wound", "recovery"),
    "armor": ("armor", "piece"),
    "equip": ("weapon", "carried"),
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
_REPEATS_NOTE = {"unstabilized": "stabilize", "count": "bleeding", "recovery": "not-recovering"}
_MOST_SHOWN = 60


def result_lines(answer: Answer, translator: Translator) -> Iterator[StyledLine]:
    verb, table = answer.verb, answer.table
    if verb in _MOVE_THE_CLOCK:
        yield from wrapped("", styled(clock_text(table, translator), "bold"), 2)
    yield from change_lines(answer, translator, {sheet.name: sheet for sheet in answer.characters})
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


def change_lines(
    entry: Answer | Account,
    translator: Translator,
    sheets: Mapping[str, PublicSheet] | None = None,
    indent: str = "",
) -> Iterator[StyledLine]:
    """Draws each changed character with its calculation and notes.

    The log passes no `sheets`, and then tags and prompts, being out of date, are left out.
    """
    notes: dict[str | None, list[NoteView]] = {}
    for each in (*entry.notes, *(entry.prompts if sheets is not None else ())):
        notes.setdefault(each.name, []).append(each)
    decided = entry if isinstance(entry, Result | Account) else None
    hits = {hit.target: hit for hit in decided.hits} if decided else {}
    checks = {check.name: check for check in entry.checks} if isinstance(entry, Checked) else {}
    inner = indent + "  "
    if None in hits:
        yield StyledLine(indent, (translator.say("table.damage", **asdict(hits[None])), "bold"))
        yield from _hit_steps(hits[None], inner, translator)
    yield from (
        line for each in notes.pop(None, ()) for line in _note_lines(each, indent, named=True)
    )
    changes = (
        [c for c in decided.changes if _is_worth_showing(c, entry.verb, notes)] if decided else []
    )
    # Only the first characters of a large group are drawn, but every note is still printed.
    for change in changes[:_MOST_SHOWN]:
        name = change.name
        own_notes = notes.pop(name, [])
        yield from gauges.change(indent, change, translator)
        if name in hits:
            yield from _hit_steps(hits[name], inner, translator)
        if name in checks and checks[name].modifier is not None:
            key = "table.value" if checks[name].value is not UNSET else "table.modifier"
            yield StyledLine(inner, (translator.say(key, **asdict(checks[name])), "bold"))
        if sheets and name in sheets:
            yield from tag_lines(
                inner, _relevant_tags(entry.verb, sheets[name], own_notes, translator)
            )
        yield from (line for each in own_notes for line in _note_lines(each, inner, named=False))
    if len(changes) > _MOST_SHOWN:
        yield StyledLine(indent, (f"… +{len(changes) - _MOST_SHOWN}", "dim"))
    for group in notes.values():
        yield from (line for each in group for line in _note_lines(each, indent, named=True))


def _is_worth_showing(change: ChangeView, verb: str, notes: Container[str | None]) -> bool:
    unremarkable = change.before == change.after and change.name not in notes
    return not (unremarkable and verb in _MOVE_THE_CLOCK)


def _relevant_tags(
    verb: str, sheet: PublicSheet, own_notes: list[NoteView], translator: Translator
) -> Iterator[Tag]:
    wanted, codes = _TAGS_AFTER.get(verb, _USUAL_TAGS), {each.code for each in own_notes}
    for tag in sheet.tags(translator):
        if (tag.level == "alarm" or tag.code in wanted) and _REPEATS_NOTE.get(
            tag.code
        ) not in codes:
            yield tag


def _hit_steps(hit: HitView, indent: str, translator: Translator) -> Iterator[StyledLine]:
    if hit.attacker or hit.weapon:
        parts = (
            hit.attacker and translator.say("table.attacker", attacker=hit.attacker),
            hit.weapon,
        )
        yield from wrapped(indent, styled(" · ".join(filter(None, parts)), "dim"))
    labels = [StyledLine(step.text.lead or "") for step in hit.steps]
    width = max(label.width for label in labels)
    for label, step in zip(labels, hit.steps, strict=True):
        head = StyledLine(indent, label.padded(width), "   ")
        yield from wrapped(head, with_mark(step.text.body, step.text.mark), len(indent) + 4)


def _note_lines(note: NoteView, indent: str, *, named: bool) -> Iterator[StyledLine]:
    lead, body, mark = note.text.lead, note.text.body, note.text.mark
    text = capital(body) if not named else f"{lead}: {body}" if lead else body
    if not isinstance(note, PromptView):
        yield from wrapped(indent, with_mark(text, mark))
        return
    yield from wrapped(StyledLine(indent, ("? ", "magenta")), with_mark(text, mark, "magenta"))
    # The suggested commands are not wrapped, so that they can be copied.
    yield from (styled(f"{indent}    {offer.text}", "cyan") for offer in note.answers)


def log_lines(answer: Log, translator: Translator) -> Iterator[StyledLine]:
    if answer.more or not answer.entries:
        yield styled(translator.say("log.more" if answer.more else "log.empty"), "dim")
    for (scene, round_), entries in groupby(answer.entries, _scene_and_round):
        yield styled(round_text(scene, round_, translator), "bold underline")
        for entry in entries:
            yield from _entry(entry, translator)


def _scene_and_round(entry: EntryView) -> tuple[int, int | None]:
    return entry.scene, shown_round(entry.round)


def _entry(entry: EntryView, translator: Translator) -> Iterator[StyledLine]:
    number, indent = (f"{entry.entry:>4}  ", "bold"), " " * 6
    if entry.undone:
        yield StyledLine(
            number, (entry.text, "dim strike"), (f"  [{translator.say('log.undone')}]", "red")
        )
        return
    mark = (
        f"  [{translator.say('log.corrected', corrected_by=entry.corrected_by)}]"
        if entry.corrected_by
        else ""
    )
    yield StyledLine(number, (entry.text, "cyan"), (mark, "yellow"))
    # An undo or a correction needs no sentence: its note already describes it.
    if entry.kind == "command":
        yield from wrapped(indent, styled(entry.sentence, ""), len(indent) + 2)
    named = {note.name for note in entry.notes} | {hit.target for hit in entry.hits}
    changes = [c for c in entry.changes if c.before != c.after or c.name in named]
    yield from change_lines(replace(entry, changes=changes), translator, indent=indent)
    if entry.rolls:
        dice = [f"d{roll.sides}={roll.face}" for roll in entry.rolls]
        yield styled(indent + translator.say("log.dice", dice=dice), "dim")
