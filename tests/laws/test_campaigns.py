"""The laws are only as good as the campaigns that they are tried on."""

from random import Random

import pytest
from laws.campaigns import FIGHT, GAMES, opened, play, playable_verbs, state_of

from shram import Refusal


@pytest.mark.parametrize("game", GAMES)
def test_the_generator_plays_every_verb(game):
    accepted = set()
    for seed in range(30):
        with opened(game) as table:
            verbs = playable_verbs(state_of(table).game)
            table.do(FIGHT, "hide Orc1")
            for step in range(40):
                unseen = [verb for verb in verbs if verb.name not in accepted]
                if not unseen:
                    return
                [(command, answer)] = play(table, Random(f"{seed} {step}"), 1, unseen * (step % 2))
                if not isinstance(answer, Refusal):
                    accepted.add(command["verb"])
    pytest.fail(f"Never accepted: {[verb.name for verb in unseen]}")
