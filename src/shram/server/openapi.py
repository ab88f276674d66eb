"""The API's description. Commands come from the verbs' declarations, and answers from the views."""

from functools import cache

from starlette.responses import JSONResponse
from starlette.routing import Route

from shram import __version__
from shram.commands.help import verb_help
from shram.commands.words import LONGEST_LINE
from shram.core.text import LARGEST_ENTRY, LONGEST_NAME
from shram.engine.field_types import File, Schema
from shram.engine.verb import Verb
from shram.games import GAMES
from shram.i18n import LANGUAGES, Translator
from shram.service.hosting.operations import NewTable
from shram.service.projection import PlayersOverview
from shram.service.proposals import Proposals, Proposed
from shram.service.replies import LONGEST_ID
from shram.service.schemas import answer_types, public_views, schemas_of
from shram.service.verbs.log import LONGEST_REMOTE_PAGE
from shram.service.vocabulary import VOCABULARY
from shram.views.answers import Done, Log, Overview, Result
from shram.views.players import PlayersLog
from shram.views.refusals import Refused

_TEXT: Schema = {"type": "string"}
_WHOLE: Schema = {"type": "integer"}
_FLAG: Schema = {"type": "boolean"}
_NUMBER: Schema = {"type": "integer", "minimum": 1, "maximum": LARGEST_ENTRY}
_SETTINGS: dict[str, Schema] = {
    "request_id": _TEXT | {"minLength": 1, "maxLength": LONGEST_ID},
    "lang": {"enum": list(LANGUAGES)},
    "preview": _FLAG,
    "rolls": {"type": "array", "items": _WHOLE | {"minimum": 1, "maximum": 1000}},
    "seed": _WHOLE,
}


def _object(required: dict[str, Schema], optional: dict[str, Schema] | None = None) -> Schema:
    return {"type": "object", "properties": required | (optional or {}), "required": list(required)}


def _closed(schema: Schema) -> Schema:
    return schema | {"additionalProperties": False}


def _ref(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def _typed(verb: Verb) -> Schema:
    fields = [field for field in verb.fields if not isinstance(field.kind, File)]
    required = {field.key: field.kind.schema() for field in fields if field.required}
    args = _closed(_object(required, {field.key: field.kind.schema() for field in fields}))
    given = {"verb": {"const": verb.name}} | ({"args": args} if required else {})
    summary = verb_help(verb, Translator("en")).text.summary
    title = f"{verb.name} ({verb.game})" if verb.game else verb.name
    return _closed(_object(given, {"args": args} | _SETTINGS)) | {
        "title": title,
        "description": summary,
    }


def _commands() -> dict[str, Schema]:
    """Each form has a name: fuzzers give up on one schema that holds them all."""
    line = _closed(_object({"line": _TEXT | {"maxLength": LONGEST_LINE}}, _SETTINGS))
    line["examples"] = [{"line": "hit Boris success blunt", "request_id": "7f3a"}]
    reachable = [
        verb
        for verb in VOCABULARY.every()
        if not verb.local and not any(f.required and isinstance(f.kind, File) for f in verb.fields)
    ]
    forms = {"Command.line": line}
    forms |= {".".join(filter(None, ("Command", v.game, v.name))): _typed(v) for v in reachable}
    return forms | {"Command": {"anyOf": list(map(_ref, forms))}}


def _json(*views: type) -> Schema:
    refs = [_ref(view.__name__) for view in views]
    return {"content": {"application/json": {"schema": {"anyOf": refs} if refs[1:] else refs[0]}}}


def _operation(
    name: str, summary: str, answer: Schema, *parameters: Schema, body: bool | None = None
) -> Schema:
    """`body` says whether a command is required; None if the route takes none."""
    lang = {"name": "lang", "in": "query", "schema": _SETTINGS["lang"]}
    refusal = _json(Refused) | {"description": "Refused; nothing was changed."}
    operation: Schema = {"operationId": name, "summary": summary, "parameters": [lang, *parameters]}
    if body is not None:
        operation |= _request_body("application/json", _ref("Command"), required=body)
    return operation | {"responses": {"200": answer | {"description": "Done."}, "4XX": refusal}}


def _request_body(media_type: str, schema: Schema, *, required: bool = True) -> Schema:
    return {"requestBody": {"content": {media_type: {"schema": schema}}, "required": required}}


@cache
def description() -> Schema:
    number = {"name": "number", "in": "path", "required": True, "schema": _NUMBER}
    paging = [
        {"name": "limit", "in": "query", "schema": _NUMBER | {"maximum": LONGEST_REMOTE_PAGE}},
        {"name": "cursor", "in": "query", "schema": _NUMBER},
        {"name": "who", "in": "query", "schema": _TEXT, "description": "For the GM only."},
    ]
    answer = _json(*answer_types(), PlayersOverview, PlayersLog)
    table = _json(Overview, PlayersOverview)
    stream = {"content": {"text/event-stream": {"schema": _TEXT}}}
    paths = {
        "/api/commands": {"post": _operation("command", "Carry out a command", answer, body=True)},
        "/api/table": {"get": _operation("table", "The table, as `show` gives it", table)},
        "/api/log": {
            "get": _operation("log", "A page of the history", _json(Log, PlayersLog), *paging)
        },
        "/api/events": {"get": _operation("events", "The table, whenever it changes", stream)},
        "/api/proposals": {
            "get": _operation("proposals", "Players' proposals", _json(Proposals)),
            "post": _operation("propose", "Propose a command", _json(Proposed), body=True),
        },
        "/api/proposals/{number}/accept": {
            "post": _operation(
                "accept", "Accept, or give another command", _json(Result), number, body=False
            )
        },
        "/api/proposals/{number}": {
            "delete": _operation("decline", "Decline or withdraw", _json(Done), number)
        },
    }
    schemas = schemas_of(public_views(), "#/components/schemas/{name}") | _commands()
    bearer = {"token": {"type": "http", "scheme": "bearer"}}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Shram", "version": __version__},
        "security": [{"token": []}],
        "paths": paths,
        "components": {"securitySchemes": bearer, "schemas": schemas},
    }


@cache
def host_description() -> Schema:
    usual = description()
    made = _json(NewTable)
    given = {"game": {"enum": list(GAMES)}}
    optional = {"title": _TEXT | {"maxLength": LONGEST_NAME}, "invite": _TEXT, "starter": _FLAG}
    name = {"name": "name", "in": "query", "schema": _TEXT, "description": "The file's name."}
    invite = {"name": "Shram-Invite", "in": "header", "schema": _TEXT}
    create = _operation("create", "A new table", made)
    create |= _request_body("application/json", _object(given, optional))
    upload = _operation("upload", "A new table from a file", made, name, invite)
    upload |= _request_body("application/octet-stream", _TEXT | {"format": "binary"})
    paths: Schema = {
        "/api/tables": {"post": create | {"security": []}},
        "/api/tables/upload": {"post": upload | {"security": []}},
    }
    schemas = usual["components"]["schemas"] | schemas_of([NewTable], "#/components/schemas/{name}")
    components = usual["components"] | {"schemas": schemas}
    return usual | {"paths": usual["paths"] | paths, "components": components}


HOST_ROUTE = Route("/api/openapi.json", lambda _: JSONResponse(host_description()))
ROUTES = [Route("/api/openapi.json", lambda _: JSONResponse(description()))]
