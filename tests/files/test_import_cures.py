"""Files that an import once misread, or gave bad advice on."""

import re

import pytest
from files.samples import exported, importing, notes, workbook
from tables import Table


def advice(refusal):
    return str(refusal).split("\n")[0].partition("add: ")[2]


def follow(table, content):
    command = importing(table, content)
    options = advice(table.refusal(command))
    return options, table.do(f"import '{command['args']['file']}' {options}")


def health(sheets):
    return [(sheet["name"], sheet["hp"], sheet["max_hp"]) for sheet in sheets]


@pytest.mark.parametrize(("heading", "more"), [("Weapon", ""), ("Item", ' --column "Item=Name"')])
def test_a_price_list_becomes_weapons(ide4, heading, more):
    options, answer = follow(ide4, f"{heading},Type,Cost\nCudgel,Bludgeoning,1\nPike,Piercing,5")
    assert options == '--column "Type=Mechanism"' + more
    assert [card["name"] for card in answer["weapons"]] == ["Cudgel", "Pike"]
    assert not answer["characters"]


def test_weapons_are_never_advised_to_become_characters(ide4, recolonization):
    for table in (ide4, recolonization):
        assert not advice(table.refusal(importing(table, "Weapon,Kind\nCudgel,simple\nPike,long")))


@pytest.mark.parametrize("heading", ["Creature name", "Monster"])
def test_numbers_may_be_headings(ide4, heading):
    rows = f"{heading},Level,1,2,3\nMarsh rat,1,40,30,-\nBog hag,4,-,60,40"
    answer = ide4.do(importing(ide4, rows, bestiary=True))
    assert [each["name"] for each in answer["templates"]] == ["Marsh rat", "Bog hag"]


@pytest.mark.parametrize(
    "rows",
    [
        "Old Tam,smith\nBrisa,scout",
        "Old Tam,npc\nBrisa,pc",
        "Old Tam\nBrisa",
        "Old Tam,lots,1\nBrisa,5,2",
        "Nickname,Trade\nOld Tam,smith\nBrisa,scout",
    ],
)
def test_the_first_row_is_neither_lost_nor_invented(ide4, rows):
    assert [each["name"] for each in follow(ide4, rows)[1]["characters"]] == ["Old Tam", "Brisa"]


def test_a_sideways_table_outlasts_the_skipping_of_its_health(ide4):
    _, answer = follow(ide4, ";Борис;Анна\nЗдоровье;много;мало\nСкорость;5;6")
    assert [each["name"] for each in answer["characters"]] == ["Борис", "Анна"]


@pytest.mark.parametrize(
    "rows",
    ["Name,hp_average\nMarsh rat,9\nShade,NA", "Name,Max HP\nMarsh rat,9\nShade,1,500"],
)
def test_one_bad_cell_costs_its_row_and_not_everyones_health(ide4, rows):
    options, answer = follow(ide4, rows)
    assert (options, health(answer["characters"])) == ('--only "#2"', [("Marsh rat", 9, 9)])


@pytest.mark.parametrize(
    ("rows", "hints"),
    [
        ("Name,Size,HP\nMarsh rat,Small,9", []),
        ("Name,Armor class,HP\nMarsh rat,12,9", []),
        ("Name,Sides,HP\nMarsh rat,ally,9", ["Sides=Side"]),
        ("Name,HP at dawn\nMarsh rat,9", ["HP at dawn=Max HP"]),
        ("Name,Type\nCudgel,Bludgeoning", ["Type=Mechanism"]),
    ],
)
def test_a_hint_is_given_only_if_the_cells_fit(ide4, rows, hints):
    assert re.findall('--column "(.*?)"', notes(ide4.do(importing(ide4, rows)))) == hints


def test_a_named_quality_stays_named_until_another_number_is_given(ide4):
    def after(content):
        card = ide4.do(importing(ide4, content, update=True))["weapons"][0]
        return card["quality"], card["grade"]

    ide4.do("rule qualities.good.bonus 7")
    assert after("Weapon,Mechanism,Quality\nAxe,cutting,good") == (7, "good")
    saved = exported(ide4, "cards.csv", weapons=True)
    assert after("Weapon,Mechanism\nAxe,blunt") == (7, "good")
    assert after("Weapon,Mechanism,Quality\nAxe,cutting,1") == (1, None)
    assert after(saved) == (7, "good")


def test_a_pc_among_monsters_is_in_the_party(ide4):
    answer = ide4.do(importing(ide4, "Monster,pc/npc\nMarsh rat,npc\nBrisa,pc"))
    assert [each["side"] for each in answer["characters"]] == ["foe", "party"]


def test_current_hp_beside_the_maximum(ide4):
    answer = ide4.do(importing(ide4, "Name,HP Max,Cur HP\nBrisa,40,12"))
    assert health(answer["characters"]) == [("Brisa", 12, 40)]


def test_a_name_may_begin_like_a_total(ide4):
    answer = ide4.do(importing(ide4, "Name,Health\nAverage Joe,40\nВсего Один,30\nTotal Health,70"))
    assert [each["name"] for each in answer["characters"]] == ["Average Joe", "Всего Один"]
    assert "totals were passed over: Total Health" in notes(answer)


def test_a_name_on_two_sheets(ide4):
    book = workbook(
        [["Name", "Max HP"], ["Rat", 9]],
        [["Name", "Max HP"], ["Rat", 5], ["Bat", 3]],
        edit=lambda sheet: setattr(sheet, "title", "Caves, deep"),
    )
    assert 'on the sheet "Caves, deep", in row 2' in str(ide4.refusal(importing(ide4, book)))
    options, answer = follow(ide4, book)
    assert options.startswith("--only")
    assert health(answer["characters"]) == [("Rat", 9, 9), ("Bat", 3, 3)]


def test_updating_is_offered_only_if_it_is_accepted(ide4):
    ide4.do("add Ann")
    refusal = ide4.refusal(importing(ide4, "Name,Max HP\nAnn,50"))
    assert (advice(refusal), refusal.details["cure"]) == ("--update", {"update": True})
    refusal = ide4.refusal(importing(ide4, "Name,Max HP\nAnn,50\nBob,lots"))
    assert advice(refusal) == '--only "#2" --update' and "cure" not in refusal.details


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx"])
def test_text_that_looks_like_a_spreadsheets_error_comes_back(ide4, tmp_path, suffix):
    for name in ("#N/A", "#Н/Д", "#DIV/0!", "'#N/A", "Err:502", "###", "#DATE!", "Total"):
        ide4.do({"verb": "add", "args": {"name": name}})
        ide4.do({"verb": "note", "args": {"who": name, "text": name}})
    other = Table(tmp_path / "other", "ide4")
    with other.campaign:
        other.do(importing(other, exported(ide4, f"out{suffix}"), f"in{suffix}"))
        assert other.do("show") == ide4.do("show")
