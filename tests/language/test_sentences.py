"""Entries as a GM would say them, and what players are told of them."""

import re
from random import Random

import pytest
from campaign.stories import attempt, opened, random_lines
from tables import Table

from shram import Refusal
from shram.commands.help import verb_message
from shram.commands.reading import read_request, split_off_settings
from shram.engine.field_types import Scope
from shram.games import GAMES
from shram.i18n import LANGUAGES, Translator
from shram.service.access import Viewer
from shram.service.vocabulary import VOCABULARY
from shram.views.sentences import command_sentence

# A flag, a group's sign, a key of the rules, an id, a pair, or Python's own writing of a value.
TECHNICAL = re.compile(r"--|@|_|=|[a-z]\.[a-z]|\b[0-9]+\.[0-9]+\b|[{}]|\['|None|True|\w:\w")


def is_plain(sentence, lang, known=""):
    """`known` holds the words that the GM typed: names stay as they are."""
    english = set(re.findall("[a-z]{3,}", sentence.lower())) - {"npc"}
    foreign = lang == "ru" and any(word not in known.lower() for word in english)
    return bool(sentence) and not TECHNICAL.search(sentence) and not foreign


def players_log(table):
    page = table.campaign._session.players_log(Viewer("spectator"), "en", 1000, 0)
    return [each.sentence for each in page.entries]


@pytest.mark.parametrize(
    ("line", "ru", "en"),
    [
        (
            "hit Атаман success --by Борис",
            "Борис → Атаман: успех, двуручный меч, −20 HP",
            "Борис → Атаман: success, двуручный меч, −20 HP",
        ),
        ("hit Атаман failure blunt", "Атаман: провал, ударная, без вреда", None),
        ("damage Борис 50", "Борис: урон 50, состояние «Ранен»", "Борис: 50 damage, wounded"),
        ("afflict Борис Лихорадка --stages 4", "Борис: недуг «Лихорадка», 4 стадии", None),
        ("bleed Борис heavy", "Борис: сильное кровотечение", "Борис: heavy bleeding"),
        ("damage @all 5", "Все: урон 5", "Everyone: 5 damage"),
        ("wait 26h", "Проходит время: 1 день 2 ч", "Time passes: 1 day 2 h"),
        ("rule clock.round_seconds 5", "Домашнее правило «Время · секунд в раунде»: 5", None),
        ("undo", "Отмена записи №4 (Борис: в руках двуручный меч)", None),
    ],
)
def test_known_sentences(ide4, line, ru, en):
    ide4.do("add Борис", "add Атаман --npc --max-hp 300")
    ide4.do('weapon "Двуручный меч" --strike blunt', "equip Борис Двуручный")
    assert en is None or ide4.do(line, preview=True)["sentence"] == en
    assert ide4.do(f"{line} --lang ru")["sentence"] == ru
    assert ide4.do("log --lang ru")["entries"][-1]["sentence"] == ru


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_every_changing_verb_reads_plainly(tmp_path, game, lang):
    """Each is tried with its examples from the help, and with no field at all, as in an offer."""
    cast = {"ru": "Борис Анна Голем Орк Меч", "en": "Boris Anna Golem Orc Sword"}[lang].split()
    table, stamina = Table(tmp_path / "a.shram", game, lang), " --stamina 2" * (game != "ide4")
    with table.campaign:
        table.do(*(f"add {n}{stamina}" for n in cast[:3]), f"add {cast[3]} --count 3{stamina}")
        attempt(table, f"weapon {cast[4]} --strike cutting")
        table.do(f"template {cast[2]}", f"template {cast[3]}1")
        scope = Scope(table.campaign._session.file.state(), lang)
        said = []
        for verb in (each for each in GAMES[game].verbs.values() if each.mode == "change"):
            said.append(command_sentence(verb.name, {}, GAMES[game], Translator(lang)))
            assert Translator(lang).knows(f"said.{verb.name}"), verb.name
            typed = verb.name in VOCABULARY.of(game)
            for example in (
                verb_message("example", verb, scope.translator).split("\n") if typed else ()
            ):
                request = read_request(split_off_settings(example, {}), VOCABULARY, game)
                # One example prepares the fight that the next one starts.
                if verb.name == "encounter" and "with" in request.command(scope).args:
                    table.do(example)
                args = request.command(Scope(table.campaign._session.file.state(), lang)).args
                said.append(command_sentence(verb.name, args, GAMES[game], scope.translator))
    assert len(said) > 50
    assert [each for each in said if not is_plain(each, lang, "true false csv Shram")] == []


@pytest.mark.parametrize("game", GAMES)
def test_every_entry_of_a_random_evening_reads_plainly(game):
    random = Random(1)
    with opened(game) as table:
        for line in random_lines(game, random, 300):
            attempt(table, random.choice([line] * 8 + ["undo", f"amend 7 {line}"]), seed=1)
        # Latin letters may stand in Russian only where the GM gave them as a name or a text.
        typed = (
            "Ann Bob Orc Golem Axe chop Zoë up Imp cut arm flu pox cap it hurts owes Ford burning"
            " tea"
        )
        for lang in LANGUAGES:
            said = [each["sentence"] for each in table.do(f"log --all --lang {lang}")["entries"]]
            assert len(said) > 100
            assert [s for s in said if not is_plain(s.replace("--x", "x"), lang, typed)] == []


@pytest.fixture
def fight(ide4):
    ide4.do("add Ann", "add Ogre --npc --max-hp 300", "add Spy --hidden")
    ide4.do("weapon Fang --strike blunt", "equip Ann,Ogre,Spy Fang")
    return ide4


def test_players_are_told_who_struck_whom_and_no_number_of_an_npc(fight):
    fight.do("hit Ogre success --by Ann", "hit Ann failure --by Ogre")
    fight.do("hit Ann success --by Ogre --wound bruise --part arm")
    fight.do("wound Ann cut --note poisoned", "wound Ogre fracture", "wound Ogre cut")
    assert players_log(fight)[2:6] == [
        "Ann → Ogre: success",
        "Ogre → Ann: failure",
        "Ogre → Ann: success, −20 HP, bruise (arm), grazed",
        "Ann: cut",
    ]
    assert not re.search("Fang|poisoned|fracture|280|300", str(players_log(fight)))


def test_a_blow_from_hiding_stays_nameless(fight):
    fight.do("hit Ann success --by Spy", "hit Ann failure --by Spy", "reveal Spy")
    fight.do("hit Ann failure --by Spy", "rename Spy Prince")
    nameless = "Ann: −20 HP, grazed"
    assert players_log(fight)[2:] == [nameless, "Prince: joins the table", "Prince → Ann: failure"]
    fight.do("hide Prince")
    assert players_log(fight)[2:] == [nameless]
    fight.do("undo", "undo 8")
    assert players_log(fight)[2:] == [nameless]


def test_a_recap_tells_the_last_hit_round_or_scene(fight):
    assert fight.do("recap")["recap"].startswith("There has been no hit yet.")
    fight.do("next scene", "damage Ann 1", "next round", "hit Ogre success --by Ann")
    fight.do("hit Ann success --by Ogre", "wound Ann cut", "heal Ann 2", "damage Spy 99")
    hit, round_, scene = (
        fight.do(f"recap {span}")["recap"].split("\n") for span in ("", "--round", "--scene")
    )
    assert hit[:4] == ["Scene 2, round 2", "Ogre → Ann: success, −20 HP, grazed", "Ann: cut", ""]
    assert round_[1:5] == ["Ann → Ogre: success", *hit[1:3], "Ann: +2 HP, normal"]
    assert scene == ["Scene 2, round 1", "Ann: −1 HP", "", *round_]
    assert hit[4] == "The party" and hit[5].startswith("Ann: 81/100 HP, normal") and len(hit) == 6
    with pytest.raises(Refusal):
        fight.do("recap --round --scene")


def test_the_two_chronicles_have_their_own_titles(fight, tmp_path):
    def title(**options):
        path = tmp_path / "told.md"
        fight.do({"verb": "export", "args": {"file": str(path), "force": True, **options}})
        return path.read_text(encoding="utf-8").split("\n")[0]

    assert "secrets" in title() and "secrets" not in title(players=True)
