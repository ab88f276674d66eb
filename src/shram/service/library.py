"""The public Python interface to a campaign."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Self

from shram.commands.settings import Settings
from shram.core.records import plain
from shram.core.report import Step
from shram.games import GAMES
from shram.i18n import Translator
from shram.service.session import Session
from shram.views.steps import step_view


class Campaign:
    """A campaign's file. Get one from `create` or `open`; use it from one thread at a time."""

    def __init__(self, path: str | os.PathLike[str], *, lang: str = "en") -> None:
        self._session = Session(Path(path))
        self._settings = Settings().changed({"lang": lang})

    @classmethod
    def create(
        cls,
        path: str | os.PathLike[str],
        game: str,
        *,
        rules: str | os.PathLike[str] | None = None,
        lang: str = "en",
    ) -> Self:
        """Creates a campaign, never overwriting a file. `rules` is a house-rule file."""
        campaign = cls(path, lang=lang)
        args = {"game": game, "rules": None if rules is None else os.fspath(rules)}
        campaign.execute({"verb": "new", "args": args})
        return campaign

    @classmethod
    def open(cls, path: str | os.PathLike[str], *, lang: str = "en") -> Self:
        campaign = cls(path, lang=lang)
        campaign.execute("show")
        return campaign

    def execute(
        self,
        command: str | Mapping[str, object],
        *,
        preview: bool = False,
        rolls: Iterable[int] = (),
        seed: int | None = None,
    ) -> dict[str, Any]:
        """Carries out a line, or `{"verb": …, "args": {…}}`, and answers as `--json` does.

        Raises Refusal if it cannot, and then nothing has changed.
        """
        settings = self._settings.changed({"preview": preview, "rolls": list(rolls), "seed": seed})
        answer: dict[str, Any] = plain(self._session.execute(command, settings))
        return answer

    def close(self) -> None:
        self._session.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def explain(steps: Iterable[Step], lang: str = "en") -> list[str]:
    """Returns a sentence for each step of a hit's calculation."""
    translator = Translator(Settings().changed({"lang": lang}).lang)
    return [str(step_view(step, GAMES.first, translator).text) for step in steps]
