"""What the page is given beside the public answers."""

import pytest
from servers import InProcessServer

from shram.engine.wounds import zone_of


@pytest.mark.parametrize(
    ("part", "zone"),
    [
        ("рука (левая)", "left-arm"),
        ("палец левой ноги", "left-leg"),
        ("правый указательный палец", "right-arm"),
        ("нога", "leg"),
        ("левая и правая рука", "arm"),
        ("big toe, left", "left-leg"),
        ("forehead", "head"),
        ("левое ухо", "head"),
        ("хвост", None),
    ],
)
def test_a_part_is_drawn_where_it_is(part, zone):
    assert zone_of(part) == zone


def test_a_preview_says_what_a_sheet_gains_and_loses_and_stores_nothing(ide4):
    ide4.do("add Boris", "armor Boris --coverage 70 --strength 50")
    with InProcessServer(ide4.path) as server:
        line = "armor Boris --coverage 10 --strength 5"
        answer = server.post("/screen/preview", line=line, preview=False).json()
        assert server.post("/screen/preview", line="link Boris").status_code == 409
    [difference] = answer["differences"]
    assert (difference["lost"], difference["gained"]) == (["armour 70/50"], ["armour 10/5"])
    assert ide4.sheet("Boris")["armor"]["coverage"] == 70


def test_the_boxes_bear_the_penalties_in_force(recolonization):
    recolonization.do("add Vera --stamina 2", "rule penalties.from_the_end -4,-2")
    with (
        InProcessServer(recolonization.path) as server,
        server.events(path="/screen/events") as events,
    ):
        assert next(events)["characters"][0]["box_penalties"] == [-4, -2]


def test_a_wound_is_not_told_to_players_as_a_second_state(ide4):
    ide4.do("add Анна --gender female", "add Вера --gender female", "damage Вера 65")
    ide4.do("wound Анна Порез")
    token = ide4.do("link --spectator")["token"]
    with InProcessServer(ide4.path) as server:
        view = server.get("/screen/view", token, lang="ru").json()
    assert [(c["state_text"], [tag["text"] for tag in c["tags"]]) for c in view["characters"]] == [
        ("В норме", ["есть раны"]),
        ("Тяжело ранена", []),
    ]
    assert view["events"][0]["text"] == "Анна: есть раны"


def test_an_effects_modifier_is_not_called_a_house_rule(ide4):
    ide4.do("add Ann", "effect curse --modifier physical=2", "condition Ann curse")
    assert ide4.sheet("Ann")["modifiers"]["physical"] == 2
    assert ide4.sheet("Ann")["house_modifiers"] == []
    ide4.do("damage Ann 65", "rule states.severe.physical 5")
    assert ide4.sheet("Ann")["house_modifiers"] == ["physical"]
