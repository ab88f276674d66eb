"""Going back loses nothing.

A GM plays, gives out links, and calls every operation that changes something, with backups, files
and request ids at hand. Some answers are lost, and the request is sent again.
"""

import json
import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from datetime import datetime, timedelta
from random import Random

import pytest
from laws.campaigns import GAMES, OPENINGS, random_command
from tables import Table

from shram.service.all_operations import OPERATIONS
from shram.service.operations import MOST_BODY, perform
from shram.service.shelf import Shelf
from shram.storage.backups import backup_folder
from shram.storage.bodies import json_in

ROUTES = {(each.method, each.path): each for each in OPERATIONS}
CHANGING = [each for each in OPERATIONS if each.method == "POST" and "{" not in each.path]
NAME = "campaign.shram"


def rows(path, sql):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(sql).fetchall()


def history(path):
    bodies = rows(path, "SELECT body FROM entries ORDER BY number")
    return [json.loads(json_in(body)) for (body,) in bodies]


def dismissed(path):
    return rows(path, "SELECT * FROM dismissed")


class Evening:
    def __init__(self, folder, game, random):
        self.game, self.random, self.path = game, random, folder / "shelf" / NAME
        self.path.parent.mkdir()
        self.files = [self._stranger(folder / "stranger.shram")]
        self._earlier_evenings()
        self.shelf = Shelf(self.path, "http://127.0.0.1:1", "en", folder=self.path.parent)
        self.token = self.shelf.token
        # The bytes of each backup that was on the list when the GM went back.
        self.shown = {}
        # By token: the character's id, and the history up to the entry that added them.
        self.links = {}
        self.seen = Counter()

    def _stranger(self, path):
        other = Table(path, self.game)
        with other.campaign:
            other.do("title Strangers", *OPENINGS[self.game])
        return path.read_bytes(), history(path), []

    def _earlier_evenings(self):
        table = Table(self.path, self.game)
        backup_folder(self.path).mkdir()
        with table.campaign:
            for days, line in enumerate(OPENINGS[self.game]):
                entry = table.do(line)["entry"]
                for hour in (0, 1):
                    made = datetime.now() - timedelta(days=9 - days, hours=hour)
                    name = f"{made:%Y-%m-%d-%H%M%S}-serve-entry-{entry}.shram"
                    shutil.copy(self.path, backup_folder(self.path) / name)

    def send(self, method, path, body=None, token=None, **params):
        wanted = ROUTES[method, path]
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        token = token or (self.shelf.key if wanted.shelf else self.token)
        outcome = perform(self.shelf, token, wanted, "en", params, data)
        assert outcome.refusal != "internal", path
        return outcome.body if outcome.download else json.loads(outcome.body)

    def command(self, command):
        return self.send("POST", "/api/commands", command)

    def state(self):
        return self.shelf.main.session.file.state()

    def backups(self):
        listed = self.send("GET", "/screen/backups")["backups"]
        return [backup_folder(self.path) / each["backup"] for each in listed]

    def play(self):
        for _ in range(self.random.choice([2, 5, 30])):
            self.command(random_command(self.state(), self.random))

    def give_link(self):
        stamina = " --stamina 2" * (self.game == "recolonization")
        name = f"Player{len(self.links)}"
        assert self.command({"line": f"add {name}{stamina}"})["ok"]
        [owner] = (each.id for each in self.state().characters.values() if each.name == name)
        self.links[self.command({"line": f"link {name}"})["token"]] = owner, history(self.path)

    def replace_own_link(self):
        answer = self.command({"line": "link --gm --revoke"})
        if self.random.random() < 0.5:
            old, self.token = self.token, answer["token"]
            assert self.send("GET", "/api/table")["ok"]
            assert not self.send("GET", "/api/table", token=old)["ok"]

    def take_file(self):
        last = len(history(self.path))
        if last:
            self.shelf.main.session.dismiss(self.shelf.admit(self.token)[1], [(last, 0)])
        path = self.random.choice(["/screen/backup", "/screen/export"])
        data = self.send("GET", path, suffix=".json")
        self.files.append((data, history(self.path), dismissed(self.path)))

    def call(self, wanted):
        """With whatever any operation may want. One that wants something else is refused."""
        random, listed, before = self.random, self.backups(), history(self.path)
        request_id, source = str(random.getrandbits(128)), random.choice(listed)
        body = {"name": NAME, "backup": source.name, "game": self.game, "request_id": request_id}
        brought = history(source), dismissed(source)
        if wanted.most_bytes > MOST_BODY:
            body, *brought = random.choice(self.files)
        params = {"name": "sent.json", "request_id": request_id}
        present = {path: path.read_bytes() for path in listed}
        campaigns = set(self.path.parent.glob("*.shram"))
        goes_back = "restore" in wanted.function.__name__
        if goes_back:
            told = self.send("POST", wanted.path, body, preview="true", **params)
            assert history(self.path) == before
            shared = sum(brought[0][:n] == before[:n] for n in range(1, len(before) + 1))
            assert told["set_aside"] == len(before) - shared
            assert told["another_campaign"] == (not shared)
        for _ in range(2):
            answer = self.send("POST", wanted.path, body, **params)
        self.seen[wanted.path] += answer["ok"]
        made = set(self.path.parent.glob("*.shram")) - campaigns
        assert len(made) <= 1, f"{wanted.path} sent twice made two campaigns"
        if goes_back:
            self.shown |= present
            assert (history(self.path), dismissed(self.path)) == tuple(brought)
            assert self.holding(before), "the history that was replaced is in no backup"
        elif made and isinstance(body, bytes):
            assert (history(*made), dismissed(*made)) == tuple(brought)
        self.send("POST", "/screen/shelf/bring-back", {"name": NAME})

    def holding(self, entries):
        return [path for path in self.backups() if history(path)[: len(entries)] == entries]

    def check(self):
        assert self.send("GET", "/api/table")["ok"], "the GM is locked out"
        assert set(self.shown) <= set(self.backups()), "a backup was deleted"
        now, seated = history(self.path), self.state().characters
        for token, (owner, added) in self.links.items():
            is_here = now[: len(added)] == added and owner in seated and not seated[owner].npc
            assert self.send("GET", "/api/table", token=token)["ok"] == is_here
            self.seen["a link that waits"] += not is_here

    def go_back(self, path):
        assert self.send("POST", "/screen/backups/restore", {"backup": path.name})["ok"]
        self.check()


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("game", GAMES)
def test_every_backup_and_link_can_be_had_again(tmp_path, game, seed):
    random = Random(f"{game} {seed}")
    evening = Evening(tmp_path, game, random)
    going_back = [each for each in CHANGING if "restore" in each.function.__name__]
    own = [evening.play, evening.give_link, evening.replace_own_link, evening.take_file]
    steps = [*CHANGING, *going_back * 2, *own * 4]
    random.shuffle(steps)
    with closing(evening.shelf):
        for step in [evening.give_link, *steps]:
            step() if step in own else evening.call(step)
            evening.check()
        for _, added in evening.links.values():
            if history(evening.path)[: len(added)] != added:
                evening.go_back(evening.holding(added)[0])
        assert {path: path.read_bytes() for path in evening.shown} == evening.shown
    assert going_back
    assert all(evening.seen[each.path] for each in CHANGING if each.shelf or each in going_back)
    assert evening.seen["a link that waits"]
