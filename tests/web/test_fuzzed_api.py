"""Schemathesis against our own OpenAPI: no 5xx, and every answer has the described shape."""

import json
import re

import pytest
from fuzzing import Description, fuzz
from servers import InProcessServer, Server

from shram.commands.help import verb_message
from shram.i18n import Translator
from shram.service.all_operations import OPERATIONS
from shram.service.vocabulary import VOCABULARY

PUBLIC = {(each.method, each.path) for each in OPERATIONS if each.path.startswith("/api/")}
RUBBISH = [None, True, -1, 10**30, 1.5, "", "\0", "я" * 5000, [], [[1]], [[{}, []]], {"a": 1}]


@pytest.mark.parametrize(("game", "role"), [("ide4", "gm"), ("recolonization", "player")])
@pytest.mark.slow
def test_fuzzing_finds_no_fault(tmp_path, game, role):
    with InProcessServer(tmp_path / "unused.shram", demo=game) as server:
        token = server.token if role == "gm" else server.link("Vera")
        statuses = fuzz(server.address, token, tmp_path)
    assert statuses.keys() == PUBLIC - {("GET", "/api/events")}
    assert not any({401, 404, 405} & each for each in statuses.values()), statuses
    assert all(200 in each for (method, _), each in statuses.items() if method == "GET")
    assert statuses["POST", "/api/commands"] >= {200 if role == "gm" else 403}


@pytest.mark.parametrize("game", ["ide4", "recolonization"])
def test_what_is_done_is_answered_as_described(tmp_path, game):
    """Random commands are mostly refused, so the help's examples are given too."""
    with InProcessServer(tmp_path / "unused.shram", demo=game) as server:
        described = server.http.get("/api/openapi.json").json()
        referred = re.findall(r'"#/components/schemas/(.*?)"', json.dumps(described))
        assert set(referred) <= described["components"]["schemas"].keys()
        description = Description(described)

        def call(method, path, token=None, number=None, **body):
            real = path.replace("{number}", str(number))
            response = server.call(method, real, token, json=body or None)
            description.check(method, path, response.status_code, response.json())
            return response.json()

        known = {each["name"] for each in server.do("show")["characters"]}
        stamina = " --stamina 2" * (game != "ide4")
        server.do(*(f"add {name}{stamina}" for name in {"Boris", "Anna"} - known), "show")
        player, done = server.link("Boris"), set()
        for number, method, path in (
            (1, "DELETE", "/api/proposals/{number}"),
            (2, "POST", "/api/proposals/{number}/accept"),
        ):
            assert call("POST", "/api/proposals", player, line="condition Boris prone")["ok"]
            assert call("GET", "/api/proposals")["proposals"]
            assert call(method, path, number=number)["ok"]
        verbs = [verb for verb in VOCABULARY.of(game).values() if not verb.local]
        for verb in verbs:
            for line in verb_message("example", verb, Translator("en")).split("\n"):
                if call("POST", "/api/commands", line=line, preview=verb.mode == "change")["ok"]:
                    done.add(verb.name)
        assert len(done) > len(verbs) / 2
        for token in (None, player, server.link("--spectator")):
            for path in ("/api/table", "/api/log", "/api/proposals"):
                assert call("GET", path, token)["ok"]

        table = server.get("/api/table").json()
        del table["characters"]
        with pytest.raises(AssertionError, match="characters"):
            description.check("GET", "/api/table", 200, table)


def test_the_pages_routes_take_any_rubbish(data_folder):
    keys = ("text", "ids", "game", "demo", "who", "suffix", "scene", "name", "request_id", "limit")
    keys += ("title", "like", "starter", "backup", "url")
    with Server(None) as server:
        assert server.post("/screen/shelf/create", server.key, game="ide4").status_code == 200
        for each in OPERATIONS:
            if each.path.startswith("/api/") or each.path == "/screen/events":
                continue
            for value in RUBBISH:
                body = dict.fromkeys(keys, value) if each.method == "POST" else None
                query = dict.fromkeys(keys, str(value)[:200])
                path = each.path.replace("{number}", "0")
                response = server.call(each.method, path, server.key, params=query, json=body)
                assert response.status_code in (200, 400, 409, 413), (path, value, response.text)
