"""The drawers that take in maps and pasted material."""

from django.middleware.csrf import get_token

from vtt.readers.maps.reading import LARGEST_BYTES
from vtt.screen.drawers.registry import Context, Opened, drawer

MOST_FILES = 50


@drawer("paste", gm_only=True)
def paste(opened: Opened) -> Context:
    return {"csrf": get_token(opened.request), "most_bytes": LARGEST_BYTES, "most_files": MOST_FILES}


@drawer("maps", gm_only=True)
def maps(opened: Opened) -> Context:
    return {"csrf": get_token(opened.request), "largest": LARGEST_BYTES}
