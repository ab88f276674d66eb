"""Our numbers for the tables that IDE4's book has and we lack."""

from files.samples import exported, importing
from tables import Table

from shram.cli.main import main
from shram.games import GAMES
from shram.views.rules import lost_tables

HEAVY = "bleeding.heavy.per_round"


def rule(table, key):
    found = next(each for each in table.do("rules")["rules"] if each["key"] == key)
    return found["value"], found["origin"]


def is_undecided(table):
    return lost_tables(table.campaign._session.file.state()).is_undecided


def test_they_cost_something_only_once_asked_for_and_are_labelled(ide4):
    ide4.do("add Ada", "armor Ada --coverage 70 --strength 50", "bleed Ada heavy")
    ide4.do("hit Ada success blunt --rolls 1,1", "wear Ada --rolls 1", "next round")
    assert (ide4.sheet("Ada")["hp"], ide4.sheet("Ada")["armor"]["coverage"]) == (100, 70)
    assert is_undecided(ide4)
    before = ide4.do("log")["entries"]
    ide4.do("rules --suggested")
    assert len(ide4.do("log")["entries"]) == len(before) + 1
    assert (rule(ide4, HEAVY), is_undecided(ide4)) == ((2, "suggested"), False)
    ide4.do("next round")
    sheet = ide4.sheet("Ada")
    assert (sheet["hp"], sheet["armor"]["coverage"], sheet["armor"]["strength"]) == (98, 55, 35)
    assert sheet["bleeding"]["is_suggested"] and sheet["armor"]["is_suggested"]
    assert "Shram's suggestion" in str(ide4.do("hit Ada success blunt --rolls 1,1"))
    ide4.do("undo", "undo", "undo")
    assert (rule(ide4, HEAVY), is_undecided(ide4)) == ((0, "default"), True)


def test_the_tables_own_numbers_win_before_and_after(ide4):
    ide4.do(f"rule {HEAVY} 0")
    assert not is_undecided(ide4)
    ide4.do("rules --suggested", "rule wear.heavy.coverage_loss 30")
    assert rule(ide4, HEAVY) == (0, "house")
    assert rule(ide4, "wear.heavy.coverage_loss") == (30, "house")
    assert rule(ide4, "bleeding.lethal.per_round") == (4, "suggested")
    assert ide4.refused("rules --suggested") == "nothing-to-do"
    ide4.do("rules --suggested --remove")
    assert rule(ide4, "bleeding.lethal.per_round") == (0, "default")
    assert rule(ide4, "wear.heavy.coverage_loss") == (30, "house")


def test_declining_is_remembered_and_the_other_game_has_none(ide4, tmp_path):
    ide4.do("rules --suggested --remove")
    assert (rule(ide4, HEAVY), is_undecided(ide4)) == ((0, "default"), False)
    other = Table(tmp_path / "other", "recolonization")
    assert (other.refused("rules --suggested"), is_undecided(other)) == ("wrong-game", False)
    other.campaign.close()


def test_they_travel_and_a_new_campaign_asks_only_if_undecided(ide4, tmp_path, capsys):
    ide4.do("rules --suggested")
    copy = Table(tmp_path / "copy", "ide4")
    copy.do(importing(copy, exported(ide4, "all.json"), name="all.json"))
    assert rule(copy, HEAVY) == (2, "suggested")
    copy.campaign.close()
    new = ["--lang", "en", "new", "--game", "ide4"]
    assert main(["-c", str(tmp_path / "like"), *new, "--like", str(ide4.path)]) == 0
    assert "We lack two" not in capsys.readouterr().out
    assert main(["-c", str(tmp_path / "plain"), *new]) == 0
    assert "We lack two" in capsys.readouterr().out


def test_only_values_of_our_own_have_a_suggestion():
    game = GAMES["ide4"]
    assert {game.stock_book().stock[key].origin for key in game.Rules.SUGGESTIONS} == {"default"}
