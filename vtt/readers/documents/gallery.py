"""The pictures of a document, gathered as it is read."""

import binascii
from base64 import b64decode
from collections import Counter

from vtt.readers.documents.document import MB

MOST_PICTURES = 200
LARGEST_PICTURE = 15 * MB
MOST_BYTES = 100 * MB
_SUFFIXES = {b"\x89PNG": "png", b"\xff\xd8\xff": "jpg", b"RIFF": "webp", b"GIF8": "gif"}
_ABSENT = "the file only links to them"


class Gallery:
    def __init__(self) -> None:
        self.names: dict[bytes, str] = {}
        self._left_out: Counter[str] = Counter()

    def add(self, data: bytes | None) -> str:
        """The Markdown that shows it; nothing if it cannot be kept."""
        if not data:
            return self._leave_out(_ABSENT)
        if data not in self.names:
            suffix = next((suffix for start, suffix in _SUFFIXES.items() if data.startswith(start)), "")
            if not suffix:
                return self._leave_out("only PNG, JPEG, WebP and GIF are read")
            if len(data) > LARGEST_PICTURE:
                return self._leave_out(f"a picture may be {LARGEST_PICTURE // MB} MB")
            if len(self.names) >= MOST_PICTURES or sum(map(len, self.names)) + len(data) > MOST_BYTES:
                return self._leave_out(f"a document may have {MOST_PICTURES}, of {MOST_BYTES // MB} MB in all")
            self.names[data] = f"picture-{len(self.names) + 1}.{suffix}"
        return f"![]({self.names[data]})"

    def pictures(self) -> dict[str, bytes]:
        return {name: data for data, name in self.names.items()}

    def warnings(self) -> list[str]:
        return [f"Pictures left out, as {why}: {count}." for why, count in self._left_out.items()]

    def _leave_out(self, why: str) -> str:
        self._left_out[why] += 1
        return ""


def embedded(address: str) -> bytes | None:
    """What a data: address holds. No other address is ever fetched."""
    try:
        return b64decode(address.partition(";base64,")[2]) if address.startswith("data:") else None
    except (binascii.Error, ValueError):
        return None
