"""The options that every command takes, wherever they stand in it."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from shram.commands.words import Word
from shram.core.errors import NotUnderstood, Refusal
from shram.core.records import Record
from shram.core.text import find_keyword, read_keyword, read_whole
from shram.engine.field_types import Flag, as_text
from shram.i18n import LANGUAGES, Translator, identifiers

MOST_FACES = 5000
_MOST_SIDES = 1000
SETTINGS = ("campaign", "json", "lang", "seed", "preview", "rolls", "help", "version")
_FLAGS = ("json", "preview", "help", "version")
_SHORT = {"c": "campaign", "h": "help"}


class Settings(Record, frozen=True):
    lang: str = "ru"
    preview: bool = False
    rolls: tuple[int, ...] = ()
    seed: int | None = None
    help: bool = False

    def changed(self, raw: Mapping[str, object]) -> "Settings":
        """With these values, typed or from JSON, in place of its own."""
        readers = {
            "lang": lambda value: read_keyword(as_text(value), "lang", LANGUAGES, Translator("en")),
            "preview": Flag.check,
            "rolls": _read_faces,
            "seed": lambda value: read_whole(as_text(value), -(2**63), 2**64),
            "help": Flag.check,
        }
        given = {key: read(raw[key]) for key, read in readers.items() if raw.get(key) is not None}
        return replace(self, **given)


def _read_faces(raw: object) -> tuple[int, ...]:
    faces = raw if isinstance(raw, list | tuple) else as_text(raw).replace(",", " ").split()
    if len(faces) > MOST_FACES:
        raise Refusal("too-large.list", most=MOST_FACES)
    return tuple(map(_read_face, faces))


def _read_face(raw: object) -> int:
    # Percentile dice show 100 as 00.
    face = 100 if raw in ("00", "000") else read_whole(as_text(raw))
    if not 1 <= face <= _MOST_SIDES:
        raise Refusal("out-of-range.face", text=face)
    return face


def take_settings(
    words: Iterable[Word], found: dict[str, object], wanted: Iterable[str] = SETTINGS
) -> list[Word]:
    """Moves the `wanted` settings into `found`, unread, and gives the other words."""
    rest, remaining, wanted = [], iter(words), set(wanted)
    for word in remaining:
        name, value = word.option or ("", None)
        setting = _setting_named(name) if name else None
        if setting not in wanted:
            rest.append(word)
        elif setting in _FLAGS:
            if value is not None:
                raise NotUnderstood("extra-word.flag", text=value, field=setting)
            found[setting] = True
        else:
            following = Word(value, True) if value is not None else next(remaining, None)
            if following is None or following.option:
                raise NotUnderstood("missing-argument.value", field=setting)
            if setting in found:
                raise NotUnderstood("repeated-option", field=setting)
            found[setting] = following.text
    return rest


def _setting_named(name: str) -> str | None:
    translator = Translator("en")
    if name in _SHORT or not find_keyword(name, "field", SETTINGS, translator):
        return _SHORT.get(name)
    # A beginning counts only if no verb's option begins the same way.
    meant = find_keyword(name, "field", identifiers("field"), translator)
    return meant[0] if len(meant) == 1 else None
