import datetime
import io
import unicodedata
import zipfile

import openpyxl
import pytest
from files.samples import PARTY, WEAPONS, exported, importing, notes, places, text, workbook
from hypothesis import given
from hypothesis import strategies as st

from shram import Refusal
from shram.cli.main import main
from shram.core.disk import decode_text
from shram.exchange.spreadsheet import MOST_BYTES, MOST_ROWS

CLEAN = text(PARTY)
ENGLISH = [
    ["NAME", "max_hp", "Hit points", "tier", "npc", "Coverage (x)", "Strength"],
    ["Ярослав", "100.0", "86", "Full", "FALSE", "70%", 50],
    ["Фёкла Ёж", "1.2E+02", "−5", "full", "0", "-", "—"],
    ["Седой тролль", None, None, "ordinary", "yes", 40, 30],
    ["Истукан", "1\xa0500", "1 500", "BOSS", "1", 80, 60],
]
SHORT = [
    ["Персонаж", "ХП", "Тип", "Броня"],
    ["Ярослав", "86/100", None, "70/50"],
    ["Фёкла Ёж", "–5 / 120", None, "нет"],
    ["Седой тролль", None, "обыч", "40/30"],
    ["Истукан", "1500/1500", "босс", "80 / 60"],
]
SAVED = {
    "clean": CLEAN,
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "cp1251", "cp866", "mac-cyrillic")},
    **{name: CLEAN.encode(name) for name in ("utf-16", "utf-32")},
    "russian excel": text(PARTY, ";", "\r\n").replace("100;", "100,0;").encode("cp1251"),
    "unicode text": text(PARTY, "\t", "\r\n").encode("utf-16"),
    "old mac": text(PARTY, end="\r").rstrip(),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "title": "sep=;\nОтряд, глава 2;;\nИмя;Поход\n\n" + text(PARTY, ";"),
    "margins": text([[None, *row, None] for each in PARTY for row in (each, [None] * 7)]),
    "reversed": text([row[::-1] for row in PARTY]),
    "spaces": text(PARTY, "\xa0; ").upper().split("\n")[0] + "\n" + text(PARTY[1:], " ;\u200b"),
    "quoted": '"' + text(PARTY, '","', '"\n"')[:-1],
    "header again": text([*PARTY[:3], PARTY[0], *PARTY[3:]]),
    "totals": text([*PARTY, ["Итого:", 1720, 1581]]),
    "markdown": "```\n" + text([[None, *r] for r in [PARTY[0], ["---"] * 7, *PARTY[1:]]], "|"),
    "english": text(ENGLISH),
    "short": text(SHORT, ";"),
    "workbook": workbook(PARTY),
    "workbook of text": workbook([["Заметки"]], [[], ["Отряд"], *([None, *r] for r in ENGLISH)]),
    "workbook on two sheets": workbook(PARTY[:3], [PARTY[0], *PARTY[3:]]),
}


def summary(table):
    return [
        (
            s["name"],
            s["hp"],
            s["max_hp"],
            s["tier"],
            s["npc"],
            s["armor"] and s["armor"]["strength"],
        )
        for s in table.do("show")["characters"]
    ]


@pytest.mark.parametrize("way", SAVED)
def test_a_roster_however_it_was_saved(ide4, way):
    assert ide4.do(importing(ide4, SAVED[way]))["entry"] == 1
    assert summary(ide4) == [
        ("Ярослав", 86, 100, "full", False, 50),
        ("Фёкла Ёж", -5, 120, "full", False, None),
        ("Седой тролль", None, None, "ordinary", True, 30),
        ("Истукан", 1500, 1500, "boss", True, 60),
    ]


@pytest.mark.parametrize("content", [text(WEAPONS), text(WEAPONS).replace("Нож,порез", ",порез")])
def test_weapons_take_a_row_for_each_strike(ide4, content):
    assert len(ide4.do(importing(ide4, content), preview=True)["weapons"]) == 2
    assert ide4.do("show")["weapons"] == []
    ide4.do(importing(ide4, content), "add Ann")
    assert ide4.do("hit Ann success --weapon Секира")["hits"][0]["raw"] == 20
    assert ide4.do("hit Ann success порез --weapon Нож")["hits"][0]["raw"] == 12
    assert places(ide4.refusal(importing(ide4, content))) == [(2, "Оружие"), (3, "Оружие")]
    ide4.do(importing(ide4, "Weapon,Mechanism\nнож,blunt+1", update=True))
    assert ide4.do("hit Ann success blunt+1 --weapon Нож")["hits"][0]["raw"] == 21
    assert ide4.do("hit Ann success порез --weapon Нож")["hits"][0]["raw"] == 12


def test_one_file_can_hold_both_tables(ide4):
    rows = [["Имя", "Оружие", "Раса", "Род", "Вера"], ["Аня", "нож"], [], *WEAPONS]
    sheets = ide4.do(importing(ide4, text(rows)))["characters"]
    assert [(sheet["name"], sheet["weapon"]) for sheet in sheets] == [("Аня", "Нож")]


def test_an_exported_workbook_takes_new_heroes_beside_its_untouched_weapons(ide4):
    ide4.do("weapon Нож --strike cutting+2")
    book = openpyxl.load_workbook(io.BytesIO(exported(ide4, "out.xlsx")))
    book.worksheets[0].append(["Аня", 90])

    def saved():
        book.save(file := io.BytesIO())
        return importing(ide4, file.getvalue(), "in.xlsx")

    answer = ide4.do(saved(), preview=True)
    assert ([each["name"] for each in answer["characters"]], answer["weapons"]) == (["Аня"], [])
    book.worksheets[1]["D2"] = 5
    assert places(ide4.refusal(saved())) == [(2, "Weapon")]


def test_tracks(recolonization):
    table, head = recolonization, "Имя,ВЫН,Размер,Ударные,Летальные,Фатальные,NPC\n"
    table.do(
        importing(table, head + "Ося,4,гигант,3,2,1,нет\nКроха,1,ребенок,,,,\nВор,3,,0,1,0,да")
    )
    tracks = [(s["track"], s["npc"]) for s in table.do("show")["characters"]]
    assert tracks == [("*XX///....", False), (".....", False), ("X.......", True)]
    refusal = table.refusal(importing(table, head + "А,,5\nБ,1,4,1,5\nВ,1,0"))
    assert places(refusal) == [(2, "ВЫН"), (3, "Летальные"), (4, "Размер")]
    table.do(importing(table, "Имя;Летальные\nОся;0", update=True))
    assert table.sheet("Ося")["track"] == "*///......"
    assert table.refused(importing(table, CLEAN)) == "wrong-game"


def test_the_other_games_roster_is_not_read_as_bare_names(ide4):
    assert ide4.refused(importing(ide4, "Имя,ВЫН,Размер,NPC\nОся,2,5,нет")) == "wrong-game"
    ide4.do(importing(ide4, "Имя,ВЫН,Размер,HP\nОся,2,5,40"))
    assert ide4.sheet("Ося")["hp"] == 40


def test_every_problem_is_told_at_once_with_its_place(ide4):
    ide4.do("add Занят")
    rows = [
        PARTY[0],
        ["А", "сто", "1.5", "эльф", "может"],
        ["Б", 100, 120],
        ["В", 100, "86/120"],
        ["Г", "1.000"],
        [None, 100],
        ["б"],
        ["занят"],
        ["Д", None, 5, "слабый"],
        ["Е", None, None, None, None, 70],
        ["Ж", 100, 100, "полный", "нет", 70, 5, 0],
        ["#N/A", "10²"],
    ]
    refusal = ide4.refusal(importing(ide4, text(rows)))
    assert refusal.code == "bad-table"
    assert places(refusal) == [
        *((2, "Макс HP"), (2, "HP"), (2, "Тип"), (2, "NPC"), (3, "HP"), (4, "HP"), (5, "Макс HP")),
        *((6, "Имя"), (7, "Имя"), (8, "Имя"), (9, "HP"), (10, "Прочность"), (11, "H")),
        *((12, "Имя"), (12, "Макс HP")),
    ]
    assert len(str(refusal).splitlines()) == 16


def test_a_table_that_is_all_wrong_is_not_read_to_the_end(ide4):
    refusal = ide4.refusal(importing(ide4, "Имя,HP\n" + "А,x\n" * 5000))
    assert (len(places(refusal)), refusal.key) == (1000, "bad-table.many")


def test_two_columns_cannot_mean_the_same(ide4):
    assert places(ide4.refusal(importing(ide4, "Имя,HP,Здоровье\nА,5,5"))) == [(1, "Здоровье")]


def test_what_is_passed_over_is_named(ide4):
    rows = "Имя;Раса;Макс ХХП;HP;Броня;Оружие;\nВраги\nАня;эльф;120;90;кольчуга;лук;примечание"
    said = notes(ide4.do(importing(ide4, rows)))
    for words in ("Раса, Макс ХХП, G", '"Max HP"', "кольчуга", "лук", "Враги", "current: Аня"):
        assert words in said


def test_a_stray_quote_swallows_no_rows(ide4):
    for rows in ('Имя,Заметка\nА,"ой\nБ,\nВ,', 'Имя,Заметка\nА,"ой\nБ,\nВ,"да" нет'):
        assert "row 2" in str(ide4.refusal(importing(ide4, rows)))
    ide4.do(importing(ide4, 'Имя\tHP\n"Старый" орк\t5', "pasted.tsv"))
    ide4.do(importing(ide4, 'Имя,Заметка\nА,"две\nстроки"\nБ,'))
    assert [each[0] for each in summary(ide4)] == ['"Старый" орк', "А", "Б"]


def test_an_update_changes_only_the_filled_cells(ide4):
    ide4.do(importing(ide4, CLEAN), "wound Ярослав cut", "armor Истукан --remove")
    ide4.do("armor Истукан --piece латы --coverage 80 --strength 60")
    before = ide4.do("show")["characters"]
    assert ide4.do(importing(ide4, CLEAN, update=True))["characters"] == before
    ide4.do(importing(ide4, "Имя,HP,Прочность\nярослав,40,10\nНовый,,", update=True))
    sheet = ide4.sheet("Ярослав")
    assert (sheet["hp"], sheet["armor"]["coverage"], sheet["armor"]["strength"]) == (40, 70, 10)
    assert (len(sheet["wounds"]), ide4.sheet("Новый")["hp"]) == (1, 100)
    ide4.do("die Ярослав mortal-wound")
    assert places(ide4.refusal(importing(ide4, CLEAN, update=True))) == [(2, "Имя")]


def test_an_import_survives_undo_redo_and_replay(ide4):
    ide4.do("add Ann", "damage Ann 10", "rename Ann Bea")
    ide4.do(
        importing(ide4, text([["Name", "Max HP"], ["Bea", 120], ["Cy", 50], *WEAPONS]), update=True)
    )
    ide4.do("damage Cy 5", "undo", "undo")
    assert (len(summary(ide4)), ide4.do("show")["weapons"]) == (1, [])
    ide4.do("redo", "redo", "amend 2 damage Ann 30", "undo 3")
    assert [each[:3] for each in summary(ide4)] == [("Ann", 90, 120), ("Cy", 45, 50)]
    assert ide4.refused("undo 1") == ide4.refused("amend 2 add Cy") == "replay-refused"
    assert ide4.do("log")["entries"][3]["text"] == "import party.csv --update"


def test_a_replay_is_refused_without_the_rules_that_an_import_used(ide4):
    ide4.do("rule tiers.mook \"{rungs = ['whole', 'out']}\"", 'rule mechanisms.acid "{base = 9}"')
    ide4.do(importing(ide4, "Name,Tier\nA,mook\nWeapon,Mechanism\nVial,acid"))
    assert ide4.refused("undo 1") == ide4.refused("undo 2") == "replay-refused"


def test_a_workbook_is_read_as_it_looks(ide4):
    def edit(sheet):
        sheet.merge_cells("B2:B3")
        sheet["C2"].number_format = sheet["D2"].number_format = "0%"
        sheet.parent.worksheets[1].sheet_state = "hidden"

    rows = [
        ["Имя", "Тип", "Покрытие", "Прочность", "NPC"],
        [7, "слабый", 1, 0.1 + 0.2, False],
        ["Б"],
    ]
    ide4.do(importing(ide4, workbook(rows, PARTY, edit=edit), "party.xlsx"))
    assert summary(ide4) == [
        ("7", None, None, "weak", False, 30),
        ("Б", None, None, "weak", True, None),
    ]
    assert ide4.sheet("7")["armor"]["coverage"] == 100


def test_dates_and_formulas_without_results_are_no_numbers(ide4):
    rows = [["Имя", "HP"], ["А", datetime.date(2025, 12, 10)], ["Б", "=40+2"]]
    refusal = ide4.refusal(importing(ide4, workbook(rows), "party.xlsx"))
    assert places(refusal) == [(2, "HP"), (3, "HP")]
    assert "date" in str(refusal) and "formula" in str(refusal)


def repacked(change, part="xl/worksheets/sheet1.xml"):
    saved = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook(PARTY))) as old,
        zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if part in (name, None) else old.read(name))
    return saved.getvalue()


def before_end(more):
    return lambda xml: xml.replace(b"</sheetData>", more + b"</sheetData>")


def test_far_corners_of_a_sheet_cost_nothing(ide4):
    corner = b'<row r="1048576"><c r="XFD1048576" s="0"/></row></sheetData>'
    merged = b'<mergeCells><mergeCell ref="J9:XFD1048576"/></mergeCells>'
    ide4.do(importing(ide4, repacked(lambda xml: xml.replace(b"</sheetData>", corner + merged))))
    assert len(summary(ide4)) == 4


REFUSED = {
    "empty": (lambda: b"", "bad-table"),
    "header only": (lambda: text(PARTY[:1]), "bad-table"),
    "no header": (lambda: text(PARTY[1:]), "bad-table"),
    "old excel": (lambda: b"\xd0\xcf\x11\xe0" + bytes(600), "bad-table"),
    "cut workbook": (lambda: workbook(PARTY)[:2000], "bad-table"),
    "picture": (lambda: b"\x89PNG\r\n\x1a\n\0" + bytes(range(256)), "not-text"),
    "cut letter": (lambda: "Name\nЯрослав".encode()[:-1], "not-text"),
    "entities": (
        lambda: repacked(lambda xml: b'<!DOCTYPE x [<!ENTITY a "aaaa">]>' + xml),
        "bad-table",
    ),
    "bomb": (lambda: repacked(lambda xml: xml + b" " * 40 * 2**20), "too-large"),
    "long file": (lambda: b"x" * (MOST_BYTES + 1), "too-large"),
    "long table": (lambda: "Имя\n" + "А\n" * (MOST_ROWS + 100), "too-large"),
    "wide table": (lambda: "Имя" + ",x" * 300 + "\nА", "too-large"),
    "long sheet": (
        lambda: repacked(before_end(b"<row><c><v>1</v></c></row>" * 2 * MOST_ROWS)),
        "too-large",
    ),
}


@pytest.mark.parametrize("case", REFUSED)
def test_what_is_no_roster_is_refused(ide4, case):
    make, code = REFUSED[case]
    assert ide4.refused(importing(ide4, make())) == code


WORDS = [*PARTY[0], *WEAPONS[0], "Ступень", "Броня", "Скрыт", "Причина смерти", "Эффект брони"]
WORDS += [
    "",
    "",
    "А",
    "Б",
    "да",
    "0",
    "5",
    "-1",
    "5/9",
    "1e99",
    '"',
    "-",
    "'",
    "\xad",
    "Ранен +1/2",
]
WORDS += ["слабый", "режущая", "снижение:2", "кровотечение", "Итого", "ВЫН", "Размер", "+"]


@given(
    header=st.lists(st.sampled_from(WORDS[:17]), max_size=4, unique=True),
    rows=st.lists(st.lists(st.sampled_from(WORDS), max_size=5), max_size=4),
)
def test_any_table_is_imported_or_refused(tmp_path_factory, header, rows):
    from tables import Table

    table = Table(tmp_path_factory.mktemp("t") / "c", "ide4", "ru")
    try:
        answer = table.do(importing(table, text([["Имя", *header], *rows], ";")))
        assert answer["characters"] == table.do("show")["characters"]
    except Refusal as refusal:
        assert str(refusal) and not table.do("log")["entries"]
    table.campaign.close()


@pytest.mark.parametrize(
    ("words", "encoding"),
    [("Name\nZoë\nAndré", "cp1252"), ("удар «Орк» — яд…", "cp1251"), ("Name\nЯрослав", "cp866")],
)
def test_one_byte_encodings_are_told_apart(words, encoding):
    assert decode_text(words.encode(encoding)) == words


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_with_no_mark_is_read_rightly_or_refused_with_the_cure(ide4, encoding):
    data = CLEAN.encode(encoding)
    try:
        ide4.do(importing(ide4, data))
    except Refusal as refusal:
        assert "--encoding" in str(refusal)
        ide4.do(importing(ide4, data, encoding=encoding))
    assert [name for name, *_ in summary(ide4)] == [row[0] for row in PARTY[1:]]


def test_the_terminal_shows_what_would_come_in(ide4, capsys):
    path = importing(ide4, text([*PARTY, *WEAPONS]))["args"]["file"]
    assert main(["-c", str(ide4.path), "--lang", "ru", "импорт", path, "--предпросмотр"]) == 0
    assert main(["-c", str(ide4.path), "--lang", "ru", "правила"]) == 0
    shown = capsys.readouterr().out
    for words in ("86/100", "броня 70/50", "рубка=режущая+2", "Предпросмотр", "Режущая: база"):
        assert words in shown
    assert summary(ide4) == []
