"""Exit status, languages, scripts, consoles and pipes."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context

import pytest
from cli.running import SHRAM, run

posix = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX terminal")


@pytest.mark.parametrize(
    ("line", "status", "code"),
    [
        ("frobnicate", 2, "unknown-command"),
        ("damage A many", 2, "not-a-number"),
        ("show --lang klingon", 2, "unknown-word"),
        ("damage Nobody 1", 1, "unknown-character"),
        ("new --game ide4", 1, "campaign-exists"),
        ("run nowhere.txt", 1, "no-file"),
    ],
)
def test_refusals(shram, line, status, code):
    text = shram("new ide4", "add A", line)
    assert (text.status, text.out, bool(text.err)) == (status, "", True)
    data = shram(f"--json {line}")
    assert (data.status, json.loads(data.out)["error"]["code"], data.err) == (status, code, "")


@pytest.mark.parametrize("line", ["damage", "damage A 5 6", "damage A 5 --loud"])
def test_a_misshapen_command_is_answered_with_examples(shram, line):
    page = json.loads(shram("new ide4", "add A", "help damage --json --lang ru").out)["help"][0]
    refused = shram(f"{line} --lang ru")
    assert (refused.status, refused.out) == (2, "")
    assert refused.err.partition("Примеры")[2].split() == " ".join(page["text"]["examples"]).split()


def test_only_texts_depend_on_the_language(shram):
    def bare(value):
        if isinstance(value, dict):
            return {
                key: bare(each)
                for key, each in value.items()
                if key not in ("sentence", "message") and not key.endswith("text")
            }
        return [bare(each) for each in value] if isinstance(value, list) else value

    shram("new ide4", "add A", "hit A triumph cutting --wound cut --bleeding lethal")
    for line in (
        "hit A triumph blunt --preview",
        "show",
        "log",
        "help",
        "check A social",
        "wake A",
    ):
        ru, en = (json.loads(shram(f"--json --lang {lang} {line}").out) for lang in ("ru", "en"))
        assert bare(ru) == bare(en)


@pytest.mark.parametrize(
    ("variables", "word"),
    [
        ({"LANG": "C.UTF-8"}, "Урон"),
        ({"LANG": "ru_RU.UTF-8"}, "Урон"),
        ({"LANG": "de_DE.UTF-8"}, "Damage"),
        ({"LANG": "en_US.UTF-8", "SHRAM_LANG": "ru"}, "Урон"),
        ({"LANG": "ru_RU.UTF-8", "LC_ALL": "en_GB"}, "Damage"),
    ],
)
def test_the_usual_language(shram, path, monkeypatch, variables, word):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert shram("calc success blunt").out.startswith(word)
    assert not path.exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251", "cp866"])
def test_a_script_stops_at_a_refusal_unless_told_to_go_on(shram, tmp_path, encoding):
    script = tmp_path / "первый вечер.txt"
    lines = ["# вечер", "", "shram добавить Борис", "урон Никто 1", "урон Борис 5"]
    script.write_bytes("\r\n".join(lines).encode(encoding))
    stopped = shram("new ide4", ["run", script])
    assert (stopped.status, "строке 4" in stopped.err) == (1, True)
    assert "100/100" in shram("show Борис").out
    assert shram(["run", script, "--keep-going", "--preview"]).status == 1
    assert "100/100" in shram("show Борис").out
    assert shram(["run", script, "--keep-going"]).status == 1
    assert "95/100" in shram("show Борис").out


@pytest.mark.parametrize(
    ("encoding", "name"), [("cp1251", "Борис"), ("cp866", "Борис"), ("ascii", "Boris")]
)
def test_a_console_that_is_not_utf8(shram, path, encoding, name):
    shram("new ide4", "add Борис")
    script = "удар бор триумф реж --броня пол\nпоказать\nистория\nсправка\nурон никто 1\n".encode()
    env = {"PYTHONIOENCODING": encoding, "SHRAM_LANG": "ru"}
    done = run(path, "run", "-", input=script, env=env)
    text = (done.stdout + done.stderr).decode(encoding)
    assert f"{name}  100 -> 89 HP  #########." in text
    assert "??" not in text
    assert (
        json.loads(run(path, "--json", "show", env=env).stdout)["characters"][0]["name"] == "Борис"
    )


def test_a_program_can_talk_through_a_pipe(shram, path):
    shram("new ide4")
    command = [*SHRAM, "-c", path, "--json", "run", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for number in (1, 2):
            process.stdin.write(f"add N{number}\n".encode())
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["entry"] == number
    assert process.returncode == 0


@posix
def test_a_closed_pipe_is_not_taken_for_a_refusal(shram, path):
    shram("new ide4")
    reader, writer = os.pipe()
    os.close(reader)
    done = run(path, "add", "A", stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr, shram("show A").status) == (3, b"", 0)


@posix
@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_on_a_terminal(path, no_color, coloured):
    ours, theirs = os.openpty()
    run(
        path, "calc", "success", "blunt", stdout=theirs, env={"TERM": "xterm", "NO_COLOR": no_color}
    )
    shown = os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    assert (b"20 HP" in shown, b"\x1b[" in shown) == (True, coloured)


def test_the_prompt_backs_up_and_goes_on_after_a_refusal(shram, path, monkeypatch):
    from prompt_toolkit.application import create_app_session
    from prompt_toolkit.input import create_pipe_input
    from prompt_toolkit.output import DummyOutput

    shram("new ide4", "add Орк --count 2")
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    with create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
        keys.send_text("удар орк1 усп реж\rчепуха\rвыход\r")
        # The prompt needs a thread with no event loop, and Playwright leaves one in this thread.
        with ThreadPoolExecutor(1) as thread:
            outcome = thread.submit(copy_context().run, shram, "play").result()
    assert (outcome.status, "100 → 85 HP" in outcome.out, "чепуха" in outcome.err) == (
        0,
        True,
        True,
    )
    assert len(list(path.parent.glob("*.backups/*-play-entry-1.shram"))) == 1
