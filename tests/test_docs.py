"""The examples in the manual run, and its links lead somewhere."""

import json
import re
from pathlib import Path

import pytest
from servers import InProcessServer

from shram.cli.main import main

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("README*.md"), *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page):
    return re.findall(r"^```(\w+) ?(\w*)=?(.*)\n((?s:.*?))^```", page.read_text("utf-8"), re.M)


def send(server, request):
    target, _, body = request.strip().partition("\n")
    response = server.call(*target.split(), json=json.loads(body) if body else None)
    assert response.json()["ok"], (request, response.text)


RUNNABLE = [page for page in PAGES if {b[0] for b in blocks(page)} & {"shram", "python", "http"}]


@pytest.mark.parametrize("page", RUNNABLE, ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for language, key, value, text in blocks(page):
        if key == "title":
            Path(value).write_text(text, "utf-8")
        elif language == "python":
            exec(compile(text, page.name, "exec"), {})
        elif language == "shram":
            Path("example.txt").write_text(text, "utf-8")
            assert main(["-c", value or "manual.shram", "run", "example.txt"]) == 0, text
        elif language == "http":
            with InProcessServer("unused.shram", demo="ide4") as server:
                for request in text.split("\n\n"):
                    send(server, request)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
