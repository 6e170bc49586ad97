"""From a PDF's bytes to a document."""

from collections import Counter
from contextlib import closing
from typing import Any

import pypdfium2
from pypdfium2 import raw

from rules.refusal import Refusal
from vtt.readers.documents import markup
from vtt.readers.documents.document import MOST_PAGES, Document, check_length
from vtt.readers.documents.gallery import MOST_PICTURES, Gallery
from vtt.readers.documents.pdf.columns import in_reading_order
from vtt.readers.documents.pdf.figures import take_figures
from vtt.readers.documents.pdf.letters import pieces_of, upright
from vtt.readers.documents.pdf.page import Line, Page, Piece
from vtt.readers.documents.pdf.paragraphs import Writer
from vtt.readers.documents.pdf.running_heads import strip_running_heads
from vtt.readers.documents.pdf.shapes import mark_boxed, mark_bullets, shapes_of

# A scan may still carry a stamp or a buyer's name.
_FEWEST_LETTERS = 60
_RECOGNISE = "Run it through a text recognition (OCR) program, or paste its text."


def read_pdf(data: bytes, gallery: Gallery) -> Document:
    with _opened(data) as file:
        warnings = _survey(file)
        pages: list[Page] = []
        for number in range(len(file)):
            with closing(file[number]) as source:
                pages.append(_page(source, sum(len(page.figures) for page in pages) <= MOST_PICTURES))
    pieces = [piece for page in pages for piece in page.pieces]
    body_size = _body_size(pieces)
    _unbold_body(pieces)
    strip_running_heads(pages, body_size)
    items = [
        each if isinstance(each, Line) else gallery.add(each.picture)
        for page in pages
        for each in in_reading_order(page)
    ]
    text = markup.joined(Writer([each for each in items if isinstance(each, Line)], body_size).blocks(items))
    if unknown := sum(letter == "\ufffd" or "\ue000" <= letter <= "\uf8ff" for letter in text):
        if unknown > len(text) / 3:
            raise Refusal(f"That PDF's fonts do not say which letters they draw. {_RECOGNISE}")
        warnings.append(f"Signs that the PDF's fonts do not name, and which may show as boxes: {unknown:,}.")
    return Document(text=text, warnings=warnings)


def _body_size(pieces: list[Piece]) -> float:
    sizes: Counter[float] = Counter()
    for piece in pieces:
        sizes[piece.size] += len(piece.text)
    return max(sizes, key=sizes.__getitem__, default=10.0)


def _unbold_body(pieces: list[Piece]) -> None:
    """Where nearly everything is in a heavy font, that marks nothing."""
    spans = [span for piece in pieces for span in piece.spans]
    if sum(len(span.text) for span in spans if span.bold) > 0.8 * sum(len(span.text) for span in spans):
        for piece in pieces:
            piece.spans = [span._replace(bold=False) for span in piece.spans]


def _opened(data: bytes) -> Any:
    try:
        return pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise Refusal(
                "That PDF is locked with a password. Open it, and save or print a copy without one."
            ) from None
        raise Refusal("That PDF is damaged or cut short. Download it again.") from None


def _survey(file: Any) -> list[str]:
    """Refuses what cannot be read before the slow work begins."""
    if len(file) > MOST_PAGES:
        raise Refusal(
            f"That PDF has {len(file):,} pages, and may have {MOST_PAGES}. Print the ones you need to a new PDF."
        )
    total, scanned = 0, []
    for number in range(len(file)):
        with closing(file[number]) as page:
            letters = page.get_textpage().count_chars()
            check_length(total := total + letters)
            if letters < _FEWEST_LETTERS and next(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]), None):
                scanned.append(str(number + 1))
    if len(scanned) == len(file):
        raise Refusal(f"That PDF is a scan: it has pictures of its pages, and no text. {_RECOGNISE}")
    if not total:
        raise Refusal(f"That PDF has no text: it is blank, or its letters were turned into drawings. {_RECOGNISE}")
    if len(scanned) > max(2, len(file) / 4):
        return [f"These pages have no text, and may be scans, so they come only as pictures: {', '.join(scanned)}."]
    return []


def _page(source: Any, with_figures: bool) -> Page:
    pieces, turn = pieces_of(source.get_textpage())
    page = Page(upright(source.get_bbox(), turn), pieces)
    shapes = shapes_of(source, turn)
    if with_figures:
        take_figures(page, source, shapes, turn)
    mark_boxed(page.pieces, shapes, page.box)
    mark_bullets(page.pieces, shapes)
    return page
