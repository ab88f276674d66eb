"""One host, many strangers' tables."""

import os
import random
import re
import sqlite3
import stat
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import count

import httpx
import psutil
import pytest
from effort import LONG
from fuzzing import fuzz
from servers import Host, shram

from shram.commands.settings import Settings
from shram.service.hosting.folder import DAY, HostFolder
from shram.service.hosting.operations import day_of
from shram.service.session import Session
from shram.storage.store import Store, bytes_used

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(os.name != "posix", reason="a host needs a POSIX system"),
]

UNLIMITED = dict.fromkeys(("requests", "address_requests", "files", "wrong_tries"), 10**6) | {
    "new_tables": 10**6,
    "new_tables_in_all": 10**6,
}


@pytest.fixture
def start(tmp_path):
    with ExitStack() as hosts:
        yield lambda *options, name="data", **caps: hosts.enter_context(
            Host(tmp_path / name, *options, **caps)
        )


def outcome(response):
    return response.status_code, response.json().get("error", {}).get("code")


def sent_from(address):
    return {"X-Forwarded-For": address}


def test_a_table_is_made_played_downloaded_brought_back_and_deleted(start):
    host = start()
    made = host.http.post("/api/tables", json={"game": "ide4", "title": "Север"}).json()
    assert made["url"] == f"https://shram.example/#{made['gm_token']}"
    host.token = made["gm_token"]
    link = host.do("add Boris", "damage Boris 5", "damage Boris 6", "link Boris")
    assert link["url"] == f"https://shram.example/#{link['token']}"
    with host.events(link["token"]) as events:
        assert next(events)["characters"][0]["hp"] == 89
        host.do("amend 3 damage Boris 1")
        assert next(events)["characters"][0]["hp"] == 93
        odds = host.do("verify", "odds Boris blunt --outcomes 0,0,0,1,0 --attacks 5")
        assert odds["down_within"][-1] == 1
        file, facts = host.get("/screen/backup").content, host.get("/screen/hosted").json()
        assert (facts["title"], facts["expires"]) == ("Север", None)
        assert outcome(host.post("/screen/hosted/delete", link["token"], id=facts["id"]))[0] == 403
        assert not host.post("/screen/hosted/delete").json()["ok"]
        assert host.post("/screen/hosted/delete", id=facts["id"]).json()["ok"]
        assert list(events) == []
    assert host.get("/api/table").status_code == 401
    assert not list(host.path.rglob("*.shram"))
    host.token = host.http.post("/api/tables/upload", content=file).json()["gm_token"]
    assert host.sheet("Boris")["hp"] == 93
    host.token = host.do("link --gm --revoke")["token"]
    assert host.sheet("Boris")["hp"] == 93


def test_nothing_that_one_table_gets_depends_on_another(start):
    """The same table is asked the same, before and after a neighbour does everything."""
    host = start(**UNLIMITED)
    ours = host.new_table("add Boris", "add Spy --hidden")
    tokens = [ours, host.link("Boris"), host.link("--spectator")]
    reads = ["/api/table", "/api/log", "/api/proposals", "/screen/forms", "/screen/hosted"]
    reads += ["/screen/backups", "/screen/shelf", "/screen/network", "/screen/host", "/health"]

    def everything():
        said = [host.get(path, token).content for token in tokens for path in reads]
        for line in ("show Zarathustra", "campaigns", "tables --data .", "restore", "link --gm"):
            said += [host.post("/api/commands", token, line=line).content for token in tokens]
        said.append(host.post("/screen/start", ours, game="ide4").content)
        return said

    before = everything()
    with host.events(ours) as gm, host.events(tokens[1]) as player:
        next(gm), next(player)
        theirs = host.new_table("add Zarathustra", title="Elsewhere")
        host.post("/api/commands", line="damage Zarathustra 9", request_id="same")
        host.post("/api/proposals", host.link("Zarathustra"), line="heal Zarathustra 1")
        host.do("amend 3 damage Zarathustra 1", "next round")
        assert everything() == before
        host.post("/api/commands", ours, line="damage Boris 1", request_id="same")
        assert [next(each)["characters"][0]["hp"] for each in (gm, player)] == [99, 99]
    assert not any(str(host.path).encode() in each for each in before)
    forged = [theirs[:16] + ours[16:], ours[:16] + theirs[16:], "0" * 56, "../" + ours, ours[16:]]
    assert len({(r.status_code, r.content) for r in map(host.get, ["/api/table"] * 5, forged)}) == 1
    assert host.get("/api/table", forged[0]).status_code == 401


def test_a_damaged_or_locked_table_stops_no_other_and_no_secret_is_logged(start):
    host = start()
    damaged, locked = host.new_table("add Boris", title="Север"), host.new_table("add Boris")
    sound = host.new_table("add Boris")
    host.file_of(damaged).write_bytes(b"rubbish" * 9999)
    told = host.get("/api/table", damaged).json()["error"]
    assert (told["code"], str(host.path) in told["message"]) == ("trouble", False)
    with closing(sqlite3.connect(host.file_of(locked))) as db, ThreadPoolExecutor(30) as pool:
        db.execute("BEGIN EXCLUSIVE")
        waiting = [pool.submit(host.do, "damage Boris 1", token=locked) for _ in range(30)]
        for _ in range(5):
            host.do("damage Boris 1", token=sound)
        assert not any(each.done() for each in waiting)
        db.rollback()
    assert min(each.result()["characters"][0]["hp"] for each in waiting) == 70
    host.post("/api/commands", line="hit Север Boris")
    host.stop()
    log = host.log.read_text()
    assert f"table {sound[:8]} created" in log
    assert not any(word in log for word in ("Boris", "Север", damaged[16:], sound[16:]))
    modes = {stat.S_IMODE(each.stat().st_mode) for each in (host.path, *host.path.rglob("*"))}
    assert modes == {0o700, 0o600}


def test_an_invite_and_the_limits_on_new_tables_and_guesses(start):
    host = start("--invite", "Три Дракона", new_tables=2, wrong_tries=3)

    def create(address, invite=" три дракона", game="ide4", client=host.http):
        body = {"game": game, "invite": invite}
        return outcome(client.post("/api/tables", json=body, headers=sent_from(address)))

    assert create("10.0.0.1", game="chess")[0] in (400, 409)
    assert [create(f"2001:db8::{n}")[0] for n in range(3)] == [200, 200, 429]
    assert [create("10.0.0.1")[0] for _ in range(3)] == [200, 200, 429]
    assert [create("10.0.0.2", invite=n)[0] for n in (None, "x", 7, "y")] == [403, 403, 403, 429]
    assert create("10.0.0.2") == (429, "too-many")
    assert host.http.post("/api/tables/upload", content=b"{}").status_code == 403
    if psutil.LINUX:
        # It is not the proxy, so the address that it gives for itself is not believed.
        transport = httpx.HTTPTransport(local_address="127.0.0.2")
        with httpx.Client(base_url=host.address, transport=transport) as direct:
            assert [create(f"10.1.0.{n}", client=direct)[0] for n in range(3)] == [200, 200, 429]

    def read(token):
        return host.call("GET", "/api/table", token, sent_from("10.0.0.3")).status_code

    good = host.new_table(invite="Три Дракона")
    assert {read("revoked") for _ in range(10)} == {401}
    assert [read(good[:16] + digit * 40) for digit in "abc"] == [401, 401, 429]
    assert read(good) == 200


def test_a_flooding_player_and_their_screens_leave_the_gm_room(start):
    host = start(requests=120, link_screens=2, table_screens=3)
    host.new_table("add Boris", "add Anna", "add Vera")
    boris, anna, vera = map(host.link, ("Boris", "Anna", "Vera"))
    with ExitStack() as screens:
        headers = [{"Authorization": f"Bearer {t}"} for t in (*[boris] * 3, anna, anna, host.token)]
        opened = [
            screens.enter_context(host.http.stream("GET", "/api/events", headers=each))
            for each in headers
        ]
        assert [each.status_code for each in opened] == [200, 200, 429, 200, 429, 200]
    with ThreadPoolExecutor(10) as pool:
        flood = list(pool.map(lambda _: host.get("/api/table", vera), range(80)))
    assert {outcome(each) for each in flood} == {(200, None), (429, "too-many")}
    assert host.do("damage Vera 1")["ok"]
    with host.events(boris) as events:
        assert next(events)["ok"]


def test_a_large_tables_players_share_a_rate_that_leaves_the_gm_room(start):
    host = start(requests=240)
    host.new_table("add Boris", "add Anna")
    players = [host.link("Boris"), host.link("Anna")]
    assert {host.get("/api/proposals", each).status_code for each in players * 8} == {200}
    host.do("add Rat --count 280")
    assert {host.get("/api/proposals", each).status_code for each in players * 8} == {200, 429}
    assert host.do("damage Boris 1")["ok"]


def test_a_large_table_keeps_its_secrets_and_retired_limits_do_nothing(start):
    host = start(**UNLIMITED, heavy_milliseconds=1, quick_seconds=1, slow_seconds=1)
    host.new_table("add Boris", "add Rat --count 100 --hidden", "damage @Rat 1", "damage @Rat 1")
    boris = host.link("Boris")
    with host.events() as gm, host.events(boris) as player:
        assert (len(next(gm)["characters"]), len(next(player)["characters"])) == (101, 1)
        host.do("damage @Rat 1")
        assert next(gm)["characters"][1]["hp"] == 97
        first, again = (
            host.post("/api/commands", line="damage Boris 5", request_id="tap") for _ in range(2)
        )
        assert first.content == again.content
        assert next(player)["characters"][0]["hp"] == 95
        assert host.do("odds Boris blunt --outcomes 0,0,0,1,0")["drop"] == 0
        assert host.post("/api/commands", boris, line="heal Boris 5").status_code == 403
        assert host.post("/api/proposals", boris, line="heal Boris 5").json()["ok"]
        host.do("link Boris --revoke")
        assert [view for view in player if view["characters"][0]["hp"] != 95] == []


def test_a_full_table_takes_no_entry_and_is_still_read_and_downloaded(start):
    host = start(**UNLIMITED, megabytes=1, characters=120)
    host.new_table("add Boris", "add Rat --count 100 --max-hp 100000")
    for line in ("add Bat --count 20", "amend 2 add Rat --count 120"):
        assert outcome(host.post("/api/commands", line=line)) == (409, "too-large"), line
    roster = "Name\n" + "\n".join(f"Bat {n}" for n in range(30))
    assert outcome(host.call("POST", "/screen/import", content=roster)) == (409, "too-large")
    assert len(host.do("show")["characters"]) == 101
    hits = (host.post("/api/commands", line="damage @Rat 1", request_id=f"{n}") for n in range(999))
    done, refused = next((n, each) for n, each in enumerate(hits) if each.status_code != 200)
    assert outcome(refused) == (409, "too-large")
    # The limit is on the data. The file may also hold a few pages that SQLite has freed.
    with closing(Store(host.file_of(host.token))) as store:
        assert 0.95 * 2**20 < bytes_used(store) <= 2**20
    assert host.sheet("Rat 1")["hp"] == 100000 - done
    assert host.do("verify", "damage Boris 1 --preview", "link Boris")["token"]
    file = host.get("/screen/backup").content
    assert host.http.post("/api/tables/upload", content=file).json()["ok"]
    assert host.http.post("/api/tables/upload", content=file * 9).status_code == 413


def test_a_filling_table_warns_takes_undo_and_leaves_with_every_wound(start, tmp_path):
    host = start(**UNLIMITED, megabytes=1)
    host.new_table("add Boris", "wound Boris Cut", "condition Boris Stunned --rounds 3")
    host.do("add Rat --count 100 --max-hp 100000")
    warned = []
    for _ in range(999):
        if host.post("/api/commands", line="damage @Rat 1").status_code != 200:
            break
        share = host.file_of(host.token).stat().st_size / 2**20
        warned.append(host.get("/screen/hosted").json()["nearly_full"])
        assert warned[-1] == (share >= 0.8) or 0.8 <= share < 0.83
    assert (warned[0], warned[-1]) == (False, True)
    full = host.sheet("Rat 1")["hp"]
    host.do("undo", "undo", "undo", "redo")
    assert host.sheet("Rat 1")["hp"] == full + 2
    assert outcome(host.post("/api/commands", line="damage @Rat 1")) == (409, "too-large")
    (copy := tmp_path / "home.shram").write_bytes(host.get("/screen/backup").content)
    at_home = shram("-c", copy, "show")["characters"]
    assert at_home == host.do("show")["characters"]
    assert (len(at_home[0]["wounds"]), at_home[0]["conditions"]) == (1, ["stunned", "wounded"])
    assert shram("-c", copy, "damage", "Boris", 1)["ok"]


def workers_of(host):
    family = psutil.Process(host.process.pid).children()
    return [each for each in family if "spawn_main" in " ".join(each.cmdline())]


def test_workers_have_ordinary_priority_and_a_killed_one_is_not_the_tables_fault(start):
    host = start(job_megabytes=1200)
    host.new_table("add Boris", "wait 1s")
    workers, path = workers_of(host), host.file_of(host.token)
    assert {each.nice() for each in workers} == {psutil.Process().nice()}
    if psutil.LINUX:
        assert (1200 * 2**20,) * 2 in [each.rlimit(psutil.RLIMIT_AS) for each in workers]
    with closing(sqlite3.connect(path)) as db, ThreadPoolExecutor(1) as pool:
        # The job waits for this lock, so it is certain to be running when it is killed.
        db.execute("BEGIN IMMEDIATE")
        waiting = pool.submit(host.post, "/api/commands", line="wait 1s")
        for _ in range(400):
            if busy := [w for w in workers if any(f.path == str(path) for f in w.open_files())]:
                break
            time.sleep(0.05)
        busy[0].kill()
        assert outcome(waiting.result()) == (500, "internal")
        assert "Nothing is wrong with your table" in waiting.result().text
    assert host.do("wait 1s")["entry"] == 3
    for idle in workers_of(host):
        idle.kill()
    assert host.do("odds Boris blunt --outcomes 0,0,0,1,0", "wait 1s")["entry"] == 4


def test_a_long_job_is_cut_off_and_stores_nothing(start):
    host = start(job_seconds=2)
    other = host.new_table("add Boris")
    host.new_table("add Orc --count 200 --max-hp 1000000")
    session, began = Session(host.file_of(host.token)), time.process_time()
    with closing(session), session.file.store.transaction(write=True):
        while time.process_time() - began < 6:
            session.execute("hit @Orc success blunt", Settings())
    before = host.do("show")
    correction = {"line": "amend 1 add Orc --count 200 --max-hp 999999"}
    assert outcome(host.post("/api/commands", **correction)) == (409, "too-large")
    assert host.do("show") == before
    assert host.get("/screen/backup").content.startswith(b"SQLite")
    theirs = host.call(
        "POST", "/api/commands", other, sent_from("10.0.0.9"), json={"line": "verify"}
    )
    assert theirs.status_code == 200


def test_a_file_gets_four_times_the_time_of_a_command(start):
    host = start(job_seconds=1)
    host.new_table("add Boris")
    with closing(sqlite3.connect(host.file_of(host.token))) as db:
        # Both jobs wait for this lock until they are cut off.
        db.execute("BEGIN IMMEDIATE")
        command = host.post("/api/commands", line="wait 1s")
        upload = host.call("POST", "/screen/import", content=b"Name,HP\nAnna,50")
    assert [outcome(each) for each in (command, upload)] == [(409, "too-large")] * 2
    assert re.findall("[0-9]+", command.text + upload.text) == ["1", "4"]


def test_the_owner_lists_relinks_backs_up_and_deletes(start, tmp_path):
    host = start()
    doomed, old = host.new_table(title="Doomed"), host.new_table("add Boris", title="North")
    boris = host.do("link Boris --trusted")["token"]
    assert {each["title"] for each in host.owner()["tables"]} == {"Doomed", "North"}
    new = host.owner("--relink", f"https://shram.example/#{boris}")["url"].partition("#")[2]
    assert [host.get("/api/table", each).status_code for each in (old, new, boris)] == [
        401,
        200,
        200,
    ]
    assert host.owner("--backup", tmp_path / "copy")["failed"] == []
    assert host.owner("--backup", tmp_path / "copy")["error"]["code"] == "not-a-host"
    assert host.owner("--remove", doomed[:2], "--force")["error"]["code"] == "no-table"
    assert host.owner("--remove", doomed[:8])["error"]["code"] == "unconfirmed"
    assert host.owner("--remove", doomed[:8], "--force", "--preview")["ok"]
    assert host.get("/api/table", doomed).status_code == 200
    assert host.owner("--remove", doomed[:8], "--force")["ok"]
    assert host.get("/api/table", doomed).status_code == 401
    copy = start(name="copy")
    assert [copy.get("/api/table", each).status_code for each in (doomed, new, boris)] == [200] * 3
    assert copy.do("link Boris", token=new)["trusted"]
    assert (
        shram("host", "--data", tmp_path, "--url", host.url, "--port", 0)["error"]["code"]
        == "not-a-host"
    )
    assert shram("tables", "--data", tmp_path / "typo")["error"]["code"] == "not-a-host"


def test_the_daily_round_backs_up_what_changed_and_keeps_the_term(start, monkeypatch):
    host = start()
    folder, now = HostFolder(host.path), time.time()
    idle, played = host.new_table("add Boris"), host.new_table("add Anna")
    long_ago = (now - 400 * DAY,) * 2
    os.utime(host.file_of(idle).parent, long_ago)
    assert folder.run_upkeep() == (2, 0, 0)
    assert folder.last_used(idle[:16]) == pytest.approx(long_ago[0], abs=1)
    host.do("damage Anna 5")
    folder.run_upkeep()
    assert [len(list(host.file_of(t).parent.rglob("*daily*"))) for t in (idle, played)] == [1, 2]
    first = host.get("/screen/backups").json()["backups"][-1]["backup"]
    assert host.post("/screen/backups/restore", backup=first).json()["ok"]
    assert host.sheet("Anna")["hp"] == 100

    host.stop()
    host = start("--term", "30")
    assert host.http.get("/screen/host").json()["term_days"] == 30
    assert host.get("/screen/hosted", played).json()["expires"] == day_of(time.time() + 30 * DAY)
    assert folder.run_upkeep() == (2, 0, 0), "a new term gives every table its whole length"
    os.utime(host.file_of(played).parent, (now + 20 * DAY,) * 2)
    monkeypatch.setattr(time, "time", lambda: now + 31 * DAY)
    assert folder.run_upkeep() == (1, 1, 0)
    assert folder.ids() == [played[:16]]


def test_an_idle_table_has_no_open_file(start):
    host = start()
    process = psutil.Process(host.process.pid)

    def open_tables():
        return [each for each in process.open_files() if each.path.endswith(".shram")]

    host.new_table("add Boris")
    with host.events() as events:
        next(events)
        assert open_tables()
    for _ in range(300):
        time.sleep(0.1 * bool(open_tables()))
    assert not open_tables()
    assert host.sheet("Boris")["hp"] == 100


def test_fuzzing_finds_no_fault_on_a_host(start, tmp_path):
    host = start(**UNLIMITED)
    statuses = fuzz(host.address, host.new_table("add Boris", "add Orc --npc"), tmp_path)
    assert len(statuses) == 9
    assert not any({401, 404, 405, 429} & each for each in statuses.values()), statuses
    assert 200 in statuses["POST", "/api/tables"] & statuses["POST", "/api/commands"]
    assert "ERROR" not in host.log.read_text()


def test_killing_a_host_under_load_loses_no_acknowledged_entry(start):
    """Each table sends until the host dies, then sends again what got no answer."""
    host, full, chance, ids = start(**UNLIMITED), 10**6, random.Random(14), count()
    tokens = [host.new_table(f"add Orc --count 5 --max-hp {full}") for _ in range(8)]
    acknowledged, unanswered = dict.fromkeys(tokens, 0), {}

    def hit(token):
        number = unanswered.setdefault(token, next(ids))
        # Every fifth goes through a worker.
        line = "wait 1s" if number % 5 == 0 else "damage @Orc 1"
        # One address may not have eight workers at once.
        address = {"X-Forwarded-For": f"10.0.0.{tokens.index(token)}"}
        body = {"line": line, "request_id": str(number)}
        answer = host.call("POST", "/api/commands", token, address, json=body).json()
        del unanswered[token]
        acknowledged[token] += 1
        assert answer.get("entry") == acknowledged[token] + 1, answer

    def load(token):
        with pytest.raises(httpx.TransportError):
            for _ in range(10_000):
                hit(token)

    with ThreadPoolExecutor(len(tokens)) as pool:
        for _ in range(200 if LONG else 2):
            threading.Timer(chance.uniform(0.02, 0.4), host.process.kill).start()
            list(pool.map(load, tokens))
            host.stop(kill=True)
            host.start()
            list(pool.map(hit, tokens))
    for token in tokens:
        assert (
            host.do("verify", "log --limit 1", token=token)["entries"][0]["entry"]
            == acknowledged[token] + 1
        )
    print(f"{sum(acknowledged.values())} entries acknowledged")
