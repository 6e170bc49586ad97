"""Uploaded pictures are checked before they are decoded, and only our own encoding of them is kept."""

from io import BytesIO
from typing import IO

from PIL import Image, ImageOps, UnidentifiedImageError

from rules.refusal import Refusal

LARGEST_BYTES = 15 * 1024 * 1024
MOST_PIXELS = 50_000_000
PORTRAIT_SIDE = 320
ILLUSTRATION_SIDE = 2_000


def portrait(upload: IO[bytes], size: int) -> bytes:
    upright = _decoded(upload, size, PORTRAIT_SIDE)
    return _encoded(ImageOps.fit(upright, (PORTRAIT_SIDE, PORTRAIT_SIDE), centering=(0.5, 0.3)))


def illustration(upload: IO[bytes], size: int) -> bytes:
    """Whole, and large enough for a letter or a map to be read."""
    upright = _decoded(upload, size, ILLUSTRATION_SIDE)
    upright.thumbnail((ILLUSTRATION_SIDE, ILLUSTRATION_SIDE))
    return _encoded(upright)


def _decoded(upload: IO[bytes], size: int, side: int) -> Image.Image:
    if size > LARGEST_BYTES:
        raise Refusal(f"A picture may be {LARGEST_BYTES // 1024**2} MB.")
    try:
        with Image.open(upload, formats=("JPEG", "PNG", "WEBP", "GIF")) as image:
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            image.draft("RGB", (side, side))
            return ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise Refusal(f"A picture may have {MOST_PIXELS // 10**6} megapixels.") from None
    except UnidentifiedImageError:
        raise Refusal("That is not a JPEG, PNG, WebP or GIF picture.") from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal("That picture is damaged or cut short.") from None


def _encoded(image: Image.Image) -> bytes:
    encoded = BytesIO()
    image.save(encoded, "WEBP", quality=80)
    return encoded.getvalue()
