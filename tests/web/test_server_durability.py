"""Nothing that the server has acknowledged is lost, and nothing counts twice."""

import os
import random
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import httpx
import pytest
from effort import LONG
from servers import Server

pytestmark = [pytest.mark.slow, pytest.mark.own_process]

KILLS = 500 if LONG else 4
FULL = 1_000_000


def lost(sheets):
    return {FULL - sheet["hp"] for sheet in sheets}


def test_killing_the_server_loses_nothing(ide4):
    ide4.do(f"add Orc --count 20 --max-hp {FULL}")
    chance, ids, acknowledged = random.Random(6), count(), 0
    with Server(ide4.path) as server:

        def hit(request_id):
            return server.post("/api/commands", line="damage @Orc 1", request_id=str(request_id))

        for _ in range(KILLS):
            threading.Timer(chance.uniform(0.005, 0.12), server.process.kill).start()
            try:
                while hit(in_flight := next(ids)).status_code == 200:
                    acknowledged += 1
            except httpx.TransportError:
                server.stop(kill=True)
            assert lost(ide4.do("show")["characters"]) in ({acknowledged}, {acknowledged + 1})
            server.start()
            # Whether or not it got through, sending it again makes it count exactly once.
            acknowledged += 1
            assert lost(hit(in_flight).json()["characters"]) == {acknowledged}
    assert ide4.do("verify")["ok"]


def test_four_processes_and_the_server_write_at_once(ide4):
    ide4.do(f"add Orc --max-hp {FULL}")
    command = [sys.executable, "-m", "shram", "--json", "-c", ide4.path, "run", "-"]

    def terminal(_):
        script = b"damage Orc 1\n" * 25
        subprocess.run(command, input=script, stdout=subprocess.DEVNULL, check=True)

    with Server(ide4.path) as server, ThreadPoolExecutor(4) as pool:
        writers, sent = [pool.submit(terminal, each) for each in range(4)], 0
        while not all(writer.done() for writer in writers):
            server.do("damage Orc 1")
            sent += 1
        assert [writer.result() for writer in writers] == [None] * 4
    entries = ide4.do("log --all")["entries"][1:]
    assert [entry["changes"][0]["after"]["hp"] for entry in entries] == [
        FULL - done for done in range(1, 101 + sent)
    ]
    assert ide4.do("verify")["ok"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits another process")
def test_a_failed_write_is_refused_and_can_be_tried_again(server):
    import resource

    limit = server.path.stat().st_size
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (limit, resource.RLIM_INFINITY))
    before = server.do("show")
    big = {"line": "add Rat --count 500", "request_id": "rats"}
    assert server.post("/api/commands", **big).json()["error"]["code"] == "write-failed"
    assert server.do("show") == before
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert len(server.post("/api/commands", **big).json()["characters"]) == 500


@pytest.mark.skipif(os.name != "posix", reason="replaces a file that is open")
def test_open_screens_are_told_when_the_file_cannot_be_read(server):
    with server.events(server.link("Boris")) as events:
        assert next(events)["ok"]
        rubbish = server.path.with_name("rubbish")
        rubbish.write_bytes(b"not a campaign" * 100)
        rubbish.replace(server.path)
        told = next(events)
    assert (told["ok"], told["error"]["code"]) == (False, "trouble")
    assert server.path.name not in told["error"]["message"]
