"""Schemathesis against our own OpenAPI: no 5xx, and every answer has the described shape."""

import os
import subprocess
import sys

import pytest
from servers import Server

EXAMPLES = "1000" if os.environ.get("SHRAM_LONG_TESTS") else "30"
CHECKS = "not_a_server_error,status_code_conformance,response_schema_conformance"


@pytest.mark.parametrize(("game", "role"), [("ide4", "gm"), ("recolonization", "player")])
def test_fuzzing_finds_no_fault(tmp_path, game, role):
    with Server(tmp_path / "unused.shram", "--demo", game) as server:
        token = server.token if role == "gm" else server.link("Vera")
        run = [
            sys.executable,
            "-m",
            "schemathesis.cli",
            "run",
            f"{server.address}/api/openapi.json",
        ]
        run += ["--header", f"Authorization: Bearer {token}", "--exclude-path", "/api/events"]
        run += ["--checks", CHECKS, "--phases", "examples,fuzzing", "--max-examples", EXAMPLES]
        run += ["--seed", "1", "--request-timeout", "30", "--suppress-health-check", "all"]
        environment = os.environ | {"NO_PROXY": "127.0.0.1"}
        done = subprocess.run(run, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout[-4000:]
        assert "Tested: 7" in done.stdout


def test_the_pages_routes_take_any_rubbish(server):
    values = [None, True, -1, 10**30, 1.5, "", "\0", "я" * 5000, [], [[1]], [[{}, []]], {"a": 1}]
    for path in ("complete", "dismiss", "qr", "start"):
        for value in values:
            body = dict.fromkeys(("text", "ids", "game", "demo"), value)
            assert server.post(f"/screen/{path}", **body).status_code < 500, (path, value)
    for value in map(str, values):
        query = dict.fromkeys(
            ("who", "suffix", "scene", "name", "request_id", "limit"), value[:900]
        )
        for path in ("/screen/chart", "/screen/export", "/api/log", "/screen/entries/0"):
            assert server.get(path, **query).status_code < 500, (path, value)
        for path in ("/screen/import", "/screen/house"):
            assert server.call("POST", path, params=query, content=value).status_code < 500
