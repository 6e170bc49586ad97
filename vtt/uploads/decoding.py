"""Opening a picture with libvips, which reads most kinds a strip at a time. Only a worker decodes one."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import pyvips
from pyvips import Image

from rules.refusal import Refusal

LONGEST_SIDE = 65_535
# A progressive JPEG or an interlaced PNG cannot be read in strips.
MOST_BYTES_AT_ONCE = 400_000_000
_SIGNATURES = {b"\xff\xd8\xff": "JPEG", b"\x89PNG": "PNG", b"RIFF": "WebP", b"GIF8": "GIF"}

pyvips.cache_set_max(0)


class Source(NamedTuple):
    path: Path
    kind: str
    width: int
    height: int


def kind_of(data: bytes) -> str:
    kind = next((kind for signature, kind in _SIGNATURES.items() if data.startswith(signature)), "")
    return "" if kind == "WebP" and data[8:12] != b"WEBP" else kind


@contextmanager
def refusing_damage() -> Iterator[None]:
    """libvips decodes only when pixels are asked for, so this goes round all the work."""
    try:
        yield
    except pyvips.Error as error:
        if "write" in error.detail:
            raise OSError(error.detail) from None
        raise Refusal("That picture is damaged or cut short.") from None


def from_bytes(data: bytes) -> Image:
    """By its signature, since libvips would otherwise try every kind of file that it knows."""
    if not (kind := kind_of(data)):
        raise pyvips.Error("not a picture")
    image: Image = getattr(Image, f"{kind.lower()}load_buffer")(data, fail_on="error")
    return image


def first_unfit(pictures: list[bytes], kinds: tuple[str, ...], side: int) -> int | None:
    """From their headers alone."""
    for place, data in enumerate(pictures):
        try:
            image = from_bytes(data)
        except pyvips.Error:
            return place
        if kind_of(data) not in kinds or max(image.width, image.height) > side:
            return place
    return None


def checked(path: Path, kinds: tuple[str, ...], most_pixels: int) -> Source:
    """From the header alone."""
    with path.open("rb") as file:
        kind = kind_of(file.read(12))
    if kind not in kinds:
        raise Refusal(f"That is not a {', '.join(kinds[:-1])} or {kinds[-1]} picture.")
    image = _load(path, kind)
    width, height = image.width, image.height
    if width * height > most_pixels or max(width, height) > LONGEST_SIDE:
        limits = f"{most_pixels // 10**6} megapixels, and {LONGEST_SIDE:,} pixels on a side"
        raise Refusal(f"That picture is {width:,} by {height:,} pixels; it may have {limits}.")
    if image.get_typeof("interlaced") and width * height * _bytes_a_pixel(image, kind) > MOST_BYTES_AT_ONCE:
        raise Refusal("That picture is too large to read at once. Save it again, neither progressive nor interlaced.")
    return Source(path, kind, width, height)


def _bytes_a_pixel(image: Image, kind: str) -> int:
    if kind == "JPEG" and image.bands == 3 and image.get("jpeg-chroma-subsample") != "4:4:4":
        return 4  # its colours have half as many samples, or fewer
    return image.bands * (2 if kind == "JPEG" or image.format == "ushort" else 1)


def shrunk(source: Source, factor: int) -> Image:
    """In 8-bit sRGB, not yet upright, and to be read once from the top. A pixel is the mean of those it covers."""
    early, options = 1, dict[str, Any]()
    if source.kind == "JPEG":
        early = options["shrink"] = next(by for by in (8, 4, 2, 1) if factor % by == 0)
    elif source.kind == "WebP":
        early, options["scale"] = factor, 1 / factor
    return averaged(_in_srgb(_load(source.path, source.kind, **options)), factor // early)


def averaged(image: Image, factor: int) -> Image:
    if factor == 1:
        return image
    # Across first, and in bytes, as shrinking downwards keeps some hundreds of whole lines.
    weighted = image.premultiply().rint().cast("uchar") if image.hasalpha() else image
    small = weighted.shrinkh(factor, ceil=True).shrinkv(factor, ceil=True)
    return small.unpremultiply().rint().cast("uchar") if image.hasalpha() else small


def _load(path: Path, kind: str, **options: Any) -> Image:
    image: Image = getattr(Image, f"{kind.lower()}load")(str(path), access="sequential", fail_on="error", **options)
    return image


def _in_srgb(image: Image) -> Image:
    """Browsers take a picture with no profile for sRGB."""
    if image.get_typeof("icc-profile-data"):
        return image.icc_transform("srgb", embedded=True, depth=8)
    return image.colourspace("srgb")
