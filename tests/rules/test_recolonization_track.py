"""The track, its penalty, and dice pools."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rules.checking import after, holds, notes

import shram
from shram import recolonization as rules
from shram.games.recolonization.rules import track as tracks

TYPES = ("bashing", "lethal", "aggravated")


def all_tracks(boxes):
    counts = product(range(boxes + 1), repeat=3)
    return [rules.Track(boxes, *each) for each in counts if sum(each) <= boxes]


def as_list(track):
    """Wounds from the left, as 0 for bashing to 2 for aggravated."""
    return [2] * track.aggravated + [1] * track.lethal + [0] * track.bashing


def one_point(wounds, boxes, kind):
    """The rule as its page words it."""
    if len(wounds) < boxes:
        return sorted([*wounds, kind], reverse=True)
    return sorted([*wounds[:-1], 2 if kind == 2 else min(2, wounds[-1] + 1)], reverse=True)


@pytest.mark.parametrize("boxes", range(1, 7))
def test_damage_equals_one_point_at_a_time(boxes):
    for track, kind in product(all_tracks(boxes), range(3)):
        wounds = as_list(track)
        for points in range(1, 3 * boxes + 2):
            wounds = one_point(wounds, boxes, kind)
            assert as_list(tracks.mark(track, points, TYPES[kind])) == wounds


def test_lost_boxes_worsen_the_rest():
    assert tracks.resize(rules.Track(10, 3, 4, 2), 8) == rules.Track(8, 1, 5, 2)
    for track, boxes in product(all_tracks(6), range(1, 9)):
        wounds = as_list(track)[:boxes]
        for _ in as_list(track)[boxes:]:
            wounds = one_point(wounds, boxes, 0)
        assert as_list(tracks.resize(track, boxes)) == wounds


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["hit", "hit", "heal", "resize", "wait"]),
            st.integers(1, 12) | st.integers(1, 10**6),
            st.sampled_from(TYPES),
        ),
        max_size=40,
    )
)
def test_a_track_never_holds_more_than_its_boxes(steps):
    from shram.games.recolonization.rules.health import resize
    from shram.games.recolonization.rules.time import pass_time

    sheet = rules.new_sheet(2)
    for step, number, kind in steps:
        if step == "resize":
            sheet = resize(sheet, number % 5, 1 + number % 7)
        elif step == "wait":
            sheet = pass_time(sheet, number, 0, rules.load_rules(), heals=True)
        else:
            sheet = getattr(rules, step)(sheet, number, kind)
        track = sheet.track
        assert min(track.bashing, track.lethal, track.aggravated) >= 0
        assert track.filled <= track.boxes == sheet.stamina + sheet.size == len(str(track))


@pytest.mark.parametrize(
    ("size", "boxes"), [("human", 7), ("giant", 8), ("dwarf", 6), ("ребёнок", 6), ("1", 3)]
)
def test_boxes_are_size_plus_stamina(recolonization, size, boxes):
    assert after(recolonization, f"add A --stamina 2 --size {size}")["max_health"] == boxes
    assert recolonization.refused("add B --stamina 2 --size 0") == "out-of-range"


def test_the_worst_stands_leftmost_and_heals_last(recolonization):
    table = recolonization
    table.do("add A --stamina 2", "hit A 2 bashing", "damage A 1 fatal")
    assert after(table, "hit A 2 lethal")["track"] == "*XX//.."
    assert after(table, "heal A 1 aggravated")["track"] == "XX//..."
    assert after(table, "heal A 3")["track"] == "X......"
    assert after(table, "set A --stamina 3")["track"] == "X......."
    assert after(table, "set A --track /х*")["track"] == "*X/....."
    assert table.refused("set A --track /////////") == "track-too-long"
    assert table.refused("set A --track XoX") == "bad-track"


@pytest.mark.parametrize("kind", TYPES)
def test_the_penalty_counts_only_boxes(kind):
    sheets = [rules.hit(rules.new_sheet(2), points, kind) for points in range(1, 8)]
    assert [rules.penalty(sheet) for sheet in sheets] == [0, 0, 0, 0, -1, -2, -3]


def test_an_empty_track_has_no_penalty_however_short():
    assert [rules.penalty(rules.new_sheet(0, size)) for size in (1, 2, 3)] == [0, 0, 0]


def test_what_takes_the_penalty(recolonization):
    recolonization.do("add A --stamina 2", "hit A 6 lethal")
    expected = {"initiative": -1, "action": -1, "defense": -1, "speed": 0}
    expected |= dict.fromkeys(("dodge", "degeneration", "trait", "consciousness"), 1)
    assert {k: recolonization.do(f"check A {k} --base 1")["value"] for k in expected} == expected


def test_the_last_box_names_the_state():
    sheet = rules.new_sheet(2)
    states = [rules.state(rules.hit(sheet, 7, kind)) for kind in TYPES]
    assert states == ["fading", "dying", "dead"]
    assert (rules.state(sheet), rules.state(rules.hit(sheet, 6, "aggravated"))) == (
        "healthy",
        "hurt",
    )


@pytest.mark.parametrize(
    ("size", "faces", "successes", "exceptional", "dramatic"),
    [
        (3, (7, 8, 9), 2, False, False),
        (2, (10, 1, 10, 8), 3, False, False),
        (4, (8, 8, 8, 8), 4, False, False),
        (5, (8, 8, 8, 8, 9), 5, True, False),
        (1, (1,), 0, False, False),
        (0, (9,), 0, False, False),
        (-2, (1,), 0, False, True),
        (0, (10, 10, 9), 2, False, False),
        (0, (10, 1), 1, False, False),
    ],
)
def test_pools(size, faces, successes, exceptional, dramatic):
    pool = rules.roll_pool(size, shram.Dice([*faces, 8, 8]))
    assert pool == rules.Pool(successes, faces, exceptional, dramatic)


def test_a_pool_takes_no_penalty(recolonization):
    recolonization.do("add A --stamina 2", "hit A 7 bashing")
    answer = recolonization.do("consciousness A --pool 2 --rolls 1,8")
    assert (len(answer["rolls"]), notes(answer)) == (2, ["pool", "stays-awake"])


def test_initiative_takes_the_penalty_and_splits_a_group(recolonization):
    table = recolonization
    table.do("add G --stamina 2 --count 3", "hit G2 6 lethal", "initiative @G 10")
    assert table.do("show")["order"] == [
        {"initiative": 10, "names": ["G 1", "G 3"]},
        {"initiative": 8, "names": ["G 2"]},
    ]
    holds(table.sheet("G2"), npc=True, conditions=[])
