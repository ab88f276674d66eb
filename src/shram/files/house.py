"""House-rule files."""

from pathlib import Path
from typing import Any

from shram.campaign.state import State
from shram.core.disk import decode_text, read_file
from shram.core.house import read_toml, with_house

MOST_BYTES = 2**20


def read_house_file(path: Path, state: State) -> dict[str, Any]:
    """The file's values by dotted key, checked against the state's game."""
    tree = read_toml(decode_text(read_file(path, MOST_BYTES)))
    return with_house(state.book, tree, state.game.Rules).house
