"""The server turns an edited sheet into one entry, which changes only what was edited."""

import copy

import pytest
from servers import InProcessServer

TROLL = (
    "weapon Club --strike blunt",
    "weapon Spear --strike piercing",
    "add Troll --tier boss --max-hp 100",
    "set Troll --recovery 9",
    "equip Troll Club",
    "armor Troll --coverage 100 --strength 1 --quick half",
    "stage Troll Rage --at 70 --armor reduce:3",
    "weakness Troll piercing --multiplier 1/3",
    "defeat Troll mercy",
    "profile Troll --outcomes 1,2,3,4,5 --strike blunt",
    "note Troll coward",
    "damage Troll 1 --armor worn --rolls 1,50",
    "wear Troll --rolls 1",
    "set Troll --hp 60",
)


def screen(server):
    with server.events(path="/screen/events") as events:
        return next(events)


class Editor:
    def __init__(self, server, name=None, **subject):
        cards = screen(server)["characters"] if name else []
        self.server = server
        self.subject = subject | {"key": {each["name"]: each["key"] for each in cards}.get(name)}
        self.opened = server.post("/screen/editor/values", **self.subject).json()["values"]

    def preview(self, **edits):
        typed = copy.deepcopy(self.opened) | edits
        body = self.subject | {"opened": self.opened, "typed": typed}
        return self.server.post("/screen/editor/preview", **body).json()

    def save(self, **edits):
        preview = self.preview(**edits)
        assert preview["ok"], preview
        assert self.server.post("/api/commands", **preview["command"]).json()["ok"]


@pytest.fixture
def server(ide4):
    ide4.do(*TROLL)
    with InProcessServer(ide4.path) as running:
        yield running


def differing(before, after):
    return {key for key in before if before[key] != after[key]}


def test_an_untouched_sheet_has_nothing_to_save(ide4, server):
    ide4.do("template Troll")
    for editor in (Editor(server, "Troll"), Editor(server, template="Troll")):
        ide4.do("damage Troll 1")
        assert editor.preview(note=" coward ")["command"] is None


def test_naming_a_piece_keeps_wear_and_a_staged_bosss_own_armor(ide4, server):
    before = ide4.sheet("Troll")
    assert before["armor"]["wear"] == "heavy"
    Editor(server, "Troll").save(pieces=[{"name": "hide", "coverage": "100", "strength": "1"}])
    assert differing(before, ide4.sheet("Troll")) == {"pieces"}
    assert Editor(server, "Troll").opened["quick"] == "half"
    ide4.do("undo")
    assert ide4.sheet("Troll") == before


def test_a_new_maximum_keeps_the_hp_and_a_hit_that_landed_meanwhile(ide4, server):
    Editor(server, "Troll").save(max_hp="70")
    assert (ide4.sheet("Troll")["hp"], ide4.sheet("Troll")["max_hp"]) == (60, 70)
    editor = Editor(server, "Troll")
    ide4.do("damage Troll 7", "rename Troll Ogre")
    editor.save(max_hp="90")
    assert (ide4.sheet("Ogre")["hp"], ide4.sheet("Ogre")["max_hp"]) == (53, 90)


def test_emptied_fields_are_cleared_and_survive_a_correction(ide4, server):
    ide4.do("add Ada")
    hit = ide4.do("damage Troll 5")["entry"]
    Editor(server, "Troll").save(recovery="", quick="", note="")
    ide4.do(f"undo {hit}")
    troll, values = ide4.sheet("Troll"), Editor(server, "Troll").opened
    assert troll["recovery"]["per_day"] == ide4.sheet("Ada")["recovery"]["per_day"] != 9
    assert (values["quick"], troll["note"], troll["armor"]["wear"]) == ("", None, "heavy")


def test_an_unfinished_row_is_refused_and_not_dropped(server):
    editor = Editor(server, "Troll")
    piece = {"name": "", "coverage": "5", "strength": "5"}
    rows = {
        "stage": {"stages": [{"name": "", "at": "30", "effect": ""}]},
        "weakness": {"weaknesses": [{"mechanism": "", "multiplier": "2", "ignores_armor": False}]},
        "defeat": {"defeats": [{"text": "", "met": True}]},
        "piece": {"pieces": [piece | {"strength": ""}]},
        "twice.piece": {"pieces": [piece, piece]},
        "max-hp": {"max_hp": ""},
    }
    for key, edits in rows.items():
        assert editor.preview(**edits)["error"]["key"] == f"unfinished.{key}"
    assert editor.preview(stages=5)["error"]["code"] == "wrong-type"


def test_a_condition_of_defeat_is_marked_and_unmarked(ide4, server):
    for met in (True, False):
        Editor(server, "Troll").save(defeats=[{"text": "mercy", "met": met}])
        assert ide4.sheet("Troll")["defeats"] == [{"text": "mercy", "met": met}]


def test_another_weapon_drops_a_strike_that_it_lacks(ide4, server):
    Editor(server, "Troll").save(weapon="Spear")
    assert ide4.sheet("Troll")["profile"]["strike"] is None
    assert ide4.sheet("Troll")["profile"]["outcomes"] == {"any": [1, 2, 3, 4, 5]}


def test_newcomers_join_the_order_in_the_entry_that_adds_them(ide4, server):
    last = ide4.do("initiative Troll 5")["entry"]
    Editor(server).save(name="Wolf", side="foe", count="2", initiative="9", gender="female")
    assert [slot["names"] for slot in ide4.do("show")["order"]] == [["Wolf 1", "Wolf 2"], ["Troll"]]
    assert ide4.sheet("Wolf 2")["gender"] == "female"
    assert ide4.do("damage Troll 1")["entry"] == last + 2


def test_templates_are_made_and_edited(ide4, server):
    Editor(server, template="").save(name="Troll", side="foe", max_hp="40", note="young")
    assert Editor(server, template="").preview(name="troll")["error"]["code"] == "name-taken"
    Editor(server, template="Troll").save(name="Cub", max_hp="50", gender="male")
    [cub] = ide4.do("bestiary")["templates"]
    assert [cub[key] for key in ("name", "hp", "note", "gender")] == ["Cub", 50, "young", "male"]


def test_a_track_keeps_the_damage_that_landed_meanwhile(recolonization):
    with InProcessServer(recolonization.path) as server:
        assert Editor(server).preview(name="Vera")["error"]["key"] == "unfinished.stamina"
        Editor(server).save(name="Vera", stamina="2", lethal="2")
        editor = Editor(server, "Vera")
        recolonization.do("hit Vera 1 bashing")
        editor.save(lethal="1")
    assert [recolonization.sheet("Vera")[kind] for kind in ("lethal", "bashing")] == [1, 1]


def test_healing_takes_the_dice_that_damage_takes(ide4, server):
    ide4.do("heal Troll 2d6+3 --rolls 2,5")
    assert ide4.sheet("Troll")["hp"] == 70


def test_quick_armor_under_coverage_is_not_shown_as_in_force(ide4, server):
    ide4.do("add Ada", "armor Ada --coverage 40 --strength 30 --quick half")
    tags = screen(server)["characters"][1]["tags"]
    armor = [(tag["level"], "not used" in tag["text"]) for tag in tags if tag["code"] == "armor"]
    assert armor == [("plain", False), ("detail", True)]
