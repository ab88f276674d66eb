"""One open campaign. It knows nothing of HTTP, and must be used by one thread at a time."""

import time
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from shram.commands.reading import Typed, Words, read_request, split_off_settings
from shram.commands.settings import Settings
from shram.commands.vocabulary import Vocabulary
from shram.core.dice import Dice
from shram.core.errors import NotUnderstood, Refusal
from shram.core.text import fold
from shram.engine.decide import decide
from shram.engine.entries import Command
from shram.engine.field_types import Scope
from shram.engine.who import targets
from shram.i18n import Translator
from shram.service import proposals
from shram.service.access import Viewer, has_access
from shram.service.campaign_file import CampaignFile
from shram.service.invocation import Invocation
from shram.service.projection import Projection, SheetCache, table_answer
from shram.service.replies import Reply, ReplyCache, reply, request_key
from shram.service.screen.forms import filled_form
from shram.service.verbs.log import page_size
from shram.service.verbs.story import players_story
from shram.service.vocabulary import VOCABULARY
from shram.storage.chapters import Chapters
from shram.storage.journal import add_dismissed
from shram.storage.proposals import Proposal
from shram.storage.proposals import update as update_proposal
from shram.storage.public_log import events_by_entry
from shram.views.answers import Answer, Done, Log
from shram.views.players import PlayersLog, event_view

MOST_PROPOSALS_A_MINUTE = 30
# A command as JSON, perhaps with a `request_id`.
Body = Mapping[str, object]


class Calculation(NamedTuple):
    """A slow command. The transport runs `calculate(*job)` elsewhere, then calls `finish`."""

    job: tuple[Path, Body, str]
    finish: Callable[[Reply], Reply]


class Session:
    def __init__(
        self, path: Path, vocabulary: Vocabulary = VOCABULARY, *, demo: bool = False
    ) -> None:
        self.file, self.vocabulary = CampaignFile(path), vocabulary
        self.demo, self.reply_cache = demo, ReplyCache(self.file)
        self._sheets = SheetCache()
        self._proposal_times: dict[str, deque[float]] = defaultdict(deque)

    def close(self) -> None:
        """Closes the file, which is reopened when it is next needed."""
        self.file.close()
        self.reply_cache = ReplyCache(self.file)

    def execute(self, given: object, settings: Settings, *, remote: bool = False) -> Answer:
        """Runs a command as the GM. `given` is a line, Words or typed JSON."""
        return self.invocation(given, settings, remote=remote).carry_out()

    def invocation(self, given: object, settings: Settings, *, remote: bool = False) -> Invocation:
        """Parses a command and its settings, without running it."""
        found: dict[str, object] = {}
        try:
            command = split_off_settings(given, found)
            settings = settings.changed(found)
            if misplaced := found.keys() & {"campaign", "version"}:
                raise NotUnderstood("not-here.option", field=min(misplaced))
            if settings.help and isinstance(command, Words):
                named = read_request(command, self.vocabulary, None).verb.name if command else None
                command = Typed("help", {"verb": named})
            request = read_request(command, self.vocabulary, self.file.game())
            return Invocation(self.file, self.vocabulary, request, settings, remote)
        except Refusal as refusal:
            refusal.translator = Translator(settings.lang)
            raise

    def version(self) -> object:
        """Returns a value that changes with every write to the file, by any process."""
        return self.file.store.version() if self.file.path.exists() else self

    @contextmanager
    def snapshot(self, *viewers: Viewer) -> Iterator[Projection]:
        """Yields a consistent view of the campaign, if the viewers have access in that state."""
        if not self.file.path.exists():
            yield Projection(self.file, None, self._sheets)
            return
        with self.file.store.transaction():
            state = self.file.journal.state()
            if not all(has_access(viewer, state) for viewer in viewers):
                raise Refusal("unauthorized")
            yield Projection(self.file, state, self._sheets, demo=self.demo)

    def table(self, viewer: Viewer, lang: str) -> Answer:
        with self.snapshot(viewer) as projection:
            return table_answer(projection, viewer, lang)

    def command(self, viewer: Viewer, body: Body, lang: str) -> Reply | Calculation:
        original, (key, body) = body, _split_request_key(viewer, body)
        if viewer.role != "gm":
            invocation = self.invocation(body, Settings(lang), remote=True)
            if viewer.trusted and invocation.verb.players:
                return self.propose(viewer, original, lang)
            return reply(self._player_query(viewer, invocation))
        if earlier := self.reply_cache.earlier(key):
            return earlier
        try:
            invocation = self.invocation(body, Settings(lang), remote=True)
            mode = invocation.verb.mode
            if mode == "calculation":
                job = self.file.path, body, lang
                return Calculation(job, lambda answer: self.reply_cache.remember(key, answer))
            if mode in ("change", "history") and not invocation.settings.preview:
                return self.reply_cache.write_once(key, lang, invocation.carry_out)
            return self.reply_cache.remember(key, reply(invocation.carry_out()))
        except Refusal as refusal:
            return self.reply_cache.refused(key, lang, refusal)

    def _player_query(self, viewer: Viewer, invocation: Invocation) -> Answer | PlayersLog:
        """Answers `show`, `log`, `recap` and `story`, the only commands open to all viewers."""
        verb, lang = invocation.verb, invocation.settings.lang
        if verb.name == "log":
            with invocation.localized_errors(), self.snapshot(viewer) as projection:
                args = invocation.request.command(Scope(projection.visible, lang)).args
                limit = page_size(args.get("limit"), all_="all" in args, remote=True)
            assert limit
            return self.players_log(viewer, lang, limit, 0)
        if verb.name == "recap":
            return invocation.carry_out()
        if verb.name == "story":
            with invocation.localized_errors(), self.snapshot(viewer) as projection:
                scope = Scope(projection.visible, lang)
                names = invocation.request.command(scope).args["who"]["names"]
                return players_story(self.file.journal, names, scope.translator)
        if verb.name != "show":
            can_propose = verb.players and viewer.role == "player"
            refusal = Refusal("forbidden.propose" if can_propose else "forbidden")
            refusal.translator = Translator(lang)
            raise refusal
        with invocation.localized_errors(), self.snapshot(viewer) as projection:
            answer, visible = table_answer(projection, viewer, lang), projection.visible
            if not (who := invocation.request.command(Scope(visible, lang)).args.get("who")):
                return answer
            sheets = projection.sheets_for(viewer)
            return replace(
                answer,
                characters=[sheets[c.id] for c, _ in targets(who, visible) if c.id in sheets],
            )

    def log(
        self, viewer: Viewer, lang: str, limit: int, cursor: int | None, who: str | None
    ) -> Log | PlayersLog:
        if viewer.role != "gm":
            return self.players_log(viewer, lang, limit, cursor or 0)
        command = Typed("log", {"who": who, "limit": limit, "before": cursor})
        page = self.execute(command, Settings(lang), remote=True)
        assert isinstance(page, Log)
        return replace(page, cursor=page.entries[0].entry if page.more else None)

    def players_log(self, viewer: Viewer, lang: str, limit: int, skip: int) -> PlayersLog:
        """Pages by the number of public events, since entry numbers would reveal secret ones."""
        with self.snapshot(viewer) as projection:
            events = events_by_entry(self.file.journal, projection.campaign, skip, viewer.owner)
            found, translator = list(islice(events, limit + 1)), projection.translator(lang)
            chapters = Chapters(self.file.store)
        shown = [
            event_view(event, translator, chapters.moment(entry, event.scene))
            for entry, event in found[:limit]
        ]
        more = len(found) > limit
        return PlayersLog(entries=shown[::-1], more=more, cursor=skip + limit if more else None)

    def proposals(self, viewer: Viewer, lang: str) -> proposals.Proposals:
        with self.snapshot(viewer) as projection:
            state, translator = projection.campaign, projection.translator(lang)
            found = proposals.proposals_for(projection, viewer)
        return proposals.Proposals(
            proposals=[proposals.proposal_view(*each, state, translator) for each in found]
        )

    def propose(self, viewer: Viewer, body: Body, lang: str) -> Reply:
        if viewer.role != "player":
            raise Refusal("forbidden.players")
        key, body = _split_request_key(viewer, body)
        # A retry after a lost answer is not a new proposal, so the rate limit does not count it.
        if earlier := self.reply_cache.earlier(key):
            return earlier
        self._limit_proposal_rate(owner := viewer.owner)

        def submit() -> proposals.Proposed:
            invocation = self.invocation(body, Settings(lang), remote=True)
            settings = invocation.settings
            with self.snapshot(viewer) as projection:
                state, whole = projection.visible, projection.campaign
                own_weapons = whole.weapons_of(whole.characters[owner])
            translator = Scope(state, settings.lang).translator
            try:
                command = proposals.read_proposal(invocation.request, state, owner, settings.lang)
            except Refusal as refusal:
                refusal.translator = translator
                raise
            made = Proposal(proposals.with_own_weapon(command, own_weapons), settings.rolls)
            number = None if settings.preview else proposals.submit(self.file.store, owner, made)
            if number and viewer.trusted and self._needs_no_gm(made, projection, owner):
                self._apply_proposal(number, {}, settings.lang)
                made = replace(made, status="accepted")
            shown = proposals.proposal_view(number, owner, made, state, translator)
            return proposals.Proposed(proposal=shown)

        return self.reply_cache.write_once(key, lang, submit)

    def _needs_no_gm(self, proposal: Proposal, projection: Projection, owner: str) -> bool:
        command = proposal.command
        if not proposals.touches_only_own_sheet(command, projection.visible, owner):
            return False
        if "weapon" not in command.args:
            return True
        # A card that is not theirs needs its full name, or secret ones could be guessed by letters.
        if fold(command.args["weapon"]) not in projection.campaign.weapons:
            return False
        try:
            decide(projection.campaign, command, Dice(), 0)
        except Refusal:
            # The refusal would list the GM's secret weapon cards, so the GM decides instead.
            return False
        return True

    def accept(self, viewer: Viewer, number: int, body: Body, lang: str) -> Reply:
        """Applies a proposal or, if the body has a command, that command in its place."""
        key, body = _split_request_key(must_be_gm(viewer), body)
        return self.reply_cache.write_once(
            key, lang, lambda: self._apply_proposal(number, body, lang)
        )

    def _apply_proposal(self, number: int, body: Body, lang: str) -> Answer:
        proposal = proposals.settle(self.file.store, number, "accepted")
        given = body or Typed(proposal.command.verb, {})
        invocation = self.invocation(given, Settings(lang), remote=True)
        if invocation.verb.mode != "change" or invocation.settings.preview:
            raise Refusal("not-correctable.verb", verb=invocation.verb.name)
        if not body:
            invocation.settings = invocation.settings.changed({"rolls": proposal.rolls})
        with invocation.localized_errors(), invocation.transaction():
            scope = Scope(invocation.state, lang)
            command = invocation.request.command(scope) if body else proposal.command
            same = not body or self._is_as_proposed(command, proposal.command, scope)
            answer = invocation.apply(command)
        rolls = invocation.settings.rolls[: len(proposal.rolls)]
        edited = not same or rolls != proposal.rolls
        update_proposal(
            self.file.store, number, replace(proposal, entry=answer.entry, edited=edited)
        )
        return answer

    def _is_as_proposed(self, given: Command, proposed: Command, scope: Scope) -> bool:
        """Tells whether the GM's command means what the player's did.

        A proposal is read without the GM's weapon cards, so the same words may be stored
        differently. It is therefore read again, as the GM's untouched form would be.
        """
        if not proposals.differ(given, proposed):
            return True
        form = filled_form(proposed, scope.state, scope.translator)
        try:
            reread = scope.state.game.verbs[form.verb].read(form.args, scope)
        except Refusal:
            return False
        return not proposals.differ(given, reread)

    def decline(self, viewer: Viewer, number: int) -> Done:
        """Declines a proposal for the GM, or withdraws a player's own."""
        with self.file.store.transaction(write=True):
            if viewer.role == "gm":
                proposals.settle(self.file.store, number, "declined")
            else:
                proposals.settle(self.file.store, number, "withdrawn", viewer.owner)
        return Done()

    def dismiss(self, viewer: Viewer, ids: Iterable[tuple[int, int]]) -> Done:
        must_be_gm(viewer)
        with self.file.store.transaction(write=True):
            add_dismissed(self.file.store, list(ids))
        return Done()

    def _limit_proposal_rate(self, owner: str) -> None:
        times, now = self._proposal_times[owner], time.monotonic()
        while times and times[0] < now - 60:
            times.popleft()
        if len(times) >= MOST_PROPOSALS_A_MINUTE:
            raise Refusal("too-many.requests", most=MOST_PROPOSALS_A_MINUTE)
        times.append(now)


def must_be_gm(viewer: Viewer) -> Viewer:
    if viewer.role != "gm":
        raise Refusal("forbidden")
    return viewer


def _split_request_key(viewer: Viewer, body: Body) -> tuple[str | None, Body]:
    command = {key: value for key, value in body.items() if key != "request_id"}
    return request_key(viewer, body.get("request_id")), command
