"""What is drawn on a page, and which text it puts in a box."""

import ctypes
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from pypdfium2 import PdfMatrix, raw

from vtt.readers.documents.markup import Span
from vtt.readers.documents.pdf.letters import upright
from vtt.readers.documents.pdf.page import Box, Piece

MOST_SHAPES = 50_000
_MOST_EDGES = 400


class Shape(NamedTuple):
    box: Box
    kind: int
    handle: Any


def shapes_of(page: Any, turn: int) -> list[Shape]:
    def walk(form: Any, matrix: Any, level: int) -> Iterator[Shape]:
        for each in page.get_objects(max_depth=1, form=form, level=level):
            if each.type != raw.FPDF_PAGEOBJ_FORM:
                yield Shape(upright(matrix.on_rect(*each.get_bounds()), turn), each.type, each)
            elif level < 10:
                yield from walk(each, each.get_matrix().multiply(matrix), level + 1)

    return list(islice(walk(None, PdfMatrix(), 0), MOST_SHAPES))


def mark_boxed(pieces: list[Piece], shapes: list[Shape], page: Box) -> None:
    """A box is shaded, or has a line down each side."""
    paths = [each for each in shapes if each.kind == raw.FPDF_PAGEOBJ_PATH and each.box.height > 6]
    boxes = [each.box for each in paths if each.box.width > 80 and _is_visible(each.handle)][:_MOST_EDGES]
    sides = sorted(each.box for each in paths if each.box.width < 5)[:_MOST_EDGES]
    for left in sides:
        level = (each for each in sides if abs(each.top - left.top) + abs(each.bottom - left.bottom) < 4)
        if (
            right := next((each for each in level if each.left > left.right + 5), None)
        ) and right.left > left.right + 80:
            boxes.append(left._replace(right=right.right))
    boxes = [box for box in boxes if box.area < 0.4 * page.area and box.height < 0.6 * page.height]
    inside = [
        piece for piece in pieces if any(box.holds(piece.box) and box.width > piece.box.width - 2 for box in boxes)
    ]
    # Where nearly everything is in a box, as on many a one-page dungeon, the boxes are only its layout.
    if len(inside) < 20 or len(inside) < 0.8 * len(pieces):
        for piece in inside:
            piece.boxed = True


def mark_bullets(pieces: list[Piece], shapes: list[Shape]) -> None:
    """Browsers draw a list's bullets, where other programs type them."""
    paths = (each.box for each in shapes if each.kind == raw.FPDF_PAGEOBJ_PATH)
    dots = [box for box in paths if 1.5 < box.width < 6 and abs(box.width - box.height) < 0.5][:_MOST_EDGES]
    for piece in pieces:
        if any(
            0 < piece.box.left - dot.right < 1.2 * piece.size and abs(dot.middle - piece.box.middle) < 3 for dot in dots
        ):
            piece.spans.insert(0, Span("• "))


def _is_visible(path: Any) -> bool:
    fill, stroke = ctypes.c_int(), ctypes.c_int()
    red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
    raw.FPDFPath_GetDrawMode(path, fill, stroke)
    raw.FPDFPageObj_GetFillColor(path, red, green, blue, alpha)
    return bool(stroke.value or (fill.value and alpha.value and min(red.value, green.value, blue.value) < 250))
