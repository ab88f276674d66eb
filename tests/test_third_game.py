"""A game is one folder and one line in a list."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from servers import Server

EVENING = """new snowballs
add Ann
add Bob --npc
initiative Ann 2 Bob 1
pelt Bob
template Bob
spawn Bob --hidden
condition Ann prone --turns 1
next
amend 4 закидать Ann,Bob
undo
redo
help
rules
recap
log
verify
show
"""


@pytest.fixture(autouse=True)
def _with_snowballs(monkeypatch):
    folders = [str(Path(__file__).with_name("third_game")), os.environ.get("PYTHONPATH")]
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(filter(None, folders)))
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")


def shram(path, *words, **options):
    command = [sys.executable, "-m", "shram", "-c", path, *words]
    return subprocess.check_output(command, encoding="utf-8", **options)


def test_it_runs_in_the_terminal_and_is_exported_whole(tmp_path):
    shown = shram(tmp_path / "a.shram", "--lang", "ru", "run", "-", input=EVENING)
    assert "3 → 2 HP  ▰▰▰▰▰▰▰▱▱▱  Сухо → Мокро" in shown
    assert "Бросить снежок" in shown
    shram(tmp_path / "a.shram", "export", tmp_path / "all.json")
    shram(tmp_path / "b.shram", "import", tmp_path / "all.json")
    sheets = json.loads(shram(tmp_path / "b.shram", "--json", "show"))["characters"]
    assert [(each["name"], each["warmth"]) for each in sheets] == [
        ("Ann", 2),
        ("Bob", 2),
        ("Bob 2", 3),
    ]


def test_it_runs_over_the_api(tmp_path):
    shram(tmp_path / "a.shram", "new", "snowballs")
    with Server(tmp_path / "a.shram") as server:
        server.do("add Ann", "add Bob --npc", "pelt Bob")
        token = server.link("Ann")
        assert server.post("/api/proposals", token, line="pelt Ann").json()["ok"]
        assert server.post("/api/proposals/1/accept").json()["characters"][0]["warmth"] == 2
        ann, bob = server.get("/api/table", token).json()["characters"]
        assert (ann["warmth"], bob) == (
            2,
            {
                "name": "Bob",
                "npc": True,
                "state": "wet",
                "conditions": [],
                "gender": "none",
                "portrait": None,
            },
        )
        assert (
            server.post("/api/commands", line="hit Bob success").json()["error"]["code"]
            == "wrong-game"
        )
        assert "pelt (snowballs)" in server.get("/api/openapi.json").text
