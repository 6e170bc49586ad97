"""Puts a page's pieces into lines, and the lines into the order in which they are read."""

import re
from collections.abc import Iterator
from itertools import pairwise

from vtt.readers.documents.pdf.page import Box, Figure, Line, Page, Piece, around

_MOST_BLOCKS = 300
_LONGEST_FIRST_CELL = 30


def in_reading_order(page: Page) -> list[Line | Figure]:
    blocks = _ordered(list(_blocks(_lines(_uncrossed(page.pieces)))))
    lines = [line for block in blocks for line in block]
    boxes = [line.box for line in lines]
    for at, (line, box) in enumerate(zip(lines, boxes, strict=True)):
        near = boxes[max(at - 7, 0) : at + 8]
        line.right_margin = max(each.right for each in near if abs(each.left - box.left) < 3 * line.size)
    found: list[Line | Figure] = list(lines)
    for figure in page.figures:
        above = [
            at for at, each in enumerate(found) if each.box.in_column_with(figure.box) and each.box.top < figure.box.top
        ]
        found.insert(max(above, key=lambda at: found[at].box.top) + 1 if above else 0, figure)
    return found


def _beside(before: Piece, piece: Piece) -> bool:
    return piece.box.left > before.box.right and abs(piece.box.middle - before.box.middle) < 0.6 * piece.size


def _uncrossed(pieces: list[Piece]) -> list[Piece]:
    """A few programs write straight across the columns, a line of each in turn."""
    starts = [
        round(piece.box.left)
        for before, piece in pairwise(pieces)
        if _beside(before, piece) and min(len(before.text), len(piece.text)) > _LONGEST_FIRST_CELL
    ]
    gutters = [start for start in set(starts) if starts.count(start) >= max(5, len(pieces) / 10)]
    return sorted(pieces, key=lambda piece: sum(piece.box.left > gutter - 2 for gutter in gutters))


def _lines(pieces: list[Piece]) -> list[Line]:
    lines: list[Line] = []
    for piece in pieces:
        if not lines:
            lines.append(Line([[piece]]))
            continue
        cells = lines[-1].cells
        first, last = cells[0][0], cells[-1][-1]
        drop = piece.box.middle - last.box.middle
        reach = 8 if first.text[0].isdigit() and len(first.text) < 7 else 3.5
        # A cell's first line may be above its neighbour's, if that is centred in the row or has wrapped.
        in_row = piece.box.left > max(each.box.right for each in cells[-1]) and (
            _beside(last, piece)
            or (
                len(first.text) <= _LONGEST_FIRST_CELL and abs(piece.box.middle - first.box.middle) < reach * piece.size
            )
        )
        if (
            len(last.text) == 1 and last.size > 1.8 * piece.size and in_row and piece.text[0].isalpha()
        ):  # a drop capital
            piece.spans.insert(0, piece.spans[0]._replace(text=last.text))
            lines[-1] = Line([[piece]])
        elif in_row and max(piece.size, last.size) < 1.5 * min(piece.size, last.size):
            cells.append([piece])
        elif 0 < drop < 1.6 * piece.size and _wraps(cells, piece):
            cells[-1].append(piece)
        else:
            lines.append(Line([[piece]]))
    return lines


def _wraps(cells: list[list[Piece]], piece: Piece) -> bool:
    last = cells[-1][-1]
    if len(cells) == 1:  # a range in a narrow column
        return bool(re.fullmatch(r"\d+[-–]", last.text)) and piece.text.isdigit()
    under = piece.box.left > cells[-2][0].box.right and piece.box.in_column_with(last.box)
    return under and abs(piece.size - last.size) < 0.5


def _blocks(lines: list[Line]) -> Iterator[list[Line]]:
    """Lines that were written one close under another."""
    block: list[Line] = []
    for line in lines:
        if block:
            last, box = block[-1].box, line.box
            if not (
                last.top < box.top < last.bottom + 1.5 * line.size
                and around(each.box for each in block[-3:]).in_column_with(box)
            ):
                yield block
                block = []
        block.append(line)
    if block:
        yield block


def _precedes(one: Box, other: Box) -> bool:
    if one.in_column_with(other):
        return one.bottom <= other.top + 2
    return one.right <= other.left and one.top < other.bottom and other.top < one.bottom


def _ordered(blocks: list[list[Line]]) -> list[list[Line]]:
    """As they were written, which is right for flowing text. But none comes before one above it or to its left."""
    if len(blocks) > _MOST_BLOCKS:
        return blocks
    boxes = [around(line.box for line in block) for block in blocks]
    waiting = {
        at: {other for other, each in enumerate(boxes) if other != at and _precedes(each, box)}
        for at, box in enumerate(boxes)
    }
    # A lone line above everything else heads the page, whichever column it stands over.
    for at, box in enumerate(boxes):
        if len(blocks[at]) == 1 and all(box.bottom <= each.top for each in boxes if each is not box):
            waiting = {other: before | {at} if other != at else set() for other, before in waiting.items()}
    order = [-1]
    while waiting:
        ready = [at for at, before in waiting.items() if not before] or [min(waiting)]
        under = [at for at in ready if order[-1] >= 0 and boxes[at].in_column_with(boxes[order[-1]])]
        chosen = order[-1] + 1 if order[-1] + 1 in ready else min(under or ready)
        del waiting[chosen]
        for before in waiting.values():
            before.discard(chosen)
        order.append(chosen)
    return [blocks[at] for at in order[1:]]
