"""A character's story: their wounds and scars, a few counts, and their health over time."""

from collections.abc import Iterator

from shram.core.records import View
from shram.core.text import fold
from shram.engine.state import Anyone, Gender, State
from shram.engine.wounds import zone_of
from shram.i18n import Translator, capital, mid_sentence, printable
from shram.storage.stories import Origin, PastWound, StoryReader


class OriginView(View, frozen=True):
    by: str | None
    weapon: str | None
    cause: str | None
    # None if it happened before the campaign's journal began.
    day: int | None
    evening: int | None
    # The same as a phrase: «Атаман, нож · день 4, вечер 2».
    origin_text: str


class WoundStory(OriginView, frozen=True):
    name: str
    part: str | None
    open: bool
    scar: str | None
    # The scar, or else the wound with its part.
    text: str
    # Its place on the body's outline.
    zone: str | None
    scene_title: str | None


class HealthPoint(View, frozen=True):
    percent: int
    day: int
    evening: int


class Story(View, frozen=True):
    name: str
    gender: Gender
    wounds: list[WoundStory]
    fights: int
    falls: int
    rescues: int
    health: list[HealthPoint]
    dead: bool
    death: OriginView | None
    epitaph: str | None


def story_view(reader: StoryReader, state: State, who: Anyone, translator: Translator) -> Story:
    death, is_dead = reader.death(), state.is_dead(who)
    return Story(
        who.name,
        who.gender,
        [_wound(each, translator) for each in reader.wounds()],
        reader.fights(),
        reader.falls(),
        reader.rescues(),
        [HealthPoint(percent, when.day, when.evening) for percent, when in reader.health()],
        is_dead,
        OriginView(*_origin(death, translator)) if death else None,
        who.epitaph if is_dead else None,
    )


def _wound(wound: PastWound, translator: Translator) -> WoundStory:
    name = translator.word("wound", wound.name)
    text = capital(wound.scar or name)
    # A scar's own text may name the part already.
    if wound.part and fold(part := translator.word("part", wound.part)) not in fold(text):
        text += f" ({mid_sentence(part)})"
    origin = _origin(wound.origin, translator)
    scene_title = wound.origin.moment.scene_title if wound.origin.moment else None
    zone = zone_of(wound.part)
    return WoundStory(
        *origin, wound.name, wound.part, wound.is_open, wound.scar, text, zone, scene_title
    )


def _origin(
    origin: Origin, translator: Translator
) -> tuple[str | None, str | None, str | None, int | None, int | None, str]:
    by, weapon, cause, moment = origin
    culprit = ", ".join(filter(None, (by, mid_sentence(weapon) if weapon else None, cause)))
    day, evening = (moment.day, moment.evening) if moment else (None, None)
    when = translator.say("story.when" if moment else "story.long-ago", day=day, evening=evening)
    return by, weapon, cause, day, evening, f"{culprit} · {when}" if culprit else when


def story_lines(story: Story, translator: Translator) -> Iterator[str]:
    """For the terminal."""
    yield printable(story.name)
    counts = {"fights": story.fights, "falls": story.falls, "rescues": story.rescues}
    yield translator.say("story.counts", **counts)
    for wound in story.wounds:
        kind = "open" if wound.open else "scar" if wound.scar else "closed"
        yield printable(f"- {wound.text}, {translator.say(f'story.{kind}')}: {wound.origin_text}")
    if story.death:
        yield translator.say("story.death", origin=story.death.origin_text)
    if story.epitaph:
        yield printable(story.epitaph)
