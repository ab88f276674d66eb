"""Players propose, and the GM decides, unless one is trusted with their own sheet."""

from msgspec.structs import replace

from shram.commands.reading import Request
from shram.commands.writing import write_command
from shram.core.errors import Refusal
from shram.core.records import View
from shram.core.text import fold, matches
from shram.engine.attacks import Weapon
from shram.engine.decide import with_current_names
from shram.engine.entries import Command
from shram.engine.field_types import Scope
from shram.engine.state import State
from shram.engine.verb import Verb
from shram.engine.who import Many, ids_of, named, targets
from shram.i18n import Translator
from shram.service.access import Viewer
from shram.service.projection import Projection
from shram.storage import links
from shram.storage import proposals as stored
from shram.storage.journal import Journal
from shram.storage.proposals import Filed, Proposal, Status
from shram.storage.store import Store
from shram.views.answers import Done
from shram.views.entries import RollView
from shram.views.sentences import command_sentence

MOST_WAITING = 5
_ANSWERED_KEPT = 12


class ProposalView(View, frozen=True):
    # None in a preview.
    number: int | None
    name: str
    status: str
    # The command as it was applied, as far as the player may know it.
    text: str
    sentence: str


class Proposed(Done, frozen=True, kw_only=True):
    proposal: ProposalView


class Proposals(Done, frozen=True, kw_only=True):
    proposals: list[ProposalView]


def read_proposal(request: Request, visible: State, owner: str, lang: str) -> Command:
    """Reads a player's command without running any rule, so a refusal can leak no secret."""
    if not request.verb.players:
        raise Refusal("forbidden")
    command = request.command(Scope(visible, lang))
    aimed_at = [character for character, _ in targets(command.args["who"], visible)]
    if [character.id for character in aimed_at] == [owner]:
        return command
    own = named(visible.characters[owner])
    is_aid = request.verb.topic == "care" and not any(each.npc for each in aimed_at)
    is_attack = command.verb == "hit" and all(each.npc for each in aimed_at)
    if not (aimed_at and (is_aid or is_attack) and command.args.get("by", own) == own):
        raise Refusal("forbidden.aim")
    names_actor = any(field.key == "by" for field in request.verb.fields)
    return replace(command, args=command.args | {"by": own}) if names_actor else command


def with_own_weapon(command: Command, own: list[Weapon]) -> Command:
    """Spells out the name of a player's own weapon. Any other name is a request to the GM."""
    if "weapon" not in command.args:
        return command
    found = matches(fold(command.args["weapon"]), ((fold(card.name), card.name) for card in own))
    return (
        replace(command, args=command.args | {"weapon": found[0]}) if len(found) == 1 else command
    )


def submit(store: Store, owner: str, proposal: Proposal) -> int:
    own = [each for each in stored.all_proposals(store) if each.owner == owner]
    answered = [each.number for each in own if each.proposal.status != "waiting"]
    if len(own) - len(answered) >= MOST_WAITING:
        raise Refusal("too-many.proposals", most=MOST_WAITING)
    number = stored.add(store, owner, proposal)
    stored.forget(store, answered[:-_ANSWERED_KEPT])
    return number


def settle(store: Store, number: int, status: Status, owner: str | None = None) -> Proposal:
    """Gives a waiting proposal its final status. With `owner`, it must be that player's.

    Declining or withdrawing twice is the same as once. Accepting twice would apply it twice.
    """
    allowed = ("waiting",) if status == "accepted" else ("waiting", status)
    for found, by, proposal in stored.all_proposals(store):
        if found == number and proposal.status in allowed and owner in (None, by):
            stored.update(store, number, settled := replace(proposal, status=status))
            return settled
    raise Refusal("no-proposal")


def touches_only_own_sheet(command: Command, visible: State, owner: str) -> bool:
    """Tells whether a trusted player may run this command without the GM's approval."""
    if command.args.keys() & {"npc", "player", "side", "tier", "new"}:
        return False
    return _everyone_named(command, visible) == {owner}


def _everyone_named(command: Command, state: State) -> set[str]:
    verb: Verb = state.game.verbs[command.verb]
    fields = (value for _, kind, value in verb.given(command.args) if isinstance(kind, Many))
    return {key for who in fields for key in ids_of(who)}


def proposals_for(projection: Projection, viewer: Viewer) -> list[Filed]:
    """Lists the waiting proposals for the GM, or a player's own with their outcomes.

    Characters in them get the names that this viewer knows now.
    """
    if viewer.role == "gm":
        state = projection.campaign
        waiting = (each for each in projection.proposals if each.proposal.status == "waiting")
        found = [each for each in waiting if each.owner in state.characters]
    else:
        state, journal = projection.visible, projection.file.journal
        own = (each for each in projection.proposals if each.owner == viewer.owner)
        found = [
            each._replace(
                proposal=_mask_hidden_names(_with_outcome(each.proposal, journal, state), state)
            )
            for each in own
            if each.proposal.status != "withdrawn"
        ]
    return [
        each._replace(
            proposal=replace(
                each.proposal, command=with_current_names(each.proposal.command, state)
            )
        )
        for each in found
    ]


def asked_sentence(projection: Projection, shown: Filed, translator: Translator) -> str | None:
    """Words a changed proposal as it was made, unless the player would see no difference."""
    if shown.proposal.status != "changed":
        return None
    state = projection.visible
    made = next(each.proposal for each in projection.proposals if each.number == shown.number)
    asked = with_current_names(_mask_hidden_names(made, state).command, state)
    before, after = (
        command_sentence(each.verb, each.args, state.game, translator)
        for each in (asked, shown.proposal.command)
    )
    return None if before == after else before


def own_dice(projection: Projection, shown: Filed) -> list[RollView]:
    """Lists the dice of an accepted proposal that names nobody but the player's character."""
    proposal, state = shown.proposal, projection.campaign
    if proposal.status != "accepted" or not proposal.entry:
        return []
    if _everyone_named(proposal.command, state) != {shown.owner}:
        return []
    row, name = projection.file.journal.row(proposal.entry), state.characters[shown.owner].name
    rolls = row.in_force.rolls if row and row.in_force else ()
    own = (each for each in rolls if each.owner == shown.owner)
    return [RollView(each.purpose, each.sides, each.face, name) for each in own]


def changed_by_player(projection: Projection) -> str | None:
    """Names the trusted player whose change to their own sheet is the latest entry."""
    journal, state = projection.file.journal, projection.campaign
    latest = journal.last_number()
    for _, owner, proposal in projection.proposals:
        if proposal.entry != latest or proposal.edited or owner not in state.characters:
            continue
        is_own = touches_only_own_sheet(proposal.command, state, owner)
        if is_own and owner in links.trusted(journal.store):
            return state.characters[owner].name
    return None


def _mask_hidden_names(proposal: Proposal, visible: State) -> Proposal:
    """Replaces with `?` the names of characters who were hidden after the proposal."""

    def shown(name: str, part: str | list[str]) -> str:
        keys = [part] if isinstance(part, str) else part
        return name if any(key in visible.characters for key in keys) else "?"

    named = {
        key: who | {"names": list(map(shown, who["names"], who["parts"]))}
        for key, who in proposal.command.args.items()
        if isinstance(who, dict)
    }
    return replace(proposal, command=replace(proposal.command, args=proposal.command.args | named))


def _with_outcome(proposal: Proposal, journal: Journal, visible: State) -> Proposal:
    """Updates a proposal's status and command if its entry was edited, amended or undone."""
    if not (row := journal.row(proposal.entry) if proposal.entry else None):
        return proposal
    if not (entry := row.in_force):
        return replace(proposal, status="undone")
    asked, done = proposal.command, entry.command
    edited = proposal.edited or (row.corrected_by and differ(row.written.command, done))
    if not edited:
        return proposal
    if done.verb != asked.verb or not _everyone_named(done, visible) <= visible.characters.keys():
        return replace(proposal, status="changed")
    # What the GM has added, such as an NPC's armour, is not the player's to know.
    shared = asked.args.keys() - {"weapon", "note"}
    known = {key: value for key, value in done.args.items() if key in shared}
    return replace(proposal, status="changed", command=Command(done.verb, known), rolls=())


def differ(first: Command, second: Command) -> bool:
    """Compares two commands, ignoring characters' names and the GM's note on a wound."""

    def comparable(command: Command) -> object:
        args = ((key, value) for key, value in command.args.items() if key != "note")
        return command.verb, {k: v.get("parts") if isinstance(v, dict) else v for k, v in args}

    return comparable(first) != comparable(second)


def proposal_view(
    number: int | None, owner: str, proposal: Proposal, state: State, translator: Translator
) -> ProposalView:
    command = proposal.command
    text = write_command(command.verb, command.args, state.game, translator)
    if proposal.rolls:
        text += f" --{translator.word('field', 'rolls')} {','.join(map(str, proposal.rolls))}"
    sentence = command_sentence(command.verb, command.args, state.game, translator)
    return ProposalView(number, state.characters[owner].name, proposal.status, text, sentence)
