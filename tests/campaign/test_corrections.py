"""A corrected campaign equals one that was typed right, where both take the same time."""

from contextlib import contextmanager
from itertools import groupby
from random import Random

import pytest
from campaign.stories import OPENINGS, attempt, opened, random_line
from hypothesis import settings
from viewers import players_bytes, screen

from shram.engine import turns
from shram.games import GAMES

TOLD = ("text", "sentence", "scene", "round", "changes", "hits", "rolls", "prompts")
ROSTERS = {
    "ide4": "Name,Max HP,Group\nBob,90,\nZed,40,Orc\n",
    "recolonization": "Name,Stamina,Group\nBob,4,\nZed,1,Orc\n",
}
OF_THE_ROSTER = [
    *("add Orc --like Orc1 --count 2", "add Spy --like Golem --hidden", "rename Ann Eve"),
    *("rename Golem Prince", "hide Golem", "reveal Golem", "remove Golem", "remove Orc1"),
    *("set Bob --npc", "template Golem --as Imp", "encounter Ford --with Imp=2", "start Ford"),
]


def standing(table):
    entries = table.do("log --all")["entries"]
    return [each for each in entries if each["kind"] == "command" and not each["undone"]]


def codes(answer):
    return [each["code"] for each in answer["notes"]]


def turns_taken(table):
    file = table.campaign._session.file
    state, found = file.state(), []
    for page in file.journal.rows_back():
        if page.in_force:
            found.append([each.name for each in turns.acting(state)])
            state = state.after([page.in_force.changes.backwards()])
    return [names for names, _ in groupby(found)]


@contextmanager
def emptied(game):
    with opened(game) as table:
        for _ in OPENINGS[game]:
            table.do("undo")
        yield table


def check_against_retyping(game, seed, tmp_path):
    """Gives the verbs of the entries that were compared."""
    random, roster = Random(seed), tmp_path / f"{game}.csv"
    roster.write_text(ROSTERS[game])
    importing = f'import "{roster}" --update'
    # One face for every die, so that both tables roll alike whichever dice they need.
    rolls = [random.choice([2, 6] if game == "ide4" else [3, 9])] * 400

    def line():
        chosen = random.choice([random_line(game, random)] * 3 + [random.choice(OF_THE_ROSTER)])
        # A replayed rest keeps its length, where a typed one would not.
        return line() if chosen.startswith("recover") else chosen

    with opened(game) as corrected, emptied(game) as typed:
        for _ in range(35):
            attempt(corrected, importing if random.random() < 0.04 else line(), rolls=rolls)
        for _ in range(12):
            old = random.choice(standing(corrected))["entry"]
            correction = random.choice([f"undo {old}", f"amend {old} {line()}"])
            answer = attempt(corrected, correction, rolls=rolls)
            # A word that is no group any more could not have been typed; new dice are random.
            if answer and {"group-kept", "new-dice"} & set(codes(answer)):
                corrected.do("undo")
        entries = standing(corrected)
        lines = [importing if each["verb"] == "import-roster" else each["text"] for each in entries]
        stored = [typed.do(each, rolls=rolls)["entry"] for each in lines]
        if turns_taken(corrected) != turns_taken(typed):
            # The correction kept the turns as they were played: the law of time covers that.
            return set()
        assert corrected.do("show") == typed.do("show")
        assert corrected.do("bestiary") == typed.do("bestiary")
        # A command that changes nothing may leave no entry when it is typed.
        kept = [each for each, number in zip(entries, stored, strict=True) if number]
        for ours, theirs in zip(kept, standing(typed), strict=True):
            assert [ours[key] for key in TOLD] == [theirs[key] for key in TOLD]
        assert players_bytes(corrected) == players_bytes(typed)
        asked = ([each["text"] for each in screen(t)["prompts"]] for t in (corrected, typed))
        assert next(asked) == next(asked)
        assert corrected.do("verify")["ok"]
    return {each["verb"] for each in entries}


@pytest.mark.parametrize("game", OPENINGS)
def test_a_corrected_story_equals_its_retyping(game, tmp_path):
    seeds = range(settings().max_examples // 2)
    compared = set().union(*(check_against_retyping(game, seed, tmp_path) for seed in seeds))
    changing = {name for name, verb in GAMES[game].verbs.items() if verb.mode == "change"}
    assert len(compared) > 0.6 * len(changing)


def test_the_log_calls_a_character_by_the_name_that_they_then_have(ide4):
    ide4.do("add Orc --count 2", "add Orc --count 2", "damage Orc3 30", "amend 1 add Orc --count 3")
    entry = ide4.do("log")["entries"][2]
    assert (entry["text"], entry["changes"][0]["name"]) == ('damage "Orc 4" 30', "Orc 4")


def test_a_group_that_is_gone_keeps_its_members_with_a_note(ide4):
    ide4.do("add Orc --count 2", "damage @Orc 30")
    assert "group-kept" in codes(ide4.do("amend 1 add Imp --count 3"))
    assert [each["hp"] for each in ide4.do("show")["characters"]] == [70, 70, 100]


def test_typed_dice_replace_the_first_and_reach_no_later_entry(ide4):
    ide4.do(
        "add Ada",
        "armor Ada --coverage 70 --strength 100",
        "hit Ada success piercing --rolls 40,83",
    )
    assert [
        die["face"] for die in ide4.do("amend 3 hit Ada success piercing --rolls 41")["rolls"]
    ] == [41, 83]
    assert ide4.do("amend 3 hit Ada success piercing --preview")["rolls"][0]["name"] == "Ada"
    ide4.do("add Bo", "hit Bo success blunt", "amend 5 add Bo --like Ada --rolls 101")
    assert ide4.do("log")["entries"][5]["rolls"][0]["face"] <= 100


def test_taking_back_a_correction_says_that_the_entry_stands_again(ide4):
    ide4.do("add Ada", "damage Ada 5", "undo 2")
    assert "entry #2 is in force again" in ide4.do("undo 3")["notes"][0]["text"]
    assert ide4.sheet("Ada")["hp"] == 95


@pytest.mark.parametrize("correction", ["amend 2 hit Ada failure cutting", "undo 2"])
def test_a_wound_given_in_answer_to_a_hit_that_is_no_more_is_pointed_out(ide4, correction):
    ide4.do("add Ada", "hit Ada success cutting", "wound Ada cut")
    assert "answer-stays" not in codes(ide4.do("amend 2 hit Ada triumph cutting --preview"))
    [told] = (
        each["text"] for each in ide4.do(correction)["notes"] if each["code"] == "answer-stays"
    )
    assert "#3 (Ada: " in told and "cut" in told


def test_a_replay_meets_the_corrected_card_and_rules(ide4):
    ide4.do("add Ada", "weapon Axe --strike cutting+2", "rule qualities.good.bonus 4")
    ide4.do("hit Ada success cutting --weapon Axe --quality good")
    ide4.do("amend 2 weapon Axe --strike cutting+3", "amend 3 rule qualities.good.bonus 7")
    assert ide4.sheet("Ada")["hp"] == 100 - (15 + 3 + 7)


def test_a_corrected_name_reaches_a_targets_own_outcome(ide4):
    ide4.do("add Ann", "add Bob", "hit Ann,Bob success cutting --outcomes Bob=triumph")
    ide4.do("amend 2 add Rob")
    assert ide4.do("log")["entries"][2]["text"].endswith("--outcomes Rob=triumph")
    assert ide4.sheet("Rob")["hp"] == 77


def test_a_corrected_hit_is_explained_under_the_names_of_today(ide4):
    ide4.do("add Ada", "add Bo")
    hit = ide4.do("hit Ada,Bo success cutting")["entry"]
    ide4.do("rename Ada Eve", "rename Bo Ada")
    answer = ide4.do(f"amend {hit} hit Eve,Ada success piercing --outcomes Ada=failure")
    assert {each["target"]: each["lost"] for each in answer["hits"]} == {"Eve": 25, "Ada": 0}
    assert [each["name"] for each in answer["changes"]] == ["Eve", "Ada"]
