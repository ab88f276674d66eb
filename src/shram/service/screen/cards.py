"""The view that the page draws: sheets with their words already in the reader's language."""

import zlib
from functools import cache, partial
from typing import Any

from msgspec import UNSET, UnsetType, defstruct
from msgspec.structs import asdict, astuple, replace

from shram.core.records import View, encode
from shram.engine.entries import Command
from shram.engine.health_summary import Bar
from shram.engine.state import State
from shram.i18n import Translator
from shram.service.access import SPECTATOR, Viewer
from shram.service.projection import Projection
from shram.service.proposals import ProposalView, proposal_view, proposals_for
from shram.service.questions import Question, open_questions
from shram.service.screen.forms import FilledForm, filled_form
from shram.storage import links
from shram.views.notes import NoteView, Offer, offered_args, prompt_view
from shram.views.sentences import entry_sentence
from shram.views.sheets import PublicSheet, SheetView, Tag
from shram.views.table import SlotView, TableView, WeaponView, weapon_view, weapon_views


class CardParts(View, frozen=True):
    """What a card has beside its sheet's own fields."""

    # For the GM, the id. An id counts the entries, secret ones too, so players get the name.
    key: str
    state_text: str
    tags: list[Tag]
    marks: list[int]
    # From the last box back.
    box_penalties: list[int]
    # To print in place of `tags`, if one of those names someone hidden.
    printed_tags: list[Tag] | UnsetType


class ProposalCard(ProposalView, frozen=True):
    form: FilledForm
    rolls: list[int]


class QuestionOffer(Offer, frozen=True):
    form: FilledForm


class QuestionView(NoteView, frozen=True):
    id: tuple[int, int]
    answers: list[QuestionOffer]


class Screen(View, frozen=True, kw_only=True):
    """By itself, the screen while there is no campaign."""

    role: str
    demo: bool
    game: str | None = None


class TableScreen(Screen, frozen=True, kw_only=True):
    title: str | None
    table: TableView
    clock: str
    order: list[SlotView]
    # Each has the fields of CardParts too.
    characters: list[PublicSheet]
    proposals: list[ProposalCard]
    weapons: list[WeaponView]
    # The page fetches its forms again when this changes.
    stamp: int


class PlayerScreen(TableScreen, frozen=True, kw_only=True):
    you: str | None
    # Their commands on their own sheet need no GM.
    acts_freely: bool


class GmScreen(TableScreen, frozen=True, kw_only=True):
    # The file's name.
    campaign: str
    entry: int
    undo: str | None
    redo: str | None
    prompts: list[QuestionView]
    linked: list[str]
    trusted: list[str]
    spectator_linked: bool


def screen_view(projection: Projection, viewer: Viewer, lang: str) -> Screen:
    if projection.state is None:
        return Screen(role=viewer.role, demo=projection.demo)
    state, translator, is_gm = projection.state, projection.translator(lang), viewer.role == "gm"
    table, own = projection.clock_for(viewer), state.characters.get(viewer.owner)
    card = state.weapon_of(own)
    weapons = weapon_views(state) if is_gm else [weapon_view(card)] if card else []
    house = (state if is_gm else projection.visible).book.house
    screen = TableScreen(
        role=viewer.role,
        demo=projection.demo,
        game=state.game.name,
        title=state.details.title,
        table=table,
        order=projection.order_for(viewer),
        clock=translator.time(table.seconds),
        characters=_cards(projection, viewer, translator),
        proposals=[
            ProposalCard(
                **asdict(proposal_view(*each, state, translator)),
                form=filled_form(each.proposal.command, state, translator),
                rolls=list(each.proposal.rolls),
            )
            for each in proposals_for(projection, viewer)
        ],
        weapons=weapons,
        stamp=zlib.crc32(encode([state.game.name, house, weapons])),
    )
    if is_gm:
        return _for_the_gm(screen, projection, translator)
    return PlayerScreen(**asdict(screen), you=own.name if own else None, acts_freely=viewer.trusted)


def _for_the_gm(screen: TableScreen, projection: Projection, translator: Translator) -> GmScreen:
    state, journal = projection.campaign, projection.file.journal

    def step(number: int | None) -> str | None:
        page = journal.row(number) if number else None
        return entry_sentence(page.written, state.game, translator) if page else None

    owners, trusted = links.tokens(journal.store), links.trusted(journal.store)
    return GmScreen(
        **asdict(screen),
        campaign=projection.file.path.name,
        entry=journal.last_number(),
        undo=step(journal.to_undo()),
        redo=step(journal.to_redo()),
        prompts=[_question(each, state, translator) for each in open_questions(journal, state)],
        linked=[each.name for each in state.characters.values() if each.id in owners],
        trusted=[each.name for each in state.characters.values() if each.id in trusted],
        spectator_linked=SPECTATOR in owners,
    )


def _question(question: Question, state: State, translator: Translator) -> QuestionView:
    note = question.note
    name = state.characters[note.who].name if note.who else None
    note = replace(note, name=name)
    told, answers = prompt_view(note, state.game, translator), []
    for answer, offer in zip(told.answers, note.answers or (), strict=True):
        command = Command(offer["verb"], offered_args(offer, note))
        answers.append(
            QuestionOffer(**asdict(answer), form=filled_form(command, state, translator))
        )
    place = question.entry, question.place
    return QuestionView(told.code, told.text, told.name, told.origin, place, answers)


@cache
def _card_type(sheet: type[PublicSheet]) -> Any:
    return defstruct("Card", CardParts.__annotations__.items(), bases=(sheet,), frozen=True)


def profile_phrases(sheet: PublicSheet, translator: Translator) -> list[str]:
    profile = sheet.profile if isinstance(sheet, SheetView) else None
    if not profile:
        return []
    if profile.pool is not None:
        return [translator.say("profile-phrase.pool", pool=profile.pool, type=profile.type)]
    found = [
        translator.say("profile-phrase.weights", weights=weights)
        if state == "any"
        else translator.say("profile-phrase.state", state=state, weights=weights)
        for state, weights in profile.outcomes.items()
    ]
    if profile.strike:
        mechanism = profile.strike.rstrip("+-0123456789")
        bonus = profile.strike.removeprefix(mechanism)
        found.append(translator.say("profile-phrase.strike", mechanism=mechanism, bonus=bonus))
    return found


def _cards(projection: Projection, viewer: Viewer, translator: Translator) -> list[PublicSheet]:
    state, is_gm, cards = projection.campaign, viewer.role == "gm", []
    for key, sheet in projection.sheets_for(viewer).items():
        draw = partial(_card, key if is_gm else sheet.name, sheet, state, translator)
        cards.append(projection.cached(key, (is_gm, key == viewer.owner, translator.lang), draw))
    return cards


def _card(key: str, sheet: PublicSheet, state: State, translator: Translator) -> PublicSheet:
    """Everything here is made from `sheet` and the rules, so it shows no more than `sheet` does."""
    most = bar.most if isinstance(bar := sheet.gauge(), Bar) else 0
    marks = [limit for limit in state.game.limits(most, state.rules) if 0 < limit < most]
    penalties = list(state.game.box_penalties(state.rules))
    profile = [Tag("detail", "profile", text) for text in profile_phrases(sheet, translator)]
    tags = sheet.tags(translator) + profile
    printed = _printed_tags(sheet, state, translator)
    parts = CardParts(key, translator.word("state", sheet.state), tags, marks, penalties, printed)
    card: PublicSheet = _card_type(type(sheet))(*astuple(sheet.on_a_card()), *astuple(parts))
    return card


def _printed_tags(
    sheet: PublicSheet, state: State, translator: Translator
) -> list[Tag] | UnsetType:
    """A printed sheet is handed to a player, so it must not wait for a hidden NPC's turn."""
    if not (isinstance(sheet, SheetView) and any(timer.until for timer in sheet.timers)):
        return UNSET
    hidden = {each.name for each in state.characters.values() if each.hidden}
    timers = [replace(each, until=None) if each.until in hidden else each for each in sheet.timers]
    return UNSET if timers == sheet.timers else replace(sheet, timers=timers).tags(translator)
