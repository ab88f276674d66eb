"""Numbered names, such as `Wolf 3`, and what their numbers give away."""

import re
from collections.abc import Iterator

from shram.core.report import Note, prompt
from shram.core.text import fold
from shram.engine.state import Anyone, Changes, State, notes_about

_NUMBERED = r"(.*?)\s*([0-9]{1,12})"


def split_number(name: str) -> tuple[str, int | None]:
    match = re.fullmatch(_NUMBERED, name)
    return (match[1], int(match[2])) if match and match[1] else (name, None)


def numbered(stem: str, state: State) -> dict[int, Anyone]:
    """Those called `stem` and a number, by that number, lowest first."""
    pattern = re.compile(re.escape(fold(stem)) + "([0-9]+)")
    found = ((pattern.fullmatch(fold(each.name)), each) for each in state.characters.values())
    return dict(sorted(((int(m[1]), each) for m, each in found if m), key=lambda pair: pair[0]))


def namesakes(stem: str, state: State) -> dict[int, Anyone]:
    """As `numbered`, but a plain `Wolf` is the first of them if there is no `Wolf 1`."""
    found, key = numbered(stem, state), fold(stem)
    plain = next((each for each in state.characters.values() if fold(each.name) == key), None)
    return dict(sorted(({1: plain} | found).items())) if plain else found


def reveals_hidden(character: Anyone, state: State) -> bool:
    """Whether players could tell from this one's number that others are hidden."""
    stem, number = split_number(character.name)
    if character.hidden or number is None:
        return False
    return any(each.hidden and n < number for n, each in namesakes(stem, state).items())


def leaks(changes: Changes, state: State) -> Iterator[Note]:
    """One question for each name whose number has just come into the players' sight."""
    arrivals = [
        new
        for old, new in changes.characters.values()
        if new and not new.hidden and (not old or old.hidden or old.name != new.name)
    ]
    if not arrivals:
        return
    # Only the highest number of each name needs checking: if any betrays a secret, it does.
    arrivals.sort(key=lambda each: split_number(each.name)[1] or 0)
    highest = {fold(split_number(each.name)[0]): each for each in arrivals}
    hidden = [each.name for each in state.characters.values() if each.hidden]
    stems = {fold(stem) for name in hidden for stem in (name, split_number(name)[0])}
    for stem, each in highest.items():
        if stem in stems and reveals_hidden(each, state):
            yield from notes_about(each, [prompt("number-betrays", {"verb": "renumber"})])
