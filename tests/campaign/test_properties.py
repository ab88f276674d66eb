"""What must hold after any commands."""

from itertools import pairwise
from random import Random

from campaign.stories import attempt, for_any_story, opened, random_line, random_lines, state

from shram.core.records import plain
from shram.service.access import Viewer
from shram.service.projection import Projection, SheetCache
from shram.service.screen.cards import screen_view


def play(table, lines):
    """The lines that were stored, by the number of their entry."""
    answers = ((line, attempt(table, line, seed=1)) for line in lines)
    return {answer["entry"]: line for line, answer in answers if answer and answer["entry"]}


@for_any_story
def test_as_many_undos_restore_the_state_and_redos_bring_it_back(game, seed):
    random = Random(seed)
    with opened(game) as table:
        states = [state(table)]
        for line in random_lines(game, random, 30):
            old = random.randint(1, 7 + len(states))
            line = random.choice([line] * 8 + [f"undo {old}", f"amend {old} {line}"])
            if play(table, [line]):
                states.append(state(table))
            assert state(table) == states[-1]
        for earlier in reversed(states[:-1]):
            table.do("undo")
            assert state(table) == earlier
        for later in states[1:]:
            table.do("redo")
            assert state(table) == later
        assert table.do("verify")["verified"] == table.do("log")["entries"][-1]["entry"]


@for_any_story
def test_screens_drawn_from_kept_cards_equal_those_drawn_afresh(game, seed):
    random = Random(seed)
    with opened(game) as table:
        session = table.campaign._session
        for line in random_lines(game, random, 30):
            play(table, [random.choice([line, line, line, "undo"])])
            with session.snapshot() as kept:
                afresh = Projection(session.file, kept.state, SheetCache())
                players = [key for key, each in kept.state.characters.items() if not each.npc]
                for owner in random.sample(["gm", "gm", "spectator", *players], 3):
                    asked = Viewer(owner), random.choice(["ru", "ru", "en"])
                    assert plain(screen_view(kept, *asked)) == plain(screen_view(afresh, *asked))


@for_any_story
def test_one_long_wait_equals_the_same_time_in_pieces(game, seed):
    random = Random(seed)
    with opened(game) as table:
        play(table, random_lines(game, random, 30))
        for longest in (20, 200, 4000, 30 * 86400):
            whole = random.randint(4, longest)
            table.do(f"wait {whole // 60}m{whole % 60}s --force")
            at_once = state(table)
            table.do("undo")
            for start, end in pairwise([0, *sorted(random.sample(range(1, whole), 3)), whole]):
                table.do(f"wait {(end - start) // 60}m{(end - start) % 60}s --force")
            assert state(table) == at_once


@for_any_story
def test_amend_equals_having_typed_the_right_command(game, seed):
    random = Random(seed)
    # One face for every die, so that both tables roll alike whichever dice they need.
    face = random.choice([2, 6] if game == "ide4" else [3, 9])
    rolls = " --rolls " + ",".join([str(face)] * (80 if game == "ide4" else 1000))
    # The lines are typed again as they were, so names must go on meaning the same characters.
    lines = [line + rolls for line in random_lines(game, random, 25) if not _changes_roster(line)]
    # A replayed rest keeps its length, where a typed one would not.
    lines = [line for line in lines if not line.startswith("recover")]
    with opened(game) as corrected:
        stored = play(corrected, lines)
        for _ in range(20):
            number, right = random.choice(list(stored)), random_line(game, random) + rolls
            if _changes_roster(right) or "diagnose" in right:
                continue
            if attempt(corrected, f"amend {number} {right}"):
                with opened(game) as typed:
                    typed.do(*(stored | {number: right}).values())
                    assert state(corrected) == state(typed)
                return


def _changes_roster(line):
    return line.startswith(("add", "remove", "rename", "renumber", "spawn", "start", "end-fight"))


@for_any_story
def test_the_history_adds_up_whatever_is_corrected(game, seed):
    random = Random(seed)
    with opened(game) as table:
        last = 8
        for line in random_lines(game, random, 50):
            old = random.randint(max(1, last - 8), last)
            line = random.choice(
                [line] * 3 + ["undo", "redo", f"undo {old}", f"amend {old} {line}"]
            )
            last = max(play(table, [line]), default=last)
        # Every entry in force, played afresh, must give the present: amending the first one does.
        before = state(table)
        first = table.do("log --all")["entries"][0]
        if not first["undone"]:
            table.do(f"amend 1 {first['text']}")
        assert state(table) == before
        assert table.do("verify")["ok"]
