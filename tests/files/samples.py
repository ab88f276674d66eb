"""Small files for tests, and ways to give them to a table."""

import io

import openpyxl
from effort import LONG
from hypothesis import settings

# Each example of these makes real campaigns on disk.
few = settings(max_examples=400 if LONG else 15)

PARTY = [
    ["Имя", "Макс HP", "HP", "Тип", "NPC", "Покрытие", "Прочность"],
    ["Ярослав", 100, 86, "полный", "нет", 70, 50],
    ["Фёкла Ёж", 120, -5, "полный", "нет", None, None],
    ["Седой тролль", None, None, "обычный", "да", 40, 30],
    ["Истукан", 1500, 1500, "босс", "да", 80, 60],
]
WEAPONS = [
    ["Оружие", "Способ удара", "Механизм", "Вклад", "Качество"],
    ["Секира", "рубка", "режущая", "+2", "хорошее"],
    ["Нож", "укол", "колющая", 0, 0],
    ["Нож", "порез", "режущая", "−3", 0],
]


def text(rows, separator=",", end="\n"):
    cells = (["" if cell is None else str(cell) for cell in row] for row in rows)
    return "".join(separator.join(row) + end for row in cells)


def workbook(*sheets, edit=None):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet() if number else book.active
        for row in rows:
            sheet.append(row)
    if edit:
        edit(book.active)
    book.save(saved)
    return saved.getvalue()


def given_file(table, verb, content, name, **args):
    path = table.path.with_name(name)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return {"verb": verb, "args": {"file": str(path), **args}}


def importing(table, content, name="party.csv", **args):
    return given_file(table, "import", content, name, **args)


def ruling(table, content):
    return given_file(table, "rules", content, "house.toml")


def exported(table, name, **args):
    path = table.path.with_name(name)
    table.do({"verb": "export", "args": {"file": str(path), "force": True, **args}})
    return path.read_bytes()


def places(refusal):
    return [
        (each["details"]["row"], each["details"]["column"]) for each in refusal.details["problems"]
    ]


def notes(answer):
    return " ".join(each["text"] for each in answer["notes"])
