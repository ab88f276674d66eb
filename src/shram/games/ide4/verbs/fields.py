"""Field types of IDE4's verbs."""

import re
from fractions import Fraction
from typing import Annotated, Any

from shram.core.errors import NotUnderstood
from shram.core.text import plain_minus, read_keyword, read_text, read_whole
from shram.engine import field_types, who
from shram.engine.attacks import Strike
from shram.engine.decide import WorkingState
from shram.engine.state import Character, State
from shram.games.ide4.rules import values as ide4_rules
from shram.games.ide4.rules.armor import WORN, split_effect
from shram.games.ide4.rules.sheet import Sheet
from shram.games.ide4.rules.values import UNARMED, Rules
from shram.i18n import Translator

_MECHANISM = field_types.Word("mechanism", [UNARMED], ruled=True)
_CONTRIBUTION = re.compile(r"(.*?)\s*(?:([+-])\s*([0-9]+))?", re.DOTALL)


def split_strike(text: str) -> tuple[str, int]:
    """`cutting+2` as its word and its contribution."""
    match = _CONTRIBUTION.fullmatch(plain_minus(text))
    assert match
    return match[1], read_whole(match[2] + match[3]) if match[2] else 0


def read_strike(text: str, state: State) -> Strike:
    word, contribution = split_strike(text)
    translator = Translator("en", state.rules.names())
    mechanism = read_keyword(word, "mechanism", _MECHANISM.identifiers(state), translator)
    return Strike(mechanism, contribution)


def spell_strike(strike: Strike) -> str:
    return strike.mechanism + (f"{strike.contribution:+}" if strike.contribution else "")


class StrikeWord(field_types.Term):
    """A mechanism, or the name of a weapon's strike: only the verb can tell which."""

    def write(self, value: str, translator: Translator) -> list[str]:
        match = _CONTRIBUTION.fullmatch(value)
        assert match
        return [translator.word("mechanism", match[1]) + value[len(match[1]) :]]

    def choices(self, scope: field_types.Scope) -> dict[str, str]:
        cards = scope.state.weapons.values()
        named = {s.name: s.name for weapon in cards for s in weapon.strikes if s.name}
        return _MECHANISM.choices(scope) | named

    def knows(self, text: str, scope: field_types.Scope) -> bool:
        match = _CONTRIBUTION.fullmatch(plain_minus(text[:200]))
        assert match
        return _MECHANISM.knows(match[1], scope) or super().knows(text, scope)


class CardStrike(StrikeWord):
    """`рубка=cutting+2`; the name may be left out."""

    def read(self, raw: object, scope: field_types.Scope) -> str:
        name, equals, strike = read_text(field_types.as_text(raw), 200).rpartition("=")
        prefix = f"{read_text(name)}=" if equals else ""
        return prefix + spell_strike(read_strike(strike, scope.state))

    def use(self, value: str, state: State) -> Strike:
        name, _, text = value.rpartition("=")
        strike = read_strike(text, state)
        return Strike(strike.mechanism, strike.contribution, name or None)

    def write(self, value: str, translator: Translator) -> list[str]:
        name, equals, strike = value.rpartition("=")
        return [name + equals + super().write(strike, translator)[0]]

    def choices(self, scope: field_types.Scope) -> dict[str, str]:
        return _MECHANISM.choices(scope)


class EffectWord(field_types.Word):
    """A quick effect: `half`, or `reduce:5`."""

    widget = "effect"

    def read(self, raw: object, scope: field_types.Scope) -> str:
        word, colon, number = field_types.as_text(raw).partition(":")
        name = super().read(word, scope)
        if (name == "reduce") != bool(colon):
            raise NotUnderstood("bad-effect", text=raw)
        return f"{name}:{read_whole(number, 0)}" if colon else name

    def use(self, value: str, state: State) -> str:
        assert isinstance(state.rules, Rules)
        if value != WORN:
            split_effect(value, state.rules)
        return value

    def write(self, value: str, translator: Translator) -> list[str]:
        name, colon, number = value.partition(":")
        return [translator.word(self.kind, name) + colon + number]


class OwnOutcome(field_types.Kind[list[Any]]):
    """`Boris=partial`, stored as the characters and the outcome."""

    _OUTCOME = field_types.Word("outcome", ide4_rules.OUTCOMES)

    def read(self, raw: object, scope: field_types.Scope) -> list[Any]:
        names, equals, outcome = field_types.as_text(raw).rpartition("=")
        if not equals:
            raise NotUnderstood("bad-own-outcome", text=outcome)
        return [who.Many().read(names, scope), self._OUTCOME.read(outcome, scope)]

    def holds(self, value: object, scope: field_types.Scope) -> bool:
        match value:
            case [named, outcome]:
                return who.Many().holds(named, scope) and outcome in ide4_rules.OUTCOMES
        return False

    def use(self, value: list[Any], state: State) -> tuple[list[Character[Sheet]], str]:
        return who.Many().use(value[0], state), value[1]

    def with_current_names(
        self, value: list[Any], scope: field_types.Scope, lost: list[str] | None
    ) -> list[Any]:
        return [who.Many().with_current_names(value[0], scope, lost), value[1]]

    def write(self, value: list[Any], translator: Translator) -> list[str]:
        [names] = who.Many().write(value[0], translator)
        [outcome] = self._OUTCOME.write(value[1], translator)
        return [f"{names}={outcome}"]


Ide4Work = WorkingState[Rules]
Fighter = Character[Sheet]
Each = Annotated[Fighter, who.Each()]
One = Annotated[Fighter, who.One()]

Outcome = Annotated[ide4_rules.Outcome, field_types.Word("outcome", ide4_rules.OUTCOMES)]
OwnOutcomes = Annotated[
    list[tuple[list[Fighter], ide4_rules.Outcome]], field_types.Repeated(OwnOutcome())
]
StrikeText = Annotated[str, StrikeWord()]
Quality = Annotated[int, field_types.NamedNumber("quality", "bonus")]
Effect = Annotated[str, EffectWord("effect", ruled=True)]
EffectOrWorn = Annotated[str, EffectWord("effect", [WORN], ruled=True)]
Steps = Annotated[Fraction, field_types.Ratio()]
Tier = Annotated[str, field_types.Word("tier", ruled=True)]
Degree = Annotated[str, field_types.Word("bleeding", ["none"], ruled=True)]
WoundName = Annotated[str, field_types.Text(hints="wound")]
Part = Annotated[str, field_types.Text(hints="part")]
