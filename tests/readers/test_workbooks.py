from datetime import date
from io import BytesIO

import odfdo
import openpyxl
import pytest

from rules.refusal import Refusal
from vtt.readers.anything import read

SHEETS = {
    "Foes": [["Name", "AC", "HD", "Attacks", "Damage"], ["Fée, grey", 6, "1-1", 2.0, "1d4"], ["Newt", 9, 0.5, 1, 1]],
    "Shore finds": [["d4", "Result"], ["1-3", "Weed, wet"], [4, "A crab"]],
    "About": [["Mine."]],
    "Empty": [],
}


def excel(sheets):
    book = openpyxl.Workbook(write_only=True)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := BytesIO())
    return file.getvalue()


def open_document(sheets):
    book = odfdo.Document("spreadsheet")
    book.body.clear()
    for name, rows in sheets.items():
        book.body.append(table := odfdo.Table(name))
        table.set_values(rows)
    book.save(file := BytesIO())
    return file.getvalue()


pytestmark = pytest.mark.parametrize("saved", [excel, open_document])


def test_each_sheet_is_read_by_itself(saved):
    found = read(saved(SHEETS), "fen")
    told = [(each.name, each.hd, each.attacks[0].times) for each in found.monsters]
    assert told == [("Fée, grey", "1-1", 2), ("Newt", "1/2", 1)]
    assert [(each.name, [row.text for row in each.rows]) for each in found.tables] == [
        ("Shore finds", ["Weed, wet", "A crab"])
    ]
    assert [each.partition(":")[0] for each in found.warnings] == ["The sheet About is left out"]


@pytest.mark.parametrize(
    ("sheets", "cause"),
    [
        ({"Foes": [["Name", "AC", "HD"], ["Imp", 6, date(2020, 1, 1)]]}, "is a date"),
        ({"Wide": [list(range(101))]}, "100 columns"),
        ({"Blank": []}, "empty"),
    ],
)
def test_a_refusal_names_its_cause(saved, sheets, cause):
    with pytest.raises(Refusal, match=cause):
        read(saved(sheets))


def test_a_workbook_that_is_cut_short_is_told_so(saved):
    with pytest.raises(Refusal, match="cut short"):
        read(saved(SHEETS)[:-40])
