"""Backups during play, their thinning, and what going back says and leaves."""

import io
import json
import os
import subprocess
import sys
import tempfile
from contextlib import closing
from datetime import datetime, timedelta
from types import SimpleNamespace

import pytest
from tables import Table

from shram import Campaign, Refusal
from shram.cli.main import main
from shram.pocket.device import Device
from shram.service.shelf import Shelf
from shram.storage import backups
from shram.storage.journal import every_dismissed
from shram.storage.scratch import scratch_folder


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=datetime.now())
    monkeypatch.setattr(backups, "now", lambda: clock.now)
    return clock


def store_of(table):
    return table.campaign._session.file.store


def lengths(path):
    return [each.entries for each in backups.list_backups(path)]


def restore(path):
    return {"verb": "restore", "args": {"backup": str(path)}}


def put_copy(table, made, reason="autosave"):
    folder = backups.backup_folder(table.path)
    folder.mkdir(exist_ok=True)
    path = folder / f"{made:%Y-%m-%d-%H%M%S}-{reason}-entry-0.shram"
    path.write_bytes(b"x" * 100_000)
    return path


def test_play_is_backed_up_by_entries_and_by_time(ide4, clock):
    ide4.do("add Ann", *["damage Ann 1"] * 25)
    assert lengths(ide4.path) == [25]
    clock.now += timedelta(minutes=11)
    ide4.do("show"), ide4.do("damage Ann 1", preview=True)
    assert lengths(ide4.path) == [25]
    # Each command at a terminal is a process of its own.
    for _ in range(2):
        assert main(["-c", str(ide4.path), "damage", "Ann", "1"]) == 0
    assert lengths(ide4.path) == [25, 27]
    ide4.do("restore 1")
    assert ide4.sheet("Ann")["hp"] == 76


def test_a_short_first_evening_is_backed_up(ide4, clock):
    ide4.do("add Ann")
    clock.now += timedelta(minutes=11)
    ide4.do("damage Ann 1")
    assert lengths(ide4.path) == [2]


def test_a_server_backs_up_as_it_stops(ide4):
    with closing(Shelf(ide4.path, "http://127.0.0.1:1", "en")):
        ide4.do("add Ann")
    Shelf(ide4.path, "http://127.0.0.1:1", "en").close()
    assert lengths(ide4.path) == [0, 1]


def test_the_pocket_backs_up_after_it_has_answered(tmp_path, clock):
    device = Device(str(tmp_path), "ru")

    def call(route, **body):
        data = SimpleNamespace(to_bytes=json.dumps(body).encode)
        assert json.loads(device.call(f"POST {route}", "gm", "ru", "{}", data, "").body)["ok"]

    call("screen/shelf/create", game="ide4")
    clock.now += timedelta(minutes=11)
    call("api/commands", line="add Ann")
    assert lengths(tmp_path / "campaign.shram") == [0]
    device.view("gm", "ru", False, "")
    assert lengths(tmp_path / "campaign.shram") == [0, 1]
    device.release()


def test_a_backup_that_cannot_be_made_costs_no_hit(ide4):
    backups.backup_folder(ide4.path).write_text("in the way")
    ide4.do("add Ann", *["damage Ann 1"] * 30)
    assert ide4.sheet("Ann")["hp"] == 70
    assert ide4.campaign._session.file.no_backup.code == "write-failed"


def test_copies_are_thinned_by_age(ide4, clock):
    clock.now = datetime(2026, 6, 30, 23, 0)
    for hours in range(1, 24 * 200, 12):
        put_copy(ide4, clock.now - timedelta(hours=hours)).write_bytes(b"")
    for minutes in range(10, 240, 10):
        put_copy(ide4, clock.now - timedelta(minutes=minutes))
    others = [put_copy(ide4, datetime(2025, 12, 2), why) for why in ("restore", "format-1")]
    ide4.do("add Ann")
    backups.make_backup(store_of(ide4), "serve")
    kept = [each.made for each in backups.list_backups(ide4.path) if each.is_routine]
    today = [f"{each:%H:%M}" for each in kept if each.date() == clock.now.date()]
    assert today[:4] == ["10:00", "19:50", "20:50", "21:30"]
    assert len(today) == 13
    assert [each.day for each in kept if each.month == 6][:5] == [7, 14, 16, 17, 18]
    assert [each.day for each in kept if each.month == 5] == [3, 10, 17, 24, 31]
    assert [(each.month, each.day) for each in kept[:4]] == [(12, 31), (1, 31), (2, 28), (3, 31)]
    assert all(each.exists() for each in others)


@pytest.mark.parametrize("stated", [True, False])
def test_copies_keep_to_their_share_and_still_span_the_months(ide4, clock, monkeypatch, stated):
    made = [put_copy(ide4, clock.now - timedelta(days=days)) for days in (200, *range(12, 0, -1))]
    set_aside = put_copy(ide4, clock.now - timedelta(days=5, hours=1), "restore")
    free = SimpleNamespace(free=10**12 if stated else 20 * 700_000 - 1_500_000)
    monkeypatch.setattr(backups.shutil, "disk_usage", lambda _: free)
    latest = backups.make_backup(store_of(ide4), "serve", 700_000 if stated else None)
    assert 600_000 < backups.bytes_in_backups(ide4.path) <= 705_000
    assert all(each.exists() for each in (made[0], set_aside, latest))


def test_a_copy_dated_in_the_future_does_not_stop_the_next(ide4, clock):
    put_copy(ide4, clock.now + timedelta(days=400))
    ide4.do("add Ann", *["damage Ann 1"] * 26)
    assert lengths(ide4.path) == [25, 0]


def test_hunting_for_an_evening_adds_one_copy_and_deletes_none(ide4, clock):
    ide4.do("add Ann")
    for _ in range(12):
        ide4.do("damage Ann 1")
        backups.keep_copy(store_of(ide4), "serve")
    ide4.do("damage Ann 1")
    shown = [each.path for each in backups.list_backups(ide4.path)]
    for path in shown:
        ide4.do(restore(path))
        Shelf(ide4.path, "http://127.0.0.1:1", "en").close()
    assert lengths(ide4.path) == [*range(2, 14), 14]
    clock.now += timedelta(hours=1)
    ide4.do("damage Ann 50")
    assert lengths(ide4.path) == [*range(2, 14), 14, 14]
    clock.now += timedelta(days=2)
    ide4.do("damage Ann 1")
    assert not shown[0].exists()
    assert [each.entries for each in backups.list_backups(ide4.path) if not each.is_routine] == [14]


def test_going_back_says_what_it_sets_aside_and_whose_the_file_is(ide4, tmp_path):
    ide4.do("add Ann", {"verb": "backup", "args": {"file": str(ours := tmp_path / "ours.shram")}})
    ide4.do("damage Ann 1", "damage Ann 2")
    other = Table(tmp_path / "theirs.shram", "ide4")
    with other.campaign:
        other.do("add Eve")
    told = [ide4.do(restore(path), preview=True) for path in (ours, other.path)]
    assert [(each["set_aside"], each["another_campaign"]) for each in told] == [
        (2, False),
        (3, True),
    ]
    assert "lacks: 2." in told[0]["notes"][0]["text"]
    assert "another campaign's" in told[1]["notes"][0]["text"]


@pytest.mark.parametrize("given", [[[1, 0], [9, 0]], [[1]], [[1, 2**70]], "all"])
def test_dismissed_questions_in_a_file_are_checked(ide4, tmp_path, given):
    file = tmp_path / "whole.json"
    ide4.do("add Ann", {"verb": "export", "args": {"file": str(file)}})
    file.write_text(json.dumps(json.loads(file.read_bytes()) | {"dismissed": given}))
    with Campaign(tmp_path / "new.shram") as campaign:
        if len(given) == 2:
            campaign.execute({"verb": "import", "args": {"file": str(file)}})
            assert every_dismissed(campaign._session.file.store) == [(1, 0)]
        else:
            with pytest.raises(Refusal, match="dismissed"):
                campaign.execute({"verb": "import", "args": {"file": str(file)}})


def test_stale_drafts_are_removed_and_nothing_else(ide4):
    (folder := backups.backup_folder(ide4.path)).mkdir()
    names = [".shram-0123456789ab.tmp", ".shram-0123456789ab.tmp-journal", ".shram-mine.tmp"]
    for name in names:
        (folder / name).touch()
        os.utime(folder / name, (0, 0))
    (folder / ".shram-ba9876543210.tmp").touch()
    backups.make_backup(store_of(ide4), "serve")
    assert {each.name for each in folder.glob(".*")} == {names[2], ".shram-ba9876543210.tmp"}


def test_a_killed_process_leaves_no_temporary_folder(tmp_path, monkeypatch):
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    monkeypatch.setattr(tempfile, "tempdir", None)
    (mine := temporary / "shram-my_notes").mkdir()
    (mine / "north.shram").touch()
    os.utime(mine, (0, 0))
    script = (
        "from shram.storage.scratch import scratch_folder\n"
        "with scratch_folder(): print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as process:
        process.stdout.readline()
        with scratch_folder(), scratch_folder():
            assert len(list(temporary.iterdir())) == 4
        process.kill()
    with scratch_folder() as ours:
        assert set(temporary.iterdir()) == {mine, ours}


@pytest.mark.parametrize(("typed", "hp"), [("Да\n", 100), ("нет\n", 99), ("", 99)])
def test_the_terminal_asks_before_it_sets_entries_aside(ide4, monkeypatch, capsys, typed, hp):
    ide4.do("add Ann")
    backups.make_backup(store_of(ide4), "serve")
    ide4.do("damage Ann 1")
    monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
    for stream in (sys.stdin, sys.stdout):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    status = main(["-c", str(ide4.path), "--lang", "ru", "откатить", "1"])
    assert (ide4.sheet("Ann")["hp"], status) == (hp, int(hp == 99))
    before_asking, _ = capsys.readouterr().out.split("(да/нет)")
    assert "нет в этой копии: 1." in before_asking
