"""Putting house rules in force."""

from collections.abc import Mapping
from typing import Annotated

from msgspec.structs import replace

from shram.core.errors import Refusal
from shram.core.house import plain_key, read_value, shown_value, with_house
from shram.core.report import note
from shram.core.rulebook import Values, nest
from shram.engine import field_types
from shram.engine.decide import WorkingState
from shram.engine.effect_cards import EVERY_CHECK
from shram.engine.effects import card_of
from shram.engine.state import State
from shram.engine.verb import conflict, missing, verb
from shram.engine.verbs.fields import Flag, Label

_MOST_LISTED = 40


def put_in_force(state: State, tree: Mapping[str, object]) -> None:
    """Makes `tree` the state's whole set of house rules."""
    state.use_book(with_house(state.book, tree, state.game.Rules, state.game.check_rules))
    check_rules_used(state)


def check_rules_used(state: State) -> None:
    """Refuses if a sheet, a template or a weapon depends on a row that the rules lack."""
    rules = state.rules
    uses, templates = [], state.templates.values()
    for character in (*state.characters.values(), *(each.character for each in templates)):
        rows = list(state.game.rules_used(character.sheet, rules))
        uncarded = (each.name for each in character.conditions if not card_of(state, each))
        rows += [(f"conditions.{name}", name in rules.conditions) for name in uncarded]
        if character.profile and character.profile.strike:
            rows += state.game.strikes_used(character.profile.strike, rules)
        uses += [(character.name, key) for key, present in rows if not present]
    for weapon in (*state.weapons.values(), *(card for each in templates for card in each.cards)):
        rows = [
            row
            for strike in weapon.strikes
            for row in state.game.strikes_used(strike.mechanism, rules)
        ]
        uses += [(weapon.name, key) for key, present in rows if not present]
    kinds = (EVERY_CHECK, *state.game.check_kinds(rules))
    for card in state.effects.values():
        modified = (kind for line in card.lines for kind in line.modifiers)
        uses += [(card.name, f"checks.{kind}") for kind in modified if kind not in kinds]
    if uses:
        raise Refusal("rule-in-use", name=uses[0][0], key=uses[0][1])


@verb("rules", internal=True)
def house_rules(work: WorkingState, values: Annotated[Values, field_types.Data()]) -> None:
    """`values` replaces all earlier house rules."""
    _change(work, values)


@verb("rules", internal=True)
def suggested_rules(work: WorkingState, *, remove: Flag = False) -> None:
    """Takes our suggestions for the tables that we lack, or leaves them off."""
    book, offered = work.state.book, work.rules.SUGGESTIONS
    if not offered:
        raise Refusal("wrong-game.suggested", game=work.state.game.name)
    taken = {} if remove else {key: offered[key] for key in offered if key not in book.house}
    if remove and book.suggested == {}:
        raise Refusal("nothing-to-do.suggested-off")
    if not remove and taken.items() <= (book.suggested or {}).items():
        raise Refusal("nothing-to-do.suggested")
    work.state.use_book(replace(book, suggested=taken))
    before, after = book.values(), work.state.book.values()
    for key in (key for key in offered if before[key] != after[key]):
        origin = None if remove else "suggested"
        old, new = shown_value(before[key]), shown_value(after[key])
        work.tell(None, note("rule-changed", origin=origin, key=key, old=old, new=new))
    work.tell(None, note("suggested.off" if remove else "suggested"))


@verb("rules")
def rule(
    work: WorkingState,
    key: Label,
    value: Annotated[str, field_types.Text(500)] | None = None,
    *,
    remove: Flag = False,
) -> None:
    work.spell_out(key=(key := plain_key(key, work.rules)))
    old = work.state.book.house
    house = {each: old[each] for each in old if not f"{each}.".startswith(f"{key}.")}
    if remove and value:
        raise conflict("remove", "value")
    if remove and house == old:
        raise Refusal("nothing-to-do.rule", key=key)
    if not remove:
        if value is None:
            raise missing("rule", "value")
        if any(key.startswith(f"{each}.") for each in house):
            raise Refusal("bad-rules.key", key=key, nearest=[key.rpartition(".")[0]])
        house[key] = read_value(key, value, work.state.game.Rules)
    _change(work, house)


def _change(work: WorkingState, house: Values) -> None:
    """Says what differs now, since a file also takes away the house rules that it lacks."""
    before = work.state.book.values()
    put_in_force(work.state, nest(house))
    after = work.state.book.values()
    changed = [key for key in before | after if before.get(key) != after.get(key)]
    for key in changed[:_MOST_LISTED]:
        wording = ".added" if key not in before else ".removed" if key not in after else ""
        old, new = shown_value(before.get(key, "")), shown_value(after.get(key, ""))
        work.tell(None, note(f"rule-changed{wording}", key=key, old=old, new=new))
    if len(changed) > _MOST_LISTED:
        work.tell(None, note("rule-changed.more", count=len(changed) - _MOST_LISTED))
    work.tell(None, note("house-rules", count=len(work.state.book.house)))
