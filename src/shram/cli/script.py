"""Runs commands from a file or a pipe, one to a line."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from io import BufferedReader
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

from shram.cli.styled_text import styled, write
from shram.cli.terminal import Terminal
from shram.core.disk import USUAL_ENCODINGS, check_size, decode_text, guess_encoding, read_file
from shram.core.text import some
from shram.i18n import printable
from shram.service.session import Session

MOST_BYTES = 16 * 2**20


def run_script(
    terminal: Terminal, file: Path, *, keep_going: bool, scratch: bool, encoding: str | None = None
) -> int:
    lines = piped_lines(encoding) if str(file) == "-" else _file_lines(terminal, file, encoding)
    preview = terminal.settings.preview
    settings = terminal.settings.changed({"preview": False, "rolls": []})
    if not scratch and not preview:
        return run_lines(replace(terminal, settings=settings), lines, keep_going=keep_going)
    with (
        TemporaryDirectory() as folder,
        closing(Session(Path(folder) / "scratch.shram", terminal.session.vocabulary)) as session,
    ):
        if not scratch and terminal.session.file.path.exists():
            terminal.session.file.store.copy_to(session.file.path)
        inner = replace(terminal, session=session, settings=settings)
        status = run_lines(inner, lines, keep_going=keep_going)
    if not terminal.json:
        write(styled("\n" + terminal.translator.say("run.scratch"), "bold yellow"))
    return status


def run_lines(terminal: Terminal, lines: Iterable[str], *, keep_going: bool) -> int:
    failed = []
    for number, line in enumerate(lines, 1):
        if not (line := command_in(line)):
            continue
        if not terminal.json:
            write(styled(f"\n> {printable(' '.join(line[:500].split()))}", "cyan"))
        if terminal.run_command(line):
            failed.append(str(number))
            if not keep_going:
                break
    if failed and not terminal.json:
        key = "run.failed" if keep_going else "run.stopped"
        terminal.print_error(terminal.translator.say(key, line=failed[-1], lines=some(failed)))
    return int(bool(failed))


def command_in(line: str) -> str:
    """Returns a line's command, without the `shram` of a pasted example. A comment has none."""
    line = line.strip("\ufeff\u200b").strip()
    return "" if line.startswith("#") else line.removeprefix("shram ")


def _file_lines(terminal: Terminal, file: Path, encoding: str | None) -> list[str]:
    data = read_file(file, MOST_BYTES)
    used = encoding or guess_encoding(data, USUAL_ENCODINGS)
    if not (encoding or used.startswith("utf-8") or terminal.json):
        write(styled(terminal.translator.say("note.assumed.encoding", encoding=used), "yellow"))
    return _lines(data, used)


def _lines(data: bytes, encoding: str) -> list[str]:
    text = decode_text(data, encoding).replace("\r\n", "\n").replace("\r", "\n")
    return text.removesuffix("\n").split("\n")


def piped_lines(encoding: str | None = None) -> Iterator[str]:
    """Yields lines as they arrive, so a program can read an answer before its next command."""
    pipe = cast(BufferedReader, sys.stdin and sys.stdin.buffer)
    while data := pipe and pipe.read1(MOST_BYTES):
        if b"\0" in data:
            # In UTF-16 a line does not end with the byte that ends it elsewhere.
            data += pipe.read(MOST_BYTES)
        elif not data.endswith(b"\n"):
            data += pipe.readline(MOST_BYTES)
        check_size(data, MOST_BYTES, "-")
        yield from _lines(data, encoding or guess_encoding(data, USUAL_ENCODINGS))
