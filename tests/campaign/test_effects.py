"""What effect cards do, in both games."""

from random import Random

import pytest
from tables import Table

from shram.engine.effect_time import MOST_DICE


def hp(table, name="Ann"):
    return table.sheet(name)["hp"]


def test_a_condition_acts_at_each_end_of_a_round_and_once_more_as_it_ends(ide4):
    ide4.do("add Ann", "effect fire --damage 3", "condition Ann fire --rounds 2")
    assert hp(ide4) == 100
    ide4.do("next round")
    assert hp(ide4) == 97
    ide4.do("next round 5")
    assert (hp(ide4), ide4.sheet("Ann")["effects"]) == (94, [])
    ide4.do("undo")
    assert hp(ide4) == 97


@pytest.mark.parametrize("time", [["wait 1m"], ["next"] * 9], ids=["at once", "turn by turn"])
def test_a_condition_counted_in_turns_acts_as_often_however_time_passes(ide4, time):
    ide4.do("add Bo", "add Ann", "add Orc", "add Imp", "effect fire --damage 2")
    ide4.do("initiative Bo 10 Ann 5 Orc 3", "next")
    ide4.do("condition Ann fire --until Bo", "condition Imp fire --until Orc")
    ide4.do("condition Bo,Orc fire --turns 2", *time)
    assert [hp(ide4, name) for name in ("Bo", "Ann", "Orc", "Imp")] == [96, 98, 98, 100]


def test_the_same_effect_is_never_doubled_and_different_ones_add_up(ide4):
    ide4.do("add Ann", "effect fire --damage 3", "effect acid --damage 2")
    ide4.do("condition Ann fire", "condition Ann FIRE --rounds 4", "condition Ann acid")
    ide4.do("next round")
    assert hp(ide4) == 95


def test_an_effect_meets_no_armour_and_stops_at_zero(ide4):
    ide4.do("add Ann --npc --hp 5", "armor Ann --coverage 100 --strength 100")
    ide4.do("effect fire --damage 3", "condition Ann fire", "next round 3")
    assert hp(ide4) == 0


def test_on_a_ladder_the_gm_is_reminded_instead(ide4):
    ide4.do("add Ann", "add Orc --tier ordinary", "effect fire --damage 30", "condition Orc fire")
    before = ide4.sheet("Orc")["state"]
    answer = ide4.do("initiative Ann 9 Orc 5", "next")
    assert "effect-due" in [note["code"] for note in answer["notes"]]
    ide4.do("next round 3")
    assert ide4.sheet("Orc")["state"] == before


def test_a_stage_keeps_the_last_line_before_it(ide4):
    ide4.do("add Ann", "effect pox --stages 4 --every 2r", "effect pox --text itch")
    ide4.do("effect pox --stage 2 --damage 1 --modifier all=2", "afflict Ann pox")
    assert ide4.sheet("Ann")["effects"][0]["text"] == "itch"
    ide4.do("next round 2")
    assert hp(ide4) == 100
    ide4.do("next round 5")
    assert (hp(ide4), ide4.do("check Ann physical")["modifier"]) == (95, 2)


def test_an_interval_is_counted_from_when_the_effect_began(ide4):
    ide4.do("add Ann", "effect thirst --damage 5 --each 1h", "wait 40m", "condition Ann thirst")
    ide4.do("wait 59m")
    assert hp(ide4) == 100
    ide4.do("wait 1m")
    assert hp(ide4) == 95


def test_an_effect_can_stop_recovery(ide4):
    ide4.do("add Ann --hp 80", "add Bob --hp 80", "effect fever --stops-recovery")
    ide4.do("condition Ann fever", "wait 3d")
    assert hp(ide4) == 80 < hp(ide4, "Bob")


def test_a_rest_that_an_effect_would_make_fatal_is_refused(ide4):
    ide4.do("add Ann", "effect fire --damage 3", "condition Ann fire")
    assert ide4.refused("wait 1h") == "would-die"


def test_in_recolonization_an_effect_is_a_hit_of_its_type(recolonization):
    table = recolonization
    table.do("add Ann --stamina 2", "add Bob --stamina 2", "hit @all 6 bashing")
    assert table.refused("effect smoke --damage 2") == "missing-argument"
    table.do("effect smoke --damage 2 --type bashing", "condition Ann smoke --rounds 1")
    table.do("next round --force", "hit Bob 2 bashing")
    assert table.sheet("Ann")["track"] == table.sheet("Bob")["track"] == "X//////"


def test_a_venomous_hit_offers_its_effect_only_if_it_does_harm(ide4):
    ide4.do("add Ann", "add Asp --npc", "effect venom --stages 3")
    ide4.do("weapon Fang --strike bite=piercing --inflicts venom", "equip Asp Fang")
    for outcome, is_offered in (("failure", False), ("success", True)):
        answer = ide4.do(f"hit Ann {outcome} --by Asp")
        assert ("inflict" in [each["code"] for each in answer["prompts"]]) == is_offered
    ide4.do("hit Ann success --by Asp --inflict venom")
    assert [each["name"] for each in ide4.sheet("Ann")["effects"]] == ["venom"]


def test_each_target_can_have_its_own_outcome_or_half(ide4):
    ide4.do("add Ann", "add Bob", "add Cid", "damage Ann,Bob 9 --half Bob")
    assert (hp(ide4), hp(ide4, "Bob")) == (91, 96)
    ide4.do("hit Ann,Cid success cutting --outcome Cid=failure")
    assert hp(ide4) < 91 and hp(ide4, "Cid") == 100


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("effect fire --remove", "effect-in-use"),
        ("effect venom --remove", "effect-in-use"),
        ("effect fire --stages 3", "effect-in-use"),
        ("effect venom --stage 4 --damage 1", "no-such-stage"),
        ("effect venom --stages 2", "no-such-stage"),
        ("effect fire --damage 1 --each 0r", "out-of-range"),
        ("effect pox --stages 2 --every 0s", "out-of-range"),
        ("effect frost --remove", "unknown-effect"),
    ],
)
def test_a_card_that_cannot_be_is_refused(ide4, line, code):
    ide4.do("add Ann", "effect fire --damage 3", "condition Ann fire", "effect venom --stages 3")
    ide4.do("effect venom --stage 3 --helpless", "weapon Fang --strike piercing --inflicts venom")
    assert ide4.refused(line) == code


def test_dice_are_rolled_only_while_they_can_matter(ide4):
    ide4.do("add Ann --hp 90", "effect balm --heal 1d4", "condition Ann balm")
    assert 3 <= len(ide4.do("wait 520w", seed=1)["rolls"]) <= 10
    assert hp(ide4) == 100


def test_more_dice_than_the_limit_are_refused(ide4):
    ide4.do(f"add Ann --max-hp {10 * MOST_DICE}", "effect rot --damage 1d2", "condition Ann rot")
    assert ide4.refused("wait 1w --force") == "too-large"


def random_line(random, game):
    amount = f"--{random.choice(['damage', 'damage', 'heal'])} {random.randint(1, 4)}"
    if game == "recolonization":
        amount += f" --type {random.choice(['bashing', 'lethal'])}"
    each = random.choice(["", "--each 2r", "--each 50m", "--each 7h", "--each 1d", "--each 2d"])
    return f"{amount} {each} {random.choice(['', '', '--stops-recovery'])}"


def random_sickbed(random, game):
    lines = {
        "ide4": [f"add Ann --hp {random.randint(20, 100)}"],
        "recolonization": ["add Ann --stamina 5", f"hit Ann {random.randint(1, 5)} lethal"],
    }[game]
    lines += [f"effect pox --stages 3 --every {random.choice(['3r', '5h', '2d'])}"]
    lines += [f"effect pox --stage {n} {random_line(random, game)}" for n in (1, 3)]
    lines += [f"effect curse {random_line(random, game)}", f"wait {random.randint(1, 99)}s"]
    return [*lines, "afflict Ann pox", "condition Ann curse" + random.choice(["", " --rounds 3"])]


@pytest.mark.parametrize("game", ["ide4", "recolonization"])
@pytest.mark.parametrize("seed", range(12))
def test_one_long_rest_equals_its_parts(tmp_path, game, seed):
    random = Random(seed)
    lines = random_sickbed(random, game)
    parts = [random.choice([1, 7, 3600, 40_000, 86_400, 120_000]) for _ in range(8)]
    sheets = []
    for name, waits in (("whole", [sum(parts)]), ("parts", parts)):
        table = Table(tmp_path / f"{name}.shram", game)
        with table.campaign:
            table.do(*lines, *(f"wait {seconds}s --force" for seconds in waits))
            sheets.append(table.sheet("Ann"))
    assert sheets[0] == sheets[1]
