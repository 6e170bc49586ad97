"""A worker's jobs for portraits and notes' pictures. Only our own encoding of them is kept."""

from pathlib import Path

from pyvips import Image
from pyvips.enums import ForeignKeep

from vtt.uploads import decoding

MOST_PIXELS = 50_000_000
PORTRAIT_SIDE = 320
ILLUSTRATION_SIDE = 2_000
_KINDS = ("JPEG", "PNG", "WebP", "GIF")


@decoding.refusing_damage()
def portrait(path: Path) -> bytes:
    source = decoding.checked(path, _KINDS, MOST_PIXELS)
    image = _upright(source, min(source.width, source.height) / PORTRAIT_SIDE)
    side = min(image.width, image.height)
    # A face is more often near the top than in the middle.
    square = image.crop((image.width - side) // 2, (image.height - side) * 3 // 10, side, side)
    return _encoded(square.thumbnail_image(PORTRAIT_SIDE))


@decoding.refusing_damage()
def illustration(path: Path) -> bytes:
    """Whole, and large enough for a letter or a map to be read."""
    source = decoding.checked(path, _KINDS, MOST_PIXELS)
    image = _upright(source, max(source.width, source.height) / ILLUSTRATION_SIDE)
    return _encoded(image.thumbnail_image(ILLUSTRATION_SIDE, size="down"))


def _upright(source: decoding.Source, too_large: float) -> Image:
    """Roughly shrunk, which leaves the last of it to a finer filter."""
    factor = max(1, min(int(too_large), source.width, source.height))
    return decoding.shrunk(source, factor).copy_memory().autorot()


def _encoded(image: Image) -> bytes:
    return image.webpsave_buffer(Q=80, keep=ForeignKeep.NONE)
