"""The book, and what the chronicles and the players' log tell of a story."""

import re
from base64 import b64encode
from html import unescape

import pytest
from pictures import give, png

from shram import Campaign, Refusal
from shram.games import GAMES
from shram.service.access import SPECTATOR, Viewer
from shram.service.session import Session

PLAY = [
    "title North",
    "add Ann",
    "add Bob",
    "add Ogre --tier boss --max-hp 200",
    'evening "The ford" --this',
    "scene Ambush",
    'write "Dusk falls." --public',
    "hit Ann success cutting --by Ogre",
    "wound Ann gash --part arm",
    *["hit Ogre partial blunt --by Bob"] * 3,
    "damage Ann 90",
    "stabilize Ann success --by Bob",
    "defeat Ogre riddle",
    "defeat Ogre riddle --met",
    "next scene",
    "evening",
    "wound Ann gash --close --scar seam",
    "damage Bob 100 --cause rockfall",
    "die Bob unstabilized",
    'epitaph Bob "He held the ford"',
    "remove Bob",
]
SECRETS = [
    'write "The ferryman lied"',
    "add Spy --hidden",
    "hit Spy triumph cutting --wound stab",
    "note Ogre Cowardly",
    "afflict Ogre plague --stages 3",
    "afflict Ann fever --stages 3",
]


def played(path, lines, game="ide4"):
    with Campaign.create(path, game, lang="en") as campaign:
        for line in lines:
            campaign.execute(line)
    return path


def exported(path, options="", suffix=".html"):
    file = path.with_suffix(suffix)
    with Campaign.open(path, lang="en") as campaign:
        campaign.execute(f'export "{file.as_posix()}" --force {options}')
    return file.read_text(encoding="utf-8")


def words(book):
    return " ".join(unescape(re.sub("<[^>]+>", " ", book.partition("<body>")[2])).split())


@pytest.mark.parametrize("reader", ["", "--players"])
def test_the_book_tells_what_matters_and_sums_up_the_rest(tmp_path, reader):
    lines = [*PLAY, "add Typo", "undo", "rename Ann Anna"]
    told = words(exported(played(tmp_path / "c.shram", lines), reader))
    for sentence in (
        "Evening 1 The ford Ambush Day 1 Anna and Bob set out. Dusk falls.",
        "The fight takes 5 blows in all. Bob strikes most often.",
        "Ogre strikes, and Anna takes a wound: gash (arm).",
        "Bob comes to the rescue, and Anna is pulled back from death. Ogre is defeated.",
        "Anna now bears a scar: seam.",
        "Rockfall — Bob is brought to death's door. Bob dies.",
        "The fallen B Bob",
        "He held the ford",
    ):
        assert sentence in told
    assert "North" in told and not re.search("HP|Round|--|Typo", told)


def test_the_players_book_does_not_depend_on_secrets(tmp_path):
    plain = played(tmp_path / "a.shram", PLAY)
    secretive = played(tmp_path / "b.shram", [*PLAY[:8], *SECRETS, *PLAY[8:]])
    for options in ("--players", "--players --evening 1"):
        for suffix in (".html", ".md"):
            assert exported(plain, options, suffix) == exported(secretive, options, suffix)
    assert all(word in exported(secretive) for word in ("ferryman", "Spy", "plague", "fever"))


def test_portraits_are_inside_the_book_but_no_hidden_one_is_in_the_players(tmp_path):
    faces = {"Ann": png((1, 2, 3)), "Eve": png((4, 5, 6))}
    for name, face in faces.items():
        (tmp_path / f"{name}.png").write_bytes(face)
    given = (give(name, tmp_path / f"{name}.png") for name in faces)
    path = played(tmp_path / "c.shram", ["add Ann", "add Eve --hidden", *given])
    book = exported(path, "--players")
    assert [b64encode(face).decode() in book for face in faces.values()] == [True, False]


def test_one_evening(tmp_path):
    path = played(tmp_path / "c.shram", PLAY)
    first, second = (words(exported(path, f"--evening {number}")) for number in (1, 2))
    assert "Ambush" in first and "held the ford" not in first
    assert "Ambush" not in second and "held the ford" in second
    with pytest.raises(Refusal, match="3"):
        exported(path, "--evening 3")


def test_users_text_stays_text(tmp_path):
    text = "<script>&amp;{0}"
    lines = [f'{verb} "{text}"' for verb in ("title", "evening", "scene", "write", "add")]
    book = exported(played(tmp_path / "c.shram", [*lines, f'wound @party "{text}"']))
    assert "<script" not in book and words(book).count(text) >= 6
    assert not re.search(r'(href|src)="(?!#|data:)|url\(', book)


def test_the_chronicles_have_the_title_evenings_reveals_and_defeats(tmp_path):
    path = played(tmp_path / "c.shram", [*PLAY, "add Spy --hidden", "reveal Spy"])
    for reader in ("", "--players"):
        told = exported(path, reader, ".md")
        assert told.split("\n")[0].endswith(": North")
        assert "## Evening 1: The ford\n" in told and "### Scene 1: Ambush\n" in told
    assert all(each in told for each in ("Spy: joins", "Ogre: is defeated", "scar remains: seam"))


def test_only_its_bearer_reads_of_an_illness(tmp_path):
    lines = ["add Ann", "add Bob", "afflict Ann fever --stages 3", "afflict Ann fever --remove"]
    session = Session(played(tmp_path / "c.shram", lines))
    ann, bob, spectator = (
        [each.sentence for each in session.players_log(Viewer(owner), "en", 9, 0).entries]
        for owner in ("1.1", "2.1", SPECTATOR)
    )
    session.close()
    assert bob == spectator
    assert ann == [*bob, "Ann: affliction “fever”", "Ann: affliction “fever” has passed"]


@pytest.mark.parametrize("game", ["ide4", "recolonization"])
def test_the_demo_has_a_story(tmp_path, game):
    lines = (GAMES.folder(game) / "demo.en.txt").read_text(encoding="utf-8").splitlines()
    told = words(exported(played(tmp_path / "c.shram", lines, game), "--players"))
    assert "Evening 2" in told and "now bears a scar" in told


@pytest.mark.parametrize(
    ("wound", "told"),
    [
        ('puncture --part "левая рука"', "Анна получает колотую рану левой руки."),
        ("cut --part мизинец", "Анна получает порез (мизинец)."),
        ("ожог --part спина", "Анна получает ранение «ожог» (спина)."),
    ],
)
def test_a_russian_book_declines_a_wound(tmp_path, wound, told):
    path, book = (
        played(tmp_path / "c.shram", ["add Анна", f"wound Анна {wound}"]),
        tmp_path / "b.html",
    )
    with Campaign.open(path, lang="ru") as campaign:
        campaign.execute(f'export "{book.as_posix()}"')
    assert told in words(book.read_text(encoding="utf-8"))
