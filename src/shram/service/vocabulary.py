"""The verbs that a session takes."""

from shram.commands.vocabulary import Vocabulary
from shram.engine.verb import verbs_in
from shram.games import GAMES
from shram.service.verbs import campaign, exporting, importing, link, log, restore, rules

VOCABULARY = Vocabulary(verbs_in(campaign, importing, exporting, link, log, restore, rules), GAMES)
