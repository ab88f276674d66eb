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
