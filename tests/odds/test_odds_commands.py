"""Options, corners, refusals and limits."""

import re
from contextlib import closing

import pytest

from shram import Refusal
from shram.cli.main import main
from shram.commands.settings import Settings
from shram.core.records import plain
from shram.odds import simulation
from shram.service.session import Session

SURE = "--outcomes 0,0,0,1,0"
USUAL = "--outcomes 5,25,30,30,10"


@pytest.fixture
def table(ide4):
    ide4.do("add Boris", "add Anna", "add Orc --count 2 --tier ordinary", "add Golem --tier boss")
    ide4.do("weapon Sword --strike slash=cutting+2 --strike thrust=piercing --quality 3")
    return ide4


def told(answer):
    return " ".join(each["text"] for each in answer["notes"])


def remotely(table, line, progress=None, remote=True):
    with closing(Session(table.path)) as session:
        invocation = session.invocation(line, Settings(lang="en", seed=1), remote=remote)
        invocation.progress = progress
        return plain(invocation.carry_out())


def test_nothing_changes(table):
    before = table.path.read_bytes()
    for line in ("odds Boris blunt --coverage 9 --strength 9", "duel Boris Anna", "simulate A B"):
        answer = table.do(f"{line} {USUAL}")
        assert answer["entry"] is None
        assert {each["code"] for each in answer["notes"]} == {"assumed", "left-out"}
    assert table.path.read_bytes() == before


@pytest.mark.parametrize(
    ("options", "mean"),
    [
        ("--weapon Sword --armor none", 20),
        ("thrust --weapon Sword --quality 0 --armor half", 12),
        ("--weapon Sword", 20 * 0.65),
        ("--weapon Sword --armor worn", 20 * 0.65),
        ("--weapon Sword --coverage 50 --strength 20", 18),
        ("--weapon Sword --coverage 0 --strength 0", 20),
        ("--by Anna --armor none", 20),
        ("unarmed --by Anna --armor none", 10),
    ],
)
def test_trying_other_gear(table, options, mean):
    table.do("armor Boris --coverage 70 --strength 50 --quick block", "equip Anna Sword")
    table.do("profile Anna --outcomes 1,0,0,0,0")
    assert table.do(f"odds Boris {options} {SURE}")["mean_damage"] == pytest.approx(mean)


def test_the_chance_that_one_hit_drops(table):
    table.do("set Boris --hp 20", "armor Boris --coverage 70 --strength 50")
    answer = table.do(f"odds Boris blunt {SURE} --attacks 1")
    assert (answer["drop"], answer["down_within"]) == (0.65, [pytest.approx(0.65)])
    ladder = table.do("odds Orc1 --outcomes 0,0,1,0,1")
    assert ladder["damage"] == [{"value": 0.5, "chance": 0.5}, {"value": 2, "chance": 0.5}]


def test_what_is_certain_is_exactly_one(table):
    assert table.do("odds Boris blunt --outcomes 0,0,1,1,1 --attacks 20")["down_within"][-1] == 1


def test_bleeding_counts_at_the_end_of_each_round(table):
    table.do("bleed Boris lethal")
    answer = table.do("odds Boris blunt --outcomes 1,0,0,0,0 --attacks 16")
    assert answer["down_within"] == [0] * 14 + [1, 1]
    assert answer["expected_attacks"] == 15
    table.do("bleed Anna lethal")
    duel = table.do("duel Boris Anna --outcomes 1,0,0,0,0")
    assert (duel["draw"], duel["rounds"]) == (1, 15)


def test_one_who_is_down_already(table):
    table.do("damage Boris 120")
    answer = table.do(f"odds Boris blunt {USUAL} --attacks 2")
    assert (answer["down_within"], answer["expected_attacks"], answer["drop"]) == ([1, 1], 0, 1)
    assert table.refused(f"duel Boris Anna {USUAL}") == "no-fight"
    fight = table.do(f"simulate @party @Orc {USUAL} --fights 10")
    assert fight["sides"][0]["names"] == ["Anna"]
    assert "Boris: out of the fight already" in told(fight)
    table.do("finish Boris")
    assert table.refused(f"odds Boris blunt {USUAL}") == "dead"
    assert table.refused(f"odds Anna --by Boris {USUAL}") == "dead"


def test_two_who_cannot_hurt_each_other(table):
    table.do("armor @party --quick block", f"profile @all {USUAL}")
    assert table.do("odds Boris --by Anna")["expected_attacks"] is None
    duel = table.do("duel Boris Anna")
    assert (duel["wins"], duel["draw"], duel["rounds"]) == ({"Boris": 0, "Anna": 0}, 1, None)
    fight = table.do("simulate Boris Anna --fights 1000000")
    assert (fight["draw"]["chance"], fight["rounds"]) == (1, None)


def test_a_stage_that_nothing_passes_may_be_leapt_over(table):
    table.do("set Golem --max-hp 30", "stage Golem Stone --at 10 --armor block", "faint Golem pain")
    answer = table.do("odds Golem blunt --outcomes 0,0,0,3,1")
    assert (answer["expected_attacks"], answer["down_within"][-1]) == (None, 0.25)
    duel = table.do("duel Boris Golem --outcomes 0,0,0,3,1 --strike blunt --exact")
    assert (duel["wins"], duel["draw"]) == ({"Boris": "1/4", "Golem": "0"}, "3/4")


def test_a_duel_of_almost_only_misses(table):
    duel = table.do("duel Orc1 Orc2 --outcomes 999999,0,0,0,1")
    assert duel["wins"]["Orc 1"] == pytest.approx(1 / (2 - 1e-6), abs=1e-12)
    assert duel["rounds"] == pytest.approx(1e6 / (2 - 1e-6), rel=1e-12)


def test_the_turn_order_decides_who_strikes_first(table):
    def first_side_wins():
        return table.do("simulate Orc1 Orc2 --outcomes 0,0,0,0,1")["sides"][0]["chance"]

    assert first_side_wins() == 1
    table.do("initiative Orc2 10")
    assert first_side_wins() == 0
    table.do("initiative Orc1 5", "next turn")
    assert first_side_wins() == 1


def test_stand_ins_are_only_for_those_without(table):
    table.do("profile Boris --outcomes 1,0,0,0,0")
    answer = table.do(f"duel Boris Anna {SURE}")
    assert (answer["wins"]["Anna"], answer["rounds"]) == (1, 10)
    assert "Boris, Anna: strikes are unarmed" in told(answer)


def test_the_refusal_gives_a_command_that_works(table):
    table.do("add «Old Tom»")
    refusal = table.refusal("simulate @party @npcs")
    assert refusal.code == "no-profile"
    table.do(re.search(r"profile \S+Boris.*30,10", str(refusal))[0])
    assert table.do("simulate @party @npcs --fights 10")["fights"] == 10


def test_the_penalty_shrinks_a_given_pool_too(recolonization):
    recolonization.do("add A --stamina 3", "add B --stamina 3", "hit A 7 lethal")
    assert recolonization.refused("odds B --by A") == "no-profile"
    assert recolonization.refused("odds B --pool 6") == "missing-argument"
    assert recolonization.refused("duel A B --pool 6") == "missing-argument"
    shrunk = recolonization.do("odds B --by A --pool 6 --type lethal")
    assert shrunk["damage"] == recolonization.do("odds B --pool 4 --type lethal")["damage"]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("odds Boris blunt", "missing-argument"),
        (f"odds Boris {USUAL}", "no-strike"),
        ("odds Boris --by Anna", "no-profile"),
        (f"odds @Orc blunt {USUAL}", "ambiguous-name"),
        (f"odds Boris blunt {USUAL} --coverage 50", "missing-argument"),
        (f"odds Boris blunt {USUAL} --coverage 5 --strength 5 --armor half", "conflicting-options"),
        (f"odds Boris blunt {USUAL} --attacks 0", "out-of-range"),
        (f"odds Boris blunt {USUAL} --attacks 10000 --exact", "too-large"),
        (f"duel Boris Boris {USUAL}", "no-fight"),
        (f"simulate @all @npcs {USUAL}", "no-fight"),
        (f"simulate Boris Anna {USUAL} --fights 0", "out-of-range"),
    ],
)
def test_refusals(table, line, code):
    assert table.refused(line) == code


def test_what_is_too_large_is_refused(table):
    table.do("add Titan --max-hp 1000000", "add Giant --max-hp 100000 --count 2")
    table.do("add Rat --count 200", f"profile @all {USUAL} --strike cutting", "bleed @Giant lethal")
    for line in ("odds Titan --by Boris", "duel Giant1 Giant2", "simulate Boris @Rat"):
        assert table.refused(line) == "too-large"
    with pytest.raises(Refusal, match="at most 333333 fights"):
        remotely(table, "simulate Boris,Anna,Titan @Orc,Golem --fights 1000000")


def test_long_fights_over_http_stop_at_the_limit(table, monkeypatch):
    monkeypatch.setattr(simulation, "MOST_WORK", 20_000_000)
    answer = remotely(table, f"simulate Boris Anna {USUAL} --fights 1000000")
    assert answer["interrupted"]
    assert 0 < answer["fights"] < 1000000
    monkeypatch.setattr(simulation, "MOST_WORK", 1000)
    with pytest.raises(Refusal, match="too long"):
        remotely(table, f"simulate Boris Anna {USUAL}")


def test_a_seed_repeats_a_run(table):
    line = f"simulate @party @npcs {USUAL} --fights 2000"
    assert table.do(line, seed=-7) == table.do(line, seed=-7) != table.do(line, seed=7)


def test_ctrl_c_gives_the_result_so_far(table, monkeypatch):
    def progress(done, whole):
        if done:
            raise KeyboardInterrupt

    monkeypatch.setattr(simulation, "_LONG_SECONDS", -1)
    answer = remotely(table, f"simulate Boris Anna {USUAL}", progress, remote=False)
    assert (answer["interrupted"], answer["fights"]) == (True, 500)
    assert sum(side["chance"] for side in answer["sides"]) == 1
    assert "Interrupted after 500 of 10000 fights" in told(answer)


def test_a_short_run_draws_no_bar(table, monkeypatch):
    calls = []
    monkeypatch.setattr(simulation, "monotonic", lambda: 0)
    remotely(table, f"simulate Boris Anna {USUAL}", lambda *done: calls.append(done))
    assert not calls


def test_intervals_are_wilson_s():
    assert simulation.chance(81, 263)[1:] == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert simulation.chance(0, 20)[1:] == pytest.approx((0, 0.1611), abs=1e-4)


@pytest.mark.parametrize(
    ("line", "english", "russian"),
    [
        (f"odds Boris blunt {USUAL}", r"  20 +█+░+ +30\.0%", r"за 20 атак +█+░+ +9\d,\d%"),
        (f"odds Orc1 {USUAL} --exact", "8530/2401", r"Выбыл +█+░+ +10,0%  1/10"),
        ("odds Boris blunt --outcomes 1,0,0,0,0", "cannot drop", "не свалить"),
        ("duel Boris Anna --outcomes 1,0,0,0,0", "No one wins", "Победителя не будет"),
        (f"duel Boris Anna {SURE}", r"Boris +█{24} +100%", "Раундов в среднем: 10,0"),
        (f"simulate Boris @Orc {USUAL}", "Side 2: Orc 1, Orc 2", "10000 боёв"),
        (f"profile Boris {USUAL} --strike blunt+1", "Triumph 10%", r"ударная\+1"),
    ],
)
def test_the_terminal_draws_it(table, capsys, line, english, russian):
    for lang, expected in (("en", english), ("ru", russian)):
        assert main(["-c", str(table.path), "--lang", lang, *line.split()]) == 0
        assert re.search(expected, capsys.readouterr().out)


@pytest.mark.parametrize("pool", [-1, 6, 40, 1000])
def test_the_bars_of_a_pool_add_up(recolonization, capsys, pool):
    recolonization.do("add A --stamina 20")
    line = f"--lang en odds A --pool {pool} --type bashing"
    assert main(["-c", str(recolonization.path), *line.split()]) == 0
    percents = re.findall(r"([0-9.]+)%", capsys.readouterr().out.split("\n\n")[1])
    assert len(percents) <= 12
    assert sum(map(float, percents)) == pytest.approx(100, abs=0.5)
