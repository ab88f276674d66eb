"""Weapon cards in any game: who holds and carries them, and renaming or removing one."""

from typing import Annotated

from msgspec.structs import replace

from shram.core.errors import Refusal
from shram.core.report import note
from shram.core.text import fold, read_named
from shram.engine import field_types, stage_changes
from shram.engine.attacks import Weapon
from shram.engine.decide import WorkingState
from shram.engine.state import Anyone, State
from shram.engine.verb import conflict, missing, verb
from shram.engine.verbs.fields import Each, Flag, Label
from shram.engine.weapon_cards import wield


class WeaponName(field_types.Term):
    widget = "choice"

    def read(self, raw: object, scope: field_types.Scope) -> str:
        name = super().read(raw, scope)
        # A player's proposal is read where no weapon can be seen.
        return self.use(name, scope.state).name if scope.state.weapons else name

    def holds(self, value: object, scope: field_types.Scope) -> bool:
        return isinstance(value, str)

    def use(self, value: str, state: State) -> Weapon:
        cards = {weapon.name: weapon for weapon in state.weapons.values()}
        return read_named(value, cards, "unknown-weapon")

    def choices(self, scope: field_types.Scope) -> dict[str, str]:
        return {weapon.name: weapon.name for weapon in scope.state.weapons.values()}


Card = Annotated[Weapon, WeaponName()]


def _with_key_changed(who: Anyone, old: str, new: str | None) -> Anyone:
    """With no `new`, they lose the weapon."""
    carried = (new if each == old else each for each in who.carried)
    held = new if who.weapon == old else who.weapon
    return replace(who, weapon=held, carried=tuple(filter(None, carried)))


def _change_key_for_all(state: State, old: str, new: str | None) -> None:
    for owner in [each for each in state.characters.values() if old in each.weapons]:
        state.characters[owner.id] = _with_key_changed(owner, old, new)


def remove_card(work: WorkingState, name: str) -> None:
    key = fold(WeaponName().use(name, work.state).name)
    work.tell(None, note("weapon.removed", name=work.state.weapons.pop(key).name))
    _change_key_for_all(work.state, key, None)
    work.tell(None, *stage_changes.follow_weapon(work.state, key, None))


@verb("gear", players=True)
def equip(
    work: WorkingState,
    who: Each,
    weapon: Card | None = None,
    *,
    remove: Flag = False,
    drop: Flag = False,
) -> None:
    if remove and weapon:
        raise conflict("remove", "weapon")
    if not (remove or weapon or drop):
        raise missing("equip", "weapon")
    key = fold(weapon.name) if weapon else who.weapon
    if not key:
        raise Refusal("nothing-to-do.equip")
    if not drop:
        work.tell(who, *wield(work.state, who.id, weapon))
    elif key in who.weapons:
        work.state.characters[who.id] = _with_key_changed(who, key, None)
    else:
        raise Refusal("nothing-to-do.drop", weapon=work.state.weapons[key].name)


@verb("gear")
def rename_weapon(work: WorkingState, weapon: Card, name: Label) -> None:
    state, old, new = work.state, fold(weapon.name), fold(name)
    # A template may hold a card that has left the table, and must not be given this one instead.
    cards = (card for each in state.templates.values() for card in each.cards)
    if new != old and new in {*state.weapons, *(fold(card.name) for card in cards)}:
        raise Refusal("name-taken", text=name)
    del state.weapons[old]
    state.weapons[new] = renamed = replace(weapon, name=name)
    _change_key_for_all(state, old, new)
    stage_changes.follow_weapon(state, old, name)
    for key, template in list(state.templates.items()):
        state.templates[key] = replace(
            template,
            character=_with_key_changed(template.character, old, new),
            card=renamed if template.character.weapon == old else template.card,
            spares=tuple(renamed if fold(each.name) == old else each for each in template.spares),
        )
    work.tell(None, note("weapon.renamed", old=weapon.name, name=name))
