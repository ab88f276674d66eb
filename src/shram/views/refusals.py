"""A refusal, in words."""

from typing import Literal

from msgspec import UNSET, UnsetType

from shram.core.errors import Refusal
from shram.core.records import View
from shram.i18n import Reason, Translator
from shram.views.imports import Survey


class Problem(View, frozen=True):
    code: str
    message: str
    row: int | None
    column: str | None


class Cure(View, frozen=True):
    """A command to give first; or with no `verb`, fields to add to the refused one."""

    verb: str | None
    args: dict[str, str | bool]


class ErrorView(View, frozen=True):
    code: str
    message: str
    # The code, and after a dot which wording of it this is.
    key: str
    problems: list[Problem] | UnsetType = UNSET
    field: str | UnsetType = UNSET
    cure: Cure | UnsetType = UNSET
    # Of a refused import.
    survey: Survey | UnsetType = UNSET
    # `message` without the terminal's words, if it has any.
    screen_message: str | UnsetType = UNSET


class Refused(View, frozen=True, kw_only=True):
    ok: Literal[False] = False
    error: ErrorView


def refusal_view(refusal: Refusal, translator: Translator) -> Refused:
    """A refusal that carries its own speaker is told in that one's language."""
    translator = refusal.translator = refusal.translator or translator
    problems = [_problem(each, translator) for each in refusal.details.get("problems", ())]
    told = refusal.code, str(refusal), refusal.key, problems or UNSET
    survey = refusal.details.get("survey", UNSET)
    plain = refusal.in_words(translator.for_screen())
    screen_message = UNSET if plain == str(refusal) else plain
    field = refusal.field or UNSET
    return Refused(error=ErrorView(*told, field, _cure(refusal), survey, screen_message))


def _cure(refusal: Refusal) -> Cure | UnsetType:
    if not (args := dict(refusal.details.get("cure", ()))):
        return UNSET
    verb = args.pop("verb", None)
    return Cure(verb, {"who": refusal.who} | args if verb and refusal.who else args)


def _problem(reason: Reason, translator: Translator) -> Problem:
    code, details = reason["key"].partition(".")[0], reason["details"]
    return Problem(code, translator.refusal(reason), details.get("row"), details.get("column"))
