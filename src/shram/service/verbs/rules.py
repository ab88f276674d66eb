"""The rules in force, and house-rule files."""

from msgspec.structs import asdict, replace

from shram.core.disk import USUAL_ENCODINGS, guess_encoding, read_file
from shram.core.errors import Refusal
from shram.core.records import View
from shram.core.report import note
from shram.core.text import some
from shram.engine.entries import Command
from shram.engine.state import State
from shram.engine.verb import conflict, missing, verb
from shram.engine.verbs.fields import Flag
from shram.exchange.house import MOST_BYTES, house_template, read_house
from shram.games import GAMES
from shram.i18n import Translator
from shram.service.invocation import Invocation
from shram.service.verbs.fields import FilePath, GameName
from shram.service.verbs.files import Encoding
from shram.views.answers import Answer, Result
from shram.views.notes import note_view
from shram.views.rules import RuleTable, RuleView, rule_tables, rule_views


class RuleList(Answer, frozen=True, kw_only=True):
    game: str
    rules: list[RuleView]
    tables: list[RuleTable]


class RuleChange(View, frozen=True):
    key: str
    text: str
    # `before` is None for a rule that was added, and `after` for one that was removed.
    before: object
    after: object
    # Whether this was a house rule that the new file does not have.
    dropped: bool


class RulesLoaded(Result, frozen=True, kw_only=True):
    rule_changes: list[RuleChange]


class TemplateText(View, frozen=True):
    text: str


class RuleTemplate(Answer, frozen=True, kw_only=True):
    game: str
    template: TemplateText


@verb("rules", mode="service", standalone=True)
def rules(
    invocation: Invocation,
    file: FilePath | None = None,
    *,
    template: Flag = False,
    suggested: Flag = False,
    remove: Flag = False,
    game: GameName | None = None,
    encoding: Encoding | None = None,
) -> RulesLoaded | RuleList | RuleTemplate:
    if suggested:
        others = {"file": file, "template": template, "game": game, "encoding": encoding}
        if other := next(filter(others.get, others), None):
            raise conflict("suggested", other)
        return _choose_suggestions(invocation, remove=remove)
    if remove:
        raise missing("rules", "suggested")
    if file and (template or game):
        raise conflict("file", "template" if template else "game")
    if file:
        return load_house_rules(invocation, read_file(file, MOST_BYTES), encoding)
    if encoding:
        raise missing("rules", "file")
    state = _state_to_show(invocation, game, needs_campaign=not template and not game)
    translator = Translator(invocation.settings.lang, state.rules.names())
    if template:
        text = TemplateText(house_template(state, translator))
        return RuleTemplate(**asdict(invocation.answer()), game=state.game.name, template=text)
    listed, tables = rule_views(state, translator), rule_tables(state, translator)
    return RuleList(
        **asdict(invocation.answer()), game=state.game.name, rules=listed, tables=tables
    )


def load_house_rules(
    invocation: Invocation, data: bytes, encoding: str | None = None
) -> RulesLoaded:
    """Puts a house-rule file in force, as one entry."""
    with invocation.localized_errors(), invocation.transaction():
        before, used = invocation.state, encoding or guess_encoding(data, USUAL_ENCODINGS)
        result = invocation.apply(
            Command("house-rules", {"values": read_house(data, before, used)})
        )
    changes = _rule_changes(before, invocation.state, invocation.settings.lang)
    remarks = []
    if dropped := [each.key for each in changes if each.dropped]:
        remarks.append(note("house-dropped", count=len(dropped), keys=some(dropped)))
    if not encoding and not used.startswith("utf-8"):
        remarks.append(note("assumed.encoding", encoding=used))
    notes = [*result.notes, *(note_view(n, before.game, invocation.translator) for n in remarks)]
    return RulesLoaded(**asdict(replace(result, verb="rules", notes=notes)), rule_changes=changes)


def _choose_suggestions(invocation: Invocation, *, remove: bool) -> RulesLoaded:
    with invocation.transaction():
        before = invocation.state
        result = invocation.apply(Command("suggested-rules", {"remove": True} if remove else {}))
    changes = _rule_changes(before, invocation.state, invocation.settings.lang)
    return RulesLoaded(**asdict(replace(result, verb="rules")), rule_changes=changes)


def _rule_changes(before: State, after: State, lang: str) -> list[RuleChange]:
    old, new = (
        {rule.key: rule for rule in rule_views(state, Translator(lang, state.rules.names()))}
        for state in (before, after)
    )
    values = before.book.values(), after.book.values()
    return [
        RuleChange(
            key,
            rule.text,
            values[0].get(key),
            values[1].get(key),
            dropped=key in before.book.house and key not in after.book.house,
        )
        for key, rule in (old | new).items()
        if values[0].get(key) != values[1].get(key)
    ]


def _state_to_show(invocation: Invocation, game: str | None, *, needs_campaign: bool) -> State:
    """Returns the state whose rules to list. An unreadable campaign is an error."""
    try:
        state = invocation.file.state()
    except Refusal as refusal:
        if needs_campaign or refusal.code != "no-campaign":
            raise
        state = invocation.state
    return State.fresh(GAMES[game]) if game and game != state.game.name else state
