"""Advice works: every cure and every complete answer to a prompt is accepted when given."""

from random import Random

import pytest
from effort import LONG
from laws.campaigns import (
    FIGHT,
    GAMES,
    attempt,
    opened,
    play,
    random_command,
    state_of,
    verbs_of_a_sickbed,
)
from viewers import screen

from shram import Refusal
from shram.core.records import plain
from shram.i18n import Translator
from shram.views.refusals import refusal_view

# Random play seldom gets this far, and most cures and answers are for the dying.
IN_DANGER = {
    "ide4": ["damage Ann 100", "bleed Ann lethal", "stabilize Ann failure", "heal Ann 1"],
    "recolonization": ["hit Ann 9 lethal"],
}


def refusal_of(table, command, *, preview=True):
    try:
        table.do(command, preview=preview)
    except Refusal as refusal:
        return refusal


def complete_answers(prompts):
    return [answer for prompt in prompts for answer in prompt["answers"] if answer["complete"]]


def answer_at_random(table, random):
    """As a GM who makes the roll that a question asks for, or brings the patient back."""
    state = state_of(table)
    asked = [answer["verb"] for each in screen(table)["prompts"] for answer in each["answers"]]
    verb = state.game.verbs[random.choice([*asked, "revive", "damage", "heal"])]
    attempt(table, random_command(state, random, [verb]))


def follow_cure(table, command, refusal):
    """Gives whether there was one. It may lead to a further cure, but never back to its own."""
    cure = plain(refusal_view(refusal, Translator("en")))["error"].get("cure")
    if not cure:
        return False
    if cure["verb"]:
        again = refusal_of(table, cure, preview=False)
        if again and again.code == "missing-argument":
            # The roll is still to be made.
            return True
        assert not again, (command, cure)
    else:
        command = command | {"args": command["args"] | cure["args"]}
    if again := refusal_of(table, command):
        assert again.key != refusal.key or again.who != refusal.who, (command, cure)
        assert cure["verb"] or follow_cure(table, command, again), (command, cure, str(again))
    return True


@pytest.mark.parametrize("game", GAMES)
def test_every_cure_and_complete_answer_is_accepted(game):
    cures = answers = 0
    for seed in range(200 if LONG else 8):
        random = Random(seed)
        with opened(game, random.choice(["ru", "en"])) as table:
            table.do(FIGHT)
            if seed % 4 == 0:
                table.do(*IN_DANGER[game])
                rest = {"verb": "wait", "args": {"time": "1d"}}
                cures += follow_cure(table, rest, refusal_of(table, rest))
            verbs = verbs_of_a_sickbed(table) if seed % 2 else None
            for command, answer in play(table, random, 60, verbs):
                if isinstance(answer, Refusal):
                    cures += follow_cure(table, command, answer)
                    continue
                offered = [each["text"] for each in complete_answers(answer["prompts"])]
                if verbs and random.random() < 0.5:
                    answer_at_random(table, random)
                    offered = []
                if random.random() < 0.1:
                    attempt(table, f"undo {random.randint(8, 40)}")
                    offered = []
                for waiting in complete_answers(screen(table)["prompts"]):
                    offered.append(waiting[random.choice(["text", "form"])])
                for each in random.sample(offered, min(len(offered), 3)):
                    assert not refusal_of(table, each), (seed, command, each)
                    answers += 1
    assert cures and answers > 40


def test_an_answer_that_no_longer_fits_is_not_offered(ide4):
    ide4.do("add Ada --hp 0", "bleed Ada lethal", "stabilize Ada failure", "heal Ada 10")
    assert "die" not in [a["verb"] for q in screen(ide4)["prompts"] for a in q["answers"]]
