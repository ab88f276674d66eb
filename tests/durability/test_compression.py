"""Format 3: compressed bodies, their limits, and the way there from older files."""

import hashlib
import json
import runpy
import shutil
import sqlite3
import tracemalloc
import zlib
from contextlib import closing
from pathlib import Path

import pytest

from shram import Campaign, Refusal
from shram.service import campaign_copies
from shram.storage import backups, bodies, requests
from shram.storage.journal import every_dismissed

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "tests" / "fixtures"


def query(path, sql, *values):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(sql, values).fetchall()


def test_the_dictionary_never_changes():
    assert hashlib.sha256(bodies.DICTIONARY).hexdigest()[:32] == "054a5734b55b41902b1e15e5f1beb5fb"


def test_an_entry_is_small(tmp_path):
    benchmark = runpy.run_path(str(ROOT / "benchmarks" / "journal_size.py"))
    Campaign.create(path := tmp_path / "a.shram", "ide4").close()
    lines = benchmark["fights"](benchmark["Random"](1))
    before, after = (benchmark["play"](path, lines, entries) for entries in (100, 600))
    assert (after - before) / 500 <= 500
    assert benchmark["bytes_per_hit_on_many_wounds"](tmp_path / "b.shram") <= 4000


@pytest.mark.parametrize("old", sorted(FIXTURES.glob("format-[12]-*.shram")), ids=lambda p: p.stem)
def test_an_older_file_is_backed_up_and_shrinks(old, tmp_path):
    path = Path(shutil.copy(old, tmp_path))
    entries = "SELECT body FROM entries ORDER BY number"
    written = query(path, entries)
    Campaign.open(path).close()
    (backup,) = backups.list_backups(path)
    assert backup.reason == old.name[: len("format-N")]
    assert query(backup.path, entries) == written
    assert [bodies.json_in(b) for (b,) in query(path, entries)] == [b[8:] for (b,) in written]
    size = "SELECT sum(length(body)) FROM entries"
    assert query(path, size)[0][0] < query(backup.path, size)[0][0] / 2
    assert query(path, "PRAGMA freelist_count") == [(0,)]
    # Each table and index takes a page even while empty, and newer formats have more of them.
    filled = "SELECT page_count - (SELECT count(*) FROM sqlite_master) FROM pragma_page_count"
    assert query(path, filled) < query(backup.path, filled)


@pytest.mark.parametrize("game", ["ide4", "recolonization"])
def test_dismissals_and_remembered_answers_are_migrated(game, tmp_path):
    path = shutil.copy(FIXTURES / f"format-2-a948351-{game}.shram", tmp_path)
    (question,) = query(path, "SELECT * FROM dismissed")
    ((key, answer),) = query(path, "SELECT id, answer FROM requests")
    with Campaign.open(path) as campaign:
        store = campaign._session.file.store
        assert every_dismissed(store) == [question]
        assert requests.answer_to(store, key) == answer


def bomb(megabytes):
    deflater = zlib.compressobj(1, wbits=-15)
    chunks = [deflater.compress(b" " * 2**20) for _ in range(megabytes)]
    return b"00000000\0" + b"".join(chunks) + deflater.flush()


@pytest.mark.parametrize(
    ("spoil", "key"),
    [
        (lambda body: body[:-1], "damaged"),
        (lambda body: body + b"x", "damaged"),
        (lambda body: body[:9], "damaged"),
        (lambda body: body[:9] + b"\xff" * 50, "damaged"),
        (lambda body: b"00000000" + body[8:], "damaged"),
        (lambda _: bodies.compress(bodies.with_checksum(b'{"a":' + b"[" * 10**5)), "damaged"),
        (lambda _: bomb(128), "damaged.oversized"),
    ],
)
def test_a_bad_body_is_refused_without_inflating_it_all(ide4, spoil, key):
    ide4.do("add A")
    ((body,),) = query(ide4.path, "SELECT body FROM entries")
    query(ide4.path, "UPDATE entries SET body = ?", spoil(body))
    tracemalloc.start()
    try:
        for line in ("log", "undo", "verify"):
            with pytest.raises(Refusal, check=lambda refusal: refusal.key == key):
                ide4.do(line)
        assert tracemalloc.get_traced_memory()[1] < 128 * 2**20
    finally:
        tracemalloc.stop()


def test_an_entry_past_the_limit_is_stored_plain(ide4, monkeypatch):
    monkeypatch.setattr(bodies, "MOST_INFLATED", 1000)
    ide4.do("add Orc --count 20")
    ((body,),) = query(ide4.path, "SELECT body FROM entries")
    assert json.loads(body[8:])["number"] == ide4.do("verify")["verified"] == 1


def test_an_upload_that_inflates_too_far_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(campaign_copies, "MOST_BYTES", 20_000)
    data = (FIXTURES / "format-3-ide4.shram").read_bytes()
    with pytest.raises(Refusal, check=lambda refusal: refusal.key == "too-large.inflated"):
        campaign_copies.create_from_upload(data, "sent.shram", tmp_path / "new.shram", "en")
    assert not (tmp_path / "new.shram").exists()


def test_templates_are_read_again_only_when_they_may_have_changed(ide4):
    file = ide4.campaign._session.file
    ide4.do("add Orc", "template Orc --as Wolf")
    wolf = file.state().templates["wolf"]
    ide4.do("damage Orc 1")
    assert file.state().templates["wolf"] is wolf
    with pytest.raises(ZeroDivisionError), file.store.transaction(write=True):
        ide4.do("template Orc --as Fox")
        assert "fox" in file.state().templates
        raise ZeroDivisionError
    assert list(file.state().templates) == ["wolf"]
    with Campaign.open(ide4.path) as other:
        other.execute("template Orc --as Bear")
    assert list(file.state().templates) == ["wolf", "bear"]
