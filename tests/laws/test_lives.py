"""What a life hangs on is never silent."""

from random import Random

import pytest
from effort import LONG
from laws.campaigns import FIGHT, GAMES, attempt, opened, play, verbs_of_a_sickbed
from viewers import screen

from shram.service.access import GM, Viewer

A_LONG_EVENING = [f"title Evening {number}" for number in range(210)]


def dangers(sheet):
    """Read from the sheet's JSON, apart from the code that asks the questions."""
    if sheet["state"] == "dead":
        return
    bleeding_out = (sheet.get("bleeding") or {}).get("rounds_left")
    if bleeding_out or (sheet["state"] == "dying" and not sheet["stabilized"]):
        yield sheet["key"], "stabilize"
    if any(w.get("severity") == "mortal" and not w["treated"] for w in sheet.get("wounds", ())):
        yield sheet["key"], "mortal-wound"


def subject(question, shown):
    [key] = (each["key"] for each in shown["characters"] if each["name"] == question["name"])
    return key, "stabilize" if question["code"] == "diagnose" else question["code"]


def asked(table):
    return [(each["name"], each["code"]) for each in screen(table)["prompts"]]


def codes(told):
    return [each["code"] for each in told]


@pytest.mark.parametrize("game", GAMES)
def test_whoever_is_in_danger_has_an_open_or_a_dismissed_question(game):
    seen = 0
    for seed in range(200 if LONG else 6):
        random, dismissed = Random(seed), set()
        with opened(game) as table:
            table.do(FIGHT)
            verbs = verbs_of_a_sickbed(table) if seed % 3 == 1 else None
            for step, (command, _) in enumerate(play(table, random, 60, verbs)):
                if random.random() < 0.2:
                    attempt(table, random.choice(["undo", "redo", f"undo {random.randint(8, 40)}"]))
                if step == 50 and seed % 3 == 0:
                    table.do(*A_LONG_EVENING)
                shown = screen(table)
                questions = [each for each in shown["prompts"] if each["name"]]
                in_danger = {danger for sheet in shown["characters"] for danger in dangers(sheet)}
                assert in_danger <= {subject(q, shown) for q in questions} | dismissed, command
                seen += len(in_danger)
                if questions and seed % 2 and random.random() < 0.1:
                    question = random.choice(questions)
                    table.campaign._session.dismiss(Viewer(GM), [question["id"]])
                    assert question not in screen(table)["prompts"]
                    dismissed.add(subject(question, shown))
    assert seen > 40


def test_a_new_danger_is_asked_about_after_an_old_one_was_dismissed():
    with opened("ide4") as table:
        table.do("add Ada --hp 0")
        table.campaign._session.dismiss(Viewer(GM), [q["id"] for q in screen(table)["prompts"]])
        table.do(*A_LONG_EVENING)
        assert asked(table) == []
        table.do("heal Ada 5", "damage Ada 5", *A_LONG_EVENING)
        assert asked(table) == [("Ada", "stabilize")]


@pytest.mark.parametrize("line", ["wait 1h", "end-fight", "next round 600", "recover Bo"])
def test_a_rest_asks_about_the_dying_and_about_endless_conditions_on_the_bench_too(ide4, line):
    ide4.do("add Ada --hp 0", "add Bo --hp 99", "condition Ada prone", "bench Ada")
    answers = {p["code"]: [a["text"] for a in p["answers"]] for p in ide4.do(line)["prompts"]}
    assert answers == {
        "stabilize": ["stabilize Ada OUTCOME", "die Ada unstabilized"],
        "lingering": ["condition Ada prone --remove"],
    }


def test_a_shorter_wait_asks_nothing(ide4):
    assert ide4.do("add Ada --hp 0", "condition Ada prone", "wait 59m")["prompts"] == []


def test_each_endless_condition_has_its_own_question(ide4):
    ide4.do("add Ada", "condition Ada prone", "condition Ada held", "end-fight")
    ide4.do("condition Ada prone --remove")
    assert [q["answers"][0]["text"] for q in screen(ide4)["prompts"]] == [
        "condition Ada held --remove"
    ]


def test_a_mortal_wound_is_asked_about_until_it_is_treated(ide4):
    ide4.do("add Ada", "wound Ada cut")
    [question] = ide4.do("wound Ada cut --severity mortal")["prompts"]
    assert [answer["text"] for answer in question["answers"]] == [
        "treat Ada OUTCOME cut --number 2",
        'die Ada "mortal wound"',
    ]
    ide4.do("treat Ada failure cut --number 2", "treat Ada success cut")
    assert asked(ide4) == [("Ada", "mortal-wound")]
    ide4.do("treat Ada success cut")
    assert asked(ide4) == []


@pytest.mark.parametrize("line", ["damage Ada 100", "faint Ada pain"])
def test_an_attacker_who_cannot_act_hits_with_a_note(ide4, line):
    answer = ide4.do("add Ada", "add Bo", line, "hit Bo success cutting --by Ada")
    assert (answer["hits"][0]["lost"], codes(answer["notes"])) == (15, ["cannot-act"])
