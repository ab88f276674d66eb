"""Links and proposals."""


def test_a_player_sees_their_sheet_the_partys_health_and_a_word_for_npcs(server):
    server.do("armor @all --coverage 70 --strength 50", "damage @all 30", "condition Orc prone")
    own, friend, orc = server.get("/api/table", server.link("Boris")).json()["characters"]
    assert own == server.sheet("Boris")
    assert (friend["hp"], "armor" in friend) == (70, False)
    assert orc == {
        "name": "Orc",
        "npc": True,
        "state": "grazed",
        "conditions": ["prone"],
        "gender": "none",
        "portrait": None,
    }
    assert "armor" not in server.get("/api/table", server.link("--spectator")).text


def test_a_link_survives_a_restart_and_a_rename_until_it_is_revoked(server, ide4):
    answer = ide4.do("link Boris")
    token = answer["token"]
    assert answer["url"] == f"{server.address}/#{token}"
    server.stop()
    ide4.do("rename Boris Bob")
    server.start()
    with server.events(token) as events:
        assert next(events)["you"] == "Bob"
        ide4.do("link Bob --revoke")
        assert list(events) == []
    assert server.get("/api/table", token).status_code == 401
    assert server.link("Bob") != token
    assert ide4.refused("link Anna --revoke") == "nothing-to-do"


def test_a_link_never_opens_an_npcs_sheet(server, ide4):
    assert ide4.refused("link Orc") == "not-a-player"
    token = server.link("Boris")
    for line in ("set Boris --npc", "remove Boris", "amend 1 add Dragon --npc"):
        server.do(line)
        assert server.get("/api/table", token).status_code == 401
        server.do("undo")
        assert server.get("/api/table", token).status_code == 200


def test_the_gm_accepts_edits_or_declines(server):
    token = server.link("Boris")
    lines = ("hit Orc success blunt", "heal Boris 50", "damage Boris 1", "faint Boris pain")
    numbers = [
        server.post("/api/proposals", token, line=x).json()["proposal"]["number"] for x in lines
    ]
    assert server.sheet("Orc")["hp"] == 137
    assert len(server.get("/api/proposals").json()["proposals"]) == 4
    assert server.get("/api/proposals", server.link("Anna")).json()["proposals"] == []
    paths = [f"/api/proposals/{number}" for number in numbers]

    assert server.post(f"{paths[0]}/accept").json()["hits"][0]["attacker"] == "Boris"
    assert server.post(f"{paths[0]}/accept").json()["error"]["code"] == "no-proposal"
    assert server.call("DELETE", paths[1], server.link("Anna")).status_code == 409
    assert server.call("DELETE", paths[1]).status_code == 200
    assert server.post(f"{paths[2]}/accept", line="damage Nobody 9").status_code == 409
    assert server.post(f"{paths[2]}/accept", line="damage Boris 9").status_code == 200
    assert server.call("DELETE", paths[3], token).status_code == 200

    assert (server.sheet("Orc")["hp"], server.sheet("Boris")["hp"]) == (117, 91)
    statuses = [each["status"] for each in server.get("/api/proposals", token).json()["proposals"]]
    assert statuses == ["accepted", "declined", "changed"]


def players_view(server, token):
    with server.events(token, "/screen/events") as events:
        return next(events)


def test_declining_twice_is_declining_once(server):
    token = server.link("Boris")
    number = server.post("/api/proposals", token, line="damage Boris 1").json()["proposal"][
        "number"
    ]
    path = f"/api/proposals/{number}"
    assert [server.call("DELETE", path).status_code for _ in range(2)] == [200, 200]
    assert server.post(f"{path}/accept").json()["error"]["code"] == "no-proposal"
    assert server.call("DELETE", path, server.link("Anna")).status_code == 409
    assert players_view(server, token)["proposals"][0]["status"] == "declined"


def test_a_proposal_is_changed_only_if_the_gm_changed_it(server):
    server.do("weapon Sword --strike slash=cutting+2", "equip Boris Sword")
    token = server.link("Boris")
    for change in ({}, {"outcome": "triumph"}):
        server.post("/api/proposals", token, line="hit Orc success cutting+2")
        (waiting,) = players_view(server, server.token)["proposals"]
        path, args = f"/api/proposals/{waiting['number']}/accept", waiting["form"]["args"] | change
        assert server.post(path, verb="hit", args=args).status_code == 200
    untouched, changed = players_view(server, token)["proposals"]
    assert (untouched["status"], untouched["asked"]) == ("accepted", None)
    assert (changed["status"], changed["asked"]) == ("changed", untouched["sentence"])
    assert "triumph" in changed["sentence"].lower()


def test_a_player_is_shown_the_dice_of_their_own_sheet(server):
    server.do("armor Boris --coverage 70 --strength 50", "hit Boris success blunt --rolls 1,1")
    token = server.link("Boris")
    server.do("link Boris --trusted")
    answer = server.post("/api/proposals", token, line="wear Boris --rolls 2").json()
    assert answer["ok"], answer
    (proposal,) = players_view(server, token)["proposals"]
    assert [(die["purpose"], die["face"]) for die in proposal["dice"]] == [("wear", 2)]


def test_what_may_not_be_proposed(server):
    token = server.link("Boris")
    for line in (
        "damage Anna 5",
        "hit Anna success blunt",
        "hit Orc,Anna success blunt",
        "hit Orc success --by Anna",
        "heal Orc 5",
        "remove Boris",
        "next round",
    ):
        assert server.post("/api/proposals", token, line=line).status_code == 403, line
    spectator = server.link("--spectator")
    assert server.post("/api/proposals", spectator, line="heal Boris 1").status_code == 403
    assert server.get("/api/proposals").json()["proposals"] == []


def test_a_flood_of_proposals_is_refused(server):
    token = server.link("Boris")
    answers = [server.post("/api/proposals", token, line="heal Boris 1") for _ in range(32)]
    assert [each.status_code for each in answers] == [200] * 5 + [429] * 27
    assert "a minute" in answers[-1].json()["error"]["message"]
    assert server.post("/api/proposals", server.link("Anna"), line="heal Anna 1").status_code == 200


def test_revoking_the_gms_link_replaces_it(server, ide4):
    new = ide4.do("link --gm --revoke")["token"]
    assert server.get("/api/table").status_code == 401
    assert server.post("/api/commands", new, line="damage Boris 1").status_code == 200
