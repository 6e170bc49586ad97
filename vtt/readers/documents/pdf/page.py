"""What is found on a page. Measures are in points, with y growing downwards."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from vtt.readers.documents.markup import Span, plain


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    def holds(self, other: "Box", margin: float = 0) -> bool:
        """The other's centre."""
        across = self.left - margin <= (other.left + other.right) / 2 <= self.right + margin
        return across and self.top - margin <= other.middle <= self.bottom + margin

    def in_column_with(self, other: "Box") -> bool:
        return self.left < other.right and other.left < self.right


def around(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


@dataclass(eq=False)
class Piece:
    """Words on one baseline, with no wide gap among them."""

    box: Box
    size: float
    spans: list[Span]
    boxed: bool = False

    @property
    def text(self) -> str:
        return plain(self.spans)


@dataclass(eq=False)
class Line:
    """A line of prose is one cell of one piece. A table's row has several cells, and a cell may wrap."""

    cells: list[list[Piece]]
    right_margin: float = 0

    @property
    def pieces(self) -> list[Piece]:
        return [piece for cell in self.cells for piece in cell]

    @property
    def box(self) -> Box:
        return around(piece.box for piece in self.pieces)

    @property
    def size(self) -> float:
        return max(self.pieces, key=lambda piece: len(piece.text)).size

    @property
    def text(self) -> str:
        return " ".join(piece.text for piece in self.pieces)


class Figure(NamedTuple):
    box: Box
    picture: bytes


@dataclass
class Page:
    box: Box
    pieces: list[Piece]  # in the order in which they were drawn
    figures: list[Figure] = field(default_factory=list)
