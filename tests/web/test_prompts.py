"""How long the rules' questions wait on the GM's screen."""

import pytest
from servers import InProcessServer


def asked(server):
    with server.events(path="/screen/events") as events:
        return {prompt["code"]: prompt["id"] for prompt in next(events)["prompts"]}


@pytest.mark.parametrize(
    ("later", "left"),
    [
        ([], {"wound", "tempo"}),
        (["wait 1s"], {"wound", "tempo"}),
        (["next scene"], {"wound"}),
        (["next scene", "next scene"], set()),
        (["next scene", "wait 1h"], set()),
        (["next scene", "wait 1h", "undo"], {"wound"}),
        (["wound Boris stab"], {"tempo"}),
        (["undo"], set()),
    ],
)
def test_a_question_about_a_wound_outlasts_the_fight(server, later, left):
    server.do("hit Boris success piercing", *later)
    assert asked(server).keys() == left


def test_a_dismissed_question_stays_away(server):
    server.do("hit Boris success piercing")
    assert server.post("/screen/dismiss", ids=[asked(server)["wound"]]).json()["ok"]
    assert asked(server).keys() == {"tempo"}


def test_a_call_for_a_diagnosis_closes_when_the_hospital_makes_one(recolonization):
    recolonization.do("add Mark --stamina 2", "hit Mark 2 aggravated", "hit Mark 1 bashing")
    recolonization.do("end-fight")
    with InProcessServer(recolonization.path) as server:
        assert "aid" in asked(server)
        server.do("hospital Mark --pool 3 --days 1 --rolls 1,1,1", "hit Mark 1 bashing")
        assert "aid" not in asked(server)
