"""The examples in the manual run, its links lead somewhere, and the buttons that it names exist."""

import json
import re
from pathlib import Path

import pytest
from servers import InProcessServer

from shram.cli.main import main
from shram.i18n import messages

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("README*.md"), *sorted((ROOT / "docs").rglob("*.md"))]
RUSSIAN_MANUAL = [ROOT / "docs/guide.ru.md", *sorted((ROOT / "docs/ru").glob("*.md"))]
# In these pages bold marks the name of a button, a tab or a field, and nothing else.
GUIDES = dict.fromkeys([ROOT / "README.ru.md", *RUSSIAN_MANUAL], "ru")
GUIDES[ROOT / "docs/guide.md"] = "en"
# The kinds of message that the page puts on its controls.
CONTROLS = ("page.", "button.", "label.", "outcome.")


def page_id(page):
    return page.relative_to(ROOT).as_posix()


def blocks(page):
    return re.findall(r"^```(\w+) ?(\w*)=?(.*)\n((?s:.*?))^```", page.read_text("utf-8"), re.M)


def send(server, request):
    target, _, body = request.strip().partition("\n")
    response = server.call(*target.split(), json=json.loads(body) if body else None)
    assert response.json()["ok"], (request, response.text)


RUNNABLE = [page for page in PAGES if {b[0] for b in blocks(page)} & {"shram", "python", "http"}]


@pytest.mark.parametrize("page", RUNNABLE, ids=page_id)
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


@pytest.mark.parametrize("page", PAGES, ids=page_id)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_the_manual_shows_every_picture_and_no_missing_one():
    shown = {
        page.parent / path
        for page in RUSSIAN_MANUAL
        for path in re.findall(r'<img src="([^"]*)"', page.read_text("utf-8"))
    }
    assert shown == set((ROOT / "docs/ru/pictures").iterdir())


def button_names(lang):
    for key, message in messages(lang).items():
        if key.startswith(CONTROLS):
            # "Next: {names}" is called by its words before the colon.
            yield message.partition(": {")[0]
        elif key.startswith("verb.") and key.replace("verb.", "button.") not in messages(lang):
            # A verb with no message for its button is shown by its first spelling.
            yield message.partition("|")[0].replace("-", " ").capitalize()


def unknown_buttons(text, lang):
    known = set(button_names(lang))
    named = (" ".join(name.split()) for name in re.findall(r"\*\*(.+?)\*\*", text, re.S))
    # A sign such as + stands for an icon, which has no message.
    return [name for name in named if name not in known and any(map(str.isalpha, name))]


@pytest.mark.parametrize("page", GUIDES, ids=page_id)
def test_the_buttons_that_a_guide_names_exist(page):
    assert unknown_buttons(page.read_text("utf-8"), GUIDES[page]) == []


def test_a_made_up_button_is_noticed():
    text = "**Дальше**, **+**, **Закончить\nбой**, **Воскресить\nвсех**, **Закончить**, **Apply**"
    assert unknown_buttons(text, "ru") == ["Воскресить всех", "Закончить", "Apply"]
