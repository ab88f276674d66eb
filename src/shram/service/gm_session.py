"""The part of a Session that the file's owner needs. The terminal loads no more than this."""

from pathlib import Path

from shram.commands.reading import Typed, Words, read_request, split_off_settings
from shram.commands.settings import Settings
from shram.commands.vocabulary import Vocabulary
from shram.core.errors import NotUnderstood, Refusal
from shram.i18n import Translator
from shram.service.campaign_file import CampaignFile
from shram.service.invocation import Invocation
from shram.service.vocabulary import VOCABULARY
from shram.views.answers import Answer


class GmSession:
    def __init__(self, path: Path, vocabulary: Vocabulary = VOCABULARY) -> None:
        self.file, self.vocabulary = CampaignFile(path), vocabulary

    def close(self) -> None:
        """The file is opened again if it is needed."""
        self.file.close()

    def execute(self, given: object, settings: Settings, *, remote: bool = False) -> Answer:
        """As the GM. `given` is a line, Words or typed JSON."""
        return self.invocation(given, settings, remote=remote).carry_out()

    def invocation(self, given: object, settings: Settings, *, remote: bool = False) -> Invocation:
        found: dict[str, object] = {}
        try:
            proper = split_off_settings(given, found)
            settings = settings.changed(found)
            if misplaced := found.keys() & {"campaign", "version"}:
                raise NotUnderstood("not-here.option", field=min(misplaced))
            if settings.help and isinstance(proper, Words):
                named = read_request(proper, self.vocabulary, None).verb.name if proper else None
                proper = Typed("help", {"verb": named})
            request = read_request(proper, self.vocabulary, self.file.game())
            return Invocation(self.file, self.vocabulary, request, settings, remote)
        except Refusal as refusal:
            refusal.translator = Translator(settings.lang)
            raise
