"""Notes and prompts, in words."""

from msgspec import UNSET, UnsetType
from msgspec.structs import asdict

from shram.commands.writing import write_command
from shram.core.records import Sentence, View
from shram.core.report import Note
from shram.engine.entries import Args
from shram.engine.game import Game
from shram.i18n import Translator, mid_sentence, printable
from shram.views.sentences import command_sentence, rule_name, rule_value
from shram.views.steps import MARKED


class _ScreenText(View, frozen=True, kw_only=True):
    # `text` without the terminal's words, if it has any.
    screen_text: Sentence | UnsetType = UNSET


class NoteView(_ScreenText, frozen=True):
    code: str
    text: Sentence
    name: str | None
    origin: str | None


class Offer(View, frozen=True):
    verb: str
    text: str
    # Whether the line can be given as it stands.
    complete: bool


class PromptView(NoteView, frozen=True):
    answers: list[Offer]


def note_view(note: Note, game: Game, translator: Translator) -> NoteView:
    details = note.details
    if quoted := details.get("command"):
        details = details | {
            "command": command_sentence(quoted["verb"], quoted["args"], game, translator)
        }
    if note.code == "rule-changed" and "key" in details:
        was, now = (rule_value(details[each], translator) for each in ("old", "new"))
        rule = rule_name(details["key"], game, translator)
        details = details | {"rule": rule, "was": was, "now": now}
    text, plain = (_sentence(note, details, each) for each in (translator, translator.for_screen()))
    screen_text = UNSET if plain.body == text.body else plain
    return NoteView(note.code, text, note.name, note.origin, screen_text=screen_text)


def _sentence(note: Note, details: Args, translator: Translator) -> Sentence:
    text = translator.say(f"{'note' if note.answers is None else 'prompt'}.{note.key}", **details)
    mark = f"[{translator.word('origin', note.origin)}]" if note.origin in MARKED else ""
    lead, text = (printable(note.name), mid_sentence(text)) if note.name else (None, text)
    return Sentence(lead, text, mark)


def prompt_view(note: Note, game: Game, translator: Translator) -> PromptView:
    offers = [_offer(each, note, game, translator) for each in note.answers or ()]
    return PromptView(**asdict(note_view(note, game, translator)), answers=offers)


def _offer(offer: Args, note: Note, game: Game, translator: Translator) -> Offer:
    verb, args = offer["verb"], offered_args(offer, note)
    needed = [field.key for field in game.verbs[verb].fields if field.required]
    complete = None not in offer.values() and all(args.get(key) is not None for key in needed)
    return Offer(verb, write_command(verb, args, game, translator, blanks=True), complete)


def offered_args(offer: Args, note: Note) -> Args:
    """An answer's fields, with the character whom the prompt is about."""
    if "order" in offer:
        group = note.details.get("group")
        names = note.details.get("names") or [f"@{group}" if group else note.name]
        return {"order": [[{"names": names}, None]]}
    if offer["verb"] == "start":
        return offer
    return offer | {"who": {"names": [note.name]}}
