"""The verb `story`, for the GM and for players."""

from typing import Annotated

from msgspec.structs import asdict

from shram.core.errors import Refusal
from shram.engine import field_types, who
from shram.engine.secrecy import in_sight
from shram.engine.state import Anyone, State
from shram.engine.verb import verb
from shram.engine.verbs.fields import Flag
from shram.i18n import Translator
from shram.service.invocation import Invocation
from shram.service.verbs.log import PresentOrRemoved, find_present_or_removed
from shram.storage.journal import Journal
from shram.storage.stories import StoryReader
from shram.views.answers import Answer, bare_answer
from shram.views.story import Story, story_view


class StoryAnswer(Answer, frozen=True, kw_only=True):
    story: Story


@verb("history", mode="service")
def story(
    invocation: Invocation, who: Annotated[list[str], PresentOrRemoved()], *, players: Flag = False
) -> StoryAnswer:
    journal, translator = invocation.file.journal, invocation.translator
    with journal.store.transaction():
        if players:
            return players_story(journal, who, translator)
        state = journal.state()
        hero = _only_one(find_present_or_removed(who, state, journal))
        return _answer(
            StoryReader(journal, state, hero, for_players=False), state, hero, translator
        )


def players_story(journal: Journal, names: list[str], translator: Translator) -> StoryAnswer:
    """The story of one of the party, as players may know it. Call it inside a transaction."""
    visible = in_sight(state := journal.state())
    named = who.Many().read(names, field_types.Scope(visible))
    hero = _only_one(who.Many().use(named, visible))
    if hero.npc:
        raise Refusal("forbidden.story")
    return _answer(StoryReader(journal, state, hero, for_players=True), visible, hero, translator)


def _only_one(named: list[Anyone]) -> Anyone:
    if len(named) != 1:
        raise Refusal("which-one.story")
    return named[0]


def _answer(reader: StoryReader, state: State, hero: Anyone, translator: Translator) -> StoryAnswer:
    told = story_view(reader, state, hero, translator)
    return StoryAnswer(**asdict(bare_answer("story", state, translator)), story=told)
