"""Filling an empty campaign from its JSON."""

import os
from contextlib import ExitStack

from msgspec.structs import asdict

from shram.core.errors import Refusal
from shram.core.report import note
from shram.exchange.archive import read_archive
from shram.exchange.archive_checks import fill_from
from shram.games import GAMES
from shram.i18n import Translator
from shram.service.invocation import Invocation
from shram.storage.journal import Journal
from shram.storage.scratch import scratch_folder
from shram.storage.store import Store
from shram.views.answers import bare_answer
from shram.views.imports import ImportedCampaign
from shram.views.table import weapon_views


def import_campaign(invocation: Invocation, data: bytes) -> ImportedCampaign:
    file, preview, archive = invocation.file, invocation.settings.preview, read_archive(data, GAMES)
    game = archive.game
    with ExitStack() as stack:
        if exists := os.path.lexists(file.path):
            stack.enter_context(invocation.transaction())
            _must_be_empty(journal := file.journal, game.name)
        if preview or not exists:
            path = file.path
            if preview:
                path = stack.enter_context(scratch_folder()) / "preview.shram"
            journal = Journal(stack.enter_context(Store.create(path)), GAMES)
        state = fill_from(archive, journal)
    message = note("imported.campaign", game=game.name, entries=len(archive.history))
    translator = Translator(invocation.settings.lang, state.rules.names())
    answer = bare_answer("import", state, translator, [message], state.characters.values(), preview)
    return ImportedCampaign(**asdict(answer), game=game.name, weapons=weapon_views(state))


def _must_be_empty(journal: Journal, game: str) -> None:
    if journal.last_number():
        raise Refusal("campaign-exists.import")
    if journal.game().name != game:
        raise Refusal("wrong-game.campaign", game=journal.game().name, theirs=game)
