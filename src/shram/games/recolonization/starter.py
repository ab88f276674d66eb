"""A few foes and effects of our own."""

from shram.engine.attacks import Profile
from shram.engine.bestiary import Language, add_starter_set
from shram.engine.effect_cards import EVERY_CHECK, EffectCard, EffectLine
from shram.engine.state import Character, Template
from shram.engine.verb import verb
from shram.games.recolonization.rules.health import new_sheet
from shram.games.recolonization.verbs.fields import TrackWork
from shram.i18n import Translator

# Stamina, Size, and an attack's pool and damage for the odds.
_FOES: dict[str, tuple[int, str | int, int, str]] = {
    "hound": (2, 3, 4, "lethal"),
    "looter": (2, "human", 4, "bashing"),
    "raider": (3, "human", 6, "lethal"),
    "brute": (4, "giant", 7, "bashing"),
}


@verb("campaign")
def starter(work: TrackWork, language: Language) -> None:
    rules, translator = work.rules, Translator(language)

    foes = [
        Character(
            "",
            translator.say(f"starter.{key}"),
            new_sheet(stamina, size, rules=rules),
            npc=True,
            profile=Profile(pool=pool, damage=damage),
            note=translator.say("starter.our-own"),
        )
        for key, (stamina, size, pool, damage) in _FOES.items()
    ]
    fire, venom, fever, exhaustion = (
        translator.say(f"starter.{key}") for key in ("fire", "venom", "fever", "exhaustion")
    )
    day = 86400
    effects = [
        EffectCard(fire, (EffectLine(damage=1, damage_type="lethal"),), is_ours=True),
        EffectCard(
            venom,
            (
                EffectLine(1, modifiers={EVERY_CHECK: -1}),
                EffectLine(2, damage=1, damage_type="bashing", modifiers={EVERY_CHECK: -1}),
                EffectLine(3, modifiers={EVERY_CHECK: -2}, stops_recovery=True),
            ),
            stages=3,
            every=3 * rules.clock.round_seconds,
            is_ours=True,
        ),
        EffectCard(
            fever,
            (
                EffectLine(2, modifiers={EVERY_CHECK: -1}, stops_recovery=True),
                EffectLine(3, modifiers={EVERY_CHECK: -2}, stops_recovery=True),
            ),
            stages=3,
            every=2 * day,
            is_ours=True,
        ),
        EffectCard(exhaustion, (EffectLine(modifiers={EVERY_CHECK: -1}),), is_ours=True),
    ]
    add_starter_set(work, [], [Template(each) for each in foes], effects)
