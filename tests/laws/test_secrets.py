"""Secrets make no difference.

Twin campaigns are played alike, but one of them is also given secrets. Whatever a player or a
spectator then asks of any route, both must answer with the same bytes. Routes come from the
operations' declarations and commands from the verbs', so new ones are covered without being listed.
"""

import json
from contextlib import ExitStack, closing, suppress
from random import Random

import pytest
from laws.campaigns import FIGHT, GAMES, OPENINGS, random_args, random_command
from msgspec.structs import replace
from pictures import give, png

from shram import Refusal
from shram.commands.settings import Settings
from shram.commands.writing import write_command
from shram.core.dice import Dice
from shram.core.images import read_image
from shram.engine import turns
from shram.engine.decide import decide
from shram.engine.field_types import Scope
from shram.service import invocation, session
from shram.service.access import SPECTATOR
from shram.service.all_operations import OPERATIONS
from shram.service.operations import Stream, perform
from shram.service.shelf import Shelf
from shram.service.subscriptions import Subscriber, refresh
from shram.storage import links

# By token. Bob is trusted, so what he proposes for himself is carried out.
VIEWERS = {"plain": "Ann", "trusted": "Bob", "spectator": None}
SECRET = "Тайна"
HIDDEN = ["Lurker", "Anna's shadow", "Orc 7"]
QUERIES = [{}, {"limit": "2", "cursor": "1"}, {"who": "Lurker"}, {"who": "Golem"}]
PICTURES = {use: png((n, 0, 0)) for n, use in enumerate(("open", "hidden", "template", "undone"))}
QUERIES += [{"id": read_image(each).id} for each in PICTURES.values()]
STEPS = 40
# What a GM makes in order to hand it to the players.
HANDOUTS = [
    ("/screen/export", {"suffix": ".html", "players": "true"}),
    ("/screen/export", {"suffix": ".md", "players": "true"}),
    ("/screen/evening-brief", {"number": "1"}),
]


class Twin:
    def __init__(self, stack, path, game):
        self.shelf = stack.enter_context(closing(Shelf(path, "http://127.0.0.1", "en")))
        self.shelf.create(game, "en")
        self.shelf.main.follow_file()
        store = self.shelf.session.file.store
        # One transaction holds it all, to spare the disk.
        stack.enter_context(store.transaction(write=True))
        for line in OPENINGS[game]:
            assert self.do(line)
        ids = {each.name: each.id for each in self.state.characters.values()}
        for token, name in VIEWERS.items():
            links.grant(store, ids.get(name, SPECTATOR), token)
        assert self.do("link Bob --trusted")

    @property
    def state(self):
        return self.shelf.session.file.state()

    def do(self, command):
        with suppress(Refusal):
            return self.shelf.session.execute(command, Settings("en"))

    def foresee(self, command):
        """The state that the command would leave, or None if it would be refused."""
        state = self.state
        number = self.shelf.session.file.journal.last_number() + 1
        with suppress(Refusal):
            read = state.game.verbs[command["verb"]].read(command["args"], Scope(state))
            return decide(state, read, Dice(seed=0), number).state

    def ask(self, token, operation, lang, params, body):
        data = json.dumps(body).encode()
        answer = perform(self.shelf, token, operation, lang, params, data)
        if isinstance(answer, Stream):
            refresh(self.shelf, [screen := Subscriber(token, answer.drawing, lang)])
            return screen.update.data.decode()
        assert answer.refusal != "internal", (operation.path, body)
        return json.dumps({"file": answer.body.hex()}) if answer.download else answer.body.decode()


def open_facts(state):
    """What happens in the open. It is stated here, so as not to trust the code under test."""
    names = {key: each.name for key, each in state.characters.items() if not each.hidden}
    facts = []
    for key in names:
        each = state.characters[key]
        sheet = each.sheet
        if hasattr(sheet, "wounds"):
            sheet = replace(sheet, wounds=tuple(replace(w, note=None) for w in sheet.wounds))
        conditions = [replace(held, until=names.get(held.until)) for held in each.conditions]
        cards = None if each.npc else (each.weapon, state.weapons_of(each))
        facts.append((each.name, each.npc, each.benched, sheet, conditions, cards, each.epitaph))
    facts += [state.characters[key].portrait for key in names]
    order = [
        (slot.initiative, [each.name for each in members if each.id in names])
        for slot, members in turns.slots(state).items()
    ]
    now = turns.progress(state)
    turn = [[names.get(key) for key in keys] for keys in (now.acting, now.acted, now.passed)]
    house = {key: value for key, value in state.book.house.items() if SECRET not in str(value)}
    titles = replace(state.details, chances=None)
    return facts, order, turn, now.scene, now.round, now.seconds, house, titles


def keep_secrets(twin, random):
    """Tries random commands, and gives those that change nothing in the open."""
    state = twin.state
    name, anyone = random.choice(HIDDEN), random.choice(list(state.characters.values())).name
    like = random.choice([each.name for each in state.characters.values()])
    commands = [
        {"verb": "add", "args": {"name": name, "like": like, "hidden": True}},
        {"verb": "write", "args": {"text": SECRET}},
        {"verb": "note", "args": {"who": anyone, "text": SECRET}},
        {
            "verb": "condition",
            "args": {"who": name, "condition": f"{SECRET} {random.choice('абв')}", "new": True},
        },
    ]
    harm = {"type": "lethal"} if state.game.damage_types else {"strike": "жатва=cutting"}
    commands.append({"verb": "weapon", "args": {"name": SECRET, **harm}})
    commands.append({"verb": "equip", "args": {"who": "@npcs", "weapon": SECRET}})
    for _ in range(4):
        command = random_command(state, random)
        if isinstance(command["args"].get("who"), str) and random.random() < 0.8:
            command["args"]["who"] = name
        commands.append(command)
    for command in random.sample(commands, 4):
        after = twin.foresee(command)
        # A trusted player who types a card's whole name may take it, so a new card with a name
        # that the probes use is no secret.
        if after and {*after.weapons, SECRET.lower()} != {*state.weapons, SECRET.lower()}:
            continue
        # A public line changes no state, and is no secret.
        if command["args"].get("public"):
            continue
        if after and open_facts(after) == open_facts(twin.state) and twin.do(command):
            yield command


def give_portraits(plain, secretive, folder):
    for use, data in PICTURES.items():
        (folder / use).write_bytes(data)
    assert plain.do(give("Ann", folder / "open")) and secretive.do(give("Ann", folder / "open"))
    assert secretive.do("add Masked --like Golem --hidden") and secretive.do("template Masked")
    assert secretive.do(give("Masked", folder / "hidden"))
    assert secretive.do(give("Masked", folder / "template", template=True))
    assert secretive.do(give("Masked", folder / "undone")) and secretive.do("undo")


def play_in_the_open(plain, secretive, random):
    """Gives both the same command, with secret details in one. False if they would part ways."""
    command = random_command(plain.state, random)
    if all(plain.state.is_dead(each) for each in plain.state.characters.values() if not each.npc):
        # Nearly every command would be refused from here on.
        command = {"verb": "revive", "args": {"who": "Ann,Bob"}}
    elif random.random() < 0.1:
        command = {"verb": "wound", "args": {"who": random.choice(["Ann", "Bob"]), "name": "cut"}}
    verb, details = plain.state.game.verbs[command["verb"]], {}
    for field in verb.fields:
        if field.key == "note":
            details["note"] = SECRET
        if field.key == "until" and command["args"].keys() == {"who", "condition"}:
            details["until"] = HIDDEN[0]
    detailed = {"verb": verb.name, "args": command["args"] | details}
    first, second = plain.foresee(command), secretive.foresee(detailed)
    if not (first and second) or open_facts(first) != open_facts(second):
        return False
    # The links must go on working.
    if not {"Ann", "Bob"} <= {each.name for each in first.characters.values() if not each.npc}:
        return False
    stored = plain.do(command).entry, secretive.do(detailed).entry
    if all(stored) and random.random() < 0.1:
        assert plain.do("undo") and secretive.do("undo")
    return True


def probes(secretive, random):
    """Commands that name the secrets too, in full and by a beginning, as JSON and as words."""
    state, vocabulary = secretive.state, secretive.shelf.vocabulary
    scope, verbs = Scope(state), list(vocabulary.of(state.game.name).values())
    own = [verb for verb in verbs if verb.players]
    for verb in [*random.sample(verbs, 8), *random.sample(own, 6)]:
        args = random_args(verb, scope, random)
        if verb.players and random.random() < 0.7:
            args["who"] = random.choice(["Ann", "Bob"])
        # The law's one exception is released behaviour: a trusted player may take any card whose
        # whole name they type.
        if args.get("weapon") == SECRET and args.get("who") != "Ann":
            args["weapon"] = SECRET[:2]
        yield {"verb": verb.name, "args": args, "preview": random.random() < 0.2}
        if verb.name not in state.game.verbs or verb.mode == "history":
            continue
        with suppress(Refusal):
            read = verb.read(args, scope)
            line = write_command(verb.name, read.args, state.game, scope.translator)
            yield {"line": line[:-1]}
    for word in [*HIDDEN, "Lur", "Lurkr", "An", "@Nobody", "@Cultist", "@all", "@allies", "@foes"]:
        yield {"line": f'{random.choice(["show", "show", "log", "recap", "story"])} "{word}"'}
    yield from ({"line": line} for line in ("show", "log", "recap", "recap --scene"))
    yield from ({"line": line} for line in ("recap --evening", f"log --search {SECRET}"))
    for name in ("Ann", "Bob"):
        yield {"line": f"story {name}"}
        yield {"line": f"condition {name} {SECRET[:3]}"}
        yield {"line": f"equip {name} {SECRET[:2]}"}


def compare(plain, secretive, random, answered):
    def ask(token, operation, params, body):
        lang = random.choice(["ru", "en"])
        first, second = (t.ask(token, operation, lang, params, body) for t in (plain, secretive))
        assert first == second, (token, operation.method, operation.path, params, body)
        if json.loads(first).get("ok", True):
            answered.add(operation)

    bodies = list(probes(secretive, random))
    for token in VIEWERS:
        for operation in OPERATIONS:
            if operation.gm or operation.shelf:
                ask(token, operation, {"number": "1"}, bodies[0])
            elif operation.method == "POST":
                for body in bodies:
                    ask(token, operation, {"number": "1"}, body)
                    settle_proposals(plain, secretive, random, token, ask)
            else:
                for query in QUERIES:
                    ask(token, operation, {"number": "1"} | query, {})


def compare_handouts(plain, secretive):
    operations = {each.path: each for each in OPERATIONS if each.method == "GET"}
    for path, params in HANDOUTS:
        first, second = (
            twin.ask(twin.shelf.token, operations[path], "ru", params, {})
            for twin in (plain, secretive)
        )
        assert json.loads(first).get("ok", True), first
        assert first == second, (path, params)


def settle_proposals(plain, secretive, random, token, ask):
    """Keeps the queue short, so that a proposal is read and not refused as one too many."""
    gm = plain.shelf.holder_of(plain.shelf.token)[1]
    waiting = plain.shelf.session.proposals(gm, "en").proposals
    if len(waiting) < 3:
        return
    number = waiting[0].number
    for operation in OPERATIONS:
        if "{number}" in operation.path and not operation.gm and random.random() < 0.5:
            ask(token, operation, {"number": str(number)}, {})
    for twin in (plain, secretive):
        with suppress(Refusal):
            twin.shelf.session.decline(gm, number)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", GAMES)
def test_secrets_make_no_difference(tmp_path, monkeypatch, game, seed):
    # Dice are otherwise seeded with the entry's number, which the secrets shift.
    monkeypatch.setattr(invocation, "Dice", lambda faces=(), **_: Dice(faces, seed=0))
    monkeypatch.setattr(session, "MOST_PROPOSALS_A_MINUTE", 10**6)
    random, secrets, played, answered = Random(seed), [], 0, set()
    with ExitStack() as stack:
        plain, secretive = (Twin(stack, tmp_path / f"{name}.shram", game) for name in "ab")
        # Eve has a past in one of them only.
        assert plain.do("add Eve --like Golem --hidden")
        assert secretive.do("add Cultist --like Golem --hidden --count 1")
        assert secretive.do("rename Cultist1 Eve")
        assert plain.do("reveal Eve") and secretive.do("reveal Eve")
        give_portraits(plain, secretive, tmp_path)
        assert plain.do(FIGHT) and secretive.do(FIGHT)
        for step in range(1, STEPS + 1):
            secrets += keep_secrets(secretive, random)
            played += play_in_the_open(plain, secretive, random)
            if step == STEPS // 2:
                compare(plain, secretive, random, answered)
        # At last someone hidden takes a turn between those of two newcomers.
        for line in ("next scene", "add Cid --like Ann", "add Dan --like Ann"):
            assert plain.do(line) and secretive.do(line)
        assert plain.do("initiative Cid 15 Dan 10")
        assert secretive.do("add Stalker --like Cid --hidden")
        assert secretive.do("initiative Cid 15 Stalker 12 Dan 10")
        assert secretive.do("next turn").table.turn == ["Stalker"]
        compare(plain, secretive, random, answered)
        compare_handouts(plain, secretive)
    assert played > STEPS / 4
    assert len({each["verb"] for each in secrets}) > 5
    assert answered == {each for each in OPERATIONS if not (each.gm or each.shelf)}
