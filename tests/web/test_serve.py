"""Starting and stopping."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import closing

import httpx
import psutil
import pytest
from servers import Server

from shram import Campaign
from shram.service import api
from shram.service.addresses import Lan, ranked
from shram.service.operations import perform
from shram.service.screen import network
from shram.service.shelf import Shelf

pytestmark = [pytest.mark.slow, pytest.mark.own_process]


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
    """Wine shows no process's sockets, and macOS has no second loopback address to try."""
    if sys.platform == "win32":
        with socket.socket() as other:
            return ["127.0.0.1" if other.connect_ex(("127.0.0.2", server.port)) else "0.0.0.0"]
    sockets = psutil.Process(server.process.pid).net_connections()
    return [each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN]


def test_a_busy_port_and_a_bad_file_get_their_messages(server, tmp_path):
    assert listening(server) == ["127.0.0.1"]
    assert serve(server.path, "--port", str(server.port)) == (1, "port-busy")
    assert serve(server.path, "--lan", "--port", str(server.port)) == (1, "port-busy")
    (notes := tmp_path / "notes.txt").write_text("not a campaign " * 20)
    assert serve(notes, "--port", "0") == (1, "not-a-campaign")


def test_lan_listens_everywhere_and_links_name_its_address(ide4):
    ide4.do("add Boris")
    with Server(ide4.path, "--lan") as server:
        assert listening(server) == ["0.0.0.0"]
        assert serve(ide4.path, "--demo", "--port", str(server.port)) == (1, "port-busy")
        address = (server.ready["lan_url"] or server.ready["url"]).partition("#")[0]
        assert server.do("link Boris")["url"].startswith(address)


@pytest.mark.skipif(os.name != "posix", reason="Windows has no Ctrl-C for one process")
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
    if put_back is os.replace and os.name != "posix":
        pytest.skip("replaces a file that is open")
    [backup] = server.path.with_name(f"{server.path.name}.backups").iterdir()
    server.do("damage Boris 30")
    put_back(backup, server.path)
    assert server.do("damage Boris 1")["characters"][0]["hp"] == 99
    server.stop()
    server.start()
    assert server.sheet("Boris")["hp"] == 99


@pytest.mark.skipif(os.name != "posix", reason="renames a file that is open")
def test_the_gm_is_told_that_the_file_is_gone_and_goes_on_when_it_is_back(server):
    player, elsewhere = server.link("Boris"), server.path.with_name("elsewhere")
    with server.events() as events:
        next(events)
        server.path.rename(elsewhere)
        assert server.path.name in next(events)["error"]["message"]
        told = server.post("/api/commands", line="damage Boris 1").json()["error"]
        assert (told["code"], "renamed" in told["message"]) == ("no-campaign", True)
        told = server.get("/api/table", player).json()["error"]
        assert (told["code"], server.path.name in told["message"]) == ("trouble", False)
        assert server.get("/api/table", "wrong").status_code == 401
        elsewhere.rename(server.path)
        assert next(events)["ok"]
    assert server.get("/api/table", player).json()["you"] == "Boris"


def test_a_copy_with_as_many_writes_put_over_the_file_is_noticed(server, tmp_path):
    shutil.copyfile(server.path, twin := tmp_path / "twin.shram")
    with Campaign.open(twin) as other:
        other.execute("damage Boris 40")
    with server.events() as events:
        next(events)
        server.post("/api/commands", line="damage Boris 10", request_id="tap")
        next(events)
        with server.path.open("r+b") as file:
            file.write(twin.read_bytes())
        assert next(events)["characters"][0]["hp"] == 60
    again = server.post("/api/commands", line="damage Boris 10", request_id="tap").json()
    assert again["characters"][0]["hp"] == 50


def test_a_link_names_a_port_only_while_it_is_served(server, ide4):
    assert ide4.do("link Boris")["url"].startswith(server.address)
    server.stop(kill=True)
    answer = ide4.do("link Boris")
    assert ":8420/#" in answer["url"]
    assert "link-unserved" in [note["code"] for note in answer["notes"]]


def test_links_carry_the_given_url_and_requests_to_it_are_taken(ide4):
    ide4.do("add Boris")
    name = "шрам.example".encode("idna").decode()
    with Server(ide4.path, "--url", "HTTPS://Шрам.example:443/") as server:
        assert listening(server) == ["127.0.0.1"]
        assert server.do("link Boris")["url"].startswith(f"https://{name}/#")
        assert ide4.do("link Boris")["url"].startswith(f"https://{name}/#")
        for headers, status in (
            ({"Host": name, "Origin": f"https://{name}"}, 200),
            ({"Origin": f"https://{name}"}, 200),
            ({"Origin": "https://other.example"}, 403),
            ({"Host": "other.example", "X-Forwarded-Host": name}, 403),
        ):
            assert server.call("GET", "/api/table", headers=headers).status_code == status
    for url in (
        "shram.example",
        "ftp://a",
        "http://",
        "http://a:99999",
        "http://a/b",
        "http://u@a",
    ):
        assert serve(ide4.path, "--url", url) == (1, "bad-url"), url


def test_a_wifi_comes_before_any_vpn_and_windows_hotspot_before_both():
    adapters = [
        ("26.14.3.7", "Famatech Radmin VPN Ethernet Adapter"),
        ("192.168.56.1", "VirtualBox Host-Only Ethernet Adapter"),
        ("192.168.255.6", "TAP-Windows Adapter V9"),
        ("25.1.2.3", "Ethernet 2"),
        ("100.101.5.6", "utun3"),
        ("169.254.8.8", "Ethernet"),
        ("127.0.0.1", "lo"),
        ("10.0.0.7", "Intel(R) Wi-Fi 6 AX201 160MHz"),
        ("192.168.137.1", "Microsoft Wi-Fi Direct Virtual Adapter #2"),
    ]
    found = ranked(adapters)
    assert [each.address for each in found if not each.virtual] == ["192.168.137.1", "10.0.0.7"]
    assert [each.virtual for each in found] == [False] * 2 + [True] * 5


def test_links_follow_the_network_and_the_gms_pick(ide4, monkeypatch):
    def ask(wanted, **body):
        answer = perform(shelf, shelf.token, wanted, "en", {}, json.dumps(body).encode())
        return json.loads(answer.body)

    def link_with(*adapters):
        monkeypatch.setattr(network, "networks", lambda: ranked(list(adapters)))
        ask(network.reach)
        return ask(api.command, line="link --spectator")["url"].partition("/#")[0]

    wifi, vpn = ("192.168.1.5", "wlan0"), ("10.8.0.2", "tun0")
    with closing(Shelf(ide4.path, "http://127.0.0.1:1", "en", port=1)) as shelf:
        shelf.lan = Lan()
        assert link_with(vpn, wifi) == "http://192.168.1.5:1"
        assert ask(network.pick, url="http://evil.example")["error"]["code"] == "bad-url"
        assert ask(network.pick, url="http://10.8.0.2:1")["url"] == "http://10.8.0.2:1"
        assert link_with(vpn, wifi) == "http://10.8.0.2:1"
        assert link_with(("172.20.10.2", "wlan0")) == "http://172.20.10.2:1"


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
def test_another_device_is_counted_once(ide4):
    with Server(ide4.path, "--lan") as server:
        assert server.get("/screen/network").json()["devices"] == 0
        with httpx.Client(transport=httpx.HTTPTransport(local_address="127.0.0.2")) as phone:
            for _ in range(2):
                phone.get(f"{server.address}/api/table")
        assert server.get("/screen/network").json()["devices"] == 1
