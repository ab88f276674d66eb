"""What is derived from the history is just what the entries in force imply."""

from random import Random

import pytest
from campaign.stories import OPENINGS, attempt, for_any_story, opened, random_line

from shram.core.records import encode
from shram.engine.events import event_of, happenings
from shram.exchange.chronicle import chronicle
from shram.i18n import Translator
from shram.service.access import Viewer
from shram.storage.public_log import events_by_entry

NPCS = ("Orc1", "Orc2", "Golem", "Spy", "Prince")
SECRETS = [
    *("hide {npc}", "hide {npc}", "reveal {npc}", "reveal {npc}", "remove {npc}"),
    *("rename {npc} Prince", "add Spy --like Golem --hidden", "add Spy --like Bob"),
    *("set Bob --npc", "set Bob --player", "set {npc} --player", "damage {npc} 40"),
    *("hit Ann success blunt --by {npc}", "hit {npc} triumph cutting --by Ann --wound cut"),
]


def line(game, random):
    secret = random.choice(SECRETS).format(npc=random.choice(NPCS))
    return secret if random.random() < 0.6 else random_line(game, random)


def from_the_whole_history(journal):
    """The players' events and the departed, found with no index."""
    everyone, seen, gone = {}, [], {}
    for entry in (row.in_force for row in journal.rows_from(1) if row.in_force):
        for key, attacker, happening in happenings(entry):
            in_sight = attacker and not everyone[attacker].hidden
            seen.append((key, attacker if in_sight else None, happening))
        for key, (old, new) in entry.changes.characters.items():
            everyone[key] = new or old
            gone |= {} if new else {key: old}
    events = []
    for key, attacker, happening in seen:
        if happening.line:
            events.append(event_of(happening, "", npc=False, attacker=None))
            continue
        now, by = everyone[key], everyone.get(attacker)
        name = by.name if by and not by.hidden else None
        event = event_of(happening, now.name, npc=now.npc, attacker=name)
        is_told = event.attacker or event.rescuer or event.wounds or event.scars or event.defeated
        if not now.hidden and (is_told or event.before != event.after):
            events.append(event)
    return events[::-1], gone


def for_players(table):
    session = table.campaign._session
    journal, state = session.file.journal, session.file.state()
    return (
        encode(session.players_log(Viewer("spectator"), "ru", 1000, 0)),
        chronicle(journal, state, Translator("en"), players=True, scene=None),
        *(table.do(f"recap {span}") for span in ("", "--round", "--scene")),
    )


@for_any_story
def test_after_any_undo_redo_or_correction(game, seed):
    random = Random(seed)
    with opened(game) as table:
        file = table.campaign._session.file
        for _ in range(70):
            number, plain = random.randint(1, file.journal.last_number()), line(game, random)
            back = ["undo", "redo", f"undo {number}", f"amend {number} {plain}"]
            if attempt(table, random.choice([plain] * 5 + back), seed=1):
                events = [event for _, event in events_by_entry(file.journal, file.state())]
                found = events, file.journal.departed()
                assert found == from_the_whole_history(file.journal)
        assert table.do("verify")["verified"] > len(OPENINGS[game])


@for_any_story
def test_players_get_the_same_from_a_corrected_campaign(game, seed):
    random = Random(seed)
    with opened(game) as corrected:
        lines = {}
        for typed in (line(game, random) for _ in range(40)):
            # A correction keeps the time that a recovery took, while typing it anew would not.
            if typed.startswith("recover"):
                continue
            if (answer := attempt(corrected, typed, seed=1)) and answer["entry"]:
                lines[answer["entry"]] = typed
        for number in random.sample(sorted(lines), 6):
            attempt(
                corrected, random.choice([f"undo {number}", f"amend {number} {line(game, random)}"])
            )
        journal = corrected.campaign._session.file.journal
        standing = corrected.do("log --all")["entries"][len(OPENINGS[game]) :]
        with opened(game) as right:
            for entry in standing:
                if row := journal.row(entry["entry"]).in_force:
                    right.do(entry["text"], rolls=[roll.face for roll in row.rolls])
            assert for_players(right) == for_players(corrected)


@pytest.mark.parametrize(
    ("lines", "secret", "known"),
    [
        ("add Stranger --npc|rename Stranger Prince|remove Prince|undo 2", "Prince", "Stranger"),
        ("add Spy --npc|damage Spy 60|hide Spy|reveal Spy|remove Spy|undo 4", "Spy", "Spy"),
    ],
)
def test_a_correction_reaches_the_removed(ide4, lines, secret, known):
    ide4.do(*lines.split("|"))
    assert secret not in str(for_players(ide4))
    assert len(ide4.do(f"log {known}")["entries"]) >= 2
    ide4.do("undo")
    assert secret in str(for_players(ide4))


def test_a_corrected_hit_leaves_the_log_of_its_first_target(ide4):
    ide4.do("add Ann", "add Bob", "damage Ann 5", "amend 3 damage Bob 5")
    assert 3 not in [entry["entry"] for entry in ide4.do("log Ann")["entries"]]
    assert 3 in [entry["entry"] for entry in ide4.do("log Bob")["entries"]]


@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE standings SET hidden = 0",
        "UPDATE standings SET name = 'Prince'",
        "DELETE FROM standings WHERE gone",
        "UPDATE events SET shown = 1",
        "UPDATE events SET attacker = NULL",
        "DELETE FROM events WHERE entry = 1",
        "INSERT INTO mentions VALUES ('1.1', 2)",
    ],
)
def test_verify_checks_each_index(ide4, sql):
    ide4.do("add Ann", "add Spy --npc", "hit Ann success blunt --by Spy", "hide Spy", "remove Spy")
    ide4.campaign._session.file.store.query(sql)
    assert ide4.refused("verify") == "damaged"
