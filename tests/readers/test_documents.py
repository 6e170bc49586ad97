from base64 import b64encode
from io import BytesIO
from random import Random
from zipfile import ZIP_BZIP2

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from rules.refusal import Refusal
from tests.readers.document_files import column, odt, pdf, png, zipped
from vtt.readers import anything
from vtt.readers.documents import is_document, read_document, zips

KEY = [
    "# The Barrow",
    "1. **Porch.** A *cold* step.",
    "> Rain drips.",
    "![](picture-1.png)",
    r"2. Hall of a wight, HD 3\*.",
    "| d2 | Who |\n| --- | --- |\n| 1 | Rats |\n| 2 | Bats |",
]
ROWS = [("d2", "Who"), ("1", "Rats"), ("2", "Bats")]
EMBEDDED = f"data:image/png;base64,{b64encode(png()).decode()}"


def as_word():
    file, saved = docx.Document(), BytesIO()
    file.add_heading("The Barrow")
    porch = file.add_paragraph(style="List Number")
    porch.add_run("Por").bold = True
    porch.add_run("ch. ", "Strong")
    porch.add_run("A ")
    porch.add_run("cold").italic = True
    porch.add_run(" step.")
    porch._p.append(parse_xml(f"<w:del {nsdecls('w')}><w:r><w:t>Struck out.</w:t></w:r></w:del>"))
    file.add_table(1, 1).cell(0, 0).text = "Rain drips."
    file.add_picture(BytesIO(png()))
    file.add_paragraph("Hall of a wight, HD 3*.", style="List Number")
    for row, texts in zip(file.add_table(3, 2).rows, ROWS, strict=True):
        row.cells[0].text, row.cells[1].text = texts
    file.save(saved)
    return saved.getvalue()


def as_open_document():
    styles = """<style:style style:name="B"><style:text-properties fo:font-weight="bold"/></style:style>
    <style:style style:name="T1" style:parent-style-name="B"/>
    <style:style style:name="I"><style:text-properties fo:font-style="italic"/></style:style>
    <style:style style:name="P1"><style:paragraph-properties fo:border="1pt solid #000000"/></style:style>
    <text:list-style style:name="L">
    <text:list-level-style-number text:level="1" style:num-format="1" style:num-suffix="."/></text:list-style>"""
    cells = ("".join(f"<table:table-cell><text:p>{text}</text:p></table:table-cell>" for text in row) for row in ROWS)
    body = f"""<text:h text:outline-level="1">The Barrow</text:h>
    <text:list text:style-name="L"><text:list-item><text:p><text:span text:style-name="T1">Porch.</text:span><text:s/>A
    <text:span text:style-name="I">cold</text:span> step.</text:p></text:list-item></text:list>
    <text:p text:style-name="P1">Rain drips.<draw:frame><draw:image xlink:href="Pictures/a.png"/></draw:frame></text:p>
    <text:list text:style-name="L" text:continue-numbering="true">
    <text:list-item><text:p>Hall of a wight, HD 3*.</text:p></text:list-item></text:list>
    <table:table>{"".join(f"<table:table-row>{row}</table:table-row>" for row in cells)}</table:table>"""
    return odt(body, styles, {"Pictures/a.png": png()})


def as_web_page():
    rows = "".join(f"<tr><td>{die}<td>{who}" for die, who in ROWS)
    return f"""<!DOCTYPE html><title>The Barrow</title><style>.c1{{font-weight:700}}</style><script>go()</script>
    <nav>Home</nav><table><tr><td><h1>The Barrow</h1>
    <ol><li><span class="c1">Porch.</span> A <i>cold</i>
    step.</ol><div class="read-aloud">Rain drips.</div><p><img src="{EMBEDDED}"></p>
    <ol start="2"><li>Hall of a <a href="wight.html">wight</a>, HD 3*.</ol><table>{rows}</table></table>""".encode()


@pytest.mark.parametrize("make", [as_word, as_open_document, as_web_page])
def test_every_kind_gives_the_same_markdown_whatever_its_name(make):
    document = read_document(make(), "the_barrow")
    assert document.text.split("\n\n") == KEY
    assert (document.title.lower(), document.pictures, document.warnings) == (
        "the barrow",
        {"picture-1.png": png()},
        [],
    )
    assert is_document(make()[:1024])


def test_markdown_keeps_its_text_and_gives_up_its_pictures():
    text = f"1. Porch\n\n![a step][image1]\n\n![](https://example.com/a.png)\n\n[image1]: <{EMBEDDED}>"
    document = read_document(text.encode(), "barrow.md")
    assert document.text.strip() == "1. Porch\n\n![](picture-1.png)"
    assert document.warnings == ["Pictures left out, as the file only links to them: 1."]


def test_the_one_reader_takes_pictures_out_of_markdown():
    text = f"## 1. Porch\nCold.\n\n![]({EMBEDDED})\n\n## 2. Hall\nBare.\n\n## 3. Well\nDry."
    assert anything.read(text.encode()).pictures == {"picture-1.png": png()}


def test_a_vault_is_read_in_order_with_keys_from_its_file_names():
    vault = {
        "Barrow/2 Depths/10 Well.md": "---\ntags: [room]\nlight: none\n---\nDeep. See [[9 Stair|the stair]].",
        "Barrow/2 Depths/9 Stair.md": "Stair\n=====\n\n![[steps.png|200]]\n\n## Treasure\nNone.",
        "Barrow/1 Mound/room-01.md": "---\ntitle: Porch\n---\nOn to [the stair](../2%20Depths/9%20Stair.md).",
        "Barrow/index.md": "# The Barrow\nOld.",
        "Barrow/art/steps.png": png(),
        "Barrow/art/map.png": png("red"),
        "Barrow/.obsidian/notes.md": "Settings",
        "Barrow/theme.mp3": "Music",
    }
    document = read_document(zipped(vault), "barrow.zip")
    assert document.text.split("\n\n") == [
        *("![](picture-2.png)", "# The Barrow", "Old.", "# Mound", "## 1. Porch", "On to the stair.", "# Depths"),
        *("## 9. Stair", "![](picture-1.png)", "### Treasure\nNone."),
        *("## 10. Well", "```yaml\nlight: none\n```", "Deep. See the stair."),
    ]
    assert document.warnings == ["These files in the zip were not read: theme.mp3"]


def test_a_number_that_orders_chapters_is_no_key():
    files = {"01-cellars.md": "# Cellars\n## 1. Stair\nWet.", "02-attics.md": "## 2. Loft\nDry.\n## 3. Roof\nWindy."}
    lines = read_document(zipped(files), "house.zip").text.splitlines()
    assert [each for each in lines if "#" in each] == [
        "# Cellars",
        "## 1. Stair",
        "# Attics",
        "## 2. Loft",
        "## 3. Roof",
    ]


def test_a_shops_zip_gives_its_pdf():
    files = {"README.md": "Thank you.", "barrow.pdf": pdf(column(["1. Porch."]))}
    assert read_document(zipped(files), "barrow.zip").text == "1. Porch."


def locked_zip():
    data = bytearray(zipped({"a.md": "Porch"}))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


REFUSED = {
    "too large once it is unpacked": lambda: zipped({"a.md": b" " * (zips.LARGEST_TEXT + 1)}),
    "too many files": lambda: zipped({f"{n}.md": "" for n in range(zips.MOST_FILES + 1)}),
    "zip inside a zip": lambda: zipped({"a.md": zipped({"a.md": "Porch"})}),
    "unusual way": lambda: zipped({"a.md": "Porch"}, ZIP_BZIP2),
    "zip is locked": locked_zip,
    "document is locked": lambda: odt("", files={"META-INF/manifest.xml": "<encryption-data/>"}),
    "holds no Markdown": lambda: zipped({"a.mp3": "Music"}),
    "damaged or cut short": lambda: as_word()[:2_000],
    "old Office file": lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
    "RTF": lambda: rb"{\rtf1 Porch}",
    "may have 1,500,000 characters": lambda: b"Porch. " * 220_000,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(Refusal, match=cause):
        read_document(REFUSED[cause](), "barrow")


def test_a_document_cannot_read_the_servers_files(tmp_path):
    (secret := tmp_path / "secret.txt").write_text("swordfish")
    content = zips.opened(odt("<text:p>Porch &leak;</text:p>")).read("content.xml").decode()
    data = odt("", files={"content.xml": f'<!DOCTYPE x [<!ENTITY leak SYSTEM "{secret.as_uri()}">]>{content}'})
    with pytest.raises(Refusal, match="damaged"):
        read_document(data, "barrow.odt")


def test_a_spoilt_pdf_is_read_or_refused():
    whole, random, outcomes = pdf(column(["*1. Porch*", "A cold step."])), Random(1), set()
    for _ in range(40):
        spoilt = bytearray(whole)
        for at in random.sample(range(5, len(whole)), 4):
            spoilt[at] = random.randrange(32, 127)
        try:
            outcomes.add(type(read_document(bytes(spoilt), "barrow.pdf").text))
        except Refusal:
            outcomes.add(Refusal)
    assert outcomes == {str, Refusal}
