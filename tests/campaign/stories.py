"""Random evenings, for properties that must hold after any commands."""

from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from tables import Table

from shram import Refusal

OPENINGS = {
    "ide4": [
        *("add Ann", "add Bob --hp 45", "add Orc --tier ordinary --count 2"),
        *("add Golem --tier boss", "weapon Axe --strike chop=cutting+2 --strike blunt"),
        *("equip Ann Axe", "armor Bob,Orc1 --coverage 70 --strength 50"),
    ],
    "recolonization": [
        *("add Ann --stamina 2", "add Bob --stamina 3", "add Orc --stamina 1 --count 2"),
        *("add Golem --stamina 5 --npc", "hit @all 4 bashing", "diagnose @all"),
        *("weapon Axe --type lethal --bonus 2", "equip Ann Axe"),
    ],
}
_BLANKS = {
    "one": ["Ann", "Bob", "Orc1", "Orc2", "Golem"],
    "who": [
        "Ann",
        "Bob",
        "Ann",
        "Bob",
        "Orc1",
        "Golem",
        "@all",
        "@Orc",
        "@party",
        "Ann,Golem",
        "foes",
    ],
    "outcome": ["tragedy", "failure", "partial", "success", "success", "triumph"],
    "strike": ["cutting", "piercing+3", "blunt-2", "unarmed"],
    "effect": ["half", "block", "none", "reduce:7"],
    "degree": ["light", "heavy", "lethal", "none"],
    "type": ["bashing", "bashing", "lethal", "aggravated"],
    "condition": ["stunned", "prone", "held"],
    "time": ["2s", "7s", "50s", "14m", "13h", "3d"],
    "tier": ["full", "quick", "weak", "boss"],
    "new": ["Zoë", "«Старый орк»", "Д'Артаньян", '"7 ""up"""', '"--x"', '"Imp 3"'],
    "own": ["burning", "«в огне»"],
    "side": ["party", "ally", "foe", "neutral"],
    "kept": ["Imp", "Orc"],
    "few": ["1", "2", "3", "5"],
    "many": ["1", "9", "20", "45", "80"],
}
_SHARED = [
    *("next turn", "next turn", "next round", "next round {few} --force", "next scene"),
    *("wait {time}", "wait {time} --force", "initiative {who} {few} {one} {many}"),
    *("initiative Ann {few} Bob {few} @npcs {few}", "condition {who} {condition} --rounds {few}"),
    *("condition {who} {condition} --until {one}", "condition {who} {condition} --remove"),
    *("faint {who} pain", "wake {who}", "revive {who}", "add {new} --like {one}"),
    *("add {new} --like {one} --count 2", "hide @npcs", "reveal {who}"),
    *(
        "initiative {one} --before Bob",
        "initiative {who} --remove",
        "add Orc --like {one} --count 1",
    ),
    *("condition {who} {condition} --turns {few}", "condition {who} {own} --new", "hide {one}"),
    *("note {who} owes {few}", "bench {one}", "bench {who} --return", "set {one} --side {side}"),
    *(
        "template {one} --as {kept}",
        "spawn {kept}",
        "spawn {kept} --count 2 --hidden",
        "spawn {kept} --initiative {few}",
        "start Ford --join --initiative {many}",
        "title {new}",
    ),
    *("encounter Ford --with {kept}={few}", "start Ford", "end-fight", "renumber {one}"),
    *("recover {who}", "recover {who} --force", "chances --remove", "starter en"),
    *("evening", "evening {new} --this", "scene {new}", "write {new}", "write {new} --public"),
    *("epitaph {who} {new}", "epitaph {who} --remove", "heal {who} {few} --cause tea --by {one}"),
]
_EFFECTS = [
    *("effect pox --stages 3 --every {few}r", "effect burning --heal {few} --each {time}"),
    *("effect pox --stage 2 --modifier all={few} --stops-recovery", "afflict {who} pox"),
]
_RARE = [
    "effect pox --remove",
    "remove {one}",
    "rename {one} {new}",
    "rule clock.round_seconds {few}",
    "end-fight --all",
    "template {kept} --remove --force",
]
_OWN = {
    "ide4": [
        *("hit {who} {outcome} {strike}", "hit {who} {outcome} --by Ann"),
        *(
            "hit {who} {outcome} blunt --weapon Axe --quality good",
            "hit @Orc {outcome} --steps 1/2",
        ),
        "hit {who} {outcome} {strike} --armor {effect} --wound cut --part arm --bleeding {degree}",
        *("damage {who} {many}", "heal {who} {many}", "bleed {who} {degree}"),
        *("bleed {who} lethal --rounds {few} --per-round {few}", "bleed {who} heavy --per-round 2"),
        *("stabilize {who} {outcome}", "first-aid {who} {outcome}", "treat {who} {outcome}"),
        *("wound {who} {new} --severity light --note it hurts", "wound {who} cut --close --scar x"),
        *("armor {who} --quick {effect}", "armor {who} --coverage {many} --strength 9 --piece cap"),
        *("wear {who}", "repair {who}", "set {who} --tier {tier}", "set {who} --max-hp {many}"),
        *("set {who} --recovery {few}", "set {who} --hp -{few}", "finish {who} {outcome}"),
        *("afflict {who} flu --stages 2 --deadly", "afflict {who} flu --advance"),
        *("damage {who} {few}d10+1", "set {who} --max-hp +{few}", "treat {who} {outcome} --all"),
        *(
            "afflict {who} pox --stages 3 --deadly --every {time}",
            "chances --outcomes 1,{few},1,{many},1",
        ),
        "rename-weapon Axe {new}",
        *("equip {who} Axe", "equip {who} --remove", "equip {who} Axe --drop"),
        "stage Golem {new} --at {many} --text Roars --calls Ford",
        *("stage Golem {new} --at {many} --armor {effect}", "defeat Golem {new}"),
        *("weakness Golem cutting --multiplier 1,5", "weapon {new} --strike {new}=piercing-1"),
    ],
    "recolonization": [
        *["hit {who} {few} {type}"] * 5,
        *("heal {who} {few}", "heal {who} {few} {type}", "diagnose {who}", "diagnose @all"),
        *("first-aid {who} {few}", "first-aid {who} --pool {few} --force", "treat {who} {many}"),
        *("treat {who} --pool {few}", "stabilize {who} --pool {few}", "set {who} --stamina {few}"),
        *(
            "hospital {who} --pool {few} --days {few}",
            "die {one}",
            "chances --pool {few} --type {type}",
        ),
        *("hit {who} {few} --by Ann", "damage @all {few} {type} --half {one}", "equip {who} Axe"),
        *("equip {who} --remove", "equip {who} Axe --drop", "armor {who} --rating {few}"),
        *("wound {who} cut --part arm", "wound {who} cut --close --scar x"),
        *("weapon {new} --type {type}", "rename-weapon Axe {new}"),
        *("hit {who} 1d10-5 {type}", "set {who} --stamina -1"),
        *("consciousness {who} --pool {few}", "set {who} --track *X//", "set {who} --size giant"),
    ],
}


def for_any_story(test):
    """Gives the test a `game` and a `seed`. A story is many commands, so fewer are told."""
    stories = given(game=st.sampled_from(list(OPENINGS)), seed=st.integers(0, 2**32))
    # A smaller seed is no simpler story, so there is nothing to shrink.
    return settings(max_examples=settings().max_examples // 3, phases=[Phase.generate])(
        stories(test)
    )


def random_line(game, random: Random):
    patterns = _RARE if random.random() < 0.04 else _SHARED + _EFFECTS + _OWN[game]
    return random.choice(patterns).format(**{k: random.choice(v) for k, v in _BLANKS.items()})


def random_lines(game, random, count):
    return [random_line(game, random) for _ in range(count)]


@contextmanager
def opened(game, lang="en"):
    """A table after its opening. One transaction holds it all, to spare the disk."""
    with TemporaryDirectory() as folder:
        table = Table(Path(folder) / "story.shram", game, lang)
        with table.campaign, table.campaign._session.file.store.transaction(write=True):
            table.do(*OPENINGS[game])
            yield table


def attempt(table, command, **settings):
    """The answer, or None if the command was refused."""
    with suppress(Refusal):
        return table.do(command, **settings)


def state(table):
    """All that is stored of the present, even what no answer shows."""
    now = table.campaign._session.file.state()
    kept = dict(now.templates), dict(now.encounters), now.details
    return now.table, list(now.characters.items()), now.weapons, now.effects, now.book, kept
