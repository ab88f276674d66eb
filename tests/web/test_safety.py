from pathlib import Path

import pytest

import shram
from shram.service.all_operations import OPERATIONS


def test_no_token_no_data(server):
    guarded = OPERATIONS
    assert len(guarded) > 15
    for route in guarded:
        method, path = route.method, route.path.replace("{number}", "1")
        for headers in ({}, {"Authorization": "Bearer wrong"}, {"Authorization": server.token}):
            response = server.http.request(method, f"{path}?token={server.token}", headers=headers)
            assert response.status_code == 401, path
            assert "Boris" not in response.text


def test_players_are_kept_from_the_gms_routes(server):
    # Named here and not read from `gm`, so that a route which forgets its guard fails.
    open_to_players = {"/screen/events", "/screen/view", "/screen/forms", "/screen/chart"}
    routes = [
        r
        for r in OPERATIONS
        if r.path.startswith("/screen/")
        and r.path not in open_to_players
        and (r.method, r.path) != ("GET", "/screen/portrait")
    ]
    assert routes
    before = server.do("log")
    for token in (server.link("Boris"), server.link("--spectator")):
        for route in routes:
            path = route.path.replace("{number}", "1")
            assert server.call(route.method, path, token, json={}).status_code == 403, path
        assert server.post("/api/proposals/1/accept", token).status_code == 403
        for line in (
            "heal Boris 1",
            "hit Orc success blunt --preview",
            "check Orc physical",
            "undo",
            "link Anna",
            "odds Orc blunt --outcomes 1,1,1,1,1",
            "verify",
        ):
            assert server.post("/api/commands", token, line=line).status_code == 403, line
    assert server.do("log") == before


def test_other_sites_and_host_names_are_refused(server):
    for headers in (
        {"Host": "evil.example"},
        {"Host": f"127.0.0.1.evil.example:{server.port}"},
        {"Host": "localhost:80@evil.example"},
        {"Origin": "http://evil.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "cross-site"},
    ):
        for path in ("/", "/api/table"):
            assert server.call("GET", path, headers=headers).status_code == 403, headers
    from_a_chat = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate"}
    page = server.http.get("/", headers=from_a_chat)
    assert page.status_code == 200
    assert "default-src 'none'" in page.headers["content-security-policy"]
    assert "unsafe" not in page.headers["content-security-policy"]
    assert server.call("GET", "/api/table", headers={"Origin": server.address}).status_code == 200


def test_no_command_touches_a_path(server, tmp_path):
    secret, made = tmp_path / "secret.csv", tmp_path / "made.csv"
    secret.write_text("Name\nSpy\n")
    for line in (
        f"import {secret}",
        f"rules {secret}",
        f"run {secret}",
        f"export {made}",
        f"backup {made}",
        f"new --game ide4 --rules {secret}",
        f"show -c {made}",
        f"amend 1 import {secret}",
        "serve",
    ):
        response = server.post("/api/commands", line=line)
        assert response.json()["error"]["code"] in ("not-here", "not-correctable"), line
    proposal = server.post("/api/proposals", server.link("Boris"), line="heal Boris 1").json()
    accept = f"/api/proposals/{proposal['proposal']['number']}/accept"
    assert server.post(accept, line=f"export {made}").status_code == 409
    assert not made.exists()
    assert server.http.get("/static/main.js").status_code == 200
    assert (Path(shram.__file__).parent / "__init__.py").exists()
    assert server.http.get("/static/..%2f__init__.py").status_code == 404


@pytest.mark.parametrize("chunked", [False, True])
def test_an_oversized_body_is_refused(server, chunked):
    body = b'{"line": "' + b"x" * 70_000 + b'"}'
    response = server.call("POST", "/api/commands", content=iter([body]) if chunked else body)
    assert (response.status_code, response.json()["error"]["code"]) == (413, "too-large")


def test_tokens_stay_out_of_the_log_exports_and_backups(server):
    tokens = [server.token, server.link("Boris"), server.link("--spectator")]
    assert len(set(tokens)) == 3
    assert all(len(token) >= 32 for token in tokens)
    server.stop()
    server.start()
    copies = list(server.path.with_name(f"{server.path.name}.backups").iterdir())
    files = [server.get("/screen/export", suffix=suffix) for suffix in (".json", ".md", ".csv")]
    files += [server.get("/screen/backup"), server.get("/api/log"), server.get("/api/table")]
    assert copies
    for data in [file.content for file in files] + [copy.read_bytes() for copy in copies]:
        assert b"Boris" in data
        assert not any(token.encode() in data for token in tokens)
