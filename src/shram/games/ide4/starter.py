"""The weapons of the book's examples, and a plain foe of our own for each tier."""

from msgspec.structs import replace

from shram.core.text import fold
from shram.engine.state import Character, Template
from shram.engine.verbs.starter import StarterSet
from shram.engine.weapons import Strike, Weapon
from shram.games.ide4.rules.bosses import set_stage
from shram.games.ide4.rules.health import new_sheet
from shram.games.ide4.rules.sheet import Armor, Piece, Sheet, Stage
from shram.games.ide4.rules.values import Rules
from shram.i18n import Speaker


def starter_set(rules: Rules, speaker: Speaker) -> StarterSet:
    def word(key: str) -> str:
        return speaker.say(f"starter.{key}")

    def card(key: str, mechanism: str, contribution: int = 0, quality: str = "ordinary") -> Weapon:
        strikes = (Strike(mechanism, contribution),)
        return Weapon(word(key), strikes, rules.qualities[quality].bonus, quality)

    def foe(key: str, sheet: Sheet, weapon: Weapon) -> Template:
        character = Character(
            "", word(key), sheet, npc=True, weapon=fold(weapon.name), note=word("our-own")
        )
        return Template(character, weapon)

    def body(tier: str, armor: Armor, max_hp: int | None = None) -> Sheet:
        return replace(new_sheet(max_hp=max_hp, tier=tier, rules=rules), armor=armor)

    sword, greatsword = card("sword", "cutting"), card("greatsword", "cutting", 2, "good")
    dagger, bow = card("dagger", "piercing"), card("bow", "piercing")
    chief = set_stage(body("boss", Armor(quick="half"), 150), Stage(word("rage"), 75, "none"))
    foes = [
        foe("thug", body("weak", Armor()), dagger),
        foe("bandit", body("ordinary", Armor()), sword),
        foe("archer", body("quick", Armor()), bow),
        foe("veteran", body("full", Armor((Piece(50, 40),))), sword),
        foe("chief", chief, greatsword),
    ]
    return StarterSet([sword, greatsword, dagger, bow], foes)
