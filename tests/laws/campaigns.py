"""Generated campaigns for the laws' tests.

Commands are made from the verbs' declarations, so a new verb or option is played without being
listed here. A field of a new type needs a value in `SAMPLES` only if it offers no choices.
"""

from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from tables import Table

from shram import Refusal
from shram.core.dice import Dice
from shram.core.errors import NotUnderstood
from shram.engine import field_types, who
from shram.engine.decide import decide

OPENINGS = {
    "ide4": [
        *("add Ann", "add Bob --hp 45", "add Orc --tier ordinary --count 2"),
        *("add Golem --tier boss", "weapon Axe --strike chop=cutting+2 --strike blunt"),
        *("equip Ann Axe", "armor Bob,Orc1 --coverage 70 --strength 50"),
        *("damage Bob 1 --armor worn --rolls 1,1", "wear Bob --rolls 2"),
        *("effect cut --damage 2 --modifier all=1", "effect pox --stages 3 --every 2r"),
        "effect pox --stage 2 --damage 1d4 --each 3h --stops-recovery",
    ],
    "recolonization": [
        *("add Ann --stamina 2", "add Bob --stamina 3", "add Orc --stamina 1 --count 2"),
        *("add Golem --stamina 5 --npc", "hit @all 4 bashing", "diagnose @all"),
        *("weapon Axe --type lethal --bonus 2", "equip Ann Axe", "wound Bob cut"),
        *("effect cut --damage 1 --type lethal", "effect pox --stages 3 --every 2r"),
        "effect pox --stage 2 --damage 1d2 --type bashing --each 3h --stops-recovery",
    ],
}
PREPARED = ("template Golem --as Imp", "encounter Ford --with Imp=2")
GAMES = list(OPENINGS)
FIGHT = "initiative Ann 15 Orc1 12 Bob 10 Golem 7 Orc2 3"

NAMES = ["Imp", "Orc", "Zoë", "Старый орк", "Д'Артаньян", "Imp 3"]
# Few, so that a later command often names what an earlier one has made.
TEXTS = ["cut", "pox", "left leg", "Axe"]
SAMPLES = ["1/2", "2", "1,2,1,3,1", "*X/", "chop=piercing+1", "all=1"]
NUMBERS = [0, 1, 1, 2, 2, 3, 3, 5, 9, 20, 45, 120]
DURATIONS = ["2s", "7s", "50s", "14m", "2h", "3d", "2r"]
RULES = [("clock.round_seconds", "4"), ("conditions.prone.rounds", "2")]
# How often a verb is played, by its name or else by its topic. Any other has a weight of 1.
WEIGHTS = {"next": 16, "hit": 14, "damage": 5, "harm": 3, "care": 2, "remove": 0.3, "die": 0.5}


@contextmanager
def opened(game, lang="en"):
    """A table after its opening. One transaction holds it all, to spare the disk."""
    with TemporaryDirectory() as folder:
        table = Table(Path(folder) / "story.shram", game, lang)
        with table.campaign, table.campaign._session.file.store.transaction(write=True):
            table.do(*OPENINGS[game], *PREPARED)
            yield table


def state_of(table):
    return table.campaign._session.file.state()


def attempt(table, command, **settings):
    """The answer, or None if the command was refused."""
    with suppress(Refusal):
        return table.do(command, **settings)


def playable_verbs(game):
    """Those that a GM can type and that are stored as entries."""
    return [verb for verb in game.verbs.values() if verb.mode == "change" and verb.has_words]


def random_command(state, random, verbs=None):
    """A JSON command for this state. It is well formed, but the rules may still refuse it."""
    verbs = verbs or playable_verbs(state.game)
    weights = [WEIGHTS.get(verb.name, WEIGHTS.get(verb.topic, 1)) for verb in verbs]
    [verb] = random.choices(verbs, weights)
    scope = field_types.Scope(state)
    for _ in range(10):
        args = random_args(verb, scope, random)
        try:
            decide(state, verb.read(args, scope), Dice(seed=0), 10**6)
        except NotUnderstood:
            continue
        except Refusal:
            # Some refusals are wanted: they carry cures.
            if random.random() < 0.7:
                continue
        break
    return {"verb": verb.name, "args": args}


def random_args(verb, scope, random):
    optional = [field for field in verb.fields if not field.required]
    chosen = [
        field
        for field in verb.fields
        if field.required or random.random() < (1 / (len(optional) + 1) if field.option else 0.6)
    ]
    if verb.name == "rule":
        return dict(zip(("key", "value"), random.choice(RULES), strict=True))
    # Other fields' types can depend on the options, so those come first.
    args = {}
    for field in sorted(chosen, key=lambda field: not field.option):
        args[field.key] = random_value(field.kind.under(args), scope, random)
    return args


def random_value(kind, scope, random):
    if isinstance(kind, field_types.Flag):
        return True
    if isinstance(kind, field_types.Repeated):
        return [random_value(kind.item, scope, random) for _ in range(random.choice([1, 1, 2]))]
    if isinstance(kind, who.Pairs):
        count = random.randint(1, 4)
        return [
            [_random_who(who.Many(), scope, random), random.randint(1, 20)] for _ in range(count)
        ]
    if isinstance(kind, who.Many):
        return _random_who(kind, scope, random)
    if isinstance(kind, field_types.Name):
        return random.choice(NAMES)
    if isinstance(kind, field_types.Duration):
        return random.choice(DURATIONS)
    offered = [f"{each}:5" if each == "reduce" else each for each in kind.choices(scope)]
    if isinstance(kind, field_types.Text):
        return random.choice(_readable(kind, [*offered[:3], *TEXTS], scope) or TEXTS)
    if kind.widget == "number":
        most = 9 if getattr(kind, "high", None) == 1000 else 120
        return random.choice(_readable(kind, [n for n in NUMBERS if n <= most], scope))
    return random.choice(offered or _readable(kind, [*SAMPLES, *TEXTS], scope) or TEXTS)


def _random_who(kind, scope, random):
    names = [each.name for each in scope.state.characters.values()] or ["Nobody"]
    if isinstance(kind, who.One) or random.random() < 0.8:
        return random.choice(names)
    return random.choice([*kind.choices(scope), ",".join(random.choices(names, k=2))])


def _readable(kind, values, scope):
    found = []
    for value in values:
        with suppress(Refusal):
            kind.read(value, scope)
            found.append(value)
    return found


def verbs_of_a_sickbed(table):
    """With everyone but Ann gone, so that harm and help pile up on one sheet."""
    table.do("remove Bob,Golem,@Orc")
    verbs = playable_verbs(state_of(table).game)
    return [verb for verb in verbs if verb.topic in ("harm", "care", "time") and verb.name != "die"]


def play(table, random, steps, verbs=None):
    """Gives each command with its answer, or with its refusal."""
    for _ in range(steps):
        command = random_command(state_of(table), random, verbs)
        try:
            yield command, table.do(command, seed=random.randrange(1000))
        except Refusal as refusal:
            yield command, refusal
