"""Conditions, unconsciousness and coming back to life."""

import re
from collections.abc import Mapping
from typing import Annotated

from shram.core.errors import Refusal
from shram.core.report import note
from shram.core.rulebook import nest
from shram.core.text import fold
from shram.engine import field_types, turns
from shram.engine.decide import WorkingState
from shram.engine.state import Condition, State
from shram.engine.verb import conflict, verb
from shram.engine.verbs.fields import Each, Flag, One, Positive
from shram.engine.verbs.house import put_in_force

LONGEST_EFFECT_NAME = 40
CAUSES = ("pain", "blood-loss", "suffocation", "concussion", "poison", "exhaustion", "special")
_FROM_THE_SHEET = ("wounded", "bleeding", "dying")


def _must_be_settable(raw: object, scope: field_types.Scope) -> None:
    if field_types.is_spelled(
        field_types.as_text(raw), "condition", _FROM_THE_SHEET, scope.translator
    ):
        raise Refusal("follows-from-sheet", text=raw)


class NewCondition(field_types.Text):
    def read(self, raw: object, scope: field_types.Scope) -> str:
        _must_be_settable(raw, scope)
        return super().read(raw, scope)


class ConditionWord(field_types.Word):
    runs_on = True

    def identifiers(self, state: State) -> list[str]:
        carded = (card.name for card in state.effects.values() if not card.stages)
        return list(dict.fromkeys([*super().identifiers(state), *carded]))

    def under(self, args: Mapping[str, object]) -> field_types.Kind:
        return NewCondition(LONGEST_EFFECT_NAME) if args.get("new") else self

    def read(self, raw: object, scope: field_types.Scope) -> str:
        _must_be_settable(raw, scope)
        try:
            return super().read(raw, scope)
        except Refusal as refusal:
            if refusal.code == "unknown-word":
                refusal.key, refusal.details["cure"] = "unknown-word.condition", {"new": True}
            raise


@verb("harm", players=True)
def condition(
    work: WorkingState,
    who: Each,
    condition: Annotated[str, ConditionWord("condition", ruled=True)],
    *,
    rounds: Positive | None = None,
    until: One | None = None,
    remove: Flag = False,
    turns_: Positive | None = None,
    new: Flag = False,
) -> None:
    ways = [key for key in ("remove", "rounds", "until", "turns") if key in work.args]
    if ways[1:] or (remove and new):
        raise conflict(*[*ways, "new"][:2])
    condition = _add_condition(work, condition) if new else condition
    others = tuple(each for each in who.conditions if each.name != condition)
    if remove:
        if others == who.conditions:
            raise Refusal("nothing-to-do.condition", condition=condition)
        work.update(who, conditions=others)
        return
    rounds = rounds if ways else usual_rounds(work.state, condition)
    in_turn = bool(turns_) and who.id in (turns.progress(work.state).acting or ())
    made = Condition(condition, rounds, until.id if until else None, turns_, in_turn)
    work.update(who, conditions=(*others, made))


def usual_rounds(state: State, condition: str) -> int | None:
    rule = state.rules.conditions.get(condition)
    return (rule and rule.rounds) or None


def _add_condition(work: WorkingState, name: str) -> str:
    """Gives its identifier. One that the table has already is left as it is."""
    state, translator = work.state, field_types.Scope(work.state).translator
    for known in ConditionWord("condition", ruled=True).identifiers(state):
        if field_types.is_spelled(name, "condition", [known], translator):
            return known
    identifier = "-".join(re.findall(r"[^\W\d_]\w*", name.lower())) or "own"
    while identifier in state.rules.conditions or fold(identifier) in map(fold, _FROM_THE_SHEET):
        identifier += "_"
    put_in_force(state, nest(state.book.house | {f"conditions.{identifier}.names": [name]}))
    work.tell(None, note("condition-added", condition=name))
    return identifier


@verb("harm", players=True)
def faint(
    work: WorkingState, who: Each, cause: Annotated[str, field_types.Word("cause", CAUSES)]
) -> None:
    work.put(who, work.state.game.faint(who.sheet, cause))


@verb("care", players=True)
def wake(work: WorkingState, who: Each) -> None:
    sheet = work.state.game.wake(who.sheet)
    work.put(who, sheet)
    if work.state.game.state_of(sheet, work.rules) == "dying":
        work.tell(who, note("still-dying"))


@verb("care", dead=True)
def revive(work: WorkingState, who: Each) -> None:
    if not work.state.is_dead(who):
        raise Refusal("not-dead")
    work.put(who, work.state.game.revive(who.sheet, work.rules))
