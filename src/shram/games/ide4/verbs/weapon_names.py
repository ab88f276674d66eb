"""IDE4: renaming a weapon card, which characters and templates hold by its name."""

from msgspec.structs import replace

from shram.core.errors import Refusal
from shram.core.report import note
from shram.core.text import fold
from shram.engine.verb import verb
from shram.engine.verbs.fields import Label
from shram.games.ide4.verbs.fields import Card, Ide4Work


@verb("gear")
def rename_weapon(work: Ide4Work, weapon: Card, name: Label) -> None:
    state, old, new = work.state, fold(weapon.name), fold(name)
    # A template may hold a card that has left the table, and must not be given this one instead.
    taken = {*state.weapons, *(each.character.weapon for each in state.templates.values())}
    if new != old and new in taken:
        raise Refusal("name-taken", text=name)
    del state.weapons[old]
    state.weapons[new] = replace(weapon, name=name)
    for holder in [each for each in state.characters.values() if each.weapon == old]:
        work.update(holder, weapon=new)
    for key, template in list(state.templates.items()):
        if template.character.weapon == old:
            holder = replace(template.character, weapon=new)
            state.templates[key] = replace(template, character=holder, card=state.weapons[new])
    work.tell(None, note("weapon.renamed", old=weapon.name, name=name))
