"""Draws the answers of the verbs about odds."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil

from shram.cli import gauges
from shram.cli.charts import ChanceBar, chart, decimal, interval
from shram.cli.styled_text import StyledLine, styled, wrapped
from shram.core.records import Sentence
from shram.core.text import some
from shram.i18n import Translator, capital
from shram.odds.verbs import Chances, Profiles, ProfileView
from shram.odds.views import AttackOdds, Balance, Danger, DuelOdds, Number, Share, Simulation
from shram.views.notes import NoteView

_MINOR_NOTES = ("assumed", "left-out")
_MOST_BARS = 10
_STEPS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)
# Rarer damage than this is drawn as one bar.
_RARE = 0.005


def odds_lines(
    answer: AttackOdds | DuelOdds | Simulation | Profiles | Chances | Balance,
    translator: Translator,
) -> Iterator[StyledLine]:
    match answer:
        case AttackOdds():
            yield from _odds(answer, translator)
        case DuelOdds():
            yield from _duel(answer, translator)
        case Simulation():
            yield from _simulate(answer, translator)
        case Profiles():
            yield from _profiles(answer, translator)
        case Chances(chances=chances):
            yield from wrapped("", styled(translator.say("odds.chances"), "bold"))
            for line in (
                chances.lines(translator) if chances else [translator.say("odds.no-chances")]
            ):
                yield from wrapped("  ", StyledLine(line))
        case Balance():
            yield from _balance(answer, translator)
    if answer.notes:
        yield StyledLine()
        yield from _notes(answer.notes)


def _notes(notes: Sequence[NoteView]) -> Iterator[StyledLine]:
    """Joins the notes of one kind about one character into a paragraph."""
    paragraphs: dict[tuple[str, str | None], list[str]] = {}
    for note in notes:
        texts = paragraphs.setdefault((note.code, note.name), [])
        text = note.text
        texts.append(str(Sentence(None, capital(text.body), text.mark) if texts else text))
    for (code, _), texts in sorted(paragraphs.items(), key=lambda each: each[0][0] in _MINOR_NOTES):
        style = "dim" if code in _MINOR_NOTES else "yellow"
        yield from wrapped("", styled(" ".join(texts), style), 2)


def _odds(answer: AttackOdds, translator: Translator) -> Iterator[StyledLine]:
    yield from gauges.sheet_line(answer.characters[0], translator)
    mean = _amount(answer.mean_damage, translator)
    yield from _heading(translator.say(f"odds.damage.{answer.unit}", mean=mean))
    yield from chart(_damage(answer, translator), translator)
    yield from _heading(translator.say("odds.states"))
    states = [
        _bar(gauges.state_word(each.state, translator.word("state", each.state)), each.chance)
        for each in answer.states
    ]
    yield from chart(states, translator)
    curve, expected = answer.down_within, answer.expected_attacks
    if expected is None and not any(map(_value, curve)):
        yield from _heading(
            translator.say("odds.never" if _is_harmless(answer) else "odds.not-soon")
        )
        return
    if expected is not None and not _value(expected):
        return
    if expected is None:
        yield from _heading(translator.say("odds.down.maybe"))
    else:
        yield from _heading(translator.say("odds.down", attacks=_amount(expected, translator)))
    last = next((n for n, each in enumerate(curve, 1) if _value(each) > 0.999), len(curve))
    step = next(each for each in _STEPS if last <= each * (_MOST_BARS + 2))
    shown = [*range(step, last, step), last]
    bars = [
        _bar(StyledLine(translator.say("odds.attacks", n=n)), curve[n - 1], "red") for n in shown
    ]
    yield from chart(bars, translator)


def _is_harmless(answer: AttackOdds) -> bool:
    return not any(each.value for each in answer.damage)


def _damage(answer: AttackOdds, translator: Translator) -> list[ChanceBar]:
    """Makes the damage chart's bars. A dice pool's rare extremes are merged into the end bars."""
    damage = answer.damage
    if answer.unit != "points":
        return [_bar(StyledLine(translator.number(each.value)), each.chance) for each in damage]
    values = [_value(each.chance) for each in damage]
    rare = min(_RARE, max(values))
    common = [n for n, value in enumerate(values) if value >= rare]
    first, last = common[0], min(common[-1] + 1, len(damage) - 1)
    step = ceil((last - first) / _MOST_BARS) or 1
    starts = [0, *range(first + step, last, step), last] if last else [0]
    bars = []
    for start, end in zip(starts, [*starts[1:], len(damage)], strict=True):
        low, high = damage[start].value, damage[end - 1].value
        label = f"{low}–{high}" if high > low else str(low)
        label = f"{low}+" if damage[end - 1].or_more else label
        chances = [each.chance for each in damage[start:end]]
        bars.append(_bar(StyledLine(label), chances[0] if len(chances) == 1 else _sum(chances)))
    return bars


def _sum(chances: Sequence[Number]) -> float:
    return min(1.0, float(sum(map(Fraction, chances))))


def _duel(answer: DuelOdds, translator: Translator) -> Iterator[StyledLine]:
    for sheet in answer.characters:
        yield from gauges.sheet_line(sheet, translator)
    draw, rounds = _value(answer.draw), answer.rounds
    if rounds is None and not any(map(_value, answer.wins.values())):
        yield from _heading(translator.say("odds.stalemate"))
        return
    yield from _heading(translator.say("odds.wins"))
    bars = [_bar(styled(name, "bold"), chance, "green") for name, chance in answer.wins.items()]
    if draw:
        bars.append(_bar(StyledLine(translator.say("odds.draw")), answer.draw, "yellow"))
    yield from chart(bars, translator)
    if rounds is None:
        yield from _heading(translator.say("odds.endless"))
    else:
        yield from _heading(translator.say("odds.rounds", rounds=_amount(rounds, translator)))


def _simulate(answer: Simulation, translator: Translator) -> Iterator[StyledLine]:
    def bar(label: StyledLine, share: Share, colour: str) -> ChanceBar:
        return ChanceBar(label, share.chance, colour, interval(share.low, share.high, translator))

    titles = [translator.say("odds.side", n=n) for n in (1, 2)]
    if isinstance(answer, Danger):
        titles = [translator.say("odds.ours"), translator.say("odds.foes")]
    sides = list(zip(titles, answer.sides, strict=True))
    for title, side in sides:
        yield from wrapped(styled(f"{title}: ", "bold"), StyledLine(", ".join(some(side.names))))
    yield from _heading(translator.say("odds.fights", n=answer.fights))
    bars = [bar(StyledLine(title), side, "green") for title, side in sides]
    if answer.draw.chance:
        bars.append(bar(StyledLine(translator.say("odds.draw")), answer.draw, "yellow"))
    yield from chart(bars, translator)
    for number, (title, side) in enumerate(sides):
        yield from _heading(translator.say("odds.side-down", side=title))
        own = [each for each in answer.down if each.side == number]
        bars = [bar(StyledLine(each.name), each, "red") for each in own]
        if len(own) > 1:
            bars.append(bar(styled(translator.say("odds.anyone"), "bold"), side.any_down, "red"))
        yield from chart(bars, translator)
    if rounds := answer.rounds:
        mean, margin = decimal(rounds.mean, translator), rounds.high - rounds.mean
        shown = f"{mean} ± {decimal(margin, translator)}" if margin >= 0.05 else mean
        yield from _heading(translator.say("odds.rounds", rounds=shown))


def _balance(answer: Balance, translator: Translator) -> Iterator[StyledLine]:
    """Draws a row for each strike, and a column for each armour."""
    yield from wrapped("", styled(translator.say("balance.heading", hp=answer.hp), "bold"))
    armors = list({each.armor: each.armor_text for each in answer.balance}.values())
    rows = [[StyledLine(), *(styled(text, "dim") for text in armors)]]
    for start in range(0, len(answer.balance), len(armors)):
        cases = answer.balance[start : start + len(armors)]
        row = [StyledLine((cases[0].weapon, "bold"), f" {cases[0].strike_text}")]
        for each in cases:
            attacks = "∞" if each.attacks is None else decimal(each.attacks, translator)
            row.append(StyledLine(f"{decimal(each.damage, translator):>5} · ", (attacks, "cyan")))
        rows.append(row)
    widths = [max(cell.width for cell in column) for column in zip(*rows, strict=True)]
    for row in rows:
        yield StyledLine("   ").join(
            cell.padded(width) for cell, width in zip(row, widths, strict=True)
        )


def _profiles(answer: Profiles, translator: Translator) -> Iterator[StyledLine]:
    alike: list[tuple[ProfileView | None, list[str]]] = []
    for each in answer.profiles:
        if not alike or alike[-1][0] != each.profile:
            alike.append((each.profile, []))
        alike[-1][1].append(each.name)
    for profile, names in alike:
        yield from wrapped("", styled(", ".join(some(names)), "bold"))
        for line in profile.lines(translator) if profile else [translator.say("odds.no-profile")]:
            yield from wrapped("  ", StyledLine(line))


def _heading(text: str) -> Iterator[StyledLine]:
    yield StyledLine()
    yield from wrapped("", styled(text, "bold"))


def _value(number: Number) -> float:
    return float(Fraction(number))


def _bar(label: StyledLine, chance: Number, colour: str = "cyan") -> ChanceBar:
    return ChanceBar(label, _value(chance), colour, chance if isinstance(chance, str) else "")


def _amount(number: Number, translator: Translator) -> str:
    """Formats a rounded number, with its exact fraction if that is short enough to print."""
    rounded = decimal(_value(number), translator)
    fits = isinstance(number, str) and "/" in number and len(number) < 400
    return translator.say("odds.exactly", rounded=rounded, exact=number) if fits else rounded
