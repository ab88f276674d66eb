"""Kills, rival writers and full disks."""

import json
import os
import sqlite3
import subprocess
import time
from contextlib import closing
from random import Random

import pytest
from cli.running import SHRAM, run
from effort import LONG

from shram import Campaign
from shram.storage import store

KILLS = 500 if LONG else 10
FULL = 1_000_000

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")


@pytest.fixture
def path(ide4):
    ide4.do(f"add Orc --count 12 --max-hp {FULL}")
    ide4.campaign.close()
    return ide4.path


def start(path, *words):
    return subprocess.Popen([*SHRAM, "-c", path, "--json", *words], stdout=subprocess.PIPE)


def acknowledged(output):
    """The entries whose answer came whole."""
    return [json.loads(line)["entry"] for line in output.split(b"\n")[:-1]]


def entries(path):
    """Every entry but the first took 1 HP from every orc, or it is only half there."""
    with Campaign.open(path) as campaign:
        count = campaign.execute("verify")["verified"]
        assert {each["hp"] for each in campaign.execute("show")["characters"]} == {FULL + 1 - count}
    return count


def wait_for(process, *signs):
    for sign in signs:
        while not sign() and process.poll() is None:
            pass


@posix
def test_a_killed_command_is_stored_whole_or_not_at_all(path):
    journal, random = path.with_name(f"{path.name}-journal"), Random(1)

    def is_written():
        return path.stat().st_mtime_ns != written_at

    began = time.monotonic()
    start(path, "damage", "@Orc", "1").communicate()
    life, count, inside, torn = time.monotonic() - began, 2, 0, 0
    # A write is a sliver of the process's life, so most kills wait for one of its phases.
    phases = [journal.exists, is_written, lambda: not journal.exists()]
    for kill in range(KILLS):
        written_at, phase = path.stat().st_mtime_ns, (0, 1, 2, 2, 3)[kill % 5]
        process = start(path, "damage", "@Orc", "1")
        wait_for(process, *phases[:phase])
        if delay := (life * 1.3, 0.002, 0, 0.005)[phase]:
            time.sleep(random.random() * delay)
        process.kill()
        answered = acknowledged(process.communicate()[0])
        inside += journal.exists()
        torn += journal.exists() and is_written()
        before, count = count, entries(path)
        assert count in (answered or (before, before + 1))
        # A journal that was never made valid is ignored, and would spoil the next aim.
        journal.unlink(missing_ok=True)
    print(f"{KILLS} kills: {inside} inside a write, {torn} with the file half changed")
    print(f"{count - 2} commands were stored")
    assert inside


@posix
def test_a_killed_new_leaves_a_whole_campaign_or_none(tmp_path):
    random = Random(2)
    for kill in range(KILLS // 5):
        path = tmp_path / str(kill) / "new.shram"
        path.parent.mkdir()
        process = start(path, "new", "--game", "ide4")
        wait_for(process, lambda folder=path.parent: any(folder.iterdir()))
        time.sleep(random.random() * 0.02)
        process.kill()
        process.communicate()
        with Campaign.open(path) if path.exists() else Campaign.create(path, "ide4") as campaign:
            assert campaign.execute("add A")["entry"] == 1


def test_four_writers_at_once_count_exactly_once(path, tmp_path):
    each = KILLS
    script = tmp_path / "hits.txt"
    script.write_text("damage @Orc 1\n" * each)
    outputs = [tmp_path / f"{writer}.json" for writer in range(4)]
    writers = []
    for output in outputs:
        with output.open("wb") as file:
            writers.append(
                subprocess.Popen([*SHRAM, "-c", path, "--json", "run", script], stdout=file)
            )
    assert [writer.wait() for writer in writers] == [0] * 4
    numbers = [number for output in outputs for number in acknowledged(output.read_bytes())]
    assert sorted(numbers) == list(range(2, 2 + 4 * each))
    assert entries(path) == 1 + 4 * each


def test_a_lock_that_is_never_released_gets_a_message(ide4, monkeypatch):
    monkeypatch.setattr(store, "BUSY_SECONDS", 0.05)
    ide4.campaign.close()
    with closing(sqlite3.connect(ide4.path, isolation_level=None)) as rival:
        rival.execute("BEGIN IMMEDIATE")
        assert ide4.refused("add A") == "busy"
    assert ide4.do("add A")["entry"] == 1


def limited(size):
    import resource

    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


@posix
@pytest.mark.parametrize("share", [0, 0.1, 0.6, 1])
def test_a_file_size_limit_leaves_the_earlier_state(path, share):
    limit = limited(int(path.stat().st_size * share))
    done = run(path, "--json", "add", "Imp", "--count", "300", preexec_fn=limit)
    assert (done.returncode, json.loads(done.stdout)["error"]["code"]) == (1, "write-failed")
    assert entries(path) == 1


@posix
def test_a_campaign_that_does_not_fit_is_not_begun(tmp_path):
    done = run(tmp_path / "a.shram", "--json", "new", "--game", "ide4", preexec_fn=limited(20_000))
    assert json.loads(done.stdout)["error"]["code"] == "write-failed"
    assert "a.shram" in json.loads(done.stdout)["error"]["message"]
    assert list(tmp_path.iterdir()) == []


def test_a_full_disk_leaves_the_earlier_state(ide4):
    # At its page limit SQLite fails just as it does on a full disk.
    database = ide4.campaign._session.file.store
    database.value("PRAGMA max_page_count = 1")
    assert ide4.refused("add Imp --count 300") == "write-failed"
    database.value("PRAGMA max_page_count = 100000")
    assert ide4.do("add Imp --count 300", "verify")["verified"] == 1
