"""IDE4: hits and plain damage."""

from fractions import Fraction

from msgspec.structs import replace

from shram.core.errors import NotUnderstood, Refusal
from shram.core.report import note, prompt
from shram.core.text import find_keyword, fold, keyword, matches, nearest
from shram.engine import effects
from shram.engine.attacks import Strike, Weapon
from shram.engine.decide import must_be_targets, takes_half
from shram.engine.entries import Blow
from shram.engine.state import State
from shram.engine.verb import conflict, missing, verb
from shram.engine.verbs.afflictions import inflict_effect
from shram.engine.verbs.effects import Inflicted, card_named
from shram.engine.verbs.fields import Amount, Cause, Flag, Many
from shram.engine.verbs.weapons import Card
from shram.games.ide4.rules import health, hits, prompts
from shram.games.ide4.rules.bosses import is_defeated
from shram.games.ide4.rules.sheet import is_helpless
from shram.games.ide4.rules.values import UNARMED
from shram.games.ide4.verbs.care import note_steps_too
from shram.games.ide4.verbs.fields import (
    Degree,
    Each,
    Effect,
    EffectOrWorn,
    Fighter,
    Ide4Work,
    One,
    Outcome,
    OwnOutcomes,
    Part,
    Quality,
    Steps,
    StrikeText,
    WoundName,
    read_strike,
    spell_strike,
    split_strike,
)
from shram.games.ide4.verbs.gear import note_unusual
from shram.games.ide4.verbs.wounds import inflict
from shram.i18n import Translator


def choose_strike(text: str | None, card: Weapon | None, state: State) -> Strike | None:
    """With a weapon: one of its strikes, by name or by mechanism, or else its first."""
    if not card:
        return read_strike(text, state) if text else None
    if not text:
        return card.strikes[0]
    by_name = {fold(each.name or spell_strike(each)): each for each in card.strikes}
    found = matches(fold(text), by_name.items())
    if not found:
        word, contribution = split_strike(text)
        translator = Translator("en", state.rules.names())
        meant = find_keyword(word, "mechanism", (s.mechanism for s in card.strikes), translator)
        found = [
            s for s in card.strikes if s.mechanism in meant and contribution in (0, s.contribution)
        ]
    if len(found) == 1:
        return found[0]
    choices = [each.name or keyword("mechanism", each.mechanism) for each in found or card.strikes]
    close = nearest(text, (each.name for each in card.strikes if each.name))
    raise NotUnderstood(
        "unknown-strike", text=text, weapon=card.name, choices=choices, nearest=close
    )


def is_unarmed(text: str | None, card: Weapon, state: State) -> bool:
    if not text or any(fold(each.name or "").startswith(fold(text)) for each in card.strikes):
        return False
    translator = Translator("en", state.rules.names())
    return bool(find_keyword(split_strike(text)[0], "mechanism", [UNARMED], translator))


@verb("harm", mode="ask", standalone=True)
def calc(
    work: Ide4Work,
    outcome: Outcome,
    strike: StrikeText,
    *,
    quality: Quality | None = None,
    armor: Effect | None = None,
) -> None:
    chosen = read_strike(strike, work.state)
    rules = replace(work.rules, health=replace(work.rules.health, floor_at_zero=False))
    result = hits.hit(
        None,
        outcome,
        chosen.mechanism,
        contribution=chosen.contribution,
        quality=quality,
        armor=armor,
        rules=rules,
    )
    note_unusual(work, chosen)
    work.blows.append(Blow(result.raw, result.lost, result.armor, result.steps))


@verb("harm", players=True)
def hit(
    work: Ide4Work,
    who: Each,
    outcome: Outcome,
    strike: StrikeText | None = None,
    *,
    weapon: Card | None = None,
    by: One | None = None,
    quality: Quality | None = None,
    armor: EffectOrWorn | None = None,
    steps: Steps | None = None,
    wound: WoundName | None = None,
    part: Part | None = None,
    bleeding: Degree | None = None,
    no_card: Flag = False,
    inflict_: Inflicted | None = None,
    outcomes: OwnOutcomes | None = None,
) -> None:
    must_be_targets(work, [each for named, _ in outcomes or () for each in named])
    outcome = next(
        (own for named, own in reversed(outcomes or ()) if who.id in {c.id for c in named}), outcome
    )
    if no_card and weapon:
        raise conflict("no-card", "weapon")
    if part and not wound:
        raise missing("hit", "wound")
    if by and by.sheet.death:
        raise Refusal("dead.attacker", name=by.name)
    card = None if no_card else weapon or work.state.weapon_of(by)
    if card and not weapon and is_unarmed(strike, card, work.state):
        card = None
    chosen = choose_strike(strike, card, work.state)
    if chosen and strike:
        work.spell_out(strike=_spelled(chosen, strike, card))
    work.take_action()
    if by and not work.blows and _cannot_act(by, work.state):
        work.tell(by, note("cannot-act.attacker"))
    if chosen and not card and not work.blows:
        note_unusual(work, chosen)
    mechanism = chosen.mechanism if chosen else None
    result = hits.hit(
        who.sheet,
        outcome,
        mechanism,
        contribution=chosen.contribution if chosen else 0,
        quality=card.quality if card and quality is None else quality,
        armor=armor,
        steps=steps,
        dice=work.dice,
        rules=work.rules,
    )
    if outcome == "tragedy" and all(each.code != "tragedy" for each in work.notes):
        work.tell(by, prompt("tragedy"))
    _record(work, who, result, by.name if by else None, card.name if card else None)
    sheet = result.sheet
    if result.harmed:
        sheet = inflict(work, who, sheet, wound, part=part, bleeding=bleeding)
        if not (who.npc and sheet.rung == "out"):
            ask = {"wound": not wound, "bleeding": not bleeding}
            work.tell(who, *prompts.on_harm(sheet, outcome, mechanism, work.rules, **ask))
    elif wound or bleeding or inflict_:
        work.tell(who, note("no-harm"))
    work.put(who, sheet)
    if result.harmed:
        inflict_effect(work, who, card_named(work.state, inflict_), card)


def _cannot_act(attacker: Fighter, state: State) -> bool:
    sheet = attacker.sheet
    return is_helpless(sheet) or is_defeated(sheet) or effects.is_helpless(state, attacker)


def _spelled(chosen: Strike, typed: str, card: Weapon | None) -> str:
    """In full, and no narrower than it was typed, so that a replay fits a corrected card."""
    if chosen.name and fold(chosen.name).startswith(fold(typed)):
        return chosen.name
    if card and sum(each.mechanism == chosen.mechanism for each in card.strikes) == 1:
        names = (fold(each.name or "") for each in card.strikes)
        if not any(name.startswith(fold(chosen.mechanism)) for name in names):
            return chosen.mechanism
    return chosen.name or spell_strike(chosen)


def _record(
    work: Ide4Work, who: Fighter, result: hits.Hit, by: str | None = None, card: str | None = None
) -> None:
    work.blows.append(Blow(result.raw, result.lost, result.armor, result.steps, who.name, by, card))
    for step in result.steps:
        if step.words.get("source") == "usual":
            work.tell(who, note("usual-armor", effect=step.words["effect"]))


@verb("harm", players=True)
def damage(
    work: Ide4Work,
    who: Each,
    amount: Amount,
    *,
    armor: EffectOrWorn | None = None,
    steps: Steps | None = None,
    half: Many | None = None,
    cause: Cause | None = None,
) -> None:
    work.take_action()
    if takes_half(work, who, half):
        # A ladder keeps parts of a step.
        steps = (Fraction(amount) if steps is None else steps) / 2
        amount //= 2
    if who.sheet.rung and steps is not None:
        work.put(who, health.lose(who.sheet, steps, work.rules))
        return
    note_steps_too(work, who, amount)
    result = hits.damage(who.sheet, amount, armor, work.rules, work.dice)
    if armor:
        _record(work, who, result)
    work.put(who, result.sheet)
