"""Campaigns that earlier releases wrote. Every later release must open them.

Never make these files anew: add a set for each new format. Each `.json` holds the answers of the
release that wrote the campaign, without their prose; a later one may add keys and drop none.
Each `.export.json` is that release's export of it.
"""

import json
import os
import shutil
from pathlib import Path

import pytest

from shram import Campaign, Refusal
from shram.cli.answers import show_answer
from shram.commands.settings import Settings
from shram.i18n import Translator
from shram.service.access import Viewer
from shram.storage.store import FORMAT

FIXTURES = sorted((Path(__file__).parents[1] / "fixtures").glob("format-*.shram"))


@pytest.fixture(params=FIXTURES, ids=lambda path: path.stem)
def old(request, tmp_path):
    with Campaign.open(shutil.copy(request.param, tmp_path)) as campaign:
        yield campaign, json.loads(request.param.with_suffix(".json").read_bytes())


def as_in(found, expected):
    """`found`, with only the keys that `expected` has."""
    if isinstance(found, dict) and isinstance(expected, dict):
        return {key: as_in(found[key], expected[key]) for key in expected if key in found}
    if isinstance(found, list) and isinstance(expected, list) and len(found) == len(expected):
        return list(map(as_in, found, expected))
    return found


def test_each_game_has_one():
    assert {"format-1-ide4", "format-1-recolonization"} <= {path.stem for path in FIXTURES}


def test_it_answers_as_it_did(old):
    campaign, answers = old
    for command, expected in answers.items():
        assert as_in(campaign.execute(command), expected) == expected


@pytest.mark.parametrize("lang", ["ru", "en"])
def test_its_history_can_still_be_told(old, lang, capsys):
    log = old[0]._session.execute("log --all", Settings(lang))
    show_answer(log, Translator(lang))
    shown = capsys.readouterr().out
    assert [entry.text for entry in log.entries if entry.text not in shown] == []


def test_play_goes_on_and_every_entry_can_be_replayed_and_undone(old):
    campaign, answers = old
    entries = answers["log --all"]["entries"]
    campaign.execute("amend 2 wait 1h")
    campaign.execute("undo")
    assert as_in(campaign.execute("show"), answers["show"]) == answers["show"]
    with pytest.raises(Refusal, check=lambda refusal: refusal.key == "nothing-to-do.undo"):
        for _ in range(len(entries) + 1):
            campaign.execute("undo")
    assert campaign.execute("show")["characters"] == []
    assert campaign.execute("verify")["verified"] > len(entries)


EXPORTS = sorted(FIXTURES[0].parent.glob("format-*.export.json"))


@pytest.fixture(params=EXPORTS, ids=lambda path: path.stem)
def both(request, tmp_path):
    """One campaign from its file and from its JSON, and its answers.

    In each, corrections took back the renaming of Странник and the revealing of Шпион, both of
    them removed; Тень was never seen; and a proposal is waiting in the middle of a round.
    """
    stored = request.param.with_suffix("").with_suffix(".shram")
    with Campaign.open(shutil.copy(stored, tmp_path)) as opened, Campaign(tmp_path / "b") as taken:
        taken.execute({"verb": "import", "args": {"file": str(request.param)}})
        yield opened, taken, json.loads(stored.with_suffix(".json").read_bytes())


def test_each_game_has_an_export_in_each_format():
    found = {(path.name.split("-")[1], json.loads(path.read_bytes())["game"]) for path in EXPORTS}
    assert found >= {(str(n + 1), g) for n in range(FORMAT) for g in ("ide4", "recolonization")}


def test_its_export_gives_the_same_campaign(both, tmp_path):
    opened, taken, answers = both
    for command, expected in answers.items():
        assert as_in(taken.execute(command), expected) == expected
    for command in ("log --all", "log Странник", "recap --scene", "rules", "verify", "next"):
        assert taken.execute(command) == opened.execute(command)
    opened.execute({"verb": "export", "args": {"file": str(again := tmp_path / "again.json")}})
    with Campaign(tmp_path / "c") as third:
        third.execute({"verb": "import", "args": {"file": str(again)}})
        assert third.execute("show") == opened.execute("show")


def test_its_secrets_stay_secret(both):
    for campaign in both[:2]:
        told = str(campaign._session.players_log(Viewer("spectator"), "ru", 1000, 0))
        assert "Странник" in told and "Орк 3" in told
        assert [
            name for name in ("Принц", "Шпион", "Тень", "Засада", "монет") if name in told
        ] == []


def test_its_proposal_can_be_accepted_and_its_round_ends(both):
    campaign, gm = both[0], Viewer("gm")
    (waiting,) = campaign._session.proposals(gm, "en").proposals
    accepted = json.loads(campaign._session.accept(gm, waiting.number, {}, "en").body)
    assert [change["name"] for change in accepted["changes"]] == ["Борис"]
    turns = [accepted["table"], *(campaign.execute("next")["table"] for _ in range(3))]
    rest = [table["turn"] for table in turns if table["round"] == turns[0]["round"]]
    assert len(rest) == len(set(map(str, rest))) == 2
    assert campaign.execute("verify")["ok"]


@pytest.mark.parametrize("path", FIXTURES, ids=lambda path: path.stem)
def test_it_can_be_restored_as_a_backup(path, tmp_path):
    before, answers = path.read_bytes(), json.loads(path.with_suffix(".json").read_bytes())
    with Campaign(tmp_path / "a") as campaign:
        campaign.execute({"verb": "restore", "args": {"backup": str(path)}})
        assert as_in(campaign.execute("show"), answers["show"]) == answers["show"]
    assert path.read_bytes() == before


def test_where_it_cannot_be_migrated_it_can_still_be_read(tmp_path, monkeypatch):
    path = Path(shutil.copy(FIXTURES[0], tmp_path))
    monkeypatch.setattr(os, "access", lambda _, mode: mode != os.W_OK)
    with Campaign.open(path) as campaign:
        assert campaign.execute("verify")["verified"]
        with pytest.raises(Refusal) as caught:
            campaign.execute("wait 1s")
    assert caught.value.code == "read-only"
    assert list(tmp_path.iterdir()) == [path] and path.read_bytes() == FIXTURES[0].read_bytes()
