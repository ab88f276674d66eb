"""A sheet's merged cells are read from its own XML, wherever the workbook keeps that."""

import io
import zipfile

import openpyxl
import pytest

from shram.exchange.workbook import read_workbook


@pytest.mark.parametrize("folder", ["/xl/worksheets/", "worksheets/"])
def test_merged_cells_belong_to_the_linked_part_and_not_to_the_one_with_its_number(folder):
    book = openpyxl.Workbook()
    for sheet in (book.active, book.create_sheet("Second")):
        sheet.append(["Sword", "cutting"])
        sheet.append([None, "piercing"])
    book.active.merge_cells("A1:A2")
    book.save(saved := io.BytesIO())

    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(swapped := io.BytesIO(), "w") as new:
        for name in old.namelist():
            body = old.read(name)
            if name == "xl/_rels/workbook.xml.rels":
                body = body.replace(b"/xl/worksheets/sheet1", f"{folder}sheet2".encode(), 1)
                start, _, end = body.rpartition(b"/xl/worksheets/sheet2")
                body = start + f"{folder}sheet1".encode() + end
            new.writestr(name, body)

    first, second = read_workbook(swapped.getvalue())
    assert first.rows[2] == {2: "piercing"}
    assert second.rows[2] == {1: "Sword", 2: "piercing"}
