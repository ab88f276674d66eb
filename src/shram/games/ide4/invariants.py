"""What the verbs keep true of a sheet, demanded of one that came from outside."""

from shram.core.text import LARGEST
from shram.engine.attacks import Profile
from shram.exchange.invariants import must
from shram.games.ide4.rules.armor import split_effect
from shram.games.ide4.rules.sheet import Sheet
from shram.games.ide4.rules.values import OUTCOMES, Rules
from shram.games.ide4.verbs.profile import ANY


def check_sheet(sheet: Sheet, rules: Rules) -> None:
    must(1 <= sheet.max_hp <= LARGEST, sheet.hp <= sheet.max_hp)
    if sheet.part_step:
        must(0 < sheet.part_step < 1, sheet.rung != "out")
    must(sheet.rested >= 0, sheet.weak_for >= 0, 0 <= (sheet.recovery or 0) <= LARGEST)
    for piece in sheet.armor.pieces:
        must(0 <= piece.coverage <= LARGEST, 0 <= piece.strength <= LARGEST)
    must(*(0 <= each.multiplier <= 1000 for each in sheet.boss.weaknesses))
    if bleeding := sheet.bleeding:
        must(bleeding.rounds_left is None or bleeding.rounds_left > 0)
        must(0 <= (bleeding.per_round or 0) <= LARGEST)
    for effect in (sheet.armor.quick, *(stage.effect for stage in sheet.boss.stages)):
        must(effect is None or split_effect(effect, rules)[1] <= LARGEST)


def check_profile(profile: Profile) -> None:
    must(ANY in profile.outcomes, profile.pool is None)
    for weights in profile.outcomes.values():
        must(len(weights) == len(OUTCOMES), any(weights), *(0 <= w <= LARGEST for w in weights))
