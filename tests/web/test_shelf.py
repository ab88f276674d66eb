"""Many campaigns on one server, each with links of its own."""

import json
import os
import shutil
from pathlib import Path

import pytest
from servers import Server, shram

FIXTURES = Path(__file__).parents[1] / "fixtures"


class Shelf(Server):
    def ask(self, operation, **body):
        return self.post(f"/screen/shelf/{operation}", self.key, **body).json()

    def create(self, title, *lines, game="ide4", **more):
        opened = self.ask("create", game=game, title=title, **more)
        assert opened["ok"], opened
        self.do(*lines, "show", token=opened["token"])
        return opened["campaign"]["name"], opened["token"]

    def upload(self, data, name):
        path = "/screen/shelf/upload"
        return self.call("POST", path, self.key, params={"name": name}, content=data).json()

    def listed(self):
        return {
            each["name"]: each for each in self.get("/screen/shelf", self.key).json()["campaigns"]
        }

    def names_at(self, token):
        return [each["name"] for each in self.get("/api/table", token).json()["characters"]]


@pytest.fixture
def shelf(data_folder):
    with Shelf(None) as running:
        yield running


def test_each_link_leads_to_its_own_campaign_across_a_restart(shelf):
    _, north = shelf.create("Север", "add Boris")
    _, south = shelf.create("../South: 2", "add Vera --stamina 2", game="recolonization")
    boris, vera = (
        shelf.do(f"link {w}", token=t)["token"] for w, t in (("Boris", north), ("Vera", south))
    )
    key = shelf.key
    for _ in range(2):
        assert (shelf.token, shelf.key) == (north, key)
        seen = [shelf.names_at(token) for token in (north, boris, south, vera)]
        assert seen == [["Boris"], ["Boris"], ["Vera"], ["Vera"]]
        for token in (north, boris, south, vera):
            assert shelf.get("/screen/shelf", token).status_code == 403
            assert shelf.post("/screen/shelf/open", token, name="campaign.shram").status_code == 403
            assert shelf.post("/api/commands", token, line="campaigns").status_code in (403, 409)
        shelf.stop()
        shelf.start()
    listed = shram("campaigns")["campaigns"]
    assert listed == list(shelf.listed().values())
    assert {(each["name"], each["title"], each["game"]) for each in listed} == {
        ("campaign.shram", "Север", "ide4"),
        ("south-2.shram", "../South: 2", "recolonization"),
    }
    assert shram("show")["characters"][0]["name"] == "Boris"


def test_a_change_reaches_its_own_screens_alone(shelf):
    (_, one), (_, two) = shelf.create("One", "add Boris"), shelf.create("Two", "add Anna")
    with shelf.events(one) as first, shelf.events(two) as second:
        next(first), next(second)
        shelf.do("damage Anna 5", token=two)
        assert next(second)["characters"][0]["hp"] == 95
        shelf.do("damage Boris 7", token=one)
        assert next(first)["characters"][0]["hp"] == 93


def test_a_named_file_is_served_alone(data_folder, ide4):
    shram("new", "--game", "ide4")
    theirs = shram("link", "--gm")["token"]
    with Server(ide4.path) as server:
        assert server.ready["shelf_url"] is None
        assert server.get("/screen/shelf").status_code == 403
        assert server.get("/api/table", theirs).status_code == 401


def test_a_copy_has_the_history_and_none_of_the_links(shelf, data_folder):
    shelf.create("First")
    name, gm = shelf.create("North", "add Boris")
    boris = shelf.do("link Boris", token=gm)["token"]
    copied = shelf.ask("copy", name=name)["campaign"]
    assert (copied["title"], copied["party"]) == ("North (copy)", ["Boris"])
    shutil.copyfile(data_folder / name, data_folder / "a.shram")
    shelf.stop()
    shelf.start()
    for other in (copied["name"], "a.shram"):
        token = shelf.ask("open", name=other)["token"]
        shelf.do("rename Boris Double", token=token)
        assert shelf.names_at(token) == ["Double"]
        assert shelf.names_at(gm) == shelf.names_at(boris) == ["Boris"]


@pytest.mark.skipif(os.name != "posix", reason="renames a file that is open")
def test_links_go_with_a_file_that_is_renamed_in_the_folder(shelf, data_folder):
    name, gm = shelf.create("North", "add Boris")
    boris = shelf.do("link Boris", token=gm)["token"]
    shelf.ask("put-away", name=name), shelf.ask("bring-back", name=name)
    (data_folder / name).rename(data_folder / "old.shram")
    assert shelf.names_at(gm) == ["Boris"]
    assert shelf.post("/screen/start", shelf.key, game="ide4").status_code == 200
    assert shelf.names_at(shelf.key) == []
    assert shelf.names_at(gm) == shelf.names_at(boris) == ["Boris"]


def test_putting_away_pauses_the_players_links(shelf):
    name, gm = shelf.create("North", "add Boris")
    boris = shelf.do("link Boris", token=gm)["token"]
    with shelf.events(boris) as events:
        next(events)
        assert shelf.ask("put-away", name=name)["campaign"]["put_away"]
        assert list(events) == []
    assert "put this campaign away" in shelf.get("/api/table", boris).json()["error"]["message"]
    assert shram("campaigns")["campaigns"] == []
    assert len(shram("campaigns", "--bring-back", "north")["campaigns"]) == 1
    assert shelf.names_at(boris) == ["Boris"]


def test_a_damaged_campaign_stops_no_other_and_is_restored(shelf, data_folder):
    (main, _), (_, other) = shelf.create("North", "add Boris"), shelf.create("South", "add Anna")
    shelf.stop()
    shelf.start()
    shelf.stop()
    (data_folder / main).write_bytes(b"rubbish" * 1000)
    shelf.start()
    assert shelf.names_at(other) == ["Anna"]
    assert shelf.listed()[main]["trouble"]
    latest, *_ = shelf.get("/screen/shelf/backups", shelf.key, name=main).json()["backups"]
    assert shelf.ask("restore", name=main, backup="../x")["error"]["code"] == "no-file"
    assert shelf.ask("restore", name=main, backup=latest["backup"])["entries"] == 2
    assert shelf.names_at(shelf.ask("open", name=main)["token"]) == ["Boris"]


def test_going_back_to_a_backup_can_be_taken_back(server):
    [backup] = server.get("/screen/backups").json()["backups"]
    anna = server.link("Anna")
    server.do("damage Boris 30")
    kept = server.post("/screen/backups/restore", backup=backup["backup"]).json()["kept"]
    assert server.get("/api/table", anna).json()["characters"][0]["hp"] == 100
    server.post("/screen/backups/restore", backup=kept)
    assert server.sheet("Boris")["hp"] == 70
    file = server.get("/screen/backup").content
    server.do("damage Boris 30")
    for preview, hp in (("true", 40), ("false", 70)):
        sent = server.call("POST", f"/screen/backups/upload?preview={preview}", content=file)
        assert sent.json()["campaign"]["party"] == ["Boris", "Anna"]
        assert server.get("/api/table", anna).json()["characters"][0]["hp"] == hp


def test_an_upload_becomes_a_new_campaign_or_nothing(shelf, data_folder):
    name, gm = shelf.create("North", "add Boris", "damage Boris 9", "undo", "damage Boris 4")
    own, history = (data_folder / name).read_bytes(), shelf.do("log", token=gm)["entries"]
    exported = shelf.get("/screen/export", gm, suffix="json").content
    for data, filename in ((own, "C:\\Игры\\campaign.shram"), (exported, "campaign (1).txt")):
        opened = shelf.upload(data, filename)
        assert opened["token"] != gm
        assert shelf.do("log", token=opened["token"])["entries"] == history
    released = list(FIXTURES.glob("format-1-*.shram"))
    for old in released:
        assert shelf.upload(old.read_bytes(), old.name)["campaign"]["party"], old
    before = shelf.listed()
    assert len(before) == 3 + len(released)
    for data, code in (
        (b"", "not-a-campaign"),
        (b"Name;HP\nA;1", "not-a-campaign"),
        (own[:9000], "damaged"),
    ):
        refused = shelf.upload(data, "x.shram")["error"]
        assert (refused["code"], "x.shram" in refused["message"]) == (code, True)
    assert not shelf.upload(json.dumps({"a": 1}).encode(), "x.json")["ok"]
    assert shelf.ask("open", name="../campaign.shram")["error"]["code"] == "no-campaign"
    assert shelf.listed() == before


def test_the_demo_is_the_keys_and_leaves_the_players_at_their_table(shelf):
    _, gm = shelf.create("North", "add Zed")
    zed = shelf.do("link Zed", token=gm)["token"]
    with shelf.events(shelf.key) as events:
        assert len(next(events)["characters"]) == 1
        shelf.post("/screen/start", shelf.key, game="ide4", demo=True)
        assert len(next(events)["characters"]) > 3
        assert shelf.names_at(zed) == shelf.names_at(gm) == ["Zed"]
        shelf.post("/screen/start", shelf.key)
        assert len(next(events)["characters"]) == 1


def test_a_new_campaign_takes_anothers_rules_weapons_and_bestiary(shelf, data_folder):
    made = (
        "add Boris",
        "add Ghoul --npc --max-hp 77",
        "template Ghoul",
        "weapon Flail --strike blunt+4",
    )
    name, old = shelf.create("Old", *made, "rule clock.round_seconds 10", starter=True)
    _, new = shelf.create("New", like=name, starter=True)

    def kept(token):
        rules, beasts, shown = (
            shelf.do(line, token=token) for line in ("rules", "bestiary", "show")
        )
        return rules["rules"], beasts["templates"], shown["weapons"]

    assert kept(new) == kept(old) != kept(shelf.create("Bare")[1])
    assert len(kept(new)[1]) > 3
    assert shelf.names_at(new) == []
    assert shelf.do("verify", "spawn Ghoul", token=new)["characters"][0]["hp"] == 77
    before = shelf.listed()
    assert shelf.ask("create", game="recolonization", like=name)["error"]["code"] == "wrong-game"
    assert shelf.listed() == before


def test_a_removed_campaign_keeps_its_backups_on_the_shelf(shelf, data_folder):
    name, _ = shelf.create("Север", "add Boris")
    shelf.stop()
    if os.name == "nt":
        # There a test can only kill the server, so the backup is made when it next starts.
        shelf.start(), shelf.stop()
    (data_folder / name).unlink()
    shelf.start()
    listed = shelf.listed()[name]
    assert (listed["title"], listed["removed"]) == ("Север", True)
    assert shelf.create("Юг")[0] != name
    latest, *_ = shelf.get("/screen/shelf/backups", shelf.key, name=name).json()["backups"]
    assert shelf.ask("restore", name=name, backup=latest["backup"])["entries"] == 2
    assert shelf.names_at(shelf.ask("open", name=name)["token"]) == ["Boris"]
