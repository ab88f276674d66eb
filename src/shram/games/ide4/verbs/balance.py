"""IDE4's `balance` command: each strike of each weapon card against each armour."""

from collections.abc import Sequence
from math import inf
from operator import mul
from pathlib import Path
from typing import Annotated, Any

from msgspec import UNSET
from msgspec.structs import asdict

from shram.core.disk import check_new_file, new_file
from shram.core.errors import Refusal
from shram.core.report import note
from shram.core.text import read_whole
from shram.engine import field_types
from shram.engine.attacks import Strike, Weapon
from shram.engine.state import State
from shram.engine.verb import missing, verb
from shram.engine.verbs.fields import Flag, Positive
from shram.games.ide4.rules.armor import after_effect, chance_to_hold
from shram.games.ide4.rules.hits import raw_damage
from shram.games.ide4.rules.values import OUTCOMES, Outcome, Rules
from shram.games.ide4.verbs.fields import EffectWord, StrikeWord, spell_strike
from shram.games.ide4.verbs.profile import ANY, USUAL_WEIGHTS, Weights
from shram.i18n import Translator
from shram.odds.inquiry import Inquiry
from shram.odds.views import Balance, BalanceRow
from shram.views.answers import bare_answer

MOST_ROWS = 5000
# A quick effect, or coverage and strength.
Defence = str | tuple[int, int]
# The default columns are no armour and the two of the book's examples.
_USUAL_ARMORS: list[Defence] = ["none", "half", (70, 50)]


class ArmorWord(EffectWord):
    """A field that takes coverage and strength, as in `70/50`, or a quick effect."""

    def read(self, raw: object, scope: field_types.Scope) -> str:
        coverage, slash, strength = field_types.as_text(raw).replace("\\", "/").partition("/")
        if not slash:
            return super().read(raw, scope)
        return f"{read_whole(coverage, 0)}/{read_whole(strength, 0)}"

    def use(self, value: str, state: State) -> Any:
        return tuple(map(int, value.split("/"))) if "/" in value else super().use(value, state)


_ARMOR = ArmorWord("effect", ruled=True)


@verb("odds", mode="calculation")
def balance(
    inquiry: Inquiry,
    *,
    armor: Annotated[list[Defence], field_types.Repeated(_ARMOR)] | None = None,
    outcomes: Weights | None = None,
    hp: Positive | None = None,
    file: Annotated[Path, field_types.File()] | None = None,
    force: Flag = False,
) -> Balance:
    if force and not file:
        raise missing("balance", "file")
    state, translator = inquiry.state, inquiry.translator
    assert isinstance(state.rules, Rules)
    stored = state.details.chances and state.details.chances.outcomes[ANY]
    weights, hp = outcomes or stored or USUAL_WEIGHTS, hp or state.rules.health.max_hp
    rows = _rows(state, list(dict.fromkeys(armor or _USUAL_ARMORS)), weights, hp, translator)
    origin = None if outcomes or stored else "default"
    notes = [note("assumed.outcomes", origin=origin, weights=list(weights))]
    if any(card.inflicts for card in state.weapons.values()):
        notes.append(note("effects-left-out"))
    if file:
        notes.append(note("exported", path=str(file)))
    common = bare_answer(
        "balance", state, translator, notes, preview=inquiry.preview if file else UNSET
    )
    answer = Balance(**asdict(common), hp=hp, balance=rows)
    if file:
        _save(answer, file, inquiry, overwrite=force)
    return answer


def _spelled(armor: Defence, translator: Translator) -> tuple[str, str]:
    """Return the armour's identifier and its translated text."""
    if not isinstance(armor, str):
        return (text := f"{armor[0]}/{armor[1]}"), text
    text = (
        translator.say("balance.no-armor")
        if armor == "none"
        else _ARMOR.write(armor, translator)[0]
    )
    return armor, text


def _rows(
    state: State, armors: list[Defence], weights: Sequence[int], hp: int, translator: Translator
) -> list[BalanceRow]:
    from shram.odds.attacks import attacks_to_drop

    rules = state.rules
    assert isinstance(rules, Rules)
    strikes = [(card, each) for _, card in sorted(state.weapons.items()) for each in card.strikes]
    if not strikes:
        raise Refusal("nothing-to-do.balance")
    if len(strikes) * len(armors) > MOST_ROWS:
        raise Refusal("too-large.balance")

    # For each strike and then each armour, the damage of each outcome.
    losses = []
    for card, strike in strikes:
        raw = tuple(_damage(each, strike, card, rules) for each in OUTCOMES)
        for armor in armors:
            quick = isinstance(armor, str) and armor
            losses.append(tuple(n and after_effect(n, quick, rules) for n in raw) if quick else raw)
    distinct = list(dict.fromkeys(losses))
    attacks = dict(zip(distinct, attacks_to_drop(hp, distinct, weights), strict=True))

    # Worn armour either stops a whole hit or lets it through, so it only scales the results.
    passing = {
        a: 1.0 if isinstance(a, str) else float(1 - chance_to_hold(*a, rules)) for a in armors
    }
    armor_names = {each: _spelled(each, translator) for each in armors}
    rows, remaining = [], iter(losses)
    for card, strike in strikes:
        strike_id = strike.name or spell_strike(strike)
        strike_text = strike.name or StrikeWord().write(strike_id, translator)[0]
        for armor in armors:
            loss, share, (armor_id, armor_text) = (
                next(remaining),
                passing[armor],
                armor_names[armor],
            )
            damage = sum(map(mul, loss, weights)) / sum(weights) * share
            needed = attacks[loss] / share if share and attacks[loss] != inf else None
            rows.append(
                BalanceRow(card.name, strike_id, armor_id, damage, needed, strike_text, armor_text)
            )
    return rows


def _damage(outcome: Outcome, strike: Strike, card: Weapon, rules: Rules) -> int:
    if not rules.bands[outcome]:
        return 0
    step = raw_damage(outcome, strike.mechanism, strike.contribution, card.quality, None, rules)
    return int(step.value)


def _save(answer: Balance, file: Path, inquiry: Inquiry, *, overwrite: bool) -> None:
    from shram.exchange.exports import write_figures

    translator = inquiry.translator
    title, rows = translator.say("balance.title"), answer.rows(translator)
    data = write_figures(title, rows, file.suffix, translator)
    check_new_file(file, overwrite=overwrite)
    if not inquiry.preview:
        with new_file(file, overwrite=overwrite) as draft:
            draft.write_bytes(data)
