"""Writing effect cards."""

from typing import Annotated

from msgspec.structs import replace

from shram.core.errors import NotUnderstood, Refusal
from shram.core.report import note
from shram.core.text import fold, read_keyword, read_whole, some
from shram.engine import effects, field_types
from shram.engine.decide import WorkingState
from shram.engine.effect_cards import EVERY_CHECK, EffectCard, EffectLine
from shram.engine.field_types import Scope, as_text
from shram.engine.state import State
from shram.engine.verb import conflict, missing, verb
from shram.engine.verbs.conditions import LONGEST_EFFECT_NAME, NewCondition
from shram.engine.verbs.fields import Flag, Sentence, Time
from shram.i18n import Translator

MOST_EFFECTS, MOST_STAGES = 500, 50
_LINE_OPTIONS = ("damage", "type", "heal", "each", "modifier", "stops_recovery", "helpless", "text")


class CardName(NewCondition):
    """A name for a card. A condition of the rules is stored by its identifier."""

    def read(self, raw: object, scope: Scope) -> str:
        name = super().read(raw, scope)
        for known in scope.state.rules.conditions:
            if field_types.is_spelled(name, "condition", [known], scope.translator):
                return known
        card = scope.state.effects.get(fold(name))
        return card.name if card else name

    def write(self, value: str, translator: Translator) -> list[str]:
        return [translator.word("condition", value)]


class KnownEffect(field_types.Word):
    """An effect that has a card. The verb's function receives the card's name."""

    runs_on = True

    def __init__(self) -> None:
        super().__init__("condition")

    def identifiers(self, state: State) -> list[str]:
        return [card.name for card in state.effects.values()]

    def read(self, raw: object, scope: Scope) -> str:
        if not scope.state.effects:
            raise Refusal("unknown-effect", text=as_text(raw))
        return super().read(raw, scope)

    def holds(self, value: object, scope: Scope) -> bool:
        return isinstance(value, str)


class UnrolledAmount(field_types.Amount):
    """Its dice are rolled each time that the effect acts, not when the card is written."""

    def use(self, value: int | str, state: State) -> int | str:  # type: ignore[override]
        super().use(value, state)
        return value


class DamageType(field_types.Word):
    def identifiers(self, state: State) -> list[str]:
        return list(state.game.damage_types)

    def read(self, raw: object, scope: Scope) -> str:
        if not scope.state.game.damage_types:
            raise Refusal("wrong-game.damage-type")
        return super().read(raw, scope)


class Modifier(field_types.Kind[str]):
    """`physical=2`, or `all=-1`."""

    def read(self, raw: object, scope: Scope) -> str:
        word, equals, number = as_text(raw).rpartition("=")
        if not equals:
            raise NotUnderstood("bad-modifier", text=as_text(raw))
        kind = read_keyword(word, "check", self.choices(scope), scope.translator)
        return f"{kind}={read_whole(number)}"

    def write(self, value: str, translator: Translator) -> list[str]:
        kind, _, number = value.partition("=")
        return [f"{translator.word('check', kind)}={number}"]

    def choices(self, scope: Scope) -> dict[str, str]:
        kinds = (*scope.state.game.check_kinds(scope.state.rules), EVERY_CHECK)
        return {kind: scope.translator.word("check", kind) for kind in kinds}


Inflicted = Annotated[str, KnownEffect()]
Unrolled = Annotated[int | str, UnrolledAmount()]
StageNumber = Annotated[int, field_types.Number(1, MOST_STAGES)]


def card_named(state: State, name: str | None) -> EffectCard | None:
    return state.effects[fold(name)] if name else None


@verb("gear")
def effect(
    work: WorkingState,
    name: Annotated[str, CardName(LONGEST_EFFECT_NAME)],
    *,
    stage: StageNumber | None = None,
    damage: Unrolled | None = None,
    type_: Annotated[str, DamageType("damage")] | None = None,
    heal: Unrolled | None = None,
    each: Time | None = None,
    modifier: Annotated[list[str], field_types.Repeated(Modifier())] | None = None,
    stops_recovery: Flag = False,
    helpless: Flag = False,
    text: Sentence | None = None,
    stages: StageNumber | None = None,
    every: Time | None = None,
    deadly: Flag = False,
    afresh: Flag = False,
    remove: Flag = False,
) -> None:
    state, given = work.state, [key for key in work.args if key != "name"]
    old = state.effects.get(fold(name))
    if old:
        work.spell_out(name=(name := old.name))
    if remove:
        if others := [key for key in given if key not in ("remove", "stage")]:
            raise conflict("remove", others[0].replace("_", "-"))
        _remove(work, name, old, stage)
        return
    if not given:
        raise missing("effect", "damage", "heal", "modifier", "text", "stages")
    if (every or deadly) and not stages:
        raise missing("effect", "stages")
    if (each or type_) and not (damage or heal):
        raise missing("effect", "damage", "heal")
    if damage and state.game.damage_types and not type_:
        raise missing("effect", "type")
    card = EffectCard(name) if afresh or not old else replace(old, is_ours=False)
    if stages:
        card = replace(card, stages=stages, every=every, deadly=deadly)
    if stage or any(key in given for key in _LINE_OPTIONS):
        modifiers = {kind: int(n) for kind, _, n in (m.partition("=") for m in modifier or ())}
        line = EffectLine(
            stage or 0, damage, heal, type_, each, modifiers, stops_recovery, helpless, text
        )
        card = _with_line(card, line.stage, line)
    check_card(card, state)
    if old and bool(old.stages) != bool(card.stages):
        must_be_unused(state, old, "effect-in-use.kind", weapons=False)
    if not old and len(state.effects) >= MOST_EFFECTS:
        raise Refusal("too-large.list", most=MOST_EFFECTS)
    state.effects[fold(name)] = card
    work.tell(None, note("effect", effect=name))


def _with_line(card: EffectCard, stage: int, *new: EffectLine) -> EffectCard:
    others = (line for line in card.lines if line.stage != stage)
    return replace(card, lines=tuple(sorted((*others, *new), key=lambda line: line.stage)))


def check_card(card: EffectCard, state: State) -> None:
    if card.deadly and (card.stages or 0) < 2:
        raise Refusal("too-few-stages")
    if (last := max((line.stage for line in card.lines), default=0)) > (card.stages or 0):
        key = "no-such-stage" if card.stages else "no-such-stage.course"
        raise Refusal(key, effect=card.name, stage=last, stages=card.stages or 0)
    check_stages_allowed(card, state)


def check_stages_allowed(card: EffectCard, state: State) -> None:
    if card.stages and card.name in state.rules.conditions:
        raise Refusal("no-such-stage.condition", effect=card.name)


def _remove(work: WorkingState, name: str, card: EffectCard | None, stage: int | None) -> None:
    if not card:
        raise Refusal("unknown-effect", text=name)
    if stage:
        if all(line.stage != stage for line in card.lines):
            raise Refusal("nothing-to-do.effect-line", effect=name, stage=stage)
        work.state.effects[fold(name)] = _with_line(replace(card, is_ours=False), stage)
        work.tell(None, note("effect", effect=name))
        return
    must_be_unused(work.state, card, "effect-in-use", weapons=True)
    del work.state.effects[fold(name)]
    work.tell(None, note("effect.removed", effect=name))


def must_be_unused(state: State, card: EffectCard, refusal: str, *, weapons: bool) -> None:
    users = [c.name for c in state.characters.values() if effects.has_effect(state, c, card)]
    if weapons:
        kept = (w for each in state.templates.values() for w in each.cards)
        cards = (*state.weapons.values(), *kept)
        users += [each.name for each in cards if fold(each.inflicts or "") == fold(card.name)]
    if users:
        raise Refusal(refusal, effect=card.name, names=some(dict.fromkeys(users)))
