"""Time passing for a character under effects, so that one long rest equals its parts.

The time is cut wherever an effect ends or changes its stage. Within a piece, each moment at which
an effect acts is played in turn, but for two shortcuts that keep a long rest quick: moments that
would change nothing are skipped, and a sheet that repeats itself skips the whole repetitions.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from typing import Generic, NamedTuple

from msgspec.structs import replace

from shram.core.errors import Refusal
from shram.core.report import Note, note
from shram.engine import effects
from shram.engine.decide import WorkingState
from shram.engine.effect_cards import Affliction, EffectClock
from shram.engine.effects import Effect
from shram.engine.field_types import Amount, DiceAmount
from shram.engine.game import S
from shram.engine.state import Character, Condition

# The limits on one command, for all characters together.
MOST_MOMENTS, MOST_DICE = 100_000, 10_000
# After how many more ends of round a condition stops acting. None if it has no end.
RoundsLeft = Callable[[Condition], int | None]


class _Ticker(NamedTuple):
    """An effect that changes health at `first`, and then every `period` seconds."""

    effect: Effect
    first: int
    period: int

    def next_after(self, now: int) -> int:
        return now + (self.first - now - 1) % self.period + 1


class EffectTimeline(Generic[S]):
    """Plays one character's effects through a stretch of time, in seconds from its start."""

    def __init__(
        self, work: WorkingState, character: Character[S], rounds_left: RoundsLeft
    ) -> None:
        self._work, self._state, self._game = work, work.state, work.state.game
        self._character, self._rounds_left = character, rounds_left
        self._round = self._state.rules.clock.round_seconds
        self._clocks = {clock.key: clock for clock in character.effect_clocks}
        self._sheet, self._now, self._heals = character.sheet, 0, True
        # What each effect has taken and given, by its name and by `harm` or `heal`.
        self._totals: Counter[tuple[str, str]] = Counter()

    def run(self, seconds: int) -> None:
        self._work.dice.owner = self._character.id
        while self._now < seconds:
            self._count_moment()
            self._run_piece(seconds)
        clocks = tuple(self._clocks[key] for key in sorted(self._clocks))
        self._work.update(self._character, sheet=self._sheet, effect_clocks=clocks)
        self._work.tell(self._character, *self._notes())

    def _run_piece(self, seconds: int) -> None:
        present = effects.effects_on(self._state, replace(self._character, sheet=self._sheet))
        ends = [(effect, self._end_of(effect, seconds)) for effect in present]
        active = [effect for effect, end in ends if end > self._now]
        end = min([seconds, *(end for _, end in ends if end > self._now)])
        self._heals = not any(effect.line.stops_recovery for effect in active)
        tickers = [self._ticker(effect) for effect in active if effect.changes_health]
        if tickers and self._game.feels_effects(self._sheet):
            self._play_ticks(tickers, end)
        self._move_to(end)
        for effect, first, period in tickers:
            if effect.line.each:
                gone = (end - first) % period
                self._clocks[effect.key] = EffectClock(effect.key, effect.stage, gone)

    def _end_of(self, effect: Effect, seconds: int) -> int:
        source = effect.source
        if isinstance(source, Affliction):
            left = source.seconds_to_stage(source.stage + 1)
            return self._now + left if left else seconds
        rounds = self._rounds_left(source)
        return seconds if rounds is None else rounds * self._round - self._into_round(0)

    def _into_round(self, time: int) -> int:
        return (self._state.table.seconds + time) % self._round

    def _ticker(self, effect: Effect) -> _Ticker:
        if not (each := effect.line.each):
            return _Ticker(
                effect, self._now + self._round - self._into_round(self._now), self._round
            )
        clock = self._clocks.get(effect.key)
        gone = clock.gone % each if clock and clock.stage == effect.stage else 0
        return _Ticker(effect, self._now + each - gone, each)

    def _play_ticks(self, tickers: list[_Ticker], end: int) -> None:
        lines = [ticker.effect.line for ticker in tickers]
        has_dice = any(isinstance(each, str) for line in lines for each in (line.damage, line.heal))
        seen: dict[Hashable, tuple[int, Counter[tuple[str, str]]]] = {}
        while (moment := self._next_moment(tickers, end)) <= end:
            self._count_moment()
            # An effect acts just before whatever else that second brings, such as its own end.
            self._move_to(moment - 1)
            for ticker in tickers:
                if ticker.next_after(moment - 1) == moment:
                    self._act(ticker.effect)
            self._move_to(moment)
            if has_dice:
                continue
            phases = [ticker.next_after(moment) - moment for ticker in tickers]
            cycle_key = self._sheet, self._into_round(moment), *phases
            if cycle_key in seen:
                self._skip_repetitions(*seen[cycle_key], end)
                seen.clear()
            seen[cycle_key] = self._now, self._totals.copy()

    def _skip_repetitions(
        self, since: int, totals_then: Counter[tuple[str, str]], end: int
    ) -> None:
        times = (end - self._now) // (self._now - since)
        self._now += times * (self._now - since)
        for key, total in self._totals.items():
            self._totals[key] = total + times * (total - totals_then[key])

    def _next_moment(self, tickers: list[_Ticker], end: int) -> int:
        """The next tick that can change the sheet, or a time past `end` if there is none.

        Between ticks health only rises or only falls, so a binary search finds it.
        """

        def matters(time: int) -> bool:
            later = self._sheet_at(time)
            return self._is_dead(later) or any(self._can_act(t.effect, later) for t in tickers)

        if self._is_dead(self._sheet):
            return end + 1
        if matters(self._now):
            return min(ticker.next_after(self._now) for ticker in tickers)
        if not matters(end):
            return end + 1
        quiet_until = self._now + bisect_left(range(self._now, end), True, key=matters)
        return min(ticker.next_after(quiet_until) for ticker in tickers)

    def _can_act(self, effect: Effect, sheet: S) -> bool:
        line = effect.line
        changes = (("harm", line.damage), ("heal", line.heal))
        return any(amount and self._changed(effect, way, sheet, 1)[1] for way, amount in changes)

    def _act(self, effect: Effect) -> None:
        for way, amount in (("harm", effect.line.damage), ("heal", effect.line.heal)):
            if not amount or self._is_dead(self._sheet):
                continue
            # Dice are rolled only if the least amount would change anything.
            if self._changed(effect, way, self._sheet, 1)[1] and (size := self._roll(amount)) > 0:
                self._sheet, done = self._changed(effect, way, self._sheet, size)
                self._totals[effect.card.name, way] += done

    def _changed(self, effect: Effect, way: str, sheet: S, amount: int) -> tuple[S, int]:
        state, kind = self._state, effect.line.damage_type
        if way == "harm":
            return self._game.suffer(sheet, amount, kind, state.table.scene, state.rules)
        return self._game.regain(sheet, amount, kind, state.rules)

    def _roll(self, written: int | str) -> int:
        amount = Amount().use(written, self._state)
        if not isinstance(amount, DiceAmount):
            return amount
        if len(self._work.dice.rolls) > MOST_DICE:
            raise Refusal("too-large.effect-dice", most=MOST_DICE)
        return amount.roll(self._work.dice, "effect")

    def _sheet_at(self, time: int) -> S:
        if time == self._now:
            return self._sheet
        into_round, rules = self._into_round(self._now), self._state.rules
        sheet: S = self._game.pass_time(
            self._sheet, time - self._now, into_round, rules, heals=self._heals
        )
        return sheet

    def _move_to(self, time: int) -> None:
        self._sheet, self._now = self._sheet_at(time), time

    def _is_dead(self, sheet: S) -> bool:
        return self._game.state_of(sheet, self._state.rules) == "dead"

    def _count_moment(self) -> None:
        self._work.effect_moments += 1
        if self._work.effect_moments > MOST_MOMENTS:
            raise Refusal("too-large.effects", most=MOST_MOMENTS)

    def _notes(self) -> Iterator[Note]:
        for (name, way), total in self._totals.items():
            key = "effect-dealt" if way == "harm" else "effect-healed"
            if self._game.damage_types:
                yield note(f"{key}.boxes", effect=name, amount=total)
            else:
                yield note(key, effect=name, amount=total)
