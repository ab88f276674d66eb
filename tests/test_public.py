"""What was released stays. `python tests/test_public.py` adds what is new to the list."""

import inspect
import os
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from servers import Server

import shram
import shram.cli.main
from shram import ide4, recolonization
from shram.cli.arguments import TERMINAL_VOCABULARY as VOCABULARY
from shram.i18n import LANGUAGES, messages
from shram.server.openapi import description

RELEASED = Path(__file__).with_name("public.txt")
BOTH = "show|log --all|undo|redo|undo 1|rules|rules --template|help hit|verify|link Anna|wake Anna"
ASKED = {
    "ide4": "calc success blunt|check Anna physical|afflict Anna яд --stages 2|defeat Golem talk"
    "|hit Boris success blunt --rolls 1,99|profile Boris --outcomes 1,1,1,1,1"
    "|condition Anna held --until Boris",
    "recolonization": "check Anna action --base 5|hit Anna 9 lethal|diagnose Anna"
    "|stabilize Anna --pool 1 --rolls 9|profile Boris --pool 5 --type lethal",
}
ODDS = "odds Anna --by Boris|duel Boris Liza|simulate Boris @npcs --fights 50"


def signature(name, function):
    """A positional parameter's place is part of the promise, and so is a default."""
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        yield f"python {name}({'*' if each.kind is each.KEYWORD_ONLY else place} {each.name})"
        if each.default is not each.empty:
            yield f"python {name}({each.name} optional)"


def python_names():
    for module in (shram, ide4, recolonization):
        for short in module.__all__:
            name, thing = f"{module.__name__}.{short}", getattr(module, short)
            yield f"python {name}"
            if inspect.isfunction(thing) or thing is shram.Dice:
                yield from signature(name, thing)
            elif inspect.isclass(thing) and issubclass(thing, msgspec.Struct):
                yield from (f"python {name}.{field}" for field in thing.__struct_fields__)
    for method in ("create", "open", "execute", "close"):
        yield f"python shram.Campaign.{method}"
        yield from signature(f"shram.Campaign.{method}", getattr(shram.Campaign, method))
    yield from (
        f"python shram.Refusal.{each}" for each in ("code",) if hasattr(shram.Refusal, each)
    )


def commands():
    for verb in VOCABULARY.every():
        yield (name := f"command {verb.game or 'any'} {verb.name}")
        for place, field in enumerate(verb.fields):
            yield f"{name} {'--' if field.option else f'{place}:'}{field.word}" + "?" * (
                not field.required
            )
    for lang in LANGUAGES:
        for key, text in messages(lang).items():
            family, identifier, *_ = f"{key}.".split(".")
            if family in ("verb", "field"):
                yield from (f"word {key} {word}" for word in text.split("|"))
            elif family == "error":
                yield f"error {identifier}"


def paths(value, at):
    if isinstance(value, list):
        yield from (path for item in value for path in paths(item, at))
    elif isinstance(value, dict) and not at.endswith(".wins"):
        for key, item in value.items():
            yield f"{at}.{key}"
            yield from paths(item, f"{at}.{key}")


def json_keys(folder):
    for game, lines in ASKED.items():
        with Server(Path(folder) / "unused.shram", "--demo", game) as server:
            yield from paths(server.ready, "json serve")
            if game == "ide4":
                server.do("rename Vera Liza")
            else:
                server.do("rename Gleb Boris", "rename Vera Old", "add Anna --stamina 4")
            usual = " --outcomes 1,1,1,1,1" if game == "ide4" else " --pool 5 --type lethal"
            for line in [
                *lines.split("|"),
                *(x + usual for x in ODDS.split("|")),
                *BOTH.split("|"),
            ]:
                answer = server.post("/api/commands", line=line).json()
                sheets = answer.pop("characters", [])
                yield from paths(sheets, f"json {game} sheet")
                name = line.split()[0] if answer["ok"] else "refusal"
                plain = answer.get("changes") is not None and name not in (
                    "show",
                    "check",
                    "profile",
                )
                yield from paths(answer, f"json {'answer' if plain else name}")
            token = server.link("Boris")
            yield from paths(
                server.post("/api/proposals", token, line="heal Boris 1").json(), "json propose"
            )
            for route in ("table", "log", "proposals"):
                yield from paths(server.get(f"/api/{route}", token).json(), f"json player {route}")
            yield from (f"json gm log.{key}" for key in server.get("/api/log").json())


def routes():
    for path, methods in description()["paths"].items():
        for method, operation in methods.items():
            yield (name := f"route {method.upper()} {path}")
            yield from (f"{name} {parameter['name']}" for parameter in operation["parameters"])


def surface():
    with TemporaryDirectory() as folder:
        return {*python_names(), *commands(), *json_keys(folder), *routes()}


def test_nothing_released_has_gone():
    released = set(RELEASED.read_text("utf-8").splitlines())
    assert len(released) > 1000
    now = surface()
    # A field that was required may have become optional.
    assert sorted(line for line in released - now if f"{line}?" not in now) == []


if __name__ == "__main__":
    os.environ.setdefault("SHRAM_DEBUG", "1")
    lines = surface() | set(RELEASED.read_text("utf-8").splitlines())
    RELEASED.write_text("".join(f"{line}\n" for line in sorted(lines)), "utf-8")
