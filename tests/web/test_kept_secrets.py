"""Particular secrets, and what players rightly get in their place."""

import json

import pytest
from viewers import players_bytes, screen, viewer

from shram import Refusal
from shram.core.records import plain
from shram.service.access import GM, Viewer
from shram.service.operations import Call
from shram.service.replies import refuse
from shram.service.screen.table import form_list
from shram.service.session import MOST_PROPOSALS_A_MINUTE

AMBUSH = "В засаде за мельницей"


def send(table, who, line, route="command", **more):
    try:
        answer = getattr(table.campaign._session, route)(who, {"line": line, **more}, "en")
    except Refusal as refusal:
        answer = refuse(refusal, "en")
    return json.loads(answer.body)


def field(table, who, verb, key, lang="en"):
    forms = plain(form_list.function(Call(None, table.campaign._session, who, lang, {}, b"")))
    [form] = [each for each in forms["forms"] if each["verb"] == verb]
    return next(each for each in form["fields"] if each["key"] == key)


def offered(table, who):
    return [word for _, word in field(table, who, "condition", "condition", "ru")["choices"]]


@pytest.fixture
def ada(ide4):
    ide4.do("add Ada", "add Orc --npc", "add Spy --hidden")
    return viewer(ide4, "Ada")


def test_a_condition_made_up_for_a_hidden_npc_is_offered_only_once_it_is_seen(ide4, ada):
    usual, before = offered(ide4, ada), screen(ide4, ada)
    ide4.do(f'condition Spy "{AMBUSH}" --new')
    assert (offered(ide4, ada), screen(ide4, ada)) == (usual, before)
    assert offered(ide4, Viewer(GM)) == [*usual, AMBUSH]
    refusal = send(ide4, ada, "condition Ada nonsense", "propose")
    assert not refusal["ok"]
    assert "засад" not in str(refusal)

    ide4.do("remove Spy")
    assert offered(ide4, ada) == usual

    ide4.do(f'condition Orc "{AMBUSH}"', f'condition Orc "{AMBUSH}" --remove')
    assert offered(ide4, ada) == [*usual, AMBUSH]
    assert screen(ide4, ada)["stamp"] != before["stamp"]
    ide4.do("hide Orc")
    assert offered(ide4, ada) == usual


def test_a_condition_made_up_by_a_correction_is_as_secret(ide4, ada):
    usual = offered(ide4, ada)
    entry = ide4.do("condition Spy prone")["entry"]
    ide4.do(f'amend {entry} condition Spy "{AMBUSH}" --new')
    assert offered(ide4, ada) == usual
    ide4.do("reveal Spy")
    assert offered(ide4, ada) == [*usual, AMBUSH]


def test_a_condition_of_the_house_rules_is_public(ide4, ada):
    ide4.do("rule conditions.frozen.names Обморожен")
    assert "Обморожен" in offered(ide4, ada)
    assert send(ide4, ada, "condition Ada frozen", "propose")["ok"]


def test_a_wounds_note_is_the_gms(ide4, ada):
    ide4.do("wound Ada cut --note poisoned")
    assert ide4.sheet("Ada")["wounds"][0]["note"] == "poisoned"
    assert [each["name"] for each in screen(ide4, ada)["characters"][0]["wounds"]] == ["cut"]
    assert "poisoned" not in str(players_bytes(ide4))
    assert "только мастер" in field(ide4, Viewer(GM), "wound", "note", "ru")["label"]


@pytest.mark.parametrize(("name", "status"), [("cut", "accepted"), ("burn", "changed")])
def test_a_note_that_the_gm_puts_on_a_proposed_wound_does_not_come_back(ide4, ada, name, status):
    session = ide4.campaign._session
    send(ide4, ada, "wound Ada cut --note itches", "propose")
    session.accept(Viewer(GM), 1, {"line": f"wound Ada {name} --note poisoned"}, "en")
    assert [each.status for each in session.proposals(ada, "en").proposals] == [status]
    assert "poisoned" not in str(players_bytes(ide4))


def test_a_group_is_known_only_from_its_members_names(ide4, ada):
    ide4.do("add Cultist --count 2 --hidden", "reveal Cultist1", "rename Cultist1 Anna")
    assert not send(ide4, ada, "show @Cultist")["ok"]
    ide4.do("set Anna --side party")
    own = screen(ide4, viewer(ide4, "Anna"))["characters"][-1]
    assert (own["name"], own["group"]) == ("Anna", None)
    assert "Cultist" not in str(players_bytes(ide4))
    ide4.do("reveal Cultist2")
    assert [c["name"] for c in send(ide4, ada, "show @Cultist")["characters"]] == ["Cultist 2"]


def test_a_number_that_betrays_a_namesake_without_one_is_asked_about(ide4):
    answer = ide4.do("add Lurker --npc --hidden", "template Lurker", "spawn Lurker")
    assert [each["code"] for each in answer["prompts"]] == ["number-betrays"]
    assert [each["code"] for each in screen(ide4)["prompts"]] == ["number-betrays"]
    ide4.do("renumber Lurker2")
    everyone = ide4.do("show")["characters"]
    assert {c["name"]: c["hidden"] for c in everyone} == {"Lurker": False, "Lurker 2": True}
    assert screen(ide4)["prompts"] == []


def test_numbers_from_one_betray_nobody(ide4):
    assert ide4.do("add Lurker --hidden", "add Lurker --count 2")["prompts"] == []


def test_the_highest_number_revealed_is_the_one_asked_about(ide4):
    ide4.do("add Wolf --count 3 --hidden", "rename Wolf1 X", "rename Wolf3 Wolf1")
    answer = ide4.do('rename X "Wolf 3"', "reveal Wolf1,Wolf3")
    assert [(p["code"], p["name"]) for p in answer["prompts"]] == [("number-betrays", "Wolf 3")]


def test_a_trusted_player_finds_only_their_own_card_by_its_beginning(ide4, ada):
    ide4.do("weapon Scythe --strike cutting", "weapon Knife --strike cutting")
    ide4.do("equip Ada Knife", "equip Ada --remove")
    fates = [
        send(ide4, ada._replace(trusted=True), f"equip Ada {name}")["proposal"]["status"]
        for name in ("Sc", "Bo", "scythe", "kn")
    ]
    assert fates == ["waiting", "waiting", "accepted", "accepted"]
    assert ide4.sheet("Ada")["weapon"] == "Knife"


def test_the_tags_to_print_name_nobody_hidden(ide4, ada):
    ide4.do("initiative Ada 9 Spy 5", "condition Ada held --until Spy")
    card = screen(ide4)["characters"][0]
    assert ["Spy" in str(card[key]) for key in ("tags", "printed_tags")] == [True, False]
    assert "held" in [tag["text"] for tag in card["printed_tags"]]


def test_a_players_log_keeps_to_its_limit(ide4, ada):
    ide4.do(*["damage Ada 1"] * 60)
    page = send(ide4, ada, "log --limit 1")
    assert ([each["after"]["hp"] for each in page["entries"]], page["more"]) == ([40], True)
    assert [len(send(ide4, ada, line)["entries"]) for line in ("log", "log --all")] == [50, 62]
    assert not send(ide4, ada, "log --limit 1 --all")["ok"]


def test_a_proposal_sent_again_meets_no_limit(ide4, ada):
    sent = [
        send(ide4, ada, "damage Ada 1", "propose", request_id="lost")
        for _ in range(MOST_PROPOSALS_A_MINUTE + 2)
    ]
    assert sent[0]["proposal"]["number"] == 1
    assert all(each == sent[0] for each in sent)


def test_a_boss_given_to_a_player_keeps_the_gms_plans_for_its_stages(ide4):
    ide4.do("add Rat --npc", "template Rat", "encounter Swarm --with Rat=2")
    ide4.do("weapon Doomblade --strike cutting", "add Golem --tier boss --max-hp 300 --side party")
    ide4.do("stage Golem rage --at 100 --text Betrayal --weapon Doomblade --calls Swarm")
    own = screen(ide4, viewer(ide4, "Golem"))
    assert "rage" in json.dumps(own)
    for secret in ("Betrayal", "Doomblade", "Swarm"):
        assert secret in json.dumps(screen(ide4)["characters"])
        assert secret not in json.dumps(own)
