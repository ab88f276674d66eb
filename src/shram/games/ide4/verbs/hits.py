"""IDE4: hits and plain damage."""

from msgspec.structs import replace

from shram.core.errors import NotUnderstood, Refusal
from shram.core.report import note, prompt
from shram.core.text import find_keyword, fold, keyword, matches, nearest
from shram.engine.entries import Blow
from shram.engine.state import State
from shram.engine.verb import missing, verb
from shram.engine.verbs.fields import Amount
from shram.engine.weapons import Strike, Weapon
from shram.games.ide4.rules import health, hits, prompts
from shram.games.ide4.rules.bosses import is_defeated
from shram.games.ide4.rules.sheet import is_helpless
from shram.games.ide4.rules.weapons import UNARMED
from shram.games.ide4.verbs.care import note_steps_too
from shram.games.ide4.verbs.fields import (
    Card,
    Degree,
    Each,
    Effect,
    EffectOrWorn,
    Fighter,
    Ide4Play,
    One,
    Outcome,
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
from shram.i18n import Speaker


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
        speaker = Speaker("en", state.rules.names())
        meant = find_keyword(word, "mechanism", (s.mechanism for s in card.strikes), speaker)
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
    speaker = Speaker("en", state.rules.names())
    return bool(find_keyword(split_strike(text)[0], "mechanism", [UNARMED], speaker))


@verb("harm", mode="ask", standalone=True)
def calc(
    play: Ide4Play,
    outcome: Outcome,
    strike: StrikeText,
    *,
    quality: Quality | None = None,
    armor: Effect | None = None,
) -> None:
    chosen = read_strike(strike, play.state)
    rules = replace(play.rules, health=replace(play.rules.health, floor_at_zero=False))
    result = hits.hit(
        None,
        outcome,
        chosen.mechanism,
        contribution=chosen.contribution,
        quality=quality,
        armor=armor,
        rules=rules,
    )
    note_unusual(play, chosen)
    play.blows.append(Blow(result.raw, result.lost, result.armor, result.steps))


@verb("harm", players=True)
def hit(
    play: Ide4Play,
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
) -> None:
    if part and not wound:
        raise missing("hit", "wound")
    if by and by.sheet.death:
        raise Refusal("dead.attacker", name=by.name)
    card = weapon or play.state.weapon_of(by)
    if card and not weapon and is_unarmed(strike, card, play.state):
        card = None
    chosen = choose_strike(strike, card, play.state)
    if chosen and strike:
        play.spell_out(strike=_spelled(chosen, strike, card))
    play.take_action()
    if by and not play.blows and (is_helpless(by.sheet) or is_defeated(by.sheet)):
        play.tell(by, note("cannot-act.attacker"))
    if chosen and not card and not play.blows:
        note_unusual(play, chosen)
    mechanism = chosen.mechanism if chosen else None
    result = hits.hit(
        who.sheet,
        outcome,
        mechanism,
        contribution=chosen.contribution if chosen else 0,
        quality=card.quality if card and quality is None else quality,
        armor=armor,
        steps=steps,
        dice=play.dice,
        rules=play.rules,
    )
    if outcome == "tragedy" and not play.blows:
        play.tell(by, prompt("tragedy"))
    _record(play, who, result, by.name if by else None, card.name if card else None)
    sheet = result.sheet
    if result.harmed:
        sheet = inflict(play, who, sheet, wound, part=part, bleeding=bleeding)
        if not (who.npc and sheet.rung == "out"):
            ask = {"wound": not wound, "bleeding": not bleeding}
            play.tell(who, *prompts.on_harm(sheet, outcome, mechanism, play.rules, **ask))
    elif wound or bleeding:
        play.tell(who, note("no-harm"))
    play.put(who, sheet)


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
    play: Ide4Play, who: Fighter, result: hits.Hit, by: str | None = None, card: str | None = None
) -> None:
    play.blows.append(Blow(result.raw, result.lost, result.armor, result.steps, who.name, by, card))
    for step in result.steps:
        if step.words.get("source") == "usual":
            play.tell(who, note("usual-armor", effect=step.words["effect"]))


@verb("harm", players=True)
def damage(
    play: Ide4Play,
    who: Each,
    amount: Amount,
    *,
    armor: EffectOrWorn | None = None,
    steps: Steps | None = None,
) -> None:
    play.take_action()
    if who.sheet.rung and steps is not None:
        play.put(who, health.lose(who.sheet, steps, play.rules))
        return
    note_steps_too(play, who, amount)
    result = hits.damage(who.sheet, amount, armor, play.rules, play.dice)
    if armor:
        _record(play, who, result)
    play.put(who, result.sheet)
