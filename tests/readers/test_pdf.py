from io import BytesIO

import pytest
from PIL import Image

from rules.refusal import Refusal
from tests.readers.document_files import column, line, pdf, photograph
from vtt.readers.documents import read_document

LEFT = ["*1* A cold hall, in which the wind has piled", "up leaves against the doors and against the"]
RIGHT = ["feet of a statue of some forgotten queen.", "*2* A pantry, bare but for a crock and for", "3 rats."]
BOTH = [
    "**1** A cold hall, in which the wind has piled up leaves against the doors and against the feet of a statue"
    " of some forgotten queen.",
    "**2** A pantry, bare but for a crock and for 3 rats.",
]


def paragraphs(*pages):
    return read_document(pdf(*pages), "barrow.pdf").text.split("\n\n")


def test_a_paragraph_runs_on_into_the_next_column():
    assert paragraphs(column(LEFT) + column(RIGHT, left=320)) == BOTH


def test_columns_are_read_from_the_left_whichever_was_written_first():
    assert paragraphs(column(RIGHT, left=320) + column(LEFT)) == BOTH


def test_columns_that_were_written_straight_across_are_parted():
    rows = [f"and the {side} column has a line numbered {n}" for n in range(6) for side in ("left", "right")]
    page = "".join(line(text, 50 + at % 2 * 270, 120 + at // 2 * 12) for at, text in enumerate(rows))
    assert paragraphs(page) == [" ".join(rows[::2] + rows[1::2])]


def test_a_page_on_its_side_reads_the_same():
    assert paragraphs("0 1 -1 0 800 0 cm\n" + column(LEFT, top=300) + column(RIGHT, left=320, top=300)) == BOTH


def test_running_heads_and_page_numbers_leave_the_sentence_whole():
    def page(number, lines):
        return line("The Barrow", 50, 40) + column(lines) + line(f"Page {number}", 290, 770)

    assert paragraphs(page(7, LEFT), page(8, RIGHT)) == BOTH


def test_a_room_to_a_page_keeps_its_heading():
    pages = [line(f"Room {n}", 50, 50, size=16) + column(["Dust lies thick on everything in here."]) for n in (1, 2, 3)]
    assert paragraphs(*pages)[::2] == ["# Room 1", "# Room 2", "# Room 3"]


def test_a_hyphen_stays_only_if_it_is_the_words_own():
    lines = [
        "A skeleton and a half-orc watch a skele-",
        "ton that is watching some other half-",
        "orc eat a sarcoph-",
        "agus.",
    ]
    [text] = paragraphs(column(lines))
    assert text == "A skeleton and a half-orc watch a skeleton that is watching some other half-orc eat a sarcophagus."


def test_headings_boxes_and_bullets():
    page = line("The Barrow", 50, 100, size=20) + line("1. Porch", 50, 130, size=14)
    page += "q 0.9 g 45 630 250 32 re f Q\n" + column(
        ["Rain drips from the lintel onto a step", "worn hollow."], top=150
    )
    page += column(["• A key under the mat", "• A toad"], top=190)
    boxed = "> Rain drips from the lintel onto a step worn hollow."
    assert paragraphs(page) == ["# The Barrow", "## 1. Porch", boxed, "- A key under the mat", "- A toad"]


def test_a_boxed_stat_line_is_not_for_reading_aloud():
    assert paragraphs("45 670 250 24 re S\n" + column(["Orc: AC 6, HD 1"])) == ["Orc: AC 6, HD 1"]


def test_a_table_with_a_cell_that_wraps():
    page = line("d4", 50, 120) + line("Who comes", 90, 120) + line("1-3", 50, 134)
    page += (
        column(["Pilgrims who have lost", "their way"], left=90, top=134) + line("4", 50, 160) + line("A bear", 90, 160)
    )
    assert paragraphs(page) == [
        "| d4 | Who comes |\n| --- | --- |\n| 1-3 | Pilgrims who have lost their way |\n| 4 | A bear |"
    ]


@pytest.mark.parametrize(
    "drawing",
    [
        photograph(100, 300, 200, 100),
        "".join(f"{100 + n % 10 * 20} {400 + n // 10 * 20} 20 20 re S\n" for n in range(50)),
    ],
    ids=["a picture", "lines"],
)
def test_a_map_becomes_a_picture_and_takes_its_numbers_with_it(drawing):
    page = column(LEFT + RIGHT) + drawing + line("1", 120, 330) + line("2", 220, 370)
    document = read_document(pdf(page), "barrow.pdf")
    assert document.text.split("\n\n") == [*BOTH, "![](picture-1.jpg)"]
    picture = Image.open(BytesIO(document.pictures["picture-1.jpg"]))
    assert picture.width / picture.height == pytest.approx(2, abs=0.1)
    assert picture.convert("L").getextrema()[0] < 100


def test_the_paper_behind_the_text_is_no_picture():
    page = photograph(0, 0, 600, 800) + column(LEFT * 20) + column(RIGHT * 15, left=320)
    assert read_document(pdf(page), "barrow.pdf").pictures == {}


LOCK = f"/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'ab' * 32}> /U <{'cd' * 32}> >>"
REFUSED = {
    "is a scan": pdf(photograph(0, 0, 600, 800) + line("Sold to Maud", 50, 780)),
    "has no text": pdf("50 50 100 100 re S"),
    "locked with a password": pdf(column(LEFT), trailer=LOCK),
    "damaged or cut short": pdf(column(LEFT))[:60],
    "has 501 pages": pdf(*[""] * 501),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(Refusal, match=cause):
        read_document(REFUSED[cause], "barrow.pdf")
