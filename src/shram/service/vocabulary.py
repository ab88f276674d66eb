"""The verbs that a session takes."""

from shram.commands.vocabulary import Vocabulary
from shram.engine.verb import verbs_in
from shram.games import GAMES
from shram.service.verbs import (
    campaign,
    campaigns,
    exporting,
    importing,
    link,
    log,
    recap,
    restore,
    rules,
)

VOCABULARY = Vocabulary(
    verbs_in(campaign, campaigns, importing, exporting, link, log, recap, restore, rules),
    GAMES,
)
