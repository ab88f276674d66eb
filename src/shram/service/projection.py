"""A snapshot of the campaign, filtered for each kind of viewer."""

from collections.abc import Callable, Hashable
from functools import cached_property, partial
from itertools import islice
from typing import TypeVar, cast

from shram.core.dice import Dice
from shram.core.errors import Refusal
from shram.engine import secrecy
from shram.engine.decide import decide
from shram.engine.entries import Command
from shram.engine.field_types import Scope
from shram.engine.state import Anyone, State
from shram.i18n import Translator
from shram.service.access import Viewer
from shram.service.campaign_file import CampaignFile
from shram.storage.chapters import Chapters
from shram.storage.proposals import Filed, all_proposals
from shram.storage.public_log import events_by_entry, secret_conditions
from shram.views.answers import Answer, result_of
from shram.views.players import EventView, PlayersTable, event_view, own_sheet, public_sheet
from shram.views.sheets import PublicSheet, sheet_view
from shram.views.table import SlotView, TableView, order_view, public_order, table_view

T = TypeVar("T")
_LATEST_EVENTS = 8


class PlayersOverview(PlayersTable, frozen=True, kw_only=True):
    order: list[SlotView]


class SheetCache:
    """Caches each character's views, so that a hit rebuilds only its target's."""

    def __init__(self) -> None:
        self._context: object = None
        self._kept: dict[str, tuple[Anyone, dict[Hashable, object]]] = {}

    def entries_for(self, state: State) -> dict[str, dict[Hashable, object]]:
        """Returns each character's cached views by id, dropping those that may be outdated.

        A sheet depends on other characters only through their names and who is hidden.
        """
        others = [(key, each.name, each.hidden) for key, each in state.characters.items()]
        context = (
            state.game,
            state.book,
            state.table,
            state.details,
            state.weapons,
            state.effects,
            others,
        )
        kept = self._kept if context == self._context else {}
        self._context = context
        self._kept = {
            key: kept[key] if kept and kept[key][0] == each else (each, {})
            for key, each in state.characters.items()
        }
        return {key: views for key, (_, views) in self._kept.items()}


class Projection:
    """Computes once what many screens share. It is valid until its transaction ends."""

    def __init__(
        self, file: CampaignFile, state: State | None, cache: SheetCache, *, demo: bool = False
    ) -> None:
        self.file, self.state, self.demo, self._cache = file, state, demo, cache
        self._events: dict[str, list[EventView]] = {}

    @property
    def campaign(self) -> State:
        if self.state is None:
            raise Refusal("no-campaign", path=str(self.file.path))
        return self.state

    @cached_property
    def visible(self) -> State:
        """The state without anything that players may not see."""
        state = self.campaign
        return secrecy.in_sight(state, secret_conditions(self.file.store, state))

    @cached_property
    def proposals(self) -> list[Filed]:
        return all_proposals(self.file.store)

    @cached_property
    def _cached_views(self) -> dict[str, dict[Hashable, object]]:
        return self._cache.entries_for(self.campaign)

    def cached(self, character: str, kind: Hashable, build: Callable[[], T]) -> T:
        """Caches a character's view. Viewers who see it differently need different `kind`s."""
        views = self._cached_views[character]
        if kind not in views:
            views[kind] = build()
        return cast(T, views[kind])

    @cached_property
    def _public_sheets(self) -> dict[str, PublicSheet]:
        return {
            key: self.cached(key, "public", partial(public_sheet, self.visible, each))
            for key, each in self.visible.characters.items()
            if not each.benched
        }

    @cached_property
    def _public_table(self) -> TableView:
        return table_view(self.visible)

    @cached_property
    def _public_order(self) -> list[SlotView]:
        return public_order(self.visible)

    def translator(self, lang: str) -> Translator:
        return Scope(self.campaign, lang).translator

    def latest_events(self, lang: str) -> tuple[list[EventView], bool]:
        """Returns the newest events that players saw, and whether there are earlier ones.

        They are part of the players' view, so it changes exactly when what they may see does.
        """
        if lang not in self._events:
            found = islice(events_by_entry(self.file.journal, self.campaign), _LATEST_EVENTS + 1)
            translator, chapters = self.translator(lang), Chapters(self.file.store)
            self._events[lang] = [
                event_view(event, translator, chapters.moment(entry, event.scene))
                for entry, event in found
            ]
        events = self._events[lang]
        return events[:_LATEST_EVENTS], len(events) > _LATEST_EVENTS

    def clock_for(self, viewer: Viewer) -> TableView:
        return table_view(self.campaign) if viewer.role == "gm" else self._public_table

    def order_for(self, viewer: Viewer) -> list[SlotView]:
        return order_view(self.campaign) if viewer.role == "gm" else self._public_order

    def sheets_for(self, viewer: Viewer) -> dict[str, PublicSheet]:
        """Returns the sheets that this viewer may see, by character id."""
        state = self.campaign
        if viewer.role == "gm":
            return {
                key: self.cached(key, "whole", partial(sheet_view, state, each))
                for key, each in state.characters.items()
            }
        if viewer.role == "spectator":
            return self._public_sheets
        own = partial(own_sheet, state, self.visible, viewer.owner)
        return self._public_sheets | {viewer.owner: self.cached(viewer.owner, "own", own)}


def table_answer(projection: Projection, viewer: Viewer, lang: str) -> Answer:
    """Builds the answer that `show` gives to this viewer."""
    state = projection.campaign
    if viewer.role == "gm":
        return result_of(decide(state, Command("show"), Dice(), 0), projection.translator(lang))
    return PlayersOverview(
        order=projection.order_for(viewer),
        verb="show",
        characters=list(projection.sheets_for(viewer).values()),
        table=projection.clock_for(viewer),
        game=state.game.name,
        you=state.characters[viewer.owner].name if viewer.role == "player" else None,
    )
