"""Resting until whole, days in hospital, timers, and what is recalled after a fight."""

import shutil
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace
from rules.checking import after, holds, notes, prompts

from shram import Campaign
from shram import ide4 as ide4_rules
from shram.core.rulebook import RuleBook
from shram.games import GAMES
from shram.games.ide4.rules.sheet import Affliction, Bleeding
from shram.games.ide4.rules.time import pass_time

DAY = 86400


def seconds(answer):
    return answer["table"]["seconds"]


def texts(answer):
    return [each["text"] for each in answer["notes"]]


def recalled(table, name):
    answer = table.do("end-fight", preview=True)
    return [each["code"] for each in (*answer["prompts"], *answer["notes"]) if each["name"] == name]


def test_recovery_waits_for_the_slowest_and_counts_days_begun(ide4):
    ide4.do("add A --hp 90", "add B --hp 95", "set A --recovery 3", "wait 10h")
    answer = ide4.do("recover A,B")
    assert (seconds(answer), [each["hp"] for each in answer["characters"]]) == (5 * DAY, [100] * 2)
    assert ide4.refused("recover @all") == "nothing-to-do"
    assert seconds(ide4.do("undo")) == 10 * 3600


def test_recovery_says_who_is_left_behind_and_why(ide4):
    ide4.do("add A --hp 98", "add B --hp 50", "wound B cut", "add C --tier quick", "damage C 1")
    ide4.do("add D --hp 50", "set D --recovery 0")
    assert "wound" in str(ide4.refusal("recover B"))
    assert ide4.refused("recover C,D") == "cannot-recover"
    answer = ide4.do("recover @all")
    assert seconds(answer) == 2 * DAY
    assert [n["name"] for n in answer["notes"] if n["code"] == "not-recovering"] == list("BCD")


def test_recovery_does_not_let_a_player_die_unasked(ide4):
    ide4.do("add A --hp 90", "afflict A fever --stages 3 --deadly --every 2d")
    assert ide4.refused("recover A") == "would-die"
    answer = ide4.do("recover A --force")
    assert seconds(answer) == 4 * DAY
    holds(answer["characters"][0], death="affliction", hp=94)


def test_one_check_treats_everything(ide4):
    ide4.do("add A", "wound A cut --part arm", "wound A cut --part arm", "wound A fracture")
    ide4.do("afflict A flu --stages 2", "bleed A heavy")
    assert ide4.refused("treat A success cut --all") == "conflicting-options"
    assert notes(ide4.do("treat A failure --all")) == ["no-effect"]
    sheet = after(ide4, "treat A success --all --part arm")
    assert [each["treated"] for each in sheet["wounds"]] == [True, True, False]
    sheet = after(ide4, "treat A success --all")
    assert all(each["treated"] for each in sheet["wounds"])
    holds(sheet, afflictions=[], bleeding=None)
    assert ide4.refused("treat A success --all") == "nothing-to-do"


def test_a_timer_advances_the_stages(ide4):
    ide4.do("add A", "afflict A fever --stages 4 --deadly --every 3d")
    answer = ide4.do("wait 4d")
    assert (notes(answer), prompts(answer)) == (["affliction-stage"], [])
    fever = answer["characters"][0]["afflictions"][0]
    holds(fever, stage=2, seconds_to_next=2 * DAY, seconds_to_death=5 * DAY)
    fever = after(ide4, "afflict A fever --advance")["afflictions"][0]
    holds(fever, stage=3, seconds_to_next=3 * DAY)
    assert ide4.refused("wait 3d") == "would-die"
    holds(after(ide4, "wait 3d --force"), death="affliction")


def test_a_timer_that_is_not_deadly_stops_at_the_last_stage(ide4):
    ide4.do("add A --tier quick", "afflict A flu --stages 3", "afflict A flu --every 1h")
    sheet = after(ide4, "wait 1000w")
    holds(sheet["afflictions"][0], stage=3)
    assert sheet["death"] is None
    assert ide4.refused("afflict A flu --advance --every 1d") == "conflicting-options"
    assert ide4.refused("afflict A cold --every 1d") == "not-on-sheet"


def test_an_affliction_with_no_timer_is_recalled_after_a_day(ide4):
    ide4.do("add A --hp 99", "afflict A fever --stages 4 --deadly", "wait 23h")
    assert prompts(ide4.do("recover A")) == []
    (asked,) = ide4.do("damage A 1", "recover A")["prompts"]
    assert asked["code"] == "affliction-review"
    assert [(each["text"], each["complete"]) for each in asked["answers"]] == [
        ("afflict A fever --advance", True),
        ("afflict A fever --every …", False),
        ("afflict A fever --remove", True),
    ]


@pytest.mark.parametrize("seed", range(40))
def test_one_jump_equals_round_after_round(seed):
    random = Random(seed)
    rules = ide4_rules.load_rules({"recovery": {"day_seconds": 30}})
    timers = tuple(
        Affliction(name, random.randint(2, 6), random.random() < 0.5, every=random.randint(5, 90))
        for name in "ab"
    )
    bleeding = random.choice([None, Bleeding("lethal", random.randint(1, 30), 2)])
    start = stepped = replace(ide4_rules.new_sheet(hp=70), afflictions=timers, bleeding=bleeding)
    length = random.randint(1, 300)
    for second in range(1, length + 1):
        stepped = pass_time(stepped, 1, (second - 1) % 6, rules, heals=True)
    jumped = pass_time(start, length, 0, rules, heals=True)
    assert (jumped.hp, jumped.death) == (stepped.hp, stepped.death)
    assert [each.stage for each in jumped.afflictions] == [a.stage for a in stepped.afflictions]


def test_ide4_recalls_help_and_wear(ide4):
    ide4.do("add A", "add B", "add C", "armor A --quick half", "hit A success cutting --wound cut")
    ide4.do("damage B 100")
    assert [recalled(ide4, name) for name in "ABC"] == [["treat", "wear"], ["stabilize"], []]


def test_a_track_recalls_aid(recolonization):
    table = recolonization
    table.do(*(f"add {name} --stamina 1" for name in "ABCD"), "hit A 2 bashing", "hit B 6 lethal")
    table.do("hit C 1 lethal")
    expected = [["aid"], ["stabilize"], ["needs-hospital"], []]
    assert [recalled(table, name) for name in "ABCD"] == expected


def test_a_track_heals_to_the_second(recolonization):
    table = recolonization
    table.do("add A --stamina 2", "hit A 1 aggravated", "hit A 1 lethal", "hit A 2 bashing")
    answer = table.do("wait 5m", "recover A")
    assert (seconds(answer), answer["characters"][0]["track"]) == (9 * DAY + 1800, ".......")
    table.do("hit A 7 lethal")
    assert table.refused("recover A") == "cannot-recover"


def test_days_in_hospital_equal_the_same_rolls_made_by_hand(recolonization):
    table, faces = recolonization, [8, 8, 1] * 40
    table.do("add A --stamina 2", "hit A 2 aggravated", "hit A 2 lethal")
    answer = table.do("hospital A --pool 3 --days 3", rolls=faces, preview=True)
    assert [text.split(":")[1] for text in texts(answer)] == [" day 1", " day 2", " day 3"]
    table.do("diagnose A")
    for rolls in (5, 5, 3):
        table.do(*["treat A 2"] * rolls, "wait 1d")
    assert (answer["characters"], seconds(answer)) == ([table.sheet("A")], 3 * DAY)
    assert len(answer["rolls"]) == 3 * 13


def test_a_days_rolls_run_out_and_their_successes_are_kept(recolonization):
    table = recolonization
    table.do("add A --stamina 2", "hit A 1 aggravated")
    answer = table.do("hospital A --pool 1 --days 1", rolls=[8] * 9)
    assert len(answer["rolls"]) == answer["characters"][0]["hospital"]["successes"] == 8
    table.do("rule hospital.rolls_per_day 1")
    assert after(table, "hospital A --pool 1 --days 1", rolls=[8] * 9)["aggravated"] == 1


def test_a_recent_treatment_costs_no_whole_day(recolonization):
    table = recolonization
    table.do("add A --stamina 2", "hit A 3 aggravated", "diagnose A", "treat A 10", "wait 10h")
    sheet = after(table, "hospital A --pool 10 --days 1", rolls=[8] * 10)
    holds(sheet, aggravated=1, hospital={"successes": 0, "pause": 14 * 3600})


def test_hospital_takes_those_of_a_group_who_need_it(recolonization):
    table = recolonization
    table.do(*(f"add {name} --stamina 1" for name in "ABC"), "hit A 1 lethal", "hit B 1 bashing")
    assert table.refused("hospital A,B --pool 5 --days 1") == "nothing-to-do"
    answer = table.do("hospital @party --pool 5 --days 300", rolls=[8] * 5)
    assert notes(answer) == ["skipped", "skipped", "hospital-day", "hospital-day"]
    assert (seconds(answer), len(answer["rolls"])) == (300 * DAY, 5)
    table.do("hit A 1 lethal", "hit C 6 lethal")
    assert table.refused("hospital C --pool 5 --days 1") == "not-stabilized"
    assert table.refused("hospital A --pool 5 --days 2") == "would-die"


def test_too_many_dice_are_refused(recolonization):
    recolonization.do("add A --stamina 500", "hit A 400 aggravated")
    assert recolonization.refused("hospital A --pool 1000 --days 365") == "too-large"


def test_older_rules_without_a_days_rolls_get_our_number():
    game = GAMES["recolonization"]
    stock = {k: v for k, v in game.stock_book().stock.items() if k != "hospital.rolls_per_day"}
    rules = RuleBook(stock).rules(game.Rules)
    assert (rules.hospital.rolls_per_day, rules.origin("hospital.rolls_per_day")) == (8, "default")


def test_the_gm_can_rule_a_death_on_a_track(recolonization):
    holds(after(recolonization, "add A --stamina 1", "die A"), state="dead", track="******")
    assert recolonization.refused("die A") == "dead"
    holds(after(recolonization, "revive A"), state="dying", stabilized=True)


def released(game, folder):
    fixture = Path(__file__).parents[1] / "fixtures" / f"format-1-{game}.shram"
    return Campaign.open(shutil.copy(fixture, folder))


def test_a_format_1_campaign_keeps_its_own_bruise(tmp_path):
    with released("ide4", tmp_path) as campaign:
        campaign.execute("add Newcomer")
        wounds = campaign.execute("wound Newcomer bruise")["characters"][0]["wounds"]
    assert wounds[0]["severity"] == "serious"


def test_a_format_1_campaign_has_a_hospital_and_can_change_its_rolls(tmp_path):
    stay = "hospital Newcomer --pool 1 --days 1 --force"
    with released("recolonization", tmp_path) as campaign:
        campaign.execute("add Newcomer --stamina 2")
        campaign.execute("hit Newcomer 2 aggravated")
        assert len(campaign.execute(stay, rolls=[1] * 9)["rolls"]) == 8
        campaign.execute("rule hospital.rolls_per_day 3")
        assert len(campaign.execute(stay, rolls=[1] * 9)["rolls"]) == 3
        campaign.execute("verify")


def test_a_stay_keeps_its_dice_when_the_past_is_corrected(recolonization):
    table = recolonization
    table.do("add A --stamina 2", "hit A 4 lethal")
    before = table.do("hospital A --pool 5 --days 1", seed=3)["rolls"]
    table.do("rename A B", "amend 2 hit A 5 lethal")
    assert table.do("log")["entries"][2]["rolls"] == before
    assert table.sheet("B")["lethal"] == 4


def test_bleeding_and_a_deadly_timer_race_exactly_from_the_middle_of_a_round(ide4):
    ide4.do("add Ada", "wait 5s", "bleed Ada lethal --rounds 2")
    ide4.do("afflict Ada pox --stages 2 --deadly --every 8s", "wait 1m --force")
    assert ide4.sheet("Ada")["death"] == "bleeding"


def test_a_rest_until_recovery_is_silent_about_the_dead(ide4):
    ide4.do("add Ann", "add Gleb", "damage Ann 5", "die Gleb mortal-wound")
    assert [each["code"] for each in ide4.do("recover @party")["notes"]] == ["rested"]
