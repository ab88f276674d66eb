"""A correction changes what happened, not when."""

import shutil
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from effort import LONG
from laws.campaigns import (
    FIGHT,
    GAMES,
    attempt,
    opened,
    play,
    playable_verbs,
    random_command,
    state_of,
)

from shram import Campaign, Refusal

FIXTURES = Path(__file__).parents[1] / "fixtures"
# These say what happened to someone. The others may move time or set the order.
TOPICS = ("harm", "care")


def moment(campaign):
    """The clock, whose turn it is, and how long each condition has to go."""
    shown = campaign.execute("show")
    counts = {sheet["name"]: sheet["timers"] for sheet in shown["characters"]}
    return shown["table"], counts


def correct_at_random(campaign, random, times):
    """Gives how many of the corrections were accepted."""
    state = campaign._session.file.state()
    verbs = [v for v in playable_verbs(state.game) if v.topic in TOPICS and v.name != "condition"]
    names, accepted = {verb.name for verb in verbs}, 0
    for _ in range(times):
        entries = campaign.execute("log --all")["entries"]
        standing = [e for e in entries if e["verb"] in names and not e["undone"]]
        if not standing:
            break
        number = random.choice(standing)["entry"]
        correction = {"verb": "undo", "args": {"entry": number}}
        if random.random() < 0.8:
            right = random_command(state, random, verbs)
            correction = {"verb": "amend", "args": {"entry": number, "command": right}}
        before, counts = moment(campaign)
        with suppress(Refusal):
            campaign.execute(correction, seed=1)
            accepted += 1
        after, later_counts = moment(campaign)
        for key in ("scene", "round", "seconds"):
            assert after[key] == before[key], correction
        if is_followed_by_a_turn(entries, number):
            # One who had dropped out of their own turn may be back in it.
            sheets = campaign.execute("show")["characters"]
            in_order = {sheet["name"] for sheet in sheets if sheet["initiative"] is not None}
            assert set(before["turn"]) & in_order <= set(after["turn"]), correction
        for name in counts.keys() & later_counts.keys():
            ran, runs = ({c["condition"]: c for c in each[name]} for each in (counts, later_counts))
            assert all(ran[key] == runs[key] for key in ran.keys() & runs.keys()), correction
    assert campaign.execute("verify")["ok"]
    return accepted


def is_followed_by_a_turn(entries, number):
    return any(e["verb"] == "next" and not e["undone"] and e["entry"] > number for e in entries)


@pytest.mark.parametrize("game", GAMES)
def test_correcting_any_hit_leaves_the_clock_the_round_and_the_turn(game):
    accepted = 0
    for seed in range(200 if LONG else 8):
        random = Random(seed)
        with opened(game) as table:
            table.do(FIGHT)
            verbs = playable_verbs(state_of(table).game)
            of_a_fight = [verb for verb in verbs if verb.topic in (*TOPICS, "time")]
            for _ in play(table, random, 30, of_a_fight if seed % 2 else verbs):
                if random.random() < 0.5 and not attempt(table, "next"):
                    attempt(table, "initiative @npcs 12 Ann 15 Bob 3")
            accepted += correct_at_random(table.campaign, random, 10)
    assert accepted > 25


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("*.shram")), ids=lambda path: path.stem)
def test_it_holds_for_entries_of_older_formats(path, tmp_path):
    with Campaign.open(shutil.copy(path, tmp_path)) as campaign:
        assert correct_at_random(campaign, Random(1), 25)


THREE_ROUNDS = [
    *("add Bo", "add Ada", "add Gob --tier ordinary", "initiative Bo 15 Ada 10 Gob 5"),
    *("hit Gob {outcome} cutting", "bleed Ada lethal --rounds 3", *["next"] * 6),
]


@pytest.mark.parametrize(("first", "right"), [("success", "triumph"), ("triumph", "success")])
def test_a_foe_who_drops_or_gets_up_takes_no_round_with_him(ide4, first, right):
    ide4.do(*(line.format(outcome=first) for line in THREE_ROUNDS))
    before, ada = ide4.do("show")["table"], ide4.sheet("Ada")
    assert ide4.do(f"amend 5 hit Gob {right} cutting")["table"] == before
    assert ide4.sheet("Ada") == ada


def test_the_turn_stays_with_one_who_is_now_out_and_then_moves_on(ide4):
    ide4.do(*(line.format(outcome="success") for line in THREE_ROUNDS[:8]))
    assert ide4.do("amend 5 hit Gob triumph cutting")["table"]["turn"] == ["Gob"]
    assert [ide4.do("next")["table"]["turn"] for _ in range(3)] == [["Bo"], ["Ada"], ["Bo"]]


def test_a_rest_until_whole_keeps_its_length(ide4):
    ide4.do("add Ada", "damage Ada 10", "recover Ada")
    assert ide4.do("amend 2 damage Ada 25")["table"]["seconds"] == 10 * 86400
    assert ide4.sheet("Ada")["hp"] == 85


def test_a_correction_of_time_or_of_the_order_says_what_will_move(ide4):
    ide4.do("add Bo", "add Ada", "wait 1h", "initiative Bo 15 Ada 10", "next")

    def moved(line):
        notes = ide4.do(line, preview=True)["notes"]
        return [each["text"] for each in notes if each["code"] == "time-moved"]

    assert moved("amend 3 wait 3h")[0] == "The clock moves forward by 2 h."
    assert moved("amend 4 initiative Bo 5 Ada 10") == [
        "The turn order changes.",
        "The turn passes to Bo.",
    ]


def test_taking_back_a_correction_names_the_correction(ide4):
    ide4.do("add Ada", "damage Ada 10", "amend 2 damage Ada 20")
    assert ide4.do("undo 3")["sentence"] == "Correction 3 to entry 2 is taken back"
