"""Every verb that can be given: those of any table, and each game's own."""

from collections.abc import Mapping
from dataclasses import dataclass

from shram.core.errors import NotUnderstood, Refusal
from shram.core.text import ambiguous, find_keyword, nearest
from shram.engine.game import Game
from shram.engine.verb import Verb
from shram.i18n import Translator, identifiers


@dataclass(eq=False, repr=False)
class Vocabulary:
    shared: Mapping[str, Verb]
    games: Mapping[str, Game]

    def plus(self, verbs: Mapping[str, Verb]) -> "Vocabulary":
        return Vocabulary({**self.shared, **verbs}, self.games)

    def of(self, game: str | None) -> dict[str, Verb]:
        """With no game, a verb that several games have comes in the first one's form."""
        found: dict[str, Verb] = {}
        for verbs in (
            *(self.games[each].verbs for each in ([game] if game else self.games)),
            self.shared,
        ):
            found |= {name: v for name, v in verbs.items() if name not in found and v.has_words}
        return found

    def every(self) -> list[Verb]:
        """Each verb in each form that it has."""
        forms = {(v.name, v.game): v for game in self.games for v in self.of(game).values()}
        return list(forms.values())

    def pick_typed(self, text: str, game: str | None) -> Verb:
        """JSON can also give a verb that has no form in words."""
        verb: Verb | None = self.games[game].verbs.get(text) if game else None
        return verb if verb and verb.json_only else self.pick(text, game)

    def pick(self, text: str, game: str | None) -> Verb:
        translator = Translator("en")
        found = find_keyword(text, "verb", identifiers("verb"), translator)
        if len(found) == 1:
            verb: Verb | None = self.games[game].verbs.get(found[0]) if game else None
            if (verb := verb or self.shared.get(found[0])) and verb.has_words:
                return verb
        # Only now are the other games loaded.
        everyone, ours = self.of(None), self.of(game)
        ours = {name: verb for name, verb in everyone.items() if verb.standalone} | ours
        found = find_keyword(text, "verb", everyone, translator)
        if len(found) > 1:
            found = [name for name in found if name in ours] or found[:1]
            found = [name for name in found if name in ours and not ours[name].newer] or found
        if len(found) > 1:
            raise ambiguous(text, "verb", found, translator)
        if found and found[0] not in ours:
            raise Refusal("wrong-game", verb=found[0], game=game)
        if not found:
            spellings = (word for name in ours for word in translator.spellings("verb", name))
            raise NotUnderstood("unknown-command", text=text, nearest=nearest(text, spellings))
        return ours[found[0]]
