from typing import NamedTuple

import pytest

from shram.cli.main import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def path(tmp_path):
    folder = tmp_path / "Мои игры"
    folder.mkdir()
    return folder / "первая кампания #1%.shram"


@pytest.fixture
def shram(path, capsys, monkeypatch):
    """Gives each line to the terminal, in this process, and returns what came of the last."""
    for name in ("COLUMNS", "FORCE_COLOR", "NO_COLOR", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "C")

    def give(*lines):
        for line in lines:
            words = line.split() if isinstance(line, str) else line
            outcome = Outcome(main(["-c", str(path), *map(str, words)]), *capsys.readouterr())
            assert line is lines[-1] or outcome.status == 0, outcome
        return outcome

    return give
