"""Telling a scene's events as a chronicler would: plain blows summed up, and the rest in sentences.

It is told in the present tense, where Russian verbs have no gender, and a name is always the
subject, so that it needs no declining.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count, groupby
from typing import Literal, NamedTuple

from shram.engine.events import Event
from shram.engine.health_summary import HealthSummary
from shram.engine.numbering import split_number
from shram.engine.wounds import zone_of
from shram.exchange.book_events import BookEvent
from shram.i18n import Translator, capital, mid_sentence, printable
from shram.storage.chapters import Chapters
from shram.views.players import BEATEN

_MOST_NAMED = 10
_MOST_OF_A_KIND = 3
_SENTENCES_IN_A_PARAGRAPH = 6
# A shorter fight is not summed up.
_BLOWS_WORTH_COUNTING = 4
# How many wordings the catalogues have of `book.by`, `book.triumph` and `book.cast`.
_WORDINGS = 3


class Paragraph(NamedTuple):
    text: str
    kind: Literal["prose", "line", "secret"] = "prose"


class Scene(NamedTuple):
    title: str | None
    day: int
    paragraphs: list[Paragraph]


class _Deed(NamedTuple):
    """What befell someone. Those in a row whom the same befell share one sentence."""

    # Each is the end of a message's key, and what fills its blank.
    predicates: tuple[tuple[str, str], ...]
    attacker: str | None = None
    is_triumph: bool = False
    rescuer: str | None = None
    cause: str | None = None


class Chronicler:
    """Give it the scenes in their order."""

    def __init__(self, chapters: Chapters, translator: Translator, outset: int) -> None:
        """`outset` is the entry before which a newcomer is among those who set out together."""
        self._chapters, self._translator, self._outset = chapters, translator, outset
        self._blows_told, self._fights_told = count(), count()

    def scenes(self, events: Iterable[BookEvent]) -> list[Scene]:
        """Those in which there is anything to tell."""
        runs = (list(run) for _, run in groupby(events, lambda each: each.event.scene))
        return [scene for scene in map(self._scene, runs) if scene.paragraphs]

    def _scene(self, events: list[BookEvent]) -> Scene:
        moment = self._chapters.moment(events[0].entry, events[0].event.scene)
        # Plain damage with a cause is a mishap, not a part of a fight.
        blows = [each for each in events if each.event.blow and not each.event.cause]
        if len(blows) < 2 and not any(each.event.attacker for each in blows):
            blows = []
        title = moment.scene_title
        if blows and not title:
            foes = Counter(_stem(name) for name in _npcs_in(blows)).most_common(1)
            say = self._translator.say
            title = say("book.fight.with", name=foes[0][0]) if foes else say("book.fight")
        paragraphs: list[Paragraph] = []
        for kind, run in groupby(self._parts(events, blows, moment.day), type):
            parts = list(run)
            if kind is str:
                for start in range(0, len(parts), _SENTENCES_IN_A_PARAGRAPH):
                    sentences = parts[start : start + _SENTENCES_IN_A_PARAGRAPH]
                    paragraphs.append(Paragraph(" ".join(map(str, sentences))))
            else:
                paragraphs += [each for each in parts if isinstance(each, Paragraph)]
        return Scene(title, moment.day, paragraphs)

    def _parts(
        self, events: list[BookEvent], blows: list[BookEvent], day: int
    ) -> Iterator[str | Paragraph | None]:
        """Sentences, the GM's lines, and None where a paragraph ends."""
        fight = range(blows[0].entry, blows[-1].entry + 1) if blows else range(0)
        told: list[tuple[_Deed | str | Paragraph | None, str]] = []
        # Whoever comes in later is left out of the opening sentence.
        late = {e.event.name for e in events if e.entry in fight and not e.event.before}
        wounded, has_opened = set[str](), False
        for each in _with_wounds_on_their_blows(events):
            event = each.event
            opens = not has_opened and each.entry in fight
            has_opened |= opens
            deed = self._deed(each, wounded, is_in_fight=each.entry in fight)
            if event.wounds:
                wounded.add(event.name)
            if opens or deed or event.line:
                today = self._chapters.moment(each.entry, event.scene).day
                if today > day:
                    key = "book.next-day" if today == day + 1 else "book.days-pass"
                    told += [(None, ""), (self._translator.say(key, days=today - day), "")]
                day = today
            if opens:
                opening = [self._cast(blows, late), *self._summary(blows)]
                told += [(sentence, "") for sentence in opening]
                told += [(None, "")] if len(opening) > 1 else []
            if event.line:
                kind: Literal["line", "secret"] = "secret" if each.is_secret_line else "line"
                told.append((Paragraph(printable(event.line), kind), ""))
            elif deed:
                told.append((deed, event.name))
        for part, same in groupby(told, lambda pair: pair[0]):
            if isinstance(part, _Deed):
                yield self._sentence(part, list(dict.fromkeys(name for _, name in same)))
            else:
                yield from (part for _ in same)

    def _deed(self, told: BookEvent, wounded: set[str], *, is_in_fight: bool) -> _Deed | None:
        event = told.event
        before, after = event.before, event.after
        if before and after:
            if not (predicates := tuple(self._predicates(event, before, after, wounded))):
                return None
            is_triumph = event.outcome == "triumph"
            return _Deed(predicates, event.attacker, is_triumph, event.rescuer, event.cause)
        if event.npc:
            key = "appears" if after and is_in_fight else None
        elif after:
            key = "sets-out" if told.entry < self._outset else "joins"
        else:
            key = "leaves" if before and before.state != "dead" else None
        return _Deed(((key, ""),)) if key else None

    def _predicates(
        self, event: Event, before: HealthSummary, after: HealthSummary, wounded: set[str]
    ) -> Iterator[tuple[str, str]]:
        has_changed = before.state != after.state
        if has_changed and after.state in BEATEN and before.state != "dead":
            yield after.state, ""
        elif has_changed and before.state == "dead":
            yield "revived", ""
        elif event.rescuer:
            yield "saved", ""
        elif has_changed and before.state == "dying":
            yield "mends", ""
        elif event.cause and not event.wounds:
            yield "suffers" if event.blow else "mends", ""
        if event.defeated:
            yield "defeated", ""
        if event.wounds:
            key = "wounded-again" if event.name in wounded else "wounded"
            yield key, ", ".join(self._wound(name, part) for name, part in event.wounds)
        if event.scars:
            yield "scarred", ", ".join(event.scars)
        for name, end in event.illnesses:
            yield end, name

    def _wound(self, name: str, part: str | None) -> str:
        """As the object of a verb. Only the game's wounds and the outline's parts are declined."""
        translator = self._translator
        is_known = translator.knows(f"book.wound.{name}")
        key = f"book.wound.{name if is_known else 'other'}"
        wound = translator.say(key, name=mid_sentence(translator.word("wound", name)))
        if not part:
            return wound
        zone, place = zone_of(part), mid_sentence(translator.word("part", part))
        has_form = is_known and translator.knows(f"book.part.{zone}")
        if has_form and place == translator.say(f"page.part.{zone}"):
            return translator.say(f"book.part.{zone}", wound=wound)
        return f"{wound} ({place})"

    def _sentence(self, deed: _Deed, names: list[str]) -> str:
        say, number = self._translator.say, "one" if len(names) == 1 else "many"
        # A wound comes before the fall that it causes, in a sentence of its own.
        first, *rest = (
            f"{self._listed(names)} {say(f'book.{number}.{key}', what=what)}"
            for key, what in sorted(deed.predicates, key=lambda each: "wounded" not in each[0])
        )
        if deed.rescuer:
            first = say("book.by.rescuer", by=deed.rescuer, told=first)
        elif deed.attacker:
            key = "book.triumph" if deed.is_triumph else "book.by"
            first = say(f"{key}.{next(self._blows_told) % _WORDINGS}", by=deed.attacker, told=first)
        elif deed.cause:
            first = f"{capital(deed.cause).rstrip('.')} — {first}"
        return printable(" ".join(f"{each.rstrip('.')}." for each in (first, *rest)))

    def _cast(self, blows: list[BookEvent], late: set[str]) -> str:
        events = [each.event for each in blows]
        everyone = [each.name for each in events if not each.npc]
        everyone += [each.attacker for each in events if each.attacker and each.npc]
        everyone += [name for each in events for name in (each.name, each.attacker) if name]
        names = [name for name in dict.fromkeys(everyone) if name not in late] or everyone[:1]
        if len(names) == 1:
            return self._translator.say("book.cast.alone", name=names[0])
        wording = next(self._fights_told) % _WORDINGS
        return self._translator.say(f"book.cast.{wording}", names=self._listed(names))

    def _summary(self, blows: list[BookEvent]) -> Iterator[str]:
        # One blow may fall on several.
        attackers = {each.entry: each.event.attacker for each in blows}
        if len(attackers) < _BLOWS_WORTH_COUNTING:
            return
        yield self._translator.say("book.blows", count=len(attackers))
        if name := _foremost(filter(None, attackers.values())):
            yield self._translator.say("book.most-dealt", name=name)
        if name := _foremost(each.event.name for each in blows if not each.event.npc):
            yield self._translator.say("book.most-taken", name=name)

    def _listed(self, names: list[str]) -> str:
        """«Анна, Борис и Орк (×4)»."""
        say, crowds = self._translator.say, dict[str, list[str]]()
        for name in names:
            crowds.setdefault(_stem(name), []).append(name)
        said = [
            same[0] if len(same) == 1 else say("book.crowd", name=stem, count=len(same))
            for stem, same in crowds.items()
        ]
        # A crowd alone is not made one word, since a plural verb follows.
        if len(said) == 1:
            said = (
                names
                if len(names) <= _MOST_OF_A_KIND
                else [names[0], say("book.more", count=len(names) - 1)]
            )
        if len(said) > _MOST_NAMED:
            said = [*said[: _MOST_NAMED - 1], say("book.others")]
        *first, last = said
        return say("book.and", first=", ".join(first), last=last) if first else last


def _with_wounds_on_their_blows(events: list[BookEvent]) -> list[BookEvent]:
    """A wound that the GM wrote down just after a blow is told as a part of that blow."""
    joined: list[BookEvent] = []
    for each in events:
        event, last = each.event, joined[-1].event if joined else None
        is_only_a_wound = (
            event.wounds
            and not event.blow
            and event.before
            and event.after
            and event.before.state == event.after.state
        )
        if is_only_a_wound and last and last.blow and last.name == event.name:
            joined[-1] = joined[-1]._replace(event=last._replace(wounds=last.wounds + event.wounds))
        else:
            joined.append(each)
    return joined


def _stem(name: str) -> str:
    return split_number(name)[0]


def _npcs_in(blows: list[BookEvent]) -> Iterator[str]:
    return (each.event.name for each in blows if each.event.npc)


def _foremost(names: Iterable[str]) -> str | None:
    """The name that comes more than once, and more often than any other."""
    first, second, *_ = [*Counter(names).most_common(2), ("", 1), ("", 1)]
    return first[0] if first[1] > second[1] else None
