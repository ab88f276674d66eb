"""The pocket and CPython give the same JSON, and read each other's files."""

import json
from contextlib import closing

import pytest
from pockets import download
from tables import Table

from shram import Campaign
from shram.games import GAMES
from shram.service.access import GM, Viewer
from shram.service.operations import calculate
from shram.service.replies import Reply
from shram.service.session import Session

MORE = {
    "ide4": [
        "add Boris",
        "add Orc --npc --count 3",
        "armor @Orc --coverage 60 --strength 40",
        "hit @Orc triumph cutting+2",
        "hit Boris success blunt",
        "bleed Boris light",
        "undo",
        "redo",
        "hit Nobody success blunt",
        "odds Boris cutting --outcomes 5,25,30,30,10",
        "simulate Boris @Orc --outcomes 5,25,30,30,10 --fights 300",
    ],
    "recolonization": [
        "add Vera2 --stamina 3",
        "hit Vera2 4 lethal",
        "hit Vera2 5 bashing",
        "undo",
        "redo",
        "hit Vera2 много",
        "odds Vera2 --pool 6 --type lethal",
    ],
}


def comparable(answer):
    """Without the time of day. The last bits of a float depend on the order of a sum."""

    def timeless(found):
        return {key: value for key, value in found.items() if key not in ("at", "seconds_taken")}

    return json.loads(answer, object_hook=timeless, parse_float=lambda f: round(float(f), 10))


@pytest.mark.parametrize("game", GAMES)
def test_one_script_gives_the_same_json_and_the_same_file(game, pocket, tmp_path):
    demo = (GAMES.folder(game) / "demo.ru.txt").read_text("utf-8").splitlines()
    script = [*demo, *MORE[game], "next round", "wait 2d --force", "show", "log", "verify"]
    twin = Table(tmp_path / "twin.shram", game)
    twin.campaign.close()
    ours, refused = pocket(Table(tmp_path / "ours.shram", game)), []
    with closing(Session(twin.path)) as session:
        for seed, line in enumerate(script):
            expected = session.command(Viewer(GM), {"line": line, "seed": seed}, "ru")
            if not isinstance(expected, Reply):
                expected = calculate(*expected.job)
            found = ours.ask(line, seed=seed)
            assert comparable(json.dumps(found)) == comparable(expected.body), line
            refused += [(line, found["error"]["message"])] if not found["ok"] else []
    assert len(refused) == 1, refused

    (taken := tmp_path / "taken.shram").write_bytes(download(ours.page, "backup"))
    with Campaign.open(taken) as campaign, twin.campaign:
        assert campaign.execute("show") == twin.do("show")
        assert campaign.execute("verify") == twin.do("verify")
