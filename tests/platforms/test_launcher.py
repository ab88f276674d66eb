"""A double-click, run from the source. test_exe.py does the same to the built program."""

import shutil
import sys
from urllib.parse import parse_qs, urlsplit

import httpx
import pytest
from desktops import Desktop, until

from shram.cli.launcher import SERVE, is_for_launcher

pytestmark = pytest.mark.slow
# The second process, with this computer's networks read from a file.
WITH_NETWORKS = """
import sys
from pathlib import Path
from shram.cli.launcher import launch
from shram.service import addresses

listed = Path(sys.argv[1])
addresses.ranked = lambda _: [addresses.Network(a, "", False) for a in listed.read_text().split()]
launch(sys.argv[2:])
"""


def test_files_are_for_the_launcher_and_words_are_a_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "show").touch()
    for arguments in ([], ["Игра.SHRAM"], [str(tmp_path / "show"), "b.shram"]):
        assert is_for_launcher(arguments)
    for arguments in (["show"], ["-c", "a.shram"], ["backup", str(tmp_path / "a.shram")]):
        assert not is_for_launcher(arguments)


def test_clicks_and_dropped_files_share_one_table(tmp_path, ide4):
    ide4.do("add Борис", "damage Борис 30")
    sent = shutil.copyfile(ide4.path, tmp_path / "Моя игра #1.shram")
    with Desktop(tmp_path / "home") as desktop:
        first, second = desktop.click(sent, times=2)
        assert first == second
        (name,) = parse_qs(urlsplit(first).query)["copied"]
        token = desktop.ask("screen/shelf/open", name=name)["token"]
        assert desktop.ask("api/commands", token, line="damage Борис 5")["ok"]
        assert sent.read_bytes() == ide4.path.read_bytes()

        (again,) = desktop.click(desktop.folder / name)
        assert again == first.replace("?copied=", "?open=")
        assert [each["entries"] for each in desktop.ask("screen/shelf")["campaigns"]] == [3]

        for path in ("close", "phones"):
            assert (
                desktop.ask(f"screen/shelf/{path}", token, join=False)["error"]["code"]
                == "forbidden"
            )
        assert desktop.ask("screen/shelf/close", now=True)["ok"]
        until(lambda: not desktop.is_served())


def test_a_dropped_file_that_is_no_campaign_gets_a_message(tmp_path):
    (tmp_path / "письмо.shram").write_text("Hello")
    desktop = Desktop(tmp_path / "home")
    desktop.environment["PYTHONIOENCODING"] = "utf-8"
    with desktop.start(str(tmp_path / "письмо.shram")) as click:
        said = click.communicate()[1].decode()
    assert (click.returncode, desktop.port) == (1, 0)
    assert "письмо.shram" in said
    assert "Traceback" not in said
    assert not list(desktop.folder.glob("*.shram"))


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has one loopback address")
def test_phones_join_follow_the_network_and_are_shut_out(tmp_path):
    (networks := tmp_path / "networks").write_text("127.0.0.2")
    desktop = Desktop(tmp_path / "home", [sys.executable, "-c", WITH_NETWORKS, networks])
    with desktop.start(SERVE) as server:
        try:
            port = int(server.stdout.readline())
            token = desktop.ask("screen/shelf/create", game="ide4")["token"]

            def link():
                return desktop.ask("api/commands", token, line="link --spectator")["url"]

            assert not desktop.is_served("127.0.0.2")
            assert desktop.ask("screen/shelf/phones", join=True)["ok"]
            assert desktop.is_served("127.0.0.2")
            assert link().startswith(f"http://127.0.0.2:{port}/#")

            networks.write_text("127.0.0.3")
            assert desktop.ask("screen/shelf/phones", join=True)["ok"]
            assert not desktop.is_served("127.0.0.2")
            assert link().startswith(f"http://127.0.0.3:{port}/#")
            assert '"phones":true' in (desktop.folder / "desktop.json").read_text()

            events, bearer = f"http://127.0.0.3:{port}/api/events", f"Bearer {token}"
            with httpx.stream(
                "GET", events, headers={"Authorization": bearer}, trust_env=False
            ) as s:
                assert desktop.ask("screen/shelf/phones", join=False)["ok"]
                with pytest.raises((httpx.ReadError, httpx.RemoteProtocolError)):
                    list(zip(range(8), s.iter_lines(), strict=False))
            assert link().startswith(f"http://127.0.0.1:{port}/#")
            assert desktop.ask("screen/shelf/close", now=True)["ok"]
            assert server.wait(30) == 0
        finally:
            server.kill()
