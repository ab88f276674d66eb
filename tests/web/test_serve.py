"""Starting and stopping."""

import json
import os
import shutil
import signal
import subprocess
import sys

import psutil
import pytest
from servers import Server


def serve(path, *options):
    command = [
        sys.executable,
        "-m",
        "shram",
        "--json",
        "-c",
        path,
        "serve",
        "--no-browser",
        *options,
    ]
    done = subprocess.run(command, capture_output=True, timeout=60, check=False)
    return done.returncode, json.loads(done.stdout)["error"]["code"]


def listening(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    return [each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN]


def test_a_busy_port_and_a_bad_file_get_their_messages(server, tmp_path):
    assert listening(server) == ["127.0.0.1"]
    assert serve(server.path, "--port", str(server.port)) == (1, "port-busy")
    (notes := tmp_path / "notes.txt").write_text("not a campaign " * 20)
    assert serve(notes, "--port", "0") == (1, "not-a-campaign")


def test_lan_listens_everywhere_and_links_name_its_address(ide4):
    ide4.do("add Boris")
    with Server(ide4.path, "--lan") as server:
        assert listening(server) == ["0.0.0.0"]
        address = (server.ready["lan_url"] or server.ready["url"]).partition("#")[0]
        assert server.do("link Boris")["url"].startswith(address)


@pytest.mark.parametrize(("game", "lang"), [("ide4", "ru"), ("recolonization", "en")])
def test_the_demo_touches_no_campaign_and_leaves_nothing(ide4, tmp_path, monkeypatch, game, lang):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    before = ide4.path.read_bytes()
    with Server(ide4.path, "--demo", game, lang=lang) as server:
        assert server.do("next turn", "show")["game"] == game
        assert list(scratch.iterdir())
        with server.events() as events:
            next(events)
            server.process.send_signal(signal.SIGINT)
            assert server.process.wait(10) == 0
    assert ide4.path.read_bytes() == before
    assert not list(scratch.iterdir())


def test_a_campaign_made_on_the_page_keeps_the_gms_token(tmp_path):
    with Server(tmp_path / "новая игра.shram") as server:
        token = server.token
        assert server.get("/api/table").json()["error"]["code"] == "no-campaign"
        assert server.post("/screen/start", game="recolonization").status_code == 200
        assert server.post("/screen/start", game="ide4").status_code == 409
        server.do("add Vera --stamina 2")
        server.stop()
        server.start()
        assert (server.token, server.sheet("Vera")["max_health"]) == (token, 7)


@pytest.mark.parametrize("put_back", [os.replace, shutil.copyfile])
def test_going_back_to_a_backup_while_the_table_is_open(server, put_back):
    [backup] = server.path.with_name(f"{server.path.name}.backups").iterdir()
    server.do("damage Boris 30")
    put_back(backup, server.path)
    assert server.do("damage Boris 1")["characters"][0]["hp"] == 99
    server.stop()
    server.start()
    assert server.sheet("Boris")["hp"] == 99
