import io
import os
from random import Random

import openpyxl
import pytest
from files.samples import PARTY, exported, few, importing, text, workbook
from hypothesis import given
from hypothesis import strategies as st
from tables import Table

from shram import Campaign
from shram.commands.settings import Settings
from shram.core.text import fold
from shram.exchange.exports import export
from shram.exchange.roster_form import Options
from shram.service.file_import import import_bytes
from shram.service.session import Session
from shram.service.verbs.rules import load_house_rules

ODD = ["=1+1", "'=1", "+7", "-", "007", "1/2", "1e5", "Итого", "Имя", "HP", "TRUE", "---", "a;b"]
NAMES = st.one_of(st.sampled_from(ODD), st.text("aЁй=+-'\";|/.01 😀", min_size=1, max_size=5))
ROSTER = st.lists(NAMES.map(str.strip).filter(bool), min_size=1, max_size=4, unique_by=fold)
SUFFIXES = st.sampled_from([".csv", ".tsv", ".xlsx"])
LANGS = st.sampled_from(["ru", "en"])


def do(table, verb, **args):
    return table.do({"verb": verb, "args": args})


def there_and_back(folder, game, lang, suffix, fill):
    first, second = Table(folder / "a", game, lang), Table(folder / "b", game, lang)
    fill(first)
    before = first.do("show")
    if before["weapons"] and suffix != ".xlsx":
        second.do(importing(second, exported(first, f"cards{suffix}", weapons=True)))
    data = exported(first, f"out{suffix}")
    second.do(importing(second, data, f"in{suffix}"))
    first.do(importing(first, data, f"in{suffix}", update=True))
    assert first.do("show") == before
    assert second.do("show") == before
    first.campaign.close()
    second.campaign.close()


@few
@given(ROSTER, SUFFIXES, LANGS, st.integers().map(Random))
def test_an_ide4_roster_comes_back_the_same(tmp_path_factory, names, suffix, lang, random):
    def fill(table):
        strikes = [f"{names[0]}=cutting{random.randint(-9, 9):+}", "unarmed"]
        do(table, "weapon", name=names[-1], strike=strikes, quality=random.randint(-3, 3))
        table.do("add Orc --count 2")
        for name in names:
            tier, most = random.choice(["full", "quick", "weak", "boss"]), random.randint(1, 2000)
            do(table, "add", name=name, tier=tier, max_hp=most, hidden=random.random() < 0.2)
            options = [
                ("hit", {"outcome": "partial", "strike": "blunt"}),
                ("damage", {"amount": random.randint(1, 2000)}),
                ("armor", {"coverage": random.randint(1, 150), "strength": random.randint(0, 3)}),
                ("armor", {"quick": random.choice(["half", "none", "reduce:5"])}),
                ("equip", {"weapon": names[-1]}),
                ("set", {"recovery": random.randint(0, 3), "player": True}),
                ("die", {"cause": "mortal-wound"}),
            ]
            for verb, args in options:
                if random.random() < 0.4:
                    do(table, verb, who=name, **args)

    there_and_back(tmp_path_factory.mktemp("t"), "ide4", lang, suffix, fill)


@few
@given(ROSTER, SUFFIXES, LANGS, st.integers().map(Random))
def test_tracks_come_back_the_same(tmp_path_factory, names, suffix, lang, random):
    def fill(table):
        for name in names:
            stamina, size = random.randint(0, 5), random.randint(1, 6)
            do(table, "add", name=name, stamina=stamina, size=size, npc=random.random() < 0.5)
            do(table, "set", who=name, track="".join(random.choices("*X/.", k=stamina + size)))
            if table.sheet(name)["state"] == "dead" and random.random() < 0.5:
                do(table, "revive", who=name)

    there_and_back(tmp_path_factory.mktemp("t"), "recolonization", lang, suffix, fill)


def test_a_roster_opens_in_russian_excel_and_holds_no_formula(tmp_path):
    table = Table(tmp_path / "c", "ide4", "ru")
    table.do("add =1+1 --hp -5")
    lines = "\ufeffИмя;Макс HP;HP;Тип;NPC;Покрытие;Прочность\r\n'=1+1;100;-5;полный;нет;;\r\n"
    assert exported(table, "out.csv") == lines.encode()
    sheet = openpyxl.load_workbook(io.BytesIO(exported(table, "out.XLSX"))).active
    assert (sheet["A2"].value, sheet["A2"].data_type, sheet["C2"].value) == ("=1+1", "s", -5)
    table.do(importing(table, workbook([["Имя", "HP"], ["'=1+1", 7]]), update=True))
    assert table.sheet("=1+1")["hp"] == 7
    table.campaign.close()


def test_the_chronicle_tells_what_stands(ide4):
    ide4.do("add Ann", "damage Ann 11", "damage Ann 77", "undo", "next scene", "damage Ann 5")
    ide4.do("amend 2 damage Ann 12")
    whole, second = (exported(ide4, "c.md", **more).decode() for more in ({}, {"scene": 2}))
    assert "**Ann: 12 damage**" in whole and "88/100 HP (Normal) → 83/100 HP" in second
    assert not any(word in whole for word in ("11", "77", "undo", "amend"))
    assert "Scene 1" in whole and "Scene 1" not in second


@pytest.mark.parametrize("players", [False, True])
def test_names_stay_text_in_markdown(ide4, players):
    for name in ("*a* <b>", "[x](y)", "1. z", "# a @everyone"):
        do(ide4, "add", name=name)
    told = exported(ide4, "c.md", players=players).decode()
    for line in (r"- \*a\* \<b>:", r"- \[x\](y):", r"- 1\. z:", "- \\# a @\u2060everyone:"):
        assert line in told


def test_the_players_chronicle_does_not_depend_on_secrets(tmp_path):
    def told(name, most, *secrets):
        table = Table(tmp_path / name, "ide4")
        table.do("add Ann", f"add Ogre --npc --max-hp {most}", *secrets)
        table.do("damage Ann 30", f"damage Ogre {most // 2}", "next round", "damage Ann 1")
        found = exported(table, "c.md", players=True), exported(table, "c.md")
        table.campaign.close()
        return found

    secrets = ["add Spy --hidden", "damage Spy 40", "armor Ogre --quick half", "damage Ogre 1"]
    secrets += ["weapon Fang --strike cutting", "damage Ann 9", "undo", "rule steps.triumph 3"]
    plain, secret = told("a", 200), told("b", 900, *secrets)
    assert plain[0] == secret[0] and b"Ogre: Wounded" in plain[0]
    assert b"Spy" in secret[1]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("export out.pdf", "unknown-format"),
        ("export out.csv --players", "unknown-format"),
        ("export out.json --players", "unknown-format"),
        ("export out.md --weapons", "unknown-format"),
        ("export out.md --scene 2", "out-of-range"),
        ("export old.csv", "file-exists"),
        ("backup old.csv", "file-exists"),
        ("backup old.csv --preview", "file-exists"),
        ("backup ide4.shram --force", "file-exists"),
        ("backup . --force", "file-exists"),
        ("backup nowhere/out", "no-folder"),
        ("export nowhere/out.md", "no-folder"),
        (f"export {'x' * 300}.md", "write-failed"),
    ],
    ids=lambda value: value[:30],
)
def test_nothing_is_written_by_mistake(ide4, tmp_path, monkeypatch, line, code):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "old.csv").write_text("mine")
    assert ide4.refused(line) == code
    ide4.do("export out.md --preview", "backup out --preview")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["ide4.shram", "old.csv"]
    assert (tmp_path / "old.csv").read_text() == "mine"


def test_copies_hold_the_campaign_and_no_token(ide4, tmp_path):
    ide4.do("add Ann --hp 40")
    session = Session(ide4.path)
    session.file.store.query("INSERT INTO links VALUES ('1.1', 'a-very-secret-token', 0)")
    session.close()
    do(ide4, "backup", file=str(tmp_path / "copy"))
    with Campaign.open(tmp_path / "copy") as copy:
        assert copy.execute("log") == ide4.do("log")
    assert b"secret" not in (tmp_path / "copy").read_bytes() + exported(ide4, "all.json")


def test_the_screen_needs_no_paths(ide4):
    session = Session(ide4.path)

    def invocation(verb, **settings):
        made = session.invocation({"verb": verb}, Settings(lang="en", **settings), remote=True)
        made.load_state()
        return made

    cells = text(PARTY, "\t").encode()
    seen = import_bytes(invocation("import", preview=True), cells, "pasted.tsv", Options())
    assert (seen.entry, len(seen.characters), seen.weapons) == (None, 4, [])
    assert import_bytes(invocation("import"), cells, "C:\\x\\a\x1b.csv", Options()).entry == 1
    assert load_house_rules(invocation("rules"), b"bands.partial = 0.5").entry == 2
    with session.file.store.transaction():
        saved = export(session.file.journal, "toml", "en")
    assert b'\npartial = "0.5"' in saved
    session.close()


@pytest.mark.parametrize("name", ["con.csv", "NUL.tar.md", "com1 .csv", "a:b.csv", "кто?.md"])
def test_a_name_that_windows_forbids_is_refused_as_such(ide4, monkeypatch, name):
    monkeypatch.setattr("shram.core.disk._ON_WINDOWS", True)
    refusal = ide4.refusal({"verb": "export", "args": {"file": f"{ide4.path.parent}/{name}"}})
    assert refusal.key == "write-failed.reserved"
    assert exported(ide4, "console.csv")


def test_a_file_is_written_where_there_are_no_hard_links(ide4, tmp_path, monkeypatch):
    monkeypatch.delattr(os, "link")
    do(ide4, "export", file=str(tmp_path / "out.csv"))
    assert (tmp_path / "out.csv").read_text(encoding="utf-8-sig").startswith("Name;")
