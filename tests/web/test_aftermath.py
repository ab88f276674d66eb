"""Who helped and what did it, and the checklist that is one entry."""


def checklist(*commands, **more):
    listed = [{"verb": verb, "args": args} for verb, args in commands]
    return {"verb": "edit", "args": {"commands": listed, **more}}


def test_a_player_who_offers_aid_is_its_helper(server):
    server.do("damage Anna 999")
    token = server.link("Boris")
    claimed = server.post("/api/proposals", token, line="stabilize Anna success --by Orc")
    assert claimed.json()["error"]["code"] == "forbidden"
    offered = server.post("/api/proposals", token, line="stabilize Anna success").json()
    server.post(f"/api/proposals/{offered['proposal']['number']}/accept")
    assert server.post("/api/commands", line="story Boris").json()["story"]["rescues"] == 1


def test_forms_tell_a_helper_from_an_attacker_and_warn_of_a_cause(server):
    def labels(*token):
        forms = server.get("/screen/forms", *token).json()["forms"]
        return {(form["verb"], f["key"]): f["label"] for form in forms for f in form["fields"]}

    shown = labels()
    assert shown["stabilize", "by"] == "Who helped" != shown["hit", "by"]
    assert shown["die", "cause_text"] == shown["damage", "cause"] != shown["die", "cause"]
    assert "players" in shown["damage", "cause"]
    assert ("stabilize", "by") not in labels(server.link("Boris"))


def test_a_checklist_is_all_or_nothing_and_follows_a_correction(server):
    fall = server.post("/api/commands", line="damage Anna 999").json()["entry"]
    server.do("wound Boris cut --part arm", "wound Boris cut --part leg")
    aid = ("stabilize", {"who": ["Anna"], "outcome": "success", "by": "Boris"})
    refused = server.post("/api/commands", **checklist(aid, aid))
    assert refused.json()["error"]["code"] == "no-threat"
    assert not server.sheet("Anna")["stabilized"]

    scars = [
        ("wound", {"who": ["Boris"], "name": "cut", "close": True, "number": number, "scar": scar})
        for number, scar in ((2, "limp"), (1, "stripe"))
    ]
    done = server.post("/api/commands", **checklist(aid, *scars, ("end-fight", {}))).json()
    assert done["sentence"].startswith("After the fight")
    server.do("rename Boris Bob", f"amend {fall} damage Anna 998 --cause rockfall")
    story = server.post("/api/commands", line="story Bob").json()["story"]
    assert story["rescues"] == 1
    assert {each["part"]: each["scar"] for each in story["wounds"]} == {
        "arm": "stripe",
        "leg": "limp",
    }


def test_failed_aid_is_recorded_and_a_template_gets_none(server):
    server.do("damage Anna 999")
    failed = ("stabilize", {"who": ["Anna"], "outcome": "failure"})
    assert server.post("/api/commands", **checklist(failed)).json()["entry"]
    refused = server.post("/api/commands", **checklist(("end-fight", {}), template="Wolf"))
    assert refused.json()["error"]["code"] == "unknown-command"
