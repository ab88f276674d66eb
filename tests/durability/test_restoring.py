"""Going back to a backup, and files that change under whoever has them open."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from servers import Server
from tables import Table

from shram import Campaign, Refusal
from shram.cli.main import main
from shram.service.campaign_file import CampaignFile
from shram.storage import backups, links


def on(command, path):
    return {"verb": command, "args": {"file" if command == "backup" else "backup": str(path)}}


def hp(table, name="Ann"):
    return table.sheet(name)["hp"]


@pytest.fixture
def saved(ide4, tmp_path):
    """A backup in which Ann has 90 HP. She has 70 now."""
    ide4.do("add Ann", "damage Ann 10", on("backup", path := tmp_path / "saved.shram"))
    ide4.do("damage Ann 20")
    return path


def leave_a_journal(path):
    """As a crash in the middle of a write leaves things: the file half changed."""
    journal = path.with_name(f"{path.name}-journal")
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.executescript("PRAGMA cache_size = 1; BEGIN; DELETE FROM entries; DELETE FROM records;")
        db.execute("INSERT INTO settings VALUES ('filler', zeroblob(500000))")
        torn = {each: each.read_bytes() for each in (path, journal)}
    for each, data in torn.items():
        each.write_bytes(data)
    return journal


def test_the_present_is_kept_and_can_be_gone_back_to(ide4, saved, capsys):
    assert ide4.do("restore")["backups"] == []
    assert ide4.do(on("restore", saved), preview=True)["kept"] is None
    assert hp(ide4) == 70
    answer = ide4.do(on("restore", saved))
    assert (hp(ide4), answer["entries"], ide4.do("verify")["verified"]) == (90, 2, 2)
    (listed,) = ide4.do("restore")["backups"]
    assert (listed["number"], listed["path"], listed["entries"]) == (1, answer["kept"], 3)
    assert main(["-c", str(ide4.path), "--lang", "ru", "откатить"]) == 0
    assert "3 записи, перед откатом" in capsys.readouterr().out
    ide4.do("restore 1")
    assert hp(ide4) == 70


def test_trying_many_backups_loses_nothing(ide4, saved):
    for _ in range(backups.KEPT + 2):
        ide4.do(on("restore", saved))
    ide4.do("restore 1")
    assert hp(ide4) == 70


def test_another_history_of_the_same_length_is_backed_up_too(ide4, saved):
    def back_up():
        return backups.make_backup(ide4.campaign._session.file.store, "serve")

    first = back_up()
    ide4.do(on("restore", saved), "damage Ann 1")
    assert first != back_up() == back_up()


def test_a_bad_backup_changes_nothing(ide4, recolonization, saved, tmp_path):
    (tmp_path / "text").write_text("Ann,90\n" * 50)
    (tmp_path / "changed").write_bytes(saved.read_bytes().replace(b'"hp":90', b'"hp":99'))
    (tmp_path / "cut").write_bytes(saved.read_bytes()[:9000])
    keys = {
        "text": "not-a-campaign.backup",
        "changed": "damaged.backup",
        "cut": "damaged.backup",
        "none": "no-file.backup",
        ide4.path.name: "nothing-to-do.restore",
        recolonization.path.name: "wrong-game.backup",
    }
    assert {name: ide4.refusal(on("restore", tmp_path / name)).key for name in keys} == keys
    assert not backups.backup_folder(ide4.path).exists()


def copy_by_hand_after_a_crash(path, saved):
    leave_a_journal(path)
    path.write_bytes(saved.read_bytes()[:-4096])


SPOILERS = {
    "crashed": lambda path, saved: leave_a_journal(path),
    "crashed and deleted": lambda path, saved: (leave_a_journal(path), path.unlink()),
    "crashed and copied over": copy_by_hand_after_a_crash,
    "cut": lambda path, saved: os.truncate(path, 9000),
    "emptied": lambda path, saved: path.write_bytes(b""),
    "changed": lambda path, saved: path.write_bytes(path.read_bytes().replace(b":70", b":79")),
}


@pytest.mark.parametrize("how", SPOILERS)
def test_it_works_whatever_became_of_the_campaign(ide4, saved, how):
    ide4.campaign.close()
    SPOILERS[how](ide4.path, saved)
    before = ide4.path.exists() and ide4.path.read_bytes()
    kept = ide4.do(on("restore", saved))["kept"]
    assert (hp(ide4), ide4.do("damage Ann 1", "verify")["verified"]) == (90, 3)
    if how == "crashed":
        ide4.do(on("restore", kept))
        assert hp(ide4) == 70
    elif how in ("cut", "changed"):
        assert Path(kept).read_bytes() == before


@pytest.mark.parametrize("command", ["new --game ide4", "backup"])
def test_a_new_file_takes_no_journal_of_an_old_one(ide4, saved, tmp_path, command):
    journal = leave_a_journal(saved)
    saved.unlink()
    with Campaign(saved) as campaign:
        ide4.do(on("backup", saved)) if command == "backup" else campaign.execute(command)
        assert campaign.execute("verify")["verified"] == (3 if command == "backup" else 0)
    assert journal.with_name(f"{journal.name}.old").exists()


def test_a_link_never_passes_to_another_character(ide4, saved, tmp_path):
    ide4.do("add Bob", on("backup", with_bob := tmp_path / "bob.shram"), on("restore", saved))
    ide4.do("damage Ann 1", "add Eve")
    for owner in ("gm", "1.1", "4.1"):
        links.grant(ide4.campaign._session.file.store, owner, f"token {owner}")
    ide4.do(on("restore", with_bob))
    assert links.tokens(ide4.campaign._session.file.store).keys() == {"gm", "1.1"}


@pytest.mark.parametrize("damaged", [False, True])
def test_under_a_server_links_last_and_old_answers_do_not(ide4, saved, damaged):
    with Server(ide4.path) as server:
        token, again = server.link("Ann"), {"line": "damage Ann 5", "request_id": "one"}
        assert server.post("/api/commands", **again).json()["entry"] == 4
        with server.events(token) as screen:
            assert next(screen)["characters"][0]["hp"] == 65
            if damaged:
                with closing(sqlite3.connect(ide4.path, isolation_level=None)) as db:
                    db.execute("UPDATE entries SET body = x'00' WHERE number = 1")
            ide4.do(on("restore", saved))
            assert next(v for v in screen if v.get("ok"))["characters"][0]["hp"] == 90
        assert server.post("/api/commands", **again).json()["entry"] == 3
        assert server.get("/api/table", token).json()["characters"][0]["hp"] == 85
    assert ide4.do("verify")["verified"] == 3


def test_a_copy_with_as_many_writes_is_not_overwritten(ide4, tmp_path):
    ide4.do("add Ann")
    shutil.copy(ide4.path, twin := tmp_path / "twin.shram")
    with Campaign.open(twin) as campaign:
        campaign.execute("damage Ann 50")
    ide4.do("damage Ann 10")
    writes = slice(24, 28)
    assert twin.read_bytes()[writes] == ide4.path.read_bytes()[writes]
    assert hp(ide4) == 90
    shutil.copyfile(twin, ide4.path)
    assert ide4.do("damage Ann 1")["characters"][0]["hp"] == 49
    assert ide4.do("verify")["verified"] == 3


@pytest.mark.skipif(os.name != "posix", reason="Windows renames no open file")
def test_what_became_of_the_file_is_told_once(ide4, saved, tmp_path):
    other = Table(tmp_path / "other.shram", "recolonization")
    other.do("add Eve --stamina 2")
    other.campaign.close()
    with closing(CampaignFile(ide4.path)) as file:
        for change, told in (
            (lambda: ide4.do("damage Ann 1", "undo 2"), "same"),
            (lambda: ide4.do(on("restore", saved)), "replaced"),
            (lambda: shutil.copyfile(other.path, ide4.path), "replaced"),
            (lambda: saved.replace(ide4.path), "replaced"),
        ):
            mark = file.store.identity()
            change()
            assert file.store.was_replaced(mark) == (told == "replaced")
            assert not file.store.was_replaced(file.store.identity())
            with file.store.transaction():
                assert file.journal.row(1).written.moves[0].name in ("Ann", "Eve")
        ide4.path.rename(saved)
        with pytest.raises(Refusal) as caught:
            ide4.do("damage Ann 1")
        assert caught.value.code == "no-campaign"
