"""The verbs that a session takes."""

from shram.commands.vocabulary import Vocabulary
from shram.engine.verb import verbs_in
from shram.games import GAMES
from shram.service.verbs import campaign, files, link, log, portraits, restore, rules, story

VOCABULARY = Vocabulary(
    verbs_in(campaign, files, link, log, portraits, restore, rules, story), GAMES
)
