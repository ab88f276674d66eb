"""The clock, the turn order and the weapon cards."""

from msgspec.structs import asdict

from shram.core.durations import UNITS
from shram.core.records import View
from shram.engine import turns
from shram.engine.attacks import Weapon
from shram.engine.state import State
from shram.i18n import Translator


class TableView(View, frozen=True):
    scene: int
    round: int
    seconds: int
    turn: list[str]
    # These two count from 1.
    day: int
    evening: int
    evening_title: str | None
    scene_title: str | None


class SlotView(View, frozen=True):
    # Players get None for an NPC's.
    initiative: int | None
    names: list[str]


class StrikeView(View, frozen=True):
    mechanism: str
    contribution: int
    name: str | None


class WeaponView(View, frozen=True):
    name: str
    strikes: list[StrikeView]
    quality: int
    # The quality's name, if the card follows that rule.
    grade: str | None
    inflicts: str | None
    # In place of strikes, in a game with types of damage.
    type: str | None
    bonus: int


def table_view(state: State) -> TableView:
    table = state.table
    turn = [character.name for character in turns.acting(state)]
    chapter = table.day, state.details.evening, state.details.evening_title, state.scene_title
    return TableView(table.scene, table.round, table.seconds, turn, *chapter)


def order_view(state: State) -> list[SlotView]:
    return [
        SlotView(slot.initiative, [member.name for member in members])
        for slot, members in turns.slots(state).items()
    ]


def public_order(visible: State) -> list[SlotView]:
    return [
        SlotView(
            None if any(m.npc for m in members) else slot.initiative, [m.name for m in members]
        )
        for slot, members in turns.slots(visible).items()
    ]


def weapon_view(weapon: Weapon) -> WeaponView:
    strikes = [StrikeView(each.mechanism, each.contribution, each.name) for each in weapon.strikes]
    return WeaponView(
        weapon.name,
        strikes,
        weapon.quality,
        weapon.grade,
        weapon.inflicts,
        weapon.damage,
        weapon.bonus,
    )


def weapon_views(state: State) -> list[WeaponView]:
    return [weapon_view(state.weapons[key]) for key in sorted(state.weapons)]


# Rounds go on through a rest. No fight lasts this long, so a higher number tells the GM nothing.
_LONGEST_FIGHT = 200


def shown_round(number: int) -> int | None:
    return number if number <= _LONGEST_FIGHT else None


def round_text(scene: int, number: int | None, translator: Translator) -> str:
    key = "log.round" if number and shown_round(number) else "log.scene"
    return translator.say(key, scene=scene, round=number)


def chapter_title(kind: str, number: int, title: str | None, translator: Translator) -> str:
    """Of an evening or a scene."""
    key = f"story.{kind}.titled" if title else f"story.{kind}"
    return translator.say(key, number=number, title=title)


def time_text(table: TableView, translator: Translator) -> str:
    """On the first day the time that has passed, and afterwards the day and its whole hours."""
    if table.day == 1:
        return translator.rough_time(table.seconds)
    hours = table.seconds % UNITS["day"] // UNITS["hour"]
    return translator.say("table.day.hours" if hours else "table.day", day=table.day, hours=hours)


def clock_text(table: TableView, translator: Translator) -> str:
    key = "table.clock" if shown_round(table.round) else "table.rest"
    clock = translator.say(key, **asdict(table), time=time_text(table, translator))
    return f"{clock} · {translator.say('table.turn', turn=table.turn)}" if table.turn else clock
