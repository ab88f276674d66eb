"""Runs one command: reads its arguments, decides, stores the entry and builds the answer."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from shram.commands.reading import Request, read_request, split_off_settings
from shram.commands.settings import Settings
from shram.commands.vocabulary import Vocabulary
from shram.core.dice import Dice
from shram.core.errors import Refusal
from shram.core.report import Note
from shram.engine.corrections import History
from shram.engine.decide import Decision, decide
from shram.engine.entries import Args, Command
from shram.engine.field_types import File, Scope
from shram.engine.state import State
from shram.engine.verb import Verb
from shram.games import GAMES
from shram.i18n import Translator
from shram.odds.inquiry import Inquiry
from shram.service.campaign_file import CampaignFile
from shram.service.questions import left_unanswered
from shram.storage.journal import Revisions
from shram.views.answers import Answer, Result, bare_answer, result_of


@dataclass(eq=False, repr=False)
class Invocation:
    """One command being run. Verbs of mode `service` get it as their first argument."""

    file: CampaignFile
    vocabulary: Vocabulary
    request: Request
    settings: Settings
    # Whether it came over the network. If so it may name no file, and calculations are limited.
    remote: bool = False
    # A long calculation calls this with (done, total), for the terminal's progress bar.
    progress: Callable[[int, int], None] | None = None
    _scope: Scope | None = None

    @property
    def verb(self) -> Verb:
        return self.request.verb

    @property
    def state(self) -> State:
        """The state that the command was read in or, once it is applied, the resulting one."""
        assert self._scope
        return self._scope.state

    @property
    def translator(self) -> Translator:
        return self._scope.translator if self._scope else Translator(self.settings.lang)

    def carry_out(self) -> Answer:
        verb = self.verb
        with self.localized_errors():
            if verb.mode == "terminal" or (self.remote and verb.local):
                raise Refusal("not-here", verb=verb.name)
            if verb.mode == "ask":
                command = self._read_command()
                return result_of(decide(self.state, command, Dice(), 0), self.translator)
            if verb.mode in ("change", "history"):
                with self.transaction():
                    return self.apply(self.request.command(self._use_state(self.state)))
            arguments = self.arguments()
            first = self if verb.mode == "service" else self._inquiry()
            answer: Answer = verb.function(first, **arguments)
            return answer

    def load_state(self) -> None:
        """Loads `state`, for a caller that has no arguments to read."""
        self._use_state(self.file.state())

    def arguments(self) -> Args:
        return self.verb.arguments(self._read_command(), self.state)

    @contextmanager
    def localized_errors(self) -> Iterator[None]:
        """Makes refusals use the reader's language and the campaign's house-rule names."""
        try:
            yield
        except Refusal as refusal:
            refusal.translator = refusal.translator or self.translator
            raise

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Takes the write lock and then reloads `state`, so that no other writer intervenes."""
        with self.file.store.transaction(write=not self.settings.preview):
            self._use_state(self.file.journal.state())
            yield

    def apply(self, command: Command) -> Result:
        """Decides and, unless this is a preview, stores. Call it inside `transaction`."""
        journal, settings = self.file.journal, self.settings
        number = journal.last_number() + 1
        # The entry's number is mixed in, so that one seed does not give every hit the same dice.
        seed = None if settings.seed is None else f"{settings.seed}:{number}"
        dice = Dice(settings.rolls, seed=seed)
        if self.verb.mode == "history":
            decision, revisions = self._correct(command, dice, number)
        else:
            decision, revisions = decide(self.state, command, dice, number), {}
        stored = decision.worth_storing and not settings.preview
        closing = left_unanswered(journal, self.state, decision)
        if stored:
            journal.append(decision.entry, revisions)
        # These notes depend on dismissals, which are not in the journal, so they are not stored.
        entry = replace(decision.entry, notes=(*decision.entry.notes, *closing))
        decision = decision._replace(entry=entry)
        translator = self._use_state(decision.state).translator
        return result_of(decision, translator, stored=stored, preview=settings.preview)

    def _correct(self, command: Command, dice: Dice, number: int) -> tuple[Decision, Revisions]:
        history = History(
            self.file.journal, self.state, command, dice, number, self._read_replacement
        )
        decision = self.verb.function(history, **self.verb.arguments(command, self.state))
        return decision, history.revisions

    def answer(self, *notes: Note, preview: bool | UnsetType = UNSET) -> Answer:
        """Builds the answer of a command that stores no entry."""
        return bare_answer(self.verb.name, self.state, self.translator, notes, preview=preview)

    def _inquiry(self) -> Inquiry:
        return Inquiry(
            self.verb.name,
            self.state,
            self.translator,
            self.settings.seed,
            self.remote,
            self.progress,
            self.settings.preview,
        )

    def _use_state(self, state: State) -> Scope:
        self._scope = Scope(state, self.settings.lang)
        return self._scope

    def _read_command(self) -> Command:
        verb = self.verb
        try:
            state = self.file.state()
        except Refusal as refusal:
            # Stock rules may stand in for a missing campaign, but not for an unreadable one.
            if not verb.standalone or (verb.mode == "ask" and refusal.code != "no-campaign"):
                raise
            state = State.fresh(GAMES.first)
        if verb.game and verb.game != state.game.name:
            state = State.fresh(GAMES[verb.game])
        command = self.request.command(self._use_state(state))
        paths = (field for field in verb.fields if isinstance(field.kind, File))
        if self.remote and any(field.key in command.args for field in paths):
            raise Refusal("not-here.file")
        return command

    def _read_replacement(self, raw: object, past: State) -> Command:
        """Reads the new command of an `amend`, in the state before the amended entry."""
        request = read_request(split_off_settings(raw, {}), self.vocabulary, past.game.name)
        if request.verb.mode != "change":
            raise Refusal("not-correctable.verb", verb=request.verb.name)
        try:
            return request.command(Scope(past, self.settings.lang))
        except Refusal as refusal:
            # Someone renamed since may be called by the new name.
            if refusal.code != "unknown-character":
                raise
            return request.command(Scope(self.state, self.settings.lang))
