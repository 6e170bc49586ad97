"""Gathers a page's letters into pieces of lines."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from pypdfium2 import raw

from vtt.readers.documents.markup import Span
from vtt.readers.documents.pdf.page import Box, Piece

_BOLD = re.compile(r"(?i)bold|black(?!letter)|heavy|demi|[-,](?:bd|med|sb)|cmbx|sfbx")
_ITALIC = re.compile(r"(?i:ital|obli|cmti|sfti)|Ita?$")
_ITALIC_FLAG, _BOLD_FLAG = 1 << 6, 1 << 18
# PDFium's sign for a hyphen that ends a line, and the ligatures.
_SIGNS = {2: "-", 0xFFFE: "-", 0xAD: "-", 0: "\ufffd"} | dict(
    enumerate(("ff", "fi", "fl", "ffi", "ffl", "st", "st"), 0xFB00)
)


class _Font(NamedTuple):
    size: float
    bold: bool
    italic: bool
    turn: int  # quarter turns from upright


class _Letter(NamedTuple):
    text: str
    box: Box
    font: _Font
    spaced: bool  # a space stands before it
    typed: bool  # and is in the file, not PDFium's guess


def upright(edges: tuple[float, ...], turn: int) -> Box:
    """From the PDF's measures to ours, for text that runs at that turn."""
    left, bottom, right, top = edges
    return turned(Box(left, -top, right, -bottom), turn)


def turned(box: Box, turn: int) -> Box:
    for _ in range(turn % 4):
        box = Box(-box.bottom, box.left, -box.top, box.right)
    return box


def pieces_of(text: Any) -> tuple[list[Piece], int]:
    """Also the turn at which most of the page's text runs."""
    letters = list(_letters(text))
    turn = Counter(letter.font.turn for letter in letters).most_common(1)[0][0] if letters else 0
    pieces = []
    for run in _baselines(letters):
        for part in _parted(run):
            box = Box(part[0].box.left, 0, max(each.box.right for each in part), 0)
            size = Counter(each.font.size for each in part).most_common(1)[0][0]
            middle = next(each.box.middle for each in part if each.font.size == size)
            box = box._replace(top=middle - size / 2, bottom=middle + size / 2)
            box = turned(box, turn - part[0].font.turn)
            pieces.append(Piece(box, size, _spans(part)))
    return pieces, turn


def _letters(text: Any) -> Iterator[_Letter]:
    fonts: dict[int | None, _Font] = {}
    rect, handle, spaced, typed = raw.FS_RECTF(), text.raw, False, False
    for at in range(text.count_chars()):
        code = raw.FPDFText_GetUnicode(handle, at)
        letter = _SIGNS.get(code) or (chr(code) if code < 0xD800 or 0xE000 <= code < 0x110000 else "\ufffd")
        if letter.isspace():
            spaced, typed = True, typed or not raw.FPDFText_IsGenerated(handle, at)
            continue
        owner = ctypes.cast(raw.FPDFText_GetTextObject(handle, at), ctypes.c_void_p).value
        font = fonts.get(owner) or fonts.setdefault(owner, _font(handle, at))
        raw.FPDFText_GetLooseCharBox(handle, at, rect)
        box = upright((rect.left, rect.bottom, rect.right, rect.top), font.turn)
        yield _Letter(letter if letter >= " " else "\ufffd", box, font, spaced, typed)
        spaced = typed = False


def _font(handle: Any, at: int) -> _Font:
    name, flags, matrix = ctypes.create_string_buffer(200), ctypes.c_int(), raw.FS_MATRIX()
    raw.FPDFText_GetFontInfo(handle, at, name, len(name), flags)
    raw.FPDFText_GetMatrix(handle, at, matrix)
    family = name.value.decode("latin-1")
    stroked = (
        raw.FPDFTextObj_GetTextRenderMode(raw.FPDFText_GetTextObject(handle, at)) == raw.FPDF_TEXTRENDERMODE_FILL_STROKE
    )
    along = math.hypot(matrix.a, matrix.b) or 1
    height = abs(matrix.a * matrix.d - matrix.b * matrix.c) / along
    slanted = abs(matrix.a * matrix.c + matrix.b * matrix.d) > 0.15 * along * height
    return _Font(
        max(round(abs(raw.FPDFText_GetFontSize(handle, at)) * height, 1), 1),
        bool(_BOLD.search(family) or flags.value & _BOLD_FLAG or stroked),
        bool(_ITALIC.search(family) or flags.value & _ITALIC_FLAG or slanted),
        round(math.atan2(matrix.b, matrix.a) / (math.pi / 2)) % 4,
    )


def _baselines(letters: list[_Letter]) -> Iterator[list[_Letter]]:
    run: list[_Letter] = []
    for letter in letters:
        if run:
            last = run[-1]
            size = max(last.font.size, letter.font.size)
            level = abs(letter.box.middle - last.box.middle) < 0.6 * size
            if not level or letter.box.left < last.box.left - size or letter.font.turn != last.font.turn:
                yield run
                run = []
        run.append(letter)
    if run:
        yield run


def _parted(run: list[_Letter]) -> Iterator[list[_Letter]]:
    """At tabs and between cells. The spaces of a justified line may be as wide, but are all alike."""
    gaps = [
        (after.box.left - before.box.right) / max(before.font.size, after.font.size) for before, after in pairwise(run)
    ]
    spaces = [gap for gap in gaps if gap > 0.15]
    usual = min(spaces) if len(spaces) > 2 and min(spaces) < 1.5 else 0
    if len(spaces) > 1 and max(spaces) < 1.1 * min(spaces) and not run[0].text.isdigit():
        usual = min(spaces) if min(spaces) < 4 and any(each.typed for each in run) else usual
    start = 0
    for at, gap in enumerate(gaps, 1):
        if gap > max(1.5 if run[at].typed else 0.7, 2 * usual):
            yield run[start:at]
            start = at
    yield run[start:]


def _spans(letters: list[_Letter]) -> list[Span]:
    return [
        Span("".join(" " * (each.spaced and each is not letters[0]) + each.text for each in group), bold, italic)
        for (bold, italic), group in groupby(letters, lambda each: (each.font.bold, each.font.italic))
    ]
