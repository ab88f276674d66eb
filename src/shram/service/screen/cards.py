"""The view that the page draws: sheets with their words already in the reader's language."""

import zlib
from functools import cache, partial
from typing import cast

from msgspec import UNSET, UnsetType, defstruct
from msgspec.structs import asdict, astuple, replace

from shram.core.records import View, encode
from shram.engine import turns
from shram.engine.entries import Command
from shram.engine.health_summary import Bar
from shram.engine.questions import HIT_CODES, Question
from shram.engine.state import State
from shram.i18n import Translator
from shram.service.access import SPECTATOR, Viewer
from shram.service.data_folder import is_put_away
from shram.service.projection import Projection
from shram.service.proposals import (
    ProposalView,
    asked_sentence,
    changed_by_player,
    own_dice,
    proposal_view,
    proposals_for,
)
from shram.service.questions import open_questions
from shram.service.screen.forms import FilledForm, filled_form
from shram.storage import links
from shram.views.effects import EffectCardView, card_views
from shram.views.entries import RollView
from shram.views.notes import NoteView, Offer, offered_args, prompt_view
from shram.views.players import EventView
from shram.views.rules import LostTables, lost_tables
from shram.views.sentences import entry_sentence
from shram.views.sheets import PublicSheet, SheetView, Tag
from shram.views.table import SlotView, TableView, WeaponView, time_text, weapon_view, weapon_views


class CardParts(View, frozen=True):
    """The fields that a character's card adds to its sheet."""

    # The character's id for the GM. Players get the name: an id reveals the number of entries.
    key: str
    state_text: str
    tags: list[Tag]
    marks: list[int]
    # The penalty of each box of a health track, starting from the last box.
    box_penalties: list[int]
    # Replaces `tags` on a printed sheet, if a tag names a hidden character.
    printed_tags: list[Tag] | UnsetType


class ProposalCard(ProposalView, frozen=True):
    form: FilledForm
    rolls: list[int]
    # What the player had proposed, if the GM changed it in a way that they may know.
    asked: str | None
    # The dice that fell, if it concerned only the player's own sheet.
    dice: list[RollView]


class QuestionOffer(Offer, frozen=True):
    form: FilledForm


class QuestionView(NoteView, frozen=True):
    id: tuple[int, int]
    answers: list[QuestionOffer]
    # The hit that it asks about, if any, and whether that hit's turn is over.
    hit_text: str | None
    lapsed: bool


class Screen(View, frozen=True, kw_only=True):
    """The base of all screens, and the whole screen while there is no campaign."""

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
    # Whether the player may change their own sheet without the GM's approval.
    acts_freely: bool
    # The latest events that players saw, the newest first, and whether there are earlier ones.
    events: list[EventView]
    more_events: bool
    # Of the party's dead. No event tells of one, and an open memorial must follow it.
    epitaphs: list[str]


class GmScreen(TableScreen, frozen=True, kw_only=True):
    # The file's name.
    campaign: str
    archived: bool
    # The trusted player who made the latest entry, if one did.
    changed_by: str | None
    entry: int
    # When that entry was made.
    entry_at: str | None
    undo: str | None
    redo: str | None
    prompts: list[QuestionView]
    up_next: list[str]
    effects: list[EffectCardView]
    round_seconds: int
    linked: list[str]
    trusted: list[str]
    spectator_linked: bool
    lost_tables: LostTables


def screen_view(projection: Projection, viewer: Viewer, lang: str) -> Screen:
    if projection.state is None:
        return Screen(role=viewer.role, demo=projection.demo)
    state, translator, is_gm = projection.state, projection.translator(lang), viewer.role == "gm"
    table, own = projection.clock_for(viewer), state.characters.get(viewer.owner)
    weapons = weapon_views(state) if is_gm else list(map(weapon_view, state.weapons_of(own)))
    house = (state if is_gm else projection.visible).book.house
    cards = (state if is_gm else projection.visible).effects.values()
    effect_names = [(card.name, card.stages) for card in cards]
    screen = TableScreen(
        role=viewer.role,
        demo=projection.demo,
        game=state.game.name,
        title=state.details.title,
        table=table,
        order=projection.order_for(viewer),
        clock=time_text(table, translator),
        characters=_cards(projection, viewer, translator),
        proposals=[
            ProposalCard(
                **asdict(proposal_view(*each, state, translator)),
                form=filled_form(each.proposal.command, state, translator),
                rolls=list(each.proposal.rolls),
                asked=asked_sentence(projection, each, translator),
                dice=own_dice(projection, each),
            )
            for each in proposals_for(projection, viewer)
        ],
        weapons=weapons,
        stamp=zlib.crc32(
            encode([state.game.name, house, state.book.suggested, weapons, effect_names])
        ),
    )
    if is_gm:
        return _gm_screen(screen, projection, translator)
    events, more_events = projection.latest_events(lang)
    return PlayerScreen(
        **asdict(screen),
        you=own.name if own else None,
        acts_freely=viewer.trusted,
        events=events,
        more_events=more_events,
        epitaphs=[
            each.epitaph
            for each in projection.visible.characters.values()
            if each.epitaph and not each.npc and state.is_dead(each)
        ],
    )


def _gm_screen(screen: TableScreen, projection: Projection, translator: Translator) -> GmScreen:
    state, journal = projection.campaign, projection.file.journal

    def describe(number: int | None) -> str | None:
        row = journal.row(number) if number else None
        return entry_sentence(row.written, state.game, translator) if row else None

    owners, trusted = links.tokens(journal.store), links.trusted(journal.store)
    return GmScreen(
        **asdict(screen),
        campaign=projection.file.path.name,
        archived=is_put_away(projection.file.path),
        changed_by=changed_by_player(projection),
        entry=journal.last_number(),
        entry_at=last.written.at if (last := journal.row(journal.last_number())) else None,
        undo=describe(journal.to_undo()),
        redo=describe(journal.to_redo()),
        prompts=[_question(each, state, translator) for each in open_questions(journal, state)],
        effects=card_views(state, translator),
        round_seconds=state.rules.clock.round_seconds,
        up_next=[each.name for each in turns.up_next(state)],
        linked=[each.name for each in state.characters.values() if each.id in owners],
        trusted=[each.name for each in state.characters.values() if each.id in trusted],
        spectator_linked=SPECTATOR in owners,
        lost_tables=lost_tables(state),
    )


def _question(question: Question, state: State, translator: Translator) -> QuestionView:
    note = question.note
    name = state.characters[note.who].name if note.who else None
    note = replace(note, name=name)
    prompt, answers = prompt_view(note, state.game, translator), []
    for answer, offer in zip(prompt.answers, note.answers or (), strict=True):
        command = Command(offer["verb"], offered_args(offer, note))
        answers.append(
            QuestionOffer(**asdict(answer), form=filled_form(command, state, translator))
        )
    hit = entry_sentence(question.entry, state.game, translator) if note.code in HIT_CODES else None
    told = prompt.code, prompt.text, prompt.name, prompt.origin
    return QuestionView(*told, question.id, answers, hit, question.lapsed)


@cache
def _card_type(sheet: type[PublicSheet]) -> type[PublicSheet]:
    fields = CardParts.__annotations__.items()
    return cast(type[PublicSheet], defstruct("Card", fields, bases=(sheet,), frozen=True))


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
    """Builds a card from `sheet` and the rules alone, so it reveals no more than `sheet`."""
    most = bar.most if isinstance(bar := sheet.gauge(), Bar) else 0
    marks = [limit for limit in state.game.limits(most, state.rules) if 0 < limit < most]
    penalties = list(state.game.box_penalties(state.rules))
    profile = [Tag("detail", "profile", text, text) for text in profile_phrases(sheet, translator)]
    tags = sheet.tags(translator) + profile
    printed = _printed_tags(sheet, state, translator)
    parts = CardParts(key, sheet.state_word(translator), tags, marks, penalties, printed)
    return _card_type(type(sheet))(*astuple(sheet.with_wound_zones()), *astuple(parts))


def _printed_tags(
    sheet: PublicSheet, state: State, translator: Translator
) -> list[Tag] | UnsetType:
    """Returns the tags for a printed sheet, if a timer in the usual ones names a hidden NPC."""
    if not (isinstance(sheet, SheetView) and any(timer.until for timer in sheet.timers)):
        return UNSET
    hidden = {each.name for each in state.characters.values() if each.hidden}
    timers = [replace(each, until=None) if each.until in hidden else each for each in sheet.timers]
    return UNSET if timers == sheet.timers else replace(sheet, timers=timers).tags(translator)
