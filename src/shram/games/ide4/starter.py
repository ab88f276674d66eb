"""The weapons of the book's examples, and a plain foe of our own for each tier."""

from msgspec.structs import replace

from shram.core.text import fold
from shram.engine.attacks import Strike, Weapon
from shram.engine.bestiary import Language, add_starter_set
from shram.engine.effect_cards import EVERY_CHECK, EffectCard, EffectLine
from shram.engine.stages import Stage
from shram.engine.state import Character, Template
from shram.engine.verb import verb
from shram.games.ide4.rules.bosses import set_stage
from shram.games.ide4.rules.health import new_sheet
from shram.games.ide4.rules.sheet import Armor, Piece, Sheet
from shram.games.ide4.verbs.fields import Ide4Work
from shram.i18n import Translator


@verb("campaign")
def starter(work: Ide4Work, language: Language) -> None:
    rules, translator = work.rules, Translator(language)

    def word(key: str) -> str:
        return translator.say(f"starter.{key}")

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
    three_rounds, day = 3 * rules.clock.round_seconds, 86400
    effects = [
        EffectCard(word("fire"), (EffectLine(damage=3),), is_ours=True),
        EffectCard(
            word("venom"),
            (
                EffectLine(1, modifiers={"physical": 1}),
                EffectLine(2, damage=2, modifiers={"physical": 2}),
                EffectLine(3, modifiers={EVERY_CHECK: 2}, stops_recovery=True),
            ),
            stages=3,
            every=three_rounds,
            is_ours=True,
        ),
        EffectCard(
            word("fever"),
            (
                EffectLine(2, modifiers={"physical": 1}, stops_recovery=True),
                EffectLine(3, damage=2, each=day, modifiers={EVERY_CHECK: 2}, stops_recovery=True),
            ),
            stages=3,
            every=2 * day,
            is_ours=True,
        ),
        EffectCard("exhausted", (EffectLine(modifiers={EVERY_CHECK: 1}),), is_ours=True),
    ]
    add_starter_set(work, [sword, greatsword, dagger, bow], foes, effects)
