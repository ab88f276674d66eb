"""IDE4: weapons against armours."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from math import inf
from operator import mul
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from msgspec import UNSET
from msgspec.structs import asdict

from shram.core.errors import Refusal
from shram.core.report import note
from shram.core.text import read_whole
from shram.engine import field_types
from shram.engine.attacks import Strike, Weapon
from shram.engine.state import State
from shram.engine.verb import missing, verb
from shram.engine.verbs.fields import Flag, Positive
from shram.games.ide4.rules.armor import after_effect, chance_to_hold
from shram.games.ide4.rules.hits import raw_by_outcome
from shram.games.ide4.rules.values import Rules
from shram.games.ide4.verbs.fields import EffectWord, StrikeWord, spell_strike
from shram.games.ide4.verbs.profile import ANY, USUAL_WEIGHTS, Weights
from shram.i18n import Translator
from shram.odds.inquiry import Inquiry
from shram.odds.views import Balance, BalanceRow
from shram.views.answers import bare_answer

# No armour, and the two of the book's examples.
_USUAL_ARMORS: list[str | tuple[int, int]] = ["none", "half", (70, 50)]


class ArmorWord(EffectWord):
    """`70/50`, or a quick effect."""

    def read(self, raw: Any, scope: field_types.Scope) -> str:
        coverage, slash, strength = field_types.as_text(raw).replace("\\", "/").partition("/")
        if not slash:
            return super().read(raw, scope)
        return f"{read_whole(coverage, 0)}/{read_whole(strength, 0)}"

    def use(self, value: Any, state: State) -> Any:
        return tuple(map(int, value.split("/"))) if "/" in value else super().use(value, state)


_ARMOR = ArmorWord("effect", ruled=True)


@verb("odds", mode="calculation")
def balance(
    inquiry: Inquiry,
    *,
    armor: Annotated[list[str | tuple[int, int]], field_types.Repeated(_ARMOR)] | None = None,
    outcomes: Weights | None = None,
    hp: Positive | None = None,
    file: Annotated[Path, field_types.File()] | None = None,
    force: Flag = False,
) -> Balance:
    from shram.games.ide4.verbs.balance import figures

    if force and not file:
        raise missing("balance", "file")
    state, translator = inquiry.state, inquiry.translator
    assert isinstance(state.rules, Rules)
    stored = state.details.chances and state.details.chances.outcomes[ANY]
    weights, hp = outcomes or stored or USUAL_WEIGHTS, hp or state.rules.health.max_hp
    armors = {each: _spelled(each, translator) for each in armor or _USUAL_ARMORS}
    strikes: dict[Strike, tuple[str, str]] = {}
    rows = []
    for each in figures(state, list(armors), weights, hp):
        if each.strike not in strikes:
            spelled, name = spell_strike(each.strike), each.strike.name
            strikes[each.strike] = (
                name or spelled,
                name or StrikeWord().write(spelled, translator)[0],
            )
        (strike, strike_text), (spelled, shown) = strikes[each.strike], armors[each.armor]
        numbers = each.damage, each.attacks
        rows.append(BalanceRow(each.weapon.name, strike, spelled, *numbers, strike_text, shown))
    origin = None if outcomes or stored else "default"
    notes = [note("assumed.outcomes", origin=origin, weights=list(weights))]
    if file:
        notes.append(note("exported", path=str(file)))
    common = bare_answer(
        "balance", state, translator, notes, preview=inquiry.preview if file else UNSET
    )
    answer = Balance(**asdict(common), hp=hp, balance=rows)
    if file:
        _save(answer, file, inquiry, overwrite=force)
    return answer


def _spelled(armor: str | tuple[int, int], translator: Translator) -> tuple[str, str]:
    """For a program, and for the reader."""
    if not isinstance(armor, str):
        return (text := f"{armor[0]}/{armor[1]}"), text
    text = (
        translator.say("balance.no-armor")
        if armor == "none"
        else _ARMOR.write(armor, translator)[0]
    )
    return armor, text


def _save(answer: Balance, file: Path, inquiry: Inquiry, *, overwrite: bool) -> None:
    from shram.core.disk import check_new_file, new_file
    from shram.exchange.exports import write_figures

    translator = inquiry.translator
    data = write_figures(
        translator.say("balance.title"), answer.rows(translator), file.suffix, translator
    )
    check_new_file(file, overwrite=overwrite)
    if not inquiry.preview:
        with new_file(file, overwrite=overwrite) as draft:
            draft.write_bytes(data)


MOST_ROWS = 5000
# A quick effect, or coverage and strength.
Defence = str | tuple[int, int]


class Figures(NamedTuple):
    weapon: Weapon
    strike: Strike
    armor: Defence
    damage: float
    attacks: float | None


def figures(
    state: State, armors: Sequence[Defence], weights: Sequence[int], hp: int
) -> list[Figures]:
    from shram.odds.attacks import attacks_to_drop

    rules = state.rules
    assert isinstance(rules, Rules)
    strikes = [(card, each) for _, card in sorted(state.weapons.items()) for each in card.strikes]
    if not strikes:
        raise Refusal("nothing-to-do.balance")
    if len(strikes) * len(armors) > MOST_ROWS:
        raise Refusal("too-large.balance")

    # Armour that holds stops the whole hit, so it only thins the attacks out.
    through = {
        armor: float(1 - (Fraction(0) if isinstance(armor, str) else chance_to_hold(*armor, rules)))
        for armor in armors
    }
    cases, losses = list(product(strikes, armors)), []
    for card, strike in strikes:
        raw = tuple(raw_by_outcome(strike.mechanism, strike.contribution, card.quality, rules))
        for armor in armors:
            quick = isinstance(armor, str) and armor
            losses.append(tuple(n and after_effect(n, quick, rules) for n in raw) if quick else raw)
    unlike = list(dict.fromkeys(losses))
    attacks = dict(zip(unlike, attacks_to_drop(hp, unlike, weights), strict=True))
    found = []
    for ((card, strike), armor), row in zip(cases, losses, strict=True):
        share = through[armor]
        mean = sum(map(mul, row, weights)) / sum(weights)
        needed = attacks[row] / share if share and attacks[row] != inf else None
        found.append(Figures(card, strike, armor, mean * share, needed))
    return found
