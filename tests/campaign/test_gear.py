"""Carried weapons in both games, and the gear and wounds of «Реколонизация»."""

import pytest


def arms(table, name):
    sheet = table.sheet(name)
    return sheet["weapon"], sheet["carried"]


@pytest.fixture
def archer(ide4):
    ide4.do("weapon Bow --strike piercing", "weapon Knife --strike piercing-3", "add Ada")
    ide4.do("equip Ada Bow", "equip Ada Knife")
    return ide4


def test_the_earlier_weapon_is_carried_until_dropped(archer):
    assert arms(archer, "Ada") == ("Knife", ["Bow"])
    archer.do("equip Ada Bow", "equip Ada Bow")
    assert arms(archer, "Ada") == ("Bow", ["Knife"])
    archer.do("equip Ada --remove")
    assert arms(archer, "Ada") == (None, ["Bow", "Knife"])
    archer.do("equip Ada Knife --drop")
    assert arms(archer, "Ada") == (None, ["Bow"])
    assert archer.refused("equip Ada Knife --drop") == "nothing-to-do"
    archer.do("undo", "equip Ada Bow", "equip Ada --drop")
    assert arms(archer, "Ada") == (None, ["Knife"])


def test_a_carried_weapon_follows_its_card_and_a_copy(archer):
    archer.do("add Bo --like Ada", "rename-weapon Bow Longbow")
    assert arms(archer, "Bo") == ("Knife", ["Longbow"])
    archer.do("weapon Longbow --remove", "weapon Longbow --strike blunt")
    assert arms(archer, "Ada") == arms(archer, "Bo") == ("Knife", [])


@pytest.fixture
def ambush(recolonization):
    recolonization.do(
        *("add Vera --stamina 2", "add Raider --stamina 2 --npc", "effect fire --helpless"),
        *("weapon Rifle --type lethal --bonus 3", "weapon Torch --type bashing --inflicts fire"),
        *("equip Raider Torch", "equip Raider Rifle", "armor Vera,Raider --rating 2"),
    )
    return recolonization


@pytest.mark.parametrize(
    ("line", "track"),
    [
        ("hit Vera 3 --by Raider", "XXX...."),
        ("hit Vera 3 aggravated --by Raider", "***...."),
        ("hit Vera 3 --by Raider --weapon Torch", "///...."),
        ("damage Vera,Raider 3 lethal --half Vera", "X......"),
        ("damage Vera,Raider 1 lethal --half Vera", "......."),
        ("wound Vera bullet --part shoulder", "......."),
    ],
)
def test_gear_gives_the_type_and_changes_no_number(ambush, line, track):
    ambush.do(line)
    assert ambush.sheet("Vera")["track"] == track


def test_a_hit_needs_a_type_and_a_living_attacker(ambush):
    for line in ("hit Vera 3", "hit Raider 3 --by Vera", "hit Vera 3 --by Raider --no-card"):
        assert ambush.refused(line) == "missing-argument"
    ambush.do("die Raider")
    assert ambush.refused("hit Vera 3 --by Raider") == "dead"


def test_a_weapon_offers_its_effect_and_a_hit_gives_it(ambush):
    assert [p["code"] for p in ambush.do("hit Vera 1 --weapon Torch")["prompts"]] == ["inflict"]
    assert ambush.do("hit Vera 1 --weapon Torch --inflict fire")["prompts"] == []
    assert ambush.sheet("Vera")["conditions"] == ["fire"]


def test_a_hit_follows_the_correction_of_its_weapon(ambush):
    entry = ambush.do("weapon Rifle --type lethal")["entry"]
    ambush.do("hit Vera 2 --by Raider", f"amend {entry} weapon Rifle --type aggravated")
    assert ambush.sheet("Vera")["track"] == "**....."


@pytest.mark.parametrize(("kind", "code"), [("action", "own-bonus"), ("defense", "own-rating")])
def test_a_check_shows_the_gear_and_does_not_count_it(ambush, kind, code):
    answer = ambush.do(f"check Raider {kind} --base 5")
    assert code in [each["code"] for each in answer["notes"]]
    assert (answer["modifier"], answer["value"]) == (0, 5)


def test_a_wound_closes_into_a_scar(ambush):
    ambush.do("wound Vera bullet --part shoulder", "wound Vera bullet --part leg")
    ambush.do("wound Vera bul --part leg --close --scar limp")
    sheet = ambush.sheet("Vera")
    assert (sheet["wounds"], sheet["scars"]) == ([{"name": "bullet", "part": "shoulder"}], ["limp"])
    assert ambush.refused("wound Vera bullet --close --number 2") == "not-on-sheet"


@pytest.mark.parametrize(
    "copying", [["add Bo --like Raider"], ["template Raider --as Bo", "spawn Bo"]]
)
def test_a_copy_has_the_gear_and_none_of_the_wounds(ambush, copying):
    ambush.do("wound Raider burn", *copying)
    sheet = ambush.sheet("Bo")
    assert (*arms(ambush, "Bo"), sheet["rating"], sheet["wounds"]) == ("Rifle", ["Torch"], 2, [])
