"""What docs/architecture.md says of the code stays true."""

import ast
import re
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import shram
from shram.games import GAMES

PACKAGE = Path(shram.__file__).parent
ROOT = Path(__file__).parents[1]
SOURCES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
}


def holding(pattern):
    return {name for name, path in SOURCES.items() if re.search(pattern, path.read_text("utf-8"))}


def imported_by(name):
    """Inside functions too, but not those under TYPE_CHECKING, which never run."""
    body = ast.parse(SOURCES[name].read_text("utf-8")).body
    running = (each for each in body if not ast.unparse(each).startswith("if TYPE_CHECKING"))
    for node in (node for each in running for node in ast.walk(each)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, name
            wholes = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (each if each in SOURCES else node.module for each in wholes)


def test_there_are_no_import_circles():
    graph = {name: set(imported_by(name)) & SOURCES.keys() for name in SOURCES}
    assert any(graph.values())
    TopologicalSorter(graph).prepare()  # Raises CycleError, which names the circle.


def test_few_files_outside_a_game_name_one():
    own = tuple(f"shram.games.{name}" for name in GAMES)
    naming = holding(f"(?i){'|'.join(GAMES)}|реколониз")
    outside = {name for name in naming if not name.startswith(own)}
    assert outside == {"shram", "shram.games", "shram.ide4", "shram.recolonization"}


def test_only_storage_writes_sql():
    writing = holding(
        r"\b(SELECT \S.* FROM|INSERT (OR \w+ )?INTO|UPDATE \w+ SET|DELETE FROM|PRAGMA) "
    )
    assert writing
    assert {name for name in writing if not name.startswith("shram.storage")} == set()


def test_the_service_knows_no_http_threads_or_processes():
    foreign = {"starlette", "uvicorn", "asyncio", "threading", "multiprocessing", "concurrent"}
    inside = (name for name in SOURCES if name.startswith("shram.service"))
    assert {
        each.partition(".")[0] for name in inside for each in imported_by(name)
    } & foreign == set()


def test_decide_needs_nothing_imported_for_its_sake():
    code = """
from shram.core.dice import Dice
from shram.engine.decide import decide
from shram.engine.entries import Command
from shram.engine.state import State
from shram.games import GAMES
decision = decide(State.fresh(GAMES.first), Command("add", {"name": "A"}), Dice(), 1)
print(len(decision.state.characters))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "1\n"


def test_the_pages_types_are_those_of_the_views():
    """If this fails, run tools/page_types.py."""
    code = "import runpy; print(runpy.run_path('tools/page_types.py')['page_types'](), end='')"
    made = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True)
    assert made == (PACKAGE / "page" / "views.d.ts").read_text("utf-8")


def test_every_file_that_the_architecture_page_names_exists():
    named = re.findall(r"`([\w/]+\.py)`", (ROOT / "docs" / "architecture.md").read_text("utf-8"))
    paths = [
        path.as_posix()
        for folder in ("src", "tests", "tools")
        for path in (ROOT / folder).rglob("*.py")
    ]
    assert len(named) > 20
    assert [
        n for n in named if not (ROOT / n).exists() and not any(p.endswith(f"/{n}") for p in paths)
    ] == []
