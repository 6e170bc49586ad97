"""A worker's jobs for a map's picture. It is kept as tiles, and is sent only with its unseen pixels zeroed."""

from collections import defaultdict
from io import SEEK_CUR
from itertools import count, pairwise
from math import ceil, floor
from pathlib import Path
from typing import NamedTuple

from pyvips import Image
from pyvips.enums import ForeignKeep

from rules.refusal import Refusal
from vtt.uploads import decoding

LARGEST_BYTES = 50 * 1024 * 1024
MOST_PIXELS = 100_000_000
MOST_KEPT_PIXELS = 25_000_000
MOST_SENT_PIXELS = 6_000_000
TILE = 512

Spot = tuple[int, int]  # a tile's column and row
Box = tuple[int, int, int, int]
Shape = tuple[tuple[float, float], ...]


class Cut(NamedTuple):
    width: int
    height: int
    shrunk: int
    tiles: dict[Spot, Path]  # those at the right and bottom edges may be smaller


@decoding.refusing_damage()
def cut(path: Path, most_kept: int = MOST_KEPT_PIXELS) -> Cut:
    """The tiles are written beside the picture."""
    if path.stat().st_size > LARGEST_BYTES:
        raise Refusal(f"That picture is too large: it may be {LARGEST_BYTES // 1024**2} MB.")
    source = decoding.checked(path, ("JPEG", "PNG", "WebP"), MOST_PIXELS)
    shrunk = next(by for by in count(1) if ceil(source.width / by) * ceil(source.height / by) <= most_kept)
    # By way of the disk, so that the decoder's memory is free before the pixels take theirs.
    decoding.shrunk(source, shrunk).vipssave(pixels := str(path.with_name("pixels.v")))
    image = Image.vipsload(pixels).autorot()
    lossy, tiles = _is_lossy(source) and not image.hasalpha(), {}
    for top in range(0, image.height, TILE):
        for left in range(0, image.width, TILE):
            tile = image.crop(left, top, min(TILE, image.width - left), min(TILE, image.height - top))
            file = tiles[left // TILE, top // TILE] = path.with_name(f"tile-{left}-{top}")
            file.write_bytes(_stored(tile, lossy))
    return Cut(image.width, image.height, shrunk, tiles)


def _stored(tile: Image, lossy: bool) -> bytes:
    """A lossy encoding lets an unseen pixel tinge a seen one, so it is only for a picture that has had one already.

    JPEG without subsampling keeps that within a block of 8 pixels. Lossy WebP would spread it over the tile.
    """
    if lossy:
        return tile.jpegsave_buffer(Q=85, subsample_mode="off", optimize_coding=True, keep=ForeignKeep.NONE)
    return tile.webpsave_buffer(lossless=True, effort=1, Q=0, keep=ForeignKeep.NONE)


def _is_lossy(source: decoding.Source) -> bool:
    if source.kind != "WebP":
        return source.kind == "JPEG"
    with source.path.open("rb") as file:
        file.seek(12)
        while (chunk := file.read(8)) and not chunk.startswith(b"VP8 "):
            size = int.from_bytes(chunk[4:], "little")
            file.seek(size + size % 2, SEEK_CUR)
    return bool(chunk)


def under(shapes: tuple[Shape, ...]) -> set[Spot]:
    spots = set()
    for shape in shapes:
        columns, rows = (
            range(max(0, floor(min(axis) / TILE)), ceil(max(axis) / TILE)) for axis in zip(*shape, strict=True)
        )
        spots |= {(column, row) for column in columns for row in rows}
    return spots


@decoding.refusing_damage()
def masked(tiles: dict[Spot, bytes], box: Box, shapes: tuple[Shape, ...]) -> bytes:
    """The pixels of `box` whose centres lie in `shapes`, as WebP. Where there is no tile it is clear."""
    left, top, right, bottom = box
    whole = Image.black(right - left, bottom - top, bands=4)
    for (column, row), data in tiles.items():
        tile = decoding.from_bytes(data).colourspace("srgb")
        whole = whole.insert(tile if tile.hasalpha() else tile.bandjoin(255), column * TILE - left, row * TILE - top)
    kept = (whole & _mask(box, shapes)).copy(interpretation="srgb")
    if kept.width * kept.height > MOST_SENT_PIXELS:
        kept = decoding.averaged(kept, 2)
    return kept.webpsave_buffer(Q=85, effort=0, keep=ForeignKeep.NONE)


def _mask(box: Box, shapes: tuple[Shape, ...]) -> Image:
    """Filled row by row, since a library's polygon would include the far edge: a line of unseen pixels."""
    left, top, right, bottom = box
    width = right - left
    pixels = bytearray(width * (bottom - top))
    for shape in shapes:
        # Neighbours must agree to the last bit about the edge they share, so corners are snapped and ends sorted.
        corners = [(round(y * 1024) / 1024 - 0.5, round(x * 1024) / 1024 - 0.5) for x, y in shape]
        crossings: dict[int, list[int]] = defaultdict(list)
        for edge in pairwise(corners + corners[:1]):
            (y1, x1), (y2, x2) = sorted(edge)
            for y in range(max(top, ceil(y1)), min(bottom, ceil(y2))):
                crossings[y].append(min(right, max(left, ceil(x1 + (x2 - x1) * (y - y1) / (y2 - y1)))))
        for y, xs in crossings.items():
            xs.sort()
            offset = (y - top) * width - left
            for start, end in zip(xs[::2], xs[1::2], strict=True):
                pixels[offset + start : offset + end] = b"\xff" * (end - start)
    return Image.new_from_memory(pixels, width, bottom - top, 1, "uchar")
