"""The verbs `new`, `campaigns` and `help`, which work without an existing campaign."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

from msgspec.structs import asdict, replace

from shram.commands.help import HelpPage, help_on
from shram.core.dice import Dice
from shram.core.errors import Refusal
from shram.core.images import Image
from shram.core.report import Note, note
from shram.core.text import LONGEST_NAME
from shram.engine import field_types
from shram.engine.decide import decide
from shram.engine.entries import Command, Entry
from shram.engine.state import State
from shram.engine.verb import conflict, verb
from shram.engine.verbs.fields import Flag, Label
from shram.exchange.house import read_house_file
from shram.games import GAMES
from shram.i18n import printable
from shram.service import data_folder
from shram.service.campaign_file import CampaignFile
from shram.service.invocation import Invocation
from shram.service.verbs.fields import FilePath, GameName
from shram.storage.journal import Journal
from shram.storage.portraits import keep_portraits, portrait, portraits_of
from shram.storage.store import Store
from shram.views.answers import Answer, bare_answer
from shram.views.rules import lost_tables
from shram.views.shelf import CampaignView


class Created(Answer, frozen=True, kw_only=True):
    game: str


class Help(Answer, frozen=True, kw_only=True):
    help: list[HelpPage]


@verb("campaign", mode="service", standalone=True, local=True)
def new(
    invocation: Invocation,
    *,
    game: GameName,
    rules: FilePath | None = None,
    title: Label | None = None,
    like: FilePath | None = None,
    starter: Flag = False,
) -> Created:
    path, preview = invocation.file.path, invocation.settings.preview
    state = first = State.fresh(GAMES[game])
    entries: list[Entry] = []

    def add_entry(command: Command) -> None:
        nonlocal state
        decision = decide(state, command, Dice(), len(entries) + 1)
        entries.append(decision.entry)
        state = decision.state

    if like and rules:
        raise conflict("like", "rules")
    commands, portraits = _copied_from(like, game) if like else ([], [])
    for command in commands:
        add_entry(command)
    if rules:
        add_entry(Command("house-rules", {"values": read_house_file(rules, state)}))
    if title:
        add_entry(Command("title", {"text": title}))
    if starter:
        try:
            add_entry(Command("starter", {"language": invocation.settings.lang}))
        except Refusal as refusal:
            # It may all have come with the other campaign's bestiary.
            if refusal.code != "nothing-to-do":
                raise
    if preview and path.exists():
        raise Refusal("campaign-exists", path=str(path))
    if not preview:
        with Store.create(path) as store:
            journal = Journal(store, GAMES)
            journal.begin(first)
            keep_portraits(store, portraits)
            for entry in entries:
                journal.append(entry)
    notes = [note("created", game=game, path=str(path))]
    notes += [each for entry in entries for each in entry.notes]
    if lost_tables(state).is_undecided:
        notes.append(note("lost-tables"))
    answer = bare_answer("new", state, invocation.translator, notes, preview=preview)
    last = len(entries) if entries and not preview else None
    return Created(**asdict(replace(answer, entry=last)), game=game)


def _copied_from(path: Path, game: str) -> tuple[list[Command], list[Image]]:
    """Returns commands that copy rules, weapons, effects and the bestiary, and its portraits."""
    from shram.exchange.bestiary_file import commands_to_copy

    with closing(CampaignFile(path)) as file, file.store.transaction():
        source = file.journal.state()
        if source.game.name != game:
            raise Refusal("wrong-game.like", game=game, theirs=source.game.name)
        label = source.details.title or printable(path.stem)[:LONGEST_NAME]
        portraits = [portrait(file.store, each) for each in portraits_of(source.templates.values())]
        return list(commands_to_copy(source, label)), portraits


class VerbName(field_types.Text):
    widget = "verb"


@verb("campaign", mode="service", standalone=True)
def help_(invocation: Invocation, verb: Annotated[str, VerbName()] | None = None) -> Help:
    vocabulary = invocation.vocabulary
    name = vocabulary.pick(verb, None).name if verb else None
    pages = help_on(name, vocabulary, invocation.file.game(), invocation.translator)
    return Help(**asdict(invocation.answer()), help=pages)


Named = Annotated[str, field_types.Text(300)]


class CampaignList(Answer, frozen=True, kw_only=True):
    campaigns: list[CampaignView]


@verb("campaign", mode="service", standalone=True, local=True)
def campaigns(
    invocation: Invocation,
    *,
    all_: Flag = False,
    put_away: Named | None = None,
    bring_back: Named | None = None,
) -> CampaignList:
    if put_away and bring_back:
        raise conflict("put-away", "bring-back")
    folder = data_folder.DataFolder(data_folder.usual_folder())
    preview = invocation.settings.preview
    notes: list[Note] = []
    if named := put_away or bring_back:
        path = folder.file_for(named)
        if not preview:
            data_folder.put_away(path, away=bool(put_away))
        notes.append(note("put-away" if put_away else "brought-back", name=path.name))
    found = folder.views(invocation.translator)
    shown = [each for each in found if all_ or not each.put_away]
    if not found:
        notes.append(note("campaigns.none", path=str(folder.path)))
    elif len(shown) < len(found):
        notes.append(note("campaigns.put-away", count=len(found) - len(shown)))
    return CampaignList(**asdict(invocation.answer(*notes, preview=preview)), campaigns=shown)
