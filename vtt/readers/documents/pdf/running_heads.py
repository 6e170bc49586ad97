"""Takes out what is printed on page after page: titles in the margin, page numbers, watermarks and ornaments."""

import re
from collections import Counter

from vtt.readers.documents.pdf.page import Page, Piece

_MARGIN = 0.12
_PAGE_NUMBER = re.compile(r"(?i)\W*(?:page )?(?:\d{1,3}|[ivx]{1,5})(?: ?(?:of|/) ?\d{1,3})?\W*")


def strip_running_heads(pages: list[Page], body_size: float) -> None:
    often = 2 if len(pages) <= 4 else 3
    marginal = [_marginal(page) for page in pages]
    seen = Counter(
        form
        for number, pieces in enumerate(marginal)
        for form in {form for each in pieces for form in _forms(each, number)}
    )
    pictures = Counter(picture for page in pages for picture in {figure.picture for figure in page.figures})
    # A short chapter's title comes too seldom to be counted, but stands where the others do.
    heights = Counter(
        _height(each) for at, pieces in enumerate(marginal) for each in pieces if seen[_forms(each, at)[0]] >= often
    )
    for number, (page, pieces) in enumerate(zip(pages, marginal, strict=True)):
        for piece in pieces:
            same, counting = (seen[form] >= often for form in _forms(piece, number))
            counting = counting or heights[_height(piece)] > max(4, len(pages) / 2)
            # A large one may be the title itself, or the heading of a room that has a page of its own.
            large = piece.size > 1.15 * body_size
            alone = _PAGE_NUMBER.fullmatch(piece.text) and piece.box.top >= max(each.box.top for each in page.pieces)
            if (same and not (large and number == 0)) or (counting and not large) or (alone and _is_apart(piece, page)):
                page.pieces.remove(piece)
        page.figures = [figure for figure in page.figures if pictures[figure.picture] < 3]


def _marginal(page: Page) -> list[Piece]:
    """Near an edge, and clear of the text."""
    across, down = _MARGIN * page.box.width, _MARGIN * page.box.height
    found = [
        each
        for each in page.pieces
        if each.box.right < page.box.left + across or each.box.left > page.box.right - across
    ]
    found = [each for each in found if each.box.height > 2 * each.box.width and len(each.text) > 3]
    from_top = {each: each.box.bottom - page.box.top for each in page.pieces}
    from_bottom = {each: page.box.bottom - each.box.top for each in page.pieces}
    for depth in (from_top, from_bottom):
        inwards = sorted(depth, key=depth.__getitem__)
        near = [each for each in inwards[:12] if depth[each] < down]
        while near and len(near) < len(inwards) and depth[inwards[len(near)]] - depth[near[-1]] < 1.6 * near[-1].size:
            near.pop()
        found += near
    return list(dict.fromkeys(found))


def _forms(piece: Piece, page: int) -> tuple[tuple[str, int], tuple[str, int]]:
    """As it stands, and with a number at either end counted from the page's."""
    text = piece.text
    counted = re.sub(
        r"^\W*(\d{1,3})\b|\b(\d{1,3})(?: ?(?:of|/) ?\d+)?\W*$",
        lambda found: f"#{int(found[1] or found[2]) - page}",
        text,
        count=1,
    )
    height = _height(piece)
    return (text, height), (f"#{counted}" if counted != text else f"{page} {text}", height)


def _height(piece: Piece) -> int:
    return round(piece.box.middle / 8)


def _is_apart(piece: Piece, page: Page) -> bool:
    return not any(each is not piece and piece.box.holds(each.box, 3 * piece.size) for each in page.pieces)
