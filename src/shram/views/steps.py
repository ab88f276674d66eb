"""The steps of a hit, in words."""

from shram.core.records import Sentence, View, as_number
from shram.core.report import Step
from shram.engine.game import Game
from shram.i18n import Translator

# The game's own values need no mark.
MARKED = ("house", "suggested", "default", "parent")


class TermView(View, frozen=True):
    name: str
    value: int | float
    origin: str | None


class StepView(View, frozen=True):
    code: str
    value: int | float
    text: Sentence
    terms: list[TermView]


def step_view(step: Step, game: Game, translator: Translator) -> StepView:
    details = {term.name: term.value for term in step.terms} | step.words
    marks = (
        translator.say("marked-terms", origin=origin, terms=names)
        for origin in MARKED
        if (names := [term.name for term in step.terms if term.origin == origin])
    )
    formula = game.formula(step, translator)
    text = Sentence(
        translator.say(f"explain-label.{step.code}", **details),
        translator.say(f"explain.{step.code}", formula=formula, value=step.value, **details),
        " ".join(marks),
    )
    terms = [TermView(term.name, as_number(term.value), term.origin) for term in step.terms]
    return StepView(step.code, as_number(step.value), text, terms)
