"""A portrait is a checked file, stored once, that goes wherever its bearer does."""

import json
import os
import sqlite3
from base64 import b64encode
from contextlib import closing

import pytest
from pictures import JPEG, LOSSLESS_WEBP, LOSSY_WEBP, TRANSPARENT_WEBP, give, png
from servers import Host, Server
from tables import Table
from viewers import players_bytes

from shram import Campaign, Refusal
from shram.core.images import MOST_BYTES, read_image
from shram.storage.portraits import portrait, stored_portrait_ids

SAMPLES = {
    "png": png(),
    "jpeg": JPEG,
    "webp-lossy": LOSSY_WEBP,
    "webp-lossless": LOSSLESS_WEBP,
    "webp-transparent": TRANSPARENT_WEBP,
}
ID = read_image(png()).id


def stored(table):
    return stored_portrait_ids(table.campaign._session.file.store)


def with_file(verb, file, **options):
    return {"verb": verb, "args": {"file": str(file), **options}}


@pytest.fixture
def face(tmp_path):
    # The content decides, and not the name.
    (path := tmp_path / "лицо.txt").write_bytes(png())
    return path


@pytest.fixture
def den(ide4, face):
    ide4.do("add Wolf --npc", give("Wolf", face), "template Wolf")
    return ide4


@pytest.fixture
def empty(tmp_path):
    table = Table(tmp_path / "empty.shram", "ide4")
    yield table
    table.campaign.close()


@pytest.mark.parametrize("kind", SAMPLES)
def test_a_whole_picture_is_kept_and_no_part_of_one_is(recolonization, face, kind):
    face.write_bytes(data := SAMPLES[kind])
    [sheet] = recolonization.do("add Ann --stamina 2", give("Ann", face))["characters"]
    kept = portrait(recolonization.campaign._session.file.store, sheet["portrait"])
    assert kept == (data, f"image/{kind.partition('-')[0]}")
    for length in range(len(data)):
        with pytest.raises(Refusal) as caught:
            read_image(data[:length])
        assert caught.value.code == "bad-portrait"


@pytest.mark.parametrize(
    ("data", "key"),
    [
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "bad-portrait"),
        (b"GIF89a", "bad-portrait"),
        (png()[:-20] + bytes(20), "bad-portrait.broken"),
        (png(padding=MOST_BYTES - len(png()) + 1), "too-large.portrait"),
        (png(width=4097), "too-large.portrait-side"),
    ],
    ids=["svg", "gif", "spoilt", "heavy", "wide"],
)
def test_a_wrong_file_is_refused_and_nothing_is_stored(ide4, face, data, key):
    face.write_bytes(data)
    ide4.do("add Ann")
    assert ide4.refusal(give("Ann", face)).key == key
    assert stored(ide4) == []


def test_a_preview_or_a_wrong_name_stores_nothing(ide4, face):
    ide4.do("add Ann")
    assert ide4.do(give("Ann", face), preview=True)["characters"][0]["portrait"] == ID
    assert ide4.refused(give("Bob", face)) == "unknown-character"
    assert ide4.refused("portrait Ann") == "missing-argument"
    assert stored(ide4) == []


def test_it_is_one_entry_that_outlasts_undo_a_correction_and_a_rename(ide4, face):
    hit = ide4.do("add Ann", "damage Ann 5")["entry"]
    assert ide4.do(give("Ann", face))["sentence"] == "Ann: a new portrait"
    assert ide4.do("undo")["characters"][0]["portrait"] is None
    ide4.do("redo", "rename Ann Anna", f"amend {hit} damage Anna 7")
    assert ide4.sheet("Anna")["portrait"] == ID
    assert ide4.do("portrait Anna --remove")["sentence"] == "Anna: portrait removed"
    assert ide4.sheet("Anna")["portrait"] is None
    ide4.do("verify")


def test_copies_share_one_stored_picture(den, face):
    den.do("add Cub --like Wolf", "remove Wolf", "spawn Wolf --count 2", give("Cub", face))
    assert [each["portrait"] for each in den.do("show")["characters"]] == [ID] * 3
    assert stored(den) == [ID]
    den.do("portrait Wolf --remove --template")
    assert den.do("spawn Wolf")["characters"][0]["portrait"] is None


def test_editing_a_template_keeps_its_portrait(den):
    command = {"verb": "note", "args": {"who": "Wolf", "text": "lame"}}
    den.do({"verb": "edit", "args": {"template": "Wolf", "commands": [command]}})
    assert den.do("spawn Wolf")["characters"][0]["portrait"] == ID


def test_players_get_no_event_of_it(ide4, face):
    ide4.do("add Ann")
    before = players_bytes(ide4)
    ide4.do(give("Ann", face), "portrait Ann --remove")
    assert players_bytes(ide4) == before


@pytest.mark.parametrize("way", ["backup", "export", "bestiary"])
def test_it_travels_in_every_file(den, empty, tmp_path, way):
    file = tmp_path / ("copy.shram" if way == "backup" else "copy.json")
    if way == "backup":
        den.do(with_file("backup", file))
        empty.do({"verb": "restore", "args": {"backup": str(file)}})
    else:
        den.do(with_file("export", file, bestiary=way == "bestiary"))
        empty.do(with_file("import", file))
    assert empty.do("spawn Wolf")["characters"][0]["portrait"] == ID
    assert stored(empty) == [ID]
    empty.do("verify")


def test_a_campaign_like_another_has_its_templates_portraits(den, tmp_path):
    with Campaign(tmp_path / "next.shram") as fresh:
        fresh.execute({"verb": "new", "args": {"game": "ide4", "like": str(den.path)}})
        assert fresh.execute("spawn Wolf")["characters"][0]["portrait"] == ID
        fresh.execute("verify")


@pytest.mark.parametrize("bestiary", [False, True])
@pytest.mark.parametrize(
    "portraits", [{}, [], {ID: "?"}, {ID: b64encode(JPEG).decode()}, {ID: "PHN2Zy8+"}]
)
def test_an_import_checks_them(den, empty, tmp_path, bestiary, portraits):
    den.do(with_file("export", file := tmp_path / "copy.json", bestiary=bestiary))
    file.write_text(json.dumps(json.loads(file.read_bytes()) | {"portraits": portraits}))
    expected = "bad-bestiary.portrait" if bestiary else "bad-campaign.portrait"
    assert empty.refusal(with_file("import", file)).key == expected
    assert stored(empty) == []


@pytest.mark.parametrize("sql", ["DELETE FROM portraits", "UPDATE portraits SET body = x'ffd8ff'"])
def test_verify_notices_a_lost_one_and_the_same_file_mends_it(den, face, sql):
    with closing(sqlite3.connect(den.path)) as db, db:
        db.execute(sql)
    assert den.refusal("verify").key == "damaged.portrait"
    den.do(give("Wolf", face), "verify")


def test_a_player_can_fetch_it_only_while_its_bearer_is_in_sight(den, face):
    den.do("add Ann", "hide Wolf")
    with Server(den.path) as server:
        token = server.link("Ann")
        secret, absent = (server.get("/screen/portrait", token, id=each) for each in (ID, "0" * 32))
        assert (secret.status_code, secret.content) == (absent.status_code, absent.content)
        assert secret.json()["error"]["code"] == "no-portrait"
        server.do("reveal Wolf")
        seen = server.get("/screen/portrait", token, id=ID)
        assert (seen.content, seen.headers["content-type"]) == (png(), "application/octet-stream")
        sent = server.call("POST", "/screen/portrait?who=Ann", token, content=JPEG)
        assert sent.json()["error"]["code"] == "forbidden"
        named = server.post("/api/commands", **give("Ann", face))
        assert named.json()["error"]["code"] == "not-here"


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="a host needs a POSIX system")
def test_portraits_count_towards_a_hosted_tables_size(tmp_path):
    with Host(tmp_path / "data", megabytes=1) as host:
        host.token = host.http.post("/api/tables", json={"game": "ide4"}).json()["gm_token"]
        host.do("add Ann")
        pictures = [png((n, 0, 0), padding=190_000) for n in range(6)]
        answers = [host.call("POST", "/screen/portrait?who=Ann", content=p) for p in pictures]
        assert answers[0].json()["ok"]
        assert answers[-1].json()["error"]["code"] == "too-large"
        assert host.get("/screen/portrait", id=read_image(pictures[0]).id).content == pictures[0]
        assert not host.get("/screen/portrait", id=read_image(pictures[-1]).id).json()["ok"]
