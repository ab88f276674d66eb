"""JSON Schemas of the views, for the API's description and the page's types."""

from collections.abc import Iterable
from typing import get_args

import msgspec

from shram.core.records import Sentence
from shram.engine.field_types import Schema
from shram.games import GAMES
from shram.service.projection import PlayersOverview
from shram.service.proposals import Proposals, Proposed
from shram.service.vocabulary import VOCABULARY
from shram.views.answers import Done, Result
from shram.views.players import PlayersLog
from shram.views.refusals import Refused
from shram.views.sheets import sheet_views_of


def answer_types() -> list[type]:
    """Lists every type that a verb can answer with. A trusted player gets Proposed."""
    found: list[type] = [Result, Proposed]
    for verb in VOCABULARY.every():
        declared = verb.answer or verb.function.__annotations__["return"]
        if verb.mode != "history" and declared:
            found += get_args(declared) or [declared]
    return list(dict.fromkeys(found))


def public_views() -> list[type]:
    """Lists the API's views, with each game's subclasses of the sheets and health summary."""
    own = (
        view
        for game in GAMES.values()
        for view in (sheet_views_of(game).SheetView, sheet_views_of(game).PartySheet, game.Summary)
    )
    return [*answer_types(), *own, Done, Refused, PlayersOverview, PlayersLog, Proposed, Proposals]


def schemas_of(views: Iterable[type], ref: str) -> dict[str, Schema]:
    """Returns the schemas of these views and of all views nested in them, by name."""

    def other(kind: type) -> Schema:
        return {"type": "string"} if kind is Sentence else {"description": "Any JSON value."}

    _, found = msgspec.json.schema_components(views, schema_hook=other, ref_template=ref)
    for schema in found.values():
        # A subclass may stand in a view's place, and a later release may add keys.
        schema.pop("additionalProperties", None)
        # A default is always written out; only what is UNSET is left out.
        fields = schema["properties"].items()
        schema["required"] = [
            k for k, each in fields if k in schema["required"] or "default" in each
        ]
    return found
