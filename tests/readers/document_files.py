"""Small documents of each kind, made to order."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from PIL import Image


def png(colour="teal"):
    file = BytesIO()
    Image.new("RGB", (8, 8), colour).save(file, "PNG")
    return file.getvalue()


def zipped(files, compression=ZIP_DEFLATED):
    file = BytesIO()
    with ZipFile(file, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def line(text, left, top, size=10):
    """On a page of 600 by 800. What follows a star is bold, up to the next."""
    runs = "".join(f"/{'RB'[at % 2]} {size} Tf ({run}) Tj " for at, run in enumerate(text.split("*")) if run)
    return f"BT {left} {800 - top} Td {runs}ET\n"


def column(lines, left=50, top=120):
    return "".join(line(text, left, top + 12 * at) for at, text in enumerate(lines))


def photograph(left, top, width, height):
    return f"q {width} 0 0 {height} {left} {800 - top - height} cm BI /W 1 /H 1 /CS /G /BPC 8 /F /AHx ID 80> EI Q\n"


def pdf(*pages, trailer=""):
    fonts = "".join(
        f"/{key} << /Type /Font /Subtype /Type1 /BaseFont /{name} /Encoding /WinAnsiEncoding >>"
        for key, name in (("R", "Helvetica"), ("B", "Helvetica-Bold"))
    )
    kids = " ".join(f"{3 + 2 * at} 0 R" for at in range(len(pages)))
    objects = ["<< /Type /Catalog /Pages 2 0 R >>", f"<< /Type /Pages /Count {len(pages)} /Kids [{kids}] >>"]
    for page in pages:
        settings = f"/MediaBox [0 0 600 800] /Resources << /Font << {fonts} >> >>"
        objects.append(f"<< /Type /Page /Parent 2 0 R {settings} /Contents {len(objects) + 2} 0 R >>")
        objects.append(f"<< /Length {len(page)} >>\nstream\n{page}\nendstream")
    text, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, each in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{each}\nendobj\n"
    size = len(objects) + 1
    ending = f"trailer\n<< /Root 1 0 R /Size {size} {trailer} >>\nstartxref\n{len(text)}\n%%EOF"
    return f"{text}xref\n0 {size}\n{table}{ending}".encode("cp1252")


def odt(body, styles="", files=None):
    spaces = {name: name for name in ("office", "text", "style", "table")}
    spaces |= {"draw": "drawing", "fo": "xsl-fo-compatible"}
    declared = " ".join(
        f'xmlns:{key}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for key, name in spaces.items()
    )
    declared += ' xmlns:xlink="http://www.w3.org/1999/xlink"'
    inside = f"<office:automatic-styles>{styles}</office:automatic-styles>"
    inside += f"<office:body><office:text>{body}</office:text></office:body>"
    parts = {
        "mimetype": "application/vnd.oasis.opendocument.text",
        "META-INF/manifest.xml": "<manifest/>",
        "styles.xml": f"<office:document-styles {declared}/>",
        "content.xml": f"<office:document-content {declared}>{inside}</office:document-content>",
    }
    return zipped(parts | (files or {}))
