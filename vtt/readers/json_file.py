"""JSON as it arrives: in any usual encoding, and perhaps not whole."""

from typing import TypeVar

import msgspec

from rules.refusal import Refusal
from vtt.readers.text import decoded

Shape = TypeVar("Shape")
# Twice what the largest map has. A value takes far more memory than its text.
MOST_VALUES = 3_000_000


def as_utf8(data: bytes) -> bytes:
    return decoded(data).encode()


def top_keys(data: bytes) -> set[str]:
    """The keys of the outermost object; none if the file holds some other value."""
    if not data or data.isspace():
        raise Refusal("That file is empty.")
    if data.count(b",") > MOST_VALUES:
        raise Refusal(f"That file has too much in it: it may have {MOST_VALUES:,} values.")
    try:
        msgspec.json.decode(data, type=msgspec.Raw)
        return set(msgspec.json.decode(data, type=dict[str, msgspec.Raw]))
    except msgspec.ValidationError:
        return set()
    except RecursionError:
        raise Refusal("That file's JSON is nested too deeply.") from None
    except msgspec.DecodeError as error:
        if "truncated" in str(error) and data.lstrip().startswith((b"{", b"[")):
            raise Refusal("That file is cut short. Export or download it again.") from None
        raise Refusal(f"That file is not JSON: {str(error).removeprefix('JSON is malformed: ')}.") from None


def decode(data: bytes, shape: type[Shape], kind: str) -> Shape:
    try:
        return msgspec.json.decode(data, type=shape, strict=False)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(f"That {kind} file is damaged: {error}.") from None
