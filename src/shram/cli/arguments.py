"""Turns the process's arguments into one command, and runs it."""

import os
import sys
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

from shram import __version__
from shram.cli import verbs
from shram.cli.output import prepare_streams
from shram.cli.terminal import Terminal
from shram.commands.reading import Words
from shram.commands.settings import Settings, take_settings
from shram.commands.words import from_arguments
from shram.core.errors import Refusal
from shram.engine.verb import verbs_in
from shram.i18n import LANGUAGES, Translator
from shram.service.data_folder import MAIN, usual_folder
from shram.service.session import Session
from shram.service.vocabulary import VOCABULARY

if sys.platform == "win32":
    import ctypes
    import locale

TERMINAL_VOCABULARY = VOCABULARY.plus(verbs_in(verbs))


def run(arguments: Sequence[str]) -> int:
    prepare_streams()
    found: dict[str, object] = {}
    settings = Settings(lang=usual_language())
    try:
        words = take_settings(
            from_arguments(arguments), found, ("campaign", "json", "lang", "version")
        )
        settings = settings.changed(found)
    except Refusal as refusal:
        terminal = Terminal(Session(Path()), settings, json="--json" in arguments)
        return terminal.refuse(refusal, Translator(settings.lang))
    if "version" in found:
        print(f"shram {__version__}")
        return 0
    path = _campaign_path(str(found.get("campaign", "")))
    with closing(Session(path, TERMINAL_VOCABULARY)) as session:
        terminal = Terminal(session, settings, json="json" in found)
        return terminal.run_command(Words(words) or "help")


def usual_language() -> str:
    """Returns Russian, unless the user or the system asks for another language."""
    asked = os.environ.get("SHRAM_LANG", "").lower()[:2]
    if asked in LANGUAGES:
        return asked
    names = (os.environ.get(name, "") for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    system = next(filter(None, names), "").partition(".")[0].lower()
    if not system and sys.platform == "win32":
        system = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return "ru" if system in ("", "c", "posix") or system.startswith("ru") else "en"


def _campaign_path(given: str) -> Path:
    if named := given or os.environ.get("SHRAM_CAMPAIGN"):
        return Path(os.path.expanduser(named))  # noqa: PTH111 (pathlib's raises on `~nobody`)
    folder = usual_folder()
    # If the folder cannot be created, the command that needs it reports that.
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder / MAIN
