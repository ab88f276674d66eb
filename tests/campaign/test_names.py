"""Names, numbers, dice and times as people type them."""

import re

import pytest
from campaign.stories import attempt, opened
from hypothesis import given
from hypothesis import strategies as st

NUMBERS = st.sampled_from([1, 2, 10, 11, 12, 21, 100, 112])
CAST = st.sets(
    st.tuples(st.sampled_from(["Rat", "Ratter", "Old Rat"]), NUMBERS), min_size=1, max_size=5
)


@given(
    CAST,
    st.sampled_from(["r", "rat", "Ratt", "old", "old rat"]),
    NUMBERS,
    st.sampled_from(["", " "]),
)
def test_a_shortened_name_never_reaches_another_number(cast, start, number, gap):
    with opened("ide4") as table:
        table.do(*(f'add "{stem} {n}"' for stem, n in sorted(cast)))
        name = f"{start}{gap}{number}"
        split = f'show "{start} {" ".join(str(number))}"'
        for line in (
            f'show "{name}"',
            f"damage {name} 2",
            f"initiative {name} 2",
            f"hit {name} failure",
        ):
            reached = (attempt(table, line, preview=True) or {}).get("characters", [])
            assert [re.findall("[0-9]+", each["name"]) for each in reached] in (
                [],
                [[str(number)]],
            ), line
        assert number < 10 or not attempt(table, split)


def test_words_that_spell_a_name_are_that_name(ide4):
    ide4.do("add Ada", "add Rat --count 3", "remove rat1,rat2")
    for line in ("damage Rat 3", "damage Ada,Rat 3", "initiative Rat 3", "initiative Rat 3 Ada 5"):
        assert ide4.refused(line) == "missing-argument", line
    assert ide4.do("damage Rat 5")["characters"][0]["hp"] == 95
    ide4.do("add Rat")
    assert [(each["name"], each["hp"]) for each in ide4.do("damage Rat 3")["characters"]] == [
        ("Rat", 97)
    ]


def test_two_numbers_are_never_joined(recolonization):
    recolonization.do('add "Rat 1" --stamina 1', 'add "Rat 12" --stamina 1')
    recolonization.do("hit @all 2 lethal", "diagnose @all")
    assert recolonization.do("treat Rat 1 2")["characters"][0]["name"] == "Rat 1"


def test_other_named_things_keep_their_numbers_too(ide4):
    ide4.do("add Ada", 'weapon "Sword 10" --strike cutting', 'add "Squad 10" --count 2')
    assert ide4.refused("equip Ada sword1") == "unknown-weapon"
    assert ide4.refused("show @squad1") == "unknown-character"


def test_a_group_needs_no_at_unless_someone_answers_to_the_word(ide4):
    ide4.do("add Ada", "add Rat --npc", "add Guide --side ally")

    def reached(word):
        return [each["name"] for each in ide4.do(f"show {word}")["characters"]]

    assert [reached(w) for w in ("party", "npcs", "враги", "союзники")] == [
        ["Ada"],
        ["Rat", "Guide"],
        ["Rat"],
        ["Guide"],
    ]
    ide4.do("add Allan")
    assert (reached("all"), len(reached("@all"))) == (["Allan"], 4)


def test_a_signed_number_is_a_change(ide4, recolonization):
    ide4.do("add Ada --hp 70", "set Ada --max-hp +10", "set Ada --max-hp −1")
    assert (ide4.sheet("Ada")["hp"], ide4.sheet("Ada")["max_hp"]) == (79, 109)
    assert "heal" in str(ide4.refusal("set Ada --hp +5"))
    assert ide4.refused("set Ada --max-hp -109") == "out-of-range"
    assert ide4.do("set Ada --hp -5")["characters"][0]["hp"] == -5
    recolonization.do("add Ada --stamina 2", "set Ada --stamina +2 --size -1")
    assert recolonization.sheet("Ada")["max_health"] == 8


@pytest.mark.parametrize(
    ("dice", "hp"), [("2d6+3", 88), ("2к6", 91), ("2d6 + 3", 88), ("D6-d8+10", 91), ("d6-9", 100)]
)
def test_an_amount_may_be_dice_and_is_rolled_once_for_all(ide4, dice, hp):
    ide4.do(
        "add Ada", "add Bo", f"damage party {dice} --rolls 4,5", "amend 1 add Ada --hidden", "undo"
    )
    assert [each["hp"] for each in ide4.do("show")["characters"]] == [hp, hp]
    ide4.do("amend 1 add Eve")
    assert ide4.sheet("Eve")["hp"] == hp


@pytest.mark.parametrize("dice", ["0d6", "101d6", "2d1", "2d1001", "2d", "d6*2", "2d6 3"])
def test_wrong_dice_are_refused(ide4, dice):
    ide4.do("add Ada")
    assert ide4.refused(f"damage Ada {dice}") in ("out-of-range", "not-a-number", "extra-word")


@pytest.mark.parametrize(
    ("text", "hours"),
    [
        ("неделя", 168),
        ("сутки", 24),
        ("две недели", 336),
        ("\u200b 2ч", 2),
        ("час", 1),
        ("a week", 168),
        ("1д 2ч", 26),
    ],
)
def test_times_in_words(ide4, text, hours):
    assert ide4.do(f"wait {text}")["table"]["seconds"] == hours * 3600


@pytest.mark.parametrize("text", ["d", "две", "1.5.5h", "2 2 дня", "полдня"])
def test_what_is_no_time_is_refused(ide4, text):
    assert ide4.refused(f"wait {text}") == "bad-duration"


def test_double_zero_is_a_hundred(ide4):
    ide4.do("add Ada", "armor Ada --coverage 99 --strength 99")
    assert ide4.do("hit Ada success blunt --rolls 00")["hits"][0]["armor"] == "gap"


def test_an_ambiguous_word_names_the_synonym_that_fits(ide4):
    assert "удалить" in str(ide4.refusal("уда Ada"))
