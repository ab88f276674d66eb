"""The campaign as a book: one HTML file that needs no network and runs no script."""

from base64 import b64encode
from collections.abc import Iterator
from html import escape
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from shram.engine.state import Anyone, State, in_order_added
from shram.exchange.book_events import BookEvent, gm_events, players_events
from shram.exchange.book_prose import Chronicler, Scene
from shram.i18n import Translator, printable
from shram.storage.chapters import Chapters
from shram.storage.journal import Journal
from shram.storage.portraits import portrait
from shram.storage.public_log import former_party
from shram.storage.stories import StoryReader
from shram.views.story import Story, story_view
from shram.views.table import chapter_title

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
_CHART_WIDTH, _CHART_HEIGHT = 300, 40


class _Html(str):
    """Markup. Any other string is escaped when it is put in a tag."""


class _Evening(NamedTuple):
    number: int
    title: str | None
    scenes: list[Scene]


def _tag(name: str, /, *children: str | None, **attributes: str) -> _Html:
    """`name` may have a class after a dot."""
    name, _, style = name.partition(".")
    pairs = ({"class": style} if style else {}) | attributes
    opening = "".join(f' {key.replace("_", "-")}="{escape(value)}"' for key, value in pairs.items())
    inner = "".join(
        each if isinstance(each, _Html) else escape(printable(each)) for each in children if each
    )
    closing = "" if name in ("meta", "img", "hr") else f"</{name}>"
    return _Html(f"<{name}{opening}>{inner}{closing}\n")


def book(
    journal: Journal, state: State, translator: Translator, *, players: bool, evening: int | None
) -> str:
    """Call this inside a transaction."""
    say = translator.say
    events = players_events(journal, state) if players else list(gm_events(journal))
    evenings = list(_evenings(events, Chapters(journal.store), translator, evening))
    people = _people(journal, state, translator, players=players, evening=evening)
    title = state.details.title or say("book.untitled")
    reader = say("book.for-players" if players else "book.for-gm")
    head = _tag(
        "head",
        _tag("meta", charset="utf-8"),
        _tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        _tag("meta", http_equiv="Content-Security-Policy", content=_POLICY),
        _tag("title", title),
        _tag("style", _Html(Path(__file__).with_suffix(".css").read_text(encoding="utf-8"))),
    )
    game = translator.word("game", state.game.name)
    body = _tag(
        "body",
        _tag("header", _tag("p.label", reader), _tag("h1", title), _tag("p.label", game)),
        _contents(evenings, list(people), translator),
        *(_evening(each, translator) for each in evenings),
        None if evenings else _tag("p.line", say("chronicle.empty")),
        *(
            _tag("section", _tag("h2", say(f"book.{part}")), *cards, id=part)
            for part, cards in people.items()
        ),
    )
    return f"<!doctype html>\n{_tag('html', head, body, lang=translator.lang)}"


def _evenings(
    events: list[BookEvent], chapters: Chapters, translator: Translator, only: int | None
) -> Iterator[_Evening]:
    """Those in which there is anything to tell."""
    begun = (each.entry for each in events if each.event.before)
    chronicler = Chronicler(chapters, translator, outset=next(begun, 2**62))
    for number, within in groupby(events, lambda each: chapters.evening(each.entry)):
        if only in (None, number) and (scenes := chronicler.scenes(within)):
            yield _Evening(number, chapters.evening_titles[number], scenes)


def _contents(evenings: list[_Evening], parts: list[str], translator: Translator) -> _Html | None:
    say, items = translator.say, []
    for number, title, scenes in evenings:
        name = chapter_title("evening", number, title, translator)
        links = [
            _tag("li", _tag("a", scene.title, href=f"#evening-{number}-{place}"))
            for place, scene in enumerate(scenes, 1)
            if scene.title
        ]
        link = _tag("a", name, href=f"#evening-{number}")
        items.append(_tag("li", link, _tag("ul", *links) if links else None))
    items += [_tag("li", _tag("a", say(f"book.{part}"), href=f"#{part}")) for part in parts]
    return _tag("nav", _tag("h2", say("book.contents")), _tag("ul", *items)) if items else None


def _evening(evening: _Evening, translator: Translator) -> _Html:
    say = translator.say
    numbered = say("story.evening", number=evening.number)
    parts = [_tag("p.label", numbered)] if evening.title else []
    parts.append(_tag("h2", evening.title or numbered))
    for place, scene in enumerate(evening.scenes, 1):
        is_new_day = place == 1 or scene.day != evening.scenes[place - 2].day
        day = _tag("small", say("book.day", day=scene.day)) if is_new_day else None
        anchor = f"evening-{evening.number}-{place}"
        parts.append(_tag("h3", scene.title, day, id=anchor) if scene.title or day else _tag("hr"))
        for text, kind in scene.paragraphs:
            mark = _tag("small", say("book.secret")) if kind == "secret" else None
            parts.append(_tag(f"p.{kind}", mark, text))
    return _tag("section", *parts, id=f"evening-{evening.number}")


def _people(
    journal: Journal, state: State, translator: Translator, *, players: bool, evening: int | None
) -> dict[str, list[_Html]]:
    """The cards of the heroes and of the fallen. A part with nobody in it is left out."""
    buried = (each for each in former_party(journal) if state.is_dead(each))
    parts: dict[str, list[_Html]] = {"heroes": [], "fallen": []}
    for who in in_order_added([*state.characters.values(), *buried]).values():
        is_mourned = bool(who.epitaph) and state.is_dead(who)
        if (who.npc or who.hidden) and (players or (who.npc and not is_mourned)):
            continue
        reader = StoryReader(journal, state, who, for_players=players)
        story = story_view(reader, state, who, translator)
        if evening and story.dead and not (story.death and story.death.evening == evening):
            continue
        card = _card(_face(journal, who), story, translator, evening)
        parts["fallen" if story.dead else "heroes"].append(card)
    return {part: cards for part, cards in parts.items() if cards}


def _face(journal: Journal, who: Anyone) -> _Html:
    if not who.portrait:
        return _tag("div.face", who.name[:1].upper())
    image = portrait(journal.store, who.portrait)
    source = f"data:{image.media_type};base64,{b64encode(image.data).decode()}"
    return _tag("img.face", src=source, alt="")


def _card(face: _Html, story: Story, translator: Translator, evening: int | None) -> _Html:
    """In the book of one evening it has only that evening's wounds."""
    say = translator.say
    counts = {"fights": story.fights, "falls": story.falls, "rescues": story.rescues}
    tally = " · ".join(say(f"book.counts.{key}", count=n) for key, n in counts.items() if n)
    wounds = [
        _tag(
            "li",
            _tag("b", each.text),
            "— " + say("book.open" if each.open else "book.scar" if each.scar else "book.closed"),
            _tag("small", each.origin_text),
        )
        for each in story.wounds
        if evening in (None, each.evening)
    ]
    is_unscathed = not (wounds or story.dead or evening)
    return _tag(
        "article",
        _tag("div.who", face, _tag("h3", story.name, None if evening else _tag("small", tally))),
        _tag("p.line", story.epitaph) if story.epitaph else None,
        _tag("p", say("story.death", origin=story.death.origin_text)) if story.death else None,
        _tag("ul", *wounds) if wounds else None,
        _tag("p", say("book.unscathed")) if is_unscathed else None,
        None if evening else _health_chart(story, translator),
    )


def _health_chart(story: Story, translator: Translator) -> _Html | None:
    if (steps := len(story.health) - 1) < 2:
        return None
    points = " ".join(
        f"{place * _CHART_WIDTH // steps},{(100 - point.percent) * _CHART_HEIGHT // 100}"
        for place, point in enumerate(story.health)
    )
    box = f"0 0 {_CHART_WIDTH} {_CHART_HEIGHT}"
    chart = _tag("svg", _tag("polyline", points=points), viewBox=box, preserveAspectRatio="none")
    return _tag("figure", chart, _tag("figcaption", translator.say("book.health")))
