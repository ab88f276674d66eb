"""One evening in brief, as players saw it. The page draws it as a picture for their chat."""

from typing import Literal

from shram.core.records import View


class BriefLine(View, frozen=True):
    text: str
    kind: Literal["written", "prose"]


class BriefScene(View, frozen=True):
    text: str
    lines: list[BriefLine]


class BriefHero(View, frozen=True):
    name: str
    # By the end of that evening.
    dead: bool


class EveningBrief(View, frozen=True, kw_only=True):
    ok: bool = True
    title_text: str
    # Those of the party to whom anything happened.
    heroes: list[BriefHero]
    scenes: list[BriefScene]
