"""Which questions wait for the GM, and what becomes of players' proposals."""

import json

import pytest
from viewers import screen, viewer

from shram.core.records import plain
from shram.service.access import GM, Viewer


def asked(table):
    return [each["text"] for each in screen(table)["prompts"] if each["code"] == "wound"]


def test_each_hit_has_its_own_question_and_an_answer_closes_the_one_that_fits(ide4):
    ide4.do(
        "add Ada --max-hp 900",
        *(f"hit Ada success {s}" for s in ("cutting", "cutting", "piercing")),
    )
    assert len(asked(ide4)) == 3
    ide4.do("wound Ada cut")
    assert ["cut" in text for text in asked(ide4)] == [False, True]
    ide4.do("wound Ada cut --close", "wound Ada burn", "undo")
    assert len(asked(ide4)) == 2


def test_a_dismissed_question_stays_so_through_a_correction(ide4):
    ide4.do("add Ada", "add Bo", "hit Bo success cutting")
    ide4.campaign._session.dismiss(Viewer(GM), [q["id"] for q in screen(ide4)["prompts"]])
    ide4.do("amend 3 hit Ada,Bo success cutting")
    assert [text.partition(":")[0] for text in asked(ide4)] == ["Ada"]


@pytest.mark.parametrize(
    "lines", [["next scene", "wait 1h"], ["wait 1h", "next scene"], ["next scene"] * 2]
)
def test_no_question_about_a_wound_is_closed_without_a_word(ide4, lines):
    ide4.do("add Ada", "hit Ada success cutting")
    told = [[each["code"] for each in ide4.do(line)["notes"]] for line in lines]
    assert (told, asked(ide4)) == ([[], ["questions-closed"]], [])


def test_the_turn_that_players_see_betrays_nobody_hidden(ide4):
    ide4.do("add Ada", "add Bo", "add Spy --hidden", "add Imp --hidden")
    ide4.do("initiative Spy 9 Ada 7 Imp 5 Bo 3")
    seen = []
    for _ in range(6):
        seen.append(screen(ide4, viewer(ide4, "Ada"))["table"]["turn"])
        ide4.do("next")
    assert seen == [["Ada"], ["Ada"], ["Ada"], ["Bo"], ["Ada"], ["Ada"]]


class Player:
    def __init__(self, table, name, **more):
        self.session, self.viewer = table.campaign._session, viewer(table, name)._replace(**more)

    def propose(self, line):
        return json.loads(self.session.propose(self.viewer, {"line": line}, "en").body)

    def sees(self):
        listed = plain(self.session.proposals(self.viewer, "en"))["proposals"]
        return [(each["status"], each["text"]) for each in listed]


def accept(table, number, line=None):
    reply = table.campaign._session.accept(Viewer(GM), number, {"line": line} if line else {}, "en")
    assert not reply.refusal, reply


@pytest.fixture
def ada(ide4):
    ide4.do(
        "add Ada", "add Bo --hp 0", "add Orc --count 2", "add Orc --count 2", "add Spy --hidden"
    )
    return Player(ide4, "Ada")


def test_a_player_learns_the_true_fate_of_a_proposal(ide4, ada):
    ada.propose("hit orc1 triumph cutting")
    accept(ide4, 1, "hit orc1 failure cutting --by Ada --armor half")
    assert ada.sees() == [("changed", 'hit "Orc 1" failure cutting --by Ada')]
    ide4.do("undo")
    assert ada.sees()[0][0] == "undone"
    ide4.do("redo", "amend 6 hit Spy success blunt")
    assert ada.sees() == [("changed", 'hit "Orc 1" triumph cutting --by Ada')]
    ada.propose("heal Ada 1")
    accept(ide4, 2, "heal Ada 1")
    ide4.do("amend 1 add Eve")
    assert ada.sees()[1] == ("accepted", "heal Eve 1")


@pytest.mark.parametrize("lines", [["hide orc1", "rename orc1 Prince"], ["remove orc1"]])
def test_a_waiting_proposal_stays_without_the_name_when_its_target_goes(ide4, ada, lines):
    ada.propose("hit orc1 success cutting")
    ide4.do(*lines)
    assert ada.sees() == [("waiting", 'hit "?" success cutting --by Ada')]


def test_a_proposal_names_whom_it_will_hit(ide4, ada):
    ada.propose("hit orc3 success cutting")
    ide4.do("amend 3 add Orc --count 3", "rename Ada Eve")
    [waiting] = screen(ide4)["proposals"]
    assert waiting["text"] == ada.sees()[0][1] == 'hit "Orc 4" success cutting --by Eve'
    assert ide4.do(waiting["form"], preview=True)["characters"][0]["name"] == "Orc 4"
    accept(ide4, 1)
    assert ide4.sheet("Orc 4")["hp"] == 85


def test_a_player_may_help_anyone_in_the_party_and_harm_none(ide4, ada):
    assert [
        ada.propose(line)["ok"] for line in ("damage Bo 1", "heal orc1 1", "stabilize Bo success")
    ] == [False, False, True]
    accept(ide4, 1)
    assert ide4.sheet("Bo")["stabilized"]


def test_a_trusted_player_changes_their_own_sheet_at_once_and_nothing_else(ide4, ada):
    ide4.do("weapon Axe --strike cutting", "weapon Secret --strike blunt")
    trusted = Player(ide4, "Ada", trusted=True)
    fates = {
        "damage Ada 7": "accepted",
        "equip Ada Axe": "accepted",
        "equip Ada Bow": "waiting",
        "hit orc1 success": "waiting",
        "heal Bo 5": "waiting",
        "set Ada --side ally": "waiting",
        "hit Ada success --by orc1": "waiting",
    }
    assert {line: trusted.propose(line)["proposal"]["status"] for line in fates} == fates
    assert (ide4.sheet("Ada")["hp"], ide4.sheet("Ada")["weapon"], ide4.sheet("Bo")["hp"]) == (
        93,
        "Axe",
        0,
    )
    ide4.do("undo")
    assert trusted.sees()[1] == ("undone", "equip Ada Axe")


def test_a_trusted_players_refused_command_leaves_nothing(ide4, ada):
    trusted = Player(ide4, "Ada", trusted=True)
    answer = trusted.session.command(trusted.viewer, {"line": "stabilize Ada success"}, "en")
    assert (answer.refusal, trusted.sees()) == ("no-threat", [])


def test_each_affliction_is_asked_about_and_answered_by_itself(ide4):
    ide4.do(
        "add Ada", "afflict Ada flu --stages 3", "afflict Ada pox --stages 3", "wait 1d", "wait 1d"
    )
    assert len(screen(ide4)["prompts"]) == 2
    ide4.do("afflict Ada fl --advance")
    assert ["pox" in each["text"] for each in screen(ide4)["prompts"]] == [True]
