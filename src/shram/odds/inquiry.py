"""What a calculation starts from: the request, and a game's way of setting up its fighters."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from shram.commands.words import quote
from shram.core.errors import Refusal
from shram.core.report import Note, note
from shram.core.text import some
from shram.engine.state import Anyone, State
from shram.i18n import Translator
from shram.odds.model import DamageModel, Fighter


class Inquiry(NamedTuple):
    verb: str
    state: State
    translator: Translator
    seed: int | None = None
    # True on a server, where the work is limited because others wait for the same machine.
    limited: bool = False
    # This is called with the number of fights done and their total.
    progress: Callable[[int, int], None] | None = None
    # True if no file may be written.
    preview: bool = False


class Setup(ABC):
    """Turns a game's characters into fighters, and collects notes on what it assumed."""

    model: DamageModel
    # The game's messages for a missing profile, and for the rules that the odds ignore.
    no_profile_key: str
    limitations_key: str

    def __init__(self, state: State) -> None:
        self.state = state
        self._notes: list[tuple[Note, list[str]]] = []

    @abstractmethod
    def usual_attack(self, character: Anyone) -> object:
        """Return the attack from their profile or the default one, or None if there is neither."""

    @abstractmethod
    def use_guessed_profile(self) -> bool:
        """Use our guess as the default profile. Return False if there is a default already."""

    def is_unarmed(self, character: Anyone) -> bool:
        """Return whether they fight bare-handed only because no weapon or strike was given."""
        return False

    def no_profile(self, characters: Sequence[Anyone]) -> Refusal:
        """Return a refusal that suggests a `profile` command for the first few of them."""
        keys, everyone = {each.id for each in characters}, self.state.characters.values()
        split = {each.group for each in everyone if each.id not in keys}
        names = (f"@{c.group}" if c.group and c.group not in split else c.name for c in characters)
        typed = quote(",".join(list(dict.fromkeys(names))[:5]), "en")
        # PowerShell drops a bare word that begins with @.
        typed = f'"{typed}"' if "@" in typed and not typed.startswith('"') else typed
        return Refusal(self.no_profile_key, names=some(c.name for c in characters), typed=typed)

    @abstractmethod
    def unit(self, character: Anyone) -> str:
        """Return the unit in which damage to the character is counted."""

    @abstractmethod
    def can_act(self, character: Anyone) -> bool: ...

    @abstractmethod
    def is_beaten(self, character: Anyone) -> bool: ...

    def note_defences(self, character: Anyone) -> None:  # noqa: B027 (a track has nothing to tell)
        """Add notes on the armour and bleeding that the odds take into account."""

    def fighters(self, characters: Sequence[Anyone]) -> list[Fighter]:
        attacks = {each.id: self.usual_attack(each) for each in characters if self.can_act(each)}
        if lacking := [self.state.characters[key] for key in attacks if not attacks[key]]:
            raise self.no_profile(lacking)
        found = []
        for each in characters:
            self.note_defences(each)
            if each.id not in attacks:
                self.add_note(each, note("assumed.cannot-act"))
            defender = self.model.defender(each.sheet)
            style = self.model.style(attacks[each.id], each.sheet) if each.id in attacks else None
            found.append(Fighter(defender, style))
        return found

    def add_note(self, character: Anyone | None, added: Note) -> None:
        """Add a note. One that applies to several characters is shown once, with their names."""
        names = next((names for known, names in self._notes if known == added), None)
        if names is None:
            self._notes.append((added, names := []))
        if character:
            names.append(character.name)

    def notes(self) -> Iterator[Note]:
        for added, names in self._notes:
            yield replace(added, name=", ".join(some(names))) if names else added
        yield note(self.limitations_key)
