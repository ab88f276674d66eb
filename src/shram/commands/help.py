"""Help, made from the verbs' declarations and the catalogues."""

from shram.commands.vocabulary import Vocabulary
from shram.commands.writing import usage
from shram.core.records import View
from shram.engine.verb import Verb
from shram.i18n import Translator

TOPICS = (
    "table",
    "roster",
    "harm",
    "care",
    "time",
    "history",
    "gear",
    "bosses",
    "bestiary",
    "rules",
    "players",
    "odds",
    "files",
    "campaign",
)
# What a GM reaches for first stands first in its topic; the rest follow as declared.
_LEADING = (
    *("show", "add", "set", "hit", "damage", "wound", "bleed", "condition", "heal", "diagnose"),
    *("first-aid", "stabilize", "treat", "log", "rules", "new", "play", "serve", "run"),
)


def _place(verb: Verb) -> tuple[int, int]:
    return TOPICS.index(verb.topic), (*_LEADING, verb.name).index(verb.name)


def verb_message(family: str, verb: Verb, translator: Translator) -> str:
    """A game's own wording, where the games differ."""
    key = f"{family}.{verb.name}"
    return translator.say(f"{key}.{verb.game}" if translator.knows(f"{key}.{verb.game}") else key)


class HelpText(View, frozen=True):
    name: str
    usage: str
    summary: str
    more: list[str]
    examples: list[str]


class HelpPage(View, frozen=True):
    verb: str
    game: str | None
    topic: str
    text: HelpText


def verb_help(verb: Verb, translator: Translator) -> HelpPage:
    """A message under `help.` is the summary, and after it any further lines."""
    summary, *more = verb_message("help", verb, translator).split("\n")
    examples = verb_message("example", verb, translator).split("\n")
    text = HelpText(
        translator.word("verb", verb.name), usage(verb, translator), summary, more, examples
    )
    return HelpPage(verb.name, verb.game, verb.topic, text)


def help_on(
    name: str | None, vocabulary: Vocabulary, game: str | None, translator: Translator
) -> list[HelpPage]:
    """Every verb of the game by topic, or one verb in each form that it has."""
    if name is None:
        verbs = sorted(vocabulary.of(game).values(), key=_place)
    else:
        verbs = [verb for verb in vocabulary.every() if verb.name == name]
        verbs = [verb for verb in verbs if game in (None, verb.game)] or verbs
    return [verb_help(verb, translator) for verb in verbs]
