"""What players see and saw happen. Each view is built from a list of what may be seen."""

from collections.abc import Iterator

from msgspec.structs import replace

from shram.core.records import View
from shram.engine.entries import health_summary
from shram.engine.events import Event
from shram.engine.health_summary import Bar, Boxes, HealthSummary
from shram.engine.state import Anyone, State
from shram.i18n import Translator, mid_sentence, printable
from shram.storage.chapters import Moment
from shram.views.answers import Answer
from shram.views.sentences import differences, health_change, named
from shram.views.sheets import PublicSheet, SheetView, sheet_view, sheet_views_of

BEATEN = ("out", "dying", "dead")


class PlayersTable(Answer, frozen=True, kw_only=True):
    game: str
    you: str | None


class WoundSeen(View, frozen=True):
    name: str
    part: str | None


class EventView(View, frozen=True):
    scene: int
    round: int
    name: str
    before: HealthSummary | None
    after: HealthSummary | None
    # These two are given only for a hit by someone in sight.
    attacker: str | None
    outcome: str | None
    wounds: list[WoundSeen]
    text: str
    sentence: str
    # A line that the GM wrote for everyone. Then `name` is empty.
    line: str | None = None
    # These four are given in the log.
    day: int | None = None
    evening: int | None = None
    evening_title: str | None = None
    scene_title: str | None = None


class PlayersLog(View, frozen=True, kw_only=True):
    ok: bool = True
    verb: str = "log"
    entry: None = None
    entries: list[EventView]
    more: bool
    cursor: int | None


def public_sheet(visible: State, character: Anyone) -> PublicSheet:
    """As every player sees them. The fields of the game's `PartySheet` are the list."""
    if character.npc:
        seen = health_summary(visible, character)
        return PublicSheet(
            character.name, True, seen.state, seen.conditions, character.gender, character.portrait
        )
    whole, kind = sheet_view(visible, character), sheet_views_of(visible.game).PartySheet
    part: PublicSheet = kind(*(getattr(whole, field) for field in kind.__struct_fields__))
    return part


def own_sheet(state: State, visible: State, owner: str) -> SheetView:
    own = visible.copy()
    own.effects, own.weapons = state.effects, state.weapons
    sheet = sheet_view(own, own.characters[owner]).for_its_player()
    # What an affliction's card says is the GM's to tell.
    return replace(sheet, effects=[each for each in sheet.effects if not each.is_affliction])


def event_view(event: Event, translator: Translator, moment: Moment | None = None) -> EventView:
    translator = translator.agreeing(event.gender)
    wounds = [WoundSeen(*each) for each in event.wounds]
    text = sentence = event_sentence(event, translator)
    if (
        event.before
        and event.after
        and (told := list(_differences(event.before, event.after, translator)))
    ):
        text = f"{printable(event.name)}: {', '.join(told)}"
    return EventView(*event[:7], wounds, text, sentence, event.line, *(moment or ()))


def event_sentence(event: Event, translator: Translator) -> str:
    before, after, translator = event.before, event.after, translator.agreeing(event.gender)
    if event.line:
        return printable(event.line)
    if event.illnesses:
        ills = (translator.say(f"event.illness.{end}", name=name) for name, end in event.illnesses)
        return named(event.name, ", ".join(ills), is_predicate=False)
    if event.defeated and before == after:
        key = "event.defeated"
        return named(event.name, translator.say(key), is_predicate=translator.agrees(key))
    actor = event.attacker or event.rescuer
    lead = f"{actor} → {event.name}" if actor else event.name
    if not (before and after):
        is_beaten = event.npc and before and before.state in BEATEN
        key = "event.arrived" if after else "event.defeated" if is_beaten else "event.left"
        return named(lead, translator.say(key), is_predicate=translator.agrees(key))
    told = [mid_sentence(translator.word("outcome", event.outcome))] if event.outcome else []
    told += [translator.say("event.rescued")] if event.rescuer else []
    told += [event.cause] if event.cause else []
    told += health_change(before, after, translator)
    told += [translator.say("event.scar", scar=each) for each in event.scars]
    told += [f"{name} ({part})" if part else name for name, part in event.wounds]
    is_predicate = not (told or event.attacker) and translator.agrees(f"said-state.{after.state}")
    # Right after the name a state keeps its capital, as on the sheet.
    told += [
        mid_sentence(each) if told else each for each in differences(before, after, translator)
    ]
    if not event.wounds and _newly_wounded(before, after):
        told.append(mid_sentence(translator.say("said-condition.wounded")))
    told += [translator.say("event.defeated")] if event.defeated else []
    healed = "wounded" in set(before.conditions) - set(after.conditions)
    nothing = translator.say(
        "said.hit" if event.attacker else "said-healed" if healed else "event.changed"
    )
    is_predicate &= before.state != after.state
    return named(lead, ", ".join(told) or nothing, is_predicate=is_predicate)


def _differences(
    before: HealthSummary, after: HealthSummary, translator: Translator
) -> Iterator[str]:
    """With each number as it was and as it is."""
    match before.gauge(), after.gauge():
        case Bar(hp=old), Bar(hp=new) if old != new:
            yield translator.say("event.hp", old=old, new=new)
        case Boxes(marks=earlier), Boxes(marks=later):
            for (kind, _, old), (_, _, new) in zip(earlier[::-1], later[::-1], strict=True):
                if old != new:
                    yield translator.say("event.boxes", kind=kind, old=old, new=new)
    yield from differences(before, after, translator)
    if _newly_wounded(before, after):
        yield translator.say("said-condition.wounded")


def _newly_wounded(before: HealthSummary, after: HealthSummary) -> bool:
    """Whether they have become wounded while their state has stayed the same.

    The condition's own name is not used for this: beside a worse state it would read as a state.
    """
    return (
        "wounded" in set(after.conditions) - set(before.conditions) and before.state == after.state
    )
