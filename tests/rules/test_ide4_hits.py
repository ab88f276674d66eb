"""The formula, weapons and armour."""

import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rules.checking import after, holds, notes, prompts

import shram
from shram import ide4 as rules

BANDS = {"tragedy": 0, "failure": 0, "partial": Fraction(1, 4), "success": 1, "triumph": 1.5}
BASES = {"cutting": 15, "piercing": 25, "blunt": 20, "unarmed": 10}


def blow(table, *commands):
    return table.do(*commands)["hits"][0]


@pytest.mark.parametrize(
    ("words", "raw", "lost"),
    [
        ("partial cutting", 4, 4),
        ("success cutting+2 --quality 3", 20, 20),
        ("triumph cutting+2 --quality good", 30, 30),
        ("success piercing --armor half", 25, 12),
        ("triumph piercing", 38, 38),
        ("success unarmed", 10, 10),
        ("success blunt−3", 17, 17),
        ("triumph cutting-16", 0, 0),
        ("failure piercing", 0, 0),
        ("success blunt --armor reduce:19", 20, 1),
        ("success blunt --armor reduce:21", 20, 0),
        ("success blunt --armor block", 20, 0),
        ("success blunt --armor none", 20, 20),
    ],
)
def test_worked_examples(ide4, words, raw, lost):
    holds(blow(ide4, f"calc {words}"), raw=raw, lost=lost)
    holds(blow(ide4, "add A", f"hit A {words}"), raw=raw, lost=lost)
    holds(ide4.sheet("A"), hp=100 - lost, wounds=[], bleeding=None)


def test_the_formula_for_every_outcome_and_mechanism():
    for outcome, band in BANDS.items():
        for mechanism, base in BASES.items():
            for added in range(-30, 12):
                hit = rules.hit(None, outcome, mechanism, contribution=added, quality=3)
                assert hit.raw == math.ceil(max(0, base + added + 3) * Fraction(band))


def test_arithmetic_is_exact():
    house = rules.load_rules({"bands": {"partial": "0.28"}})
    assert rules.hit(None, "partial", "piercing", rules=house).raw == 7


@given(
    tier=st.sampled_from(["full", "quick", "ordinary", "weak"]),
    outcome=st.sampled_from(list(BANDS)),
    mechanism=st.sampled_from(list(BASES)),
    added=st.integers(-26, 10),
    effect=st.sampled_from([None, "half", "block", "none", "reduce:6", "reduce:30"]),
    hp=st.integers(0, 100),
    floor=st.booleans(),
    seed=st.integers(0, 1000),
)
def test_the_last_step_is_the_damage_dealt(
    tier, outcome, mechanism, added, effect, hp, floor, seed
):
    from msgspec.structs import replace

    house = rules.load_rules({"health": {"floor_at_zero": floor}})
    sheet = rules.new_sheet(tier=tier, hp=hp if tier == "full" else None)
    sheet = replace(sheet, armor=rules.Armor((rules.Piece(70, 50),)))
    dice = shram.Dice(seed=seed)
    hit = rules.hit(
        sheet, outcome, mechanism, contribution=added, armor=effect, dice=dice, rules=house
    )
    last = hit.steps[-1].value
    if sheet.rung:
        rungs = house.tiers[tier].rungs
        assert rungs.index(hit.sheet.rung) + hit.sheet.part_step == min(last, len(rungs) - 1)
        assert hit.lost == 0
    else:
        assert last == hit.lost == sheet.hp - hit.sheet.hp
    for lang in ("ru", "en"):
        assert len(shram.explain(hit.steps, lang)) == len(hit.steps)


@pytest.mark.parametrize(
    "call",
    [
        lambda: rules.hit(None, "luck", "blunt"),
        lambda: rules.hit(None, "success", "fire"),
        lambda: rules.hit(None, "success", None),
        lambda: rules.hit(None, "success", "blunt", armor="reduce"),
        lambda: rules.hit(None, "success", "blunt", armor="half:2"),
        lambda: rules.hit(None, "success", "blunt", steps=1),
        lambda: rules.new_sheet(max_hp=0),
        lambda: rules.new_sheet(tier="giant"),
    ],
)
def test_the_library_refuses_in_words(call):
    with pytest.raises(shram.Refusal, match=r"\w+ \w+"):
        call()


def test_weapon_cards(ide4):
    ide4.do("add A", "add B", "weapon Sword --strike chop=cutting+2 --strike jab=piercing-1")
    ide4.do("weapon sword --strike chop=cutting+2 --strike jab=piercing-1 --quality 3")
    assert len(ide4.do("show")["weapons"]) == 1
    assert blow(ide4, "hit A success --weapon Sword")["raw"] == 20
    holds(blow(ide4, "equip B Sword", "hit A success jab --by B"), raw=27, attacker="B")
    assert blow(ide4, "hit A success piercing --by B --quality 0")["raw"] == 24
    holds(blow(ide4, "hit A success unarmed --by B"), raw=10, weapon=None)
    assert ide4.refused("hit A success blunt --by B") == "unknown-strike"
    assert ide4.refused("hit B success --by A") == "no-strike"
    assert after(ide4, "weapon Sword --remove")["weapon"] is None


@pytest.mark.parametrize(("added", "noted"), [(-4, True), (-3, False), (8, False), (9, True)])
def test_an_unusual_contribution_is_only_noted(ide4, added, noted):
    answer = ide4.do(f"weapon W --strike cutting{added:+}")
    assert ("unusual-contribution" in notes(answer)) == noted


def test_the_attackers_wounds_play_no_part(ide4):
    assert blow(ide4, "add A", "add B --hp 1", "hit A success blunt --by B")["lost"] == 20


def test_a_tragedy_prompts_once_for_the_attacker(ide4):
    answer = ide4.do("add A --count 2", "add B", "hit @A tragedy blunt --by B")
    assert [(each["code"], each["name"]) for each in answer["prompts"]] == [("tragedy", "B")]


@pytest.mark.parametrize(
    ("rolls", "result", "lost", "used"),
    [("71,1", "gap", 20, 1), ("70,50", "held", 0, 2), ("70,51", "pierced", 20, 2)],
)
def test_coverage_then_strength(ide4, rolls, result, lost, used):
    ide4.do("add A", "armor A --coverage 70 --strength 50")
    answer = ide4.do(f"hit A success blunt --rolls {rolls}")
    holds(answer["hits"][0], armor=result, lost=lost)
    assert len(answer["rolls"]) == used
    assert ide4.sheet("A")["wear_due"] == (result != "gap")


def test_no_die_is_rolled_for_raw_zero_or_plain_damage(ide4):
    ide4.do("add A", "armor A --coverage 100 --strength 100")
    for line in ("hit A failure blunt", "hit A success blunt-20", "damage A 5"):
        assert ide4.do(line)["rolls"] == []
    holds(ide4.sheet("A"), hp=95, wear_due=False)
    assert after(ide4, "damage A 5 --armor worn")["hp"] == 95
    assert after(ide4, "damage A 5 --armor half")["hp"] == 93


def test_pieces_add_up_replace_and_are_capped(ide4):
    def wear(words):
        answer = ide4.do(f"armor A {words}")
        armor = answer["characters"][0]["armor"]
        return armor["coverage"], armor["strength"], notes(answer)

    ide4.do("add A")
    assert wear("--coverage 50 --strength 40 --piece Plate") == (50, 40, [])
    assert wear("--coverage 30 --strength 20") == (80, 60, [])
    assert wear("--coverage 31 --strength 20") == (81, 60, ["unusual-armor"])
    assert wear("--coverage 90 --strength 90 --piece plate") == (100, 100, ["unusual-armor"])
    assert wear("--remove --piece plate") == (31, 20, [])
    assert after(ide4, "armor A --remove")["armor"] is None
    assert ide4.refused("armor A --remove") == "nothing-to-do"


def test_which_armour_a_hit_meets(ide4):
    answer = ide4.do("add A", "armor A --quick half", "hit A partial blunt")
    assert (answer["hits"][0]["lost"], notes(answer)) == (2, ["usual-armor"])
    assert notes(ide4.do("hit A partial blunt --armor none")) == []
    ide4.do("armor A --coverage 100 --strength 100")
    assert blow(ide4, "hit A partial blunt")["armor"] == "held"
    answer = ide4.do("hit A partial blunt --armor reduce:1")
    assert (answer["hits"][0]["armor"], answer["rolls"]) == ("reduce", [])


@pytest.mark.parametrize(("face", "wear"), [(1, "heavy"), (2, "light"), (3, None), (6, None)])
def test_wear_is_rolled_once_and_changes_no_number(ide4, face, wear):
    ide4.do("add A", "armor A --coverage 70 --strength 50")
    assert ide4.refused("wear A") == "armor-not-hit"
    ide4.do("hit A success blunt --rolls 1,1")
    assert ide4.refused("wear A --rolls 7") == "impossible-face"
    holds(after(ide4, f"wear A --rolls {face}")["armor"], wear=wear, coverage=70, strength=50)
    assert ide4.refused("wear A") == "armor-not-hit"


def test_wear_keeps_the_worst_until_repaired(ide4):
    ide4.do("add A", "armor A --quick block", "hit A success blunt", "wear A --rolls 1")
    assert after(ide4, "hit A success blunt", "wear A --rolls 2")["armor"]["wear"] == "heavy"
    assert after(ide4, "repair A")["armor"]["wear"] is None
    assert ide4.refused("repair A") == "nothing-to-do"


def test_wear_needs_armour_on_the_sheet_that_took_the_hit(ide4):
    ide4.do("add A", "hit A partial blunt --armor half")
    assert ide4.refused("wear A") == "armor-not-hit"
    ide4.do("armor A --quick half", "hit A partial blunt --armor none")
    assert ide4.refused("wear A") == "armor-not-hit"


def test_house_rule_lets_wear_change_the_numbers(ide4):
    ide4.do("rule wear.heavy.coverage_loss 80", "add A", "armor A --coverage 70 --strength 50")
    armor = after(ide4, "hit A success blunt --rolls 1,1", "wear A --rolls 1")["armor"]
    holds(armor, coverage=0, strength=50)


@pytest.mark.parametrize(
    ("words", "offers"),
    [
        ("partial cutting", []),
        ("success cutting", ["wound A cut"]),
        ("success blunt --armor block", []),
        ("triumph blunt", ["wound A bruise", "wound A fracture"]),
        ("triumph piercing", ["wound A puncture", "bleed A heavy"]),
        ("triumph cutting --wound gash", ["bleed A heavy"]),
    ],
)
def test_a_hit_suggests_wounds(ide4, words, offers):
    asked = ide4.do("add A --max-hp 1000", f"hit A {words}")["prompts"]
    assert [offer["text"] for each in asked for offer in each["answers"]] == offers
    assert all(each["origin"] == "default" for each in asked)


def test_a_harmless_hit_gives_no_wound_and_says_so(ide4):
    answer = ide4.do("add A", "hit A success blunt --armor block --wound cut --bleeding heavy")
    assert (notes(answer), prompts(answer)) == (["no-harm"], [])
    holds(answer["characters"][0], wounds=[], bleeding=None)
