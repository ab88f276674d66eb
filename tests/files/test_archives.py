"""A whole campaign as JSON."""

import json
import unicodedata
from contextlib import suppress
from random import Random
from typing import Any

import pytest
from effort import LONG
from files.samples import exported, few, importing
from hypothesis import given
from hypothesis import strategies as st
from tables import Table

from shram import Campaign, Refusal
from shram.cli.main import main
from shram.exchange import archive_checks
from shram.exchange.untrusted_json import read_value

SHARED = ["next", "next round 2", "next scene", "wait 2d --force", "initiative Ёж 5 @Орк 3"]
SHARED += ["condition Ёж prone --until Орк1", "remove Орк2", "rename Орк1 Орк9", "hide Орк1"]
SHARED += ["faint Ёж pain", "rule clock.round_seconds 5", "undo", "redo", "undo 5", "undo 9"]
STORIES = {
    "ide4": [
        "add Ёж --tier boss --max-hp 200",
        "add Орк --tier ordinary --count 2",
        "weapon Меч --strike рубка=cutting+2",
        "armor Ёж --coverage 60 --strength 40",
        "hit Ёж success blunt --wound cut --bleeding lethal",
        "equip Ёж Меч",
        "hit @Орк partial --by Ёж",
        "stage Ёж ярость --at 50 --armor reduce:3",
        "weakness Ёж blunt --multiplier 1.5",
        "afflict Ёж яд --stages 3 --deadly",
        "profile Ёж --outcomes 1,1,1,1,1",
        'rule mechanisms.acid "{base = 9}"',
        "amend 5 hit Ёж triumph piercing --bleeding lethal",
        "stabilize Ёж success",
        "hit @Орк failure blunt --outcomes Орк1=partial",
    ],
    "recolonization": [
        "add Ёж --stamina 2",
        "add Орк --stamina 1 --count 2",
        "hit Ёж 7 bashing",
        "consciousness Ёж --pool 3",
        "hit @all 2 lethal",
        "diagnose Ёж",
        "first-aid Ёж --pool 4",
        "profile Ёж --pool 4 --type lethal",
        "set Орк2 --track *X",
        "amend 5 hit @all 3 lethal",
    ],
}
CHANCES = {
    "ide4": "chances --outcomes 1,2,3,2,1",
    "recolonization": "chances --pool 5 --type lethal",
}


def play(table, lines):
    for line in lines:
        with suppress(Refusal):
            table.do(line, seed=1)


def everything(campaign):
    return [campaign.execute(line) for line in ("show", "log --all", "rules", "verify")]


def story(folder, game):
    table = Table(folder / "story", game)
    table.do(*STORIES[game], seed=1)
    roster = "Name,NPC,Stamina\nЁж,no,2\nНовый,yes,1"
    table.do(
        importing(table, roster + "\nWeapon,Mechanism\nНож,blunt" * (game == "ide4"), update=True)
    )
    table.do("initiative Ёж 5 @Орк 3", "next", "condition Ёж prone --until Орк1", "wait 9s", "undo")
    table.do("title Брод", "template Орк1 --as Волк", "encounter Засада --with Волк=2")
    table.do("spawn Волк --side ally", "note Волк ручной", "bench Волк", "remove Волк")
    table.do(CHANCES[game])
    noting = {"verb": "note", "args": {"who": "Ёж", "text": "колючий"}}
    table.do({"verb": "edit", "args": {"commands": [noting]}})
    data = exported(table, "story.json")
    table.campaign.close()
    return data


@pytest.fixture(scope="module")
def archives(tmp_path_factory):
    return {game: story(tmp_path_factory.mktemp(game), game) for game in STORIES}


@few
@given(st.sampled_from(list(STORIES)), st.data())
def test_a_campaign_comes_back_with_the_same_past_and_future(tmp_path_factory, game, data):
    lines = st.lists(st.sampled_from(STORIES[game] + SHARED), max_size=25)
    folder = tmp_path_factory.mktemp("t")
    first, second = Table(folder / "a", game), Table(folder / "b", game)
    play(first, STORIES[game][:5] + data.draw(lines))
    saved = exported(first, "a.json")
    second.do(importing(second, saved, "b.json"))
    assert everything(second.campaign) == everything(first.campaign)
    assert exported(second, "b.json") == saved
    for table in (first, second):
        play(table, ["redo", "undo 4", "undo", "undo"])
    assert first.do("show") == second.do("show")
    first.campaign.close()
    second.campaign.close()


def test_it_needs_no_campaign_and_never_lands_on_one(archives, ide4, recolonization, tmp_path):
    command = importing(ide4, archives["ide4"], "all.json")
    with Campaign(tmp_path / "new") as campaign:
        assert len(campaign.execute(command, preview=True)["characters"]) == 4
        assert not (tmp_path / "new").exists()
        assert campaign.execute(command)["characters"] == campaign.execute("show")["characters"]
    assert recolonization.refused(command) == "wrong-game"
    ide4.do(command, preview=True)
    assert ide4.do("add Ann")["entry"] == 1
    assert ide4.refused(command) == "campaign-exists"


def test_a_byte_that_is_no_text_is_refused(archives, ide4):
    torn = archives["ide4"].replace("колючий".encode(), "колючий".encode()[:-1])
    assert ide4.refused(importing(ide4, torn, "torn.json")) in ("bad-campaign", "not-text")


def test_an_editor_may_save_it_again(archives, tmp_path):
    plain = json.loads(archives["ide4"])
    numbers = json.loads(archives["ide4"], parse_int=float)
    forms = [
        archives["ide4"],
        json.dumps(plain, indent=2).replace("\n", "\r\n").replace("+00:00", "Z").encode("utf-16"),
        json.dumps(numbers, ensure_ascii=False).encode("cp1251"),
        unicodedata.normalize("NFD", archives["ide4"].decode()),
    ]
    seen = []
    for number, form in enumerate(forms):
        table = Table(tmp_path / str(number), "ide4")
        table.do(importing(table, form, "renamed.txt"))
        seen.append(everything(table.campaign))
        table.campaign.close()
    assert seen == seen[:1] * len(forms)


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ('"version": 3', '"version": 4', "newer-version"),
        ("shram-campaign", "other", "bad-campaign"),
        ("\n]\n}", "", "bad-campaign"),
        ("Новый", "Но\\u001bвый", "bad-campaign"),
        ("Новый", "ёж", "bad-campaign"),
        ('"max_hp":200', '"max_hp":0', "bad-campaign"),
        ('"tier":"boss"', '"tier":"nobody"', "bad-campaign"),
        ('"mechanism":"cutting"', '"mechanism":"cutting+2"', "bad-campaign"),
        ('"weapon":"меч"', '"weapon":"лук"', "bad-campaign"),
        ('"1.1"', '"first"', "bad-campaign"),
        ('"1.1"', '"99.1"', "bad-campaign"),
        ('"value":86400', '"value":0', "bad-campaign"),
        ('"key":"weapon"', '"key":"no-such-note"', "bad-campaign"),
        ('"foes":{"волк":2}', '"foes":{"лис":2}', "bad-campaign"),
        ('"foes":{"волк":2}', '"foes":{"волк":0}', "bad-campaign"),
        ('"id":"","name":"Волк"', '"id":"","name":"Лис"', "bad-campaign"),
        ('"title":"Брод"', '"title":" "', "bad-campaign"),
        ('"any":[1,2,3,2,1]', '"any":[1,2]', "bad-campaign"),
        ('"verb":"equip"', '"verb":"export"', "bad-campaign"),
    ],
)
def test_an_edit_that_would_break_the_campaign_is_refused(archives, ide4, old, new, code):
    assert old in (text := archives["ide4"].decode())
    assert ide4.refused(importing(ide4, text.replace(old, new), "all.json")) == code


ODD = [
    None,
    True,
    0,
    -1,
    1,
    7,
    10**16,
    0.5,
    "",
    " ",
    "x",
    "1.1",
    "-1/2",
    "out",
    [],
    {},
    [[]],
    ["x"],
]
LATER = ["show", "show @all", "log --all", "rules", "verify", "odds Ёж Орк1", "wait 3d --force"]
LATER += ["undo", "next", "amend 3 next round", "undo 4", "undo", "undo", "undo", "redo", "show"]
LATER += ["bestiary", "start Засада", "recap --scene", "end-fight"]


def spots(node):
    if isinstance(node, dict | list):
        for key in list(node) if isinstance(node, dict) else range(len(node)):
            yield node, key
            yield from spots(node[key])


def tampered(data, random):
    """One value changed or dropped: in one place, or wherever it stands under that key."""
    plain = json.loads(data)
    found = list(spots(plain["history"])) + list(spots(plain["state"]))
    name = random.choice(sorted({key for _, key in found if isinstance(key, str)}))
    node, key = random.choice([spot for spot in found if spot[1] == name])
    old, new, everywhere = node[key], random.choice([*ODD, ...]), random.random() < 0.7
    for other, _ in [s for s in found if s[1] == key and s[0][key] == old]:
        if (everywhere or other is node) and new is ...:
            del other[key]
        elif everywhere or other is node:
            other[key] = new
    return json.dumps(plain), f"{key}: {old!r} -> {new!r}"


@pytest.mark.parametrize("game", STORIES)
def test_no_edit_gives_a_campaign_that_crashes_later(archives, tmp_path, monkeypatch, capsys, game):
    monkeypatch.chdir(tmp_path)
    outcomes = set()
    for seed in range(1500 if LONG else 20):
        text, edit = tampered(archives[game], Random(seed))
        (tmp_path / "all.json").write_text(text)
        status = main(["-c", f"{seed}.shram", "import", "all.json"])
        outcomes.add(status)
        if status:
            assert not (tmp_path / f"{seed}.shram").exists(), edit
            continue
        exports = ["export a.md --force", "export a.md --players --force", "export a.csv --force"]
        for line in exports + LATER:
            try:
                status = main(["-c", f"{seed}.shram", *line.split()])
            except Exception as error:
                raise AssertionError(f"{edit}, then {line}") from error
            assert status == 0 or line not in (*LATER[:5], *exports), (edit, line)
        capsys.readouterr()
    assert outcomes == {0, 1}


@pytest.mark.parametrize("game", STORIES)
def test_an_entry_too_old_to_replay_can_still_be_told(archives, tmp_path, monkeypatch, game):
    monkeypatch.setattr(archive_checks, "_check_command", lambda *_: None)
    taken = 0
    for seed in range(1500 if LONG else 30):
        text, edit = tampered(archives[game], Random(-seed))
        (file := tmp_path / "all.json").write_text(text)
        with Campaign(tmp_path / f"{seed}.shram") as campaign:
            try:
                campaign.execute({"verb": "import", "args": {"file": str(file)}})
            except Refusal:
                continue
            taken += 1
            for line in ("log --all --lang ru", "log --all --lang en", "recap --scene", "verify"):
                assert campaign.execute(line)["ok"], edit
    assert taken


@pytest.mark.parametrize(
    "text",
    [
        '"a\\u001b"',
        '"a\x9b"',
        '"a\u202e"',
        f'"{"a" * 2001}"',
        "1e300",
        "1" * 19,
        "[" * 300 + "]" * 300,
    ],
)
def test_what_no_campaign_holds_is_refused_wherever_it_stands(text):
    with pytest.raises(Refusal) as caught:
        read_value(f'{{"a": {text}}}'.encode(), Any, "$")
    assert caught.value.code == "bad-campaign"
