"""Renaming weapons and prepared fights."""


def test_a_renamed_weapon_stays_with_all_who_hold_it(ide4):
    ide4.do("weapon Axe --strike cutting+2", "weapon Club --strike blunt", "add Orc --npc")
    ide4.do("equip Orc Axe", "template Orc", "rename-weapon Axe Hatchet", "spawn Orc")
    shown = ide4.do("show")
    assert {each["weapon"] for each in shown["characters"]} == {"Hatchet"}
    assert sorted(each["name"] for each in shown["weapons"]) == ["Club", "Hatchet"]
    assert ide4.refused("rename-weapon Hatchet club") == "name-taken"
    ide4.do("weapon Hatchet --remove")
    assert ide4.refused("rename-weapon Club Hatchet") == "name-taken"


def test_a_renamed_fight_keeps_its_foes(ide4):
    ide4.do("add Orc --npc", "template Orc", "encounter Ford --with Orc=3 --hidden")
    [before] = ide4.do("bestiary")["encounters"]
    ide4.do("encounter ford --as Bridge")
    assert ide4.do("bestiary")["encounters"] == [before | {"name": "Bridge"}]
    ide4.do("encounter Cave --with Orc")
    assert ide4.refused("encounter Cave --as bridge") == "name-taken"
