"""Effect cards, and the effects on a sheet, in words."""

from collections.abc import Iterator

from msgspec import UNSET, UnsetType
from msgspec.structs import asdict

from shram.core.records import View
from shram.engine import effects
from shram.engine.effect_cards import Affliction, EffectCard, EffectLine
from shram.engine.state import Anyone, State
from shram.i18n import Translator, capital, mid_sentence


class LineView(View, frozen=True):
    # None for the line with no stage.
    stage: int | None
    damage: int | str | None
    type: str | None
    heal: int | str | None
    # In seconds. None stands for each end of a round.
    each: int | None
    modifiers: dict[str, int]
    stops_recovery: bool
    helpless: bool
    text: str | None


class EffectView(LineView, frozen=True):
    """An effect on a sheet, with the line of its card that holds now."""

    name: str
    is_affliction: bool


class EffectCardView(View, frozen=True):
    name: str
    stages: int | None
    every: int | None
    deadly: bool
    lines: list[LineView]
    origin: str
    # The name as it is shown, and the whole card read back.
    name_text: str
    sentences: list[str]


def _line_view(line: EffectLine) -> LineView:
    return LineView(
        line.stage or None,
        line.damage,
        line.damage_type,
        line.heal,
        line.each,
        line.modifiers,
        line.stops_recovery,
        line.helpless,
        line.text,
    )


def effect_views(state: State, character: Anyone) -> list[EffectView]:
    return [
        EffectView(
            **asdict(_line_view(each.line)),
            name=each.card.name,
            is_affliction=isinstance(each.source, Affliction),
        )
        for each in effects.effects_on(state, character)
    ]


def card_views(state: State, translator: Translator) -> list[EffectCardView]:
    return [card_view(state.effects[key], state, translator) for key in sorted(state.effects)]


def card_view(card: EffectCard, state: State, translator: Translator) -> EffectCardView:
    return EffectCardView(
        card.name,
        card.stages,
        card.every,
        card.deadly,
        [_line_view(line) for line in card.lines],
        effects.origin_of(card),
        capital(translator.word("condition", card.name)),
        list(_card_sentences(card, state.rules.clock.round_seconds, translator)),
    )


def _card_sentences(card: EffectCard, round_seconds: int, translator: Translator) -> Iterator[str]:
    if card.stages and card.every:
        every = _interval(card.every, round_seconds, translator)
        yield translator.say("effect-card.timed", stages=card.stages, every=every)
    elif card.stages:
        yield translator.say("effect-card.untimed", stages=card.stages)
    for line in card.lines:
        does = line_phrase(_line_view(line), translator, round_seconds)
        if line.stage:
            yield translator.say("effect-card.stage", stage=line.stage, does=does)
        else:
            yield f"{capital(does)}."
    if card.deadly:
        yield translator.say("effect-card.deadly", stages=card.stages)


def _interval(seconds: int, round_seconds: int | None, translator: Translator) -> str:
    if round_seconds and seconds % round_seconds == 0 and seconds % 60:
        return translator.say("effect-card.rounds", rounds=seconds // round_seconds)
    return translator.time(seconds)


def health_phrases(
    line: LineView, translator: Translator, round_seconds: int | None = None
) -> Iterator[str]:
    when = translator.say("effect-card.each-round")
    if line.each:
        time = _interval(line.each, round_seconds, translator)
        when = translator.say("effect-card.each", time=time)
    for key, amount in (("damage", line.damage), ("heal", line.heal)):
        if amount:
            shown = str(amount).replace("d", translator.say("dice-letter"))
            unit = translator.word("damage", line.type) if line.type else ""
            wording = f"effect-card.{key}.typed" if unit else f"effect-card.{key}"
            yield translator.say(wording, amount=shown, type=unit, when=when)


def line_phrase(line: LineView, translator: Translator, round_seconds: int | None = None) -> str:
    parts = list(health_phrases(line, translator, round_seconds))
    for kind, value in line.modifiers.items():
        # Russian declines the check's name, which cannot be done for one of the table's own.
        declined = f"effect-card.check.{kind}"
        key = declined if translator.knows(declined) else "effect-card.check"
        parts.append(translator.say(key, kind=kind, value=value))
    if line.stops_recovery:
        parts.append(translator.say("effect-card.stops-recovery"))
    if line.helpless:
        parts.append(translator.say("effect-card.helpless"))
    if line.text:
        parts.append(mid_sentence(line.text).rstrip("."))
    return ", ".join(parts) or translator.say("effect-card.nothing")


class AfflictionView(View, frozen=True):
    name: str
    stages: int
    deadly: bool
    stage: int
    # On a timer, in seconds.
    every: int | UnsetType = UNSET
    seconds_to_next: int | UnsetType = UNSET
    seconds_to_death: int | UnsetType = UNSET


def affliction_view(each: Affliction) -> AfflictionView:
    last = each.seconds_to_stage(each.stages) if each.deadly else None
    timer = (each.every, each.seconds_to_stage(each.stage + 1), last)
    return AfflictionView(
        each.name, each.stages, each.deadly, each.stage, *(seconds or UNSET for seconds in timer)
    )
