"""Each bad file has its own message, and is left as it was."""

import ctypes
import json
import os
import sqlite3
import sys
from contextlib import closing
from random import Random

import pytest
from cli.running import run
from effort import LONG

from shram import Campaign, Refusal
from shram.storage.bodies import seal


@pytest.fixture
def path(ide4):
    ide4.do("add A", "add B", "weapon Axe --strike cutting", "equip B Axe", "hit A success --by B")
    ide4.do("amend 5 hit A triumph --by B", "damage B 5", "undo", "add C", "remove C")
    ide4.campaign.close()
    return ide4.path


def refusal(path, command):
    """Nothing in the folder may change."""

    def folder():
        return {each: each.read_bytes() for each in path.parent.iterdir() if each.is_file()}

    before = folder()
    with Campaign(path) as campaign, pytest.raises(Refusal) as caught:
        campaign.execute(command)
    assert folder() == before
    assert path.name in str(caught.value)
    return caught.value.key


def tamper(path, sql, *values):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute(sql, values)


SPOILERS = {
    "no-campaign": lambda path: path.unlink(),
    "cannot-read": lambda path: (path.unlink(), path.mkdir()),
    "not-a-campaign.empty": lambda path: path.write_bytes(b""),
    "not-a-campaign": lambda path: path.write_text("name,hp\n" * 100),
    "not-a-campaign ": lambda path: (path.unlink(), tamper(path, "CREATE TABLE other (x)")),
    "newer-version": lambda path: tamper(path, "PRAGMA user_version = 999"),
    "damaged": lambda path: os.truncate(path, path.stat().st_size // 2),
    "damaged ": lambda path: path.write_bytes(path.read_bytes().replace(b'"hp":77', b'"hp":97')),
    "damaged  ": lambda path: tamper(path, "DROP TABLE records"),
}


@pytest.mark.parametrize("key", SPOILERS)
def test_each_bad_file_has_its_message(path, key):
    SPOILERS[key](path)
    for command in ("show", "damage A 1", "undo", "log", "verify"):
        assert refusal(path, command) == key.strip()
    if path.exists():
        assert refusal(path, "new --game ide4") == "campaign-exists"
        assert refusal(path, "calc success blunt") == key.strip()


def test_a_missing_folder(tmp_path):
    with pytest.raises(Refusal, match="nowhere") as caught:
        Campaign.create(tmp_path / "nowhere" / "a.shram", "ide4")
    assert caught.value.code == "no-folder"


def test_a_flipped_byte_is_refused_or_harmless(path):
    def answers(*commands):
        with Campaign(path) as campaign:
            return [campaign.execute(command) for command in commands]

    whole, random = path.read_bytes(), Random(1)
    shown, everything = answers("show"), answers("log --all", "log C", "undo --preview", "verify")
    used = [place for place, byte in enumerate(whole) if byte]
    # Keys and page headers have no checksum of ours, so they get as many flips as all the JSON.
    bare = [place for place in used if b'"' not in whole[max(0, place - 12) : place + 12]]
    refused = 0
    for place in (
        p for places in (used, bare) for p in random.sample(places, 1500 if LONG else 60)
    ):
        data = bytearray(whole)
        data[place] ^= 1 << random.randrange(8)
        path.write_bytes(data)
        try:
            assert answers("show") == shown, place
            answers("verify")
        except Refusal as caught:
            assert caught.code in ("damaged", "not-a-campaign", "newer-version"), place
            refused += 1
        else:
            assert answers("log --all", "log C", "undo --preview", "verify") == everything, place
    assert refused > 40


@pytest.mark.parametrize(
    ("sql", "key"),
    [
        ("DELETE FROM entries WHERE number = 2", "damaged.history"),
        ("DELETE FROM entries WHERE number = 10", "damaged"),
        ("UPDATE entries SET status = 'active' WHERE number = 7", "damaged"),
        ("UPDATE entries SET body = body || ' ' WHERE number = 1", "damaged"),
        ("UPDATE revisions SET body = x'00'", "damaged"),
        ("DELETE FROM mentions WHERE entry = 1", "damaged"),
        ("DELETE FROM records WHERE key = '1.1'", "damaged.sheets"),
    ],
)
def test_verify_finds_what_does_not_add_up(path, sql, key):
    with Campaign.open(path) as campaign:
        assert campaign.execute("verify")["verified"] == 10
    tamper(path, sql)
    assert refusal(path, "verify") == key


def test_verify_finds_a_sheet_changed_behind_the_history(path):
    forged = {"id": "1.1", "name": "A", "sheet": {"game": "ide4", "hp": 99, "max_hp": 100}}
    tamper(path, "UPDATE records SET body = ? WHERE key = '1.1'", seal(forged))
    assert refusal(path, "verify") == "damaged.sheets"


def obey_permissions():
    """Root ignores them, unless the child gives up the two capabilities that let it."""
    drop_from_bounding_set = 24
    if os.geteuid() == 0:
        for capability in (1, 2):
            ctypes.CDLL(None).prctl(drop_from_bounding_set, capability, 0, 0, 0)


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's permissions")
@pytest.mark.parametrize(
    ("folder_mode", "file_mode", "codes"),
    [
        (0o555, 0o644, [None, "read-only", "read-only"]),
        (0o755, 0o444, [None, "read-only", None]),
        (0o755, 0o000, ["cannot-read", "cannot-read", None]),
    ],
)
def test_what_may_not_be_written_or_read(path, folder_mode, file_mode, codes):
    def code(file, *words):
        done = run(file, "--json", *words, preexec_fn=obey_permissions)
        return json.loads(done.stdout).get("error", {}).get("code")

    before = path.read_bytes()
    path.chmod(file_mode)
    path.parent.chmod(folder_mode)
    try:
        new = code(path.with_name("new.shram"), "new", "--game", "ide4")
        assert [code(path, "show"), code(path, "damage", "A", "1"), new] == codes
    finally:
        path.parent.chmod(0o755)
        path.chmod(0o644)
    assert path.read_bytes() == before
