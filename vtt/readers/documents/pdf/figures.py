"""A page's pictures and maps. A map is often a great many lines with numbers on top, so each figure is drawn afresh."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import pypdfium2
import pyvips
from pypdfium2 import raw

from vtt.readers.documents.pdf.letters import turned
from vtt.readers.documents.pdf.page import Box, Figure, Page, Piece, around
from vtt.readers.documents.pdf.shapes import Shape

LONGEST_SIDE = 2_400
_PIXELS_A_POINT = 3
_SMALLEST_SIDE = 45
_FEWEST_LINES = 12
_CELLS_ACROSS = 100
_MOST_ON_A_PAGE = 12


def take_figures(page: Page, source: Any, shapes: list[Shape], turn: int) -> None:
    """Their labels, such as a map's room numbers, leave the text and stay in the picture."""
    prose = [piece for piece in page.pieces if not _is_label(piece)]
    images = (_within(each.box, page.box) for each in shapes if each.kind == raw.FPDF_PAGEOBJ_IMAGE)
    found = _merged(list(images)[:200], page.pieces) + list(_drawings(shapes, page.box))
    found = _merged([box for box in found if _is_figure(box, page.pieces)], page.pieces)
    found = sorted(found, key=lambda box: -box.area)[:_MOST_ON_A_PAGE]
    if not found:
        return
    page.pieces = [
        piece
        for piece in page.pieces
        if not (_is_label(piece) and any(box.holds(piece.box) for box in found) and not _is_in_text(piece, prose))
    ]
    for shape in shapes:
        if shape.kind == raw.FPDF_PAGEOBJ_TEXT and any(box.holds(shape.box, 200) for box in found):
            crossing = (each for each in prose if each.box.holds(shape.box))
            if (piece := next(crossing, None)) and len(piece.text) > 25:
                raw.FPDFPageObj_SetIsActive(shape.handle, False)
    for box in found:
        stored = turned(box, -turn)
        source.set_cropbox(stored.left, -stored.bottom, stored.right, -stored.top)
        page.figures.append(Figure(box, _drawn(source)))


def first_page(data: bytes) -> bytes:
    with pypdfium2.PdfDocument(data) as file:
        return _drawn(file[0])


def _drawn(page: Any) -> bytes:
    bitmap = page.render(scale=min(_PIXELS_A_POINT, LONGEST_SIDE / max(page.get_size())), rev_byteorder=True)
    image = pyvips.Image.new_from_memory(bytes(bitmap.buffer), bitmap.width, bitmap.height, bitmap.n_channels, "uchar")
    return bytes(image.jpegsave_buffer(Q=88))


def _is_label(piece: Piece) -> bool:
    return all(len(word) <= 2 or (len(word) <= 4 and not word.isalpha()) for word in piece.text.split())


def _is_in_text(label: Piece, prose: list[Piece]) -> bool:
    """A key in the margin of its paragraph, or a paragraph's last word."""
    box, size = label.box, label.size
    return any(
        (abs(each.box.middle - box.middle) < size / 2 and 0 < each.box.left - box.right < 3 * size)
        or (abs(each.box.left - box.left) < 1 and abs(each.box.middle - box.middle) < 1.6 * size)
        for each in prose
    )


def _is_figure(box: Box, pieces: list[Piece]) -> bool:
    """Paper, borders and ruled tables have text all over them."""
    covered = sum(piece.box.area for piece in pieces if box.holds(piece.box))
    return min(box.width, box.height) >= _SMALLEST_SIDE and covered < 0.07 * box.area


def _within(box: Box, page: Box) -> Box:
    return Box(
        max(box.left, page.left), max(box.top, page.top), min(box.right, page.right), min(box.bottom, page.bottom)
    )


def _merged(boxes: list[Box], pieces: list[Piece]) -> list[Box]:
    """One picture may be stored in strips, or have lines drawn over it."""
    merged: list[Box] = []
    for box in boxes:
        for other in list(merged):
            both = around([box, other])
            touching = both.width <= box.width + other.width + 1 and both.height <= box.height + other.height + 1
            if touching and (both.height < _SMALLEST_SIDE or _is_figure(both, pieces)):
                merged.remove(other)
                box = both
        merged.append(box)
    return merged


def _drawings(shapes: list[Shape], page: Box) -> Iterator[Box]:
    """Lines that touch one another, found on a coarse grid."""
    step = max(page.width, page.height, 1) / _CELLS_ACROSS
    cells: dict[tuple[int, int], list[Shape]] = {}
    for shape in shapes:
        box = _within(shape.box, page)
        if shape.kind == raw.FPDF_PAGEOBJ_PATH and box.area < 0.3 * page.area and min(box.width, box.height) >= 0:
            across, down = (
                range(int(a // step), int(b // step) + 1) for a, b in ((box.left, box.right), (box.top, box.bottom))
            )
            for cell in product(across, down):
                cells.setdefault(cell, [])
            cells[across[0], down[0]].append(shape)
    while cells:
        cell, touching = cells.popitem()
        edge = [cell]
        while edge:
            x, y = edge.pop()
            for near in product((x - 1, x, x + 1), (y - 1, y, y + 1)):
                if near in cells:
                    touching += cells.pop(near)
                    edge.append(near)
        if len(touching) >= _FEWEST_LINES:
            yield _within(around(each.box for each in touching), page)
