"""A boss's stages, weaknesses and social conditions of defeat."""

from msgspec.structs import replace

from shram.core.errors import Refusal
from shram.core.text import fold, read_named
from shram.engine.stages import Stage
from shram.games.ide4.rules.health import settle
from shram.games.ide4.rules.sheet import Boss, Defeat, Sheet, Weakness, boss_traits
from shram.games.ide4.rules.wounds import swap


def _must_be_boss(sheet: Sheet) -> Boss:
    if sheet.tier != "boss":
        raise Refusal("not-a-boss")
    return sheet.boss


def set_stage(sheet: Sheet, stage: Stage) -> Sheet:
    boss = _must_be_boss(sheet)
    if stage.at > sheet.max_hp:
        raise Refusal("above-maximum", hp=stage.at, most=sheet.max_hp)
    others = [known for known in boss.stages if fold(known.name) != fold(stage.name)]
    for known in boss.stages:
        # It stays begun, unless its threshold is lowered to one that the boss has not reached.
        if known not in others and known.begun and stage.at >= min(known.at, sheet.hp):
            stage = replace(stage, begun=True, put_away=known.put_away)
    stages = tuple(sorted([*others, stage], key=lambda each: -each.at))
    return settle(replace(sheet, boss=replace(boss, stages=stages)))


def remove_stage(sheet: Sheet, name: str) -> Sheet:
    boss = _must_be_boss(sheet)
    stage = read_named(name, {stage.name: stage for stage in boss.stages}, "not-on-sheet")
    return replace(sheet, boss=replace(boss, stages=swap(boss.stages, stage)))


def set_weakness(sheet: Sheet, mechanism: str, weakness: Weakness | None) -> Sheet:
    """None removes the weakness to that mechanism."""
    boss = _must_be_boss(sheet)
    others = tuple(known for known in boss.weaknesses if known.mechanism != mechanism)
    if weakness is None and others == boss.weaknesses:
        raise Refusal("nothing-to-do.weakness")
    weaknesses = (*others, weakness) if weakness else others
    return replace(sheet, boss=replace(boss, weaknesses=weaknesses))


def add_defeat(sheet: Sheet, text: str) -> Sheet:
    boss = _must_be_boss(sheet)
    if any(fold(known.text) == fold(text) for known in boss.defeats):
        return sheet
    return replace(sheet, boss=replace(boss, defeats=(*boss.defeats, Defeat(text))))


def end_defeat(sheet: Sheet, text: str, *, met: bool) -> Sheet:
    """Marks the condition met, or else removes it."""
    boss = _must_be_boss(sheet)
    defeat = read_named(text, {known.text: known for known in boss.defeats}, "not-on-sheet")
    defeats = swap(boss.defeats, defeat, *([replace(defeat, met=True)] if met else []))
    return replace(sheet, boss=replace(boss, defeats=defeats))


def current_stage(sheet: Sheet) -> str | None:
    return next((s.name for s in reversed(boss_traits(sheet).stages) if s.begun), None)


def is_defeated(sheet: Sheet) -> bool:
    return any(defeat.met for defeat in boss_traits(sheet).defeats)


def reset_boss(boss: Boss) -> Boss:
    stages = tuple(replace(stage, begun=False, put_away=None) for stage in boss.stages)
    return Boss(stages, boss.weaknesses, tuple(Defeat(defeat.text) for defeat in boss.defeats))
