"""A map's picture is kept as lossless tiles, and leaves the server only with its unseen pixels zeroed."""

import struct
from collections import defaultdict
from collections.abc import Callable
from io import BytesIO
from itertools import count, pairwise
from math import ceil
from typing import NamedTuple

from PIL import ExifTags, Image, JpegImagePlugin, PngImagePlugin, WebPImagePlugin

from rules.refusal import Refusal

LARGEST_BYTES = 50 * 1024 * 1024
MOST_PIXELS = 100_000_000
MOST_KEPT_PIXELS = 25_000_000
LONGEST_SIDE = 65_535
TILE = 512
UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

Tiles = dict[tuple[int, int], bytes]
Box = tuple[int, int, int, int]
Shape = list[tuple[float, float]]


class Cut(NamedTuple):
    width: int
    height: int
    shrunk: int
    tiles: Tiles  # by column and row; those at the right and bottom edges may be smaller


def cut(data: bytes) -> Cut:
    if len(data) > LARGEST_BYTES:
        raise Refusal(f"That picture is too large: it may be {LARGEST_BYTES // 1024**2} MB.")
    try:
        image, shrunk = _decoded(data)
    except (OSError, ValueError, SyntaxError, EOFError, struct.error, Image.DecompressionBombError):
        raise Refusal("That picture is damaged or cut short.") from None
    tiles = {}
    for top in range(0, image.height, TILE):
        for left in range(0, image.width, TILE):
            encoded = BytesIO()
            tile = image.crop((left, top, min(left + TILE, image.width), min(top + TILE, image.height)))
            tile.save(encoded, "PNG", compress_level=1)
            tiles[left // TILE, top // TILE] = encoded.getvalue()
    return Cut(image.width, image.height, shrunk, tiles)


def masked(tiles_for: Callable[[list[tuple[int, int]]], Tiles], box: Box, shapes: list[Shape]) -> bytes:
    """The pixels of `box` whose centres lie in `shapes`, as WebP. `tiles_for` leaves out tiles that do not exist."""
    left, top, right, bottom = box
    mask = _mask(box, shapes)

    def corner(column: int, row: int) -> tuple[int, int]:
        return column * TILE - left, row * TILE - top

    wanted = []
    for row in range(max(0, top // TILE), ceil(bottom / TILE)):
        for column in range(max(0, left // TILE), ceil(right / TILE)):
            x, y = corner(column, row)
            if mask.crop((x, y, x + TILE, y + TILE)).getbbox():
                wanted.append((column, row))
    kept = Image.new("RGBA", mask.size)
    for key, data in tiles_for(wanted).items():
        x, y = corner(*key)
        with Image.open(BytesIO(data), formats=("PNG",)) as tile:
            kept.paste(tile.convert("RGBA"), (x, y), mask.crop((x, y, x + tile.width, y + tile.height)))
    encoded = BytesIO()
    kept.save(encoded, "WEBP", quality=85, method=2)
    return encoded.getvalue()


def _opened(data: bytes) -> Image.Image:
    # Not Image.open, whose own limit on pixels is below ours and can be changed only for the whole process.
    if data.startswith(b"\x89PNG"):
        return PngImagePlugin.PngImageFile(BytesIO(data))
    if data.startswith(b"\xff\xd8\xff"):
        return JpegImagePlugin.JpegImageFile(BytesIO(data))
    if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        return WebPImagePlugin.WebPImageFile(BytesIO(data))
    raise Refusal("That is not a JPEG, PNG or WebP picture.")


def _decoded(data: bytes) -> tuple[Image.Image, int]:
    with _opened(data) as source:
        width, height = source.size
        if width * height > MOST_PIXELS or max(width, height) > LONGEST_SIDE:
            limits = f"{MOST_PIXELS // 10**6} megapixels, and {LONGEST_SIDE:,} pixels on a side"
            raise Refusal(f"That picture is {width:,} by {height:,} pixels; it may have {limits}.")
        shrunk = next(by for by in count(1) if ceil(width / by) * ceil(height / by) <= MOST_KEPT_PIXELS)
        if shrunk == 2:
            # A JPEG can be decoded straight to half size.
            source.draft(None, (width // 2, height // 2))
        image = _reduced(source, shrunk if source.width == width else 1)
        turn = UPRIGHT.get(source.getexif().get(ExifTags.Base.Orientation, 1))
    return image if turn is None else image.transpose(turn), shrunk


def _reduced(source: Image.Image, factor: int) -> Image.Image:
    """A new image, so without metadata, filled in strips so that the source is never copied whole."""
    source.load()
    mode = "RGBA" if source.has_transparency_data else "RGB"
    image = Image.new(mode, (ceil(source.width / factor), ceil(source.height / factor)))
    step = 128 * factor
    for top in range(0, source.height, step):
        strip = source.crop((0, top, source.width, min(top + step, source.height)))
        if strip.mode == "I;16":
            # Converting would clip 16-bit greys to white.
            strip = strip.point(lambda grey: grey / 257).convert("L")
        image.paste(strip.convert(mode).reduce(factor), (0, top // factor))
    return image


def _mask(box: Box, shapes: list[Shape]) -> Image.Image:
    """Filled row by row, since ImageDraw.polygon would include the far edge: a line of unseen pixels."""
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
    return Image.frombytes("L", (width, bottom - top), bytes(pixels))
