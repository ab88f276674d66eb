from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest


def test_a_line_and_typed_json_answer_as_the_library_does(server, ide4):
    expected = ide4.do("hit Boris success blunt --preview")
    by_line = server.post("/api/commands", line="hit Boris success blunt", preview=True)
    args = {"who": "Boris", "outcome": "success", "strike": "blunt"}
    typed = server.post("/api/commands", verb="hit", args=args, preview=True)
    assert by_line.json() == typed.json() == expected
    assert server.sheet("Boris")["hp"] == 100
    assert server.get("/api/table").json() == ide4.do("show")


def test_refusals_have_their_status_and_language(server):
    for body, status, code in (
        ({"line": "hti Boris"}, 400, "unknown-command"),
        ({"line": "hit Nobody success blunt"}, 409, "unknown-character"),
        ({"verb": "damage", "args": {"who": "Boris", "amount": [1]}}, 400, "wrong-type"),
        ({}, 400, "wrong-type"),
        ({"line": "show", "request_id": 7}, 400, "bad-request"),
    ):
        response = server.post("/api/commands", **body)
        assert (response.status_code, response.json()["error"]["code"]) == (status, code)
    for content in (b"{", b"[]", b"\xff", b"[" * 50_000):
        assert server.call("POST", "/api/commands", content=content).status_code == 400
    russian = server.post("/api/commands", line="wake Boris", lang="ru").json()
    assert "обморок" in russian["error"]["message"]
    assert server.get("/api/nothing").json()["error"]["code"] == "no-route"


@pytest.mark.own_process
def test_the_same_request_counts_once_even_across_a_restart(server):
    def send(_=None):
        return server.post("/api/commands", line="damage Boris 7", request_id="tap").content

    with ThreadPoolExecutor(6) as pool:
        answers = set(pool.map(send, range(6)))
    token = server.token
    server.stop(kill=True)
    server.start()
    assert server.token == token
    assert {send()} == answers
    assert server.sheet("Boris")["hp"] == 93


def test_a_refused_request_stays_refused(server):
    first = server.post("/api/commands", line="damage Vera 7", request_id="early")
    server.do("add Vera")
    again = server.post("/api/commands", line="damage Vera 7", request_id="early")
    assert (again.status_code, again.content) == (409, first.content)
    assert server.sheet("Vera")["hp"] == 100


def test_the_log_is_paged_for_the_gm_and_for_a_player(server):
    server.do(*["damage Boris 1"] * 7)
    for token, count in ((server.token, 11), (server.link("Anna"), 10)):
        whole = server.get("/api/log", token).json()["entries"]
        pieces, cursor = [], {}
        while cursor is not None:
            page = server.get("/api/log", token, limit=3, **cursor).json()
            pieces[:0] = page["entries"]
            cursor = page["cursor"] and {"cursor": page["cursor"]}
        assert pieces == whole
        assert len(whole) == count


@pytest.mark.own_process
def test_streams_follow_the_api_and_another_process(server, ide4):
    with server.events() as gm, server.events(server.link("Anna")) as player:
        for expected, act in ((100, str), (95, server.do), (90, ide4.do)):
            act("damage Boris 5")
            assert (
                next(gm)["characters"][0]["hp"] == next(player)["characters"][0]["hp"] == expected
            )


def test_open_screens_do_not_tick_a_round_again(server):
    server.do("bleed Boris lethal")
    with server.events() as a, server.events() as b, server.events(path="/screen/events") as c:
        streams = (a, b, c)
        assert [next(each)["table"]["round"] for each in streams] == [1, 1, 1]
        server.do("next round")
        left = [next(each)["characters"][0]["bleeding"]["rounds_left"] for each in streams]
    assert left == [14, 14, 14]


@pytest.mark.own_process
def test_odds_come_from_another_process(server):
    answer = server.do("odds Boris blunt --outcomes 0,0,0,1,0 --attacks 5")
    assert answer["down_within"] == [0, 0, 0, 0, 1]
    assert server.post("/api/commands", line="duel Boris Anna").status_code == 409
    family = psutil.Process(server.process.pid).children()
    workers = [each for each in family if "spawn_main" in " ".join(each.cmdline())]
    assert workers
    for worker in workers:
        worker.kill()
    assert server.do("odds Boris blunt --outcomes 0,0,0,1,0 --attacks 5") == answer


def test_trust_is_given_and_taken_without_a_new_link(server):
    token = server.link("Boris")
    for option, trusted in (("--trusted", True), ("", True), ("--untrusted", False)):
        answer = server.do(f"link Boris {option}")
        assert (answer["token"], answer["trusted"]) == (token, trusted)
    assert (
        server.do("link Boris --trusted", "link Boris --revoke", "link Boris")["trusted"] is False
    )
    for line in ("link --spectator --trusted", "link Boris --trusted --revoke"):
        assert (
            server.post("/api/commands", line=line).json()["error"]["code"] == "conflicting-options"
        )
