"""What each viewer of a campaign gets, straight from its session."""

from shram.commands.settings import Settings
from shram.core.records import encode, plain
from shram.exchange.chronicle import chronicle
from shram.i18n import Translator
from shram.service.access import GM, SPECTATOR, Viewer
from shram.service.screen.cards import screen_view


def viewer(table, name):
    everyone = table.campaign._session.file.state().characters.values()
    return Viewer(next(each.id for each in everyone if each.name == name))


def screen(table, who=None):
    session = table.campaign._session
    with session.snapshot() as projection:
        return plain(screen_view(projection, who or Viewer(GM), "en"))


def players_bytes(table):
    """Of the spectators and of each player, in both languages."""
    session, found = table.campaign._session, []
    state = session.file.state()
    players = [Viewer(each.id) for each in state.characters.values() if not each.npc]
    for lang in ("ru", "en"):
        found.append(encode(session.players_log(Viewer(SPECTATOR), lang, 1000, 0)))
        found.append(encode(session.execute("recap --scene", Settings(lang))))
        with session.snapshot() as projection:
            translator = Translator(lang, state.rules.names())
            found.append(
                chronicle(session.file.journal, state, translator, players=True, scene=None)
            )
            for each in (Viewer(SPECTATOR), *players):
                found += [
                    encode(session.table(each, lang)),
                    encode(screen_view(projection, each, lang)),
                ]
    return found
