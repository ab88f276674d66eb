"""Loading the rules, and refusing house rules whose values contradict each other."""

from collections.abc import Mapping
from functools import cache
from itertools import pairwise
from pathlib import Path

from shram.core.errors import Refusal
from shram.core.house import must_be_one_of, with_house
from shram.core.rulebook import RuleBook, read_stock
from shram.core.text import fold_keyword
from shram.games.ide4.rules.values import Rules
from shram.i18n import Translator

_STOCK_STATES = ("grazed", "wounded", "severe", "critical")
# Words that commands and sheets already give another meaning.
_RESERVED = {
    "states": ("normal", "dying", "dead", "whole", "out"),
    "rungs": ("dying", "dead"),
    "mechanisms": ("unarmed",),
    "effects": ("worn", "gap", "held", "pierced"),
    "bleeding": ("none",),
    "severities": ("usual",),
    "conditions": ("wounded", "bleeding", "dying"),
}


def check(rules: Rules) -> None:
    for table, words in _RESERVED.items():
        for word in words:
            if word in getattr(rules, table):
                raise Refusal("bad-rules.reserved", key=f"{table}.{word}")
    _check_unarmed(rules)
    _check_limits(rules)
    _check_references(rules)
    _check_ladders(rules)
    ranks = sorted(rules.bleeding.items(), key=lambda row: -row[1].rank)
    _descending([(f"bleeding.{degree}.rank", rule.rank) for degree, rule in ranks])
    _at_most("wear.heavy.up_to", rules.wear["heavy"].up_to, rules.wear["light"].up_to)
    _at_most("wear.light.up_to", rules.wear["light"].up_to, rules.armor.wear_die)
    weapons = rules.weapons
    _at_most(
        "weapons.lowest_contribution", weapons.lowest_contribution, weapons.highest_contribution
    )
    for effect, rule in rules.effects.items():
        if rule.share > 1:
            raise Refusal("bad-rules.at-most", key=f"effects.{effect}.share", most=1)


def _check_unarmed(rules: Rules) -> None:
    """It is typed where a mechanism is, but has no row among them."""
    taken = set(map(fold_keyword, Translator("en").spellings("mechanism", "unarmed")))
    for key, mechanism in rules.mechanisms.items():
        for name in (key, *mechanism.names):
            if fold_keyword(name) in taken:
                raise Refusal("bad-rules.name", key=f"mechanisms.{key}", text=name, other="unarmed")


def _check_limits(rules: Rules) -> None:
    for states in (_STOCK_STATES, rules.state_order()[1:-1]):
        _descending([(f"states.{state}.limit", rules.states[state].limit) for state in states])
    if not rules.health.absolute_limits:
        for state, rule in rules.states.items():
            _at_most(f"states.{state}.limit", rule.limit, 99)


def _check_references(rules: Rules) -> None:
    degrees = ["none", *rules.bleeding]
    must_be_one_of("unarmed.mechanism", rules.unarmed.mechanism, rules.mechanisms)
    must_be_one_of("care.usual_severity", rules.care.usual_severity, rules.severities)
    for name, mechanism in rules.mechanisms.items():
        must_be_one_of(f"mechanisms.{name}.triumph_bleeding", mechanism.triumph_bleeding, degrees)
        for suggested in mechanism.wounds:
            must_be_one_of(f"mechanisms.{name}.wounds", suggested, rules.wounds)
    for name, wound in rules.wounds.items():
        must_be_one_of(f"wounds.{name}.severity", wound.severity, ["usual", *rules.severities])
        must_be_one_of(f"wounds.{name}.bleeding", wound.bleeding, degrees)


def _check_ladders(rules: Rules) -> None:
    for name, rung in rules.rungs.items():
        states = ["dying"] if name == "out" else rules.state_order()[:-1]
        must_be_one_of(f"rungs.{name}.state", rung.state, states)
    for name, tier in rules.tiers.items():
        key, rungs = f"tiers.{name}.rungs", tier.rungs
        for step in rungs:
            must_be_one_of(key, step, rules.rungs)
        if rungs and name in ("full", "boss"):
            raise Refusal("bad-rules.no-ladder", key=key)
        if rungs and (rungs[0], rungs[-1], len(set(rungs))) != ("whole", "out", len(rungs)):
            raise Refusal("bad-rules.ladder", key=key)


def _descending(values: list[tuple[str, int]]) -> None:
    for (above, high), (key, low) in pairwise(values):
        if low >= high:
            raise Refusal("bad-rules.order", key=key, value=low, other=above, limit=high)


def _at_most(key: str, value: int, most: int) -> None:
    if value > most:
        raise Refusal("bad-rules.at-most", key=key, most=most)


@cache
def stock_book() -> RuleBook:
    return read_stock(Path(__file__).with_name("rules.toml"))


@cache
def _stock_rules() -> Rules:
    return stock_book().rules(Rules)


def load_rules(house: Mapping[str, object] | None = None) -> Rules:
    """The game's rules, with a table's own values (shaped like a house-rule file) on top."""
    if not house:
        return _stock_rules()
    return with_house(stock_book(), house, Rules, check).rules(Rules)
