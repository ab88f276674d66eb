"""Effects, carried weapons and stages, from one campaign to another."""

import json
from pathlib import Path

import pytest
from files.samples import exported, importing, notes
from tables import Table

from shram.cli.main import main
from shram.core.text import fold
from shram.exchange.bestiary_file import write_creature

LAIR = [
    "effect Venom --stages 3 --every 1h",
    "effect Venom --stage 1 --damage 1d4 --each 10m --modifier physical=1",
    "effect Fire --damage 3",
    "effect stunned --helpless",
    "weapon Fangs --strike piercing --inflicts Venom",
    "weapon Tail --strike blunt",
    "weapon Claws --strike cutting",
    "add Rat --tier weak",
    "template Rat",
    "encounter Brood --with Rat=2 --hide Rat",
    "add Queen --tier boss",
    "equip Queen Tail",
    "equip Queen Claws",
    "stage Queen Fury --at 50 --weapon Fangs --calls Brood --text Hisses",
    "template Queen",
    "add Ada",
    "afflict Ada Venom",
    "wait 15m",
]
COLONY = [
    "effect Acid --damage 1 --type lethal --each 1h",
    "weapon Rifle --type lethal --bonus 2 --inflicts Acid",
    "weapon Knife --type lethal",
    "add Raider --stamina 2 --npc",
    "equip Raider Knife",
    "equip Raider Rifle",
    "armor Raider --rating 2",
    "template Raider",
    "wound Raider bullet --part shoulder",
    "condition Raider Acid",
    "wait 30m",
]


def state(table):
    return table.campaign._session.file.state()


def prepared(table):
    now = state(table)
    return now.effects, now.weapons, now.templates, now.encounters


@pytest.fixture
def another(tmp_path):
    made = []

    def make(game="ide4", *lines):
        made.append(Table(tmp_path / f"another{len(made)}", game))
        if lines:
            made[-1].do(*lines)
        return made[-1]

    yield make
    for table in made:
        table.campaign.close()


@pytest.fixture(scope="module")
def lair(tmp_path_factory):
    table = Table(tmp_path_factory.mktemp("lair") / "c", "ide4")
    table.do(*LAIR)
    yield table
    table.campaign.close()


def bring(table, source, **args):
    return table.do(importing(table, exported(source, "b.json", bestiary=True), "b.json", **args))


@pytest.mark.parametrize(("game", "lines"), [("ide4", LAIR), ("recolonization", COLONY)])
def test_every_way_of_copying_keeps_them(game, lines, another, tmp_path):
    source, by_bestiary, whole = another(game, *lines), another(game), another(game)
    bring(by_bestiary, source)
    assert prepared(by_bestiary) == prepared(source)
    whole.do(importing(whole, exported(source, "all.json"), "all.json"))
    assert prepared(whole) == prepared(source)
    assert state(whole).characters == state(source).characters
    assert any(each.effect_clocks for each in state(whole).characters.values())
    like = str(tmp_path / "like")
    assert main(["-c", like, "new", "--game", game, "--like", str(source.path)]) == 0
    assert main(["-c", like, "export", like + ".json", "--bestiary"]) == 0
    assert Path(like + ".json").read_bytes() == exported(source, "b.json", bestiary=True)


def test_a_clash_renames_all_that_refers_to_it_and_only_once(lair, another):
    own = ["effect Venom --damage 9", "effect stunned --text Dazed", "weapon Tail --strike cutting"]
    own += ["weapon Fangs --strike piercing --inflicts Venom", "add Rat", "template Rat"]
    table = another("ide4", *own, "encounter Brood --with Rat=1")
    before = prepared(table)
    assert "Your cards stay" in notes(bring(table, lair))
    for old, new in zip(before, prepared(table), strict=True):
        assert old.items() <= new.items()
    assert "Nothing in the file is new" in notes(bring(table, lair))
    table.do("spawn Queen")
    assert table.sheet("Queen")["carried"] == ["Tail (2)"]
    [wave] = [p for p in table.do("damage Queen 60")["prompts"] if p["code"] == "reinforcements"]
    assert table.sheet("Queen")["weapon"] == "Fangs (2)"
    assert state(table).weapons[fold("Fangs (2)")].inflicts == "Venom (2)"
    table.do(wave["answers"][0]["text"])
    rats = [each for each in state(table).characters.values() if each.name.startswith("Rat (2)")]
    assert [each.hidden for each in rats] == [True, True]


def test_update_replaces_a_card_unless_its_bearer_would_be_stranded(lair, another):
    table = another("ide4", "effect Venom --damage 9", "add Ada", "condition Ada Venom")
    command = importing(table, exported(lair, "b.json", bestiary=True), "b.json", update=True)
    assert table.refused(command) == "effect-in-use"
    table.do("condition Ada Venom --remove", command)
    assert prepared(table) == prepared(lair)


def test_one_creature_brings_its_wave_and_its_venom_and_no_more(lair, another):
    chosen, saved = another(), another()
    bring(chosen, lair, only=["Queen"])
    file = write_creature(
        state(lair).templates["queen"], state(lair), lair.campaign._session.file.store
    )
    saved.do(importing(saved, file, "queen.json"))
    assert prepared(chosen) == prepared(saved)
    assert list(map(sorted, prepared(saved))) == [
        ["venom"],
        ["claws", "fangs", "tail"],
        ["queen", "rat"],
        ["brood"],
    ]


def test_a_released_bestiary_file_imports(ide4):
    file = Path(__file__).parent.parent / "fixtures" / "bestiary-2.json"
    ide4.do(importing(ide4, file.read_bytes(), "old.json"), "start Засада")
    assert (ide4.sheet("Атаман")["weapon"], ide4.sheet("Атаман")["hp"]) == ("Двуручный меч", 150)


SPOILED = [
    ('"every":3600', '"every":0'),
    ('"each":600', '"each":0'),
    ('"stage":1,"damage"', '"stage":4,"damage"'),
    ('"physical":1', '"luck":1'),
    ('"1d4"', '"1d0"'),
    ('"1d4"', '"soup"'),
    ('"damage":3', '"damage":-3'),
    ('"damage":3', '"damage":3,"damage_type":"lethal"'),
    ('"carried":["tail"]', '"carried":["horn"]'),
    ('"carried":["tail"]', '"carried":["tail","tail"]'),
    ('"weapon":"Fangs"', '"weapon":"Horn"'),
    ('"inflicts":"Venom"', '"inflicts":"Spite"'),
    ('"hidden_foes":["rat"]', '"hidden_foes":["queen"]'),
]
CLOCKS = [('"gone":300', '"gone":-1'), ('"key":"venom"', '"key":"fire"')]


@pytest.mark.parametrize(("whole", "code"), [(False, "bad-bestiary"), (True, "bad-campaign")])
def test_what_no_verb_could_have_made_is_refused(lair, ide4, whole, code):
    file = json.loads(exported(lair, "b.json", bestiary=not whole))
    text = json.dumps(file, separators=(",", ":"))
    for good, bad in SPOILED + (CLOCKS if whole else []):
        assert good in text
        assert ide4.refused(importing(ide4, text.replace(good, bad), "b.json")) == code, bad


@pytest.mark.parametrize(("game", "lines"), [("ide4", LAIR), ("recolonization", COLONY)])
def test_a_spreadsheet_says_what_it_lacks_and_an_update_from_it_loses_nothing(game, lines, another):
    table = another(game, *lines)
    before = prepared(table), state(table).characters
    path = table.path.with_name("all.xlsx")
    answer = table.do({"verb": "export", "args": {"file": str(path)}})
    assert "carried weapons are not in a spreadsheet" in notes(answer)
    table.do(importing(table, path.read_bytes(), "all.xlsx", update=True))
    assert (prepared(table), state(table).characters) == before


def test_a_row_for_a_template_keeps_its_spare_cards_after_they_left_the_table(another):
    table = another("ide4", *LAIR, "weapon Tail --remove", "weapon Fangs --remove")
    table.do(importing(table, "Name;Max HP\nQueen;120", bestiary=True, update=True))
    assert [each.name for each in state(table).templates["queen"].spares] == ["Tail", "Fangs"]


def test_the_odds_say_that_they_leave_effects_out(ide4):
    def says(line):
        return "effects-left-out" in [each["code"] for each in ide4.do(line)["notes"]]

    ide4.do("add Ada", "add Orc --npc", "chances --outcomes 1,1,1,1,1", "effect Fire --damage 3")
    asked = ["duel Ada Orc", "danger --fights 100", "odds Orc --by Ada"]
    assert not any(map(says, asked))
    ide4.do("condition Orc Fire")
    assert all(map(says, asked))
    ide4.do("undo", "weapon Torch --strike blunt --inflicts Fire", "equip Ada Torch")
    assert all(map(says, [*asked, "balance"]))


def test_a_row_for_a_hidden_npcs_template_keeps_the_warning_against_showing_it(ide4):
    ide4.do("add Spy --hidden", "template Spy", "remove Spy")
    ide4.do(importing(ide4, "Name;Max HP\nSpy;120", bestiary=True, update=True))
    assert "seated-in-sight" in [each["code"] for each in ide4.do("spawn Spy")["notes"]]
